//! What the readers of YAML and of TOML have in common.

use crate::document::prose::Span;
use crate::message::Layout;

/// A string to translate, and where it stands.
pub struct FieldValue {
    pub span: Span,
    pub layout: Layout,
}

/// Why front matter cannot be read, and at which offset of it.
pub struct Unreadable {
    pub at: usize,
    pub problem: String,
}

/// `words` between double quotes. YAML and TOML both read JSON's escapes.
pub fn double_quoted(words: &str) -> String {
    serde_json::Value::from(words).to_string()
}
