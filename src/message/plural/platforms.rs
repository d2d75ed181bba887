//! The plural tables of the platforms that do not use CLDR's.
//!
//! Each says what its platform does, right or wrong: Symfony's `TranslatorTrait`, Laravel's
//! `MessageSelector`, Qt Linguist's `numerus.cpp` and i18next's `PluralResolver`.

use super::cldr::language;
use super::form::{Counts, Form};

/// Gives the index of the form that a count takes.
type PluralFormula = fn(u32) -> usize;

/// One platform's plural rule for each language.
pub struct RuleTable {
    /// Each rule with its languages, or with a locale where that differs from its language.
    rows: &'static [(PluralFormula, &'static str)],
    otherwise: PluralFormula,
}

impl RuleTable {
    /// The forms of `locale`, in the platform's order.
    pub fn forms(&self, locale: &str) -> Vec<Form> {
        let listed = |name: &str| {
            let mut rows = self.rows.iter();
            let row = rows.find(|(_, names)| names.split(' ').any(|known| known == name));
            row.map(|(pick, _)| *pick)
        };
        let whole = locale.to_ascii_lowercase().replace('_', "-");
        let pick = listed(&whole).or_else(|| listed(&language(locale))).unwrap_or(self.otherwise);
        let last_index = (0..=Counts::LAST.into()).map(pick).max().unwrap_or(0);
        Form::by_place(last_index + 1, pick)
    }
}

pub const SYMFONY: RuleTable = RuleTable {
    rows: &[
        (
            english,
            "af bg bn ca da de el en eo es et eu fa fi fo fur fy gl gu ha he hu is it ku lb ml mn \
             mr nah nb ne nl nn no oc om or pa pap ps pt so sq sv sw ta te tk ur zu",
        ),
        (french, "am bh fil fr gun hi hy ln mg nso pt-br ti wa"),
        (russian, "be bs hr ru sh sr uk"),
        (czech, "cs sk"),
        (one_two_more, "ga"),
        (lithuanian, "lt"),
        (slovenian, "sl"),
        (|n| first_true(&[n % 10 == 1]), "mk"),
        (maltese, "mt"),
        (latvian_from_zero, "lv"),
        (polish, "pl"),
        (|n| first_true(&[n == 1, n == 2, n == 8 || n == 11]), "cy"),
        (romanian, "ro"),
        (arabic, "ar"),
    ],
    otherwise: one_form,
};

/// Laravel took Symfony's table before Symfony added Occitan and Brazil.
pub const LARAVEL: DerivedTable =
    DerivedTable { parent: SYMFONY, differences: &[("pt", "en"), ("oc", "ja"), ("sh", "ja")] };

/// A table that differs from another in a few languages.
pub struct DerivedTable {
    parent: RuleTable,
    /// Each language, with the one whose rule it has in this table.
    differences: &'static [(&'static str, &'static str)],
}

impl DerivedTable {
    /// The forms of `locale`, in the platform's order.
    pub fn forms(&self, locale: &str) -> Vec<Form> {
        let language = language(locale);
        let difference = self.differences.iter().find(|(differing, _)| *differing == language);
        self.parent.forms(difference.map_or(locale, |(_, like)| like))
    }
}

pub const QT: RuleTable = RuleTable {
    rows: &[
        (one_form, "bi bo dz fa fj gn hu id ja jv ko ms my na om su th tr tt vi yo za zh"),
        // Qt 6 takes a bare `pt` for Brazil's.
        (french, "br fil fr hy pt ti tl wa"),
        (english, "pt-pt"),
        (latvian, "lv"),
        (icelandic, "is"),
        (one_two_more, "dv ga gv ik iu mi sa se sm"),
        (gaelic, "gd"),
        (czech, "cs sk"),
        (|n| first_true(&[n % 10 == 1, n % 10 == 2]), "mk"),
        (lithuanian, "lt"),
        (russian, "be bs hr ru sr uk"),
        (polish, "pl"),
        (romanian, "ro"),
        (slovenian, "sl"),
        (|n| if n % 100 == 1 && n > 1 { 1 } else { maltese(n) }, "mt"),
        (|n| first_true(&[n == 0, n == 1, n <= 5, n == 6]), "cy"),
        (arabic, "ar"),
    ],
    otherwise: english,
};

pub const I18NEXT_V3: RuleTable = RuleTable {
    rows: &[
        (one_form, "ay bo cgg fa ht id ja jbo ka km ko ky lo ms sah su th tt ug vi wo zh"),
        (french, "ach ak am arn br fil fr gun ln mfe mg mi oc pt tg ti tl tr uz wa"),
        (english, "pt-pt"),
        (russian, "be bs cnr dz hr ru sr uk"),
        (arabic, "ar"),
        (czech, "cs sk"),
        (polish, "csb pl"),
        (|n| first_true(&[n == 1, n == 2, n != 8 && n != 11]), "cy"),
        (|n| first_true(&[n == 1, n == 2, n < 7, n < 11]), "ga"),
        (gaelic, "gd"),
        (icelandic, "is mk"),
        (|n| first_true(&[n == 0]), "jv"),
        (|n| first_true(&[n == 1, n == 2, n == 3]), "kw"),
        (lithuanian, "lt"),
        (latvian, "lv"),
        (|n| first_true(&[n == 0, n == 1]), "mnk"),
        (maltese, "mt"),
        (romanian, "ro"),
        (|n| (slovenian(n) + 1) % 4, "sl"),
        (|n| first_true(&[n == 1, n == 2, n > 10 && n.is_multiple_of(10)]), "he iw"),
    ],
    otherwise: english,
};

/// The index of the first condition that holds, or else the index after them all.
fn first_true(conditions: &[bool]) -> usize {
    conditions.iter().position(|holds| *holds).unwrap_or(conditions.len())
}

fn is_teen(n: u32) -> bool {
    (11..=19).contains(&(n % 100))
}

fn ends_in_one(n: u32) -> bool {
    n % 10 == 1 && !is_teen(n)
}

fn ends_in_two_to_four(n: u32) -> bool {
    (2..=4).contains(&(n % 10)) && !is_teen(n)
}

fn one_form(_: u32) -> usize {
    0
}

fn english(n: u32) -> usize {
    first_true(&[n == 1])
}

fn french(n: u32) -> usize {
    first_true(&[n <= 1])
}

fn icelandic(n: u32) -> usize {
    first_true(&[ends_in_one(n)])
}

fn one_two_more(n: u32) -> usize {
    first_true(&[n == 1, n == 2])
}

fn russian(n: u32) -> usize {
    first_true(&[ends_in_one(n), ends_in_two_to_four(n)])
}

fn polish(n: u32) -> usize {
    first_true(&[n == 1, ends_in_two_to_four(n)])
}

fn czech(n: u32) -> usize {
    first_true(&[n == 1, (2..=4).contains(&n)])
}

fn lithuanian(n: u32) -> usize {
    first_true(&[ends_in_one(n), n % 10 >= 2 && !is_teen(n)])
}

fn latvian(n: u32) -> usize {
    first_true(&[ends_in_one(n), n != 0])
}

fn latvian_from_zero(n: u32) -> usize {
    first_true(&[n == 0, ends_in_one(n)])
}

fn romanian(n: u32) -> usize {
    first_true(&[n == 1, n == 0 || (1..=19).contains(&(n % 100))])
}

fn slovenian(n: u32) -> usize {
    first_true(&[n % 100 == 1, n % 100 == 2, (3..=4).contains(&(n % 100))])
}

fn gaelic(n: u32) -> usize {
    first_true(&[n == 1 || n == 11, n == 2 || n == 12, (3..=19).contains(&n)])
}

fn maltese(n: u32) -> usize {
    first_true(&[n == 1, n == 0 || (2..=10).contains(&(n % 100)), is_teen(n)])
}

fn arabic(n: u32) -> usize {
    first_true(&[n == 0, n == 1, n == 2, (3..=10).contains(&(n % 100)), n % 100 >= 11])
}
