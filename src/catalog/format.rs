//! What a format must be able to do.

use super::key_editing::KeyEditing;
use super::plural_keys::cldr_forms;
use super::{CatalogError, Edit, Entry, File, PluralForms};
use crate::folder::Charset;
use crate::message::Dialect;

/// One kind of catalog file. Only `id`, `extensions`, `dialect`, `read` and `write` are required.
pub trait Format: KeyEditing + Sync {
    /// Its name in a config.
    fn id(&self) -> &'static str;

    /// File name endings, without the dot.
    fn extensions(&self) -> &'static [&'static str];

    /// The syntax inside its texts, unless an entry has its own.
    fn dialect(&self) -> Dialect;

    /// The entries in file order, less those marked as not to be translated. A blank text has none.
    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError>;

    /// A target's entries under the keys that `source` has for them, which are the keys that
    /// `write` takes. It differs from `read` where a target may have plural forms for a plain
    /// source text, or the other way round.
    fn read_target(&self, target: File, _source: File) -> Result<Vec<Entry>, CatalogError> {
        self.read(target)
    }

    /// The text of `target` with `edits` made and no other byte changed. New keys are appended in
    /// the order given, and laid out as `source` has them. A blank target becomes a new file.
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

    /// Some formats repeat the source texts in every translation, so that a project needs no source
    /// file. This gives the format that reads those texts from a translation.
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

    /// The format of a second file that stands beside each catalog, as `.stringsdict` does beside
    /// `.strings`. It has the catalog's name, with the first of its own extensions.
    fn companion(&self) -> Option<&'static dyn Format> {
        None
    }

    /// Whether one file holds every locale.
    fn holds_all_locales(&self) -> bool {
        false
    }
}

/// When a format's files are in a charset of one byte a character.
pub enum LegacyCharset {
    Never,
    /// Java's rule: what is not UTF-8 is Latin-1, with `\uXXXX` for all other characters.
    Latin1WithEscapes,
    /// The file names its charset, which this function finds.
    Declared(fn(&[u8]) -> Option<Charset>),
}
