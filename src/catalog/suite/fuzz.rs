//! Damaged catalogs get entries or an error, and never a panic. `FUZZ_ROUNDS` lengthens the run.

use fastrand::Rng;

use super::values::{self, AWKWARD};
use super::{Edits, Subject, file, for_each_format, setting};
use crate::catalog::Plural;

const DEFAULT_ROUNDS: u64 = 300;

/// Reads and edits `text`, as a target and as a source.
fn exercise(subject: &Subject, text: &str, edits: &Edits) {
    let run = || {
        let as_source = Subject { source: text.into(), ..subject.clone() };
        let _ = as_source.format.read(file(text, "en"));
        let _ = as_source.try_write(as_source.blank(), "de", edits);
        let _ = subject.format.plural_forms(file(text, "de"))(&Plural::new("group", "other"));
        match (subject.format.read(file(text, "de")), subject.try_write(text, "de", edits)) {
            (Ok(_), Ok(written)) => _ = subject.read(&written, "de"),
            (Ok(_), Err(_)) => {}
            (Err(error), written) => {
                assert!(written.is_err(), "a broken file was rewritten");
                let lines = 1 + text.matches(['\n', '\r']).count();
                assert!(
                    (1..=lines + 1).contains(&error.line) && !error.cause.is_empty(),
                    "{error}"
                );
            }
        }
    };
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(run));
    assert!(outcome.is_ok(), "{}: {edits:?} on {text:?}", subject.id());
}

fn mutate(text: &mut String, rng: &mut Rng) {
    let mut place = |from: usize, reach: usize| {
        text.floor_char_boundary(rng.usize(from..=from + reach).min(text.len()))
    };
    let start = place(0, text.len());
    let (end, elsewhere) = (place(start, 40), place(0, text.len()));
    let next = text.ceil_char_boundary(start + 1);
    match rng.u8(..5) {
        0 => text.replace_range(start..end, ""),
        1 => text.replace_range(start..next, ""),
        2 => text.insert_str(elsewhere, &text.clone()[start..end]),
        3 => text.replace_range(start..next, AWKWARD[rng.usize(..AWKWARD.len())]),
        _ => text.insert_str(start, &values::random(rng)),
    }
}

#[test]
fn truncated_text_never_panics() {
    for_each_format(|subject| {
        let (text, edits) = (&subject.source, setting(subject.needs("de").into_iter().take(2)));
        for end in (0..text.len()).step_by(1 + text.len() / 200) {
            exercise(subject, &text[..text.floor_char_boundary(end)], &edits);
        }
    });
}

#[test]
fn mutated_text_never_panics() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(DEFAULT_ROUNDS, |n| n.parse().unwrap());
    for_each_format(|subject| {
        let (texts, needs) =
            ([subject.source.clone(), subject.translated("de")], subject.needs("pl"));
        for seed in 0..rounds {
            let mut rng = Rng::with_seed(seed);
            let mut text = texts[rng.usize(..texts.len())].clone();
            (0..rng.u8(1..=3)).for_each(|_| mutate(&mut text, &mut rng));
            let mut edits = Edits::new();
            for (key, source) in rng.choose_multiple(needs.iter(), 3) {
                let values = [None, Some(source.clone()), Some(values::random(&mut rng))];
                edits.push((key.clone(), rng.choice(values).flatten()));
            }
            exercise(subject, &text, &edits);
        }
    });
}
