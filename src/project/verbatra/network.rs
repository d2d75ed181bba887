//! verbatra's network policy: the hosts to which a project's text may go.

use serde::Deserialize;
use std::net::IpAddr;

/// A config's `network`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object with a policy")]
pub struct NetworkRule {
    policy: Policy,
    /// Names, `*.suffix` wildcards, addresses and CIDR ranges.
    #[serde(default)]
    allowed_hosts: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Policy {
    Any,
    LocalOnly,
    Allowlist,
}

impl NetworkRule {
    /// The rule of verbatra's two environment variables. `None` for an unknown policy.
    pub fn of_variables(policy: &str, allowed_hosts: &str) -> Option<Self> {
        let policy = serde_json::from_value(policy.into()).ok()?;
        let allowed_hosts = allowed_hosts.split(',').map(|host| host.trim().into()).collect();
        Some(Self { policy, allowed_hosts })
    }

    /// `host` is as a URL spells it. verbatra also permits a name that resolves to a permitted
    /// address. The sandbox cannot look names up, so here such a name must be listed.
    pub fn permits(&self, host: &str) -> bool {
        let host = plain(host);
        let address = host.parse().ok().map(|address: IpAddr| address.to_canonical());
        let is_listed = self.allowed_hosts.iter().any(|entry| match address {
            Some(address) => is_in_range(address, &plain(entry)),
            None => is_named(&host, &plain(entry)),
        });
        let is_local = match address {
            Some(IpAddr::V4(address)) => address.is_loopback() || address.is_private(),
            Some(IpAddr::V6(address)) => address.is_loopback() || address.is_unique_local(),
            None => host == "localhost" || host.ends_with(".localhost"),
        };
        match self.policy {
            Policy::Any => true,
            Policy::LocalOnly => is_local || is_listed,
            Policy::Allowlist => is_listed,
        }
    }
}

fn plain(host: &str) -> String {
    host.trim_start_matches('[').trim_end_matches([']', '.']).to_lowercase()
}

fn is_named(host: &str, entry: &str) -> bool {
    match entry.strip_prefix('*') {
        Some(suffix) => suffix.starts_with('.') && host.ends_with(suffix),
        None => host == entry,
    }
}

fn is_in_range(address: IpAddr, range: &str) -> bool {
    let (base, prefix) = match range.split_once('/') {
        Some((base, prefix)) => (base, Some(prefix)),
        None => (range, None),
    };
    let (shared_bits, all_bits) = match (address, base.parse()) {
        (IpAddr::V4(one), Ok(IpAddr::V4(other))) => {
            ((one.to_bits() ^ other.to_bits()).leading_zeros(), u32::BITS)
        }
        (IpAddr::V6(one), Ok(IpAddr::V6(other))) => {
            ((one.to_bits() ^ other.to_bits()).leading_zeros(), u128::BITS)
        }
        _ => return false,
    };
    prefix.map_or(Ok(all_bits), str::parse).is_ok_and(|needed| shared_bits >= needed)
}
