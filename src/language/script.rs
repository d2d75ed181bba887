//! Which script a character belongs to.

use icu_properties::props::Script;
use icu_properties::{CodePointMapData, PropertyParser};
use unicode_normalization::char::is_combining_mark;

/// The script that Unicode gives `c`.
pub(super) fn of(c: char) -> Script {
    CodePointMapData::<Script>::new().get(c)
}

/// The script of a locale's subtag. Some subtags name a mix, which goes by its main script.
pub(super) fn named(subtag: &str) -> Script {
    match subtag {
        "Hans" | "Hant" | "Jpan" => Script::Han,
        "Kore" => Script::Hangul,
        _ => PropertyParser::<Script>::new().get_strict(subtag).unwrap_or(Script::Unknown),
    }
}

/// Whether text in the `main` script has letters of `script`, as Japanese has kana among its Han.
pub(super) fn is_part_of(script: Script, main: Script) -> bool {
    script == main || (main == Script::Han && matches!(script, Script::Hiragana | Script::Katakana))
}

/// Whether `c` is of a script in which words touch. Korean counts, since its particles touch the
/// word before.
pub fn is_unspaced(c: char) -> bool {
    if c.is_ascii() {
        return false;
    }
    // Chinese and Japanese share these signs, which Unicode gives to no single script.
    let is_shared_sign = matches!(c, '\u{3000}'..='\u{30ff}' | '\u{ff00}'..='\u{ff9f}');
    is_shared_sign
        || matches!(
            of(c),
            Script::Han
                | Script::Hiragana
                | Script::Katakana
                | Script::Bopomofo
                | Script::Hangul
                | Script::Thai
                | Script::Lao
                | Script::Tibetan
                | Script::Myanmar
                | Script::Khmer
        )
}

/// Whether `c` is a capital or a small letter. Most scripts have neither.
pub fn is_cased(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase()
}

/// Whether `c` is a letter, a digit, or a mark that sits on one.
pub fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || (!c.is_ascii() && is_combining_mark(c))
}
