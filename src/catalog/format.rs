//! What a format must be able to do.

use super::encoding::LegacyCharset;
use super::key_editing::KeyEditing;
use super::{CatalogError, Entry, Plural};
use crate::message::{Dialect, plural};

/// One locale's catalog, decoded and without a BOM. A missing file has the empty text.
#[derive(Clone, Copy)]
pub struct File<'a> {
    pub text: &'a str,
    pub locale: &'a str,
    pub is_source: bool,
}

/// A form that a target needs in a plural group.
pub type PluralForm = plural::KeyedForm;

/// A change to one entry.
pub struct Edit<'a> {
    pub key: &'a str,
    /// `None` removes the entry.
    pub value: Option<&'a str>,
}

/// One kind of catalog file.
pub trait Format: KeyEditing + Sync {
    /// Its name in a config.
    fn id(&self) -> &'static str;

    /// File name endings, without the dot.
    fn extensions(&self) -> &'static [&'static str];

    /// The syntax inside its texts, unless an entry has its own.
    fn dialect(&self) -> Dialect;

    /// The entries in file order, less those marked as not to be translated. A blank text has none.
    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError>;

    /// A target's entries under the keys that `source` has for them, which `write` also takes. It
    /// differs from `read` where a format lets each locale shape a message in its own way.
    fn read_target(&self, target: File, _source: File) -> Result<Vec<Entry>, CatalogError> {
        self.read(target)
    }

    /// `target` with `edits` made and no other byte changed. New keys are appended in the order
    /// given, shaped after `source`; a blank target becomes a new file.
    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError>;

    /// Whether the format has a mark for a translation that waits for review.
    fn has_review_marks(&self) -> bool {
        false
    }

    /// `target` with the mark for review set or cleared on `keys`, whose texts stay as they are.
    /// Keys that have no text are passed over. Writing a new value clears the mark too.
    fn set_review_marks(
        &self,
        target: File,
        _source: File,
        _keys: &[&str],
        _is_marked: bool,
    ) -> Result<String, CatalogError> {
        Ok(target.text.into())
    }

    /// Where translations repeat their source texts: the format that reads only those, so that a
    /// translation can serve as the source.
    fn source_reader(&self) -> Option<&'static dyn Format> {
        None
    }

    /// The forms that `target` needs, as a function of a source entry's plural.
    fn plural_forms(&self, target: File) -> PluralForms {
        cldr_forms(target.locale, |group, category| format!("{group}_{category}"))
    }

    /// The dialect that the project's own settings give to the source at `path`, if they do.
    /// `read_file` gives a file's text, by its path from the project's root.
    fn configured_dialect(
        &self,
        _path: &str,
        _read_file: &dyn Fn(&str) -> Option<String>,
    ) -> Option<Dialect> {
        None
    }

    /// Whether its files may be in a charset older than Unicode.
    fn legacy_charset(&self) -> LegacyCharset {
        LegacyCharset::Never
    }

    /// A second file beside each catalog, with the same name but for the format's first extension.
    fn companion(&self) -> Option<&'static dyn Format> {
        None
    }

    /// Whether one file holds every locale.
    fn holds_all_locales(&self) -> bool {
        false
    }
}

/// From any form of a plural in the source, to the forms that one target needs for it.
pub type PluralForms = Box<dyn Fn(&Plural) -> Vec<PluralForm>>;

/// One form for each of the locale's CLDR categories, keyed by `key(group, category)`.
pub fn cldr_forms(locale: &str, key: fn(&str, &str) -> String) -> PluralForms {
    let forms = plural::Scheme::Cardinal.forms(locale);
    Box::new(move |plural| {
        let keyed =
            |&form: &plural::Form| PluralForm { key: key(&plural.group, form.category), form };
        forms.iter().map(keyed).collect()
    })
}
