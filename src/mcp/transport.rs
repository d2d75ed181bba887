//! What the protocol needs to know of the way a message came.

use crate::runtime::Headers;

/// The surroundings of one message.
#[derive(Clone, Copy)]
pub struct Transport<'a> {
    pub headers: &'a Headers,
    /// False where the shim made the headers, which then need not mirror the body.
    pub is_http: bool,
    pub identity: &'a Identity,
    /// Present when the client takes notifications ahead of the reply.
    pub notify: Option<Notify<'a>>,
}

/// Opens the stream of notifications, and sends the JSON of one if given.
pub type Notify<'a> = &'a dyn Fn(Option<&str>);

/// Who sent a message.
pub enum Identity {
    /// The server asks for no token.
    Anonymous,
    /// Someone who has `AUTH_TOKEN`.
    FixedToken,
    /// The subject of an OAuth access token.
    SignedIn { subject: String, scopes: Vec<String> },
}

impl Identity {
    /// Only an access token has scopes to lack.
    pub(super) fn lacks(&self, scope: &str) -> bool {
        match self {
            Self::Anonymous | Self::FixedToken => false,
            Self::SignedIn { scopes, .. } => !scopes.iter().any(|granted| granted == scope),
        }
    }
}
