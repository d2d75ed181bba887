//! Routes and their guards: `/health`, and `/mcp` behind the origin check, the token and the body cap.

mod answer;
mod guards;
mod health;

use crate::mcp::{self, Transport};
use crate::runtime::host::Host;
use crate::runtime::log::{self, Level};
use crate::runtime::settings::{BadSetting, Caller};
use crate::runtime::{Call, Settings};
use answer::Answer;
use guards::Refusal;
use http::{HeaderMap, Method, StatusCode, header};
use std::cell::RefCell;
use std::time::Duration;

/// Time enough for the default body cap at 100 kB a second.
const BODY_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Head {
    /// `None` for a method that no route takes.
    pub method: Option<Method>,
    pub path: String,
    pub headers: HeaderMap,
}

/// The client's end of one request.
pub trait Connection {
    fn read_body(&mut self, limit: usize, within: Duration) -> Result<Vec<u8>, BodyError>;
    fn begin(&mut self, status: StatusCode, headers: &HeaderMap);
    fn write(&mut self, bytes: &[u8]) -> Result<(), Gone>;
}

pub enum BodyError {
    TooLarge,
    TooSlow,
    CutOff,
}

/// The client has left.
pub struct Gone;

pub fn serve(
    head: &Head,
    connection: &mut dyn Connection,
    host: &dyn Host,
    settings: Result<&Settings, &BadSetting>,
) {
    let mut answer = Answer::new(connection);
    let settings = match settings {
        Ok(settings) => settings,
        Err(bad) => return answer.refuse(&Refusal::Misconfigured(bad.clone())),
    };
    if let Err(refusal) = route(head, &mut answer, host, settings) {
        log::write(settings, Level::Warn, format_args!("refused with {}", refusal.status()));
        answer.refuse(&refusal);
    }
}

fn route(
    head: &Head,
    answer: &mut Answer,
    host: &dyn Host,
    settings: &Settings,
) -> Result<(), Refusal> {
    let cors_origin = guards::check_origin(&head.headers, settings)?;
    if let Some(origin) = cors_origin {
        answer.allow_origin(origin);
    }
    match (head.path.trim_end_matches('/'), &head.method) {
        ("/health" | "/mcp", Some(Method::OPTIONS)) if cors_origin.is_some() => {
            answer.preflight(head.headers.get(header::ACCESS_CONTROL_REQUEST_HEADERS));
        }
        ("/health", Some(Method::GET)) => {
            answer.json(StatusCode::OK, &health::report(settings).to_string())
        }
        ("/health", Some(Method::HEAD)) => answer.empty(StatusCode::OK),
        ("/health", _) => return Err(Refusal::Method { allow: "GET, HEAD" }),
        ("/mcp", method) => {
            guards::check_token(&head.headers, settings)?;
            if *method != Some(Method::POST) {
                return Err(Refusal::Method { allow: "POST" });
            }
            let body =
                guards::read_body(&head.headers, answer.connection(), settings, BODY_TIMEOUT)?;
            converse(&head.headers, &body, answer, Call::new(host, settings));
        }
        _ => return Err(Refusal::UnknownPath),
    }
    Ok(())
}

fn converse(headers: &HeaderMap, body: &[u8], answer: &mut Answer, call: Call) {
    let takes_events = headers.get_all(header::ACCEPT).iter().any(|accept| {
        accept
            .to_str()
            .is_ok_and(|accept| accept.to_ascii_lowercase().contains(answer::EVENT_STREAM))
    });
    let answer = RefCell::new(answer);
    let notify = |message: Option<&str>| answer.borrow_mut().event(message);
    let client_is_there = || !answer.borrow().client_left();
    let transport = Transport {
        headers,
        is_http: call.settings.caller == Caller::Http,
        notify: takes_events.then_some(&notify),
    };
    let reply = mcp::answer(body, &transport, call.watched_by(&client_is_there));
    match reply {
        Some(reply) => answer.borrow_mut().json(reply.status, &reply.json),
        None => answer.borrow_mut().empty(StatusCode::ACCEPTED),
    }
}
