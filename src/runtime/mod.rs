//! What every layer stands on: the settings, the host, the call in progress and how it fails.

mod call;
mod failure;
pub mod host;
mod key_shapes;
pub mod log;
pub mod redact;
pub mod settings;
mod upstream_url;

pub use call::{Call, Progress};
pub use failure::{Coded, Failure, Warning, excerpt};
pub use settings::Settings;
pub use upstream_url::UpstreamUrl;

pub const NAME: &str = "libretranslate-mcp";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
