//! Who may call `/mcp`: the holder of `AUTH_TOKEN`, or of an OAuth access token. A token is checked
//! against the configured keys alone, so there is no state and no second host.

use super::error::{HttpError, TokenError};
use crate::mcp::Identity;
use crate::runtime::oauth::OAuth;
use crate::runtime::{Headers, NAME, Settings};
use constant_time_eq::constant_time_eq;
use jsonwebtoken::Validation;
use jsonwebtoken::errors::ErrorKind;
use serde_json::{Value, json};

/// How far the issuer's clock may be from ours.
const CLOCK_SKEW_SECONDS: u64 = 5;

pub fn authenticate(headers: &Headers, settings: &Settings) -> Result<Identity, HttpError> {
    let token = bearer_token(headers);
    if let (Some(token), Some(fixed)) = (token, &settings.auth_token)
        && constant_time_eq(token.as_bytes(), fixed.as_bytes())
    {
        return Ok(Identity::FixedToken);
    }
    match (&settings.oauth, token) {
        (Some(oauth), Some(token)) => identify(token, oauth).map_err(HttpError::AccessToken),
        (Some(_), None) => Err(HttpError::NoAccessToken),
        (None, _) if settings.auth_token.is_some() => Err(HttpError::FixedToken),
        (None, _) => Ok(Identity::Anonymous),
    }
}

fn bearer_token(headers: &Headers) -> Option<&str> {
    let (scheme, token) = headers.get("authorization")?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

fn identify(token: &str, oauth: &OAuth) -> Result<Identity, TokenError> {
    let claims = verified_claims(token, oauth)?;
    // The crate also takes a list that holds the issuer.
    if !claims["iss"].is_string() {
        return Err(TokenError::Issuer);
    }
    if claims.get("cnf").is_some() {
        return Err(TokenError::SenderBound);
    }
    let subject = ["sub", "client_id", "azp"].into_iter().find_map(|name| claims[name].as_str());
    Ok(Identity::SignedIn { subject: subject.unwrap_or_default().into(), scopes: scopes(&claims) })
}

fn verified_claims(token: &str, oauth: &OAuth) -> Result<Value, TokenError> {
    let header = jsonwebtoken::decode_header(token).map_err(|_| TokenError::Malformed)?;
    let mut validation = Validation::new(header.alg);
    validation.set_required_spec_claims(&["exp", "iss", "aud"]);
    validation.set_issuer(&[&oauth.issuer]);
    // URL libraries add a slash to a bare origin, and MCP advises against it.
    let resource = oauth.resource.trim_end_matches('/');
    validation.set_audience(&[resource, &format!("{resource}/")]);
    validation.validate_nbf = true;
    validation.leeway = CLOCK_SKEW_SECONDS;
    for key in oauth.keys.candidates(&header) {
        let error = match jsonwebtoken::decode(token, key, &validation) {
            Ok(verified) => return Ok(verified.claims),
            Err(error) => error,
        };
        return Err(match error.kind() {
            ErrorKind::ExpiredSignature => TokenError::Expired,
            ErrorKind::ImmatureSignature => TokenError::NotYetValid,
            ErrorKind::InvalidIssuer => TokenError::Issuer,
            ErrorKind::InvalidAudience => TokenError::Audience,
            ErrorKind::MissingRequiredClaim(_) | ErrorKind::InvalidClaimFormat(_) => {
                TokenError::Claims
            }
            // Claims are read only after the signature, so another key may still fit.
            _ => continue,
        });
    }
    Err(TokenError::Signature)
}

/// RFC 9068 has them in the string `scope`. Microsoft and Okta use `scp`, and Okta a list.
fn scopes(claims: &Value) -> Vec<String> {
    match claims.get("scope").unwrap_or(&claims["scp"]) {
        Value::String(scopes) => scopes.split(' ').map(String::from).collect(),
        Value::Array(scopes) => scopes.iter().filter_map(Value::as_str).map(String::from).collect(),
        _ => Vec::new(),
    }
}

/// The metadata of RFC 9728, from which a client learns where to sign in.
pub fn metadata(oauth: &OAuth) -> Value {
    let mut metadata = json!({
        "resource": oauth.resource,
        "authorization_servers": [oauth.issuer],
        "bearer_methods_supported": ["header"],
        "resource_name": NAME,
    });
    if let Some(scope) = &oauth.write_scope {
        metadata["scopes_supported"] = json!([scope]);
    }
    metadata
}

/// `WWW-Authenticate` for a 401.
pub fn challenge(error: &HttpError, settings: &Settings) -> String {
    let mut challenge = format!("Bearer realm=\"{NAME}\"");
    if let HttpError::AccessToken(_) = error {
        challenge += &format!(", error=\"invalid_token\", error_description=\"{error}\"");
    }
    if let Some(oauth) = &settings.oauth {
        challenge += &format!(", resource_metadata=\"{}\"", oauth.metadata_url);
    }
    challenge
}

/// `WWW-Authenticate` for the 403 that has a client sign in again with the scope for writing.
pub fn scope_challenge(oauth: &OAuth) -> String {
    format!(
        "Bearer error=\"insufficient_scope\", scope=\"{}\", resource_metadata=\"{}\"",
        oauth.write_scope.as_deref().unwrap_or_default(),
        oauth.metadata_url
    )
}
