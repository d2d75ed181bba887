//! The origin check and the body cap.

use super::connection::{BodyError, Connection};
use super::error::HttpError;
use crate::runtime::{Headers, Settings};
use http::Uri;
use std::net::IpAddr;
use std::time::Duration;

/// Refuses a foreign origin, and returns one that is listed and so gets CORS answers.
pub fn check_origin<'h>(
    headers: &'h Headers,
    settings: &Settings,
) -> Result<Option<&'h str>, HttpError> {
    let Some(origin) = headers.get("origin") else { return Ok(None) };
    if settings.allowed_origins.iter().any(|allowed| allowed.eq_ignore_ascii_case(origin)) {
        Ok(Some(origin))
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
    headers: &Headers,
    connection: &mut dyn Connection,
    settings: &Settings,
    within: Duration,
) -> Result<Vec<u8>, HttpError> {
    let limit = settings.max_body_bytes;
    let declared = headers.get("content-length").and_then(|length| length.parse::<u64>().ok());
    if declared.is_some_and(|length| length > limit as u64) {
        return Err(HttpError::TooLarge(limit));
    }
    connection.read_body(limit, within).map_err(|error| match error {
        BodyError::TooLarge => HttpError::TooLarge(limit),
        BodyError::TooSlow => HttpError::TooSlow(within),
        BodyError::CutOff => HttpError::CutOff,
    })
}
