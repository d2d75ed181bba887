//! The messages of a PO file, with their places.

use std::collections::HashSet;
use std::ops::Range;

use super::plural_rule::MAX_FORMS;
use super::string;
use crate::catalog::CatalogError;
use crate::catalog::flat::lines::{lines, refuse_cr_line_ends};
use crate::catalog::text_keys::message_key;

/// A msgid with its comments and its translation.
pub struct PoMessage {
    /// Its context and its msgid, joined.
    pub key: String,
    /// From its first comment to the end of its last line.
    pub span: Range<usize>,
    /// Its comment lines, which end where its first keyword starts.
    pub comments: Range<usize>,
    /// The words on its `#,` lines, such as `fuzzy` and `c-format`.
    pub flags: Vec<String>,
    pub id: PoField,
    pub id_plural: Option<PoField>,
    /// One `msgstr`, or one for each plural form.
    pub strings: Vec<PoField>,
}

/// A keyword such as `msgid`, and the quoted strings after it, which join to make its value.
pub struct PoField {
    pub value: String,
    pub span: Range<usize>,
}

impl PoMessage {
    /// Whether its msgid is empty, which makes its translation the file's header.
    pub fn is_header(&self) -> bool {
        self.key.is_empty()
    }

    /// Whether one of its flags is `name`.
    pub fn has_flag(&self, name: &str) -> bool {
        self.flags.iter().any(|flag| flag == name)
    }

    /// Whether it has a `msgid_plural`.
    pub fn is_plural(&self) -> bool {
        self.id_plural.is_some()
    }

    /// The text of each `msgstr`, fuzzy or not.
    pub fn texts(&self) -> Vec<&str> {
        self.strings.iter().map(|string| string.value.as_str()).collect()
    }

    /// The msgid, and for a plural the msgid_plural after it.
    pub fn ids(&self) -> Vec<&str> {
        std::iter::once(&self.id).chain(&self.id_plural).map(|id| id.value.as_str()).collect()
    }

    /// The source text of the form at `index`.
    pub fn id_of_form(&self, index: usize) -> &str {
        match &self.id_plural {
            Some(plural) if index > 0 => &plural.value,
            _ => &self.id.value,
        }
    }

    /// Whether some `msgstr` is empty.
    pub fn has_gaps(&self) -> bool {
        self.strings.iter().any(|string| string.value.is_empty())
    }

    /// The programmer's notes, on its `#.` lines. `text` is the file.
    pub fn description(&self, text: &str) -> Option<String> {
        let comments = text[self.comments.clone()].lines();
        let notes = comments.filter_map(|line| line.trim_start().strip_prefix("#."));
        let notes: Vec<_> = notes.map(|note| note.strip_prefix(' ').unwrap_or(note)).collect();
        if notes.is_empty() { None } else { Some(notes.join("\n")) }
    }
}

/// The messages of `text`, or the first thing that is wrong with it.
pub fn messages(text: &str) -> Result<Vec<PoMessage>, CatalogError> {
    if !text.contains('\n') {
        refuse_cr_line_ends(text.trim_end())?;
    }
    let messages = Scanner { text, rest: text }.messages()?;
    let mut keys = HashSet::new();
    if let Some(again) = messages.iter().find(|message| !keys.insert(&message.key)) {
        let cause = "this msgid is defined twice; msguniq merges the two";
        return Err(CatalogError::invalid(text, again.id.span.start, cause));
    }
    Ok(messages)
}

/// The first message, whatever follows it.
pub fn first_message(text: &str) -> Option<PoMessage> {
    let mut scanner = Scanner { text, rest: text };
    let start = scanner.skip_comments();
    scanner.message(start).ok()
}

/// The messages behind `#~`. They count as comments, so a broken one is no error.
pub fn obsolete_messages(text: &str) -> Vec<PoMessage> {
    // With each `#~` turned into spaces, they parse as messages and keep their offsets.
    let uncover = |line: &str| match line.trim_start() {
        content if content.starts_with("#~|") => line.replacen("#~|", "#| ", 1),
        content if content.starts_with("#~") => line.replacen("#~", "  ", 1),
        _ => line.into(),
    };
    let uncovered: String = text.split_inclusive('\n').map(uncover).collect();
    let mut messages =
        Scanner { text: &uncovered, rest: &uncovered }.messages().unwrap_or_default();
    // Up to its msgid, a live message has no line that was uncovered.
    messages.retain(|message| {
        let head = message.span.start..message.id.span.start;
        text.get(head.clone()) != uncovered.get(head)
    });
    messages
}

struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
}

impl Scanner<'_> {
    fn at(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn expected(&self, what: &str) -> CatalogError {
        let rest = self.rest.trim_start();
        let at = if rest.is_empty() { self.at() } else { self.text.len() - rest.len() };
        CatalogError::invalid(self.text, at, format!("expected {what}"))
    }

    fn messages(mut self) -> Result<Vec<PoMessage>, CatalogError> {
        let mut messages = Vec::new();
        loop {
            let start = self.skip_comments();
            if self.rest.trim().is_empty() {
                return Ok(messages);
            }
            messages.push(self.message(start)?);
        }
    }

    /// Moves to the next keyword, and gives the start of the comments that belong to its message.
    /// Those do not include obsolete messages, or free comments that a blank line sets apart.
    fn skip_comments(&mut self) -> usize {
        let (base, rest) = (self.at(), self.rest);
        // Messages can share a line, and looking for its end each time would be quadratic.
        if rest.trim_start_matches(|c: char| c.is_whitespace() && c != '\n').starts_with('m') {
            return base;
        }
        let (mut start, mut has_only_free_comments) = (base, true);
        for line in lines(rest) {
            match line.text.trim_start().as_bytes() {
                [b'#', b'~', b'|', ..] => has_only_free_comments = false,
                [b'#', b'~', ..] => (start, has_only_free_comments) = (base + line.next, true),
                [b'#', b'.' | b',' | b':' | b'|', ..] => has_only_free_comments = false,
                [b'#', ..] => {}
                [] if has_only_free_comments => start = base + line.next,
                [] => {}
                _ => break,
            }
            self.rest = &rest[line.next..];
        }
        start
    }

    /// Reads the message whose comments begin at `start`.
    fn message(&mut self, start: usize) -> Result<PoMessage, CatalogError> {
        let comments = start..self.at();
        let context = self.field("msgctxt")?;
        let id = self.required_field("msgid")?;
        let id_plural = self.field("msgid_plural")?;
        let strings = match id_plural {
            Some(_) => self.plural_strings()?,
            None => vec![self.required_field("msgstr")?],
        };
        if let Some(next_line) = self.rest.trim_start_matches([' ', '\t', '\r']).strip_prefix('\n')
        {
            self.rest = next_line;
        }
        let flags = self.text[comments.clone()].lines().filter_map(flags_of).flatten();
        Ok(PoMessage {
            key: message_key(context.as_ref().map(|field| &*field.value), &id.value),
            span: start..self.at(),
            flags: flags.map(Into::into).collect(),
            comments,
            id,
            id_plural,
            strings,
        })
    }

    /// Reads `msgstr[0]`, `msgstr[1]` and so on.
    fn plural_strings(&mut self) -> Result<Vec<PoField>, CatalogError> {
        let mut strings = vec![self.required_field("msgstr[0]")?];
        while self.rest.trim_start().starts_with("msgstr") {
            if strings.len() == MAX_FORMS {
                return Err(self.expected(&format!("at most {MAX_FORMS} plural forms")));
            }
            strings.push(self.required_field(&format!("msgstr[{}]", strings.len()))?);
        }
        Ok(strings)
    }

    fn required_field(&mut self, keyword: &str) -> Result<PoField, CatalogError> {
        self.field(keyword)?.ok_or_else(|| self.expected(keyword))
    }

    /// Reads the field `keyword`, if that comes next.
    fn field(&mut self, keyword: &str) -> Result<Option<PoField>, CatalogError> {
        let field = self.rest.trim_start();
        let is_whole_word = |rest: &&str| !rest.starts_with(['_', '[']);
        let Some(rest) = field.strip_prefix(keyword).filter(is_whole_word) else { return Ok(None) };
        self.rest = rest;
        if !rest.trim_start().starts_with('"') {
            return Err(CatalogError::invalid(
                self.text,
                self.at(),
                format!("expected a quoted string after {keyword}"),
            ));
        }
        let (start, mut bytes) = (self.text.len() - field.len(), Vec::new());
        while let Some(inner) = self.rest.trim_start().strip_prefix('"') {
            let broken =
                |cause| CatalogError::invalid(self.text, self.text.len() - inner.len(), cause);
            self.rest = string::unquote(inner, &mut bytes).map_err(broken)?;
        }
        let value = String::from_utf8(bytes).map_err(|_| {
            CatalogError::invalid(
                self.text,
                start,
                "the bytes that this string escapes are not UTF-8",
            )
        })?;
        Ok(Some(PoField { value, span: start..self.at() }))
    }
}

/// The flags on a `#,` line.
pub fn flags_of(line: &str) -> Option<impl Iterator<Item = &str>> {
    let flags = line.trim_start().strip_prefix("#,")?.split(',');
    Some(flags.map(str::trim).filter(|flag| !flag.is_empty()))
}
