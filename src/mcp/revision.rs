//! Protocol revisions: which one a request follows, and whether its headers agree with it.

use super::error::RpcError;
use super::request::Request;
use super::transport::{Channel, Transport};
use crate::runtime::Headers;
use base64::prelude::{BASE64_STANDARD, Engine};
use rmcp::model::ProtocolVersion;
use serde_json::Value;

/// Names the revision of a request that does not name it itself.
const VERSION_HEADER: &str = "MCP-Protocol-Version";
const VERSION_KEY: &str = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES_KEY: &str = "io.modelcontextprotocol/clientCapabilities";

/// The revisions that we speak, oldest first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Revision {
    V2024_11_05,
    V2025_03_26,
    V2025_06_18,
    V2025_11_25,
    V2026_07_28,
}

impl Revision {
    const NEWEST_FIRST: [Self; 5] = [
        Self::V2026_07_28,
        Self::V2025_11_25,
        Self::V2025_06_18,
        Self::V2025_03_26,
        Self::V2024_11_05,
    ];
    /// What the specification has a server assume of a client that names none.
    pub const ASSUMED: Self = Self::V2025_03_26;

    /// The revision that `request` follows.
    pub fn of(request: &Request, transport: &Transport) -> Result<Self, RpcError> {
        let Some(named) = request.meta(VERSION_KEY) else {
            return Self::after_handshake(request, transport);
        };
        let named = named.as_str().ok_or(RpcError::MissingMeta(VERSION_KEY))?;
        if let Channel::Http(headers) = transport.channel
            && header(headers, VERSION_HEADER) != Some(named)
        {
            return Err(RpcError::HeaderMismatch(VERSION_HEADER));
        }
        let revision = Self::named(named).ok_or_else(|| unsupported(named))?;
        if revision.is_stateless() {
            if !request.meta(CAPABILITIES_KEY).is_some_and(Value::is_object) {
                return Err(RpcError::MissingMeta(CAPABILITIES_KEY));
            }
            if let Channel::Http(headers) = transport.channel {
                check_mirrors(request, headers)?;
            }
        }
        Ok(revision)
    }

    /// We keep no session, so the header or the shim says what was agreed.
    fn after_handshake(request: &Request, transport: &Transport) -> Result<Self, RpcError> {
        let revision = match transport.channel {
            Channel::Shim { asked_version } => asked_version.map_or(Self::ASSUMED, Self::negotiate),
            Channel::Http(headers) => Self::in_header(request, headers)?,
        };
        if revision.is_stateless() || request.method == "server/discover" {
            return Err(RpcError::MissingMeta(VERSION_KEY));
        }
        Ok(revision)
    }

    fn in_header(request: &Request, headers: &Headers) -> Result<Self, RpcError> {
        let Some(named) = header(headers, VERSION_HEADER) else { return Ok(Self::ASSUMED) };
        match Self::named(named) {
            Some(revision) => Ok(revision),
            // `initialize` negotiates, whatever the client would like to speak.
            None if request.method == "initialize" => Ok(Self::ASSUMED),
            None => Err(unsupported(named)),
        }
    }

    /// The revision that answers `initialize`: the client's own, or our latest with a handshake.
    pub fn negotiate(asked: &str) -> Self {
        match Self::named(asked) {
            Some(revision) if !revision.is_stateless() => revision,
            _ => Self::V2025_11_25,
        }
    }

    fn named(name: &str) -> Option<Self> {
        Self::NEWEST_FIRST.into_iter().find(|revision| revision.version().as_str() == name)
    }

    /// Every version that we speak, newest first.
    pub fn supported() -> Vec<ProtocolVersion> {
        Self::NEWEST_FIRST.map(Self::version).into()
    }

    pub fn version(self) -> ProtocolVersion {
        match self {
            Self::V2024_11_05 => ProtocolVersion::V_2024_11_05,
            Self::V2025_03_26 => ProtocolVersion::V_2025_03_26,
            Self::V2025_06_18 => ProtocolVersion::V_2025_06_18,
            Self::V2025_11_25 => ProtocolVersion::V_2025_11_25,
            Self::V2026_07_28 => ProtocolVersion::V_2026_07_28,
        }
    }

    /// There is no `initialize`, and every request names its version in `_meta`.
    pub fn is_stateless(self) -> bool {
        self >= Self::V2026_07_28
    }

    pub fn has_progress_messages(self) -> bool {
        self >= Self::V2025_03_26
    }

    pub fn has_resource_links(self) -> bool {
        self >= Self::V2025_06_18
    }
}

fn unsupported(version: &str) -> RpcError {
    RpcError::UnsupportedVersion { requested: version.into(), supported: Revision::supported() }
}

/// Batches left the protocol after 2025-03-26.
pub fn takes_batches(transport: &Transport) -> bool {
    let last = Revision::V2025_03_26.version();
    let Channel::Http(headers) = transport.channel else { return true };
    header(headers, VERSION_HEADER).is_none_or(|named| named <= last.as_str())
}

/// A gateway may have routed on these headers, so they must say what the body says.
fn check_mirrors(request: &Request, headers: &Headers) -> Result<(), RpcError> {
    if header(headers, "Mcp-Method") != Some(&request.method) {
        return Err(RpcError::HeaderMismatch("Mcp-Method"));
    }
    if matches!(request.method.as_str(), "tools/call" | "prompts/get")
        && let Some(name) = request.params.get("name").and_then(Value::as_str)
        && header(headers, "Mcp-Name").and_then(decoded).as_deref() != Some(name.as_bytes())
    {
        return Err(RpcError::HeaderMismatch("Mcp-Name"));
    }
    Ok(())
}

/// The protocol's headers are ASCII, so any other value matches nothing.
fn header<'h>(headers: &'h Headers, name: &str) -> Option<&'h str> {
    headers.get(name).map(|value| if value.is_ascii() { value.trim() } else { "" })
}

fn decoded(value: &str) -> Option<Vec<u8>> {
    match value.strip_prefix("=?base64?").and_then(|rest| rest.strip_suffix("?=")) {
        Some(encoded) => BASE64_STANDARD.decode(encoded).ok(),
        None => Some(value.into()),
    }
}
