//! One request to LibreTranslate's API, and its form on the wire.

use crate::runtime::host::Request;
use crate::runtime::{NAME, Settings};
use http::{HeaderName, HeaderValue, Method, header};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

/// Tells the shim what a request costs of the rate limit. The shim does not pass it on.
pub const UNITS_HEADER: HeaderName = HeaderName::from_static("libretranslate-mcp-units");

pub struct ApiRequest {
    pub route: String,
    /// A request without one is a GET.
    pub body: Option<RequestBody>,
    /// What it costs of the rate limit: one unit for each text, and none for the list of languages.
    pub units: usize,
}

pub struct RequestBody {
    pub content_type: HeaderValue,
    pub bytes: Vec<u8>,
}

impl ApiRequest {
    pub fn get(route: &str, units: usize) -> Self {
        Self { route: route.into(), body: None, units }
    }

    /// A POST of `fields`, with the API key among them.
    pub fn json(route: &str, mut fields: Value, units: usize, settings: &Settings) -> Self {
        if let Some(key) = &settings.api_key {
            fields["api_key"] = key.as_str().into();
        }
        let body = RequestBody {
            content_type: HeaderValue::from_static("application/json"),
            bytes: serde_json::to_vec(&fields).unwrap_or_default(),
        };
        Self { route: route.into(), body: Some(body), units }
    }

    pub fn to_http(&self, settings: &Settings) -> Request {
        let mut request = Request::default();
        // The settings and our routes make a valid address. The host refuses the empty one.
        *request.uri_mut() = self.address(settings).try_into().unwrap_or_default();
        let headers = request.headers_mut();
        if let Some(credentials) = settings.url.basic_credentials()
            && let Ok(value) = format!("Basic {credentials}").try_into()
        {
            headers.insert(header::AUTHORIZATION, value);
        }
        // Some firewalls in front of an instance refuse a request that names no agent.
        headers.insert(header::USER_AGENT, HeaderValue::from_static(NAME));
        if settings.is_in_shim {
            headers.insert(UNITS_HEADER, self.units.into());
        }
        if let Some(body) = &self.body {
            headers.insert(header::CONTENT_TYPE, body.content_type.clone());
            // Without it the body is chunked, which some proxies refuse.
            headers.insert(header::CONTENT_LENGTH, body.bytes.len().into());
            *request.method_mut() = Method::POST;
            request.body_mut().clone_from(&body.bytes);
        }
        request
    }

    /// A download counts against the key's rate limit, and has no body to carry the key.
    fn address(&self, settings: &Settings) -> String {
        let endpoint = settings.url.endpoint(&self.route);
        match &settings.api_key {
            Some(key) if self.body.is_none() && self.units > 0 => {
                format!("{endpoint}?api_key={}", utf8_percent_encode(key, NON_ALPHANUMERIC))
            }
            _ => endpoint,
        }
    }
}
