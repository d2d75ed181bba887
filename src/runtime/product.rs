//! How the product names itself.

/// The product's name, wherever it names itself.
pub const NAME: &str = "libretranslate-mcp";
/// The product's version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
