//! How a tool is defined.

use super::{Arguments, Param, schema};
use crate::runtime::{Call, Failure};
use serde::Serialize;
use serde_json::{Value, json};

/// All that is known of one tool. It feeds the listing, the gating and the reference.
pub struct Tool {
    /// Letters, digits and underscores: a dot breaks every request in several clients.
    pub name: &'static str,
    /// verbatra's dotted name, accepted in calls.
    pub alias: Option<&'static str>,
    /// What a client shows to a person.
    pub title: &'static str,
    /// What a model reads to decide when and how to call it.
    pub description: &'static str,
    pub needs: Needs,
    pub effect: Effect,
    pub params: &'static [Param],
    /// `schema::of::<T>`, for the `T` that `run` gives to `result`.
    pub output: fn() -> Value,
    /// The field of the result that alone makes its text, where that is not the whole result.
    pub text_part: Option<&'static str>,
    /// Does the work. The arguments have been checked against `params`.
    pub run: fn(Call, &Arguments) -> Result<Value, Failure>,
}

/// What the server must have been granted for a tool to be offered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Needs {
    /// It is always offered.
    Nothing,
    /// It needs a granted folder.
    Folder,
    /// It also needs `--allow-spend`, since it sends the folder's text to LibreTranslate.
    FolderAndSpend,
    /// It stands behind a command of the shim, and no MCP client sees it.
    Terminal,
}

/// What a tool touches. It is `destructive` if it can replace or remove what was there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    ReadsFiles,
    AsksUpstream,
    WritesFiles { destructive: bool },
    AsksUpstreamAndWrites { destructive: bool },
}

impl Effect {
    /// Whether the tool can change the granted folder.
    pub fn writes(self) -> bool {
        matches!(self, Self::WritesFiles { .. } | Self::AsksUpstreamAndWrites { .. })
    }

    /// Whether the tool can send anything to LibreTranslate.
    pub fn asks_upstream(self) -> bool {
        matches!(self, Self::AsksUpstream | Self::AsksUpstreamAndWrites { .. })
    }
}

impl Tool {
    /// Runs the tool, and adds a warning about any arguments that it ignored.
    pub fn invoke(&self, call: Call, arguments: &Arguments) -> Result<Value, Failure> {
        let mut result = (self.run)(call, arguments)?;
        if let Some(warning) = arguments.warning()
            && let Value::Object(fields) = &mut result
            && let Value::Array(warnings) = fields.entry("warnings").or_insert(json!([]))
        {
            warnings.push(json!(warning));
        }
        Ok(result)
    }

    /// Checks `arguments` and invokes the tool, as `tools/call` does before it redacts.
    #[cfg(test)]
    pub fn call(&self, call: Call, arguments: Value) -> Result<Value, Failure> {
        self.invoke(call, &Arguments::check(self.params, arguments)?)
    }

    /// The JSON Schema of its arguments.
    pub fn input_schema(&self) -> Value {
        schema::of_params(self.params)
    }

    /// The file that a call wrote for its caller, if any. Such a tool names it in its result, as
    /// `output` or `path`.
    pub fn written_file<'r>(&self, result: &'r Value) -> Option<&'r str> {
        if !self.effect.writes() {
            return None;
        }
        result["output"].as_str().or(result["path"].as_str())
    }
}

/// A tool's typed result as JSON.
pub fn result(typed: impl Serialize) -> Result<Value, Failure> {
    serde_json::to_value(typed)
        .map_err(|error| Failure { error: error.to_string(), code: "INTERNAL" })
}
