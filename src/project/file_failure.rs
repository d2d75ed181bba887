//! A file that fails alone, while the rest of the project goes on.

use schemars::JsonSchema;
use serde::Serialize;

// A file that could not be read or written. A doc comment here would go into the tools' schemas.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct FileFailure {
    pub file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    pub code: &'static str,
    pub message: String,
    /// The name of the catalog that it keeps from being used.
    #[serde(skip)]
    pub catalog: String,
}
