//! A plural form, known by the counts that take it.

/// CLDR's names for plural forms, in its order.
pub const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
/// The categories that are named for a number, each at that number's place.
pub const NUMBERED: [&str; 3] = ["zero", "one", "two"];

/// A count that takes the usual plural in English, and in Slavic languages, Romanian and Arabic
/// too.
const USUAL_PLURAL_COUNT: u8 = 25;

/// A set of whole counts, from 0 to [`Counts::LAST`].
///
/// That is enough to tell plural forms apart, since rules look at the last two digits. Only the
/// forms for fractions and for millions have no count in that range.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts(u128);

impl Counts {
    /// The last count that a set tells apart. It also stands for all larger ones.
    pub const LAST: u8 = 127;
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);

    /// The counts that pass `test`.
    pub fn matching(test: impl Fn(u32) -> bool) -> Self {
        let counts = (0..=Self::LAST).filter(|&count| test(count.into()));
        Self(counts.map(|count| 1 << count).sum())
    }

    /// The set of one count. It is empty for a count that is too large to tell apart.
    pub fn only(count: u32) -> Self {
        if count < Self::LAST.into() { Self(1 << count) } else { Self::NONE }
    }

    /// The counts from `first` to `last`, which may be infinite.
    pub fn between(first: f64, last: f64) -> Self {
        let mut counts = Self::matching(|count| (first..=last).contains(&count.into()));
        if first < last && last > Self::LAST.into() {
            counts.0 |= 1 << Self::LAST;
        }
        counts
    }

    /// Whether `count` is in the set.
    pub fn contains(self, count: u8) -> bool {
        count <= Self::LAST && self.0 >> count & 1 == 1
    }

    /// Whether no count is in the set.
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// The counts that are in either set.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// These counts, less those of `other`.
    #[must_use]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The counts, from the smallest.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..=Self::LAST).filter(move |&count| self.contains(count))
    }

    /// Whether there is more than one count.
    pub fn are_several(self) -> bool {
        self.0.count_ones() > 1 || self.contains(Self::LAST)
    }

    /// Whether a form for these counts may say its number in words, as "one file" does. That holds
    /// for one count, and for French's singular, which serves 0 and 1: translators do so, and
    /// `msgfmt` lets them.
    pub fn can_be_worded(self) -> bool {
        !self.are_several() || self == Self::only(0).union(Self::only(1))
    }

    /// As [`Self::can_be_worded`], but as lenient as people are. They also write words for
    /// Slovenian's singular and dual, which are right up to 100, since few counts in a program get
    /// that far.
    pub fn tolerates_words(self) -> bool {
        let up_to_a_hundred = Self(self.0 & ((1 << 101) - 1));
        self.can_be_worded() || [Self::only(1), Self::only(2)].contains(&up_to_a_hundred)
    }

    /// The count to show the model for a form of `category`: the usual one, if it is among these.
    pub fn sample(self, category: &str) -> u8 {
        let usual = sample(category);
        // Zero and one come last: they would not fit a sentence that is worded for several.
        let mut candidates = [usual].into_iter().chain(2..=Self::LAST).chain([1, 0]);
        candidates.find(|&count| self.contains(count)).unwrap_or(usual)
    }
}

/// One of a language's plural forms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Form {
    /// CLDR's name for it, or the nearest name where a platform only numbers its forms.
    pub category: &'static str,
    /// Empty for a form that only fractions or millions take.
    pub counts: Counts,
}

/// A form that a target needs in a plural group, with the key of its entry.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyedForm {
    pub key: String,
    pub form: Form,
}

impl Form {
    /// The forms of a platform that numbers them. `pick` gives the index of the form that a count
    /// takes.
    pub fn by_place(forms: usize, pick: impl Fn(u32) -> usize) -> Vec<Self> {
        let counts = (0..forms).map(|place| Counts::matching(|count| pick(count) == place));
        counts.map(|counts| Self { category: nearest_category(counts), counts }).collect()
    }

    /// A count that takes this form.
    pub fn sample(&self) -> u8 {
        self.counts.sample(self.category)
    }

    /// Whether words can say the count, as in "one file". Russian's `one` also serves 21, so not
    /// there.
    pub fn may_drop_count(&self) -> bool {
        !self.counts.is_empty() && self.counts.can_be_worded()
    }
}

/// The CLDR category that best describes a numbered form with these counts.
fn nearest_category(counts: Counts) -> &'static str {
    if counts.contains(100) || counts.is_empty() {
        "other"
    } else if counts.contains(1) {
        "one"
    } else if counts.contains(3) {
        "few"
    } else if counts.contains(2) {
        "two"
    } else if counts.contains(0) {
        "zero"
    } else {
        "many"
    }
}

/// A count that takes `key` in most languages. The key is a category, or `=N` for an exact count.
pub fn sample(key: &str) -> u8 {
    match key {
        "one" => 1,
        "two" => 2,
        "few" => 3,
        _ => {
            let exact = key.strip_prefix('=').and_then(|count| count.parse().ok());
            exact.unwrap_or(USUAL_PLURAL_COUNT)
        }
    }
}
