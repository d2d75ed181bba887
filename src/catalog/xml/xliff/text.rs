//! The inner XML of a target. It is stored as it is given, so that it reads back the same.

use std::collections::HashSet;

use crate::catalog::xml::node::{self, XmlNode};
use crate::catalog::xml::{markup, parse};

const INLINE_ELEMENTS: [&str; 16] = [
    "x", "g", "bx", "ex", "ph", "it", "mrk", "bpt", "ept", "sub", "pc", "sc", "ec", "sm", "em",
    "cp",
];
/// A bare CR would be read as a line end. The zero tells it from a value's own `&#13;`.
const CARRIAGE_RETURN: &str = "&#013;";

/// The value that a `<target>` holds.
pub fn decode(target: XmlNode) -> String {
    markup::with_line_feeds(node::content(target)).replace(CARRIAGE_RETURN, "\r")
}

/// The XML for `value`, whose elements must be XLIFF's inline ones or those of `model`.
pub fn encode(value: &str, model: XmlNode) -> Result<String, String> {
    markup::check_characters(value)?;
    let xml = value.replace('\r', CARRIAGE_RETURN);
    parse::fragment(&xml, model, |written| {
        let known: HashSet<_> = node::inline_names(model).chain(INLINE_ELEMENTS).collect();
        if let Some(name) = node::inline_names(written).find(|name| !known.contains(name)) {
            return Err(format!("XLIFF has no inline element <{name}>; write &lt;{name}&gt;"));
        }
        if decode(written) != value {
            return Err(format!("write {CARRIAGE_RETURN} as &#13;"));
        }
        Ok(())
    })?;
    Ok(xml)
}
