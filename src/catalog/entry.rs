//! One text of a catalog, with all that its file says about it.

use crate::message::{Dialect, SourceMessage};

/// One text of a catalog. Each form of a plural is an entry of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// What names it in its file. Nested names are joined by dots.
    pub key: String,
    /// Unescaped. Empty where the format marks an entry as not yet translated.
    pub value: String,
    /// The byte of the file's text at which it stands. [`super::LineIndex`] gives the line.
    pub offset: usize,
    /// The format's own mark on a translation.
    pub mark: Option<Mark>,
    /// The text under a mark that [hides](Mark::hides_text) it.
    pub unfinished_text: Option<String>,
    /// The value as verbatra reads it for the lock's hash, where that is not `value`.
    pub hashed_value: Option<String>,
    /// The note for translators.
    pub description: Option<String>,
    /// gettext's `msgid_plural`, which the lock's hash includes under this name.
    pub meaning: Option<String>,
    /// The syntax of this entry, where it is not that of the whole format.
    pub dialect: Option<Dialect>,
    /// Words that every translation keeps as they are, from resx's `{Locked="Acme Cloud"}`.
    pub locked: Vec<String>,
    /// The most characters that a translation should have, from XLIFF's `maxwidth`.
    pub max_length: Option<usize>,
    /// Whether the lock's hash counts it as a plural. That includes an ICU message, which has all
    /// its forms in one entry, and so has no `plural`.
    pub is_plural: bool,
    /// Set when this entry is one form of a group of entries.
    pub plural: Option<Plural>,
    /// A date pattern or a symbol: a target needs it, but as a copy.
    pub is_not_prose: bool,
}

impl Entry {
    /// A plain text that stands at byte `offset` of its file.
    pub fn new(key: impl Into<String>, value: impl Into<String>, offset: usize) -> Self {
        Self { key: key.into(), value: value.into(), offset, ..Self::default() }
    }

    /// This entry as a form of `plural`, if there is one.
    #[must_use]
    pub fn in_plural(self, plural: Option<Plural>) -> Self {
        Self { is_plural: plural.is_some(), plural, ..self }
    }
    /// This entry as a source to translate, in its own dialect or else in that of its format.
    pub fn message(&self, format_dialect: Dialect) -> SourceMessage {
        let dialect = self.dialect.unwrap_or(format_dialect);
        SourceMessage::new(dialect, &self.value).with_locked_terms(&self.locked)
    }

    /// The text that the file holds, finished or not.
    pub fn text(&self) -> &str {
        self.unfinished_text.as_deref().unwrap_or(&self.value)
    }

    /// This entry, with `value` as what verbatra reads in its place.
    #[must_use]
    pub fn hashed_as(self, value: Option<String>) -> Self {
        Self { hashed_value: value.filter(|value| *value != self.value), ..self }
    }

    /// This entry under `mark`. A mark that hides text moves the value to `unfinished_text`.
    #[must_use]
    pub fn marked(mut self, mark: Option<Mark>) -> Self {
        self.mark = mark;
        if mark.is_some_and(Mark::hides_text) && !self.value.is_empty() {
            self.unfinished_text = Some(std::mem::take(&mut self.value));
        }
        self
    }
}

/// An entry's place among the forms of a plural.
#[derive(Clone, Debug, PartialEq)]
pub struct Plural {
    /// The key that all forms share, such as `files` for `files_one`.
    pub group: String,
    /// A CLDR category. gettext's first and last forms are `one` and `other`.
    pub form: String,
    pub layout: PluralLayout,
}

/// How a plural's forms are keyed, in JSON, where one format has several ways.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PluralLayout {
    /// The format's own way, such as `files_one` and `files_other`.
    Usual,
    /// i18next's `files` and `files_other`, where the bare key serves for one.
    BareSingular,
    /// i18next's JSON version 3: `files` and `files_plural`, or `files_0`, `files_1` and so on.
    I18nextV3,
    /// The items of an array: `files.0`, `files.1`.
    Array,
}

impl Plural {
    /// The form of `group` for a CLDR category.
    pub fn new(group: &str, category: &str) -> Self {
        Self { group: group.into(), form: category.into(), layout: PluralLayout::Usual }
    }

    /// The form at `index` of `count` forms that have numbers and no names. The first is called
    /// `one` and the last `other`, so that they can be matched between languages with different
    /// counts.
    pub fn numbered(group: &str, index: usize, count: usize) -> Self {
        if index + 1 == count {
            Self::new(group, "other")
        } else if index == 0 {
            Self::new(group, "one")
        } else {
            Self::new(group, &index.to_string())
        }
    }
}

/// How a format says that a translation is not final.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// gettext's `fuzzy` and Qt's `unfinished`. They are also those formats' marks for review.
    Fuzzy,
    /// XLIFF's `new`, `needs-translation` and `initial`, and a string catalog's `new`. The text is
    /// often a copy of the source.
    New,
    /// XLIFF's `needs-review-translation` and its kin, and a string catalog's `needs_review`.
    NeedsReview,
}

impl Mark {
    /// Its name in results.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fuzzy => "fuzzy",
            Self::New => "new",
            Self::NeedsReview => "needs_review",
        }
    }

    /// Whether the format's own tools count the entry as not translated.
    pub fn hides_text(self) -> bool {
        matches!(self, Self::Fuzzy | Self::New)
    }

    /// Whether [`super::Format::set_review_marks`] writes and clears it.
    pub fn asks_for_review(self) -> bool {
        matches!(self, Self::Fuzzy | Self::NeedsReview)
    }
}
