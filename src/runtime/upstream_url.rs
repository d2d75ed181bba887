//! The address of LibreTranslate.

use super::key_shapes::REDACTED;
use base64::prelude::{BASE64_STANDARD, Engine};
use http::Uri;
use percent_encoding::percent_decode_str;
use std::fmt;

/// Where LibreTranslate is. It prints without its credentials.
#[derive(Clone)]
pub struct UpstreamUrl {
    origin: String,
    host: String,
    prefix: String,
    /// `user:password`, as written.
    credentials: Option<String>,
}

impl UpstreamUrl {
    /// `None` for all but an http or https URL with no query, fragment or wildcard.
    pub fn parse(text: &str) -> Option<Self> {
        let uri: Uri = text.parse().ok()?;
        let (scheme, authority) = (uri.scheme_str()?.to_ascii_lowercase(), uri.authority()?);
        let (credentials, address) = match authority.as_str().rsplit_once('@') {
            Some((credentials, address)) => (Some(credentials.to_owned()), address),
            None => (None, authority.as_str()),
        };
        let port_is_valid =
            address == authority.host() || authority.port_u16().is_some_and(|p| p > 0);
        let is_valid = ["http", "https"].contains(&scheme.as_str())
            && !authority.host().is_empty()
            && port_is_valid
            && !text.contains(['?', '#', '*']);
        is_valid.then(|| Self {
            origin: format!("{scheme}://{}", address.to_ascii_lowercase()),
            host: authority.host().to_ascii_lowercase(),
            prefix: uri.path().trim_end_matches('/').to_owned(),
            credentials,
        })
    }

    /// Scheme, host and port: all that the sandbox lets the component reach.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// Its name or address, with brackets around an IPv6 address.
    pub fn host(&self) -> &str {
        &self.host
    }

    /// The path of a route such as `/translate`.
    pub fn path(&self, route: &str) -> String {
        [&self.prefix, route].concat()
    }

    /// The full address of a route, without credentials.
    pub fn endpoint(&self, route: &str) -> String {
        self.origin.clone() + &self.path(route)
    }

    /// The credentials of HTTP Basic authentication, for an instance behind a proxy.
    pub fn basic_credentials(&self) -> Option<String> {
        let credentials = self.credentials.as_deref()?;
        let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
        Some(BASE64_STANDARD.encode(format!("{}:{}", decoded(user), decoded(password))))
    }

    /// Every spelling of the credentials that an answer could repeat. A user name beside a password
    /// is no secret alone: it may be a common word such as `admin`.
    pub(super) fn secrets(&self) -> Vec<String> {
        let Some(whole) = self.credentials.as_deref() else { return Vec::new() };
        let secret = whole.split_once(':').map_or(whole, |(_, password)| password);
        let spellings = [whole.into(), decoded(whole), secret.into(), decoded(secret)];
        spellings.into_iter().chain(self.basic_credentials()).collect()
    }
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

impl fmt::Display for UpstreamUrl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.credentials {
            Some(_) => self.endpoint("").replacen("://", &format!("://{REDACTED}@"), 1).fmt(f),
            None => self.endpoint("").fmt(f),
        }
    }
}
