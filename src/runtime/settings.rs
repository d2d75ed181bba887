//! The settings, from environment variables: the one route that every host links.

use super::UpstreamUrl;
use super::level::Level;
use super::oauth::{EXPECTED_KEYS, JWKS, OAuth};
pub use super::variables::{BadSetting, Variables};
use std::path::PathBuf;
use std::time::Duration;

/// The settings that a user gives the component, on any host.
pub const NAMES: [&str; 17] = [
    "LIBRETRANSLATE_URL",
    "LIBRETRANSLATE_API_URL",
    "LIBRETRANSLATE_API_KEY",
    "LIBRETRANSLATE_TIMEOUT_MS",
    "LIBRETRANSLATE_CONCURRENCY",
    "CALL_TIMEOUT_MS",
    "AUTH_TOKEN",
    "MAX_BODY_BYTES",
    "ALLOWED_ORIGINS",
    "LOG_LEVEL",
    "PROJECT_DIR",
    "PROJECT_CONFIG",
    "ALLOW_SPEND",
    "VERBATRA_MCP_ALLOW_SPEND",
    "VERBATRA_NETWORK_POLICY",
    "VERBATRA_NETWORK_ALLOWED_HOSTS",
    "TOOLS",
];

/// Those for signing in, which only a server on HTTP has a use for.
pub const OAUTH_NAMES: [&str; 4] = ["OAUTH_ISSUER", "OAUTH_RESOURCE", JWKS, "OAUTH_WRITE_SCOPE"];

/// Set by the shim alone, to say who is calling.
pub const CALLER: &str = "LIBRETRANSLATE_MCP_CALLER";
/// Set by the shim alone: the granted folder's path outside the sandbox, as agents know it.
pub const PROJECT_ALIAS: &str = "LIBRETRANSLATE_MCP_PROJECT_ALIAS";
/// Set by the shim alone: that folder's path as the user gave it, which may lead through a link.
pub const PROJECT_LINK: &str = "LIBRETRANSLATE_MCP_PROJECT_LINK";
/// Set by the shim alone: whether it uses a proxy, for the message of a failed connection.
pub const PROXY_NOTE: &str = "LIBRETRANSLATE_MCP_PROXY_NOTE";

/// Local, so that text never goes to a public service by default.
const DEFAULT_URL: &str = "http://localhost:5000";
const DEFAULT_UPSTREAM_TIMEOUT_MS: u64 = 60_000;
/// As many as LibreTranslate has threads by default. More would only queue there.
const DEFAULT_UPSTREAM_CONCURRENCY: u64 = 4;
/// Each request holds a socket, and a process often has only 1,024 files.
const MAX_UPSTREAM_CONCURRENCY: u64 = 512;
/// Clients give up at about 60 s.
const DEFAULT_CALL_TIMEOUT_MS: u64 = 50_000;
/// A day: more is a slip of units.
const MAX_TIMEOUT_MS: u64 = 86_400_000;
const DEFAULT_MAX_BODY_BYTES: u64 = 1 << 20;
/// A body is taken apart in memory, which the shim caps.
const MAX_MAX_BODY_BYTES: u64 = 64 << 20;

/// The way by which calls reach the component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caller {
    Http,
    Stdio,
    Terminal,
}

impl Caller {
    /// The value of [`CALLER`].
    pub fn name(self) -> &'static str {
        match self {
            Self::Http => "http",
            Self::Stdio => "stdio",
            Self::Terminal => "terminal",
        }
    }
}

/// Which of the tools that may be called are listed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ToolList {
    All,
    /// Only tools that do not overlap, since each one listed takes room in an agent's context.
    Compact,
}

impl ToolList {
    fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "all" => Some(Self::All),
            "compact" => Some(Self::Compact),
            _ => None,
        }
    }
}

/// All settings, checked. docs/settings.md describes each.
#[derive(Clone)]
pub struct Settings {
    pub url: UpstreamUrl,
    pub api_key: Option<String>,
    pub upstream_timeout: Duration,
    /// The most requests in flight: of one call, and in the shim of all calls together.
    pub upstream_concurrency: usize,
    pub call_timeout: Option<Duration>,
    pub auth_token: Option<String>,
    pub oauth: Option<OAuth>,
    pub max_body_bytes: usize,
    pub allowed_origins: Vec<String>,
    pub log_level: Level,
    pub project_dir: Option<PathBuf>,
    pub project_alias: Option<PathBuf>,
    pub project_link: Option<PathBuf>,
    pub project_config: Option<String>,
    /// verbatra's network policy and its hosts, which a project checks before it sends anything.
    pub verbatra_policy: Option<String>,
    pub verbatra_hosts: Option<String>,
    pub allow_spend: bool,
    pub tool_list: ToolList,
    pub caller: Caller,
    /// The shim queues, paces and times the requests of all calls. Other hosts only send them.
    pub is_in_shim: bool,
    pub proxy_note: Option<String>,
    pub(super) secrets: Vec<String>,
}

impl Settings {
    /// Reads each setting through `lookup`. The error names the first that is wrong.
    pub fn read(lookup: impl Fn(&str) -> Option<String>) -> Result<Self, BadSetting> {
        let variables = Variables(lookup);
        let url_name = variables.either("LIBRETRANSLATE_URL", "LIBRETRANSLATE_API_URL");
        let url = variables.text(url_name);
        let url = UpstreamUrl::parse(url.as_deref().unwrap_or(DEFAULT_URL)).ok_or(BadSetting {
            name: url_name,
            expected: format!("an http or https URL with no query, such as {DEFAULT_URL}"),
        })?;
        let api_key = variables.text("LIBRETRANSLATE_API_KEY");
        let auth_token = variables.parsed("AUTH_TOKEN", "printable ASCII", |token| {
            token.bytes().all(|byte| matches!(byte, b' '..=b'~')).then(|| token.to_owned())
        })?;
        let mut secrets = url.secrets();
        secrets.extend(api_key.iter().chain(&auth_token).cloned());
        secrets.retain(|secret| !secret.is_empty());

        let caller = match variables.text(CALLER).as_deref() {
            Some("stdio") => Caller::Stdio,
            Some("terminal") => Caller::Terminal,
            _ => Caller::Http,
        };
        let is_in_shim = variables.text(CALLER).is_some();
        let oauth = OAuth::read(&variables)?;
        // The shim starts only with a key, but passes on a file from which all have been withdrawn.
        if !is_in_shim && oauth.as_ref().is_some_and(|oauth| oauth.keys.is_empty()) {
            return Err(BadSetting::new(JWKS, EXPECTED_KEYS));
        }
        let concurrency =
            variables.number("LIBRETRANSLATE_CONCURRENCY", 1..=MAX_UPSTREAM_CONCURRENCY)?;
        let upstream_timeout = variables.number("LIBRETRANSLATE_TIMEOUT_MS", 1..=MAX_TIMEOUT_MS)?;
        let call_timeout = variables.number("CALL_TIMEOUT_MS", 0..=MAX_TIMEOUT_MS)?;
        let call_timeout = match call_timeout.unwrap_or(DEFAULT_CALL_TIMEOUT_MS) {
            0 => None,
            _ if caller == Caller::Terminal => None,
            milliseconds => Some(Duration::from_millis(milliseconds)),
        };
        let max_body_bytes = variables.number("MAX_BODY_BYTES", 1..=MAX_MAX_BODY_BYTES)?;
        let origins = "origins such as https://app.example.com, separated by commas";
        let log_level =
            variables.parsed("LOG_LEVEL", "debug, info, warn or error", Level::named)?;
        let spend_name = variables.either("ALLOW_SPEND", "VERBATRA_MCP_ALLOW_SPEND");
        let allow_spend =
            variables.parsed(spend_name, "1, true, yes, on, 0, false, no or off", switch)?;

        Ok(Self {
            url,
            api_key,
            upstream_timeout: Duration::from_millis(
                upstream_timeout.unwrap_or(DEFAULT_UPSTREAM_TIMEOUT_MS),
            ),
            upstream_concurrency: concurrency.unwrap_or(DEFAULT_UPSTREAM_CONCURRENCY) as usize,
            call_timeout,
            auth_token,
            oauth,
            max_body_bytes: max_body_bytes.unwrap_or(DEFAULT_MAX_BODY_BYTES) as usize,
            allowed_origins: variables
                .parsed("ALLOWED_ORIGINS", origins, origin_list)?
                .unwrap_or_default(),
            log_level: log_level.unwrap_or(Level::Info),
            project_dir: variables.text("PROJECT_DIR").map(PathBuf::from),
            project_alias: variables.text(PROJECT_ALIAS).map(PathBuf::from),
            project_link: variables.text(PROJECT_LINK).map(PathBuf::from),
            project_config: variables.text("PROJECT_CONFIG"),
            verbatra_policy: variables.text("VERBATRA_NETWORK_POLICY"),
            verbatra_hosts: variables.text("VERBATRA_NETWORK_ALLOWED_HOSTS"),
            allow_spend: allow_spend.unwrap_or(false),
            tool_list: variables
                .parsed("TOOLS", "all or compact", ToolList::named)?
                .unwrap_or(ToolList::All),
            caller,
            is_in_shim,
            proxy_note: variables.text(PROXY_NOTE),
            secrets,
        })
    }
}

fn switch(value: &str) -> Option<bool> {
    match value.to_ascii_lowercase().as_str() {
        "1" | "true" | "yes" | "on" => Some(true),
        "0" | "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// Origins as browsers send them: in lower case, with no slash and no default port.
fn origin_list(list: &str) -> Option<Vec<String>> {
    let origin = |entry: &str| {
        let entry = entry.trim_end_matches('/').to_ascii_lowercase();
        let (scheme, address) = entry.split_once("://")?;
        let address = match scheme {
            "http" => address.trim_end_matches(":80"),
            "https" => address.trim_end_matches(":443"),
            _ => address,
        };
        let is_bare = !address.is_empty() && !address.contains(['/', '*', '@', ' ']);
        is_bare.then(|| format!("{scheme}://{address}"))
    };
    list.split(',').map(str::trim).filter(|entry| !entry.is_empty()).map(origin).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::settings;

    #[test]
    fn the_first_name_wins_and_an_empty_value_is_unset() {
        let second = ("LIBRETRANSLATE_API_URL", "http://second");
        let url = |first| settings(&[("LIBRETRANSLATE_URL", first), second]).url.to_string();
        assert_eq!(url("HTTP://First:8080/lt/"), "http://first:8080/lt");
        assert_eq!(url(""), "http://second");
        assert_eq!(url("https://ann:secret@[::1]:5000"), "https://[REDACTED]@[::1]:5000");
    }

    #[test]
    fn a_bad_value_names_its_setting() {
        for (name, value) in [
            ("LIBRETRANSLATE_URL", "localhost:5000"),
            ("LIBRETRANSLATE_URL", "ftp://host"),
            ("LIBRETRANSLATE_URL", "http://host:99999"),
            ("LIBRETRANSLATE_API_URL", "http://host/?key=1"),
            ("LIBRETRANSLATE_TIMEOUT_MS", "0"),
            ("LIBRETRANSLATE_CONCURRENCY", "0"),
            ("CALL_TIMEOUT_MS", "5s"),
            ("MAX_BODY_BYTES", "-1"),
            ("AUTH_TOKEN", "naïve"),
            ("ALLOWED_ORIGINS", "*"),
            ("ALLOWED_ORIGINS", "https://a.example/app"),
            ("LOG_LEVEL", "loud"),
            ("ALLOW_SPEND", "maybe"),
            ("TOOLS", "few"),
        ] {
            let read = Settings::read(|asked| (asked == name).then(|| value.into()));
            assert_eq!(read.err().map(|bad| bad.name), Some(name), "{value}");
        }
    }

    #[test]
    fn only_servers_have_a_call_timeout() {
        assert_eq!(settings(&[]).call_timeout, Some(Duration::from_secs(50)));
        assert_eq!(settings(&[("CALL_TIMEOUT_MS", "0")]).call_timeout, None);
        assert_eq!(settings(&[(CALLER, "terminal")]).call_timeout, None);
    }
}
