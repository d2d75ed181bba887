//! go-i18n's message files, which Hugo reads too: tables by id, or the older list of `id` and
//! `translation`, in TOML, YAML or JSON.

use super::schema::RecordSchema;
use crate::catalog::key_editing::{KeyEditing, NewEntry, Renaming, Rewritten};
use crate::catalog::plural_keys::nested_forms;
use crate::catalog::tree::json::{self, Json};
use crate::catalog::tree::syntax::TreeSyntax;
use crate::catalog::tree::toml::TomlSyntax;
use crate::catalog::tree::yaml::YamlSyntax;
use crate::catalog::{CatalogError, Edit, Entry, File, Format, PluralForms};
use crate::message::Dialect;

const SCHEMA: RecordSchema = RecordSchema {
    text_fields: &["translation"],
    allows_plain_texts: true,
    has_plural_forms: true,
    copied_fields: &["id", "leftDelim", "rightDelim"],
    updates: |_, _| Vec::new(),
};

/// The format `go-i18n`.
pub struct GoI18n;

impl Format for GoI18n {
    fn id(&self) -> &'static str {
        "go-i18n"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["toml", "yaml", "yml", "json"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::GoTemplate
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        SCHEMA.read(syntax_of(file, file), file)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        SCHEMA.write(syntax_of(source, target), target, source, edits)
    }

    fn read_target(&self, target: File, source: File) -> Result<Vec<Entry>, CatalogError> {
        SCHEMA.read_target(syntax_of(source, target), target, source)
    }

    fn plural_forms(&self, target: File) -> PluralForms {
        nested_forms(target.locale)
    }
}

impl KeyEditing for GoI18n {
    fn add_described(&self, source: File, entry: &NewEntry) -> Rewritten {
        SCHEMA.add_described(syntax_of(source, source), source, entry)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        SCHEMA.rename_in_place(syntax_of(file, file), file, renaming)
    }
}

/// The syntax of a catalog's files, by the first statement of `file`, or else of `other`.
fn syntax_of(file: File, other: File) -> &'static dyn TreeSyntax {
    let Some(start) = first_statement(file.text).or_else(|| first_statement(other.text)) else {
        return &YamlSyntax;
    };
    let after_bracket = start.get(1..).unwrap_or_default().trim_start();
    match start.as_bytes() {
        [b'{', ..] if after_bracket.starts_with(['"', '}']) => &Json(json::parse),
        [b'[', ..] if after_bracket.starts_with(['{', ']']) => &Json(json::parse),
        [b'[', ..] => &TomlSyntax,
        _ if is_assignment(start) => &TomlSyntax,
        _ => &YamlSyntax,
    }
}

/// `text` from its first line that is neither blank nor a comment.
fn first_statement(mut text: &str) -> Option<&str> {
    loop {
        text = text.trim_start();
        match text.strip_prefix('#') {
            Some(comment) => text = comment.split_once('\n')?.1,
            None => return (!text.is_empty()).then_some(text),
        }
    }
}

/// Whether an `=` follows the first key, where YAML would have a colon.
fn is_assignment(statement: &str) -> bool {
    let after_quoted_key = match statement.chars().next() {
        Some(quote @ ('"' | '\'')) => statement[1..].split_once(quote).map_or("", |(_, rest)| rest),
        _ => statement,
    };
    after_quoted_key.chars().find(|it| matches!(it, '=' | ':' | '\n')) == Some('=')
}
