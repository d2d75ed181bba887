//! The only code that touches WASI bindings.

mod body;
mod incoming;
mod outgoing;

use crate::runtime::Settings;
use crate::runtime::host::{Flights, Host};
use crate::runtime::settings::BadSetting;
use std::sync::LazyLock;
use std::time::Duration;
use wasip2::clocks::monotonic_clock;
use wasip2::http::types::{Fields, IncomingRequest, ResponseOutparam};
use wasip2::io::poll::Pollable;

#[allow(unsafe_code, reason = "generated bindings")]
mod bindings {
    use super::Component;

    // The world's one export is generated here. Its types, and the imports, are `wasip2`'s.
    wit_bindgen::generate!({
        world: "libretranslate:mcp/server",
        with: { "wasi:http/types@0.2.1": wasip2::http::types },
        generate_all,
    });
    export!(Component);
}

/// Read once, for hosts that give an instance more than one request.
static SETTINGS: LazyLock<Result<Settings, BadSetting>> =
    LazyLock::new(|| Settings::read(|name| std::env::var(name).ok()));

struct Component;

impl bindings::exports::wasi::http0_2_12::incoming_handler::Guest for Component {
    fn handle(request: IncomingRequest, response: ResponseOutparam) {
        let head = incoming::head(&request);
        let mut client = incoming::Client::new(request, response);
        crate::http::serve(&head, &mut client, &Wasi, SETTINGS.as_ref());
        client.finish();
    }
}

struct Wasi;

impl Host for Wasi {
    fn now(&self) -> Duration {
        Duration::from_nanos(monotonic_clock::now())
    }

    fn sleep(&self, duration: Duration) {
        timer(duration).block();
    }

    fn flights(&self, max_answer_bytes: usize) -> Box<dyn Flights + '_> {
        Box::new(outgoing::Requests::new(max_answer_bytes))
    }
}

fn nanos(duration: Duration) -> u64 {
    duration.as_nanos().try_into().unwrap_or(u64::MAX)
}

fn timer(duration: Duration) -> Pollable {
    monotonic_clock::subscribe_duration(nanos(duration))
}

fn to_fields(headers: &http::HeaderMap) -> Fields {
    let entry = |(name, value): (&http::HeaderName, &http::HeaderValue)| {
        (name.as_str().to_owned(), value.as_bytes().to_vec())
    };
    Fields::from_list(&headers.iter().map(entry).collect::<Vec<_>>())
        .unwrap_or_else(|_| Fields::new())
}

fn from_fields(fields: &Fields) -> http::HeaderMap {
    let header = |(name, value): (String, Vec<u8>)| {
        Some((http::HeaderName::try_from(name).ok()?, http::HeaderValue::try_from(value).ok()?))
    };
    let mut headers = http::HeaderMap::new();
    for (name, value) in fields.entries().into_iter().filter_map(header) {
        if headers.try_append(name, value).is_err() {
            break;
        }
    }
    headers
}
