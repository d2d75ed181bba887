//! The one log line of a tool call. It holds names and codes, never arguments or results.

use super::transport::Identity;
use crate::runtime::log::{self, Level};
use crate::runtime::settings::Caller;
use crate::runtime::{Settings, excerpt};
use std::time::{Duration, SystemTime};

/// Room for any issuer's user id or e-mail address.
const MAX_SUBJECT_CHARS: usize = 128;

pub struct CallLog<'a> {
    pub tool: &'static str,
    pub identity: &'a Identity,
    pub duration: Duration,
    /// The code of the failure, if it failed.
    pub failure: Option<&'static str>,
}

impl CallLog<'_> {
    pub fn write(&self, settings: &Settings) {
        let level = match (settings.caller, self.failure) {
            (Caller::Http | Caller::Stdio, Some(_)) => Level::Warn,
            (Caller::Http, None) => Level::Info,
            // In the terminal the command itself prints a failure.
            (Caller::Stdio | Caller::Terminal, _) => Level::Debug,
        };
        if level < settings.log_level {
            return;
        }
        let line = format_args!(
            "time={} tool={} caller={} duration_ms={} outcome={}",
            humantime::format_rfc3339_millis(SystemTime::now()),
            self.tool,
            self.caller(),
            self.duration.as_millis(),
            self.failure.unwrap_or("ok"),
        );
        log::write(settings, level, line);
    }

    /// A subject is quoted, so that it can pass neither for another field nor for our own two words.
    fn caller(&self) -> String {
        match self.identity {
            Identity::Anonymous => "anonymous".into(),
            Identity::FixedToken => "token".into(),
            Identity::SignedIn { subject, .. } => {
                format!("{:?}", excerpt(subject, MAX_SUBJECT_CHARS))
            }
        }
    }
}
