//! Small changes to a part, which leave all its other bytes as they are.

use super::{Element, ElementExt, parse, without_entities};
use crate::document::package::PackageError;
use crate::document::prose::{LayoutBuilder, Span};
use crate::message::Layout;

/// Changes that do not overlap. Their values are written as they are given.
#[derive(Default)]
pub struct Edits {
    changes: Vec<XmlEdit>,
}

struct XmlEdit {
    span: Span,
    xml: String,
}

/// The `text` of the part `name`, with the changes that `edit` asks for, given its root element.
pub fn edited(
    name: &str,
    text: &str,
    edit: impl FnOnce(Element, &mut Edits),
) -> Result<String, PackageError> {
    let mut edits = Edits::default();
    edit(parse(name, &without_entities(text))?.root_element(), &mut edits);
    edits.changes.sort_by_key(|change| change.span.start);
    let mut builder = LayoutBuilder::new(text, 0);
    for XmlEdit { span, xml } in edits.changes {
        builder.put(span, Layout::copied(&xml));
    }
    Ok(builder.finish(text.len()).original())
}

impl Edits {
    pub fn replace(&mut self, span: Span, xml: &str) {
        self.changes.push(XmlEdit { span, xml: xml.into() });
    }

    /// Sets or adds the attribute that is spelled `name`, such as `xml:lang`.
    pub fn set_attribute(&mut self, element: Element, name: &str, value: &str) {
        let mut attributes = element.attributes();
        if let Some(old) = attributes.find(|old| element.source(old.range_qname()) == name) {
            self.replace(old.range_value(), value);
        } else {
            let end = element.content().start;
            let end = end - if is_empty_tag(element) { "/>".len() } else { ">".len() };
            self.replace(end..end, &format!(" {name}=\"{value}\""));
        }
    }

    pub fn set_content(&mut self, element: Element, xml: &str) {
        self.put_inside(element, element.content(), xml);
    }

    pub fn prepend_child(&mut self, parent: Element, xml: &str) {
        let start = parent.content().start;
        self.put_inside(parent, start..start, xml);
    }

    pub fn append_child(&mut self, parent: Element, xml: &str) {
        let end = parent.content().end;
        self.put_inside(parent, end..end, xml);
    }

    fn put_inside(&mut self, parent: Element, span: Span, xml: &str) {
        if is_empty_tag(parent) {
            let end = parent.range().end;
            self.replace(end - "/>".len()..end, &format!(">{xml}{}", parent.end_tag()));
        } else {
            self.replace(span, xml);
        }
    }
}

fn is_empty_tag(element: Element) -> bool {
    element.start_tag().ends_with("/>")
}
