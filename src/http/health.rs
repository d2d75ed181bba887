//! `/health` says that the server runs, and `/ready` that LibreTranslate does too.

use crate::libretranslate::Client;
use crate::runtime::{Call, Coded, NAME, Settings, VERSION};
use http::StatusCode;
use serde_json::{Value, json};
use std::time::{Duration, SystemTime};

/// A busy instance frees a worker within this time, since batches are sized to take no longer.
const READY_TIMEOUT: Duration = Duration::from_secs(3);

pub fn report(settings: &Settings) -> Value {
    json!({
        "status": "ok",
        "service": NAME,
        "version": VERSION,
        "transport": "http",
        "authEnabled": settings.auth_token.is_some() || settings.oauth.is_some(),
        "libretranslateUrl": settings.url.to_string(),
        "maxBodyBytes": settings.max_body_bytes,
        "timestamp": humantime::format_rfc3339_millis(SystemTime::now()).to_string(),
    })
}

/// The route asks for no token, so a failure gives only its code and none of the instance's words.
pub fn readiness(call: Call) -> (StatusCode, Value) {
    match Client::new(call.within(READY_TIMEOUT)).check_ready() {
        Ok(()) => (StatusCode::OK, json!({ "status": "ready" })),
        Err(error) => (
            StatusCode::SERVICE_UNAVAILABLE,
            json!({ "status": "unavailable", "code": error.code() }),
        ),
    }
}
