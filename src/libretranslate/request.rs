//! One request to LibreTranslate's API, and its form on the wire.

use crate::runtime::host::Request;
use crate::runtime::{Headers, NAME, Settings};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

/// Tells the shim what a request costs of the rate limit. The shim does not pass it on.
pub const UNITS_HEADER: &str = "libretranslate-mcp-units";
/// On a rejection, the shim tells for how many milliseconds it held the request in its queue.
pub const QUEUED_HEADER: &str = "libretranslate-mcp-queued-ms";

pub struct ApiRequest {
    pub route: String,
    /// A request without one is a GET.
    pub body: Option<RequestBody>,
    /// What it costs of the rate limit: one unit for each text, and none for the list of languages.
    pub units: usize,
}

pub struct RequestBody {
    pub content_type: String,
    pub bytes: Vec<u8>,
}

#[derive(Serialize)]
struct JsonBody<'a, T> {
    #[serde(flatten)]
    fields: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    api_key: Option<&'a str>,
}

impl ApiRequest {
    pub fn get(route: &str, units: usize) -> Self {
        Self { route: route.into(), body: None, units }
    }

    /// A POST of `fields`, with the API key among them.
    pub fn json(route: &str, fields: impl Serialize, units: usize, settings: &Settings) -> Self {
        let json = JsonBody { fields, api_key: settings.api_key.as_deref() };
        let body = RequestBody {
            content_type: "application/json".into(),
            bytes: serde_json::to_vec(&json).unwrap_or_default(),
        };
        Self { route: route.into(), body: Some(body), units }
    }

    pub fn to_http(&self, settings: &Settings) -> Request {
        let mut headers = Headers::default();
        if let Some(credentials) = settings.url.basic_credentials() {
            headers.add("authorization", format!("Basic {credentials}"));
        }
        // Some firewalls in front of an instance refuse a request that names no agent.
        headers.add("user-agent", NAME);
        if settings.is_in_shim {
            headers.add(UNITS_HEADER, self.units.to_string());
        }
        if let Some(body) = &self.body {
            headers.add("content-type", body.content_type.as_str());
            // Without it the body is chunked, which some proxies refuse.
            headers.add("content-length", body.bytes.len().to_string());
        }
        let body = self.body.as_ref().map(|body| body.bytes.clone());
        Request { path: self.path(settings), headers, body }
    }

    /// A download counts against the key's rate limit, and has no body to carry the key.
    fn path(&self, settings: &Settings) -> String {
        let path = settings.url.path(&self.route);
        match &settings.api_key {
            Some(key) if self.body.is_none() && self.units > 0 => {
                format!("{path}?api_key={}", utf8_percent_encode(key, NON_ALPHANUMERIC))
            }
            _ => path,
        }
    }
}
