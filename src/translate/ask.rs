//! Asks the model for one text, and gives the answers that can be used.

use super::case::Case;
use super::echo::{self, EchoedWords, SentText};
use super::flaws::{self, Judge, JudgedAnswer};
use super::languages::Languages;
use super::{Examples, Flaw, punctuation};
use crate::libretranslate::Answer;
use std::task::{Poll, ready};

/// With the best answer, these make eight to choose from. Each is another beam for the model.
pub const ALTERNATIVES_TO_CHOOSE_FROM: usize = 7;

/// Takes a text and a number of alternatives. It is pending until that text has been sent and
/// answered.
pub type Lookup<'a> = &'a mut dyn FnMut(&str, usize) -> Poll<Answer>;

/// What a sentence asks its questions through.
pub struct Asker<'a> {
    pub languages: &'a Languages,
    pub examples: Option<&'a Examples>,
    /// How many alternatives the caller asked for.
    pub alternatives: usize,
    pub lookup: Lookup<'a>,
}

/// One text for the model.
pub struct Question<'a> {
    pub text: &'a str,
    /// `text` without its markers.
    pub words: &'a str,
    /// Whether a tag or a placeholder that the model adds is a flaw.
    pub refuses_markup: bool,
}

/// One answer, in the case and with the last mark of its question.
pub struct UsableAnswer {
    pub text: String,
    /// Whether a part of it, or all, is still in the source language.
    pub is_untranslated: bool,
}

impl Asker<'_> {
    /// The usable answers in the model's order, or else what was wrong with its best one.
    pub fn ask(&mut self, question: &Question) -> Poll<Result<Vec<UsableAnswer>, Flaw>> {
        let languages = self.languages;
        let case = Case::of(question.text, question.words, languages);
        let sent = case.for_model(question.text, languages);
        let answers = match ready!(self.usable_answers(question, &sent)) {
            Ok(answers) => answers,
            Err(flaw) => return Poll::Ready(Err(flaw)),
        };
        let restore = |answer: JudgedAnswer| {
            let is_untranslated = !languages.are_same && answer.is_untranslated;
            let ended = punctuation::end_like(question.text, answer.text, &languages.target);
            UsableAnswer { text: case.restore(ended, question.text, languages), is_untranslated }
        };
        Poll::Ready(Ok(answers.into_iter().map(restore).collect()))
    }

    /// The answers that have no flaw, as the model gave them. An echo is asked for once more.
    fn usable_answers(
        &mut self,
        question: &Question,
        sent: &str,
    ) -> Poll<Result<Vec<JudgedAnswer>, Flaw>> {
        let answers = ready!(self.answers(sent, self.first_alternatives()));
        let judge = Judge { sent: SentText::new(sent), refuses_markup: question.refuses_markup };
        let mut answers = judge.judge(answers);
        let best_flaw = answers.first().and_then(|best| best.flaw);
        let needs_second_try =
            !self.languages.are_same && answers.first().is_some_and(|best| best.is_untranslated);
        let mut accepts_echo = false;
        if needs_second_try {
            let mut retried = judge.judge(ready!(self.try_again(&judge.sent, &answers)));
            retried.retain(|one| one.flaw.is_none() && !one.is_untranslated);
            if !retried.is_empty() {
                return Poll::Ready(Ok(retried));
            }
            if best_flaw.is_some() {
                // The examples may still favour an alternative, as "Exportieren" over "Export".
                let is_plain_words =
                    question.text == question.words && sent.contains(char::is_lowercase);
                accepts_echo = self.examples.is_some() && is_plain_words;
                if !accepts_echo {
                    return Poll::Ready(Err(Flaw::Untranslated));
                }
            }
        } else if let Some(examples) = self.examples {
            accepts_echo = examples.keep_all(question.words);
        }

        answers.retain(|answer| match answer.flaw {
            None => true,
            Some(flaw) => accepts_echo && flaw == Flaw::Untranslated,
        });
        if answers.is_empty() {
            return Poll::Ready(Err(best_flaw.unwrap_or(Flaw::Empty)));
        }
        Poll::Ready(Ok(answers))
    }

    fn first_alternatives(&self) -> usize {
        match self.examples {
            Some(_) => self.alternatives.max(ALTERNATIVES_TO_CHOOSE_FROM),
            None => self.alternatives,
        }
    }

    /// The best answer and its alternatives.
    fn answers(&mut self, text: &str, alternatives: usize) -> Poll<Vec<String>> {
        let answer = ready!((self.lookup)(text, alternatives));
        let all = std::iter::once(&answer.text).chain(&answer.alternatives);
        Poll::Ready(all.map(|text| flaws::one_line(text)).collect())
    }

    /// Asks for `sent` once more, as a full sentence, since it came back as an echo among the
    /// `earlier` answers. Gives the answers that are translations, and none where `sent` is a name.
    fn try_again(&mut self, sent: &SentText, earlier: &[JudgedAnswer]) -> Poll<Vec<String>> {
        let echoed = EchoedWords::of(sent.text, self.examples);
        if echoed.is_all_names() {
            return Poll::Ready(Vec::new());
        }
        let alternatives = self.alternatives.max(ALTERNATIVES_TO_CHOOSE_FROM);
        let sentence = echo::as_sentence(sent.text);
        let has_added_stop = sentence != sent.text;
        let lower_case = echo::in_sentence_case(&sentence, &self.languages.source);
        let lower_case = SentText::new(&lower_case);
        let is_echo =
            |answer: &String| sent.is_echoed_by(answer) || lower_case.is_echoed_by(answer);
        let mut answers = ready!(self.answers(&sentence, alternatives));
        // In small letters "John Smith" becomes a craftsman, so they are the last resort.
        if answers.iter().all(is_echo) {
            answers = ready!(self.answers(lower_case.text, alternatives));
        }
        if has_added_stop {
            answers = answers.iter().map(|a| punctuation::without_full_stop(a).into()).collect();
        }
        let best = answers.remove(0);
        let is_best_usable =
            !is_echo(&best) && !sent.has_a_sentence_in(&best) && echoed.names_survive_in(&best);
        answers.extend(earlier.iter().skip(1).map(|answer| answer.text.clone()));
        let mut found = echoed.translations(answers);
        if is_best_usable {
            found.insert(0, best);
        }
        if has_added_stop {
            found = found.into_iter().map(|a| punctuation::with_ending_of(sent.text, a)).collect();
        }
        Poll::Ready(found)
    }
}
