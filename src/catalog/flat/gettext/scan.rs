//! The messages of a PO file, with their places.

use std::collections::HashSet;
use std::ops::Range;

use super::plural_rule::MAX_FORMS;
use super::{marks, message_key, string};
use crate::catalog::CatalogError;
use crate::catalog::flat::invalid;
use crate::catalog::flat::lines::{lines, refuse_cr_line_ends};

pub struct Message {
    pub key: String,
    /// From its first comment to the end of its last line.
    pub span: Range<usize>,
    /// Ends where its first keyword starts.
    pub comments: Range<usize>,
    pub flags: Vec<String>,
    pub id: Field,
    pub id_plural: Option<Field>,
    /// One `msgstr`, or one for each plural form.
    pub strings: Vec<Field>,
}

/// A keyword and its strings.
pub struct Field {
    pub value: String,
    pub span: Range<usize>,
}

impl Message {
    pub fn is_header(&self) -> bool {
        self.key.is_empty()
    }

    pub fn has_flag(&self, name: &str) -> bool {
        self.flags.iter().any(|flag| flag == name)
    }

    /// What each `msgstr` stands for. In a source, the msgid stands in for one that is not final.
    pub fn values(&self, is_source: bool) -> Vec<&str> {
        let fuzzy_forms = marks::fuzzy_forms(self);
        let value = |(index, is_fuzzy): (usize, bool)| match self.strings[index].value.as_str() {
            value if !value.is_empty() && !is_fuzzy => value,
            _ if is_source => self.id_of_form(index),
            _ => "",
        };
        fuzzy_forms.into_iter().enumerate().map(value).collect()
    }

    /// The text of each `msgstr`, fuzzy or not.
    pub fn texts(&self) -> Vec<&str> {
        self.strings.iter().map(|string| string.value.as_str()).collect()
    }

    /// The msgid, and for a plural the msgid_plural after it.
    pub fn ids(&self) -> Vec<&str> {
        std::iter::once(&self.id).chain(&self.id_plural).map(|id| id.value.as_str()).collect()
    }

    fn id_of_form(&self, index: usize) -> &str {
        match &self.id_plural {
            Some(plural) if index > 0 => &plural.value,
            _ => &self.id.value,
        }
    }

    pub fn has_gaps(&self) -> bool {
        self.strings.iter().any(|string| string.value.is_empty())
    }

    pub fn description(&self, text: &str) -> Option<String> {
        let comments = text[self.comments.clone()].lines();
        let notes = comments.filter_map(|line| line.trim_start().strip_prefix("#."));
        let notes: Vec<_> = notes.map(|note| note.strip_prefix(' ').unwrap_or(note)).collect();
        (!notes.is_empty()).then(|| notes.join("\n"))
    }
}

pub fn messages(text: &str) -> Result<Vec<Message>, CatalogError> {
    if !text.contains('\n') {
        refuse_cr_line_ends(text.trim_end())?;
    }
    let messages = Scanner { text, rest: text }.messages()?;
    let mut keys = HashSet::new();
    match messages.iter().find(|message| !keys.insert(&message.key)) {
        Some(again) => Err(invalid(
            text,
            again.id.span.start,
            "this msgid is defined twice; msguniq merges the two",
        )),
        None => Ok(messages),
    }
}

/// The first message, whatever follows it.
pub fn first_message(text: &str) -> Option<Message> {
    let mut scanner = Scanner { text, rest: text };
    let start = scanner.skip_comments();
    scanner.message(start).ok()
}

/// The messages behind `#~`. They count as comments, so a broken one is no error.
pub fn obsolete_messages(text: &str) -> Vec<Message> {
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
        invalid(self.text, at, format!("expected {what}"))
    }

    fn messages(mut self) -> Result<Vec<Message>, CatalogError> {
        let mut messages = Vec::new();
        loop {
            let start = self.skip_comments();
            if self.rest.trim().is_empty() {
                return Ok(messages);
            }
            messages.push(self.message(start)?);
        }
    }

    /// Gives the start of the comments that belong to the next message.
    fn skip_comments(&mut self) -> usize {
        let (base, rest) = (self.at(), self.rest);
        // Messages can share a line, and looking for its end each time would be quadratic.
        if rest
            .trim_start_matches(|char: char| char.is_whitespace() && char != '\n')
            .starts_with('m')
        {
            return base;
        }
        let (mut start, mut is_only_prose) = (base, true);
        for line in lines(rest) {
            match line.text.trim_start().as_bytes() {
                [b'#', b'~', b'|', ..] => is_only_prose = false,
                [b'#', b'~', ..] => (start, is_only_prose) = (base + line.next, true),
                [b'#', b'.' | b',' | b':' | b'|', ..] => is_only_prose = false,
                [b'#', ..] => {}
                [] if is_only_prose => start = base + line.next,
                [] => {}
                _ => break,
            }
            self.rest = &rest[line.next..];
        }
        start
    }

    fn message(&mut self, start: usize) -> Result<Message, CatalogError> {
        let comments = start..self.at();
        let context = self.field("msgctxt")?;
        let id = self.field("msgid")?.ok_or_else(|| self.expected("msgid"))?;
        let id_plural = self.field("msgid_plural")?;
        let mut strings = Vec::new();
        if id_plural.is_none() {
            strings.push(self.field("msgstr")?.ok_or_else(|| self.expected("msgstr"))?);
        } else {
            while strings.len() < MAX_FORMS
                && let Some(string) = self.field(&format!("msgstr[{}]", strings.len()))?
            {
                strings.push(string);
            }
            if strings.len() == MAX_FORMS && self.rest.trim_start().starts_with("msgstr") {
                return Err(self.expected(&format!("at most {MAX_FORMS} plural forms")));
            }
            if strings.is_empty() || self.rest.trim_start().starts_with("msgstr") {
                return Err(self.expected(&format!("msgstr[{}]", strings.len())));
            }
        }
        let line_end = self.rest.trim_start_matches([' ', '\t', '\r']);
        self.rest = line_end.strip_prefix('\n').unwrap_or(self.rest);
        Ok(Message {
            key: message_key(context.as_ref().map(|field| &*field.value), &id.value),
            span: start..self.at(),
            flags: self.text[comments.clone()]
                .lines()
                .filter_map(flags_of)
                .flatten()
                .map(Into::into)
                .collect(),
            comments,
            id,
            id_plural,
            strings,
        })
    }

    fn field(&mut self, keyword: &str) -> Result<Option<Field>, CatalogError> {
        let field = self.rest.trim_start();
        let is_whole_word = |rest: &&str| !rest.starts_with(['_', '[']);
        let Some(rest) = field.strip_prefix(keyword).filter(is_whole_word) else { return Ok(None) };
        self.rest = rest;
        if !rest.trim_start().starts_with('"') {
            return Err(invalid(
                self.text,
                self.at(),
                format!("expected a quoted string after {keyword}"),
            ));
        }
        let (start, mut bytes) = (self.text.len() - field.len(), Vec::new());
        while let Some(inner) = self.rest.trim_start().strip_prefix('"') {
            let broken = |cause| invalid(self.text, self.text.len() - inner.len(), cause);
            self.rest = string::unquote(inner, &mut bytes).map_err(broken)?;
        }
        let value = String::from_utf8(bytes).map_err(|_| {
            invalid(self.text, start, "the bytes that this string escapes are not UTF-8")
        })?;
        Ok(Some(Field { value, span: start..self.at() }))
    }
}

/// The flags on a `#,` line.
pub fn flags_of(line: &str) -> Option<impl Iterator<Item = &str>> {
    let flags = line.trim_start().strip_prefix("#,")?.split(',');
    Some(flags.map(str::trim).filter(|flag| !flag.is_empty()))
}
