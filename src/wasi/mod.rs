//! The only code that touches WASI bindings.

mod body;
mod clock;
mod incoming;
mod outgoing;

use crate::http::{BufferedConnection, Head, HttpError};
use crate::mcp::{self, Transport};
use crate::runtime::allocator::Recycler;
use crate::runtime::host::{Host, RequestSet};
use crate::runtime::settings::BadSetting;
use crate::runtime::{Call, HeaderList, Headers, Settings};
use std::io::Write;
use std::sync::LazyLock;
use std::time::Duration;
use wasip2::http::types::{IncomingRequest, ResponseOutparam};

#[allow(unsafe_code, reason = "generated bindings")]
mod bindings {
    use super::Component;

    // The world's exports are generated here. Their types, and the imports, are `wasip2`'s.
    wit_bindgen::generate!({
        world: "libretranslate:mcp/server",
        with: { "wasi:http/types@0.2.1": wasip2::http::types },
        generate_all,
    });
    export!(Component);
}

#[global_allocator]
static ALLOCATOR: Recycler = Recycler;

/// Read once, for hosts that give an instance more than one request.
static SETTINGS: LazyLock<Result<Settings, BadSetting>> =
    LazyLock::new(|| Settings::read(|name| std::env::var(name).ok()));

struct Component;

impl bindings::exports::wasi::http0_2_12::incoming_handler::Guest for Component {
    fn handle(request: IncomingRequest, response: ResponseOutparam) {
        let head = incoming::head(&request);
        let mut exchange = incoming::Exchange::new(request, response);
        crate::http::serve(&head, &mut exchange, &Wasi, SETTINGS.as_ref());
        exchange.finish();
    }
}

impl bindings::Guest for Component {
    fn answer(message: Vec<u8>, version: Option<String>) -> Option<Vec<u8>> {
        let notify = |json: Option<&str>| {
            if let Some(json) = json {
                // A host that reads none of them still gets its reply.
                let _ = writeln!(std::io::stdout(), "{json}");
            }
        };
        let transport = Transport::of_shim(version.as_deref(), &notify);
        let reply = match SETTINGS.as_ref() {
            Ok(settings) => mcp::answer(&message, &transport, Call::new(&Wasi, settings))?.json,
            Err(bad) => HttpError::Misconfigured(bad.clone()).to_json(),
        };
        Some(reply.into())
    }

    fn post(path: String, headers: HeaderList, body: Vec<u8>) -> (u16, HeaderList, Vec<u8>) {
        let head = Head { method: Some(http::Method::POST), path, headers: Headers(headers) };
        let mut buffered = BufferedConnection::new(body);
        crate::http::serve(&head, &mut buffered, &Wasi, SETTINGS.as_ref());
        (buffered.status.as_u16(), buffered.headers.0, buffered.body)
    }
}

struct Wasi;

impl Host for Wasi {
    fn now(&self) -> Duration {
        clock::now()
    }

    fn sleep(&self, duration: Duration) {
        clock::timer(duration).block();
    }

    fn request_set(&self, max_answer_bytes: usize) -> Box<dyn RequestSet + '_> {
        let upstream = SETTINGS.as_ref().map(outgoing::Upstream::of).unwrap_or_default();
        Box::new(outgoing::Requests::new(upstream, max_answer_bytes))
    }
}
