//! Edits to a Fluent file, such that every message stays valid and whole.

use std::collections::{HashMap, HashSet};

use super::scan::{self, Message, Part};
use super::{STAND_IN, key, pattern, value_of};
use crate::catalog::flat::lines::{break_after, gap_after, line_end, unless_blank};
use crate::catalog::flat::{grouped, invalid, latest};
use crate::catalog::splice::Splices;
use crate::catalog::{CatalogError, Edit, File};

const INDENT: usize = 4;

/// An edit within a message: the attribute's name, which is empty for the value, and the text.
type Change<'a> = (&'a str, Option<&'a str>);

pub fn write(target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
    let (text, line_end) = (unless_blank(target.text), line_end(target, source));
    let source = unless_blank(source.text);
    let (existing, originals) = (by_id(text)?, by_id(source)?);
    let mut writer = Writer { text, source, line_end, splices: Splices::default() };
    let mut added = Vec::new();
    let changes =
        latest(edits).map(|(key, value)| (key.split_once('.').unwrap_or((key, "")), value));
    for (id, changes) in grouped(changes.map(|((id, name), value)| (id, (name, value)))) {
        let original = originals.get(id);
        match existing.get(id) {
            Some(old) => writer.change(old, original, &changes)?,
            None if changes.iter().all(|(_, value)| value.is_none()) => {}
            None => added.push(writer.new_message(id, original, &changes)?),
        }
    }

    let mut edited = writer.splices.apply(text);
    for message in added {
        // A comment right above a message would become its own.
        let is_below_comment = edited.lines().next_back().is_some_and(|line| line.starts_with('#'));
        if is_below_comment || message.starts_with('#') {
            edited += &gap_after(&edited, line_end);
        }
        edited += break_after(&edited, line_end);
        edited += &message;
    }
    Ok(edited)
}

fn by_id(text: &str) -> Result<HashMap<&str, Message<'_>>, CatalogError> {
    Ok(scan::messages(text)?.into_iter().map(|message| (message.id, message)).collect())
}

fn by_name<'a>(message: Option<&'a Message>) -> HashMap<&'a str, &'a Part<'a>> {
    message.iter().flat_map(|message| &message.parts).map(|part| (part.name, part)).collect()
}

struct Writer<'a> {
    text: &'a str,
    source: &'a str,
    line_end: &'static str,
    splices: Splices,
}

impl Writer<'_> {
    fn change(
        &mut self,
        old: &Message,
        original: Option<&Message>,
        changes: &[Change],
    ) -> Result<(), CatalogError> {
        let removed: HashSet<_> =
            changes.iter().filter(|it| it.1.is_none()).map(|it| it.0).collect();
        let is_gone =
            |part: &Part| removed.contains(part.name) || value_of(self.text, part).is_none();
        if removed.len() == changes.len() && old.parts.iter().all(is_gone) {
            self.splices.replace(old.span.clone(), "");
            return Ok(());
        }

        let (parts, originals) = (by_name(Some(old)), by_name(original));
        let last = old.parts.last();
        let indent = last.filter(|part| !part.name.is_empty()).map_or(INDENT, |part| part.indent);
        let (end, mut attributes) = (last.map_or(0, |part| part.end), String::new());
        for &(name, value) in changes {
            let Some(part) = parts.get(name) else {
                if let Some(value) = value {
                    attributes += &self.attribute(
                        name,
                        indent,
                        &self.pattern(old.id, name, value, indent, end)?,
                    );
                }
                continue;
            };
            if value_of(self.text, part).as_deref() == value {
                continue;
            }
            let stand_in = || self.stand_in(originals.get(name)?, part.indent);
            let value = value
                .map(|value| self.pattern(old.id, name, value, part.indent, part.pattern.start));
            match value.transpose()?.or_else(stand_in) {
                Some(pattern) => self.replace(part, &pattern),
                None if !name.is_empty() => self.splices.replace(part.above..part.end, ""),
                None if !old.id.starts_with('-') => self.splices.replace(part.pattern.clone(), ""),
                None => {
                    let cause =
                        format!("the term {} needs its value while it has attributes", old.id);
                    return Err(invalid(self.text, part.pattern.start, cause));
                }
            }
        }
        self.splices.insert(end, attributes);
        Ok(())
    }

    /// Keeps the spacing after the `=` while the pattern starts on that line.
    fn replace(&mut self, part: &Part, pattern: &str) {
        let old = &self.text[part.pattern.clone()];
        match pattern
            .strip_prefix(' ')
            .filter(|_| old.lines().next().is_some_and(|it| !it.trim().is_empty()))
        {
            Some(inline) => self
                .splices
                .replace(part.pattern.start + pattern::indent(old)..part.pattern.end, inline),
            None => self.splices.replace(part.pattern.clone(), pattern),
        }
    }

    fn new_message(
        &self,
        id: &str,
        original: Option<&Message>,
        changes: &[Change],
    ) -> Result<String, CatalogError> {
        let (values, originals) =
            (changes.iter().copied().collect::<HashMap<_, _>>(), by_name(original));
        let of_source = original.iter().flat_map(|message| &message.parts).map(|part| part.name);
        let beyond_source =
            changes.iter().map(|it| it.0).filter(|name| !originals.contains_key(name));
        let (mut value, mut attributes) = (String::new(), String::new());
        for name in of_source.chain(beyond_source) {
            let indent = if name.is_empty() { 0 } else { INDENT };
            let pattern = match values.get(name).copied().flatten() {
                Some(value) => Some(self.pattern(id, name, value, indent, self.text.len())?),
                None => originals.get(name).and_then(|part| self.stand_in(part, indent)),
            };
            match pattern {
                Some(pattern) if name.is_empty() => value = pattern,
                Some(pattern) => attributes += &self.attribute(name, indent, &pattern),
                None => {}
            }
        }
        if id.starts_with('-') && value.is_empty() {
            return Err(invalid(
                self.text,
                self.text.len(),
                format!("the term {id} needs a value before its attributes"),
            ));
        }
        let comment = original
            .iter()
            .flat_map(|it| it.comment.lines())
            .flat_map(|line| [line, self.line_end]);
        Ok(comment.chain([id, " =", &value, &attributes, self.line_end]).collect())
    }

    fn attribute(&self, name: &str, indent: usize, pattern: &str) -> String {
        format!("{}{}.{name} ={pattern}", self.line_end, " ".repeat(indent))
    }

    /// What follows the `=` of a part at `indent`, once it is known to read back as `value`.
    fn pattern(
        &self,
        id: &str,
        name: &str,
        value: &str,
        indent: usize,
        offset: usize,
    ) -> Result<String, CatalogError> {
        let refusal = |cause: &str| {
            invalid(self.text, offset, format!("cannot write {:?}: {cause}", key(id, name)))
        };
        let pattern = pattern::source(value, &" ".repeat(indent + INDENT), self.line_end);
        let trial = match name {
            "" => format!("{id} ={pattern}"),
            _ => format!("{id} = x{}", self.attribute(name, indent, &pattern)),
        };
        let messages = scan::messages(&trial).map_err(|error| refusal(&error.cause))?;
        let read = messages.last().and_then(|message| Some((message.id, message.parts.last()?)));
        match read.filter(|(read_id, part)| *read_id == id && part.name == name) {
            Some((_, part)) if value_of(&trial, part).as_deref() == Some(value) => Ok(pattern),
            Some(_) => Err(refusal(
                "Fluent would read it as another text; write spaces, line breaks and signs as they are",
            )),
            None => Err(refusal("that is no Fluent identifier")),
        }
    }

    fn stand_in(&self, original: &Part, indent: usize) -> Option<String> {
        let value = value_of(self.source, original)?;
        let variant = pattern::source(&value, &" ".repeat(2 * INDENT), "\n");
        Some(pattern::source(
            &format!("{STAND_IN}\n   *[source]{variant}\n}}"),
            &" ".repeat(indent + INDENT),
            self.line_end,
        ))
    }
}
