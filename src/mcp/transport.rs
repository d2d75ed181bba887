//! What the protocol needs to know of the way a message came.

use crate::runtime::Headers;

/// The surroundings of one message.
#[derive(Clone, Copy)]
pub struct Transport<'a> {
    pub channel: Channel<'a>,
    pub identity: &'a Identity,
    /// Present when the client takes notifications ahead of the reply.
    pub notify: Option<Notify<'a>>,
}

impl<'a> Transport<'a> {
    /// For a message from stdio or the terminal, where nobody signs in.
    pub fn of_shim(asked_version: Option<&'a str>, notify: Notify<'a>) -> Self {
        let channel = Channel::Shim { asked_version };
        Self { channel, identity: &Identity::Anonymous, notify: Some(notify) }
    }
}

/// The way that a message came, with what that tells of its protocol.
#[derive(Clone, Copy)]
pub enum Channel<'a> {
    Http(&'a Headers),
    /// The shim remembers what its client asked for in `initialize`.
    Shim {
        asked_version: Option<&'a str>,
    },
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
