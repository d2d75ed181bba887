//! Walks the elements of a part. What each of them means is for the format to say.

use super::error::{PackageError, check_limit};
use super::paragraph::{Escaping, MAX_PARAGRAPH_BYTES, Paragraph};
use super::parts::PartLayouts;
use super::xml::{Element, ElementExt};
use crate::document::prose::Draft;
use crate::message::Layout;
use roxmltree::Attribute;

/// A note in a text box in a paragraph makes three. Each level holds a copy of those inside it.
const MAX_NESTED_PARAGRAPHS: usize = 6;

/// What is to be done with an element's content.
pub enum Reading<'x> {
    Copy,
    Children,
    Paragraph(Paragraph<'x>),
}

impl<'x> Reading<'x> {
    /// For an element that holds only text.
    pub fn text(element: Element<'x>) -> Self {
        Self::Paragraph(Paragraph::plain(element.content(), &element.own_text(), Escaping::Content))
    }
}

/// The elements and attributes of a format.
pub trait Vocabulary {
    /// It is asked about the elements in the order in which they stand.
    fn element<'x>(&mut self, element: Element<'x>) -> Reading<'x>;

    /// The value of an attribute that people read.
    fn attribute<'x>(
        &mut self,
        element: Element<'x>,
        attribute: &Attribute,
    ) -> Option<Paragraph<'x>>;
}

/// Lays out the part `name`, whose root element is `root`, and adds it to `parts`.
pub fn lay_out(
    name: &str,
    root: Element,
    vocabulary: &mut dyn Vocabulary,
    parts: &mut PartLayouts,
) -> Result<(), PackageError> {
    let text = root.document().input_text();
    let mut draft = Draft::new(text, 0);
    Walk { vocabulary, parts, nesting: 0 }.element(root, &mut draft)?;
    parts.push(name, text.len(), draft.finish(text.len()))
}

struct Walk<'w> {
    vocabulary: &'w mut dyn Vocabulary,
    parts: &'w mut PartLayouts,
    /// How many paragraphs hold the element at hand.
    nesting: usize,
}

impl Walk<'_> {
    fn element(&mut self, element: Element, draft: &mut Draft) -> Result<(), PackageError> {
        for attribute in element.attributes() {
            if let Some(value) = self.vocabulary.attribute(element, &attribute)
                && value.has_words()
            {
                self.paragraph(value, element, draft)?;
            }
        }
        match self.vocabulary.element(element) {
            Reading::Copy => Ok(()),
            Reading::Paragraph(paragraph) if paragraph.has_words() || paragraph.is_cut_off() => {
                self.paragraph(paragraph, element, draft)
            }
            // A paragraph with no words of its own may still hold a picture or a text box.
            Reading::Children | Reading::Paragraph(_) => {
                element.elements().try_for_each(|child| self.element(child, draft))
            }
        }
    }

    fn paragraph(
        &mut self,
        paragraph: Paragraph,
        element: Element,
        draft: &mut Draft,
    ) -> Result<(), PackageError> {
        check_limit(paragraph.size(), MAX_PARAGRAPH_BYTES, "bytes in one paragraph")?;
        self.parts.count_paragraph(paragraph.prose_bytes())?;
        self.nesting += 1;
        check_limit(self.nesting, MAX_NESTED_PARAGRAPHS, "paragraphs inside one another")?;
        let span = paragraph.span.clone();
        let text = element.document().input_text();
        draft.put(span, paragraph.into_layout(text, &mut |inner| self.nested(inner))?);
        self.nesting -= 1;
        Ok(())
    }

    fn nested(&mut self, element: Element) -> Result<Layout, PackageError> {
        let mut draft = Draft::new(element.document().input_text(), element.range().start);
        self.element(element, &mut draft)?;
        Ok(draft.finish(element.range().end))
    }
}
