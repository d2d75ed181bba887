//! The origin check and the body cap.

use super::connection::{BodyError, Connection};
use super::error::HttpError;
use crate::runtime::Settings;
use http::{HeaderMap, HeaderValue, Uri, header};
use std::net::IpAddr;
use std::time::Duration;

/// Refuses a foreign origin, and returns one that is listed and so gets CORS answers.
pub fn check_origin<'h>(
    headers: &'h HeaderMap,
    settings: &Settings,
) -> Result<Option<&'h HeaderValue>, HttpError> {
    let Some(value) = headers.get(header::ORIGIN) else { return Ok(None) };
    let origin = value.to_str().map_err(|_| HttpError::Origin)?;
    if settings.allowed_origins.iter().any(|allowed| allowed.eq_ignore_ascii_case(origin)) {
        Ok(Some(value))
    } else if is_loopback(origin) {
        Ok(None)
    } else {
        Err(HttpError::Origin)
    }
}

fn is_loopback(origin: &str) -> bool {
    let Ok(uri) = origin.parse::<Uri>() else { return false };
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    let is_local = host.eq_ignore_ascii_case("localhost")
        || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback());
    is_local && uri.scheme().is_some() && !origin.contains('@')
}

pub fn read_body(
    headers: &HeaderMap,
    connection: &mut dyn Connection,
    settings: &Settings,
    within: Duration,
) -> Result<Vec<u8>, HttpError> {
    let limit = settings.max_body_bytes;
    let declared =
        headers.get(header::CONTENT_LENGTH).and_then(|v| v.to_str().ok()?.parse::<u64>().ok());
    if declared.is_some_and(|length| length > limit as u64) {
        return Err(HttpError::TooLarge(limit));
    }
    connection.read_body(limit, within).map_err(|error| match error {
        BodyError::TooLarge => HttpError::TooLarge(limit),
        BodyError::TooSlow => HttpError::TooSlow(within),
        BodyError::CutOff => HttpError::CutOff,
    })
}
