//! The toml crate's document as a tree.
//!
//! A table with a header has that header for its span. One that only dotted keys or deeper headers
//! imply has an empty span, and so has an array of tables.

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::catalog::CatalogError;
use crate::catalog::splice::end_of_line;
use crate::catalog::tree::node::{NodeValue, Quoting, Tree, TreeNode};

/// The parser keeps some hundred bytes for each value before any limit of ours can count them.
const MAX_BYTES: usize = 4 << 20;

/// The tree of `text`, with each table's members in file order.
pub fn parse(text: &str) -> Result<Tree<'_>, CatalogError> {
    if text.len() > MAX_BYTES {
        let cause = format!("a TOML catalog may have {} MiB", MAX_BYTES >> 20);
        return Err(CatalogError::invalid(text, 0, cause));
    }
    let root = DeTable::parse(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        CatalogError::invalid(text, offset, error.message())
    })?;
    let mut tree = Tree::new(text);
    tree.push(TreeNode::new(NodeValue::Map, 0..0))?;
    push_members(&mut tree, root.get_ref())?;
    tree.close(0);
    Ok(tree)
}

fn push_members<'a>(tree: &mut Tree<'a>, table: &DeTable<'a>) -> Result<(), CatalogError> {
    let mut members: Vec<_> = table.iter().collect();
    members.sort_by_key(|(key, _)| key.span().start);
    members.into_iter().try_for_each(|(key, value)| push(tree, Some(key), value))
}

fn push<'a>(
    tree: &mut Tree<'a>,
    key: Option<&Spanned<DeString<'a>>>,
    value: &Spanned<DeValue<'a>>,
) -> Result<(), CatalogError> {
    let mut node = node_of(tree.text, value);
    match key {
        Some(key) => {
            node.name = key.get_ref().clone();
            node.start = key.span().start;
            node.spelling = tree.text.get(key.span()).unwrap_or_default();
        }
        // TOML has no null, so an empty string holds the place of an item that is not translated.
        None if node.text() == Some("") => node.value = NodeValue::Null,
        None => {}
    }
    let (end, is_implied) = (node.span.end, node.span.is_empty());
    let id = tree.push(node)?;
    if is_implied && tree.text[tree[tree[id].parent].span.clone()].starts_with('{') {
        return Err(tree.invalid(
            id,
            "a dotted key inside { } cannot be edited; give its table braces of its own",
        ));
    }
    match value.get_ref() {
        DeValue::Table(table) => push_members(tree, table)?,
        DeValue::Array(items) => items.iter().try_for_each(|item| push(tree, None, item))?,
        _ => return Ok(()),
    }
    tree.close(end);
    Ok(())
}

fn node_of<'a>(file: &'a str, value: &Spanned<DeValue<'a>>) -> TreeNode<'a> {
    let (span, written) = (value.span(), file.get(value.span()).unwrap_or_default());
    match value.get_ref() {
        DeValue::String(text) if written.starts_with(r#"""""#) || written.starts_with("'''") => {
            TreeNode::new(NodeValue::Text(text.replace("\r\n", "\n").into(), Quoting::Block), span)
        }
        DeValue::String(text) => {
            let quoting = if written.starts_with('\'') { Quoting::Single } else { Quoting::Double };
            TreeNode::new(NodeValue::Text(text.clone(), quoting), span)
        }
        DeValue::Table(_) if written.starts_with('{') => TreeNode::new(NodeValue::Map, span),
        DeValue::Table(_) if written.starts_with('[') => {
            TreeNode::new(NodeValue::Map, span.start..end_of_line(file, span.start))
        }
        DeValue::Table(_) => TreeNode::new(NodeValue::Map, 0..0),
        // An array of tables starts where its first header does.
        DeValue::Array(items) if items.first().is_some_and(|it| it.span().start == span.start) => {
            TreeNode::new(NodeValue::List, 0..0)
        }
        DeValue::Array(_) => TreeNode::new(NodeValue::List, span),
        _ => TreeNode::new(NodeValue::Other(written), span),
    }
}
