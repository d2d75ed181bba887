//! verbatra's settings that keep a project's text from being sent. We obey each one, and where we
//! cannot do what it asks, we send nothing.

use super::network::NetworkRule;
use crate::runtime::{Coded, Settings};
use serde::Deserialize;
use std::collections::HashMap;

/// A config's `provider`.
#[derive(Deserialize)]
#[serde(expecting = "an object with an id")]
pub struct Provider {
    #[serde(default)]
    id: String,
    options: Option<ProviderOptions>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ProviderOptions {
    locale_map: Option<HashMap<String, String>>,
}

/// A config's `sensitiveData`. Its detectors are verbatra's code, and its patterns JavaScript's.
#[derive(Deserialize)]
#[serde(expecting = "an object with a mode")]
pub struct SensitiveData {
    pub mode: ScanMode,
}

/// What verbatra does with a string in which it finds sensitive data.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ScanMode {
    Off,
    Warn,
    Block,
    Redact,
}

/// What a config says about sending.
pub struct Safety {
    pub is_human_only: bool,
    pub network: Option<NetworkRule>,
    pub scan_mode: ScanMode,
}

/// Why nothing may be sent.
#[derive(Debug, thiserror::Error)]
pub enum SendingRefused {
    #[error(
        "The config's provider is \"none\", so nothing is sent to LibreTranslate. Write the \
         translations yourself, or set provider.id to \"libretranslate\"."
    )]
    HumanOnly,
    #[error(
        "{rule} does not permit {host}, so nothing is sent. Set LIBRETRANSLATE_URL to a permitted \
         host, or list this one in {list}. Names are not looked up, so list it by its name."
    )]
    Host { host: String, rule: &'static str, list: &'static str },
    #[error("VERBATRA_NETWORK_POLICY must be any, local-only or allowlist. Nothing is sent.")]
    UnknownPolicy,
    #[error(
        "The config's sensitiveData asks that strings be scanned before they are sent. This \
         server has no such scan, so it sends nothing. If LibreTranslate may see every string, \
         set sensitiveData.mode to \"warn\" or \"off\"."
    )]
    ScanNeeded,
}

impl Provider {
    /// Whether it says that only people translate.
    pub fn is_none(&self) -> bool {
        self.id == "none"
    }

    /// The provider's codes for the locales, if it is LibreTranslate. Those for another provider
    /// mean nothing here.
    pub fn locale_map(&self) -> Option<&HashMap<String, String>> {
        if self.id != "libretranslate" {
            return None;
        }
        self.options.as_ref()?.locale_map.as_ref()
    }
}

impl Safety {
    /// Whether the project's text may go to the LibreTranslate of `settings`.
    pub fn check(&self, settings: &Settings) -> Result<(), SendingRefused> {
        if self.is_human_only {
            return Err(SendingRefused::HumanOnly);
        }
        if matches!(self.scan_mode, ScanMode::Block | ScanMode::Redact) {
            return Err(SendingRefused::ScanNeeded);
        }
        let host = settings.url.host();
        let refuse = |rule, list| Err(SendingRefused::Host { host: host.into(), rule, list });
        if self.network.as_ref().is_some_and(|rule| !rule.permits(host)) {
            return refuse("The config's network.policy", "network.allowedHosts");
        }
        if settings.verbatra_policy.is_none() && settings.verbatra_hosts.is_none() {
            return Ok(());
        }
        let policy = settings.verbatra_policy.as_deref().unwrap_or_default();
        let hosts = settings.verbatra_hosts.as_deref().unwrap_or_default();
        let rule = NetworkRule::of_variables(policy, hosts).ok_or(SendingRefused::UnknownPolicy)?;
        if !rule.permits(host) {
            return refuse("VERBATRA_NETWORK_POLICY", "VERBATRA_NETWORK_ALLOWED_HOSTS");
        }
        Ok(())
    }
}

impl Coded for SendingRefused {
    fn code(&self) -> &'static str {
        match self {
            Self::HumanOnly => "MACHINE_TRANSLATION_DISABLED",
            Self::Host { .. } => "NETWORK_POLICY_VIOLATION",
            Self::UnknownPolicy => "CONFIG_INVALID",
            Self::ScanNeeded => "SENSITIVE_DATA_UNSUPPORTED",
        }
    }
}
