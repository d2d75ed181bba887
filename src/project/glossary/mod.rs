//! The project's glossary: inline in the config, or a file of its own that the tools can write.

mod in_locale;
mod terms;

pub use in_locale::LocaleGlossary;
pub use terms::{StoredTerm, TermChange, Terms};

use super::config::GlossarySetting;
use super::error::LineError;
use super::local::{Lease, MAX_TRIES};
use super::locale::{base_language, is_same_locale};
use super::{Project, ProjectError};
use crate::catalog::splice;
use crate::folder::{Inside, Text};
use crate::runtime::Call;
use crate::runtime::redact::REDACTED;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};

/// verbatra's limit.
const MAX_GLOSSARY_BYTES: usize = 1 << 20;

/// Where the glossary is.
#[derive(Serialize, JsonSchema)]
pub struct GlossaryLocation {
    /// none, inline or file.
    source: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
}

/// Says where the project's glossary is.
pub fn indicator(project: &Project) -> GlossaryLocation {
    let source = match project.config.glossary {
        GlossarySetting::None => "none",
        GlossarySetting::Inline(_) => "inline",
        GlossarySetting::File(_) => "file",
    };
    GlossaryLocation { source, path: project.state_files.glossary.as_ref().map(Inside::to_string) }
}

/// The glossary as it is written. A file that does not exist yet is empty.
pub fn read(project: &Project) -> Result<Terms, ProjectError> {
    match (&project.state_files.glossary, &project.config.glossary) {
        (Some(file), _) => parse(file, &read_text(file)?.unwrap_or_default().text),
        (None, GlossarySetting::Inline(terms)) => Ok(terms.clone()),
        (None, _) => Ok(Terms::default()),
    }
}

/// The project's glossary for translations into `locale`.
pub fn in_force(project: &Project, locale: &str) -> Result<LocaleGlossary, ProjectError> {
    Ok(LocaleGlossary::new(&read(project)?, locale))
}

/// The glossary in a file that the user has named, and that must therefore exist.
pub fn read_file(file: &Inside) -> Result<Terms, ProjectError> {
    let absent = || ProjectError::Config(format!("The glossary file {file} does not exist."));
    parse(file, &read_text(file)?.ok_or_else(absent)?.text)
}

/// Refuses a locale that is neither a target nor the language of one, as `de` is of `de-AT`.
pub fn check_locale(project: &Project, asked: &str) -> Result<(), ProjectError> {
    let mut targets = project.config.target_locales.iter();
    if targets.any(|target| is_same_locale(base_language(target), asked)) {
        return Ok(());
    }
    project.locale(asked).map(drop)
}

/// Changes one term in the glossary's file. Returns the glossary as it then is.
pub fn write(
    project: &Project,
    call: Call,
    term: &str,
    change: TermChange,
) -> Result<Terms, ProjectError> {
    let not_a_file = || ProjectError::GlossaryNotFileBacked(project.config.path.clone());
    let file = project.state_files.glossary.as_ref().ok_or_else(not_a_file)?;
    check_text(term, file)?;
    if let TermChange::Translate { translation: Some(translation), .. } = change {
        check_text(translation, file)?;
        if read(project)?.kept_names().contains(&term) {
            let cause = "This term is in the glossary's doNotTranslate. Delete it first.";
            return Err(ProjectError::Config(cause.into()));
        }
    }
    rewrite(project, call, file, term, change).map_err(|error| {
        if error.is_write_failure() {
            ProjectError::GlossaryUnwritable(error.to_string())
        } else {
            error
        }
    })
}

fn check_text(text: &str, file: &Inside) -> Result<(), ProjectError> {
    if is_blank(text) {
        let cause = "A glossary's terms and translations cannot be blank. To remove a term, pass \
                     delete: true.";
        return Err(ProjectError::Config(cause.into()));
    }
    if text.contains(REDACTED) {
        let cause = format!("{REDACTED} stands for a hidden secret. Edit this term in {file}.");
        return Err(ProjectError::Config(cause));
    }
    Ok(())
}

fn rewrite(
    project: &Project,
    call: Call,
    file: &Inside,
    term: &str,
    change: TermChange,
) -> Result<Terms, ProjectError> {
    for _ in 0..MAX_TRIES {
        let lease = Lease::acquire(project, "_glossary", call)?;
        let as_read = read_text(file)?;
        let old = as_read.clone().unwrap_or_default();
        let old_terms = parse(file, &old.text)?;
        let mut terms = old_terms.clone();
        terms.change(term, change);
        if terms == old_terms {
            return Ok(terms);
        }
        let bytes = old.encoding.encode(&formatted_like(&old.text, &terms));
        if bytes.len() > MAX_GLOSSARY_BYTES {
            let cause = format!("{file} would grow past the limit of {MAX_GLOSSARY_BYTES} bytes.");
            return Err(ProjectError::Config(cause));
        }
        let may_rename = || Ok::<_, ProjectError>(lease.renew()? && read_text(file)? == as_read);
        if file.write_if(&bytes, may_rename)? {
            return Ok(terms);
        }
    }
    Err(ProjectError::KeptChanging(file.to_string()))
}

fn read_text(file: &Inside) -> Result<Option<Text>, ProjectError> {
    file.read_text(MAX_GLOSSARY_BYTES).map_err(ProjectError::unreadable_config)
}

fn parse(file: &Inside, text: &str) -> Result<Terms, ProjectError> {
    if is_blank(text) {
        return Ok(Terms::default());
    }
    Terms::parse(text).map_err(|error| {
        ProjectError::InvalidConfigLine(LineError::of_edited_json(file.as_str(), text, &error))
    })
}

/// `terms` as JSON, with the indent, the line ends and the ending of `old`.
fn formatted_like(old: &str, terms: &Terms) -> String {
    let indent = old.find('"').map(|first| splice::indent_at(old, first));
    let indent = indent.filter(|indent| !indent.is_empty()).unwrap_or("  ");
    let mut json =
        Serializer::with_formatter(Vec::new(), PrettyFormatter::with_indent(indent.as_bytes()));
    // Objects of strings always serialise.
    let _ = terms.serialize(&mut json);
    let json = String::from_utf8_lossy(&json.into_inner()).replace('\n', splice::line_end(old));
    json + old.rsplit_once('}').map_or("\n", |(_, ending)| ending)
}

fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}
