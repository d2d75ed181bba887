//! The messages of one `.ts` file, by their keys.

use std::collections::HashMap;

use super::text;
use crate::catalog::CatalogError;
use crate::catalog::limits::KeyBudget;
use crate::catalog::text_keys::{SEPARATOR, message_key};
use crate::catalog::xml::node::{self, XmlNode, child, children, invalid};
use crate::catalog::xml::parse;

/// Qt marks a whole message as unfinished, while we write a plural form by form. This element, of
/// a kind that Qt's tools keep and ignore, lists the forms that the mark is about.
pub const UNFINISHED_FORMS: &str = "extra-unfinished-forms";

/// All messages of one file.
pub struct QtMessages<'a> {
    pub root: XmlNode<'a>,
    /// One for each key. Of duplicates, lrelease takes the first that is not obsolete.
    pub list: Vec<QtMessage<'a>>,
    by_key: HashMap<String, usize>,
}

/// A `<message>`.
pub struct QtMessage<'a> {
    pub key: String,
    pub element: XmlNode<'a>,
    pub translation: Option<XmlNode<'a>>,
}

/// A message's translation, or one form of it if it is a *numerus*, which is Qt's word for a
/// plural.
#[derive(Clone, Default, PartialEq)]
pub struct QtForm<'a> {
    /// `None` while the file has no element for it.
    pub element: Option<XmlNode<'a>>,
    pub text: String,
    /// Never set where there is no text.
    pub is_unfinished: bool,
}

impl QtForm<'_> {
    /// Whether it has a text that Qt shows.
    pub fn is_finished(&self) -> bool {
        !self.is_unfinished && !self.text.is_empty()
    }
}

impl<'a> QtMessages<'a> {
    /// The messages in all contexts under `root`.
    pub fn of(root: XmlNode<'a>) -> Result<Self, CatalogError> {
        let mut messages = Self { root, list: Vec::new(), by_key: HashMap::new() };
        let mut budget = KeyBudget::default();
        for context in children(root, "context") {
            let name = context_name(context);
            for element in children(context, "message") {
                let (key, translation) = (key_of(element, &name), child(element, "translation"));
                let forms = translation.map_or(0, |it| node::elements(it).count());
                // Each form repeats the key and the notes.
                let length = key.len() + element.range().len();
                budget.spend(length, forms.max(1)).map_err(|cause| invalid(element, cause))?;
                messages.add(QtMessage { key, element, translation });
            }
        }
        Ok(messages)
    }

    /// The message of `key`, even if it is obsolete.
    pub fn get(&self, key: &str) -> Option<&QtMessage<'a>> {
        self.by_key.get(key).map(|&index| &self.list[index])
    }

    /// The message of `key`, unless it is obsolete.
    pub fn current(&self, key: &str) -> Option<&QtMessage<'a>> {
        self.get(key).filter(|message| !message.is_obsolete())
    }

    fn add(&mut self, message: QtMessage<'a>) {
        match self.by_key.get(&message.key) {
            Some(&index) if self.list[index].is_obsolete() => self.list[index] = message,
            Some(_) => {}
            None => {
                self.by_key.insert(message.key.clone(), self.list.len());
                self.list.push(message);
            }
        }
    }
}

/// The name of a `<context>`, which is mostly that of a class.
pub fn context_name(context: XmlNode) -> String {
    text_of(context, "name")
}

/// A file with no messages.
const EMPTY: &str =
    "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<!DOCTYPE TS>\n<TS version=\"2.1\">\n</TS>\n";

/// The document in `text`, which may be blank.
pub fn parse_file(text: &str) -> Result<roxmltree::Document<'_>, CatalogError> {
    parse::document(parse::or_new(text, EMPTY), "TS")
}

/// Whether a `<message>` is a plural.
pub fn is_numerus(message: XmlNode) -> bool {
    message.attribute("numerus") == Some("yes")
}

/// Whether a `<message>` is no longer in the code.
pub fn is_obsolete(message: XmlNode) -> bool {
    let state = child(message, "translation").and_then(|translation| translation.attribute("type"));
    matches!(state, Some("vanished" | "obsolete"))
}

fn key_of(message: XmlNode, context: &str) -> String {
    if let Some(id) = message.attribute("id").filter(|id| !id.is_empty()) {
        return message_key(None, id);
    }
    let (source, disambiguation) = (text_of(message, "source"), text_of(message, "comment"));
    if disambiguation.is_empty() {
        return message_key(Some(context), &source);
    }
    message_key(Some(context), &format!("{source}{SEPARATOR}{disambiguation}"))
}

fn text_of(parent: XmlNode, name: &str) -> String {
    child(parent, name).map(text::decode).unwrap_or_default()
}

impl<'a> QtMessage<'a> {
    /// Whether it is a plural.
    pub fn is_numerus(&self) -> bool {
        is_numerus(self.element)
    }

    /// Whether it is no longer in the code.
    pub fn is_obsolete(&self) -> bool {
        is_obsolete(self.element)
    }

    /// Where its source text stands.
    pub fn offset(&self) -> usize {
        child(self.element, "source").unwrap_or(self.element).range().start
    }

    /// The text that the code has.
    pub fn source_text(&self) -> String {
        text_of(self.element, "source")
    }

    /// The disambiguation and the developer's comment.
    pub fn description(&self) -> Option<String> {
        let notes =
            ["comment", "extracomment"].map(|name| child(self.element, name).and_then(node::note));
        let notes: Vec<String> = notes.into_iter().flatten().collect();
        if notes.is_empty() { None } else { Some(notes.join("\n")) }
    }

    /// Its texts, when its file is the source. A finished translation there is the real wording, as
    /// it is for English plurals and for messages with ids.
    pub fn texts_as_source(&self) -> Vec<String> {
        let forms = self.forms();
        if !forms.iter().all(QtForm::is_finished) {
            return vec![self.source_text()];
        }
        forms.into_iter().map(|form| form.text).collect()
    }

    /// Its numerus forms, or else its one translation. There is at least one.
    pub fn forms(&self) -> Vec<QtForm<'a>> {
        let elements: Vec<XmlNode> = match self.translation {
            Some(translation) if self.is_numerus() => {
                children(translation, "numerusform").collect()
            }
            translation => translation.into_iter().collect(),
        };
        let listed = child(self.element, UNFINISHED_FORMS).map(node::text);
        let is_listed = |index: usize| {
            listed.as_ref().is_none_or(|list| list.split(' ').any(|it| it.parse() == Ok(index)))
        };
        let form = |(index, element): (usize, XmlNode<'a>)| {
            // The first of several lengths is the one that is usually shown.
            let element = child(element, "lengthvariant").unwrap_or(element);
            let text = text::decode(element);
            let is_unfinished = self.state().is_some() && is_listed(index) && !text.is_empty();
            QtForm { element: Some(element), text, is_unfinished }
        };
        let forms: Vec<_> = elements.into_iter().enumerate().map(form).collect();
        if forms.is_empty() { vec![QtForm::default()] } else { forms }
    }

    fn state(&self) -> Option<&'a str> {
        self.translation?.attribute("type")
    }
}
