//! How a span looks. LibreOffice makes an automatic style for each session of editing, so two
//! spans with different style names often look the same.

use crate::document::package::paragraph::{RunStyle, StyleKind};
use crate::document::package::xml::{Element, ElementExt};
use std::collections::HashMap;

/// The starts of the names of properties that do not set one span apart from the next.
#[rustfmt::skip]
const UNSEEN: &[&str] = &[
    "country", "language", "letter-kerning", "letter-spacing", "paragraph-rsid",
    "rfc-language-tag", "rsid", "script",
];
const EMPHASES: [&str; 4] =
    ["font-style", "font-weight", "text-line-through-style", "text-underline-style"];

/// The automatic styles of a part, by their names.
pub struct Styles(HashMap<String, RunStyle>);

impl Styles {
    pub fn of(root: Element) -> Self {
        let all = root.child("automatic-styles").into_iter().flat_map(ElementExt::elements);
        let of_spans = all.filter(|style| style.value("family") == Some("text"));
        Self(
            of_spans
                .filter_map(|style| Some((style.value("name")?.into(), automatic(style))))
                .collect(),
        )
    }

    /// The style of the text in `span`, which stands in text of the style `outer`.
    pub fn inside(&self, span: Element, outer: &RunStyle) -> RunStyle {
        let name = span.value("style-name").unwrap_or_default();
        let own = self.0.get(name).cloned().unwrap_or_else(|| named(name));
        RunStyle {
            key: outer.key.clone() + &own.key,
            start: outer.start.clone() + span.start_tag(),
            end: span.end_tag() + &outer.end,
            is_trimmed: false,
            emphasis: outer.emphasis + own.emphasis,
            kind: if own.kind == StyleKind::Prose { outer.kind } else { own.kind },
        }
    }
}

/// A style that someone chose by its name, such as "Emphasis".
fn named(name: &str) -> RunStyle {
    if name.is_empty() {
        return RunStyle::default();
    }
    RunStyle {
        key: format!("{name};"),
        emphasis: 1,
        kind: StyleKind::named(name),
        ..RunStyle::default()
    }
}

fn automatic(style: Element) -> RunStyle {
    let mut look = named(style.value("parent-style-name").unwrap_or_default());
    let mut facts = Vec::new();
    for property in style.child("text-properties").iter().flat_map(Element::attributes) {
        let (name, value) = (property.name(), property.value());
        if UNSEEN.iter().any(|unseen| name.starts_with(unseen)) {
            continue;
        }
        facts.push(format!("{name}={value};"));
        look.emphasis +=
            usize::from(EMPHASES.contains(&name) && value != "normal" && value != "none");
        if name == "text-position" && !value.starts_with('0') {
            look.kind = StyleKind::Raised;
        } else if name == "font-name" && look.kind == StyleKind::Prose {
            look.kind = StyleKind::named(value);
        }
    }
    facts.sort_unstable();
    look.key += &facts.concat();
    look
}
