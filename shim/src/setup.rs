//! Turns the environment and the flags into what the sandbox grants.

use crate::cli::Flags;
use crate::sandbox::{Grants, Limits, MOUNT, Sandbox, SetupError};
use crate::{Error, embedded};
use libretranslate_mcp_component::runtime::Settings;
use libretranslate_mcp_component::runtime::settings::{self, BadSetting, Caller, Variables};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// Room for a locale project at its size limits.
const MAX_MEMORY_BYTES: usize = 1 << 30;
/// Far more computing than any call needs. Waiting for LibreTranslate does not count.
const MAX_CPU_TIME: Duration = Duration::from_secs(30);
/// A command may run through a whole large project in one call.
const MAX_TERMINAL_CPU_TIME: Duration = Duration::from_secs(600);

pub fn environment() -> Variables<impl Fn(&str) -> Option<String>> {
    Variables(|name: &str| std::env::var_os(name).map(|value| value.to_string_lossy().into_owned()))
}

pub fn wants_http() -> Result<bool, BadSetting> {
    let is_http =
        |value: &str| ["stdio", "http"].iter().position(|known| known.eq_ignore_ascii_case(value));
    Ok(environment().parsed("TRANSPORT", "stdio or http", is_http)? == Some(1))
}

pub struct Setup {
    pub settings: Settings,
    pub grants: Grants,
}

impl Setup {
    pub fn read(flags: &Flags, caller: Caller) -> Result<Self, Error> {
        let given = environment();
        let mut variables: BTreeMap<_, _> = settings::NAMES
            .into_iter()
            .filter_map(|name| Some((name, given.text(name)?)))
            .collect();
        variables.insert(settings::CALLER, caller.name().into());
        // Only a flag grants a folder, and only HTTP has a use for the token.
        variables.remove("PROJECT_DIR");
        if caller != Caller::Http {
            variables.remove("AUTH_TOKEN");
        }
        if flags.allow_spend {
            variables.insert("ALLOW_SPEND", "1".into());
        }
        if let Some(list) = &flags.tools {
            variables.insert("TOOLS", list.clone());
        }
        let folder = flags.project.as_deref().map(real_folder).transpose()?;
        if let Some(folder) = &folder {
            variables.insert("PROJECT_DIR", MOUNT.into());
            variables.insert(settings::PROJECT_ALIAS, folder.to_string_lossy().into_owned());
        }
        if let Some(Ok(given)) = flags.project.as_deref().map(std::path::absolute) {
            variables.insert(settings::PROJECT_LINK, given.to_string_lossy().into_owned());
        }
        if let Some(config) = &flags.config {
            variables.insert("PROJECT_CONFIG", inside(folder.as_deref(), config)?);
        }
        let settings = Settings::read(|name| variables.get(name).cloned())?;
        let variables = variables.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Ok(Self {
            grants: Grants { origin: settings.url.origin().into(), variables, folder },
            settings,
        })
    }

    pub fn sandbox(&self) -> Result<Arc<Sandbox>, Error> {
        let is_terminal = self.settings.caller == Caller::Terminal;
        let cpu_time = if is_terminal { MAX_TERMINAL_CPU_TIME } else { MAX_CPU_TIME };
        let limits = Limits { memory_bytes: MAX_MEMORY_BYTES, cpu_time };
        Ok(Sandbox::new(embedded::code(), self.grants.clone(), limits)?)
    }

    /// For the line that a server logs at its start.
    pub fn describe(&self) -> String {
        let folder = self
            .grants
            .folder
            .as_ref()
            .map_or("none".into(), |path| dunce::simplified(path).display().to_string());
        let spend = if self.settings.allow_spend { "allowed" } else { "not allowed" };
        format!("LibreTranslate: {}; folder: {folder}; spending: {spend}", self.settings.url)
    }
}

fn real_folder(path: &Path) -> Result<PathBuf, SetupError> {
    let real = path.read_dir().and_then(|_| path.canonicalize());
    real.map_err(|cause| SetupError::Folder { path: path.into(), cause: cause.to_string() })
}

/// `config`, which is relative to the folder or else to the working directory, as a path in the folder.
fn inside(folder: Option<&Path>, config: &Path) -> Result<String, Error> {
    let folder =
        folder.ok_or(Error::Usage("--config needs --project, which names its folder.".into()))?;
    let real = folder.join(config).canonicalize().or_else(|_| config.canonicalize());
    // `init` makes the file, so only the folder above it must be there.
    let real = real.or_else(|absent| {
        let path = folder.join(config);
        let (Some(above), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(absent);
        };
        Ok(above.canonicalize()?.join(name))
    });
    let real = real.map_err(|cause| {
        Error::Usage(format!("Cannot open --config {}: {cause}.", config.display()))
    })?;
    let outside =
        |_| Error::Usage(format!("--config {} is outside the project folder.", config.display()));
    let parts: Vec<_> = real
        .strip_prefix(folder)
        .map_err(outside)?
        .iter()
        .map(|part| part.to_string_lossy())
        .collect();
    Ok(parts.join("/"))
}
