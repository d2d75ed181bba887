//! The routes, and the guards before `/mcp`: the origin check, the token and the body cap.

mod auth;
mod buffered;
mod connection;
mod error;
mod guards;
mod health;
mod responder;
#[cfg(test)]
mod tests;

pub use buffered::BufferedConnection;
pub use connection::{BodyError, ClientLeft, Connection, Head};
pub use error::HttpError;

use crate::mcp::{self, Channel, Transport};
use crate::runtime::host::Host;
use crate::runtime::log::{self, Level};
use crate::runtime::oauth::{METADATA_PATH, OAuth};
use crate::runtime::settings::BadSetting;
use crate::runtime::{Call, Headers, Settings};
use http::{Method, StatusCode};
use responder::{EVENT_STREAM, Responder};
use std::cell::RefCell;
use std::time::Duration;

/// Time enough for the default body cap at 100 kB a second.
const BODY_TIMEOUT: Duration = Duration::from_secs(10);

enum Endpoint<'a> {
    Mcp,
    Health,
    Ready,
    OAuthMetadata(&'a OAuth),
}

impl<'a> Endpoint<'a> {
    fn of(path: &str, settings: &'a Settings) -> Option<Self> {
        match path.trim_end_matches('/') {
            "/mcp" => Some(Self::Mcp),
            "/health" => Some(Self::Health),
            "/ready" => Some(Self::Ready),
            path => {
                let oauth = settings.oauth.as_ref()?;
                let rest = path.strip_prefix(METADATA_PATH)?;
                (rest.is_empty() || rest == oauth.resource_path)
                    .then_some(Self::OAuthMetadata(oauth))
            }
        }
    }
}

/// Answers one request. With a bad setting, every route answers 500 and names it.
pub fn serve(
    head: &Head,
    connection: &mut dyn Connection,
    host: &dyn Host,
    settings: Result<&Settings, &BadSetting>,
) {
    let mut responder = Responder::new(connection);
    let settings = match settings {
        Ok(settings) => settings,
        Err(bad) => return responder.error(&HttpError::Misconfigured(bad.clone())),
    };
    if let Err(error) = route(head, &mut responder, host, settings) {
        log::write(settings, Level::Warn, format_args!("refused with {}: {error}", error.status()));
        if error.status() == StatusCode::UNAUTHORIZED {
            responder.challenge(auth::challenge(&error, settings));
        }
        responder.error(&error);
    }
}

fn route(
    head: &Head,
    responder: &mut Responder,
    host: &dyn Host,
    settings: &Settings,
) -> Result<(), HttpError> {
    let cors_origin = guards::check_origin(&head.headers, settings)?;
    if let Some(origin) = cors_origin {
        responder.allow_origin(origin);
    }
    let endpoint = Endpoint::of(&head.path, settings).ok_or(HttpError::UnknownPath)?;
    if cors_origin.is_some() && head.method == Some(Method::OPTIONS) {
        responder.preflight(head.headers.get("access-control-request-headers"));
        return Ok(());
    }
    let (status, document) = match endpoint {
        Endpoint::Mcp => return serve_mcp(head, responder, host, settings),
        _ if !matches!(head.method, Some(Method::GET | Method::HEAD)) => {
            return Err(HttpError::Method { allow: "GET, HEAD" });
        }
        Endpoint::Health => (StatusCode::OK, health::report(settings)),
        Endpoint::Ready => health::readiness(Call::new(host, settings)),
        Endpoint::OAuthMetadata(oauth) => (StatusCode::OK, auth::metadata(oauth)),
    };
    if head.method == Some(Method::HEAD) {
        responder.empty(status);
    } else {
        responder.json(status, &document.to_string());
    }
    Ok(())
}

fn serve_mcp(
    head: &Head,
    responder: &mut Responder,
    host: &dyn Host,
    settings: &Settings,
) -> Result<(), HttpError> {
    let identity = auth::authenticate(&head.headers, settings)?;
    if head.method != Some(Method::POST) {
        return Err(HttpError::Method { allow: "POST" });
    }
    let body = guards::read_body(&head.headers, responder.connection(), settings, BODY_TIMEOUT)?;

    let responder = RefCell::new(responder);
    let notify = |message: Option<&str>| responder.borrow_mut().event(message);
    let client_is_there = || !responder.borrow().client_left();
    let transport = Transport {
        channel: Channel::Http(&head.headers),
        identity: &identity,
        notify: accepts_events(&head.headers).then_some(&notify),
    };
    let reply =
        mcp::answer(&body, &transport, Call::new(host, settings).watched_by(&client_is_there));

    let mut responder = responder.borrow_mut();
    let Some(reply) = reply else {
        responder.empty(StatusCode::ACCEPTED);
        return Ok(());
    };
    if let (StatusCode::FORBIDDEN, Some(oauth)) = (reply.status, &settings.oauth) {
        responder.challenge(auth::scope_challenge(oauth));
    }
    responder.json(reply.status, &reply.json);
    Ok(())
}

fn accepts_events(headers: &Headers) -> bool {
    let mut ranges =
        headers.get_all("accept").flat_map(|accept| accept.split([',', ';', ' ', '\t']));
    ranges.any(|range| range.eq_ignore_ascii_case(EVENT_STREAM))
}
