use super::pace::Rate;
use crate::runtime::host::{Response, TransportError};
use crate::runtime::redact::Redactor;
use crate::runtime::{Coded, Settings, excerpt};
use serde_json::Value;
use std::time::Duration;

/// Enough of the upstream's words to show what went wrong, and no page of HTML.
const MAX_QUOTED_CHARS: usize = 300;
/// Room for the quoted words and for a secret that starts among them.
const MAX_READ_BYTES: usize = 16 << 10;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum UpstreamError {
    #[error("LibreTranslate at {endpoint} did not answer: {cause}.")]
    Transport { endpoint: String, cause: TransportError },
    #[error(
        "LibreTranslate at {endpoint} timed out after {} ms. Check its load, or raise \
         LIBRETRANSLATE_TIMEOUT_MS.", .after.as_millis()
    )]
    Timeout { endpoint: String, after: Duration },
    #[error("The call timed out at CALL_TIMEOUT_MS while it waited for LibreTranslate at {0}.")]
    OutOfTime(String),
    #[error("LibreTranslate at {endpoint} answered {status}: \"{words}\". {}", .kind.advice())]
    Refused { endpoint: String, status: u16, words: String, kind: Refusal },
    #[error(
        "LibreTranslate at {endpoint} answered 200 in a shape that we do not know: \"{words}\". \
         Check that LIBRETRANSLATE_URL is LibreTranslate."
    )]
    UnknownShape { endpoint: String, words: String },
    #[error(
        "The {side} language \"{asked}\" is not supported by this LibreTranslate. It offers: {offered}."
    )]
    UnknownLanguage { side: &'static str, asked: String, offered: String },
    #[error(
        "This LibreTranslate has no model from {from} to {to}. From {from} it offers: {offered}."
    )]
    UnknownPair { from: String, to: String, offered: String },
}

/// What an answer other than 200 means.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    MissingKey,
    WrongKey,
    Banned,
    Forbidden,
    SlowDown {
        rate: Option<Rate>,
        retry_after: Option<Duration>,
    },
    /// The same words serve for too many characters and for too many texts.
    OverLimit {
        size: usize,
        limit: usize,
    },
    TooManyAlternatives {
        limit: usize,
    },
    Invalid,
    WrongAddress,
    Down,
}

impl Refusal {
    fn read(response: &Response, words: &str) -> Self {
        let lower = words.to_ascii_lowercase();
        let mut numbers = lower.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok());
        match (response.status().as_u16(), numbers.next(), numbers.next()) {
            (429, ..) => {
                let header = response.headers().get(http::header::RETRY_AFTER);
                let seconds = header.and_then(|value| value.to_str().ok()?.trim().parse().ok());
                Self::SlowDown {
                    rate: Rate::read(&lower),
                    retry_after: seconds.map(Duration::from_secs),
                }
            }
            (400, Some(size), Some(limit)) if lower.contains("exceeds") => {
                Self::OverLimit { size, limit }
            }
            (400, Some(limit), _) if lower.contains("alternatives") => {
                Self::TooManyAlternatives { limit }
            }
            (400, ..) if lower.contains("api key") => Self::MissingKey,
            (403, ..) if lower.contains("api key") => Self::WrongKey,
            (403, ..) if lower.contains("too many") => Self::Banned,
            (401 | 403 | 407, ..) => Self::Forbidden,
            (300..400 | 404 | 405, ..) => Self::WrongAddress,
            (400..500, ..) => Self::Invalid,
            _ => Self::Down,
        }
    }

    fn advice(&self) -> &'static str {
        match self {
            Self::MissingKey => "Set LIBRETRANSLATE_API_KEY.",
            Self::WrongKey => "Check LIBRETRANSLATE_API_KEY.",
            Self::Banned => "It has banned this address for a while. Wait before you try again.",
            Self::Forbidden => {
                "Check LIBRETRANSLATE_API_KEY, the credentials in LIBRETRANSLATE_URL, and what the \
                 instance allows."
            }
            Self::SlowDown { .. } => {
                "That is its rate limit. Try again later, or set a LIBRETRANSLATE_API_KEY with a \
                 higher one."
            }
            Self::OverLimit { .. } => "Send less, or leave out raw so that the text can be split.",
            Self::TooManyAlternatives { .. } => "Ask for fewer alternatives.",
            Self::Invalid => "Check the arguments. The languages tool lists the codes.",
            Self::WrongAddress => {
                "Check LIBRETRANSLATE_URL and its path prefix. Redirects are not followed."
            }
            Self::Down => "Check its log, then try again.",
        }
    }
}

impl UpstreamError {
    pub(super) fn refused(route: &str, response: &Response, settings: &Settings) -> Self {
        let json = serde_json::from_slice::<Value>(response.body()).unwrap_or_default();
        let words = match (response.headers().get(http::header::LOCATION), json["error"].as_str()) {
            (Some(location), _) => quote(&[b"moved to ", location.as_bytes()].concat(), settings),
            (_, Some(error)) => quote(error.as_bytes(), settings),
            _ => quote(response.body(), settings),
        };
        Self::Refused {
            endpoint: settings.url.endpoint(route),
            status: response.status().as_u16(),
            kind: Refusal::read(response, &words),
            words,
        }
    }

    pub(super) fn unknown_shape(route: &str, body: &[u8], settings: &Settings) -> Self {
        Self::UnknownShape { endpoint: settings.url.endpoint(route), words: quote(body, settings) }
    }

    pub(super) fn refusal(&self) -> Option<&Refusal> {
        match self {
            Self::Refused { kind, .. } => Some(kind),
            _ => None,
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        matches!(self, Self::OutOfTime(_))
    }

    /// Whether the instance asked us to slow down for longer than the call could wait.
    pub fn is_rate_limited(&self) -> bool {
        matches!(self.refusal(), Some(Refusal::SlowDown { .. }))
    }

    /// Whether other texts and other languages would fail too.
    pub fn ends_the_run(&self) -> bool {
        let is_language = matches!(self, Self::UnknownLanguage { .. } | Self::UnknownPair { .. });
        !is_language && !self.may_lie_in_the_text()
    }

    pub(super) fn may_lie_in_the_text(&self) -> bool {
        match self {
            Self::Refused { kind: Refusal::Down, status, .. } => *status == 500,
            Self::Refused { kind, .. } => {
                matches!(kind, Refusal::Invalid | Refusal::OverLimit { .. })
            }
            _ => matches!(self, Self::UnknownShape { .. }),
        }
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
            | Self::UnknownShape { .. } => "INVALID_RESPONSE",
            Self::Transport { .. } => "PROVIDER_UNAVAILABLE",
            Self::Timeout { .. } | Self::OutOfTime(_) => "TIMEOUT",
            Self::UnknownLanguage { .. } | Self::UnknownPair { .. } => "UNSUPPORTED_LANGUAGE",
            Self::Refused { kind, .. } => match kind {
                Refusal::MissingKey => "MISSING_API_KEY",
                Refusal::WrongKey | Refusal::Forbidden => "AUTH_FAILED",
                Refusal::Banned | Refusal::SlowDown { .. } => "RATE_LIMITED",
                Refusal::WrongAddress | Refusal::Down => "PROVIDER_UNAVAILABLE",
                _ => "INVALID_REQUEST",
            },
        }
    }
}
