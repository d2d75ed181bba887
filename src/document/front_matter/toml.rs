//! The strings of TOML front matter.

use super::field::{FieldValue, Unreadable, double_quoted};
use crate::document::prose::{slice, value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The strings of `text` whose dotted path `is_chosen`, in order.
pub(super) fn values(
    text: &str,
    is_chosen: &dyn Fn(&str) -> bool,
) -> Result<Vec<FieldValue>, Unreadable> {
    let table = DeTable::parse(text).map_err(|error| Unreadable {
        at: error.span().map_or(0, |span| span.start),
        problem: error.message().into(),
    })?;
    let mut values = Vec::new();
    for (key, node) in table.get_ref() {
        collect(text, key.get_ref(), node, is_chosen, &mut values);
    }
    values.sort_by_key(|value| value.span.start);
    Ok(values)
}

/// The parser limits how deep tables nest.
fn collect(
    text: &str,
    path: &str,
    node: &Spanned<DeValue>,
    is_chosen: &dyn Fn(&str) -> bool,
    values: &mut Vec<FieldValue>,
) {
    match node.get_ref() {
        DeValue::String(words) if is_chosen(path) => {
            let written = slice(text, &node.span());
            let is_literal = written.starts_with('\'');
            let layout =
                value::layout(written, words, move |words| Some(quoted(words, is_literal)));
            values.push(FieldValue { span: node.span(), layout });
        }
        DeValue::Array(items) => {
            for item in items.iter() {
                collect(text, path, item, is_chosen, values);
            }
        }
        DeValue::Table(table) => {
            for (key, child) in table {
                collect(text, &format!("{path}.{}", key.get_ref()), child, is_chosen, values);
            }
        }
        _ => {}
    }
}

fn quoted(words: &str, is_literal: bool) -> String {
    if is_literal && !words.contains(|c: char| c == '\'' || c.is_control()) {
        format!("'{words}'")
    } else {
        double_quoted(words)
    }
}
