//! The typed client: codes, limits, pacing and errors.

mod client;
mod detect;
mod error;
mod files;
mod languages;
mod pace;
mod texts;

pub use client::Client;
pub use detect::Detection;
pub use error::UpstreamError;
pub use languages::{OfferedLanguage, Pair};
pub use texts::{Answer, Query, Queue, TextOptions, Usage};
