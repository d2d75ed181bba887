//! What an answer other than 200 means. LibreTranslate has no error codes, so its words decide.

use super::pace::{Slowdown, asked_wait};
use crate::runtime::Settings;
use crate::runtime::host::Response;
use std::time::Duration;

/// A gateway that answers 504 later than this has timed out on the request. Sooner, it has lost
/// its connection.
const MAX_QUICK_GATEWAY_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq)]
pub enum Rejection {
    MissingKey,
    WrongKey,
    Banned,
    Forbidden,
    SlowDown(Slowdown),
    /// The same words serve for too many characters and for too many texts.
    OverLimit {
        size: usize,
        limit: usize,
    },
    TooManyAlternatives {
        limit: usize,
    },
    /// LTEngine takes one text a request.
    NoArrays,
    Invalid,
    WrongAddress,
    /// A proxy or the instance says that it cannot serve just now.
    Unavailable {
        retry_after: Option<Duration>,
    },
    Failed,
}

impl Rejection {
    /// `words` are those of the answer's error, and `took` is how long the answer took.
    pub fn read(response: &Response, words: &str, took: Duration, settings: &Settings) -> Self {
        let status = response.status.as_u16();
        let words = words.to_ascii_lowercase();
        let retry_after = response.headers.get("retry-after");
        let unavailable = || Self::Unavailable { retry_after: retry_after.and_then(asked_wait) };
        match status {
            429 => match Slowdown::read(retry_after, &words) {
                Some(slowdown) => Self::SlowDown(slowdown),
                // An unknown key gets the limit of those who have none.
                None if settings.api_key.is_some() => Self::WrongKey,
                None => Self::MissingKey,
            },
            400 | 500 if words.contains("sequence, expected a string") => Self::NoArrays,
            400 => Self::of_bad_request(&words),
            403 if words.contains("api key") => Self::WrongKey,
            403 if words.contains("too many") => Self::Banned,
            401 | 403 | 407 => Self::Forbidden,
            300..400 | 404 | 405 => Self::WrongAddress,
            401..500 => Self::Invalid,
            502 | 503 => unavailable(),
            504 if took < MAX_QUICK_GATEWAY_TIMEOUT => unavailable(),
            _ => Self::Failed,
        }
    }

    fn of_bad_request(words: &str) -> Self {
        let mut numbers = words.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok());
        match (numbers.next(), numbers.next()) {
            (Some(size), Some(limit)) if words.contains("exceeds") => {
                Self::OverLimit { size, limit }
            }
            (Some(limit), _) if words.contains("alternatives") => {
                Self::TooManyAlternatives { limit }
            }
            _ if words.contains("api key") => Self::MissingKey,
            _ => Self::Invalid,
        }
    }

    /// What the user can do about it.
    pub fn advice(&self) -> &'static str {
        match self {
            Self::MissingKey => "Set LIBRETRANSLATE_API_KEY.",
            Self::WrongKey => "Check LIBRETRANSLATE_API_KEY.",
            Self::Banned => "It has banned this address for a while. Wait before you try again.",
            Self::Forbidden => {
                "Check LIBRETRANSLATE_API_KEY, the credentials in LIBRETRANSLATE_URL, and what the \
                 instance allows."
            }
            Self::SlowDown(_) => {
                "That is its rate limit. Try again later, or set a LIBRETRANSLATE_API_KEY with a \
                 higher one."
            }
            Self::OverLimit { .. } => "Send less, or leave out raw so that the text can be split.",
            Self::TooManyAlternatives { .. } => "Ask for fewer alternatives.",
            Self::NoArrays | Self::Invalid => {
                "Check the arguments. The languages tool lists the codes."
            }
            Self::WrongAddress => {
                "Check LIBRETRANSLATE_URL and its path prefix. Redirects are not followed."
            }
            Self::Unavailable { .. } | Self::Failed => "Check its log, then try again.",
        }
    }

    /// The code of a tool call that fails for this reason.
    pub fn code(&self) -> &'static str {
        match self {
            Self::MissingKey => "MISSING_API_KEY",
            Self::WrongKey | Self::Forbidden => "AUTH_FAILED",
            Self::Banned | Self::SlowDown(_) => "RATE_LIMITED",
            Self::WrongAddress | Self::Unavailable { .. } | Self::Failed => "PROVIDER_UNAVAILABLE",
            Self::OverLimit { .. }
            | Self::TooManyAlternatives { .. }
            | Self::NoArrays
            | Self::Invalid => "INVALID_REQUEST",
        }
    }
}
