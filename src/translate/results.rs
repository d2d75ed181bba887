//! Turns the translated sentences of a job into a `Translation` for each layout.

use super::outcome::FlawTally;
use super::passages::{Joiner, SplitLayout};
use super::queue::SentenceQueue;
use super::sentence::Sentence;
use super::{Flaw, Translation, cells};

/// The layouts of a job, written with the best version of each sentence.
pub struct JoinedLayouts {
    texts: Vec<String>,
    /// In rising order, the sentences whose passages could not be written in their syntax.
    unwritable: Vec<usize>,
}

impl JoinedLayouts {
    pub fn of(layouts: &[SplitLayout], queue: &SentenceQueue) -> Self {
        let mut joiner = Joiner::new(&queue.sentences, 0, &queue.settings.languages.target);
        let texts = layouts.iter().map(|layout| joiner.join(layout)).collect();
        joiner.unwritable.sort_unstable();
        Self { texts, unwritable: joiner.unwritable }
    }

    /// A passage may be unwritable because the model moved its tokens. Translated piece by piece,
    /// they stay in their order. Returns whether any sentence is to be translated again.
    pub fn retry_unwritable_in_pieces(&self, sentences: &mut [Sentence]) -> bool {
        let mut is_any_retried = false;
        for &number in &self.unwritable {
            is_any_retried |= sentences[number].retry_in_pieces();
        }
        is_any_retried
    }

    /// The translation of each of `layouts`, or `None` where one of its sentences is unfinished.
    pub fn into_translations(
        self,
        layouts: &[SplitLayout],
        queue: &SentenceQueue,
    ) -> Vec<Option<Translation>> {
        let translation = |(layout, text): (&SplitLayout, String)| {
            let mut translation = flaws_of(layout, queue, &self.unwritable)?.into_translation(text);
            translation.alternatives = alternatives(layout, queue, &translation.text);
            Some(translation)
        };
        layouts.iter().zip(self.texts).map(translation).collect()
    }
}

/// `None` while a sentence of `layout` is unfinished.
fn flaws_of(
    layout: &SplitLayout,
    queue: &SentenceQueue,
    unwritable: &[usize],
) -> Option<FlawTally> {
    let mut tally = FlawTally::default();
    for number in layout.sentences.clone() {
        let sentence = &queue.sentences[number];
        let translated = sentence.translated.as_ref()?;
        let is_unwritable = unwritable.binary_search(&number).is_ok();
        let flaws = if is_unwritable { &[Flaw::Untranslated] } else { &translated.flaws[..] };
        for &flaw in flaws {
            let words = cells::text(&sentence.cells);
            // In a longer text, some single words are rightly the same in both languages.
            let is_one_word_of_many =
                layout.sentences.len() > 1 && words.is_ascii() && !words.trim().contains(' ');
            let may_stay = queue.settings.languages.are_same || is_one_word_of_many;
            if flaw != Flaw::Untranslated || !may_stay {
                tally.add(flaw, words);
            }
        }
    }
    Some(tally)
}

/// `layout` written with the second version of each sentence, then the third, and so on.
fn alternatives(layout: &SplitLayout, queue: &SentenceQueue, best: &str) -> Vec<String> {
    let sentences = queue.sentences[layout.sentences.clone()].iter();
    let translated = sentences.filter_map(|sentence| sentence.translated.as_ref());
    let versions = translated.map(|sentence| sentence.versions.len()).max().unwrap_or(0);
    let mut alternatives = Vec::new();
    for version in 1..versions {
        let mut joiner = Joiner::new(&queue.sentences, version, &queue.settings.languages.target);
        let text = joiner.join(layout);
        if text != best && !alternatives.contains(&text) && joiner.unwritable.is_empty() {
            alternatives.push(text);
        }
    }
    alternatives
}
