//! The checks that a request passes before its message is read.

use super::{BodyError, Connection};
use crate::runtime::Settings;
use crate::runtime::settings::BadSetting;
use constant_time_eq::constant_time_eq;
use http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use std::net::IpAddr;
use std::time::Duration;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("The server has a bad setting: {0}.")]
    Misconfigured(BadSetting),
    #[error("This origin is not allowed. Add it to ALLOWED_ORIGINS.")]
    Origin,
    #[error("Send the server's AUTH_TOKEN in the header \"Authorization: Bearer <token>\".")]
    Token,
    #[error("Not found. The routes are POST /mcp and GET /health.")]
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

impl Refusal {
    pub fn status(&self) -> StatusCode {
        match self {
            Self::Misconfigured(_) => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Origin => StatusCode::FORBIDDEN,
            Self::Token => StatusCode::UNAUTHORIZED,
            Self::UnknownPath => StatusCode::NOT_FOUND,
            Self::Method { .. } => StatusCode::METHOD_NOT_ALLOWED,
            Self::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooSlow(_) => StatusCode::REQUEST_TIMEOUT,
            Self::CutOff => StatusCode::BAD_REQUEST,
        }
    }
}

/// Refuses a foreign origin, and returns one that is listed and so gets CORS answers.
pub fn check_origin<'h>(
    headers: &'h HeaderMap,
    settings: &Settings,
) -> Result<Option<&'h HeaderValue>, Refusal> {
    let Some(value) = headers.get(header::ORIGIN) else { return Ok(None) };
    let origin = value.to_str().map_err(|_| Refusal::Origin)?;
    if settings.allowed_origins.iter().any(|allowed| allowed.eq_ignore_ascii_case(origin)) {
        Ok(Some(value))
    } else if is_loopback(origin) {
        Ok(None)
    } else {
        Err(Refusal::Origin)
    }
}

fn is_loopback(origin: &str) -> bool {
    let Ok(uri) = origin.parse::<Uri>() else { return false };
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    let is_local = host.eq_ignore_ascii_case("localhost")
        || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback());
    is_local && uri.scheme().is_some() && !origin.contains('@')
}

pub fn check_token(headers: &HeaderMap, settings: &Settings) -> Result<(), Refusal> {
    let Some(expected) = &settings.auth_token else { return Ok(()) };
    let given =
        headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    match given {
        Some((scheme, token))
            if scheme.eq_ignore_ascii_case("bearer")
                && constant_time_eq(token.trim().as_bytes(), expected.as_bytes()) =>
        {
            Ok(())
        }
        _ => Err(Refusal::Token),
    }
}

pub fn read_body(
    headers: &HeaderMap,
    connection: &mut dyn Connection,
    settings: &Settings,
    within: Duration,
) -> Result<Vec<u8>, Refusal> {
    let limit = settings.max_body_bytes;
    let declared =
        headers.get(header::CONTENT_LENGTH).and_then(|v| v.to_str().ok()?.parse::<u64>().ok());
    if declared.is_some_and(|length| length > limit as u64) {
        return Err(Refusal::TooLarge(limit));
    }
    connection.read_body(limit, within).map_err(|error| match error {
        BodyError::TooLarge => Refusal::TooLarge(limit),
        BodyError::TooSlow => Refusal::TooSlow(within),
        BodyError::CutOff => Refusal::CutOff,
    })
}
