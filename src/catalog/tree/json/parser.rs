//! RFC 8259 in one pass. Only a string with escapes is copied.

use std::borrow::Cow;

use crate::catalog::CatalogError;
use crate::catalog::tree::node::{NodeValue, Quoting, Tree, TreeNode};

/// The tree of `text`, whatever is at its root.
pub fn parse(text: &str) -> Result<Tree<'_>, CatalogError> {
    tree_of(Parser { text, at: 0, allows_comments: false })
}

/// Browsers let an extension's files have `//` and `/* */` comments.
pub fn parse_with_comments(text: &str) -> Result<Tree<'_>, CatalogError> {
    tree_of(Parser { text, at: 0, allows_comments: true })
}

fn tree_of(mut parser: Parser<'_>) -> Result<Tree<'_>, CatalogError> {
    let mut tree = Tree::new(parser.text);
    let mut latest = tree.push(parser.value()?)?;
    while let Some(parent) = tree.innermost() {
        let is_map = tree[parent].value == NodeValue::Map;
        let closer = if is_map { b'}' } else { b']' };
        if parser.take(closer) {
            tree.close(parser.at);
            continue;
        }
        let is_first_child = latest == parent;
        if !is_first_child {
            if !parser.take(b',') {
                return Err(parser.expected(&format!("a comma or {}", char::from(closer))));
            }
            let comma = parser.at;
            if parser.peek() == Some(closer) {
                return Err(parser.error(comma, "JSON allows no comma after the last value"));
            }
        }
        latest = tree.push(if is_map { parser.member()? } else { parser.value()? })?;
    }
    match parser.peek() {
        None => Ok(tree),
        Some(_) => Err(parser.expected("the end of the file")),
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    allows_comments: bool,
}

impl<'a> Parser<'a> {
    /// The next byte that is not white space.
    fn peek(&mut self) -> Option<u8> {
        loop {
            match self.text.as_bytes().get(self.at)? {
                b' ' | b'\t' | b'\n' | b'\r' => self.at += 1,
                b'/' if self.allows_comments => match comment_length(&self.text[self.at..]) {
                    Some(length) => self.at += length,
                    None => return Some(b'/'),
                },
                &byte => return Some(byte),
            }
        }
    }

    fn take(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn member(&mut self) -> Result<TreeNode<'a>, CatalogError> {
        if self.peek() != Some(b'"') {
            return Err(self.expected("a name in double quotes"));
        }
        let start = self.at;
        let name = self.string()?;
        let spelling = &self.text[start..self.at];
        if !self.take(b':') {
            return Err(self.expected("a colon"));
        }
        let mut node = self.value()?;
        (node.name, node.spelling, node.start) = (name, spelling, start);
        Ok(node)
    }

    /// Reads a value. Of a collection it reads only the opening bracket.
    fn value(&mut self) -> Result<TreeNode<'a>, CatalogError> {
        let (next, start) = (self.peek(), self.at);
        let value = match next {
            Some(b'"') => NodeValue::Text(self.string()?, Quoting::Double),
            _ if self.take(b'{') => NodeValue::Map,
            _ if self.take(b'[') => NodeValue::List,
            _ => self.word()?,
        };
        Ok(TreeNode::new(value, start..self.at))
    }

    /// Reads a number, `true`, `false` or `null`.
    fn word(&mut self) -> Result<NodeValue<'a>, CatalogError> {
        let rest = &self.text[self.at..];
        let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        let word = &rest[..rest.bytes().take_while(is_in_word).count()];
        if serde_json::from_str::<serde::de::IgnoredAny>(word).is_err() {
            return Err(self.expected("a value"));
        }
        self.at += word.len();
        Ok(if word == "null" { NodeValue::Null } else { NodeValue::Other(word) })
    }

    fn string(&mut self) -> Result<Cow<'a, str>, CatalogError> {
        let (start, bytes) = (self.at, self.text.as_bytes());
        let (mut end, mut has_escapes) = (start + 1, false);
        loop {
            end += plain_length(bytes.get(end..).unwrap_or_default());
            match bytes.get(end) {
                Some(b'"') => break,
                Some(b'\\') => (end, has_escapes) = (end + 2, true),
                None | Some(b'\n' | b'\r') => {
                    return Err(self.error(start, "a string is not closed on its line"));
                }
                Some(byte) => {
                    let cause = format!(r"a control character must be written as \u{byte:04x}");
                    return Err(self.error(start, cause));
                }
            }
        }
        self.at = end + 1;
        if !has_escapes {
            return Ok(Cow::Borrowed(&self.text[start + 1..end]));
        }
        let unescaped = serde_json::from_str::<String>(&self.text[start..self.at]);
        unescaped.map(Cow::Owned).map_err(|_| self.error(start, "a string has an invalid escape"))
    }

    fn expected(&self, wanted: &str) -> CatalogError {
        let rest = &self.text[self.at..];
        let found = match rest.chars().next() {
            None => "the end of the file".into(),
            _ if rest.starts_with("//") || rest.starts_with("/*") => {
                "a comment, which JSON does not allow".into()
            }
            _ if rest.starts_with("<<<<<<<") => "a merge conflict".into(),
            Some(character) => format!("{character:?}"),
        };
        self.error(self.at, format!("expected {wanted}, found {found}"))
    }

    fn error(&self, offset: usize, cause: impl Into<String>) -> CatalogError {
        CatalogError::at("INVALID_JSON", self.text, offset, cause)
    }
}

/// The length of the comment that `text` starts with, if it is closed.
fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    Some(text.strip_prefix("/*")?.find("*/")? + "/**/".len())
}

/// How many of `bytes` come before the first quote, backslash or control character.
///
/// Most of a catalog is inside strings, so this tests eight bytes at once.
fn plain_length(bytes: &[u8]) -> usize {
    const fn eight_times(byte: u8) -> u64 {
        u64::from_le_bytes([byte; 8])
    }
    /// Its lowest set bit is in the first byte of `word` that is below `limit`.
    const fn bytes_below(word: u64, limit: u8) -> u64 {
        word.wrapping_sub(eight_times(limit)) & !word & eight_times(0x80)
    }

    let (words, tail) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        let word = u64::from_le_bytes(*word);
        let quotes = bytes_below(word ^ eight_times(b'"'), 1);
        let backslashes = bytes_below(word ^ eight_times(b'\\'), 1);
        let special = quotes | backslashes | bytes_below(word, b' ');
        if special != 0 {
            return 8 * index + special.trailing_zeros() as usize / 8;
        }
    }
    let is_plain = |byte: &&u8| !matches!(byte, b'"' | b'\\' | ..b' ');
    8 * words.len() + tail.iter().take_while(is_plain).count()
}

#[cfg(test)]
mod tests {
    use super::plain_length;

    #[test]
    fn every_special_byte_is_found_at_every_place() {
        for byte in 0..=u8::MAX {
            let is_special = byte == b'"' || byte == b'\\' || byte < b' ';
            for at in 0..20 {
                let mut bytes = [b'a'; 20];
                bytes[at] = byte;
                assert_eq!(plain_length(&bytes), if is_special { at } else { 20 }, "{byte} {at}");
            }
        }
    }
}
