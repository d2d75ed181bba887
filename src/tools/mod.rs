//! The tools, one file each: arguments in, one call down, result out.

mod arguments;
mod definition;
mod file;
mod locale;
#[cfg(test)]
mod reference;
mod schema;
mod text;

pub use arguments::{ArgumentError, Arguments, Kind, Param};
pub use definition::{Effect, Needs, Tool, result};

use crate::runtime::Settings;
use crate::runtime::settings::Caller;

/// The one table behind `tools/list`, gating, the command line and the reference in `docs/`.
pub fn all() -> impl Iterator<Item = &'static Tool> {
    [text::TOOLS, file::TOOLS, locale::TOOLS].into_iter().flatten()
}

pub fn listed(settings: &Settings) -> impl Iterator<Item = &'static Tool> {
    all().filter(|tool| match tool.needs {
        Needs::Nothing => true,
        Needs::Folder => settings.project_dir.is_some(),
        Needs::FolderAndSpend => settings.project_dir.is_some() && settings.allow_spend,
        Needs::Terminal => settings.caller == Caller::Terminal,
    })
}

/// A tool that is not listed cannot be called, under either of its names.
pub fn find(name: &str, settings: &Settings) -> Option<&'static Tool> {
    listed(settings).find(|tool| tool.name == name || tool.alias == Some(name))
}
