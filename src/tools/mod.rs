//! The tools, one file each: arguments in, one call down, result out.
//!
//! To add one, write a file with a `TOOL` constant, as `agent/key_remove.rs` has, and name it in
//! the `TOOLS` of its folder. The listing, the checks of its arguments and its section of
//! `docs/tools.md` all follow from that constant.

mod agent;
mod arguments;
mod cursor;
mod definition;
pub mod file;
mod locale;
mod param;
#[cfg(test)]
mod reference;
mod schema;
mod spelling;
mod text;

pub use arguments::{ArgumentError, Arguments};
pub use definition::{Effect, Needs, Tool, result};
pub use param::{Param, ParamKind};

use crate::runtime::Settings;
use crate::runtime::settings::{Caller, ToolList};

/// The tools that `--tools compact` lists. Between them they do all that the others do.
const COMPACT: [&str; 16] = [
    "translate",
    "translate_batch",
    "detect",
    "languages",
    "translate_file",
    "project_doctor",
    "project_init",
    "status_check",
    "entries_list",
    "entries_write",
    "review_decide",
    "key_add",
    "key_rename",
    "key_remove",
    "glossary_write",
    "translation_translate_pending",
];

/// The one table behind `tools/list`, gating, the command line and the reference in `docs/`.
pub fn all() -> impl Iterator<Item = &'static Tool> {
    [text::TOOLS, file::TOOLS, agent::TOOLS, locale::TOOLS].into_iter().flatten()
}

/// The tools that `tools/list` shows.
pub fn listed(settings: &Settings) -> impl Iterator<Item = &'static Tool> {
    granted(settings)
        .filter(|tool| settings.tool_list == ToolList::All || COMPACT.contains(&tool.name))
}

fn granted(settings: &Settings) -> impl Iterator<Item = &'static Tool> {
    all().filter(|tool| match tool.needs {
        Needs::Nothing => true,
        Needs::Folder => settings.project_dir.is_some(),
        Needs::FolderAndSpend => settings.project_dir.is_some() && settings.allow_spend,
        Needs::Terminal => settings.caller == Caller::Terminal,
    })
}

/// A tool that is not granted cannot be called, under either of its names.
pub fn find(name: &str, settings: &Settings) -> Option<&'static Tool> {
    granted(settings).find(|tool| tool.name == name || tool.alias == Some(name))
}
