//! The messages of one `.ts` file, by their keys.

use std::collections::HashMap;

use super::text;
use crate::catalog::CatalogError;
use crate::catalog::text_keys::{SEPARATOR, message_key};
use crate::catalog::xml::keys::Budget;
use crate::catalog::xml::node::{self, Node, child, children, invalid};

/// Qt marks a whole message as unfinished, while we write a plural form by form. This element, of
/// a kind that Qt's tools keep and ignore, lists the forms that the mark is about.
pub const UNFINISHED_FORMS: &str = "extra-unfinished-forms";

pub struct Messages<'a> {
    pub root: Node<'a>,
    /// One for each key. Of duplicates, lrelease takes the first that is not obsolete.
    pub list: Vec<Message<'a>>,
    by_key: HashMap<String, usize>,
}

pub struct Message<'a> {
    pub key: String,
    pub element: Node<'a>,
    pub translation: Option<Node<'a>>,
}

/// A message's translation, or one numerus form of it.
#[derive(Clone, Default, PartialEq)]
pub struct Translation<'a> {
    /// `None` while the file has no element for it.
    pub element: Option<Node<'a>>,
    pub text: String,
    /// Never set where there is no text.
    pub is_unfinished: bool,
}

impl<'a> Messages<'a> {
    pub fn of(root: Node<'a>) -> Result<Self, CatalogError> {
        let mut messages = Self { root, list: Vec::new(), by_key: HashMap::new() };
        let mut budget = Budget::default();
        for context in children(root, "context") {
            let name = context_name(context);
            for element in children(context, "message") {
                let (key, translation) = (key_of(element, &name), child(element, "translation"));
                let forms = translation.map_or(0, |it| node::elements(it).count());
                // Each form repeats the key and the notes.
                let length = key.len() + element.range().len();
                budget.spend(length, forms.max(1)).map_err(|cause| invalid(element, cause))?;
                messages.add(Message { key, element, translation });
            }
        }
        Ok(messages)
    }

    pub fn get(&self, key: &str) -> Option<&Message<'a>> {
        self.by_key.get(key).map(|&index| &self.list[index])
    }

    /// The message of `key`, unless it is obsolete.
    pub fn current(&self, key: &str) -> Option<&Message<'a>> {
        self.get(key).filter(|message| !message.is_obsolete())
    }

    fn add(&mut self, message: Message<'a>) {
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

pub fn context_name(context: Node) -> String {
    text_of(context, "name")
}

fn key_of(message: Node, context: &str) -> String {
    if let Some(id) = message.attribute("id").filter(|id| !id.is_empty()) {
        return message_key(None, id);
    }
    let (source, disambiguation) = (text_of(message, "source"), text_of(message, "comment"));
    if disambiguation.is_empty() {
        return message_key(Some(context), &source);
    }
    message_key(Some(context), &format!("{source}{SEPARATOR}{disambiguation}"))
}

fn text_of(parent: Node, name: &str) -> String {
    child(parent, name).map(text::decode).unwrap_or_default()
}

impl<'a> Message<'a> {
    pub fn is_numerus(&self) -> bool {
        self.element.attribute("numerus") == Some("yes")
    }

    /// Whether it is no longer in the code.
    pub fn is_obsolete(&self) -> bool {
        matches!(self.state(), Some("vanished" | "obsolete"))
    }

    pub fn offset(&self) -> usize {
        child(self.element, "source").unwrap_or(self.element).range().start
    }

    pub fn source_text(&self) -> String {
        text_of(self.element, "source")
    }

    /// The disambiguation and the developer's comment.
    pub fn description(&self) -> Option<String> {
        let notes =
            ["comment", "extracomment"].map(|name| child(self.element, name).and_then(node::note));
        let notes: Vec<String> = notes.into_iter().flatten().collect();
        (!notes.is_empty()).then(|| notes.join("\n"))
    }

    /// What a source file says. A finished translation there is the real wording, as it is for
    /// English plurals and for messages with ids.
    pub fn originals(&self) -> Vec<String> {
        let forms = self.forms();
        if forms.iter().any(|form| form.text.is_empty() || form.is_unfinished) {
            return vec![self.source_text()];
        }
        forms.into_iter().map(|form| form.text).collect()
    }

    /// Its numerus forms, or else its one translation. There is at least one.
    pub fn forms(&self) -> Vec<Translation<'a>> {
        let elements: Vec<Node> = match self.translation {
            Some(translation) if self.is_numerus() => {
                children(translation, "numerusform").collect()
            }
            translation => translation.into_iter().collect(),
        };
        let listed = child(self.element, UNFINISHED_FORMS).map(node::text);
        let is_listed = |index: usize| {
            listed.as_ref().is_none_or(|list| list.split(' ').any(|it| it.parse() == Ok(index)))
        };
        let form = |(index, element): (usize, Node<'a>)| {
            // The first of several lengths is the one that is usually shown.
            let element = child(element, "lengthvariant").unwrap_or(element);
            let text = text::decode(element);
            let is_unfinished = self.state().is_some() && is_listed(index) && !text.is_empty();
            Translation { element: Some(element), text, is_unfinished }
        };
        let forms: Vec<_> = elements.into_iter().enumerate().map(form).collect();
        if forms.is_empty() { vec![Translation::default()] } else { forms }
    }

    fn state(&self) -> Option<&'a str> {
        self.translation?.attribute("type")
    }
}
