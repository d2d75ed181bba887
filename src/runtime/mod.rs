//! What every layer stands on: the settings, the host, the call in progress and how it fails.

#[cfg(any(target_arch = "wasm32", test))]
pub(crate) mod allocator;
mod call;
mod failure;
mod headers;
pub mod host;
mod key_shapes;
mod level;
pub mod log;
pub mod oauth;
mod product;
pub mod redact;
pub mod settings;
mod upstream_url;
mod variables;

pub use call::{Call, Progress};
pub use failure::{Coded, Failure, Warning, excerpt};
pub use headers::{HeaderList, Headers};
pub use product::{NAME, VERSION};
pub use settings::Settings;
pub use upstream_url::UpstreamUrl;
