//! Faults of the protocol. A tool that fails is none: its failure is a result, for the agent to read.

use crate::runtime::excerpt;
use http::StatusCode;
use rmcp::model::{ErrorCode, ProtocolVersion};
use serde_json::{Value, json};

/// Enough of a caller's wrong name to recognise it.
const MAX_QUOTED_CHARS: usize = 80;

#[derive(Debug, thiserror::Error)]
pub enum RpcError {
    #[error("Parse error: {0}")]
    Parse(serde_json::Error),
    #[error("Invalid request: {0}")]
    InvalidRequest(String),
    #[error("Method not found: {}", quoted(.0))]
    MethodNotFound(String),
    #[error("Invalid params: {0}")]
    InvalidParams(String),
    #[error("Unknown tool: {}. tools/list gives the tools that this server offers", quoted(.0))]
    UnknownTool(String),
    #[error("Unknown prompt: {}. prompts/list gives the prompts that this server offers", quoted(.0))]
    UnknownPrompt(String),
    #[error("Invalid params: _meta must hold {0}")]
    MissingMeta(&'static str),
    #[error("Header mismatch: {0} is missing or differs from the body")]
    HeaderMismatch(&'static str),
    #[error("Unsupported protocol version")]
    UnsupportedVersion { requested: String, supported: Vec<ProtocolVersion> },
    #[error("{tool} writes files, and needs an access token with the scope {scope}")]
    InsufficientScope { tool: &'static str, scope: String },
}

impl RpcError {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::Parse(_) => ErrorCode::PARSE_ERROR,
            Self::InvalidRequest(_) | Self::InsufficientScope { .. } => ErrorCode::INVALID_REQUEST,
            Self::MethodNotFound(_) => ErrorCode::METHOD_NOT_FOUND,
            Self::InvalidParams(_)
            | Self::UnknownTool(_)
            | Self::UnknownPrompt(_)
            | Self::MissingMeta(_) => ErrorCode::INVALID_PARAMS,
            Self::HeaderMismatch(_) => ErrorCode::HEADER_MISMATCH,
            Self::UnsupportedVersion { .. } => ErrorCode::UNSUPPORTED_PROTOCOL_VERSION,
        }
    }

    pub fn status(&self, is_stateless: bool) -> StatusCode {
        match self {
            // To a client that shook hands, a 404 would mean that its session has ended.
            Self::MethodNotFound(_) if is_stateless => StatusCode::NOT_FOUND,
            Self::MethodNotFound(_)
            | Self::InvalidParams(_)
            | Self::UnknownTool(_)
            | Self::UnknownPrompt(_) => StatusCode::OK,
            Self::InsufficientScope { .. } => StatusCode::FORBIDDEN,
            _ => StatusCode::BAD_REQUEST,
        }
    }

    pub fn data(&self) -> Option<Value> {
        let Self::UnsupportedVersion { requested, supported } = self else { return None };
        Some(json!({ "supported": supported, "requested": quoted(requested) }))
    }
}

fn quoted(name: &str) -> String {
    excerpt(name, MAX_QUOTED_CHARS)
}
