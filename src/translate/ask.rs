//! Asks the model for one text, and gives the answers that are fit to use.

use super::case::Case;
use super::echo::{self, Echoed};
use super::{Examples, Flaw, check, punctuation};
use crate::language::Language;
use crate::libretranslate::Answer;
use std::task::{Poll, ready};

/// With the best answer, these make eight to choose from. Each is another beam for the model.
pub const ALTERNATIVES_TO_CHOOSE_FROM: usize = 7;

/// The two languages of a job. The source is neutral until it is known.
#[derive(Clone, Default)]
pub struct Languages {
    pub source: Language,
    pub target: Language,
    /// Whether the instance takes both for one language, and so echoes everything.
    pub are_same: bool,
}

/// Gives the answer to a text with so many alternatives, or notes that it is wanted.
pub type Lookup<'a> = &'a mut dyn FnMut(&str, usize) -> Poll<Answer>;

pub struct Asker<'a> {
    pub languages: &'a Languages,
    pub examples: Option<&'a Examples>,
    /// How many the caller asked for.
    pub alternatives: usize,
    pub lookup: Lookup<'a>,
}

pub struct Question<'a> {
    pub text: &'a str,
    /// `text` without its markers.
    pub words: &'a str,
    /// Whether an answer with tags or placeholders of its own is unsound.
    pub refuses_markup: bool,
}

/// One answer, in the case and with the last mark of its question.
pub struct Candidate {
    pub text: String,
    /// Whether a part of it, or all, is still in the source language.
    pub is_untranslated: bool,
}

impl Asker<'_> {
    /// The sound answers in the model's order, or else what was wrong with its best one.
    pub fn ask(&mut self, question: &Question) -> Poll<Result<Vec<Candidate>, Flaw>> {
        let languages = self.languages;
        let case = Case::of(question.text, question.words, languages);
        let sent = case.for_model(question.text, languages);
        let flaw_of = |answer: &str| check::flaw_of(answer, &sent, question.refuses_markup);
        let is_untranslated = |answer: &str| {
            flaw_of(answer) == Some(Flaw::Untranslated) || echo::keeps_a_sentence(answer, &sent)
        };

        let mut answers = ready!(self.answers(&sent, self.first_alternatives()));
        let best_flaw = answers.first().and_then(|best| flaw_of(best));
        let mut may_echo = false;
        if answers.first().is_some_and(|best| is_untranslated(best)) && !languages.are_same {
            let mut found = ready!(self.try_again(&sent, &answers));
            found.retain(|answer| flaw_of(answer).is_none() && !is_untranslated(answer));
            if !found.is_empty() {
                answers = found;
            } else if best_flaw.is_some() {
                // The project's examples may still know an alternative, as "Exportieren" for "Export".
                let is_plain_words =
                    question.text == question.words && sent.contains(char::is_lowercase);
                may_echo = self.examples.is_some() && is_plain_words;
                if !may_echo {
                    return Poll::Ready(Err(Flaw::Untranslated));
                }
            }
        } else if let Some(examples) = self.examples {
            may_echo = examples.keep_all(question.words);
        }

        answers.retain(|answer| match flaw_of(answer) {
            None => true,
            Some(flaw) => may_echo && flaw == Flaw::Untranslated,
        });
        if answers.is_empty() {
            return Poll::Ready(Err(best_flaw.unwrap_or(Flaw::Empty)));
        }
        let candidate = |answer: String| {
            let is_untranslated = !languages.are_same && is_untranslated(&answer);
            let ended = punctuation::end_like(question.text, answer, &languages.target);
            Candidate { text: case.restore(ended, question.text, languages), is_untranslated }
        };
        Poll::Ready(Ok(answers.into_iter().map(candidate).collect()))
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
        Poll::Ready(all.map(|text| check::one_line(text)).collect())
    }

    /// Translations of `sent`, which came back as an echo among `earlier`. A name gets none.
    fn try_again(&mut self, sent: &str, earlier: &[String]) -> Poll<Vec<String>> {
        let echoed = Echoed::of(sent, self.examples);
        if echoed.is_all_names() {
            return Poll::Ready(Vec::new());
        }
        let alternatives = self.alternatives.max(ALTERNATIVES_TO_CHOOSE_FROM);
        let sentence = echo::as_sentence(sent);
        let small = echo::in_sentence_case(&sentence, &self.languages.source);
        let is_echo =
            |answer: &String| echo::is_echo(answer, sent) || echo::is_echo(answer, &small);
        let mut answers = ready!(self.answers(&sentence, alternatives));
        // Small letters turn "John Smith" into a trade, so they serve only where nothing else does.
        if answers.iter().all(is_echo) {
            answers = ready!(self.answers(&small, alternatives));
        }
        if sentence != sent {
            answers = answers.iter().map(|a| punctuation::without_full_stop(a).into()).collect();
        }
        let best = answers.remove(0);
        let is_found = !is_echo(&best)
            && !echo::keeps_a_sentence(&best, sent)
            && echoed.names_survive_in(&best);
        answers.extend(earlier.iter().skip(1).cloned());
        let mut found = echoed.translations(answers);
        if is_found {
            found.insert(0, best);
        }
        if sentence != sent {
            found = found.into_iter().map(|a| punctuation::with_ending_of(sent, a)).collect();
        }
        Poll::Ready(found)
    }
}
