//! Chooses among the model's answers. An answer scores for each of its grams that people use when
//! they translate one of the same source words. The weights were chosen on the tuning catalogs of
//! `bench/quality`.

use super::grams::{Gram, grams};
use super::index::{Example, ExampleWords, Examples, stem, words};
use std::collections::{BTreeSet, HashMap};

/// An answer loses this much for each place that the model ranked it below its best.
const RANK_COST: f32 = 0.4;
/// It loses this much for each gram that the model's best answer does not have.
const NOVELTY_COST: f32 = 0.05;
/// So many translations show well enough which grams are common in all of them.
const BACKGROUND_SAMPLE: usize = 1000;
/// Added to the number of translations, so that in a tiny project not every gram counts as common.
const BACKGROUND_SMOOTHING: usize = 20;

impl Examples {
    /// The position of the best of `answers` to `source`. They come in the model's order.
    pub fn best(&self, source: &str, answers: &[String]) -> usize {
        let grams: Vec<_> = answers.iter().map(|answer| grams(&answer.to_lowercase())).collect();
        let all_grams: BTreeSet<Gram> = grams.iter().flatten().copied().collect();
        let mut scores: Vec<f32> = (0..answers.len()).map(|at| -RANK_COST * at as f32).collect();
        let evidence = self.evidence(source);
        for gram in &all_grams {
            let cost = if grams[0].contains(gram) { 0.0 } else { NOVELTY_COST };
            let gain = self.support(gram, &evidence) - cost;
            for (score, own) in scores.iter_mut().zip(&grams) {
                if own.contains(gram) {
                    *score += gain;
                }
            }
        }
        let by_score = |a: &usize, b: &usize| scores[*a].total_cmp(&scores[*b]);
        // Of equal scores `max_by` takes the last, which here is the model's own choice.
        (0..answers.len()).rev().max_by(by_score).unwrap_or(0)
    }

    /// For each word of `source`, the examples that have it.
    fn evidence(&self, source: &str) -> Vec<Vec<&ExampleWords>> {
        let words = words(source);
        let stems: BTreeSet<&str> = words.iter().map(|word| stem(word)).collect();
        let examples_of = |own: &str| {
            let has_word = |example: &&ExampleWords| example.source.iter().any(|w| stem(w) == own);
            self.with_stem(own).map(Example::words).filter(has_word).collect()
        };
        stems.into_iter().map(examples_of).collect()
    }

    /// How strongly `gram` goes with a word of the source: the share of that word's examples that
    /// have it, less its share of all translations. The best word counts.
    fn support(&self, gram: &Gram, evidence: &[Vec<&ExampleWords>]) -> f32 {
        let usual = self.usual_grams().get(gram).copied().unwrap_or(0.0);
        let share = |examples: &Vec<&ExampleWords>| {
            let holding = examples.iter().filter(|example| example.target_grams.contains(gram));
            // One example proves less than ten that agree.
            holding.count() as f32 / (examples.len() + 1) as f32
        };
        evidence.iter().map(|examples| share(examples) - usual).fold(0.0, f32::max)
    }

    fn usual_grams(&self) -> &HashMap<Gram, f32> {
        self.usual_grams.get_or_init(|| {
            let sample = self.all.iter().step_by(self.all.len().div_ceil(BACKGROUND_SAMPLE).max(1));
            let weight = 1.0 / (sample.len() + BACKGROUND_SMOOTHING) as f32;
            let mut shares = HashMap::new();
            for gram in sample.flat_map(|example| &example.words().target_grams) {
                *shares.entry(*gram).or_insert(0.0) += weight;
            }
            shares
        })
    }
}
