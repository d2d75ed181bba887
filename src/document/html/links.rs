//! The attributes that name other files, and those that name the page's language.

use super::tokens::{HtmlTag, HtmlToken, tokens};
use crate::document::prose::{SourceText, Span, slice};
use icu_locale::{Direction, LanguageIdentifier, LocaleDirectionality};

/// Where the URLs in the attributes of `tag` stand.
pub fn links(tag: &HtmlTag, text: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    for attribute in &tag.attributes {
        match attribute.name.as_str() {
            "href" | "src" | "poster" => spans.push(attribute.value.clone()),
            "data" if tag.name == "object" => spans.push(attribute.value.clone()),
            "srcset" if !slice(text, &attribute.value).contains("data:") => {
                let mut start = attribute.value.start;
                for candidate in slice(text, &attribute.value).split(',') {
                    let url = candidate.trim_ascii_start();
                    let at = start + candidate.len() - url.len();
                    spans.push(at..at + url.find(char::is_whitespace).unwrap_or(url.len()));
                    start += candidate.len() + ",".len();
                }
            }
            _ => {}
        }
    }
    spans
}

/// Where the URLs of a page stand. With a `<base>`, none is relative to the page's own place.
pub fn page_links(text: &str) -> Vec<Span> {
    let source = SourceText::html(text);
    let mut spans = Vec::new();
    for token in tokens(&source.view, 0..text.len()) {
        match token {
            HtmlToken::Start(tag) if tag.name == "base" && tag.value("href", text).is_some() => {
                return Vec::new();
            }
            HtmlToken::Start(tag) => spans.extend(links(&tag, text)),
            _ => {}
        }
    }
    spans
}

/// `html` with the `lang` and the `dir` of its root element set for `locale`. A value that a
/// template fills in is left to it.
pub fn declare_language(html: &str, locale: &str) -> String {
    let root = tokens(&SourceText::html(html).view, 0..html.len()).find_map(|token| match token {
        HtmlToken::Start(tag) if tag.name == "html" => Some(tag),
        _ => None,
    });
    let (Some(root), Ok(language)) = (root, locale.replace('_', "-").parse::<LanguageIdentifier>())
    else {
        return html.into();
    };
    let is_rtl = LocaleDirectionality::new_common().get(&language) == Some(Direction::RightToLeft);
    let (language, direction) = (language.to_string(), if is_rtl { "rtl" } else { "ltr" });

    let mut added = String::new();
    if root.value("lang", html).is_none() {
        added += &format!(" lang=\"{language}\"");
    }
    if is_rtl && root.value("dir", html).is_none() {
        added += " dir=\"rtl\"";
    }
    let mut declared = String::from(html);
    declared.insert_str(root.span.end - ">".len(), &added);
    for attribute in root.attributes.iter().rev() {
        let written = slice(html, &attribute.value);
        let has_no_value = written.is_empty() && attribute.quote.is_none();
        if has_no_value || written.contains(['{', '<']) {
            continue;
        }
        let value = match attribute.name.as_str() {
            "lang" | "xml:lang" => &language,
            "dir" if written != "auto" => direction,
            _ => continue,
        };
        declared.replace_range(attribute.value.clone(), value);
    }
    declared
}
