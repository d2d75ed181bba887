//! Edits to a `.ts` file, which leave it as lupdate and Linguist would.

use std::collections::HashMap;

use super::messages::{
    QtForm, QtMessage, QtMessages, UNFINISHED_FORMS, context_name, is_numerus, is_obsolete,
    parse_file,
};
use super::text;
use crate::catalog::edits::{MessageEdits, by_message, grouped, writes_any};
use crate::catalog::text_keys::{FormEdit, split_key};
use crate::catalog::xml::editor::{Editor, InsertionPoint};
use crate::catalog::xml::markup::{self, attribute};
use crate::catalog::xml::node::{self, XmlNode, child, children, elements, unwritable};
use crate::catalog::{CatalogError, Edit, File};
use crate::message::plural::Scheme;

/// The parts of a message that come from the code, and so are the same in every language.
const FROM_THE_CODE: [&str; 4] = ["location", "source", "comment", "extracomment"];

/// The text of `target` with `edits` made.
pub fn write(target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
    let numerus_forms = Scheme::Qt.forms(target.locale).len();
    let source_document = parse_file(source.text)?;
    let source = QtMessages::of(source_document.root_element())?;
    let text = if target.is_blank() {
        &new_file(source.root, target.locale, numerus_forms)?
    } else {
        target.text
    };
    let document = parse_file(text)?;
    let messages = QtMessages::of(document.root_element())?;
    let mut writer = Writer::new(messages.root, source.root, numerus_forms);
    for MessageEdits { name: key, edits } in by_message(edits, split_key) {
        let in_target = messages.get(key);
        // A source's text may be its `<source>`, which must not be copied into a translation.
        let is_unchanged =
            |message: &QtMessage| changes_nothing(&message.texts_as_source(), &edits);
        if target.is_source && in_target.is_some_and(is_unchanged) {
            continue;
        }
        let at = in_target.map_or(messages.root, |message| message.element);
        let edited = writer.edit(in_target, source.current(key), &edits);
        edited.map_err(|cause| unwritable(at, key, cause))?;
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
    let document = parse_file(target.text)?;
    let messages = QtMessages::of(document.root_element())?;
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

fn changes_nothing(texts: &[String], edits: &[FormEdit]) -> bool {
    edits.iter().all(|edit| texts.get(edit.part.unwrap_or(0)).map(String::as_str) == edit.value)
}

/// The source's file with every translation emptied, as lupdate would make it for `locale`.
fn new_file(source: XmlNode, locale: &str, numerus_forms: usize) -> Result<String, CatalogError> {
    let mut editor = Editor::new(source, source);
    editor.set_attribute(source, "language", &locale.replace('-', "_"));
    for context in children(source, "context") {
        if children(context, "message").all(is_obsolete) {
            editor.remove(context);
            continue;
        }
        for message in children(context, "message") {
            if is_obsolete(message) {
                editor.remove(message);
                continue;
            }
            for part in elements(message).filter(|&part| !is_from_the_code(part)) {
                editor.remove(part);
            }
            let count = if is_numerus(message) { numerus_forms } else { 1 };
            let forms = vec![QtForm::default(); count];
            add_translation(&mut editor, InsertionPoint::In(message), message, &forms);
        }
    }
    editor.finish()
}

struct Writer<'a> {
    editor: Editor<'a>,
    root: XmlNode<'a>,
    /// How many forms the target's language has.
    numerus_forms: usize,
    /// Where new messages go, by the name of their context.
    contexts: HashMap<String, InsertionPoint<'a>>,
}

impl<'a> Writer<'a> {
    fn new(root: XmlNode<'a>, source: XmlNode<'a>, numerus_forms: usize) -> Self {
        let contexts = children(root, "context");
        let contexts = contexts.map(|it| (context_name(it), InsertionPoint::In(it))).collect();
        Self { editor: Editor::new(root, source), root, numerus_forms, contexts }
    }

    /// Makes the `edits` to one message, which either file may lack. The error says why it cannot.
    fn edit(
        &mut self,
        in_target: Option<&QtMessage<'a>>,
        in_source: Option<&QtMessage<'a>>,
        edits: &[FormEdit],
    ) -> Result<(), String> {
        let has_place = |message: &&QtMessage| {
            edits.iter().all(|edit| edit.value.is_none() || fits(edit, message))
        };
        if let Some(message) = in_target.filter(has_place) {
            let forms = self.edited_forms(message, message.forms(), edits)?;
            let is_emptied = !writes_any(edits) && forms.iter().all(|form| form.text.is_empty());
            // While the code has a message, lupdate keeps it, with an empty translation.
            if is_emptied && in_source.is_none() {
                self.editor.remove(message.element);
            } else {
                self.update(message, &forms);
            }
        } else if writes_any(edits) {
            let in_source = in_source.filter(has_place).ok_or("the source has no such message")?;
            let forms = self.edited_forms(in_source, vec![QtForm::default()], edits)?;
            // A message that gained or lost its plural would otherwise be there twice.
            if let Some(message) = in_target {
                self.editor.remove(message.element);
            }
            self.add(in_source.element, &forms);
        }
        Ok(())
    }

    /// The `forms` of `message` after `edits`. Any change gives it all that the language needs.
    fn edited_forms(
        &self,
        message: &QtMessage,
        mut forms: Vec<QtForm<'a>>,
        edits: &[FormEdit],
    ) -> Result<Vec<QtForm<'a>>, String> {
        let before = forms.clone();
        let needed = if message.is_numerus() { self.numerus_forms } else { 1 };
        for edit in edits.iter().filter(|edit| fits(edit, message)) {
            let index = edit.part.unwrap_or(0);
            if edit.value.is_some() && index >= forms.len() {
                if index >= needed {
                    return Err(format!("Qt gives this language {needed} numerus forms"));
                }
                forms.resize(needed, QtForm::default());
            }
            if let Some(form) = forms.get_mut(index) {
                form.text = edit.value.unwrap_or_default().into();
                form.is_unfinished = false;
            }
        }
        if forms != before {
            forms.resize(forms.len().max(needed), QtForm::default());
        }
        Ok(forms)
    }

    fn update(&mut self, message: &QtMessage<'a>, forms: &[QtForm]) {
        let before = message.forms();
        if forms == before {
            return;
        }
        let Some(translation) = message.translation else {
            let end = InsertionPoint::In(message.element);
            add_translation(&mut self.editor, end, message.element, forms);
            return;
        };
        set_state(&mut self.editor, message, forms);
        for (index, form) in forms.iter().enumerate() {
            match form.element {
                Some(_) if before[index].text == form.text => {}
                Some(element) => self.editor.set_content(element, &text::encode(&form.text)),
                None => self.editor.add(InsertionPoint::In(translation), numerus_form(form)),
            }
        }
    }

    /// Adds a copy of the source's `<message>`, with `forms` for its translation.
    fn add(&mut self, in_source: XmlNode<'a>, forms: &[QtForm]) {
        let context = self.context(in_source.parent().map(context_name).unwrap_or_default());
        let message = self.editor.open(context, "message", &node::attributes(in_source));
        for part in elements(in_source).filter(|&part| is_portable(part)) {
            let content = text::encode(&text::decode(part));
            let xml = markup::element(node::name(part), &node::attributes(part), &content);
            self.editor.add(message, xml);
        }
        add_translation(&mut self.editor, message, in_source, forms);
    }

    /// The end of the context `name`, which is added if need be.
    fn context(&mut self, name: String) -> InsertionPoint<'a> {
        *self.contexts.entry(name).or_insert_with_key(|name| {
            let context = self.editor.open(InsertionPoint::In(self.root), "context", &[]);
            self.editor.add(context, format!("<name>{}</name>", text::encode(name)));
            context
        })
    }
}

/// Whether `edit` names a form if `message` is a plural, and none if it is not.
fn fits(edit: &FormEdit, message: &QtMessage) -> bool {
    edit.part.is_some() == message.is_numerus()
}

fn is_from_the_code(part: XmlNode) -> bool {
    FROM_THE_CODE.contains(&node::name(part))
}

/// Whether a part of the source's message can be copied. A location that is relative to the message
/// before it cannot.
fn is_portable(part: XmlNode) -> bool {
    let is_relative = part.attribute("line").is_some_and(|line| line.starts_with(['+', '-']));
    is_from_the_code(part) && !is_relative
}

/// Adds the `<translation>` for a `<message>` like `model`.
fn add_translation<'a>(
    editor: &mut Editor<'a>,
    point: InsertionPoint<'a>,
    model: XmlNode,
    forms: &[QtForm],
) {
    let mut attributes = Vec::new();
    if !forms.iter().all(QtForm::is_finished) {
        attributes.push(attribute("type", "unfinished"));
    }
    if is_numerus(model) {
        let translation = editor.open(point, "translation", &attributes);
        for form in forms {
            editor.add(translation, numerus_form(form));
        }
    } else {
        let start_tag = markup::start_tag("translation", &attributes);
        let xml: String = forms.iter().map(|form| text::encode(&form.text)).collect();
        editor.add(point, format!("{start_tag}{xml}</translation>"));
    }
    if let Some(list) = unfinished_forms(forms) {
        editor.add(point, markup::element(UNFINISHED_FORMS, &[], &list));
    }
}

fn numerus_form(form: &QtForm) -> String {
    format!("<numerusform>{}</numerusform>", text::encode(&form.text))
}

/// Marks `message` as finished or not, to agree with its `forms`.
fn set_state<'a>(editor: &mut Editor<'a>, message: &QtMessage<'a>, forms: &[QtForm]) {
    let Some(translation) = message.translation else { return };
    if forms.iter().all(QtForm::is_finished) {
        editor.remove_attribute(translation, "type");
    } else {
        editor.set_attribute(translation, "type", "unfinished");
    }
    match (child(message.element, UNFINISHED_FORMS), unfinished_forms(forms)) {
        (Some(old), Some(list)) => editor.set_content(old, &list),
        (Some(old), None) => editor.remove(old),
        (None, Some(list)) => {
            let xml = markup::element(UNFINISHED_FORMS, &[], &list);
            editor.add(InsertionPoint::After(translation), xml);
        }
        (None, None) => {}
    }
}

/// The indexes of the unfinished forms, as [`UNFINISHED_FORMS`] lists them. `None` if all forms are
/// finished or none is, since Qt's own mark then says it all.
fn unfinished_forms(forms: &[QtForm]) -> Option<String> {
    let unfinished = (0..forms.len()).filter(|&index| !forms[index].is_finished());
    let indexes: Vec<String> = unfinished.map(|index| index.to_string()).collect();
    if indexes.is_empty() || indexes.len() == forms.len() { None } else { Some(indexes.join(" ")) }
}
