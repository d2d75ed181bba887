//! Which file is the config.

use super::{Config, Fields, Written, example, yaml};
use crate::folder::Folder;
use crate::project::ProjectError;
use serde::Deserialize;
use serde::de::IgnoredAny;

pub const OWN_NAME: &str = "translations.config.json";
const PACKAGE: &str = "package.json";
const VERBATRA_DATA: [&str; 5] =
    [PACKAGE, ".verbatrarc", ".verbatrarc.json", ".verbatrarc.yaml", ".verbatrarc.yml"];
const VERBATRA_CODE: [&str; 6] = [
    ".verbatrarc.js",
    ".verbatrarc.cjs",
    ".verbatrarc.ts",
    "verbatra.config.js",
    "verbatra.config.cjs",
    "verbatra.config.ts",
];
const CODE_EXTENSIONS: [&str; 6] = ["js", "cjs", "mjs", "ts", "cts", "mts"];
/// Room for an inline glossary, and for a length limit on every key.
const MAX_CONFIG_BYTES: usize = 4 << 20;

#[derive(Deserialize)]
struct Package<T> {
    verbatra: Option<T>,
}

pub fn find(folder: &Folder, named: Option<&str>) -> Result<Config, ProjectError> {
    let code = || VERBATRA_CODE.into_iter().find(|name| exists(folder, name));
    let name = named.or_else(|| existing(folder)).or_else(code);
    let name = name.ok_or(ProjectError::ConfigNotFound)?;
    let file = folder.resolve(name).map_err(ProjectError::unreadable_config)?;
    let path = file.as_str();
    let text = file.read_text(MAX_CONFIG_BYTES).map_err(ProjectError::unreadable_config)?;
    let unusable = |why: &str| ProjectError::Config(format!("The config {path} {why}"));
    let text = text.ok_or_else(|| unusable("does not exist."))?.text;
    let extension = name.rsplit('.').next().unwrap_or_default();
    if CODE_EXTENSIONS.contains(&extension) {
        let example = example("en", &["de".into()], "locales/{locale}.json");
        return Err(unusable(&format!("is code, which cannot run in the sandbox. {example}")));
    }
    if text.trim().is_empty() {
        return Err(unusable("is empty. `libretranslate-mcp init --force` writes one."));
    }
    if is_package(name) {
        let written = Written { path, json: &text };
        let fields = written.parse::<Package<Fields>>()?.verbatra;
        return fields.ok_or_else(|| unusable("has no \"verbatra\" property."))?.checked(written);
    }
    match extension == "json" || serde_json::from_str::<IgnoredAny>(&text).is_ok() {
        true => Config::from_json(path, &text),
        false => Config::from_json(path, &yaml::as_json(path, &text)?),
    }
}

/// The plain-data config that is in force when none is named.
pub fn existing(folder: &Folder) -> Option<&'static str> {
    [OWN_NAME].into_iter().chain(VERBATRA_DATA).find(|name| is_config(folder, name))
}

pub fn has_verbatra_config(folder: &Folder, in_force: &Config) -> bool {
    let name = in_force.path.rsplit('/').next().unwrap_or_default();
    name.contains("verbatra")
        || name == PACKAGE
        || VERBATRA_DATA.iter().chain(&VERBATRA_CODE).any(|name| is_config(folder, name))
}

pub fn is_package(path: &str) -> bool {
    path.rsplit('/').next() == Some(PACKAGE)
}

fn is_config(folder: &Folder, name: &str) -> bool {
    if name != PACKAGE {
        return exists(folder, name);
    }
    let text = folder.resolve(name).and_then(|file| file.read_text(MAX_CONFIG_BYTES));
    let Ok(Some(text)) = text else { return false };
    // A broken package.json is ours to report only if it seems to hold a config.
    let package = serde_json::from_str::<Package<IgnoredAny>>(&text.text);
    package.map_or(text.text.contains("\"verbatra\""), |package| package.verbatra.is_some())
}

/// A link that leads out counts, so that reading it gives the reason.
fn exists(folder: &Folder, name: &str) -> bool {
    !matches!(folder.resolve(name).and_then(|file| file.kind()), Ok(None))
}
