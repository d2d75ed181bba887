//! Walks the elements of a part. What each of them means is for the format to say.

use super::error::{PackageError, check_limit};
use super::paragraph::{Escaping, MAX_PARAGRAPH_BYTES, StyledParagraph};
use super::parts::PartLayouts;
use super::xml::{Element, ElementExt};
use crate::document::prose::LayoutBuilder;
use crate::message::Layout;
use roxmltree::Attribute;

/// A note in a text box in a paragraph makes three. Each level holds a copy of those inside it.
const MAX_NESTED_PARAGRAPHS: usize = 6;

/// What is to be done with an element's content.
pub enum ElementReading<'x> {
    Copy,
    Children,
    Paragraph(StyledParagraph<'x>),
}

impl<'x> ElementReading<'x> {
    /// For an element that holds only text.
    pub fn text(element: Element<'x>) -> Self {
        Self::Paragraph(StyledParagraph::plain(
            element.content(),
            &element.own_text(),
            Escaping::Content,
        ))
    }
}

/// What is to be done with an attribute's value.
pub enum AttributeReading {
    Copy,
    Prose,
    /// Prose of which the format allows only so much.
    ShortProse {
        max_chars: usize,
    },
}

/// The elements and attributes of a format.
pub trait Vocabulary {
    /// It is asked about the elements in the order in which they stand.
    fn element<'x>(&mut self, element: Element<'x>) -> ElementReading<'x>;

    /// It is asked about the attributes of an element before the element itself.
    fn attribute(&mut self, element: Element, attribute: &Attribute) -> AttributeReading;
}

/// Lays out the part `name`, whose root element is `root`, and adds it to `parts`.
pub fn lay_out(
    name: &str,
    root: Element,
    vocabulary: &mut dyn Vocabulary,
    parts: &mut PartLayouts,
) -> Result<(), PackageError> {
    let text = root.document().input_text();
    let mut builder = LayoutBuilder::new(text, 0);
    PartWalk { vocabulary, parts, nesting: 0 }.element(root, &mut builder)?;
    parts.push(name, text.len(), builder.finish(text.len()))
}

struct PartWalk<'w> {
    vocabulary: &'w mut dyn Vocabulary,
    parts: &'w mut PartLayouts,
    /// How many paragraphs hold the element at hand.
    nesting: usize,
}

impl PartWalk<'_> {
    fn element(
        &mut self,
        element: Element,
        builder: &mut LayoutBuilder,
    ) -> Result<(), PackageError> {
        for attribute in element.attributes() {
            let max_chars = match self.vocabulary.attribute(element, &attribute) {
                AttributeReading::Copy => continue,
                AttributeReading::Prose => usize::MAX,
                AttributeReading::ShortProse { max_chars } => max_chars,
            };
            let mut value = StyledParagraph::attribute(&attribute);
            value.max_chars = max_chars;
            if value.has_words() {
                self.paragraph(value, element, builder)?;
            }
        }
        match self.vocabulary.element(element) {
            ElementReading::Copy => Ok(()),
            ElementReading::Paragraph(paragraph)
                if paragraph.has_words() || paragraph.is_cut_off() =>
            {
                self.paragraph(paragraph, element, builder)
            }
            // A paragraph with no words of its own may still hold a picture or a text box.
            ElementReading::Children | ElementReading::Paragraph(_) => {
                element.elements().try_for_each(|child| self.element(child, builder))
            }
        }
    }

    fn paragraph(
        &mut self,
        paragraph: StyledParagraph,
        element: Element,
        builder: &mut LayoutBuilder,
    ) -> Result<(), PackageError> {
        check_limit(paragraph.size(), MAX_PARAGRAPH_BYTES, "bytes in one paragraph")?;
        self.parts.count_paragraph(paragraph.prose_bytes())?;
        self.nesting += 1;
        check_limit(self.nesting, MAX_NESTED_PARAGRAPHS, "paragraphs inside one another")?;
        let span = paragraph.span.clone();
        let text = element.document().input_text();
        builder.put(span, paragraph.into_layout(text, &mut |inner| self.nested(inner))?);
        self.nesting -= 1;
        Ok(())
    }

    fn nested(&mut self, element: Element) -> Result<Layout, PackageError> {
        let mut builder =
            LayoutBuilder::new(element.document().input_text(), element.range().start);
        self.element(element, &mut builder)?;
        Ok(builder.finish(element.range().end))
    }
}
