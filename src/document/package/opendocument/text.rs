//! OpenDocument's paragraphs, in which spans nest and white space collapses as it does in HTML.

use super::styles::Styles;
use crate::document::package::paragraph::{
    Escaping, Markup, MarkupKind, RunStyle, StyledParagraph,
};
use crate::document::package::xml::{Element, ElementExt, Name, Namespace};

/// More spaces in a row are a gap in the layout, which no sentence runs over.
const MAX_SPACES_IN_SENTENCE: usize = 2;

/// Reads a `text:p` or `text:h` element.
pub fn paragraph<'x>(element: Element<'x>, styles: &Styles) -> StyledParagraph<'x> {
    let escaping = Escaping::CollapsingSpaces { space: format!("<{}s/>", element.prefix()) };
    let paragraph = StyledParagraph::new(element.content(), escaping);
    let mut reader = SpanReader { paragraph, styles, follows_space: true };
    reader.children(element, &RunStyle::default());
    reader.paragraph
}

struct SpanReader<'x, 's> {
    paragraph: StyledParagraph<'x>,
    styles: &'s Styles,
    follows_space: bool,
}

impl<'x> SpanReader<'x, '_> {
    fn children(&mut self, parent: Element<'x>, style: &RunStyle) {
        for child in parent.children() {
            if self.paragraph.is_cut_off() {
                return;
            } else if child.is_text() {
                self.text(child.text().unwrap_or_default(), style);
            } else if child.is_element() {
                self.element(child, style);
            }
        }
    }

    fn text(&mut self, written: &str, style: &RunStyle) {
        let mut text = String::with_capacity(written.len());
        // A soft hyphen says where to break a word that is going away.
        for c in written.chars().filter(|&c| c != '\u{ad}') {
            let is_space = c.is_ascii_whitespace();
            if !(is_space && self.follows_space) {
                text.push(if is_space { ' ' } else { c });
            }
            self.follows_space = is_space;
        }
        self.paragraph.push_text(&text, style.clone());
    }

    fn element(&mut self, element: Element<'x>, style: &RunStyle) {
        use Namespace::Text;
        match element.name() {
            Name(Text, "span") if element.has_children() => {
                self.children(element, &self.styles.inside(element, style));
            }
            Name(Text, "span" | "ruby-text") => {}
            Name(Text, "ruby" | "ruby-base") => self.children(element, style),
            Name(Text, "a" | "meta") if element.has_children() => {
                let name = element.local_name();
                self.paragraph
                    .push(Markup::new(MarkupKind::Start(name.into()), element.start_tag()));
                self.children(element, style);
                self.paragraph.push(Markup::new(MarkupKind::End(name.into()), element.end_tag()));
            }
            Name(Text, "s") if spaces(element) <= MAX_SPACES_IN_SENTENCE => {
                self.paragraph.push_text(&" ".repeat(spaces(element)), style.clone());
                self.follows_space = false;
            }
            _ => self.markup(element, style),
        }
    }

    fn markup(&mut self, element: Element<'x>, style: &RunStyle) {
        let kind = kind_of(element);
        let markup = match kind {
            MarkupKind::Word | MarkupKind::Break => Markup::new(kind, element.xml()),
            MarkupKind::Aside => Markup::holding(kind, element),
            _ if element.local_name() == "annotation" => Markup::holding(kind, element),
            _ => return self.paragraph.push(Markup::new(kind, element.xml())),
        };
        self.follows_space = false;
        self.paragraph.push(markup.inside(&style.start, &style.end));
    }
}

fn spaces(element: Element) -> usize {
    element.value("c").and_then(|count| count.parse().ok()).unwrap_or(1)
}

fn kind_of(element: Element) -> MarkupKind {
    let id = ["name", "change-id", "id"].into_iter().find_map(|name| element.value(name));
    let range = |what: &str| format!("{what} {}", id.unwrap_or_default());
    let Name(namespace, name) = element.name();
    if let Some(what) = name.strip_suffix("-start") {
        return MarkupKind::RangeStart(range(what));
    }
    if let Some(what) = name.strip_suffix("-end") {
        return MarkupKind::RangeEnd(range(what));
    }
    match (namespace, name) {
        (Namespace::Office, "annotation") => MarkupKind::RangeStart(range(name)),
        (Namespace::Text, "line-break" | "number" | "s" | "tab") => MarkupKind::Break,
        (Namespace::Text, "a" | "bookmark" | "change" | "soft-page-break") => MarkupKind::Point,
        (Namespace::Text, "note") => MarkupKind::Aside,
        // A citation shows, unlike the marks of references and of indexes.
        (Namespace::Text, _) if name.ends_with("-mark") && !element.has_children() => {
            MarkupKind::Point
        }
        // All else in this namespace is a field.
        (Namespace::Text, _) => MarkupKind::Word,
        _ => MarkupKind::Aside,
    }
}
