//! Protocol versions: which rules a request follows, and whether its headers agree with it.

use super::rpc::{Request, RpcError};
use base64::prelude::{BASE64_STANDARD, Engine};
use http::HeaderMap;
use serde_json::Value;

const STATELESS: &str = "2026-07-28";
const LATEST_HANDSHAKE: &str = "2025-11-25";
const WITH_BATCHES: &str = "2025-03-26";
pub const VERSIONS: [&str; 5] =
    [STATELESS, LATEST_HANDSHAKE, "2025-06-18", WITH_BATCHES, "2024-11-05"];

const VERSION_HEADER: &str = "MCP-Protocol-Version";
const VERSION_KEY: &str = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES_KEY: &str = "io.modelcontextprotocol/clientCapabilities";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Era {
    /// Up to 2025-11-25: the client opens with `initialize`.
    Handshake,
    /// From 2026-07-28: every request names its version in `_meta`.
    Stateless,
}

impl Era {
    pub fn of(request: &Request, headers: Option<&HeaderMap>) -> Result<Self, RpcError> {
        let meta = |key| request.params.get("_meta").and_then(|meta| meta.get(key));
        let in_header = headers.and_then(|headers| header(headers, VERSION_HEADER));
        let Some(version) = meta(VERSION_KEY) else {
            return match in_header {
                Some(STATELESS) => Err(RpcError::MissingMeta(VERSION_KEY)),
                // `initialize` negotiates, whatever the client would like to speak.
                Some(version) if !VERSIONS.contains(&version) && request.method != "initialize" => {
                    Err(RpcError::UnsupportedVersion(version.into()))
                }
                _ if request.method == "server/discover" => Err(RpcError::MissingMeta(VERSION_KEY)),
                _ => Ok(Self::Handshake),
            };
        };
        let version = version.as_str().ok_or(RpcError::MissingMeta(VERSION_KEY))?;
        if headers.is_some() && in_header != Some(version) {
            return Err(RpcError::HeaderMismatch(VERSION_HEADER));
        }
        if !VERSIONS.contains(&version) {
            return Err(RpcError::UnsupportedVersion(version.into()));
        }
        if version != STATELESS {
            return Ok(Self::Handshake);
        }
        if !meta(CAPABILITIES_KEY).is_some_and(Value::is_object) {
            return Err(RpcError::MissingMeta(CAPABILITIES_KEY));
        }
        headers.map_or(Ok(()), |headers| check_mirrors(request, headers))?;
        Ok(Self::Stateless)
    }
}

/// The version that answers `initialize`: the client's own, or else our latest with a handshake.
pub fn negotiate(asked: Option<&Value>) -> Result<&str, RpcError> {
    match asked.and_then(Value::as_str) {
        Some(version) if version != STATELESS && VERSIONS.contains(&version) => Ok(version),
        Some(_) => Ok(LATEST_HANDSHAKE),
        None => Err(RpcError::InvalidParams("protocolVersion must be a string".into())),
    }
}

pub fn takes_batches(headers: Option<&HeaderMap>) -> bool {
    headers.and_then(|headers| header(headers, VERSION_HEADER)).is_none_or(|v| v <= WITH_BATCHES)
}

/// A gateway may have routed on these headers, so they must say what the body says.
fn check_mirrors(request: &Request, headers: &HeaderMap) -> Result<(), RpcError> {
    if header(headers, "Mcp-Method") != Some(&request.method) {
        return Err(RpcError::HeaderMismatch("Mcp-Method"));
    }
    if request.method == "tools/call"
        && let Some(name) = request.params.get("name").and_then(Value::as_str)
        && header(headers, "Mcp-Name").and_then(decoded).as_deref() != Some(name.as_bytes())
    {
        return Err(RpcError::HeaderMismatch("Mcp-Name"));
    }
    Ok(())
}

fn header<'h>(headers: &'h HeaderMap, name: &str) -> Option<&'h str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default().trim())
}

fn decoded(value: &str) -> Option<Vec<u8>> {
    match value.strip_prefix("=?base64?").and_then(|rest| rest.strip_suffix("?=")) {
        Some(encoded) => BASE64_STANDARD.decode(encoded).ok(),
        None => Some(value.into()),
    }
}
