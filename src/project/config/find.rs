//! Which file is the config.

use super::fields::ConfigFields;
use super::format::example;
use super::names::{OWN_NAME, is_code};
use super::text::ConfigText;
use super::{Config, yaml};
use crate::folder::Folder;
use crate::project::ProjectError;
use crate::project::verbatra::files::{self, CODE_CONFIGS, DATA_CONFIGS, PACKAGE, is_package};
use serde::Deserialize;
use serde::de::IgnoredAny;

/// Room for an inline glossary, and for a length limit on every key.
pub const MAX_CONFIG_BYTES: usize = 4 << 20;

#[derive(Deserialize)]
struct PackageJson<T> {
    verbatra: Option<T>,
}

/// Reads the config that is `named`, or else the first that the folder has.
pub fn find(folder: &Folder, named: Option<&str>) -> Result<Config, ProjectError> {
    let code = || CODE_CONFIGS.into_iter().find(|name| folder.has(name));
    let name = named.or_else(|| existing(folder)).or_else(code);
    let name = name.ok_or(ProjectError::ConfigNotFound)?;
    let file = folder.resolve(name).map_err(ProjectError::unreadable_config)?;
    let path = file.as_str();
    let text = file.read_text(MAX_CONFIG_BYTES).map_err(ProjectError::unreadable_config)?;
    let unusable = |why: &str| ProjectError::Config(format!("The config {path} {why}"));
    let text = text.ok_or_else(|| unusable("does not exist."))?.text;
    if is_code(name) {
        let example = example("en", &["de".into()], "locales/{locale}.json");
        return Err(unusable(&format!("is code, which cannot run in the sandbox. {example}")));
    }
    if text.trim().is_empty() {
        return Err(unusable("is empty. `libretranslate-mcp init --force` writes one."));
    }
    if is_package(name) {
        let written = ConfigText { path, json: &text };
        let fields = written.parse::<PackageJson<ConfigFields>>()?.verbatra;
        return fields
            .ok_or_else(|| unusable("has no \"verbatra\" property."))?
            .into_config(written);
    }
    if name.ends_with(".json") || serde_json::from_str::<IgnoredAny>(&text).is_ok() {
        return Config::from_json(path, &text);
    }
    Config::from_json(path, &yaml::as_json(path, &text)?)
}

/// The plain-data config that is in force when none is named.
pub fn existing(folder: &Folder) -> Option<&'static str> {
    [OWN_NAME].into_iter().chain(DATA_CONFIGS).find(|name| is_config(folder, name))
}

/// Whether verbatra would find a config here too.
pub fn has_verbatra_config(folder: &Folder, in_force: &Config) -> bool {
    files::is_config_name(&in_force.path) || verbatra_config(folder).is_some()
}

/// The config that verbatra would read.
pub fn verbatra_config(folder: &Folder) -> Option<&'static str> {
    DATA_CONFIGS.into_iter().chain(CODE_CONFIGS).find(|name| is_config(folder, name))
}

fn is_config(folder: &Folder, name: &str) -> bool {
    if name != PACKAGE {
        return folder.has(name);
    }
    let text = folder.resolve(name).and_then(|file| file.read_text(MAX_CONFIG_BYTES));
    let Ok(Some(text)) = text else { return false };
    // A broken package.json is ours to report only if it seems to hold a config.
    let package = serde_json::from_str::<PackageJson<IgnoredAny>>(&text.text);
    package.map_or(text.text.contains("\"verbatra\""), |package| package.verbatra.is_some())
}
