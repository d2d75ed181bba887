//! The usual proxy variables, as curl reads them.

use http::Uri;
use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use libretranslate_mcp_component::runtime::settings::Variables;
use std::net::IpAddr;

/// The way to LibreTranslate.
#[derive(Default)]
pub struct Route {
    pub proxy: Option<Intercept>,
    /// Says that a proxy is used, or why one that is set is not. It holds no password.
    pub note: Option<String>,
}

impl Route {
    pub fn to(origin: &str, given: &Variables<impl Fn(&str) -> Option<String>>) -> Self {
        let Ok(origin) = origin.parse::<Uri>() else { return Self::default() };
        let names = match origin.scheme_str() {
            Some("https") => ["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"],
            _ => ["http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"],
        };
        let Some((name, url)) = names.into_iter().find_map(|name| Some((name, given.text(name)?)))
        else {
            if given.text(given.either("https_proxy", "HTTPS_PROXY")).is_some()
                && !is_loopback(&origin)
            {
                return Self::skipping("HTTPS_PROXY", "an http address goes by HTTP_PROXY");
            }
            return Self::default();
        };
        if is_loopback(&origin) {
            return Self::skipping(name, "loopback is never proxied");
        }
        let proxy = Matcher::builder().all(&url).build().intercept(&origin);
        let Some(proxy) =
            proxy.filter(|proxy| matches!(proxy.uri().scheme_str(), Some("http" | "https")))
        else {
            return Self::skipping(name, "it is no http or https URL");
        };
        // With a "/", "#" or "@" in it, a part of the password would be taken for the host, and logged.
        let address = proxy.uri().authority().map_or("", |authority| authority.as_str());
        if url.rsplit_once('@').is_some_and(|(_, rest)| rest.trim_end_matches('/') != address) {
            return Self::skipping(name, "its password needs percent-encoding");
        }
        let exceptions = given.text(given.either("no_proxy", "NO_PROXY")).unwrap_or_default();
        // The matcher would apply the wildcard to names alone, and not to addresses.
        if exceptions == "*"
            || Matcher::builder().all(&url).no(exceptions).build().intercept(&origin).is_none()
        {
            return Self::skipping(name, "NO_PROXY names this host");
        }
        let note = format!("The proxy {} of {name} was used", proxy.uri());
        Self { proxy: Some(proxy), note: Some(note) }
    }

    fn skipping(name: &str, reason: &str) -> Self {
        Self { proxy: None, note: Some(format!("The proxy of {name} was skipped, since {reason}")) }
    }
}

/// To a proxy, these would mean its own machine.
fn is_loopback(origin: &Uri) -> bool {
    let host = origin.host().unwrap_or_default().trim_matches(['[', ']']).trim_end_matches('.');
    match host.parse::<IpAddr>() {
        Ok(address) => address.to_canonical().is_loopback() || address.is_unspecified(),
        Err(_) => host == "localhost" || host.ends_with(".localhost"),
    }
}
