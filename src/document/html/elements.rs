//! Which elements are open, and whether the text in them is to be translated.

use super::tokens::HtmlTag;

#[rustfmt::skip]
const BLOCKS: &[&str] = &[
    "address", "area", "article", "aside", "audio", "base", "blockquote", "body", "canvas",
    "caption", "center", "col", "colgroup", "datalist", "dd", "details", "dialog", "dir", "div",
    "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "frame", "frameset", "h1",
    "h2", "h3", "h4", "h5", "h6", "head", "header", "hgroup", "hr", "html", "iframe", "legend",
    "li", "link", "listing", "main", "menu", "meta", "nav", "noembed", "noframes", "noscript",
    "object", "ol", "optgroup", "option", "p", "param", "plaintext", "pre", "script", "search",
    "section", "select", "style", "summary", "table", "tbody", "td", "template", "textarea",
    "tfoot", "th", "thead", "title", "tr", "track", "ul", "video", "xmp",
];
/// Blocks for our purpose, which may still stand inside a paragraph.
#[rustfmt::skip]
const PHRASING: &[&str] = &[
    "area", "audio", "canvas", "datalist", "iframe", "link", "meta", "noscript", "object",
    "optgroup", "option", "param", "script", "select", "style", "template", "textarea", "title",
    "track", "video",
];
#[rustfmt::skip]
const VOID: &[&str] = &[
    "area", "base", "br", "col", "embed", "frame", "hr", "img", "input", "link", "meta", "param",
    "source", "track", "wbr",
];
/// The tokenizer reads no tags in these, so their text is never prose.
const RAW: &[&str] =
    &["iframe", "noembed", "noframe", "plaintext", "script", "style", "textarea", "xmp"];
const CODE: &[&str] = &["code", "kbd", "listing", "pre", "rp", "rt", "samp", "tt", "var"];
const CODE_COMPONENTS: &[&str] = &["Code", "CodeBlock", "FileTree", "Kbd", "Math", "Mermaid"];
const FOREIGN: &[&str] = &["math", "svg"];

/// HTML lets some end tags be left out, since the next start tag implies them.
struct ImpliedEnd {
    starts: &'static [&'static str],
    /// The nearest open one of these is ended.
    ends: &'static [&'static str],
    /// The search for it stops at these.
    scope: &'static [&'static str],
}

const TABLE_SECTIONS: &[&str] = &["tbody", "tfoot", "thead"];
const IMPLIED_ENDS: [ImpliedEnd; 9] = [
    ImpliedEnd { starts: &["li"], ends: &["li"], scope: &["menu", "ol", "ul"] },
    ImpliedEnd { starts: &["dd", "dt"], ends: &["dd", "dt"], scope: &["dl"] },
    ImpliedEnd {
        starts: &["td", "th", "tr", "tbody", "tfoot", "thead"],
        ends: &["caption", "colgroup", "td", "th"],
        scope: &["table"],
    },
    ImpliedEnd { starts: &["tr", "tbody", "tfoot", "thead"], ends: &["tr"], scope: &["table"] },
    ImpliedEnd { starts: TABLE_SECTIONS, ends: TABLE_SECTIONS, scope: &["table"] },
    ImpliedEnd {
        starts: &["optgroup", "option"],
        ends: &["option"],
        scope: &["datalist", "select"],
    },
    ImpliedEnd { starts: &["optgroup"], ends: &["optgroup"], scope: &["select"] },
    ImpliedEnd { starts: &["rp", "rt"], ends: &["rp", "rt"], scope: &["ruby"] },
    ImpliedEnd { starts: &["body"], ends: &["head"], scope: &[] },
];

/// The elements around the place that is being read, the outermost first.
#[derive(Default)]
pub struct OpenElements(Vec<OpenElement>);

struct OpenElement {
    name: String,
    is_block: bool,
    is_foreign: bool,
    translates: bool,
}

/// Whether an element of this name, in lower case, stands apart from the text around it.
pub fn is_block(name: &str) -> bool {
    BLOCKS.binary_search(&name).is_ok()
}

/// Whether `name` is written as JSX and Vue write their own elements.
pub fn is_component(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

/// Whether the element that `tag` starts has no content and no end tag.
pub fn is_void(tag: &HtmlTag) -> bool {
    let name = tag.name.as_str();
    VOID.contains(&name) || tag.closes_itself && !RAW.contains(&name)
}

impl OpenElements {
    pub fn depth(&self) -> usize {
        self.0.len()
    }

    pub fn truncate(&mut self, depth: usize) {
        self.0.truncate(depth);
    }

    pub fn translates(&self) -> bool {
        self.0.last().is_none_or(|element| element.translates)
    }

    /// Whether a tag of this name, met here, ends a passage.
    pub fn is_block(&self, name: &str) -> bool {
        let is_drawn = self.0.last().is_some_and(|element| element.is_foreign)
            && ["script", "style", "title"].contains(&name);
        !is_drawn && is_block(name)
    }

    /// Opens the element, and says whether its attributes are to be translated.
    pub fn start(&mut self, tag: &HtmlTag, text: &str) -> bool {
        let name = tag.name.as_str();
        let is_block = self.is_block(name);
        self.imply_ends(name, is_block);
        let classes = tag.value("class", text).unwrap_or_default();
        let translates = if tag.has("translate", &["yes", ""], text) {
            true
        } else if tag.has("translate", &["no"], text) {
            false
        } else {
            let is_marked = classes.split_ascii_whitespace().any(|class| class == "notranslate");
            let is_code =
                [CODE, CODE_COMPONENTS, FOREIGN].iter().any(|names| names.contains(&name));
            self.translates() && !is_marked && !is_code
        };
        if !is_void(tag) {
            let is_foreign = FOREIGN.contains(&name) || self.0.last().is_some_and(|e| e.is_foreign);
            let translates = translates && !RAW.contains(&name);
            self.0.push(OpenElement { name: name.into(), is_block, is_foreign, translates });
        }
        translates
    }

    /// Closes the element, and says whether it was the innermost.
    pub fn end(&mut self, name: &str) -> bool {
        let is_heading = |name: &str| matches!(name.as_bytes(), [b'h', b'1'..=b'6']);
        let ends =
            |open: &OpenElement| open.name == name || is_heading(name) && is_heading(&open.name);
        let Some(depth) = self.0.iter().rposition(ends) else { return false };
        let was_innermost = depth + 1 == self.0.len();
        self.0.truncate(depth);
        was_innermost
    }

    fn imply_ends(&mut self, name: &str, is_block: bool) {
        if is_block && !PHRASING.contains(&name) {
            let block = self.0.iter().rposition(|element| element.is_block);
            self.end_if(block, &["p"]);
        }
        for rule in IMPLIED_ENDS.iter().filter(|rule| rule.starts.contains(&name)) {
            let stops = |name: &str| rule.ends.contains(&name) || rule.scope.contains(&name);
            self.end_if(self.0.iter().rposition(|element| stops(&element.name)), rule.ends);
        }
    }

    fn end_if(&mut self, depth: Option<usize>, names: &[&str]) {
        if let Some(depth) = depth
            && names.contains(&self.0[depth].name.as_str())
        {
            self.0.truncate(depth);
        }
    }
}

#[cfg(test)]
#[test]
fn blocks_are_sorted_for_the_search() {
    assert!(BLOCKS.is_sorted());
}
