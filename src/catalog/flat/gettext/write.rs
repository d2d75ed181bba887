//! Edits to a PO file, such that `msgfmt` still takes it.

use std::collections::{HashMap, HashSet};

use super::header::Header;
use super::scan::{self, Message};
use super::{Catalog, marks, split_key, string};
use crate::catalog::flat::lines::{gap_after, line_end, lines, unless_blank};
use crate::catalog::flat::{grouped, invalid, latest};
use crate::catalog::splice::Splices;
use crate::catalog::{CatalogError, Edit, File};

/// An edit within a message: the plural form, if any, and the value.
type Change<'a> = (Option<usize>, Option<&'a str>);

pub fn write(target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
    let line_end = line_end(target, source);
    let target = Catalog::open(File { text: unless_blank(target.text), ..target })?;
    let source = Catalog::open(source)?;
    let (existing, originals) = (by_key(&target), by_key(&source));
    let mut writer = Writer {
        target: &target,
        source: &source,
        text: target.file.text,
        line_end,
        wraps: string::is_wrapped(if existing.is_empty() {
            source.file.text
        } else {
            target.file.text
        }),
        splices: Splices::default(),
        added: Vec::new(),
        wrote: Wrote::default(),
    };

    let changes = latest(edits).map(|(key, value)| (split_key(key), value));
    for (key, changes) in grouped(changes.map(|((key, form), value)| (key, (form, value)))) {
        let (old, original) = (existing.get(key).copied(), originals.get(key).copied());
        let fits =
            |message: &Message, (form, _): &Change| form.is_some() == message.id_plural.is_some();
        let fitting = |message| {
            changes.iter().copied().filter(|change| fits(message, change)).collect::<Vec<_>>()
        };
        let is_new =
            |change: &Change| change.1.is_some() && !old.is_some_and(|old| fits(old, change));
        if let Some(new) = changes.iter().find(|change| is_new(change)) {
            let original = original.filter(|original| fits(original, new));
            let original = original
                .ok_or_else(|| writer.refusal(old, key, "the source has no such message"))?;
            // A msgid that gained or lost its plural would otherwise be there twice.
            old.inspect(|old| writer.remove(old));
            writer.add(original, &fitting(original))?;
        } else if let Some(old) = old {
            writer.change(old, original, &fitting(old))?;
        }
    }
    Ok(writer.finish())
}

fn by_key<'a>(catalog: &'a Catalog) -> HashMap<&'a str, &'a Message> {
    catalog.messages.iter().filter(|it| !it.is_header()).map(|it| (it.key.as_str(), it)).collect()
}

struct Writer<'a> {
    target: &'a Catalog<'a>,
    source: &'a Catalog<'a>,
    text: &'a str,
    line_end: &'static str,
    wraps: bool,
    splices: Splices,
    /// The key and the lines of each new message.
    added: Vec<(&'a str, String)>,
    wrote: Wrote,
}

/// What the header must allow for.
#[derive(Default)]
struct Wrote {
    anything: bool,
    plural: bool,
    beyond_charset: bool,
}

impl<'a> Writer<'a> {
    fn change(
        &mut self,
        old: &Message,
        original: Option<&Message>,
        changes: &[Change],
    ) -> Result<(), CatalogError> {
        let before = old.values(self.target.file.is_source);
        if changes.iter().all(|(form, value)| before.get(form.unwrap_or(0)).copied() == *value) {
            return Ok(());
        }
        let mut values = self.changed(old, Some(old), old.texts(), changes)?;
        if values.iter().all(|value| value.is_empty())
            && changes.iter().all(|(_, value)| value.is_none())
        {
            self.remove(old);
            return Ok(());
        }

        let was_in_use = marks::is_in_use(old);
        if was_in_use {
            // Where it has fewer forms than the rule, gettext falls back; an empty form it would show.
            drop_empty_after(&mut values, old.strings.len());
        }
        let mut fuzzy_forms = marks::fuzzy_forms(old);
        for (form, _) in changes {
            if let Some(is_fuzzy) = fuzzy_forms.get_mut(form.unwrap_or(0)) {
                *is_fuzzy = false;
            }
        }
        let flags = marks::flags(&values, &fuzzy_forms, was_in_use && old.has_gaps());
        let comments = marks::with_marks(&self.text[old.comments.clone()], &flags, self.line_end);
        self.splices.replace(old.comments.clone(), comments);
        if let Some((plural, current)) =
            old.id_plural.as_ref().zip(original.and_then(|it| it.id_plural.as_ref()))
            && plural.value != current.value
        {
            self.wrote.beyond_charset |= !self.target.header.can_hold(&current.value);
            self.splices.replace(plural.span.clone(), self.copied(current.span.clone()));
        }
        let mut end = old.id.span.end;
        for index in 0..values.len().max(old.strings.len()) {
            let (string, value) = (old.strings.get(index), values.get(index));
            match (string, value.map(|value| self.field(old, index, value))) {
                (Some(string), _) if Some(&&*string.value) == value => {}
                (Some(string), Some(field)) => self.splices.replace(string.span.clone(), field),
                (Some(string), None) => self.splices.replace(end..string.span.end, ""),
                (None, field) => {
                    self.splices.insert(end, [self.line_end, &field.unwrap_or_default()].concat())
                }
            }
            end = string.map_or(end, |string| string.span.end);
        }
        Ok(())
    }

    fn add(&mut self, original: &'a Message, changes: &[Change]) -> Result<(), CatalogError> {
        let values = self.changed(original, None, Vec::new(), changes)?;
        let ids_end = original.id_plural.as_ref().unwrap_or(&original.id).span.end;
        let mut comments = self.copied(original.comments.clone());
        if marks::is_in_use(original) {
            comments = without_translators_comments(&comments);
        }
        let flags = marks::flags(&values, &[], false);
        let mut lines = marks::with_marks(&comments, &flags, self.line_end);
        lines += &self.copied(original.comments.end..ids_end);
        for (index, value) in values.iter().enumerate() {
            lines.extend([self.line_end, &self.field(original, index, value)]);
        }
        self.wrote.beyond_charset |= !self.target.header.can_hold(&lines);
        self.added.push((&original.key, lines + self.line_end));
        Ok(())
    }

    /// Takes the blank line above it too, which an addition puts there.
    fn remove(&mut self, message: &Message) {
        let above = &self.text[..message.span.start];
        let start = above
            .strip_suffix(self.line_end)
            .filter(|rest| rest.ends_with('\n'))
            .unwrap_or(above)
            .len();
        self.splices.replace(start..message.span.end, "");
    }

    /// A message's values after `changes`: as many as the file's rule asks for.
    fn changed<'v>(
        &mut self,
        message: &Message,
        old: Option<&Message>,
        mut values: Vec<&'v str>,
        changes: &[Change<'v>],
    ) -> Result<Vec<&'v str>, CatalogError> {
        let forms = if message.id_plural.is_some() { self.target.rule.forms } else { 1 };
        values.resize(values.len().max(forms), "");
        for &(form, value) in changes {
            if let Some(objection) =
                value.and_then(|value| string::objection(&message.id.value, value))
            {
                return Err(self.refusal(old, &message.key, objection));
            }
            match values.get_mut(form.unwrap_or(0)) {
                Some(slot) => *slot = value.unwrap_or_default(),
                None if value.is_none() => {}
                None => {
                    return Err(self.refusal(
                        old,
                        &message.key,
                        &format!("this file's Plural-Forms has nplurals={forms}"),
                    ));
                }
            }
        }
        drop_empty_after(&mut values, forms);
        if changes.iter().any(|(_, value)| value.is_some()) {
            self.wrote.anything = true;
            self.wrote.plural |= message.id_plural.is_some();
            self.wrote.beyond_charset |= !self.target.header.can_hold(&values.concat());
        }
        Ok(values)
    }

    fn refusal(&self, old: Option<&Message>, key: &str, cause: &str) -> CatalogError {
        let offset = old.map_or(self.text.len(), |old| old.id.span.start);
        invalid(self.text, offset, format!("cannot write {key:?}: {cause}"))
    }

    fn field(&self, message: &Message, index: usize, value: &str) -> String {
        let keyword =
            if message.id_plural.is_some() { format!("msgstr[{index}]") } else { "msgstr".into() };
        string::field(&keyword, value, self.wraps && !message.has_flag("no-wrap"), self.line_end)
    }

    fn copied(&self, span: std::ops::Range<usize>) -> String {
        self.source.file.text[span].replace("\r\n", "\n").replace('\n', self.line_end)
    }

    fn finish(mut self) -> String {
        let messages = &self.target.messages;
        let is_prose = |line: &str| line == "#" || line.starts_with("# ") || line.is_empty();
        let preamble_end = || {
            lines(self.text)
                .take_while(|line| is_prose(line.text))
                .last()
                .map_or(0, |line| line.next)
        };
        let end = messages.last().map_or_else(preamble_end, |last| last.span.end);
        let mut blocks = Vec::new();
        match (self.new_header(), messages.first()) {
            (Some(header), Some(first)) => {
                self.splices.insert(first.span.start, header + self.line_end)
            }
            (header, _) => blocks.extend(header),
        }

        // To msgfmt, an obsolete message is a second definition of its msgid.
        let keys: HashSet<_> = self.added.iter().map(|(key, _)| *key).collect();
        if !keys.is_empty() && self.text.contains("#~") {
            let obsolete = scan::obsolete_messages(self.text);
            obsolete.iter().filter(|it| keys.contains(&*it.key)).for_each(|it| self.remove(it));
        }
        blocks.extend(self.added.into_iter().map(|(_, lines)| lines));
        if !blocks.is_empty() {
            self.splices.insert(
                end,
                gap_after(&self.text[..end], self.line_end) + &blocks.join(self.line_end),
            );
        }
        self.splices.apply(self.text)
    }

    /// Makes the header fit what was written. Gives the lines of a new one, if one is needed.
    fn new_header(&mut self) -> Option<String> {
        let Catalog { file, messages, header, rule } = self.target;
        let field =
            |header: &Header| string::field("msgstr", &header.text(), self.wraps, self.line_end);
        let Some(old) = messages.iter().find(|message| message.is_header()) else {
            let mut header = Header::after(&self.source.header);
            header.complete(file.locale, rule);
            let is_needed = self.wrote.plural || (self.wrote.anything && messages.is_empty());
            return is_needed.then(|| ["msgid \"\"", &field(&header), ""].join(self.line_end));
        };

        let is_untouched =
            || messages.iter().all(|it| it.is_header() || it.values(false).concat().is_empty());
        let is_template = header.has_blanks() || (header.lacks_language() && is_untouched());
        let mut fitted = header.clone();
        if (self.wrote.anything && is_template)
            || (self.wrote.plural && header.plural_forms().is_none())
        {
            fitted.complete(file.locale, rule);
        }
        if self.wrote.beyond_charset {
            fitted.set_utf8();
        }
        if fitted != *header {
            let field = field(&fitted);
            let comments = marks::with_marks(&self.text[old.comments.clone()], &[], self.line_end);
            self.splices.replace(old.strings.first()?.span.clone(), field);
            self.splices.replace(old.comments.clone(), comments);
        }
        None
    }
}

fn drop_empty_after(values: &mut Vec<&str>, count: usize) {
    while values.len() > count && values.pop_if(|last| last.is_empty()).is_some() {}
}

/// A source that is itself a translation has remarks that are about its own language.
fn without_translators_comments(comments: &str) -> String {
    comments.split_inclusive('\n').filter(|line| !line.starts_with("# ")).collect()
}

/// `target` with the flag `fuzzy` set or cleared for `keys`.
pub fn set_fuzzy(target: File, keys: &[&str], is_fuzzy: bool) -> Result<String, CatalogError> {
    let catalog = Catalog::open(target)?;
    let (messages, mut splices) = (by_key(&catalog), Splices::default());
    let line_end = line_end(target, target);
    for (key, forms) in grouped(keys.iter().map(|key| split_key(key))) {
        let Some(message) = messages.get(key) else { continue };
        let before = marks::fuzzy_forms(message);
        let mut after = before.clone();
        for index in forms.into_iter().map(Option::unwrap_or_default) {
            if message.strings.get(index).is_some_and(|string| !string.value.is_empty()) {
                after[index] = is_fuzzy;
            }
        }
        if after != before {
            let flags = marks::flags(&message.texts(), &after, false);
            let comments = &target.text[message.comments.clone()];
            splices
                .replace(message.comments.clone(), marks::with_marks(comments, &flags, line_end));
        }
    }
    Ok(splices.apply(target.text))
}
