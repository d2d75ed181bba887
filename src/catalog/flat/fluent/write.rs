//! Edits to a Fluent file, such that every message stays valid and whole.

use std::collections::HashMap;

use super::pattern;
use super::scan::{self, FluentMessage, MessagePart, STAND_IN};
use crate::catalog::edits::{MessageEdits, PartEdit, by_message, writes_any};
use crate::catalog::flat::lines::{break_after, gap_after, unless_blank};
use crate::catalog::splice::{Splices, line_end_or};
use crate::catalog::{CatalogError, Edit, File};

/// One level of indent, as Mozilla's tools write it.
const INDENT: usize = 4;

/// An edit of the attribute that its `part` names, or of the value if that is empty.
type AttributeEdit<'a> = PartEdit<'a, &'a str>;

/// The text of `target` with `edits` made.
pub fn write(target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
    let mut writer = Writer {
        text: unless_blank(target.text),
        source: unless_blank(source.text),
        line_end: line_end_or(target.text, source.text),
        splices: Splices::default(),
    };
    let (in_target, in_source) = (by_id(writer.text)?, by_id(writer.source)?);
    let mut new_messages = Vec::new();
    let split = |key| str::split_once(key, '.').unwrap_or((key, ""));
    for MessageEdits { name: id, edits } in by_message(edits, split) {
        if let Some(message) = in_target.get(id) {
            writer.change(message, in_source.get(id), &edits)?;
        } else if writes_any(&edits) {
            new_messages.push(writer.new_message(id, in_source.get(id), &edits)?);
        }
    }
    Ok(writer.finish(&new_messages))
}

fn by_id(text: &str) -> Result<HashMap<&str, FluentMessage<'_>>, CatalogError> {
    Ok(scan::messages(text)?.into_iter().map(|message| (message.id, message)).collect())
}

fn part_named<'a>(message: &'a FluentMessage, name: &str) -> Option<&'a MessagePart<'a>> {
    message.parts.iter().find(|part| part.name == name)
}

/// Where a pattern is about to be written.
#[derive(Clone, Copy)]
struct PatternSite<'a> {
    id: &'a str,
    /// Empty for the message's value.
    attribute: &'a str,
    indent: usize,
    /// The byte that an error points at.
    offset: usize,
}

struct Writer<'a> {
    text: &'a str,
    source: &'a str,
    line_end: &'static str,
    splices: Splices,
}

impl Writer<'_> {
    /// Edits a `message` that the target has. `in_source` is the source's message of that id.
    fn change(
        &mut self,
        message: &FluentMessage,
        in_source: Option<&FluentMessage>,
        edits: &[AttributeEdit],
    ) -> Result<(), CatalogError> {
        let is_gone = |part: &MessagePart| {
            edits.iter().any(|edit| edit.part == part.name) || part.value(self.text).is_none()
        };
        if !writes_any(edits) && message.parts.iter().all(is_gone) {
            self.splices.remove(message.span.clone());
            return Ok(());
        }

        let Some(last) = message.parts.last() else { return Ok(()) };
        let indent = if last.name.is_empty() { INDENT } else { last.indent };
        let mut new_attributes = String::new();
        for &PartEdit { part: name, value } in edits {
            if let Some(part) = part_named(message, name) {
                self.change_part(message.id, part, in_source, value)?;
            } else if let Some(value) = value {
                let to = PatternSite { id: message.id, attribute: name, indent, offset: last.end };
                new_attributes += &self.attribute(name, indent, &self.checked_pattern(value, to)?);
            }
        }
        self.splices.insert(last.end, new_attributes);
        Ok(())
    }

    fn change_part(
        &mut self,
        id: &str,
        part: &MessagePart,
        in_source: Option<&FluentMessage>,
        value: Option<&str>,
    ) -> Result<(), CatalogError> {
        if part.value(self.text).as_deref() == value {
            return Ok(());
        }
        let offset = part.pattern.start;
        let to = PatternSite { id, attribute: part.name, indent: part.indent, offset };
        if let Some(pattern) = self.pattern_or_stand_in(value, in_source, to)? {
            self.replace_pattern(part, &pattern);
        } else if !part.name.is_empty() {
            self.splices.remove(part.above..part.end);
        } else if scan::is_term(id) {
            let cause = format!("the term {id} needs its value while it has attributes");
            return Err(CatalogError::invalid(self.text, offset, cause));
        } else {
            self.splices.remove(part.pattern.clone());
        }
        Ok(())
    }

    /// Keeps the spacing after the `=`, if the old and the new pattern both start on that line.
    fn replace_pattern(&mut self, part: &MessagePart, pattern: &str) {
        let old = &self.text[part.pattern.clone()];
        let was_inline = old.lines().next().is_some_and(|line| !line.trim().is_empty());
        if was_inline && let Some(inline) = pattern.strip_prefix(' ') {
            let start = part.pattern.start + pattern::indent(old);
            self.splices.replace(start..part.pattern.end, inline);
        } else {
            self.splices.replace(part.pattern.clone(), pattern);
        }
    }

    /// The lines of a message that the target lacks, with the source's comment and order of parts.
    fn new_message(
        &self,
        id: &str,
        in_source: Option<&FluentMessage>,
        edits: &[AttributeEdit],
    ) -> Result<String, CatalogError> {
        let source_parts = in_source.map_or(&[][..], |message| &message.parts);
        let mut names: Vec<&str> = source_parts.iter().map(|part| part.name).collect();
        let is_in_source = |name: &str| source_parts.iter().any(|part| part.name == name);
        names.extend(edits.iter().map(|edit| edit.part).filter(|name| !is_in_source(name)));
        let values: HashMap<_, _> = edits.iter().map(|edit| (edit.part, edit.value)).collect();

        let (mut value, mut attributes) = (String::new(), String::new());
        for name in names {
            let indent = if name.is_empty() { 0 } else { INDENT };
            let to = PatternSite { id, attribute: name, indent, offset: self.text.len() };
            match self.pattern_or_stand_in(values.get(name).copied().flatten(), in_source, to)? {
                Some(pattern) if name.is_empty() => value = pattern,
                Some(pattern) => attributes += &self.attribute(name, indent, &pattern),
                None => {}
            }
        }
        if scan::is_term(id) && value.is_empty() {
            let cause = format!("the term {id} needs a value before its attributes");
            return Err(CatalogError::invalid(self.text, self.text.len(), cause));
        }

        let mut lines = String::new();
        for line in in_source.map_or("", |message| message.comment).lines() {
            lines.extend([line, self.line_end]);
        }
        lines.extend([id, " =", &value, &attributes, self.line_end]);
        Ok(lines)
    }

    fn attribute(&self, name: &str, indent: usize, pattern: &str) -> String {
        format!("{}{}.{name} ={pattern}", self.line_end, " ".repeat(indent))
    }

    /// The pattern for `value`. Without a value, the source's text stands in, if it has this part.
    fn pattern_or_stand_in(
        &self,
        value: Option<&str>,
        in_source: Option<&FluentMessage>,
        to: PatternSite,
    ) -> Result<Option<String>, CatalogError> {
        if let Some(value) = value {
            return self.checked_pattern(value, to).map(Some);
        }
        let source_part = in_source.and_then(|message| part_named(message, to.attribute));
        let Some(text) = source_part.and_then(|part| part.value(self.source)) else {
            return Ok(None);
        };
        let variant = pattern::encode(&text, 2 * INDENT, "\n");
        let stand_in = format!("{STAND_IN}\n   *[source]{variant}\n}}");
        Ok(Some(pattern::encode(&stand_in, to.indent + INDENT, self.line_end)))
    }

    /// What follows the `=` for `value`, once a trial has shown that it reads back the same.
    fn checked_pattern(&self, value: &str, to: PatternSite) -> Result<String, CatalogError> {
        let PatternSite { id, attribute, indent, offset } = to;
        let unwritable = |cause: &str| {
            let cause = format!("cannot write {:?}: {cause}", scan::key(id, attribute));
            CatalogError::invalid(self.text, offset, cause)
        };
        let pattern = pattern::encode(value, indent + INDENT, self.line_end);
        let trial = match attribute {
            "" => format!("{id} ={pattern}"),
            _ => format!("{id} = x{}", self.attribute(attribute, indent, &pattern)),
        };
        let messages = scan::messages(&trial).map_err(|error| unwritable(&error.cause))?;
        let message = messages.last().filter(|message| message.id == id);
        let part = message.and_then(|message| message.parts.last());
        let Some(part) = part.filter(|part| part.name == attribute) else {
            return Err(unwritable("that is no Fluent identifier"));
        };
        if part.value(&trial).as_deref() != Some(value) {
            return Err(unwritable(
                "Fluent would read it as another text; write spaces, line breaks and signs as they are",
            ));
        }
        Ok(pattern)
    }

    /// The edited text, with `new_messages` at its end.
    fn finish(self, new_messages: &[String]) -> String {
        let mut edited = self.splices.apply(self.text);
        for message in new_messages {
            // A comment right above a message would become its own.
            let last_line = edited.lines().next_back().unwrap_or_default();
            if last_line.starts_with('#') || message.starts_with('#') {
                edited += &gap_after(&edited, self.line_end);
            }
            edited += break_after(&edited, self.line_end);
            edited += message;
        }
        edited
    }
}
