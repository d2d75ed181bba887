//! A PO file's header: the lines such as `Language: de` in the translation of the empty msgid.

use super::plural_rule::PluralRule;
use super::scan::{self, PoMessage};
use crate::catalog::CatalogError;
use crate::folder::Charset;

const CONTENT_TYPE: &str = "Content-Type";
const LANGUAGE: &str = "Language";
const PLURAL_FORMS: &str = "Plural-Forms";

/// A header's lines. A file without a header has none.
#[derive(Clone, Default, PartialEq)]
pub struct Header {
    lines: Vec<String>,
    /// Where its text starts in the file.
    offset: usize,
}

impl Header {
    /// The header among `messages`.
    pub fn of(messages: &[PoMessage]) -> Self {
        let message = messages.iter().find(|message| message.is_header());
        let Some(field) = message.and_then(|message| message.strings.first()) else {
            return Self::default();
        };
        Self { lines: field.value.lines().map(Into::into).collect(), offset: field.span.start }
    }

    /// The header for a new translation of `source`. It has the fields that `msgfmt --check` asks
    /// for, filled as `msginit` fills them.
    pub fn for_translation_of(source: &Self) -> Self {
        let project = source.get("Project-Id-Version").filter(|name| *name != "PACKAGE VERSION");
        let mut header = Self::default();
        header.set("Project-Id-Version", project.unwrap_or_default());
        header.set("PO-Revision-Date", source.get("POT-Creation-Date").unwrap_or_default());
        header.set("Last-Translator", "Automatically generated");
        header.set("Language-Team", "none");
        header.set(LANGUAGE, "");
        header.set("MIME-Version", "1.0");
        header.set_utf8();
        header.set("Content-Transfer-Encoding", "8bit");
        header
    }

    /// The msgstr that holds it.
    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [line, "\n"]).collect()
    }

    /// Refuses a charset that we cannot read. `text` is the file.
    pub fn check_charset(&self, text: &str) -> Result<(), CatalogError> {
        match self.charset().as_deref() {
            None | Some("UTF-8" | "UTF8" | "CHARSET" | "ASCII" | "US-ASCII") => Ok(()),
            Some(other) if Charset::named(other).is_some() => Ok(()),
            Some(other) => {
                let advice = "convert the file with `msgconv --to-code=UTF-8`";
                let cause = format!(
                    "the header declares the charset {other:.40}, which is neither UTF-8 nor one of a byte a character; {advice}"
                );
                Err(self.error(text, "charset=", &cause))
            }
        }
    }

    /// The rule that it declares, if it has one that is no template's blank. `text` is the file.
    pub fn plural_rule(&self, text: &str) -> Result<Option<PluralRule>, CatalogError> {
        let Some(rule) = self.plural_forms() else { return Ok(None) };
        let cause = "Plural-Forms must be like \"nplurals=2; plural=(n != 1);\" and pick a form below nplurals for every n";
        PluralRule::parse(rule).map(Some).ok_or_else(|| self.error(text, PLURAL_FORMS, cause))
    }

    /// Whether a template's blanks are still there.
    pub fn has_blanks(&self) -> bool {
        self.charset().as_deref() == Some("CHARSET")
            || (self.get(PLURAL_FORMS).is_some() && self.plural_forms().is_none())
    }

    /// Whether `Language` is missing or empty.
    pub fn lacks_language(&self) -> bool {
        self.get(LANGUAGE).is_none_or(str::is_empty)
    }

    /// Whether the charset that it declares has all the characters of `text`.
    pub fn can_hold(&self, text: &str) -> bool {
        match self.charset() {
            Some(name) if name.ends_with("ASCII") => text.is_ascii(),
            _ => self.legacy_charset().is_none_or(|charset| charset.can_hold(text)),
        }
    }

    fn legacy_charset(&self) -> Option<Charset> {
        Charset::named(&self.charset()?)
    }

    /// The value of `Plural-Forms`, unless that is still a template's blank.
    pub fn plural_forms(&self) -> Option<&str> {
        let is_blank =
            |rule: &str| rule.is_empty() || rule.contains("INTEGER") || rule.contains("nplurals=;");
        self.get(PLURAL_FORMS).filter(|rule| !is_blank(rule))
    }

    /// Fills in the language, the plural rule and the charset, where nobody has chosen one.
    pub fn complete(&mut self, locale: &str, rule: &PluralRule) {
        if self.lacks_language() {
            self.set(LANGUAGE, &locale.replace('-', "_"));
        }
        if self.plural_forms().is_none() {
            self.set(PLURAL_FORMS, &rule.text);
        }
        let is_unicode = self.charset().is_some_and(|charset| charset.starts_with("UTF"));
        if !is_unicode && self.legacy_charset().is_none() {
            self.set_utf8();
        }
    }

    /// Declares UTF-8.
    pub fn set_utf8(&mut self) {
        self.set(CONTENT_TYPE, "text/plain; charset=UTF-8");
    }

    fn charset(&self) -> Option<String> {
        let content_type = self.get(CONTENT_TYPE)?.to_ascii_uppercase();
        let charset = content_type.split_once("CHARSET=")?.1.split(';').next()?;
        Some(charset.trim_matches([' ', '"']).to_owned()).filter(|charset| !charset.is_empty())
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.lines.iter().find_map(|line| value_of(line, name))
    }

    fn set(&mut self, name: &str, value: &str) {
        let field = format!("{name}: {value}");
        match self.lines.iter_mut().find(|line| value_of(line, name).is_some()) {
            Some(line) => *line = field,
            None => self.lines.push(field),
        }
    }

    /// An error on the header's line that holds `word`.
    fn error(&self, text: &str, word: &str, cause: &str) -> CatalogError {
        CatalogError::invalid(
            text,
            self.offset + text[self.offset..].find(word).unwrap_or(0),
            cause,
        )
    }
}

/// The legacy charset that the header of a file declares, read before the file is decoded.
pub fn legacy_charset_in(bytes: &[u8]) -> Option<Charset> {
    /// Far more than a header takes, with a list of translators above it.
    const HEAD_BYTES: usize = 64 << 10;
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]);
    Header::of(&[scan::first_message(&head)?]).legacy_charset()
}

/// The value on `line`, if that is the field `name`.
fn value_of<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let (key, value) = line.split_once(':')?;
    key.trim().eq_ignore_ascii_case(name).then(|| value.trim())
}
