//! `init`: finds a folder's locale files, and writes the config for them.

mod candidate;
mod json_format;
mod names;
mod walk;

use super::config::{self, Config, LocaleStyle, OWN_NAME, is_same_locale};
use super::path_pattern::LOCALE_TOKEN;
use super::{MAX_QUOTED_CHARS, Project, ProjectError};
use crate::catalog;
use crate::folder::Folder;
use crate::runtime::{Settings, excerpt};
use candidate::{Candidate, Search};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Formats whose tools look for `pt_BR`, not `pt-BR`.
const UNDERSCORE_FORMATS: [&str; 3] = ["gettext-po", "properties", "arb"];
const MAX_NAMED_ALTERNATIVES: usize = 5;

/// What the user has settled.
#[derive(Deserialize)]
pub struct Wishes {
    source: Option<String>,
    targets: Option<Vec<String>>,
    format: Option<String>,
    pattern: Option<String>,
    #[serde(default)]
    force: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Written {
    path: &'static str,
    config: NewConfig,
    /// What was assumed or left out.
    notes: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct NewConfig {
    source_locale: String,
    target_locales: Vec<String>,
    format: &'static str,
    files: NewFiles,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct NewFiles {
    pattern: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    locale_style: Option<LocaleStyle>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
}

pub fn write_config(settings: &Settings, wishes: &Wishes) -> Result<Written, ProjectError> {
    let folder = Folder::granted(settings)?;
    if let Some(name) = config::existing(&folder).filter(|_| !wishes.force) {
        return Err(ProjectError::ConfigExists(name.into()));
    }
    let format = wishes.format.as_deref().map(|id| {
        catalog::format(id).ok_or_else(|| {
            let (id, known) = (excerpt(id, MAX_QUOTED_CHARS), config::format_ids());
            ProjectError::UnknownFormat(format!("The format \"{id}\" is none of {known}."))
        })
    });
    let format = format.transpose()?;
    if let Some(pattern) = &wishes.pattern {
        folder.resolve(pattern).map_err(|error| ProjectError::Layout(error.to_string()))?;
    }

    let walk = walk::locale_files(&folder);
    let search = Search { folder: &folder, files: &walk.files, wishes, format };
    let (best, others) = search.best()?;
    let mut notes = notes(&best, &others, wishes);
    let shape = names::Shape { pattern: best.pattern.clone(), style: best.style };
    let others = walk.files.iter().filter_map(|path| names::locale_in(&shape, path));
    let unknown: Vec<_> = others.filter(|name| !names::is_locale(name)).collect();
    if !unknown.is_empty() && wishes.targets.is_none() {
        let unknown = unknown.join(", ");
        notes.push(format!("Left out {unknown}. Add to targetLocales those that are languages."));
    }
    if walk.is_cut_short {
        notes.push(
            "The folder is too large to search in full. Pass --pattern if this is the wrong place."
                .into(),
        );
    }
    let config = NewConfig::new(best, wishes)?;

    let json = serde_json::to_string_pretty(&config).unwrap_or_default() + "\n";
    let file = folder.resolve(OWN_NAME)?;
    if file.as_str() != OWN_NAME {
        return Err(ProjectError::Unwritable(format!("{OWN_NAME} is a link. Delete it first.")));
    }
    Project::new(folder, Config::from_json(OWN_NAME, &json)?)?;
    file.write(json.as_bytes())?;
    Ok(Written { path: OWN_NAME, config, notes })
}

fn notes(best: &Candidate, others: &[Candidate], wishes: &Wishes) -> Vec<String> {
    let mut notes = Vec::new();
    let Candidate { source_path, source_locale, .. } = best;
    if best.is_source_assumed {
        notes.push(format!(
            "Took {source_path} as the source, in the language {source_locale}. If that is wrong, \
             run init again with --force and --source."
        ));
    }
    if wishes.format.is_none() && source_path.ends_with(".json") {
        notes.push(format!(
            "Judged the JSON to be {}. If another library reads it, run init again with --force \
             and --format.",
            best.format.id()
        ));
    }
    let rivals = others.iter().filter(|other| !other.targets.is_empty() || best.targets.is_empty());
    let rivals: Vec<_> = rivals.take(MAX_NAMED_ALTERNATIVES).map(|other| &*other.pattern).collect();
    if !rivals.is_empty() {
        notes.push(format!(
            "A config covers one file a locale. Also found: {}. Choose one with --pattern, or give \
             it a translations.NAME.config.json of its own and pass that as --config.",
            rivals.join(", ")
        ));
    }
    notes
}

impl NewConfig {
    fn new(found: Candidate, wishes: &Wishes) -> Result<Self, ProjectError> {
        let mut targets = match &wishes.targets {
            Some(wished) => wished.iter().map(|locale| found.spelling_of(locale)).collect(),
            None => found.targets.clone(),
        };
        if targets.is_empty() {
            return Err(ProjectError::Undetermined(format!(
                "Found the source {}, but no translations. Name the target locales, as in \
                 --targets de,fr.",
                found.source_path
            )));
        }
        let mut source_locale = found.source_locale;
        let mut style = found.style;
        let all = || targets.iter().chain([&source_locale]);
        if style == LocaleStyle::Literal
            && all().any(|locale| locale.contains('_'))
            && all().all(|locale| {
                LocaleStyle::Posix.read(locale).is_some() && locale.len() <= "fil_PH".len()
            })
        {
            style = LocaleStyle::Posix;
            for locale in targets.iter_mut().chain([&mut source_locale]) {
                *locale = locale.replace('_', "-");
            }
        }
        let spelled = style.spell(&source_locale, true).unwrap_or_default();
        let is_in_pattern = found.format.holds_all_locales()
            || found.pattern.replace(LOCALE_TOKEN, &spelled) == found.source_path;
        let files = NewFiles {
            pattern: found.pattern,
            locale_style: (style != LocaleStyle::Literal).then_some(style),
            source: (!is_in_pattern).then_some(found.source_path),
        };
        Ok(Self { source_locale, target_locales: targets, format: found.format.id(), files })
    }
}

impl Candidate {
    /// As the locale's file is named, or as its neighbours suggest for a new one.
    fn spelling_of(&self, locale: &str) -> String {
        let uses =
            |mark| self.targets.iter().chain([&self.source_locale]).any(|l| l.contains(mark));
        let wants_underscore =
            uses('_') || (!uses('-') && UNDERSCORE_FORMATS.contains(&self.format.id()));
        match self.targets.iter().find(|target| is_same_locale(target, locale)) {
            Some(target) => target.clone(),
            None if wants_underscore => locale.replace('-', "_"),
            None => locale.into(),
        }
    }
}
