//! Calls the component's tools as a client would, with a progress bar when stderr is a terminal.

use super::json::text;
use crate::Error;
use crate::cli::Flags;
use crate::sandbox::Sandbox;
use crate::setup::Setup;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use libretranslate_mcp_component::http::HttpError;
use libretranslate_mcp_component::runtime::settings::Caller;
use serde_json::{Value, json};
use std::sync::Arc;

/// The component in its sandbox, for one command.
pub struct Tools {
    sandbox: Arc<Sandbox>,
    max_message_bytes: usize,
}

impl Tools {
    /// The tools that a server with these flags would offer.
    pub fn new(flags: &Flags) -> Result<Self, Error> {
        let setup = Setup::read(flags, Caller::Terminal)?;
        Ok(Self { sandbox: setup.sandbox()?, max_message_bytes: setup.settings.max_body_bytes })
    }

    /// The tools of the project in the current folder, unless the flags name another.
    pub fn of_project(flags: Flags) -> Result<Self, Error> {
        Self::new(&flags.in_a_folder())
    }

    /// The structured result of the tool `name`. A call that fails is an `Error::Tool`.
    pub async fn call(&self, name: &str, arguments: Value) -> Result<Value, Error> {
        let params =
            json!({ "name": name, "arguments": arguments, "_meta": { "progressToken": 1 } });
        let message =
            json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params });
        let (message, limit) = (message.to_string(), self.max_message_bytes);
        if message.len() > limit {
            return Err(Error::Usage(HttpError::TooLarge(limit).to_string()));
        }
        let reply = self.sandbox.answer(message.into(), None, progress_listener()).await?;
        let mut reply: Value =
            serde_json::from_slice(&reply.unwrap_or_default()).unwrap_or_default();
        if let Some(result) = reply.pointer_mut("/result/structuredContent") {
            return Ok(result.take());
        }
        Err(match serde_json::from_str::<Value>(text(&reply["result"]["content"][0]["text"])) {
            Ok(failure) => Error::Tool {
                code: text(&failure["code"]).into(),
                message: text(&failure["error"]).into(),
            },
            Err(_) => Error::Usage(text(&reply["error"]["message"]).into()),
        })
    }
}

/// Shows notifications of progress as a bar, which is cleared when this is dropped.
fn progress_listener() -> impl FnMut(Vec<u8>) {
    let mut bar = None;
    move |json| {
        let notification: Value = serde_json::from_slice(&json).unwrap_or_default();
        let count = |name| notification["params"][name].as_u64();
        if let (Some(done), Some(total)) = (count("progress"), count("total")) {
            let bar: &ProgressBar = bar.get_or_insert_with(progress_bar);
            bar.set_length(total);
            bar.set_position(done);
        }
    }
}

fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len}, {eta} left");
    let bar =
        ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.with_finish(ProgressFinish::AndClear)
}
