//! What the pipeline makes of each dialect, with good and hostile models, as the gate judges it.

use super::check_in;
use super::fuzz::FRAGMENTS;
use crate::message::Dialect;
use crate::message::tests::samples::SAMPLES;
use crate::message::tests::{noise, prepare};
use crate::runtime::Call;
use crate::testing::{FakeHost, settings};
use crate::translate::{Glossary, Job, Translation, Translator};
use fastrand::Rng;
use std::cell::RefCell;

/// Each source in Russian, which needs more plural forms than English.
pub fn translate(host: &FakeHost, sources: &[(Dialect, &str)]) -> Vec<Translation> {
    let layouts =
        sources.iter().map(|(dialect, value)| prepare(*dialect, value, "ru").unwrap().layout);
    let (settings, glossary) = (settings(&[]), Glossary::default());
    let job = Job { source: Some("en"), target: "ru", glossary: &glossary, alternatives: 0 };
    let outcome =
        Translator::new(Call::new(host, &settings)).translate(&job, &Vec::from_iter(layouts));
    outcome.translations.into_iter().map(Option::unwrap).collect()
}

/// Drops, doubles, swaps and invents words and markers, and throws in syntax.
fn hostile(rng: &mut Rng, text: &str) -> String {
    let mut words: Vec<_> = text.split(' ').map(|word| word.replace('e', "é")).collect();
    let (a, b) = (rng.usize(..words.len()), rng.usize(..words.len()));
    match rng.u8(..8) {
        0 => words[a].clear(),
        1 => words.insert(a, words[b].clone()),
        2 => words.insert(a, format!("X{}X", rng.u8(..4))),
        3 | 4 => words.swap(a, b),
        5 => words[a].insert_str(0, &noise(rng, FRAGMENTS, 3)),
        _ => words[a].push_str(&noise(rng, FRAGMENTS, 3)),
    }
    words.join(" ")
}

#[test]
fn a_good_models_answers_pass_unflagged() {
    let host = FakeHost::translating(|text| text.replace('e', "é'e"));
    for ((dialect, source), translation) in SAMPLES.iter().zip(translate(&host, SAMPLES)) {
        assert!(translation.text.contains('é') && translation.flaws.is_empty(), "{source}");
        assert_eq!(
            check_in("ru", *dialect, source, &translation.text),
            Ok(()),
            "{}",
            translation.text
        );
    }
}

#[test]
fn an_echo_changes_nothing_but_the_plural_branches() {
    for ((dialect, source), translation) in
        SAMPLES.iter().zip(translate(&FakeHost::echoing(), SAMPLES))
    {
        assert_eq!(prepare(*dialect, source, "en").unwrap().layout.original(), *source);
        assert_eq!(prepare(*dialect, source, "ru").unwrap().layout.original(), translation.text);
    }
}

#[test]
fn a_hostile_models_answers_pass_or_are_flagged() {
    const ROUNDS: u64 = 60;
    let mut unflagged = 0;
    for seed in 0..ROUNDS {
        let rng = RefCell::new(Rng::with_seed(seed));
        let host = FakeHost::translating(move |text| hostile(&mut rng.borrow_mut(), text));
        for ((dialect, source), Translation { text, flaws, .. }) in
            SAMPLES.iter().zip(translate(&host, SAMPLES))
        {
            let verdict = check_in("ru", *dialect, source, &text);
            assert!(verdict.is_ok() || !flaws.is_empty(), "seed {seed}: {text:?}: {verdict:?}");
            unflagged += usize::from(flaws.is_empty());
        }
    }
    assert!(unflagged > SAMPLES.len() * ROUNDS as usize / 4, "only {unflagged} were not flagged");
}
