//! The typed client of LibreTranslate's API. `client` sends and retries, and each route has a file.

mod client;
mod detect;
mod error;
mod files;
mod language_codes;
mod languages;
mod limits;
mod pace;
mod rejection;
mod request;
mod retry;
#[cfg(test)]
mod tests;
mod texts;

pub use client::{Client, Usage};
pub use detect::Detection;
pub use error::UpstreamError;
pub use language_codes::OfferedLanguage;
pub use languages::Pair;
pub use pace::{MAX_PAUSE, Pace, Slowdown};
pub use request::{QUEUED_HEADER, UNITS_HEADER};
pub use texts::{Answer, Query, Queue, TextOptions};
