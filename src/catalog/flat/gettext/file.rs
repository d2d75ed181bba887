//! A whole PO file, parsed.

use std::collections::HashMap;

use super::header::Header;
use super::plural_rule::PluralRule;
use super::scan::{self, PoMessage};
use crate::catalog::{CatalogError, File};

/// A file's messages, and what its header says.
pub struct PoFile<'a> {
    pub file: File<'a>,
    /// All of them, the header included.
    pub messages: Vec<PoMessage>,
    pub header: Header,
    /// The header's, or the language's own where the header leaves it open.
    pub rule: PluralRule,
}

impl<'a> PoFile<'a> {
    /// Refuses a file with broken syntax, a charset that we lack, or a broken plural rule.
    pub fn parse(file: File<'a>) -> Result<Self, CatalogError> {
        let messages = scan::messages(file.text)?;
        let header = Header::of(&messages);
        header.check_charset(file.text)?;
        let declared = if file.is_source { None } else { header.plural_rule(file.text)? };
        let rule = declared.unwrap_or_else(|| PluralRule::of(file.locale));
        Ok(Self { file, messages, header, rule })
    }

    /// The messages without the header.
    pub fn body(&self) -> impl Iterator<Item = &PoMessage> {
        self.messages.iter().filter(|message| !message.is_header())
    }

    /// The messages of the body, by their keys.
    pub fn by_key(&self) -> HashMap<&str, &PoMessage> {
        self.body().map(|message| (message.key.as_str(), message)).collect()
    }
}
