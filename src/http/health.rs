use crate::runtime::{NAME, Settings, VERSION};
use serde_json::{Value, json};
use std::time::SystemTime;

pub fn report(settings: &Settings) -> Value {
    json!({
        "status": "ok",
        "service": NAME,
        "version": VERSION,
        "transport": "http",
        "authEnabled": settings.auth_token.is_some(),
        "libretranslateUrl": settings.url.to_string(),
        "maxBodyBytes": settings.max_body_bytes,
        "timestamp": humantime::format_rfc3339_millis(SystemTime::now()).to_string(),
    })
}
