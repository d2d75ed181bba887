//! The tool `project_init`: write a config.

use crate::project::MAX_TARGETS;
use crate::project::init::{self, InitResult};
use crate::runtime::{Call, Failure};
use crate::tools::{Arguments, Effect, Needs, Param, ParamKind, Tool, result, schema};
use serde_json::Value;

pub const TOOL: Tool = Tool {
    name: "project_init",
    alias: None,
    title: "Write a config",
    description: "Finds every catalog of the folder, writes a config for them, and records their \
                  translations as people's work. Its notes say what was left out. It replaces a \
                  broken config and keeps a copy, but never a valid one.",
    needs: Needs::Folder,
    effect: Effect::WritesFiles { destructive: true },
    params: &[
        Param::optional("source", ParamKind::Name, "The source locale. Default: English."),
        Param::optional(
            "targets",
            ParamKind::Names { max: MAX_TARGETS },
            "Default: the locales found.",
        ),
        Param::optional("format", ParamKind::Name, "Default: judged from the source file."),
        Param::optional("pattern", ParamKind::Name, "The files' path, with {locale} in it."),
        Param::optional(
            "docs",
            ParamKind::Switch,
            "Also covers pages that have no translations yet.",
        ),
        Param::optional("force", ParamKind::Switch, "Only the terminal's init heeds it."),
    ],
    output: schema::of::<InitResult>,
    text_part: None,
    run,
};

fn run(call: Call, arguments: &Arguments) -> Result<Value, Failure> {
    result(init::write_config(call, &arguments.parse()?)?)
}
