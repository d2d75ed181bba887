//! Calls the component's tools as a client would, with a progress bar when stderr is a terminal.

use super::json::text;
use crate::Error;
use crate::cli::Flags;
use crate::sandbox::Sandbox;
use crate::setup::Setup;
use crate::transport::exchange;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use libretranslate_mcp_component::runtime::settings::Caller;
use serde_json::{Value, json};
use std::sync::Arc;

/// The component in its sandbox, for one command.
pub struct Tools(Arc<Sandbox>);

impl Tools {
    /// The tools that a server with these flags would offer.
    pub fn new(flags: &Flags) -> Result<Self, Error> {
        Ok(Self(Setup::read(flags, Caller::Terminal)?.sandbox()?))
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
        let (mut bar, mut reply) = (None, Value::Null);
        // Notifications of progress come first, and the last message is the reply.
        let receive = |message: Vec<u8>| {
            reply = serde_json::from_slice(&message).unwrap_or_default();
            if let (Some(done), Some(total)) =
                (reply["params"]["progress"].as_u64(), reply["params"]["total"].as_u64())
            {
                let bar: &ProgressBar = bar.get_or_insert_with(progress_bar);
                bar.set_length(total);
                bar.set_position(done);
            }
        };
        exchange::run(&self.0, exchange::request(message.to_string()), receive).await?;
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

fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len}, {eta} left");
    let bar =
        ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.with_finish(ProgressFinish::AndClear)
}
