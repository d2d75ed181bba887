//! Turns the environment and the flags into what the sandbox grants.

mod key_file;
mod proxy;

pub use key_file::{KeyChange, KeyFile};

use crate::cli::Flags;
use crate::sandbox::{Grants, Limits, MOUNT, Sandbox, SetupError};
use crate::{Error, embedded};
use libretranslate_mcp_component::runtime::Settings;
use libretranslate_mcp_component::runtime::oauth::{EXPECTED_KEYS, JWKS, JWKS_FILE};
use libretranslate_mcp_component::runtime::settings::{self, BadSetting, Caller, Variables};
use proxy::Route;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// Room for a locale project at its size limits.
const MAX_MEMORY_BYTES: usize = 1 << 30;
/// Eight large calls at a time, in a container of half a gigabyte.
const DEFAULT_MEMORY_BUDGET_MB: u64 = 256;
/// A terabyte: more is a slip of units.
const MAX_MEMORY_BUDGET_MB: u64 = 1 << 20;
/// Far more computing than any call needs. Waiting for LibreTranslate does not count.
const MAX_CPU_TIME: Duration = Duration::from_secs(30);
/// A command may run through a whole large project in one call.
const MAX_TERMINAL_CPU_TIME: Duration = Duration::from_secs(600);

/// The process's own variables.
pub fn environment() -> Variables<impl Fn(&str) -> Option<String>> {
    Variables(|name: &str| std::env::var_os(name).map(|value| value.to_string_lossy().into_owned()))
}

/// Whether `TRANSPORT` asks for `serve`.
pub fn wants_http() -> Result<bool, BadSetting> {
    let is_http = |value: &str| match value.to_ascii_lowercase().as_str() {
        "stdio" => Some(false),
        "http" => Some(true),
        _ => None,
    };
    Ok(environment().parsed("TRANSPORT", "stdio or http", is_http)?.unwrap_or(false))
}

/// The settings, checked as the guest will check them, and what follows from them.
pub struct Setup {
    pub settings: Settings,
    pub grants: Grants,
    pub key_file: Option<KeyFile>,
    memory_budget_bytes: usize,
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
        let mut key_file = None;
        if caller == Caller::Http {
            key_file = add_oauth(&mut variables)?;
        } else {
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
        let mut settings = Settings::read(|name| variables.get(name).cloned())?;
        if settings.oauth.as_ref().is_some_and(|oauth| oauth.keys.is_empty()) {
            return Err(BadSetting::new(JWKS, EXPECTED_KEYS).into());
        }
        let origin = settings.url.origin().to_owned();
        let Route { proxy, note } = Route::to(&origin, &given);
        variables.extend(note.clone().map(|note| (settings::PROXY_NOTE, note)));
        settings.proxy_note = note;
        let budget = given.number("MEMORY_BUDGET_MB", 1..=MAX_MEMORY_BUDGET_MB)?;
        let variables = variables.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Ok(Self {
            grants: Grants { origin, proxy, variables, folder },
            settings,
            key_file,
            memory_budget_bytes: (budget.unwrap_or(DEFAULT_MEMORY_BUDGET_MB) as usize) << 20,
        })
    }

    pub fn sandbox(&self) -> Result<Arc<Sandbox>, Error> {
        let is_terminal = self.settings.caller == Caller::Terminal;
        let cpu_time = if is_terminal { MAX_TERMINAL_CPU_TIME } else { MAX_CPU_TIME };
        let limits = Limits {
            memory_bytes: MAX_MEMORY_BYTES,
            cpu_time,
            call_time: self.settings.call_timeout,
            request_time: self.settings.upstream_timeout,
            memory_budget_bytes: self.memory_budget_bytes,
            requests_in_flight: self.settings.upstream_concurrency,
        };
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
        let mut line =
            format!("LibreTranslate: {}; folder: {folder}; spending: {spend}", self.settings.url);
        if let Some(note) = &self.settings.proxy_note {
            line += &format!(". {note}");
        }
        line
    }
}

/// The guest can read no file outside its folder, so it gets the key file's text as a variable.
fn add_oauth(variables: &mut BTreeMap<&str, String>) -> Result<Option<KeyFile>, BadSetting> {
    let given = environment();
    variables.extend(
        settings::OAUTH_NAMES.into_iter().filter_map(|name| Some((name, given.text(name)?))),
    );
    let Some(path) = given.text(JWKS_FILE) else { return Ok(None) };
    if variables.contains_key(JWKS) {
        return Err(BadSetting::new(JWKS_FILE, format!("unset when {JWKS} is set")));
    }
    let (key_file, keys) = KeyFile::open(path.into())?;
    variables.insert(JWKS, keys);
    Ok(Some(key_file))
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
