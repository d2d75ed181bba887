use super::{Arguments, Param, schema};
use crate::runtime::redact::Redactor;
use crate::runtime::{Call, Failure};
use serde::Serialize;
use serde_json::{Value, json};

pub struct Tool {
    /// Letters, digits and underscores: a dot breaks every request in several clients.
    pub name: &'static str,
    /// verbatra's dotted name, accepted in calls.
    pub alias: Option<&'static str>,
    pub title: &'static str,
    pub description: &'static str,
    pub needs: Needs,
    pub effect: Effect,
    pub params: &'static [Param],
    /// `schema::of::<T>`, for the `T` that `run` gives to `result`.
    pub output: fn() -> Value,
    /// The field of the result that alone makes its text, where that is not the whole result.
    pub text_part: Option<&'static str>,
    pub run: fn(Call, &Arguments) -> Result<Value, Failure>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Needs {
    Nothing,
    Folder,
    FolderAndSpend,
    /// It stands behind a command of the shim, and no MCP client sees it.
    Terminal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    ReadsFiles,
    AsksUpstream,
    WritesFiles { destructive: bool },
    AsksUpstreamAndWrites { destructive: bool },
}

impl Tool {
    /// Checks the arguments, runs the tool, and redacts its result.
    pub fn call(&self, call: Call, arguments: Value) -> Result<Value, Failure> {
        let arguments = Arguments::check(self.params, arguments)?;
        let mut result = (self.run)(call, &arguments)?;
        Redactor::new(call.settings).sparing(arguments.own_texts()).value(&mut result);
        Ok(result)
    }

    /// Its entry in `tools/list`.
    pub fn describe(&self) -> Value {
        let (read_only, destructive, open_world) = match self.effect {
            Effect::ReadsFiles => (true, false, false),
            Effect::AsksUpstream => (true, false, true),
            Effect::WritesFiles { destructive } => (false, destructive, false),
            Effect::AsksUpstreamAndWrites { destructive } => (false, destructive, true),
        };
        let mut entry =
            json!({ "name": self.name, "title": self.title, "description": self.description });
        entry["inputSchema"] = schema::of_params(self.params);
        entry["outputSchema"] = (self.output)();
        entry["annotations"] = json!({
            "title": self.title,
            "readOnlyHint": read_only,
            "destructiveHint": destructive,
            "idempotentHint": read_only || !open_world,
            "openWorldHint": open_world,
        });
        entry
    }
}

/// A tool's typed result as JSON.
pub fn result(typed: impl Serialize) -> Result<Value, Failure> {
    serde_json::to_value(typed)
        .map_err(|error| Failure { error: error.to_string(), code: "INTERNAL" })
}
