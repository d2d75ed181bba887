//! The rules of German.

/// The abbreviations that are too long to be recognised by their length.
pub const ABBREVIATIONS: &[&str] =
    &["bspw", "bzgl", "dipl", "evtl", "exkl", "inkl", "prof", "sept", "zzgl"];

/// Words that often come first, and are never nouns.
const FUNCTION_WORDS: &str = "\
    aber alle als am an andere anderer anderes auf aus bei bereits bis darf das dass dein deine \
    dem den der des die diese dieser dieses du durch dürfen ein eine einem einen einer eines er \
    es etwa fast für gegen gerade gestern haben hat heute hier höchstens ich im in ist jetzt \
    kann kein keine konnte können mehr mein meine mindestens mit muss müssen nach nicht noch nur \
    oder ohne seit sich sind so soll sollte sollten um und ungefähr unter vom von vor war waren \
    warum was weil weniger wenn wer werden wie wieder wir wird wo wurde wurden zu zum zur \
    zwischen über";

const ADJECTIVE_ENDINGS: [&str; 4] = ["e", "er", "es", "en"];

/// Whether `word`, which `after` follows, may be a noun. Nouns have a capital wherever they stand.
pub fn may_be_noun(word: &str, after: &str) -> bool {
    let small = word.to_lowercase();
    let is_function_word = FUNCTION_WORDS.split(' ').any(|known| known == small);
    let is_adjective =
        ADJECTIVE_ENDINGS.iter().any(|ending| word.ends_with(ending)) && starts_with_noun(after);
    !is_function_word && !is_adjective
}

fn starts_with_noun(text: &str) -> bool {
    let Some(next) = text.strip_prefix(' ') else { return false };
    let word = next.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    word.starts_with(char::is_uppercase) && word != "Sie" && word.chars().all(char::is_alphabetic)
}
