//! How a run looks. Word, PowerPoint and Excel each have an `rPr` element for it, in which they
//! also note things that nobody sees, such as whether the spelling was checked.

use crate::document::package::paragraph::{RunStyle, StyleKind};
use crate::document::package::xml::{Element, ElementExt, Name, Namespace};

/// Elements and attributes that do not set one run apart from the next. Letter spacing is among
/// them, since a file that was made from a PDF has another for each word.
#[rustfmt::skip]
const UNSEEN: &[&str] = &[
    "altLang", "bCs", "bmk", "charset", "date", "dirty", "err", "family", "hint", "iCs", "kern",
    "lang", "noProof", "scheme", "smtClean", "smtId", "spacing", "spc", "szCs",
];
#[rustfmt::skip]
const EMPHASES: &[&str] = &[
    "b", "caps", "dstrike", "highlight", "hlinkClick", "i", "rStyle", "smallCaps", "strike", "u",
];
const OFF: [&str; 6] = ["0", "baseline", "false", "noStrike", "none", "off"];
const ON: [&str; 3] = ["1", "on", "true"];

/// The look that `properties` give, without the XML around a run.
pub fn look(properties: Option<Element>) -> RunStyle {
    let mut style = RunStyle::default();
    let Some(properties) = properties else { return style };
    let mut facts = Vec::new();
    for attribute in properties.attributes().filter(|a| !UNSEEN.contains(&a.name())) {
        note(&mut style, attribute.name(), attribute.value());
        facts.push(format!("{}={}", attribute.name(), attribute.value()));
    }
    for child in properties.elements().filter(|child| !UNSEEN.contains(&child.local_name())) {
        let value = ["val", "ascii", "typeface"].into_iter().find_map(|name| child.value(name));
        note(&mut style, child.local_name(), value.unwrap_or_default());
        facts.push(description(child));
    }
    facts.retain(|fact| fact != "rFonts");
    facts.sort_unstable();
    style.key = facts.join(";");
    style
}

/// The style of the text in `run`.
pub fn run_style(run: Element) -> RunStyle {
    let prefix = run.prefix();
    RunStyle {
        start: format!("{}<{prefix}t>", run_start(run)),
        end: format!("</{prefix}t>{}", run.end_tag()),
        is_trimmed: run.name() != Name(Namespace::Drawing, "r"),
        ..look(run.child("rPr"))
    }
}

/// The start tag of `run`, and its properties.
pub fn run_start(run: Element) -> String {
    [run.start_tag(), run.child("rPr").map_or("", ElementExt::xml)].concat()
}

fn note(style: &mut RunStyle, name: &str, value: &str) {
    if OFF.contains(&value) {
        return;
    }
    style.emphasis += usize::from(EMPHASES.contains(&name));
    match name {
        "vertAlign" | "baseline" => style.kind = StyleKind::Raised,
        "rStyle" | "rFonts" | "latin" if style.kind == StyleKind::Prose => {
            style.kind = StyleKind::named(value);
        }
        _ => {}
    }
}

/// The same for each way to spell one property.
fn description(property: Element) -> String {
    let mut words = Vec::new();
    for element in property.descendants().filter(Element::is_element) {
        // A run names its font in `rFont`, and a cell's style in `name`.
        words.push(element.local_name().replace("name", "rFont"));
        let is_revision = element.local_name() == "rPrChange";
        let start = words.len();
        for attribute in element.attributes() {
            let is_default = attribute.name() == "val" && ON.contains(&attribute.value());
            let is_revision_id = is_revision && attribute.name() == "id";
            if !is_default && !is_revision_id && !UNSEEN.contains(&attribute.name()) {
                words.push(format!("{}={}", attribute.name(), attribute.value()));
            }
        }
        words[start..].sort_unstable();
    }
    words.join(" ")
}
