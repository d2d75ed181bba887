//! The one error of reading and writing a catalog.

use crate::runtime::Coded;

/// Why a catalog cannot be read or edited. Whoever opened the file adds its name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct CatalogError {
    /// INVALID_JSON, INVALID_YAML, INVALID_XML, INVALID_STRUCTURE, MIXED_STRUCTURE or
    /// MAX_DEPTH_EXCEEDED.
    pub code: &'static str,
    /// Counted from 1.
    pub line: usize,
    pub cause: String,
}

impl CatalogError {
    /// An error at byte `offset` of `text`.
    pub fn at(code: &'static str, text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Self { code, line, cause: cause.into() }
    }

    /// INVALID_STRUCTURE at byte `offset` of `text`: it is no catalog, or cannot take an edit.
    pub fn invalid(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        Self::at("INVALID_STRUCTURE", text, offset, cause)
    }

    /// MAX_DEPTH_EXCEEDED at byte `offset` of `text`.
    pub fn too_deep(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        Self::at("MAX_DEPTH_EXCEEDED", text, offset, cause)
    }
}

impl Coded for CatalogError {
    fn code(&self) -> &'static str {
        self.code
    }
}
