//! Word's paragraphs, in the body and in headers, footers, notes, comments and text boxes.

use super::fields::{self, OpenFields};
use super::properties;
use crate::document::package::paragraph::{
    Escaping, Markup, MarkupKind, RunStyle, StyledParagraph,
};
use crate::document::package::walk::ElementReading;
use crate::document::package::xml::{Element, ElementExt, Name, Namespace};
use crate::document::prose::Span;

/// The properties that a cover page may show, through a content control that is bound to them.
pub const SHOWN_PROPERTIES: [&str; 3] = ["description", "subject", "title"];
/// The paragraph styles of Word and of pandoc for blocks of code.
const CODE_STYLES: [&str; 4] = ["Code", "CodeBlock", "HTMLPreformatted", "SourceCode"];
/// Content controls of these kinds show a value that Word keeps elsewhere.
const VALUE_CONTROLS: [&str; 6] =
    ["bibliography", "checkbox", "citation", "comboBox", "date", "dropDownList"];

/// What is to be done with one of Word's elements. `fields` are those that are open before it.
pub fn reading<'x>(element: Element<'x>, fields: &mut OpenFields) -> ElementReading<'x> {
    match element.local_name() {
        "p" if is_code(element) => ElementReading::Copy,
        "p" => {
            let paragraph = StyledParagraph::new(after_properties(element), Escaping::Content);
            let mut reader = ParagraphReader { paragraph, fields };
            reader.children(element);
            ElementReading::Paragraph(reader.paragraph)
        }
        "del" | "moveFrom" => ElementReading::Copy,
        "sdt" if shows_value(element) => ElementReading::Copy,
        _ => ElementReading::Children,
    }
}

/// Whether a content control's `binding` is to one of the document's properties that we translate.
pub fn binds_shown_property(binding: Element) -> bool {
    let path = binding.value("xpath").unwrap_or_default();
    path.contains("coreProperties") && SHOWN_PROPERTIES.iter().any(|name| path.contains(name))
}

/// Whether the pattern of a list's numbers holds a word, as `Chapter %1` does. A bullet may be a
/// single letter.
pub fn is_worded_number(pattern: &str) -> bool {
    pattern.contains('%') && pattern.matches(char::is_alphabetic).count() > 2
}

struct ParagraphReader<'x, 'f> {
    paragraph: StyledParagraph<'x>,
    fields: &'f mut OpenFields,
}

impl<'x> ParagraphReader<'x, '_> {
    fn children(&mut self, parent: Element<'x>) {
        for child in parent.elements().skip_while(|child| is_properties(*child)) {
            match child.name() {
                Name(Namespace::Word, "r") => self.run(child),
                // The marks of the spelling checker are about the words that are going away.
                Name(Namespace::Word, "proofErr") => {}
                _ if self.fields.is_copying() => self.copy_in_field(child, child.xml()),
                Name(Namespace::Word, _) => self.beside_runs(child),
                Name(_, "oMath") => self.keep(MarkupKind::Word, child),
                _ => self.paragraph.push(Markup::holding(MarkupKind::Aside, child)),
            }
        }
        if let Some(markup) = self.fields.interrupt() {
            self.paragraph.push(markup);
        }
    }

    fn beside_runs(&mut self, element: Element<'x>) {
        let range = |what: &str| format!("{what} {}", element.value("id").unwrap_or_default());
        match element.local_name() {
            "hyperlink" | "ins" | "moveTo" | "smartTag" | "customXml" | "dir" | "bdo" => {
                self.container(element, element);
            }
            "fldSimple" if element.value("instr").is_some_and(fields::shows_prose) => {
                self.container(element, element);
            }
            "sdt" => match element.child("sdtContent") {
                Some(content) if !shows_value(element) => self.container(element, content),
                _ => self.keep(MarkupKind::Word, element),
            },
            "fldSimple" => self.keep(MarkupKind::Word, element),
            name => {
                let kind = match (name.strip_suffix("Start"), name.strip_suffix("End")) {
                    (Some(what), _) => MarkupKind::RangeStart(range(what)),
                    (_, Some(what)) => MarkupKind::RangeEnd(range(what)),
                    _ => MarkupKind::Point,
                };
                self.keep(kind, element);
            }
        }
    }

    /// Reads `element`, whose runs stand in `content`.
    fn container(&mut self, element: Element<'x>, content: Element<'x>) {
        let inside = after_properties(content);
        if inside.is_empty() {
            return self.keep(MarkupKind::Point, element);
        }
        let name =
            format!("{} {}", element.local_name(), element.value("author").unwrap_or_default());
        // Word starts a new insertion each minute, even in the middle of a word.
        let goes_on = element.local_name() == "ins" && self.paragraph.reopen(&name);
        if !goes_on {
            let start = element.source(element.range().start..inside.start);
            self.paragraph.push(Markup::new(MarkupKind::Start(name.clone()), start));
        }
        self.children(content);
        let end = element.source(inside.end..element.range().end);
        self.paragraph.push(Markup::new(MarkupKind::End(name), end));
    }

    fn run(&mut self, run: Element<'x>) {
        let has_own_mark = run.elements().any(|child| child.value("customMarkFollows").is_some());
        if has_own_mark && !self.fields.is_copying() {
            return self.keep(MarkupKind::Aside, run);
        }
        let (start, end) = (properties::run_start(run), run.end_tag());
        let style = properties::run_style(run);
        for child in run.elements().filter(|child| !is_properties(*child)) {
            if self.paragraph.is_cut_off() {
                return;
            } else if self.fields.is_copying() || child.local_name() == "fldChar" {
                self.copy_in_field(child, &[&start, child.xml(), &end].concat());
            } else if let Some(markup) = self.in_run(child, &style) {
                self.paragraph.push(markup.inside(&start, &end));
            }
        }
    }

    /// Reads a child of a run that is text, or else gives it as markup.
    fn in_run(&mut self, child: Element<'x>, style: &RunStyle) -> Option<Markup<'x>> {
        let kind = match child.local_name() {
            "t" | "noBreakHyphen" => {
                let text = if child.local_name() == "t" { child.own_text() } else { "-".into() };
                // Word shows a line end in the XML as a space.
                let text = text.replace(['\r', '\n'], " ");
                self.paragraph.push_text(&text, style.clone());
                return None;
            }
            // Where to hyphenate a word, and how to pronounce it, are lost with the word.
            "softHyphen" => return None,
            "ruby" => {
                self.children(child.child("rubyBase")?);
                return None;
            }
            "commentReference" | "lastRenderedPageBreak" | "delText" => MarkupKind::Point,
            "annotationRef" | "br" | "cr" | "endnoteRef" | "footnoteRef" | "ptab" | "tab" => {
                MarkupKind::Break
            }
            _ => return Some(Markup::holding(MarkupKind::Aside, child)),
        };
        Some(Markup::new(kind, child.xml()))
    }

    fn keep(&mut self, kind: MarkupKind, element: Element) {
        self.paragraph.push(Markup::new(kind, element.xml()));
    }

    fn copy_in_field(&mut self, element: Element, xml: &str) {
        if let Some(field) = self.fields.copy(element, xml) {
            self.paragraph.push(field);
        }
    }
}

fn is_properties(element: Element) -> bool {
    element.local_name().ends_with("Pr")
}

/// The content of `element`, after the properties that it starts with.
fn after_properties(element: Element) -> Span {
    let content = element.content();
    let properties = element.elements().take_while(|child| is_properties(*child)).last();
    properties.map_or(content.start, |properties| properties.range().end)..content.end
}

fn is_code(paragraph: Element) -> bool {
    let style =
        paragraph.child("pPr").and_then(|properties| properties.child("pStyle")?.value("val"));
    style.is_some_and(|style| CODE_STYLES.contains(&style))
}

fn shows_value(control: Element) -> bool {
    let mut properties = control.child("sdtPr").into_iter().flat_map(ElementExt::elements);
    properties.any(|property| match property.local_name() {
        "dataBinding" => !binds_shown_property(property) && !holds_other_controls(control),
        name => VALUE_CONTROLS.contains(&name),
    })
}

/// A repeating section is bound too, but the text around its controls is its own.
fn holds_other_controls(control: Element) -> bool {
    control.all("sdt").nth(1).is_some()
}
