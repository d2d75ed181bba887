//! LibreTranslate forces the source's case onto its answer, which takes the capitals off German
//! nouns, and models read capitals badly. So text is sent in sentence case, and changed back here.

/// Shorter runs of capitals are acronyms.
const MIN_SHOUTED_LETTERS: usize = 6;

/// In German a first word may be a noun, which keeps its capital. These are never nouns.
const GERMAN_SMALL_WORDS: &str = "\
    aber alle als am an andere anderer anderes auf aus bei bereits bis darf das dass dein deine \
    dem den der des die diese dieser dieses du durch dürfen ein eine einem einen einer eines er \
    es etwa fast für gegen gerade gestern haben hat heute hier höchstens ich im in ist jetzt \
    kann kein keine konnte können mehr mein meine mindestens mit muss müssen nach nicht noch nur \
    oder ohne seit sich sind so soll sollte sollten um und ungefähr unter vom von vor war waren \
    warum was weil weniger wenn wer werden wie wieder wir wird wo wurde wurden zu zum zur \
    zwischen über";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Case {
    Sentence,
    StartsSmall,
    Shouted,
}

impl Case {
    /// `words` is the text without its markers.
    pub fn of(text: &str, words: &str) -> Self {
        // With a capital, a model takes a lone "deleted" or "monthly" for a verb or a noun.
        let word = words.trim();
        let is_no_noun = (word.ends_with("ed") || word.ends_with("ly")) && !word.contains(' ');
        let is_forced_small =
            text.starts_with(char::is_lowercase) || !text.contains(char::is_uppercase);
        if is_forced_small
            && words.contains(char::is_lowercase)
            && !words.contains(char::is_uppercase)
            && !is_no_noun
        {
            Self::StartsSmall
        } else if !words.contains(char::is_lowercase)
            && words.chars().filter(|c| c.is_uppercase()).count() >= MIN_SHOUTED_LETTERS
        {
            Self::Shouted
        } else {
            Self::Sentence
        }
    }

    /// Markers are matched in any case, so they may be changed along with the words.
    pub fn for_model(self, text: &str) -> String {
        match self {
            Self::Sentence => text.into(),
            Self::StartsSmall => capitalised(text),
            Self::Shouted => capitalised(&text.to_lowercase()),
        }
    }

    pub fn restored(self, answer: String, original: &str, target: &str) -> String {
        if self == Self::Sentence {
            return answer;
        }
        let sent = self.for_model(original);
        match self {
            _ if answer.contains(&sent) => answer.replacen(&sent, original, 1),
            Self::Shouted => answer.to_uppercase(),
            _ => uncapitalised(&answer, target),
        }
    }
}

/// `answer` without the capital of its first word, unless the word has it in its own right.
fn uncapitalised(answer: &str, target: &str) -> String {
    let (before, rest) = at_first_word(answer);
    let (word, after) =
        rest.split_at(rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()));
    let small = word.to_lowercase();
    let is_german = target.get(..2).is_some_and(|code| code.eq_ignore_ascii_case("de"));
    let is_adjective = ["e", "er", "es", "en"].iter().any(|ending| word.ends_with(ending))
        && after.strip_prefix(' ').is_some_and(|next| {
            next.starts_with(char::is_uppercase)
                && !next.starts_with("Sie")
                && !next.starts_with('X')
        });
    let keeps_capital = word == "I"
        || word.chars().skip(1).any(char::is_uppercase)
        || (is_german
            && !is_adjective
            && !GERMAN_SMALL_WORDS.split(' ').any(|known| known == small));
    [before, if keeps_capital { word } else { &small }, after].concat()
}

/// `text` with a capital for its first letter.
pub fn capitalised(text: &str) -> String {
    let (before, rest) = at_first_word(text);
    let mut rest = rest.chars();
    before.chars().chain(rest.next().into_iter().flat_map(char::to_uppercase)).chain(rest).collect()
}

/// Splits before the first letter that starts a word, which those of "3rd" and "5kg" do not.
fn at_first_word(text: &str) -> (&str, &str) {
    let mut letters = text.match_indices(char::is_alphabetic).map(|(at, _)| at);
    let start = letters.find(|&at| !text[..at].ends_with(char::is_alphanumeric));
    text.split_at(start.unwrap_or(text.len()))
}
