//! The YAML or TOML at the top of a page. Only the values of chosen fields are prose.

mod field;
mod toml;
pub mod yaml;

use super::DocumentError;
use super::prose::{LayoutBuilder, Span, lines, slice};
use field::{FieldValue, Unreadable};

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
enum FrontMatterFormat {
    Yaml,
    Toml,
}

/// Where a page's front matter stands, and in which language it is written.
pub struct FrontMatter {
    format: FrontMatterFormat,
    /// Between the fences.
    body: Span,
    /// Where the page's own text starts.
    pub end: usize,
}

impl FrontMatter {
    /// The front matter that `text` starts with, if it has any.
    pub fn find(text: &str) -> Option<Self> {
        let mut lines = lines(text);
        let opener = lines.next()?;
        let (format, closers): (_, &[&str]) = match slice(text, &opener).trim_end() {
            "---" => (FrontMatterFormat::Yaml, &["---", "..."]),
            "+++" => (FrontMatterFormat::Toml, &["+++"]),
            "{" => return Self::json(text),
            _ => return None,
        };
        let closer = lines.find(|line| closers.contains(&slice(text, line).trim_end()))?;
        let body = opener.end..closer.start;
        // A page may also start with a horizontal rule, but no key follows that.
        if !slice(text, &body).lines().any(starts_with_key) {
            return None;
        }
        Some(Self { format, body, end: closer.end })
    }

    /// Hugo also reads an object of JSON, which is YAML too.
    fn json(text: &str) -> Option<Self> {
        let end = lines(text).find(|line| slice(text, line).trim_end() == "}")?.end;
        serde_json::from_str::<serde::de::IgnoredAny>(slice(text, &(0..end))).ok()?;
        Some(Self { format: FrontMatterFormat::Yaml, body: 0..end, end })
    }

    /// Lays out the values of `fields`, each of which is a key, or keys joined with dots.
    pub fn lay_out(
        &self,
        text: &str,
        fields: &[String],
        builder: &mut LayoutBuilder,
    ) -> Result<(), DocumentError> {
        let (body, start) = (slice(text, &self.body), self.body.start);
        let is_chosen = |path: &str| fields.iter().any(|field| field.eq_ignore_ascii_case(path));
        let values = match self.format {
            FrontMatterFormat::Yaml => yaml::values(body, &is_chosen),
            FrontMatterFormat::Toml => toml::values(body, &is_chosen),
        };
        let values = values.map_err(|Unreadable { at, problem }| {
            DocumentError::syntax(
                text,
                start + at,
                format!("the front matter cannot be read: {problem}"),
            )
        })?;
        for FieldValue { span, layout } in values {
            builder.put(start + span.start..start + span.end, layout);
        }
        Ok(())
    }
}

fn starts_with_key(line: &str) -> bool {
    let key = line.split_once([':', '=']).map(|(key, _)| key.trim());
    key.is_some_and(|key| key.starts_with('"') || key.split(' ').count() <= 2)
}
