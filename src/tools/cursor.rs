//! The cursor by which a caller asks for the next page of a long result.

use super::ArgumentError;

/// How one kind of list writes its positions. A word before the number keeps a client from reading
/// a cursor as a number, and one list's cursor from being taken for another's.
pub struct CursorFormat {
    pub prefix: &'static str,
}

impl CursorFormat {
    /// The position that `cursor` names, or the start where there is none.
    pub fn read(&self, cursor: Option<&str>) -> Result<usize, ArgumentError> {
        let Some(cursor) = cursor else { return Ok(0) };
        let position = cursor.strip_prefix(self.prefix).and_then(|digits| digits.parse().ok());
        position.ok_or_else(|| ArgumentError::new("cursor", "expected the nextCursor of a result"))
    }

    /// The cursor of the page that starts at `position`.
    pub fn write(&self, position: usize) -> String {
        format!("{}{position}", self.prefix)
    }
}
