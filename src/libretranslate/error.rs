//! Why LibreTranslate gave no translation, in words that say what to do.

use super::rejection::Rejection;
use crate::runtime::host::{Response, TransportError};
use crate::runtime::redact::Redactor;
use crate::runtime::{Coded, Settings, excerpt};
use serde_json::Value;
use std::time::Duration;

/// Enough of the upstream's words to show what went wrong, and no page of HTML.
const MAX_QUOTED_CHARS: usize = 300;
/// Room for the quoted words and for a secret that starts among them.
const MAX_READ_BYTES: usize = 16 << 10;

/// A failure to get an answer from LibreTranslate. Its words hold no secret.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum UpstreamError {
    #[error("LibreTranslate at {endpoint} did not answer: {cause}.{proxy_note}")]
    Transport { endpoint: String, cause: TransportError, proxy_note: String },
    #[error(
        "LibreTranslate at {endpoint} timed out after {} ms. Check its load, or raise \
         LIBRETRANSLATE_TIMEOUT_MS.", .after.as_millis()
    )]
    Timeout { endpoint: String, after: Duration },
    #[error("The call timed out at CALL_TIMEOUT_MS while it waited for LibreTranslate at {0}.")]
    OutOfTime(String),
    #[error("LibreTranslate at {endpoint} answered {status}: \"{words}\". {}", .kind.advice())]
    Rejected { endpoint: String, status: u16, words: String, kind: Rejection },
    #[error(
        "LibreTranslate at {endpoint} answered 200 in a shape that we do not know: \"{words}\". \
         Check that LIBRETRANSLATE_URL is LibreTranslate."
    )]
    UnknownShape { endpoint: String, words: String },
    #[error(
        "LibreTranslate at {endpoint} gives every text the same answer: \"{words}\". Check that it \
         is in service, and that LIBRETRANSLATE_URL is LibreTranslate."
    )]
    SameAnswer { endpoint: String, words: String },
    #[error(
        "The {side} language \"{asked}\" is not supported by this LibreTranslate. It offers: {offered}."
    )]
    UnknownLanguage { side: &'static str, asked: String, offered: String },
    #[error(
        "This LibreTranslate has no model from {from} to {to}. From {from} it offers: {offered}."
    )]
    UnknownPair { from: String, to: String, offered: String },
}

impl UpstreamError {
    pub(super) fn transport(route: &str, cause: TransportError, settings: &Settings) -> Self {
        let proxy_note = settings.proxy_note.as_ref().map(|note| format!(" {note}."));
        let endpoint = settings.url.endpoint(route);
        Self::Transport { endpoint, cause, proxy_note: proxy_note.unwrap_or_default() }
    }

    pub(super) fn timeout(route: &str, settings: &Settings) -> Self {
        Self::Timeout { endpoint: settings.url.endpoint(route), after: settings.upstream_timeout }
    }

    pub(super) fn rejected(
        route: &str,
        response: &Response,
        took: Duration,
        settings: &Settings,
    ) -> Self {
        let json = serde_json::from_slice::<Value>(&response.body).unwrap_or_default();
        let words = match (response.headers.get("location"), json["error"].as_str()) {
            (Some(location), _) => quote(format!("moved to {location}").as_bytes(), settings),
            (_, Some(error)) => quote(error.as_bytes(), settings),
            _ => quote(&response.body, settings),
        };
        Self::Rejected {
            endpoint: settings.url.endpoint(route),
            status: response.status.as_u16(),
            kind: Rejection::read(response, &words, took, settings),
            words,
        }
    }

    pub(super) fn unknown_shape(route: &str, body: &[u8], settings: &Settings) -> Self {
        Self::UnknownShape { endpoint: settings.url.endpoint(route), words: quote(body, settings) }
    }

    pub(super) fn same_answer(route: &str, answer: &str, settings: &Settings) -> Self {
        let words = quote(answer.as_bytes(), settings);
        Self::SameAnswer { endpoint: settings.url.endpoint(route), words }
    }

    pub(super) fn rejection(&self) -> Option<&Rejection> {
        match self {
            Self::Rejected { kind, .. } => Some(kind),
            _ => None,
        }
    }

    /// Whether the same request may well succeed in a moment. A timeout is not such a fault: the
    /// instance is still working on the request, and would get the work twice.
    pub(super) fn is_passing(&self) -> bool {
        use TransportError::{CutOff, UnknownHost, Unreachable};
        matches!(
            self,
            Self::Transport { cause: Unreachable | UnknownHost | CutOff, .. }
                | Self::Rejected { kind: Rejection::Unavailable { .. }, .. }
        )
    }

    /// How long an instance that is unavailable asked to be left alone.
    pub fn retry_after(&self) -> Option<Duration> {
        match self.rejection() {
            Some(&Rejection::Unavailable { retry_after }) => retry_after,
            _ => None,
        }
    }

    /// Whether the call's own deadline ended the wait.
    pub fn is_out_of_time(&self) -> bool {
        matches!(self, Self::OutOfTime(_))
    }

    /// Whether the instance asked us to slow down for longer than the call could wait.
    pub fn is_rate_limited(&self) -> bool {
        matches!(self.rejection(), Some(Rejection::SlowDown(_)))
    }

    /// Whether other texts and other languages would fail too.
    pub fn ends_the_run(&self) -> bool {
        let is_language = matches!(self, Self::UnknownLanguage { .. } | Self::UnknownPair { .. });
        !is_language && !self.may_lie_in_the_text()
    }

    pub(super) fn may_lie_in_the_text(&self) -> bool {
        matches!(
            self,
            Self::UnknownShape { .. }
                | Self::Rejected { status: 500, .. }
                | Self::Rejected {
                    kind: Rejection::Invalid | Rejection::NoArrays | Rejection::OverLimit { .. },
                    ..
                }
        )
    }
}

/// Redacts before it cuts, so that no half of a secret is left.
fn quote(bytes: &[u8], settings: &Settings) -> String {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_READ_BYTES)]);
    excerpt(&Redactor::new(settings).text(&text), MAX_QUOTED_CHARS)
}

impl Coded for UpstreamError {
    fn code(&self) -> &'static str {
        match self {
            Self::Transport { cause: TransportError::TooLarge(_), .. }
            | Self::UnknownShape { .. }
            | Self::SameAnswer { .. } => "INVALID_RESPONSE",
            Self::Transport { .. } => "PROVIDER_UNAVAILABLE",
            Self::Timeout { .. } | Self::OutOfTime(_) => "TIMEOUT",
            Self::UnknownLanguage { .. } | Self::UnknownPair { .. } => "UNSUPPORTED_LANGUAGE",
            Self::Rejected { kind, .. } => kind.code(),
        }
    }
}
