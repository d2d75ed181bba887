//! A `Plural-Forms` header: how many forms there are, and what each is used for.

use super::expression::PluralExpression;
use crate::message::plural;

/// No language has more than six, and each form repeats its message's key in memory.
pub const MAX_FORMS: usize = 10;

/// Rules look at the last two digits, so the counts up to here show all that they do.
const LAST_COUNT: u32 = 200;

/// Gettext's own default, which also serves a language that CLDR's data leaves out.
const TWO_FORMS: &str = "nplurals=2; plural=(n != 1);";

/// A language gets the rule that sorts counts as its CLDR categories do.
const RULES: [&str; 21] = [
    TWO_FORMS,
    "nplurals=2; plural=(n > 1);",
    "nplurals=2; plural=(n%10!=1 || n%100==11);",
    "nplurals=2; plural=(n%10==4 || n%10==6 || n%10==9);",
    "nplurals=2; plural=(n>=2 && (n<11 || n>99));",
    "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);",
    "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);",
    "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);",
    "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2);",
    "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10==0 || (n%100>=11 && n%100<=19) ? 2 : 1);",
    "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);",
    "nplurals=3; plural=(n==1 ? 0 : n==2 ? 1 : 2);",
    "nplurals=3; plural=(n==0 ? 0 : n==1 ? 1 : 2);",
    "nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);",
    "nplurals=4; plural=(n==1 || n==11 ? 0 : n==2 || n==12 ? 1 : n>2 && n<20 ? 2 : 3);",
    "nplurals=4; plural=(n%10==1 ? 0 : n%10==2 ? 1 : n%20==0 ? 2 : 3);",
    "nplurals=4; plural=(n%100/10==1 || n%100/10==7 || n%100/10==9 ? 3 : n%10==1 ? 0 : n%10==2 ? 1 : n%10==3 || n%10==4 || n%10==9 ? 2 : 3);",
    "nplurals=5; plural=(n==1 ? 0 : n==2 ? 1 : n>=3 && n<=6 ? 2 : n>=7 && n<=10 ? 3 : 4);",
    "nplurals=5; plural=(n==1 ? 0 : n==2 ? 1 : n==0 || (n%100>=3 && n%100<=10) ? 2 : n%100>=11 && n%100<=19 ? 3 : 4);",
    "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5);",
    "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n==3 ? 3 : n==6 ? 4 : 5);",
];

const ONE_FORM: &str = "nplurals=1; plural=0;";

/// How a catalog's language picks among its plural forms.
pub struct PluralRule {
    /// As a header spells it.
    pub text: String,
    /// How many forms there are.
    pub forms: usize,
    /// The index of the form that each count takes, from a count of zero on.
    picks: Vec<usize>,
}

impl PluralRule {
    /// Reads a header's `nplurals=…; plural=…;`. `None` if it is broken, or picks a form that it
    /// lacks.
    pub fn parse(text: &str) -> Option<Self> {
        let setting = |name| {
            let mut settings = text.split(';').filter_map(|setting| setting.split_once('='));
            settings.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
        };
        let forms = setting("nplurals")?.parse().ok().filter(|forms| *forms <= MAX_FORMS)?;
        let expression = PluralExpression::parse(setting("plural")?)?;
        let mut picks = Vec::new();
        for count in 0..=LAST_COUNT {
            let form = usize::try_from(expression.evaluate(count.into())).ok()?;
            if form >= forms {
                return None;
            }
            picks.push(form);
        }
        Some(Self { text: text.into(), forms, picks })
    }

    /// The usual rule of a locale's language.
    pub fn of(locale: &str) -> Self {
        let language = plural::language(locale);
        if plural::has_one_form(&language) {
            return Self { text: ONE_FORM.into(), forms: 1, picks: Vec::new() };
        }
        // Only in Portuguese does a rule depend on more than the language.
        let cldr = plural::CldrRules::cardinal(if language == "pt" { locale } else { &language });
        let categories: Vec<_> = (0..=LAST_COUNT).map(|n| cldr.category_of(n)).collect();
        let agrees = |rule: &Self| first_alike(&rule.picks).eq(first_alike(&categories));
        RULES.into_iter().filter_map(Self::parse).find(agrees).unwrap_or_else(|| Self {
            text: TWO_FORMS.into(),
            forms: 2,
            picks: (0..=LAST_COUNT).map(|n| usize::from(n != 1)).collect(),
        })
    }

    /// Each form, with the counts that take it.
    pub fn uses(&self) -> Vec<plural::Form> {
        plural::Form::by_place(self.forms, |count| {
            self.picks.get(count as usize).copied().unwrap_or(0)
        })
    }
}

/// Replaces each item by the index of the first equal one. Two lists give the same result if they
/// group their items alike, whatever the groups are called.
fn first_alike<T: PartialEq>(items: &[T]) -> impl Iterator<Item = Option<usize>> {
    items.iter().map(|item| items.iter().position(|other| other == item))
}
