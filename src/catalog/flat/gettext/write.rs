//! Edits to a PO file, such that `msgfmt` still takes it.

use std::collections::HashSet;
use std::ops::Range;

use super::file::PoFile;
use super::header::Header;
use super::scan::{self, PoMessage};
use super::{marks, string};
use crate::catalog::edits::{MessageEdits, by_message, grouped, writes_any};
use crate::catalog::flat::lines::{gap_after, lines, unless_blank};
use crate::catalog::splice::{Splices, line_end, line_end_or};
use crate::catalog::text_keys::{FormEdit, split_key};
use crate::catalog::{CatalogError, Edit, File};

/// The text of `target` with `edits` made.
pub fn write(target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
    let line_end = line_end_or(target.text, source.text);
    let target = PoFile::parse(File { text: unless_blank(target.text), ..target })?;
    let source = PoFile::parse(source)?;
    let (in_target, in_source) = (target.by_key(), source.by_key());
    let layout_model = if in_target.is_empty() { &source } else { &target };
    let mut writer = Writer {
        target: &target,
        source: &source,
        text: target.file.text,
        line_end,
        wraps: string::is_wrapped(layout_model.file.text),
        splices: Splices::default(),
        new_messages: Vec::new(),
        header_needs: HeaderNeeds::default(),
    };
    for MessageEdits { name: key, edits } in by_message(edits, split_key) {
        writer.edit(key, in_target.get(key).copied(), in_source.get(key).copied(), &edits)?;
    }
    Ok(writer.finish())
}

/// `target` with the flag `fuzzy` set or cleared for `keys`.
pub fn set_fuzzy(target: File, keys: &[&str], is_fuzzy: bool) -> Result<String, CatalogError> {
    let po = PoFile::parse(target)?;
    let messages = po.by_key();
    let line_end = line_end(target.text);
    let mut splices = Splices::default();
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
            let span = message.comments.clone();
            splices.replace(span.clone(), marks::with_marks(&target.text[span], &flags, line_end));
        }
    }
    Ok(splices.apply(target.text))
}

struct Writer<'a> {
    target: &'a PoFile<'a>,
    source: &'a PoFile<'a>,
    /// The target's text.
    text: &'a str,
    line_end: &'static str,
    /// Whether long strings are cut into lines.
    wraps: bool,
    splices: Splices,
    new_messages: Vec<NewMessage<'a>>,
    header_needs: HeaderNeeds,
}

struct NewMessage<'a> {
    key: &'a str,
    lines: String,
}

/// What was written, as far as the header must allow for it.
#[derive(Default)]
struct HeaderNeeds {
    has_text: bool,
    has_plural: bool,
    /// Some text has a character that the declared charset lacks.
    needs_utf8: bool,
}

impl<'a> Writer<'a> {
    /// Makes the `edits` to the message `key`, which either file may lack.
    fn edit(
        &mut self,
        key: &str,
        in_target: Option<&PoMessage>,
        in_source: Option<&'a PoMessage>,
        edits: &[FormEdit],
    ) -> Result<(), CatalogError> {
        let has_place = |edit: &FormEdit| in_target.is_some_and(|message| fits(edit, message));
        let Some(new) = edits.iter().find(|edit| edit.value.is_some() && !has_place(edit)) else {
            return match in_target {
                Some(message) => self.change(message, in_source, &fitting(edits, message)),
                None => Ok(()),
            };
        };
        let offset = in_target.map_or(self.text.len(), |message| message.id.span.start);
        let Some(in_source) = in_source.filter(|message| fits(new, message)) else {
            return Err(self.unwritable(key, offset, "the source has no such message"));
        };
        // A msgid that gained or lost its plural would otherwise be there twice.
        if let Some(message) = in_target {
            self.remove(message);
        }
        self.add(in_source, &fitting(edits, in_source))
    }

    fn change(
        &mut self,
        message: &PoMessage,
        in_source: Option<&PoMessage>,
        edits: &[FormEdit],
    ) -> Result<(), CatalogError> {
        let before = marks::final_texts(message, self.target.file.is_source);
        if edits.iter().all(|edit| before.get(edit.part.unwrap_or(0)).copied() == edit.value) {
            return Ok(());
        }
        let mut texts =
            self.edited_texts(message, message.texts(), edits, message.id.span.start)?;
        if !writes_any(edits) && texts.iter().all(|text| text.is_empty()) {
            self.remove(message);
            return Ok(());
        }
        if marks::is_in_use(message) {
            // gettext falls back on another form for one that is absent, but shows an empty one.
            drop_empty_after(&mut texts, message.strings.len());
        }
        self.update_flags(message, &texts, edits);
        if let Some(in_source) = in_source {
            self.update_plural_id(message, in_source);
        }
        self.update_strings(message, &texts);
        Ok(())
    }

    /// A form that was edited is no longer fuzzy.
    fn update_flags(&mut self, message: &PoMessage, texts: &[&str], edits: &[FormEdit]) {
        let mut fuzzy_forms = marks::fuzzy_forms(message);
        for edit in edits {
            if let Some(is_fuzzy) = fuzzy_forms.get_mut(edit.part.unwrap_or(0)) {
                *is_fuzzy = false;
            }
        }
        let may_have_gaps = marks::is_in_use(message) && message.has_gaps();
        self.set_marks(message, &marks::flags(texts, &fuzzy_forms, may_have_gaps));
    }

    fn set_marks(&mut self, message: &PoMessage, flags: &[String]) {
        let comments =
            marks::with_marks(&self.text[message.comments.clone()], flags, self.line_end);
        self.splices.replace(message.comments.clone(), comments);
    }

    /// The `msgid_plural` is no part of the key, so the source's may have changed.
    fn update_plural_id(&mut self, message: &PoMessage, in_source: &PoMessage) {
        if let (Some(old), Some(current)) = (&message.id_plural, &in_source.id_plural)
            && old.value != current.value
        {
            self.note_characters(&current.value);
            self.splices.replace(old.span.clone(), self.copy_of_source(current.span.clone()));
        }
    }

    /// Replaces, removes and appends `msgstr` fields until they hold `texts`.
    fn update_strings(&mut self, message: &PoMessage, texts: &[&str]) {
        let mut end = message.id.span.end;
        for (index, string) in message.strings.iter().enumerate() {
            match texts.get(index) {
                Some(text) if *text == string.value => {}
                Some(text) => {
                    self.splices.replace(string.span.clone(), self.msgstr(message, index, text));
                }
                None => self.splices.remove(end..string.span.end),
            }
            end = string.span.end;
        }
        for (index, text) in texts.iter().enumerate().skip(message.strings.len()) {
            self.splices.insert(end, [self.line_end, &self.msgstr(message, index, text)].concat());
        }
    }

    /// Adds a translation of the source's `message`, with a copy of its comments and ids.
    fn add(&mut self, message: &'a PoMessage, edits: &[FormEdit]) -> Result<(), CatalogError> {
        let texts = self.edited_texts(message, Vec::new(), edits, self.text.len())?;
        let mut comments = self.copy_of_source(message.comments.clone());
        if marks::is_in_use(message) {
            comments = without_translators_comments(&comments);
        }
        let flags = marks::flags(&texts, &[], false);
        let mut lines = marks::with_marks(&comments, &flags, self.line_end);
        let ids_end = message.id_plural.as_ref().unwrap_or(&message.id).span.end;
        lines += &self.copy_of_source(message.comments.end..ids_end);
        for (index, text) in texts.iter().enumerate() {
            lines.extend([self.line_end, &self.msgstr(message, index, text)]);
        }
        lines += self.line_end;
        self.note_characters(&lines);
        self.new_messages.push(NewMessage { key: &message.key, lines });
        Ok(())
    }

    /// Removes `message`, and the blank line that an addition puts above it.
    fn remove(&mut self, message: &PoMessage) {
        let start = match self.text[..message.span.start].strip_suffix(self.line_end) {
            Some(above) if above.ends_with('\n') => above.len(),
            _ => message.span.start,
        };
        self.splices.remove(start..message.span.end);
    }

    /// The `texts` of `message` after `edits`: as many as the file's plural rule asks for. An error
    /// points at `offset`.
    fn edited_texts<'t>(
        &mut self,
        message: &PoMessage,
        mut texts: Vec<&'t str>,
        edits: &[FormEdit<'t>],
        offset: usize,
    ) -> Result<Vec<&'t str>, CatalogError> {
        let forms = if message.is_plural() { self.target.rule.forms } else { 1 };
        texts.resize(texts.len().max(forms), "");
        for edit in edits {
            let value = edit.value.unwrap_or_default();
            if let Some(objection) = string::objection(&message.id.value, value) {
                return Err(self.unwritable(&message.key, offset, objection));
            }
            if let Some(text) = texts.get_mut(edit.part.unwrap_or(0)) {
                *text = value;
            } else if edit.value.is_some() {
                let cause = format!("this file's Plural-Forms has nplurals={forms}");
                return Err(self.unwritable(&message.key, offset, &cause));
            }
        }
        drop_empty_after(&mut texts, forms);
        if writes_any(edits) {
            self.header_needs.has_text = true;
            self.header_needs.has_plural |= message.is_plural();
            self.note_characters(&texts.concat());
        }
        Ok(texts)
    }

    fn note_characters(&mut self, written: &str) {
        self.header_needs.needs_utf8 |= !self.target.header.can_hold(written);
    }

    fn unwritable(&self, key: &str, offset: usize, cause: &str) -> CatalogError {
        CatalogError::invalid(self.text, offset, format!("cannot write {key:?}: {cause}"))
    }

    fn msgstr(&self, message: &PoMessage, index: usize, text: &str) -> String {
        let keyword = if message.is_plural() { &format!("msgstr[{index}]") } else { "msgstr" };
        string::field(keyword, text, self.wraps && !message.has_flag("no-wrap"), self.line_end)
    }

    /// These bytes of the source, with the target's line ends.
    fn copy_of_source(&self, span: Range<usize>) -> String {
        self.source.file.text[span].replace("\r\n", "\n").replace('\n', self.line_end)
    }

    /// The edited text, with a fitting header, and the new messages after the last one.
    fn finish(mut self) -> String {
        let messages = &self.target.messages;
        let mut appended = Vec::new();
        if let Some(header) = messages.iter().find(|message| message.is_header()) {
            self.update_header(header);
        } else if let Some(header) = self.new_header() {
            match messages.first() {
                Some(first) => self.splices.insert(first.span.start, header + self.line_end),
                None => appended.push(header),
            }
        }
        self.remove_obsolete_namesakes();
        appended.extend(self.new_messages.into_iter().map(|message| message.lines));
        if !appended.is_empty() {
            let end = messages.last().map_or_else(|| preamble_end(self.text), |last| last.span.end);
            let gap = gap_after(&self.text[..end], self.line_end);
            self.splices.insert(end, gap + &appended.join(self.line_end));
        }
        self.splices.apply(self.text)
    }

    /// To msgfmt, an obsolete message is a second definition of a new message's msgid.
    fn remove_obsolete_namesakes(&mut self) {
        if self.new_messages.is_empty() || !self.text.contains("#~") {
            return;
        }
        let keys: HashSet<&str> = self.new_messages.iter().map(|message| message.key).collect();
        for message in scan::obsolete_messages(self.text) {
            if keys.contains(&*message.key) {
                self.remove(&message);
            }
        }
    }

    /// The lines of a header, for a file that has none and now needs one.
    fn new_header(&self) -> Option<String> {
        let is_new_file = self.header_needs.has_text && self.target.messages.is_empty();
        if !is_new_file && !self.header_needs.has_plural {
            return None;
        }
        let mut header = Header::for_translation_of(&self.source.header);
        header.complete(self.target.file.locale, &self.target.rule);
        Some(["msgid \"\"", &self.header_msgstr(&header), ""].join(self.line_end))
    }

    /// Makes the header, which `message` holds, fit what was written.
    fn update_header(&mut self, message: &PoMessage) {
        let PoFile { file, header, rule, .. } = self.target;
        let mut fitted = header.clone();
        let lacks_rule = self.header_needs.has_plural && header.plural_forms().is_none();
        if lacks_rule || (self.header_needs.has_text && is_template(self.target)) {
            fitted.complete(file.locale, rule);
        }
        if self.header_needs.needs_utf8 {
            fitted.set_utf8();
        }
        if fitted != *header
            && let Some(string) = message.strings.first()
        {
            self.splices.replace(string.span.clone(), self.header_msgstr(&fitted));
            self.set_marks(message, &[]);
        }
    }

    fn header_msgstr(&self, header: &Header) -> String {
        string::field("msgstr", &header.text(), self.wraps, self.line_end)
    }
}

/// Whether `edit` names a form if `message` is a plural, and none if it is not.
fn fits(edit: &FormEdit, message: &PoMessage) -> bool {
    edit.part.is_some() == message.is_plural()
}

fn fitting<'e>(edits: &[FormEdit<'e>], message: &PoMessage) -> Vec<FormEdit<'e>> {
    edits.iter().copied().filter(|edit| fits(edit, message)).collect()
}

/// Whether `po` is still a copy of a `.pot` file, which nobody has set up for a language.
fn is_template(po: &PoFile) -> bool {
    let is_untranslated = |message| marks::final_texts(message, false).concat().is_empty();
    po.header.has_blanks() || (po.header.lacks_language() && po.body().all(is_untranslated))
}

/// Where the free comments and blank lines at the start of `text` end.
fn preamble_end(text: &str) -> usize {
    let is_free = |line: &str| line.is_empty() || line == "#" || line.starts_with("# ");
    lines(text).take_while(|line| is_free(line.text)).last().map_or(0, |line| line.next)
}

/// Drops empty texts from the end, but keeps at least `count`.
fn drop_empty_after(texts: &mut Vec<&str>, count: usize) {
    while texts.len() > count && texts.last() == Some(&"") {
        texts.pop();
    }
}

/// A source that is itself a translation has remarks that are about its own language.
fn without_translators_comments(comments: &str) -> String {
    comments.split_inclusive('\n').filter(|line| !line.starts_with("# ")).collect()
}
