//! Signing in with OAuth, and `/ready`.

use super::{BufferedConnection, Head, serve};
use crate::runtime::host::{Host, TransportError};
use crate::runtime::{Headers, Settings};
use crate::testing::{FakeHost, answer, settings};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use http::Method;
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{Algorithm, EncodingKey, Header, get_current_timestamp};
use serde_json::{Value, json};
use std::time::Duration;

const ISSUER: &str = "https://id.example.com/realm";
const RESOURCE: &str = "https://translate.example.com/team/mcp";
const METADATA_URL: &str =
    "https://translate.example.com/.well-known/oauth-protected-resource/team/mcp";
/// What comes before an Ed25519 key's 32 bytes in PKCS #8.
const PKCS8_PREFIX: &[u8] = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";

impl BufferedConnection {
    fn challenge(&self) -> &str {
        self.headers.get("www-authenticate").unwrap()
    }

    fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

fn get(host: &FakeHost, settings: &Settings, path: &str) -> BufferedConnection {
    let head = Head { method: Some(Method::GET), path: path.into(), headers: Headers::default() };
    let mut exchange = BufferedConnection::default();
    serve(&head, &mut exchange, host, Ok(settings));
    exchange
}

fn call(settings: &Settings, token: Option<&str>, tool: &str) -> BufferedConnection {
    let mut headers = Headers::default();
    if let Some(token) = token {
        headers.add("authorization", format!("Bearer {token}"));
    }
    let params = json!({ "name": tool, "arguments": {} });
    let message = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params });
    let mut exchange = BufferedConnection::new(message.to_string().into());
    let head = Head { method: Some(Method::POST), path: "/mcp".into(), headers };
    serve(&head, &mut exchange, &FakeHost::echoing(), Ok(settings));
    exchange
}

fn key(seed: u8) -> EncodingKey {
    EncodingKey::from_ed_der(&[PKCS8_PREFIX, &[seed; 32]].concat())
}

/// Two keys that sign, beside some that must not count.
fn key_set() -> String {
    let public = |seed| json!(Jwk::from_encoding_key(&key(seed), Algorithm::EdDSA).unwrap());
    let mut for_encryption = public(3);
    for_encryption["use"] = "enc".into();
    let shared = json!({ "kty": "oct", "k": BASE64_URL_SAFE_NO_PAD.encode([7; 32]) });
    json!({ "keys": [{ "kty": "future" }, shared, for_encryption, public(1), public(2)] })
        .to_string()
}

fn with_oauth(more: &[(&str, &str)]) -> Settings {
    let keys = key_set();
    let oauth = [("OAUTH_ISSUER", ISSUER), ("OAUTH_RESOURCE", RESOURCE), ("OAUTH_JWKS", &keys)];
    settings(&[more, &oauth].concat())
}

/// Good claims, with `changes`. A null removes one.
fn claims(changes: Value) -> Value {
    let expiry = get_current_timestamp() + 600;
    let mut claims = json!({ "iss": ISSUER, "aud": RESOURCE, "sub": "user-1", "exp": expiry });
    let fields = claims.as_object_mut().unwrap();
    fields.extend(changes.as_object().unwrap().clone());
    fields.retain(|_, value| !value.is_null());
    claims
}

fn token(seed: u8, changes: Value) -> String {
    jsonwebtoken::encode(&Header::new(Algorithm::EdDSA), &claims(changes), &key(seed)).unwrap()
}

#[test]
fn a_good_token_passes_and_so_does_the_fixed_one() {
    let settings = with_oauth(&[("AUTH_TOKEN", "the-fixed-token")]);
    let audiences = json!({ "aud": ["another", format!("{RESOURCE}/")] });
    for token in [token(1, json!({})), token(2, audiences), "the-fixed-token".into()] {
        assert_eq!(call(&settings, Some(&token), "languages").status, 200, "{token}");
    }
}

#[test]
fn a_bad_token_gets_401_with_its_cause() {
    let now = get_current_timestamp();
    let part = |json: Value| BASE64_URL_SAFE_NO_PAD.encode(json.to_string());
    let unsigned = format!("{}.{}.", part(json!({ "alg": "none" })), part(claims(json!({}))));
    let secret = EncodingKey::from_secret(&[7; 32]).unwrap();
    let shared = jsonwebtoken::encode(&Header::new(Algorithm::HS256), &claims(json!({})), &secret);
    for (token, cause) in [
        (token(1, json!({ "exp": now - 10 })), "expired"),
        (token(1, json!({ "nbf": now + 600 })), "not valid yet"),
        (token(1, json!({ "aud": "https://translate.example.com" })), "another audience"),
        (token(1, json!({ "iss": "https://id.example.com" })), "another issuer"),
        (token(1, json!({ "iss": [ISSUER, "another"] })), "another issuer"),
        (token(1, json!({ "cnf": { "jkt": "a" } })), "bound to its sender"),
        (token(1, json!({ "exp": null })), "lacks"),
        (token(1, json!({ "aud": null })), "lacks"),
        (token(1, json!({ "iss": null })), "lacks"),
        (token(3, json!({})), "a key that this server knows"),
        (token(4, json!({})), "a key that this server knows"),
        (shared.unwrap(), "a key that this server knows"),
        (unsigned, "not a signed JWT"),
        ("..".into(), "not a signed JWT"),
    ] {
        let refused = call(&with_oauth(&[]), Some(&token), "languages");
        assert_eq!(refused.status, 401, "{cause}");
        for part in ["error=\"invalid_token\"", cause, METADATA_URL] {
            assert!(refused.challenge().contains(part), "{part}: {}", refused.challenge());
        }
    }
}

#[test]
fn the_401_points_to_metadata_that_names_the_issuer() {
    let (host, oauth) = (FakeHost::echoing(), with_oauth(&[]));
    assert_eq!(
        call(&oauth, None, "languages").challenge(),
        format!("Bearer realm=\"libretranslate-mcp\", resource_metadata=\"{METADATA_URL}\"")
    );
    let root = "/.well-known/oauth-protected-resource";
    for path in [root.to_owned(), format!("{root}/team/mcp")] {
        let metadata = get(&host, &oauth, &path).json();
        assert_eq!(metadata["resource"], RESOURCE);
        assert_eq!(metadata["authorization_servers"], json!([ISSUER]));
    }
    assert_eq!(get(&host, &oauth, &format!("{root}/other")).status, 404);
    assert_eq!(get(&host, &settings(&[]), root).status, 404);
    assert!(host.seen.borrow().is_empty());
}

#[test]
fn only_the_tools_that_write_need_the_scope() {
    let settings = with_oauth(&[
        ("OAUTH_WRITE_SCOPE", "edit"),
        ("PROJECT_DIR", "/absent"),
        ("AUTH_TOKEN", "the-fixed-token"),
    ]);
    let reader = token(1, json!({ "scope": "openid editor" }));
    assert_eq!(call(&settings, Some(&reader), "entries_list").status, 200);
    for tool in ["entries_write", "translation.editEntry"] {
        let refused = call(&settings, Some(&reader), tool);
        assert_eq!(refused.status, 403, "{tool}");
        assert!(refused.challenge().contains("error=\"insufficient_scope\", scope=\"edit\""));
    }
    let scopes = [json!({ "scope": "openid edit" }), json!({ "scp": ["edit"] })];
    for token in scopes.map(|scope| token(1, scope)).into_iter().chain(["the-fixed-token".into()]) {
        assert_eq!(call(&settings, Some(&token), "entries_write").status, 200);
    }
}

#[test]
fn half_set_oauth_is_a_bad_setting() {
    let keys = key_set();
    let whole = [("OAUTH_ISSUER", ISSUER), ("OAUTH_RESOURCE", RESOURCE), ("OAUTH_JWKS", &keys)];
    let bad = |given: &[(&str, &str)]| {
        let lookup = |asked: &str| Some(given.iter().find(|(name, _)| *name == asked)?.1.into());
        Settings::read(lookup).err().map(|bad| bad.name)
    };
    for (name, value) in [
        ("OAUTH_ISSUER", ""),
        ("OAUTH_ISSUER", "id.example.com"),
        ("OAUTH_RESOURCE", ""),
        ("OAUTH_RESOURCE", "https://translate.example.com/#top"),
        ("OAUTH_JWKS", ""),
        ("OAUTH_JWKS", "https://id.example.com/jwks"),
        ("OAUTH_JWKS", r#"{"keys":[]}"#),
        ("OAUTH_JWKS", r#"{"keys":[{"kty":"OKP","crv":"Ed25519","x":"AAAA"}]}"#),
        ("OAUTH_WRITE_SCOPE", "two scopes"),
    ] {
        assert_eq!(bad(&[&[(name, value)], &whole[..]].concat()), Some(name), "{value}");
    }
    assert_eq!(bad(&[("OAUTH_WRITE_SCOPE", "edit")]), Some("OAUTH_ISSUER"));
    assert_eq!(bad(&[("OAUTH_JWKS_FILE", "keys.json")]), Some("OAUTH_ISSUER"));
}

#[test]
fn ready_is_one_short_try() {
    for (host, status) in [
        (FakeHost::echoing(), 200),
        (FakeHost::echoing().with_latency(Duration::from_secs(30)), 503),
        (FakeHost::new(|_| Err(TransportError::Unreachable)), 503),
        (FakeHost::new(|_| answer(502, json!({}))), 503),
        (FakeHost::new(|_| answer(200, json!("Under maintenance"))), 503),
    ] {
        assert_eq!(get(&host, &with_oauth(&[]), "/ready").status, status);
        assert_eq!(host.seen.borrow().len(), 1);
        assert!(host.now() <= Duration::from_secs(3));
    }
}
