//! `doctor`'s look at a project: each thing that a call needs, and what is wrong with it.

use crate::libretranslate::Client;
use crate::project::{FileFailure, Project, ProjectError, Selection, glossary};
use crate::runtime::{Call, Coded};
use schemars::JsonSchema;
use serde::Serialize;

/// One thing that was tried.
#[derive(Serialize, JsonSchema)]
pub struct Checkup {
    /// config, glossary, catalogs, sending or reachable.
    subject: &'static str,
    pub ok: bool,
    /// Where it is not ok, this says how to mend it.
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'static str>,
}

impl Checkup {
    fn good(subject: &'static str, message: String) -> Self {
        Self { subject, ok: true, message, code: None }
    }

    /// A `subject` that fails with `error`.
    pub fn bad(subject: &'static str, error: &dyn Coded) -> Self {
        Self { subject, ok: false, message: error.to_string(), code: Some(error.code()) }
    }
}

/// Tries everything, whatever fails first. No text is sent.
pub fn examine(project: &Project, call: Call) -> Vec<Checkup> {
    let mut checkups = vec![config(project)];
    if let Err(error) = glossary::read(project) {
        checkups.push(Checkup::bad("glossary", &error));
    }
    checkups.extend(catalogs(project).unwrap_or_else(|e| vec![Checkup::bad("catalogs", &e)]));
    // A project that keeps its text to itself has no use for LibreTranslate, and is not ill.
    checkups.push(match project.check_may_send(call.settings) {
        Ok(()) => reachable(call),
        Err(refusal) => Checkup::good("sending", refusal.to_string()),
    });
    checkups
}

/// Whether LibreTranslate answers, and with which languages.
pub fn reachable(call: Call) -> Checkup {
    match Client::new(call).languages() {
        Ok(languages) => {
            let codes: Vec<_> = languages.iter().map(|language| language.code.as_str()).collect();
            Checkup::good("reachable", format!("LibreTranslate has {}", codes.join(", ")))
        }
        Err(error) => Checkup::bad("reachable", &error),
    }
}

fn config(project: &Project) -> Checkup {
    if let Err(error) = project.check_links() {
        return Checkup::bad("config", &error);
    }
    let config = &project.config;
    let mut formats: Vec<_> = config.sets.iter().map(|set| set.format.id()).collect();
    formats.sort_unstable();
    formats.dedup();
    let (path, targets) = (&config.path, config.target_locales.len());
    Checkup::good("config", format!("{path}, {}, {targets} target locales", formats.join(", ")))
}

fn catalogs(project: &Project) -> Result<Vec<Checkup>, ProjectError> {
    let mut broken: Vec<FileFailure> = Vec::new();
    let in_sync = project.map_locales(&Selection::default(), |translations| {
        for failure in &translations.failures {
            if !broken.contains(failure) {
                broken.push(failure.clone());
            }
        }
        translations.is_in_sync()
    })?;
    if !broken.is_empty() {
        let bad = |failure| Checkup::bad("catalogs", &ProjectError::from(failure));
        return Ok(broken.into_iter().map(bad).collect());
    }
    let is_in_sync = !in_sync.contains(&false);
    let state = if is_in_sync { "in sync" } else { "not in sync: see check" };
    let message = format!("{} found, {state}", project.catalogs().len());
    Ok(vec![Checkup::good("catalogs", message)])
}
