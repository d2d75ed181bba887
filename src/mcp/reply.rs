//! The one way out: every reply is redacted here, and then written with rmcp's types.

use super::error::RpcError;
use super::listing;
use super::revision::Revision;
use super::tool_call::ToolOutcome;
use crate::folder::Folder;
use crate::runtime::Settings;
use crate::runtime::log::{self, Level};
use crate::runtime::redact::Redactor;
use crate::tools::Needs;
use http::StatusCode;
use rmcp::model::{
    CallToolResult, ContentBlock, ErrorCode, ErrorData, GetPromptResult, JsonRpcError,
    JsonRpcResponse, JsonRpcVersion2_0, MetaObject, PromptMessage, RequestId, Resource, Role,
    ServerResult,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const SERVER_INFO_KEY: &str = "io.modelcontextprotocol/serverInfo";

/// What a request is answered with, before redaction.
pub enum Payload {
    Tool(ToolOutcome),
    /// The text of a prompt, with the user's arguments in it.
    Prompt(String),
    /// Made of our own words alone, such as the list of tools.
    Fixed(Box<ServerResult>),
}

impl Payload {
    pub fn fixed(result: ServerResult) -> Self {
        Self::Fixed(Box::new(result))
    }
}

/// A JSON-RPC response, ready to send.
pub struct Reply {
    pub status: StatusCode,
    pub json: String,
}

impl Reply {
    pub(super) fn new(
        id: &Value,
        payload: Result<Payload, RpcError>,
        revision: Revision,
        settings: &Settings,
    ) -> Self {
        let redactor = Redactor::for_users_text(settings);
        let mut result = match payload {
            Ok(Payload::Tool(outcome)) => {
                ServerResult::CallToolResult(tool_result(outcome, revision, settings))
            }
            Ok(Payload::Prompt(text)) => {
                let message = PromptMessage::new_text(Role::User, redactor.text(&text));
                ServerResult::GetPromptResult(GetPromptResult::new(vec![message]))
            }
            Ok(Payload::Fixed(result)) => *result,
            Err(error) => {
                let code = error.code();
                // A tool call has had its own line.
                if !matches!(error, RpcError::InsufficientScope { .. }) {
                    let line = format_args!("refused with JSON-RPC error {}", code.0);
                    log::write(settings, Level::Warn, line);
                }
                let message = redactor.text(&error.to_string()).into_owned();
                let mut data = error.data();
                data.iter_mut().for_each(|data| redactor.value(data));
                let json = error_to(id, ErrorData::new(code, message, data));
                return Self { status: error.status(revision.is_stateless()), json };
            }
        };
        fit(&mut result, revision);
        let json = addressed(id, |id| JsonRpcResponse { jsonrpc: JsonRpcVersion2_0, id, result });
        Self { status: StatusCode::OK, json }
    }
}

/// An error in fixed words, for a request that was turned away unread or that its host had to end.
/// A null `id` is left out, as the schema has it.
pub fn error_json(id: &Value, code: ErrorCode, message: &str) -> String {
    error_to(id, ErrorData::new(code, message.to_owned(), None))
}

fn error_to(id: &Value, error: ErrorData) -> String {
    if id.is_null() {
        return to_json(&JsonRpcError::new(None, error));
    }
    addressed(id, |id| JsonRpcError::new(Some(id), error))
}

/// The JSON of `message` under `id`. JSON-RPC lets that be any number, and rmcp only an `i64`.
fn addressed<M: Serialize>(id: &Value, message: impl FnOnce(RequestId) -> M) -> String {
    if let Ok(id) = RequestId::deserialize(id) {
        return to_json(&message(id));
    }
    let mut message = json!(message(RequestId::Number(0)));
    message["id"] = id.clone();
    to_json(&message)
}

fn to_json(value: &impl Serialize) -> String {
    // It fails only on a map whose keys are no strings, and we have none.
    serde_json::to_string(value).unwrap_or_default()
}

/// Gives `result` the fields that its revision has, and no others.
fn fit(result: &mut ServerResult, revision: Revision) {
    if !revision.is_stateless() {
        result.strip_result_type_for_legacy_peer();
        result.strip_cache_hints_for_legacy_peer();
        return;
    }
    result.fill_missing_result_type();
    let meta = match result {
        ServerResult::CallToolResult(result) => &mut result.meta,
        ServerResult::DiscoverResult(result) => &mut result.meta,
        ServerResult::GetPromptResult(result) => &mut result.meta,
        ServerResult::ListPromptsResult(result) => &mut result.meta,
        ServerResult::ListToolsResult(result) => &mut result.meta,
        _ => return,
    };
    let fields = &mut meta.get_or_insert_with(MetaObject::new).0;
    fields.insert(SERVER_INFO_KEY.into(), json!(listing::server_info()));
}

/// The text is made after redaction, since JSON's escapes would hide a secret from it.
fn tool_result(outcome: ToolOutcome, revision: Revision, settings: &Settings) -> CallToolResult {
    let ToolOutcome { tool, arguments, result } = outcome;
    // Only the text tools answer with LibreTranslate's words and none from users' files.
    let mut redactor = match tool.needs {
        Needs::Nothing => Redactor::new(settings),
        _ => Redactor::for_users_text(settings),
    };
    if let Some(arguments) = &arguments {
        redactor.spare(&arguments.strings());
    }
    let mut value = match result {
        Ok(value) => value,
        Err(mut failure) => {
            failure.error = redactor.text(&failure.error).into_owned();
            return CallToolResult::error(vec![ContentBlock::text(to_json(&failure))]);
        }
    };
    redactor.value(&mut value);
    let text = to_json(tool.text_part.map_or(&value, |field| &value[field]));
    let mut result = CallToolResult::success(vec![ContentBlock::text(text)]);
    if revision.has_resource_links() {
        result.content.extend(tool.written_file(&value).and_then(|path| link(path, settings)));
    }
    result.structured_content = Some(value);
    result.is_error = None;
    result
}

/// A link to a file of the granted folder, by the path that it has outside the sandbox.
fn link(path: &str, settings: &Settings) -> Option<ContentBlock> {
    let uri = Folder::granted(settings).ok()?.uri(path);
    Some(ContentBlock::resource_link(Resource::new(uri, path)))
}
