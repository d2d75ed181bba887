//! The forms that Symfony picks among. It has a table of its own, which is older than CLDR's.

use crate::message::plural::{self, Rules};

/// For any other language, such as Turkish, Symfony always shows the first form.
const LANGUAGES: &str = "af am ar be bg bh bn bs ca cs cy da de el en eo es et eu fa fi fil fo fr \
    fur fy ga gl gu gun ha he hi hr hu hy is it ku lb ln lt lv mg mk ml mn mr mt nah nb ne nl nn no \
    nso oc om or pa pap pl ps pt ro ru sh sk sl so sq sr sv sw ta te ti tk uk ur wa zu";

/// For each place that Symfony picks in `locale`, the category or the count that it stands for.
pub fn forms(locale: &str) -> Vec<&'static str> {
    match plural::language(locale).as_str() {
        "cy" => vec!["one", "two", "other", "other"],
        "ga" => vec!["one", "two", "few"],
        "he" => vec!["one", "other"],
        "lv" => vec!["=0", "one", "other"],
        "mt" => vec!["one", "few", "many", "other"],
        language if LANGUAGES.split(' ').any(|known| known == language) => {
            let rules = Rules::cardinal(locale);
            let mut categories = rules.categories();
            categories.retain(|category| rules.counts(category).next().is_some());
            categories
        }
        _ => vec!["other"],
    }
}
