//! LibreTranslate forces the source's case onto its answer, which takes the capitals off German
//! nouns, and models read capitals badly. So text is sent in sentence case, and changed back here.

/// Shorter runs of capitals are acronyms.
const MIN_SHOUTED_LETTERS: usize = 6;

/// In German a first word may be a noun, which keeps its capital. These are never nouns.
const GERMAN_SMALL_WORDS: &str = "aber alle als am an auf aus bei bis das dass dem den der des die \
    durch ein eine einem einen einer eines es für hat haben im in ist kann kein keine mit nach nicht \
    noch nur oder ohne seit sind über um und unter vom von vor wenn werden wird wurde wurden zu zum zur \
    dein deine diese dieser dieses du er ich mein meine sich so warum was weil wer wie wir wo";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Case {
    Sentence,
    StartsSmall,
    Shouted,
}

impl Case {
    /// `words` is the text without its markers.
    pub fn of(text: &str, words: &str) -> Self {
        if text.starts_with(char::is_lowercase)
            || (text.contains(char::is_lowercase) && !text.contains(char::is_uppercase))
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
            // After a number or a quote, the model chose the case itself.
            _ if !answer.starts_with(char::is_uppercase) => answer,
            _ => {
                let word = answer.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
                let small = word.to_lowercase();
                let is_german = target.get(..2).is_some_and(|code| code.eq_ignore_ascii_case("de"));
                let keeps_capital = word == "I"
                    || word.chars().skip(1).any(char::is_uppercase)
                    || (is_german && !GERMAN_SMALL_WORDS.split(' ').any(|known| known == small));
                if keeps_capital { answer } else { small + &answer[word.len()..] }
            }
        }
    }
}

/// `text` with a capital for its first letter.
pub fn capitalised(text: &str) -> String {
    let (before, rest) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let mut rest = rest.chars();
    before.chars().chain(rest.next().into_iter().flat_map(char::to_uppercase)).chain(rest).collect()
}
