//! Edits to a `.ts` file, which leave it as lupdate and Linguist would.

use std::collections::HashMap;

use super::messages::{Message, Messages, Translation, UNFINISHED_FORMS, context_name};
use super::{open, text};
use crate::catalog::edits::{grouped, latest};
use crate::catalog::text_keys::split_key;
use crate::catalog::xml::editor::{Editor, Position};
use crate::catalog::xml::node::{self, Node, child, children, elements, unwritable};
use crate::catalog::xml::{markup, parse};
use crate::catalog::{CatalogError, Edit, File};
use crate::message::plural::Scheme;

/// The parts of a message that come from the code, and so are the same in every language.
const FROM_THE_CODE: [&str; 4] = ["location", "source", "comment", "extracomment"];

/// An edit within a message.
struct FormEdit<'a> {
    /// The numerus form, if it is about one.
    index: Option<usize>,
    value: Option<&'a str>,
}

pub fn edited(target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
    let numerus_forms = Scheme::Qt.forms(target.locale).len();
    let source = open(source.text)?;
    let originals = Messages::of(source.root_element())?;
    let is_blank = target.text.trim().is_empty();
    let new =
        if is_blank { new_file(&originals, target.locale, numerus_forms)? } else { String::new() };
    let document = open(parse::or_new(target.text, &new))?;
    let messages = Messages::of(document.root_element())?;
    let mut writer = Writer::new(messages.root, originals.root, numerus_forms);

    let by_message = latest(edits).map(|(key, value)| {
        let (key, index) = split_key(key);
        (key, FormEdit { index, value })
    });
    for (key, edits) in grouped(by_message) {
        let (own, original) = (messages.get(key), originals.current(key));
        if !(target.is_source && own.is_some_and(|own| changes_nothing(&own.originals(), &edits))) {
            writer.edit(key, own, original, &edits)?;
        }
    }
    writer.editor.finish()
}

/// `target` with the translations of `keys` marked as unfinished, or finished.
pub fn set_unfinished(
    target: File,
    keys: &[&str],
    is_unfinished: bool,
) -> Result<String, CatalogError> {
    if keys.is_empty() {
        return Ok(target.text.into());
    }
    let document = open(target.text)?;
    let messages = Messages::of(document.root_element())?;
    let mut editor = Editor::new(messages.root, messages.root);
    for (key, indexes) in grouped(keys.iter().map(|key| split_key(key))) {
        let Some(message) = messages.get(key) else { continue };
        let mut forms = message.forms();
        for index in indexes.into_iter().map(Option::unwrap_or_default) {
            if let Some(form) = forms.get_mut(index) {
                form.is_unfinished = is_unfinished && !form.text.is_empty();
            }
        }
        if forms != message.forms() {
            set_state(&mut editor, message, &forms);
        }
    }
    editor.finish()
}

fn changes_nothing(values: &[String], edits: &[FormEdit]) -> bool {
    edits.iter().all(|edit| values.get(edit.index.unwrap_or(0)).map(String::as_str) == edit.value)
}

/// The source's file with every translation emptied, as lupdate would make it for `locale`.
fn new_file(source: &Messages, locale: &str, numerus_forms: usize) -> Result<String, CatalogError> {
    let mut editor = Editor::new(source.root, source.root);
    editor.set_attribute(source.root, "language", &locale.replace('-', "_"));
    for context in children(source.root, "context") {
        let is_current = |element: &Node| {
            let translation = child(*element, "translation");
            !Message { key: String::new(), element: *element, translation }.is_obsolete()
        };
        let (current, obsolete): (Vec<_>, Vec<_>) =
            children(context, "message").partition(is_current);
        if current.is_empty() {
            editor.remove(context);
            continue;
        }
        obsolete.into_iter().for_each(|message| editor.remove(message));
        for message in current {
            let own_parts =
                elements(message).filter(|&part| !FROM_THE_CODE.contains(&node::name(part)));
            own_parts.for_each(|part| editor.remove(part));
            let forms = if message.attribute("numerus") == Some("yes") { numerus_forms } else { 1 };
            add_translation(
                &mut editor,
                Position::In(message),
                message,
                &vec![Translation::default(); forms],
            );
        }
    }
    editor.finish()
}

struct Writer<'a> {
    editor: Editor<'a>,
    root: Node<'a>,
    /// How many forms the target's language has.
    numerus_forms: usize,
    /// Where new messages go, by the name of their context.
    contexts: HashMap<String, Position<'a>>,
}

impl<'a> Writer<'a> {
    fn new(root: Node<'a>, source: Node<'a>, numerus_forms: usize) -> Self {
        let contexts =
            children(root, "context").map(|it| (context_name(it), Position::In(it))).collect();
        Self { editor: Editor::new(root, source), root, numerus_forms, contexts }
    }

    fn edit(
        &mut self,
        key: &str,
        own: Option<&Message<'a>>,
        original: Option<&Message<'a>>,
        edits: &[FormEdit],
    ) -> Result<(), CatalogError> {
        let fits = |message: &&Message| {
            edits.iter().all(|it| it.value.is_none() || it.index.is_some() == message.is_numerus())
        };
        let (at, writes) =
            (own.map_or(self.root, |own| own.element), edits.iter().any(|it| it.value.is_some()));
        let refuse = |cause: String| unwritable(at, key, cause);
        if let Some(own) = own.filter(fits) {
            let forms = self.changed(own, own.forms(), edits).map_err(refuse)?;
            if !writes && original.is_none() && forms.iter().all(|form| form.text.is_empty()) {
                self.editor.remove(own.element);
            } else {
                self.update(own, &forms);
            }
        } else if writes {
            let original = original
                .filter(fits)
                .ok_or_else(|| refuse("the source has no such message".into()))?;
            let forms =
                self.changed(original, vec![Translation::default()], edits).map_err(refuse)?;
            // A message that gained or lost its plural would otherwise be there twice.
            own.inspect(|own| self.editor.remove(own.element));
            self.add(original, &forms);
        }
        Ok(())
    }

    /// The `forms` of `message` after `edits`.
    fn changed(
        &self,
        message: &Message,
        mut forms: Vec<Translation<'a>>,
        edits: &[FormEdit],
    ) -> Result<Vec<Translation<'a>>, String> {
        let (before, needed) =
            (forms.clone(), if message.is_numerus() { self.numerus_forms } else { 1 });
        for edit in edits.iter().filter(|edit| edit.index.is_some() == message.is_numerus()) {
            let index = edit.index.unwrap_or(0);
            if edit.value.is_some() && index >= forms.len() {
                if index >= needed {
                    return Err(format!("Qt gives this language {needed} numerus forms"));
                }
                forms.resize(needed, Translation::default());
            }
            if let Some(form) = forms.get_mut(index) {
                (form.text, form.is_unfinished) = (edit.value.unwrap_or_default().into(), false);
            }
        }
        if forms != before {
            forms.resize(forms.len().max(needed), Translation::default());
        }
        Ok(forms)
    }

    fn update(&mut self, message: &Message<'a>, forms: &[Translation]) {
        let before = message.forms();
        if forms == before {
            return;
        }
        let Some(translation) = message.translation else {
            return add_translation(
                &mut self.editor,
                Position::In(message.element),
                message.element,
                forms,
            );
        };
        set_state(&mut self.editor, message, forms);
        for (index, form) in forms.iter().enumerate() {
            match form.element {
                Some(_) if before[index].text == form.text => {}
                Some(element) => self.editor.set_content(element, &text::encode(&form.text)),
                None => self.editor.add(Position::In(translation), numerus_form(form)),
            }
        }
    }

    fn add(&mut self, original: &Message<'a>, forms: &[Translation]) {
        let name = original.element.parent().map(context_name).unwrap_or_default();
        let context = *self.contexts.entry(name).or_insert_with_key(|name| {
            let context = self.editor.open(Position::In(self.root), "context", &[]);
            self.editor.add(context, format!("<name>{}</name>", text::encode(name)));
            context
        });
        let message = self.editor.open(context, "message", &node::attributes(original.element));
        for part in elements(original.element).filter(|&part| is_portable(part)) {
            let (name, attributes) = (node::name(part), node::attributes(part));
            self.editor.add(
                message,
                markup::element(name, &attributes, &text::encode(&text::decode(part))),
            );
        }
        add_translation(&mut self.editor, message, original.element, forms);
    }
}

/// Whether a part of the source's message holds in another place. A relative location does not.
fn is_portable(part: Node) -> bool {
    let is_relative = part.attribute("line").is_some_and(|line| line.starts_with(['+', '-']));
    FROM_THE_CODE.contains(&node::name(part)) && !is_relative
}

/// Adds the `<translation>` for a message like `model`.
fn add_translation<'a>(
    editor: &mut Editor<'a>,
    slot: Position<'a>,
    model: Node,
    forms: &[Translation],
) {
    let attributes =
        if is_unfinished(forms) { vec![("type".into(), "unfinished")] } else { Vec::new() };
    if model.attribute("numerus") == Some("yes") {
        let translation = editor.open(slot, "translation", &attributes);
        forms.iter().for_each(|form| editor.add(translation, numerus_form(form)));
    } else {
        let xml: String = forms.iter().map(|form| text::encode(&form.text)).collect();
        editor.add(
            slot,
            format!("{}{xml}</translation>", markup::start_tag("translation", &attributes)),
        );
    }
    if let Some(list) = unfinished_forms(forms) {
        editor.add(slot, markup::element(UNFINISHED_FORMS, &[], &list));
    }
}

fn numerus_form(form: &Translation) -> String {
    format!("<numerusform>{}</numerusform>", text::encode(&form.text))
}

/// Marks `message` as finished or not, to agree with its `forms`.
fn set_state<'a>(editor: &mut Editor<'a>, message: &Message<'a>, forms: &[Translation]) {
    let Some(translation) = message.translation else { return };
    if is_unfinished(forms) {
        editor.set_attribute(translation, "type", "unfinished");
    } else {
        editor.remove_attribute(translation, "type");
    }
    match (child(message.element, UNFINISHED_FORMS), unfinished_forms(forms)) {
        (Some(old), Some(list)) => editor.set_content(old, &list),
        (Some(old), None) => editor.remove(old),
        (None, Some(list)) => {
            editor.add(Position::After(translation), markup::element(UNFINISHED_FORMS, &[], &list))
        }
        (None, None) => {}
    }
}

fn is_unfinished(forms: &[Translation]) -> bool {
    forms.iter().any(|form| form.is_unfinished || form.text.is_empty())
}

/// The list of unfinished forms, for an unfinished message in which some text is finished.
fn unfinished_forms(forms: &[Translation]) -> Option<String> {
    let has_finished_text = forms.iter().any(|form| !form.is_unfinished && !form.text.is_empty());
    if !is_unfinished(forms) || !has_finished_text {
        return None;
    }
    let indexes = (0..forms.len())
        .filter(|&index| forms[index].is_unfinished || forms[index].text.is_empty());
    Some(indexes.map(|index| index.to_string()).collect::<Vec<_>>().join(" "))
}
