//! The YAML or TOML at the top of a page. Only the values of chosen fields are prose.

mod toml;
pub mod yaml;

use super::DocumentError;
use super::prose::{Draft, Span, lines, slice};
use crate::message::Layout;

/// The fields that a set of documents translates unless it names others.
pub const USUAL_FRONT_MATTER: &[&str] = &[
    "title",
    "description",
    "linkTitle",
    "menuTitle",
    "pagination_label",
    "sidebar.label",
    "sidebarTitle",
    "sidebar_label",
];

#[derive(Clone, Copy, PartialEq)]
enum Language {
    Yaml,
    Toml,
}

pub struct FrontMatter {
    language: Language,
    /// Between the fences.
    body: Span,
    /// Where the page's own text starts.
    pub end: usize,
}

/// Why front matter cannot be read, and at which offset of it.
pub struct Unreadable {
    at: usize,
    problem: String,
}

/// A string to translate, and where it stands.
struct Value {
    span: Span,
    layout: Layout,
}

impl FrontMatter {
    pub fn find(text: &str) -> Option<Self> {
        let mut lines = lines(text);
        let opener = lines.next()?;
        let (language, closers): (_, &[&str]) = match slice(text, &opener).trim_end() {
            "---" => (Language::Yaml, &["---", "..."]),
            "+++" => (Language::Toml, &["+++"]),
            "{" => return Self::json(text),
            _ => return None,
        };
        let closer = lines.find(|line| closers.contains(&slice(text, line).trim_end()))?;
        let body = opener.end..closer.start;
        // A rule may open a document too, but no key follows it.
        slice(text, &body).lines().any(starts_with_key).then_some(Self {
            language,
            body,
            end: closer.end,
        })
    }

    /// Hugo also reads an object of JSON, which is YAML too.
    fn json(text: &str) -> Option<Self> {
        let end = lines(text).find(|line| slice(text, line).trim_end() == "}")?.end;
        serde_json::from_str::<serde::de::IgnoredAny>(slice(text, &(0..end))).ok()?;
        Some(Self { language: Language::Yaml, body: 0..end, end })
    }

    /// Lays out the values of `fields`, each of which is a key, or keys joined with dots.
    pub fn lay_out(
        &self,
        text: &str,
        fields: &[String],
        draft: &mut Draft,
    ) -> Result<(), DocumentError> {
        let (body, start) = (slice(text, &self.body), self.body.start);
        let is_chosen = |path: &str| fields.iter().any(|field| field.eq_ignore_ascii_case(path));
        let values = match self.language {
            Language::Yaml => yaml::values(body, &is_chosen),
            Language::Toml => toml::values(body, &is_chosen),
        };
        let values = values.map_err(|Unreadable { at, problem }| {
            DocumentError::syntax(
                text,
                start + at,
                format!("the front matter cannot be read: {problem}"),
            )
        })?;
        for Value { span, layout } in values {
            draft.put(start + span.start..start + span.end, layout);
        }
        Ok(())
    }
}

fn starts_with_key(line: &str) -> bool {
    let key = line.split_once([':', '=']).map(|(key, _)| key.trim());
    key.is_some_and(|key| key.starts_with('"') || key.split(' ').count() <= 2)
}

/// `words` between double quotes. YAML and TOML both read JSON's escapes.
fn double_quoted(words: &str) -> String {
    serde_json::Value::from(words).to_string()
}
