//! DrawingML's paragraphs: all text on slides and in speaker notes, shapes, charts and diagrams.

use super::properties;
use crate::document::package::paragraph::{Escaping, Markup, MarkupKind, StyledParagraph};
use crate::document::package::xml::{Element, ElementExt};

/// Reads an `a:p` element.
pub fn paragraph(element: Element) -> StyledParagraph {
    let is_content = |child: &Element| !["pPr", "endParaRPr"].contains(&child.local_name());
    let children: Vec<_> = element.elements().filter(is_content).collect();
    let start = children.first().map_or(0, |first| first.range().start);
    let end = children.last().map_or(0, |last| last.range().end);
    let mut paragraph = StyledParagraph::new(start..end, Escaping::Content);
    for child in children {
        match child.local_name() {
            "r" => {
                let text = child.child("t").map(ElementExt::own_text).unwrap_or_default();
                paragraph.push_text(&text, properties::run_style(child));
            }
            "br" => paragraph.push(Markup::new(MarkupKind::Break, child.xml())),
            // A field, such as the slide's number, or an equation.
            _ => paragraph.push(Markup::new(MarkupKind::Word, child.xml())),
        }
    }
    paragraph
}

/// Whether a shape of a layout or a master is a placeholder that only says "Click to add text".
pub fn is_prompt(shape: Element) -> bool {
    let placeholder = shape.all("ph").next();
    placeholder.is_some_and(|placeholder| !matches!(placeholder.value("type"), Some("ftr" | "hdr")))
}
