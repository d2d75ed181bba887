//! Every file that a project reads or writes, resolved once and checked against the others.

use super::config::{self, GlossarySetting, LOCALE_TOKEN, LocaleStyle};
use super::{Config, MAX_QUOTED_CHARS, Project, ProjectError};
use crate::catalog::Format;
use crate::folder::{Folder, Inside};
use crate::runtime::excerpt;
use std::collections::HashMap;
use std::path::Path;

const OWN_STATE: (&str, &str) = ("translations.lock.json", ".translations-local");
const VERBATRA_STATE: (&str, &str) = ("verbatra.lock.json", ".verbatra-local");

/// A catalog, then its companion if the format has one.
pub type CatalogFiles = Vec<(&'static dyn Format, Inside)>;

pub struct Paths {
    catalogs: HashMap<String, CatalogFiles>,
    pub lock: Inside,
    pub glossary: Option<Inside>,
    local: &'static str,
    run_status: String,
}

impl Paths {
    pub fn new(folder: &Folder, config: &Config) -> Result<Self, ProjectError> {
        let (lock, local, run_status) = match bundle_name(config) {
            Some(name) => (
                format!("translations.{name}.lock.json"),
                OWN_STATE.1,
                format!("run-status.{name}.json"),
            ),
            None => {
                let (lock, local) = state_names(folder, config);
                (lock.into(), local, "run-status.json".into())
            }
        };
        let lock = folder.resolve(&lock).map_err(ProjectError::LockUnreadable)?;
        let glossary = match &config.glossary {
            GlossarySetting::File(path) => {
                let path = Path::new(&config.path).with_file_name(path);
                let file = folder.resolve(&path.to_string_lossy());
                Some(file.map_err(|error| {
                    ProjectError::Config(format!("{}: glossary: {error}", config.path))
                })?)
            }
            _ => None,
        };

        let mut owners = HashMap::from([(config.path.clone(), "The config".to_owned())]);
        let mut claim = |file: &Inside, owner: String| {
            if file.as_str().split('/').any(|name| name == local || name == ".git") {
                return Err(ProjectError::Layout(format!("{owner} cannot be kept at {file}.")));
            }
            owners.insert(file.to_string(), owner.clone()).map_or(Ok(()), |first| {
                let second = owner.replacen("The", "the", 1);
                Err(ProjectError::Collision { first, second, path: file.to_string() })
            })
        };
        claim(&lock, "The lock file".into())?;
        glossary.iter().try_for_each(|file| claim(file, "The glossary".into()))?;
        let mut catalogs = HashMap::new();
        for locale in [&config.source_locale].into_iter().chain(&config.target_locales) {
            let files = catalog_files(folder, config, locale)?;
            if catalogs.is_empty() || !config.format.holds_all_locales() {
                let owner = || format!("The catalog of {locale}");
                files.iter().try_for_each(|(_, file)| claim(file, owner()))?;
            }
            catalogs.insert(locale.clone(), files);
        }
        Ok(Self { catalogs, lock, glossary, local, run_status })
    }

    pub fn catalog(&self, locale: &str) -> &[(&'static dyn Format, Inside)] {
        self.catalogs.get(locale).map_or(&[], Vec::as_slice)
    }
}

impl Project {
    pub(super) fn run_status_file(&self) -> Result<Inside, ProjectError> {
        self.local_file(&self.paths.run_status)
    }

    /// A file in the local folder. These are replaced and deleted unread, so none may be a link
    /// to some other file.
    pub(super) fn local_file(&self, name: &str) -> Result<Inside, ProjectError> {
        let path = format!("{}/{name}", self.paths.local);
        let file = self.folder.resolve(&path)?;
        let linked = || format!("{path} is reached through a symbolic link. Delete the link.");
        (file.as_str() == path).then_some(file).ok_or_else(|| ProjectError::Unwritable(linked()))
    }
}

/// The NAME of a `translations.NAME.config.json`. Such configs share a folder, and each needs a lock
/// file of its own, since a run drops the entries of keys that it does not know.
fn bundle_name(config: &Config) -> Option<&str> {
    config.path.rsplit('/').next()?.strip_prefix("translations.")?.strip_suffix(".config.json")
}

/// A lock file that is there decides, so that a new config never hides what is stale.
fn state_names(folder: &Folder, config: &Config) -> (&'static str, &'static str) {
    let has_lock = |(lock, _): &(&str, &str)| {
        !matches!(folder.resolve(lock).and_then(|file| file.kind()), Ok(None))
    };
    [VERBATRA_STATE, OWN_STATE].into_iter().find(has_lock).unwrap_or_else(|| {
        if config::has_verbatra_config(folder, config) { VERBATRA_STATE } else { OWN_STATE }
    })
}

fn catalog_files(
    folder: &Folder,
    config: &Config,
    locale: &str,
) -> Result<CatalogFiles, ProjectError> {
    let invalid = |cause: String| ProjectError::Layout(format!("{}: {cause}", config.path));
    let path = catalog_path(config, locale).map_err(invalid)?;
    let companion = config.format.companion().and_then(|companion| {
        let path = Path::new(&path).with_extension(companion.extensions().first()?);
        Some((companion, path.to_string_lossy().into_owned()))
    });
    let resolve = |(format, path): (_, String)| {
        Ok((format, folder.resolve(&path).map_err(|error| invalid(error.to_string()))?))
    };
    [(config.format, path)].into_iter().chain(companion).map(resolve).collect()
}

fn catalog_path(config: &Config, locale: &str) -> Result<String, String> {
    let (pattern, style) = (&config.files.pattern, config.files.locale_style);
    let is_source = locale == config.source_locale;
    if let Some(path) = config.files.source.as_ref().filter(|_| is_source) {
        return Ok(path.clone());
    }
    let shares_a_name = |name: &str| name.contains(LOCALE_TOKEN) && name != LOCALE_TOKEN;
    if style == LocaleStyle::Android && pattern.split('/').any(shares_a_name) {
        return Err(format!(
            "in the android style, {LOCALE_TOKEN} is a whole folder name, as in \
             res/{LOCALE_TOKEN}/strings.xml."
        ));
    }
    let spelled = style.spell(locale, is_source).ok_or_else(|| {
        let locale = excerpt(locale, MAX_QUOTED_CHARS);
        let style = format!("{style:?}").to_lowercase();
        format!("the locale \"{locale}\" has no spelling as a file name in the {style} style.")
    })?;
    Ok(pattern.replace(LOCALE_TOKEN, if config.format.holds_all_locales() { "" } else { &spelled }))
}
