//! The settings, from environment variables: the one route that every host links.

use super::UpstreamUrl;
use super::log::Level;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

/// The settings that a user gives the component, on any host.
pub const NAMES: [&str; 16] = [
    "LIBRETRANSLATE_URL",
    "LIBRETRANSLATE_API_URL",
    "LIBRETRANSLATE_API_KEY",
    "LIBRETRANSLATE_TIMEOUT_MS",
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

/// Set by the shim alone, to say who is calling.
pub const CALLER: &str = "LIBRETRANSLATE_MCP_CALLER";
/// Set by the shim alone: the granted folder's path outside the sandbox, as agents know it.
pub const PROJECT_ALIAS: &str = "LIBRETRANSLATE_MCP_PROJECT_ALIAS";
/// Set by the shim alone: that folder's path as the user gave it, which may lead through a link.
pub const PROJECT_LINK: &str = "LIBRETRANSLATE_MCP_PROJECT_LINK";

/// Local, so that text never goes to a public service by default.
const DEFAULT_URL: &str = "http://localhost:5000";
const DEFAULT_UPSTREAM_TIMEOUT_MS: u64 = 60_000;
/// Clients give up at about 60 s.
const DEFAULT_CALL_TIMEOUT_MS: u64 = 50_000;
/// A day: more is a slip of units.
const MAX_TIMEOUT_MS: u64 = 86_400_000;
const DEFAULT_MAX_BODY_BYTES: u64 = 1 << 20;
/// A body is taken apart in memory, which the shim caps.
const MAX_MAX_BODY_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caller {
    Http,
    Stdio,
    Terminal,
}

impl Caller {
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

#[derive(Clone)]
pub struct Settings {
    pub url: UpstreamUrl,
    pub api_key: Option<String>,
    pub upstream_timeout: Duration,
    pub call_timeout: Option<Duration>,
    pub auth_token: Option<String>,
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
    pub(super) secrets: Vec<String>,
}

/// It leaves the value out, which may be a secret.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{name} must be {expected}")]
pub struct BadSetting {
    pub name: &'static str,
    pub expected: String,
}

/// Named values, of which an empty one counts as unset.
pub struct Variables<F>(pub F);

impl<F: Fn(&str) -> Option<String>> Variables<F> {
    pub fn text(&self, name: &str) -> Option<String> {
        self.0(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
    }

    pub fn parsed<T>(
        &self,
        name: &'static str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, BadSetting> {
        let bad = || BadSetting { name, expected: expected.into() };
        self.text(name).map(|value| parse(&value).ok_or_else(bad)).transpose()
    }

    fn number(
        &self,
        name: &'static str,
        range: RangeInclusive<u64>,
    ) -> Result<Option<u64>, BadSetting> {
        let expected = format!("a whole number from {} to {}", range.start(), range.end());
        self.parsed(name, &expected, |value| value.parse().ok().filter(|n| range.contains(n)))
    }

    /// Of a setting's two names, the one in force.
    fn either(&self, first: &'static str, second: &'static str) -> &'static str {
        if self.text(first).is_some() { first } else { second }
    }
}

impl Settings {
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
        let upstream_timeout = variables.number("LIBRETRANSLATE_TIMEOUT_MS", 1..=MAX_TIMEOUT_MS)?;
        let call_timeout = variables.number("CALL_TIMEOUT_MS", 0..=MAX_TIMEOUT_MS)?;
        let max_body_bytes = variables.number("MAX_BODY_BYTES", 1..=MAX_MAX_BODY_BYTES)?;
        let origins = "origins such as https://app.example.com, separated by commas";
        let log_level = variables.parsed("LOG_LEVEL", "debug, info, warn or error", |value| {
            Level::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(value))
        })?;
        let spend_name = variables.either("ALLOW_SPEND", "VERBATRA_MCP_ALLOW_SPEND");
        let allow_spend =
            variables.parsed(spend_name, "1, true, yes, on, 0, false, no or off", switch)?;

        Ok(Self {
            url,
            api_key,
            upstream_timeout: Duration::from_millis(
                upstream_timeout.unwrap_or(DEFAULT_UPSTREAM_TIMEOUT_MS),
            ),
            call_timeout: Some(call_timeout.unwrap_or(DEFAULT_CALL_TIMEOUT_MS))
                .filter(|&ms| ms > 0 && caller != Caller::Terminal)
                .map(Duration::from_millis),
            auth_token,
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
