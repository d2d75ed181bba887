//! Why a request is turned away before its message is read.

use crate::mcp::{self, ErrorCode};
use crate::runtime::settings::BadSetting;
use http::StatusCode;
use serde_json::Value;
use std::time::Duration;

#[derive(Debug, thiserror::Error)]
pub enum HttpError {
    #[error("The server has a bad setting: {0}.")]
    Misconfigured(BadSetting),
    #[error("This origin is not allowed. Add it to ALLOWED_ORIGINS.")]
    Origin,
    #[error("Send the server's AUTH_TOKEN in the header \"Authorization: Bearer <token>\".")]
    FixedToken,
    #[error("Sign in, and send the access token in the header \"Authorization: Bearer <token>\".")]
    NoAccessToken,
    #[error("The access token {0}.")]
    AccessToken(TokenError),
    #[error("Not found. The routes are POST /mcp, GET /health and GET /ready.")]
    UnknownPath,
    #[error("This route takes only {allow}.")]
    Method { allow: &'static str },
    #[error("The request is larger than MAX_BODY_BYTES ({0}). Send less, or use translate_file.")]
    TooLarge(usize),
    #[error("The request's body did not arrive within {} s.", .0.as_secs())]
    TooSlow(Duration),
    #[error("The request's body was cut off.")]
    CutOff,
}

/// What is wrong with an OAuth access token. The words hold nothing of the token.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum TokenError {
    #[error("is not a signed JWT")]
    Malformed,
    #[error("is not signed with a key that this server knows")]
    Signature,
    #[error("has expired")]
    Expired,
    #[error("is not valid yet")]
    NotYetValid,
    #[error("is from another issuer than OAUTH_ISSUER")]
    Issuer,
    #[error("is for another audience than OAUTH_RESOURCE")]
    Audience,
    #[error("lacks one of the claims exp, iss and aud, or has one that cannot be read")]
    Claims,
    #[error("is bound to its sender, which this server cannot check. Ask for a bearer token")]
    SenderBound,
}

impl HttpError {
    /// The JSON-RPC error, which has no id.
    pub fn to_json(&self) -> String {
        mcp::error_json(&Value::Null, ErrorCode::INVALID_REQUEST, &self.to_string())
    }

    pub fn status(&self) -> StatusCode {
        match self {
            Self::Misconfigured(_) => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Origin => StatusCode::FORBIDDEN,
            Self::FixedToken | Self::NoAccessToken | Self::AccessToken(_) => {
                StatusCode::UNAUTHORIZED
            }
            Self::UnknownPath => StatusCode::NOT_FOUND,
            Self::Method { .. } => StatusCode::METHOD_NOT_ALLOWED,
            Self::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooSlow(_) => StatusCode::REQUEST_TIMEOUT,
            Self::CutOff => StatusCode::BAD_REQUEST,
        }
    }
}
