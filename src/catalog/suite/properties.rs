//! Write, read back, and find everything else as it was.

use std::collections::{BTreeMap, HashSet};

use fastrand::Rng;

use super::values::{self, AWKWARD};
use super::{Edits, Subject, for_each_format, setting};

/// Polish needs plural forms that the source lacks.
const LOCALES: [&str; 2] = ["de", "pl"];

const ROUNDS: u64 = 60;

/// The edited text, or `None` where the format rightly refuses.
fn checked_write(subject: &Subject, text: &str, locale: &str, edits: &Edits) -> Option<String> {
    let mut values = edits.iter().filter_map(|(_, value)| value.as_deref());
    if values.any(|value| values::may_be_refused(subject.id(), value))
        && subject.try_write(text, locale, edits).is_err()
    {
        return None;
    }
    let mut expected = subject.values(text, locale);
    for (key, value) in edits {
        match value {
            Some(value) => expected.insert(key.clone(), value.clone()),
            None => expected.remove(key),
        };
    }
    let written = subject.write(text, locale, edits);
    let found = subject.values(&written, locale);
    let differs = |key: &&String| expected.get(*key) != found.get(*key);
    if let Some(key) = expected.keys().chain(found.keys()).find(differs) {
        let (id, expected, found) = (subject.id(), expected.get(key), found.get(key));
        panic!("{id}: {key:?} is {found:?}, not {expected:?}, after {edits:?} gave\n{written}");
    }
    Some(written)
}

fn crlf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\n', "\r\n")
}

#[test]
fn a_sample_has_entries_with_distinct_keys_and_a_blank_text_has_none() {
    for_each_format(|subject| {
        let entries = subject.source_entries();
        let keys: HashSet<&str> = entries.iter().map(|entry| &*entry.key).collect();
        assert!(!entries.is_empty() && keys.len() == entries.len(), "{entries:#?}");
        for blank in ["", "\n", " \r\n\t"] {
            assert_eq!(subject.read(blank, "de"), []);
        }
    });
}

#[test]
fn a_blank_target_becomes_a_complete_one() {
    for_each_format(|subject| {
        for locale in ["de", "pl", "ja", "ar", "pt-BR"] {
            let needs = subject.needs(locale);
            checked_write(subject, subject.blank(), locale, &setting(needs)).unwrap();
        }
    });
}

#[test]
fn keys_can_be_added_one_by_one_in_any_order() {
    for_each_format(|subject| {
        for (seed, locale) in (0..).zip(LOCALES) {
            let (mut text, mut needs) = (subject.blank().to_owned(), subject.needs(locale));
            Rng::with_seed(seed).shuffle(&mut needs);
            for need in needs.iter().cloned() {
                text = subject.write(&text, locale, &setting([need]));
            }
            let found = subject.values(&text, locale);
            let wanted: BTreeMap<_, _> = needs.into_iter().collect();
            let is_lost = |(key, value): &(&String, &String)| found.get(*key) != Some(value);
            assert_eq!(wanted.iter().find(is_lost), None, "{}:\n{text}", subject.id());
        }
    });
}

#[test]
fn own_values_change_no_byte() {
    for_each_format(|subject| {
        for (text, locale) in [(subject.source.clone(), "en"), (subject.translated("de"), "de")] {
            subject.assert_own_values_change_nothing(&text, locale);
            subject.assert_own_values_change_nothing(&crlf(&text), locale);
            assert_eq!(subject.write(&text, locale, &Edits::new()), text);
        }
    });
}

#[test]
fn each_awkward_value_reads_back_and_leaves_the_rest() {
    for_each_format(|subject| {
        let (text, needs) = (subject.translated("de"), subject.needs("de"));
        let mut written = 0;
        for (awkward, (key, source)) in AWKWARD.iter().zip(needs.iter().cycle()) {
            for value in values::candidates(subject.format.dialect(), source, awkward) {
                let edits = setting([(key.clone(), value)]);
                written += usize::from(checked_write(subject, &text, "de", &edits).is_some());
            }
        }
        assert!(written >= AWKWARD.len(), "{}: only {written} values were tried", subject.id());
    });
}

#[test]
fn random_edits_read_back_and_leave_the_rest() {
    for_each_format(|subject| {
        for (first_seed, locale) in (0..).step_by(ROUNDS as usize).zip(LOCALES) {
            let (mut text, needs) = (subject.translated(locale), subject.needs(locale));
            for seed in first_seed..first_seed + ROUNDS {
                let (mut rng, mut edits) = (Rng::with_seed(seed), Edits::new());
                for (key, source) in &needs {
                    if rng.usize(..needs.len()) < 3 {
                        let awkward = values::random(&mut rng);
                        let values = values::candidates(subject.format.dialect(), source, &awkward);
                        edits.extend(rng.choice(values).map(|value| (key.clone(), Some(value))));
                    }
                }
                text = checked_write(subject, &text, locale, &edits).unwrap_or(text);
            }
            subject.assert_own_values_change_nothing(&text, locale);
        }
    });
}

#[test]
fn a_removal_takes_only_its_entry() {
    for_each_format(|subject| {
        let (text, needs) = (subject.translated("de"), subject.needs("de"));
        let removals: Edits = needs.iter().map(|(key, _)| (key.clone(), None)).collect();
        for removal in &removals {
            let removal = vec![removal.clone()];
            let without = checked_write(subject, &text, "de", &removal).unwrap();
            assert_eq!(subject.write(&without, "de", &removal), without, "{}", subject.id());
        }
        let emptied = checked_write(subject, &text, "de", &removals).unwrap();
        checked_write(subject, &emptied, "de", &setting(needs)).unwrap();
    });
}

#[test]
fn crlf_gives_the_same_entries_and_stays() {
    for_each_format(|subject| {
        let windows = Subject { source: crlf(&subject.source), ..subject.clone() };
        assert_eq!(windows.source_entries(), subject.source_entries(), "{}", subject.id());

        let mut first = subject.needs("pl");
        let rest = first.split_off(first.len() / 2);
        let half = crlf(&subject.write(subject.blank(), "pl", &setting(first)));
        let whole = checked_write(subject, &half, "pl", &setting(rest)).unwrap();
        assert!(whole == crlf(&whole), "{}: mixed line ends in {whole:?}", subject.id());
    });
}

#[test]
fn a_missing_final_line_end_makes_no_difference() {
    for_each_format(|subject| {
        let mut first = subject.needs("de");
        let rest = first.split_off(first.len() / 2);
        let half = subject.write(subject.blank(), "de", &setting(first));
        let cut = half.trim_end_matches(['\r', '\n']);
        assert_eq!(subject.read(cut, "de"), subject.read(&half, "de"), "{}", subject.id());
        checked_write(subject, cut, "de", &setting(rest)).unwrap();
    });
}
