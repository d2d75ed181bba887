//! Write, read back, and find everything else as it was.

use std::collections::{BTreeMap, HashSet};

use fastrand::Rng;

use super::values::{self, AWKWARD};
use super::{Edits, Subject, changed_lines, file, for_each_format, setting};
use crate::catalog::{Entry, LineIndex, Mark};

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

/// The source's entries, with lines in place of offsets.
fn by_line(subject: &Subject) -> Vec<Entry> {
    let lines = LineIndex::new(&subject.source);
    let entries = subject.source_entries().into_iter();
    entries.map(|entry| Entry { offset: lines.line_of(entry.offset), ..entry }).collect()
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
fn every_value_is_spelled_by_the_writer_and_reads_back() {
    for_each_format(|subject| {
        // A source that is extracted from code is never written.
        if subject.format.fixed_key_advice(file(&subject.source, "en"), "any").is_none() {
            subject.with_every_value_rewritten(&subject.source, "en");
        }
        // What the writer has spelled once, it spells the same again.
        for locale in LOCALES {
            let once = subject.with_every_value_rewritten(&subject.translated(locale), locale);
            let twice = subject.with_every_value_rewritten(&once, locale);
            assert!(twice == once, "{}: {:?}", subject.id(), changed_lines(&once, &twice));
        }
    });
}

#[test]
fn every_dialect_in_use_has_a_sample_string() {
    let sampled = crate::message::tests::samples::dialects();
    for_each_format(|subject| {
        let of_entries = subject.source_entries().into_iter().filter_map(|entry| entry.dialect);
        for dialect in of_entries.chain([subject.format.dialect()]) {
            assert!(sampled.contains(&dialect), "add {dialect:?} to message/tests/samples.rs");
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
        assert_eq!(by_line(&windows), by_line(subject), "{}", subject.id());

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

#[test]
fn an_entry_stands_where_its_edit_lands() {
    for_each_format(|subject| {
        let text = subject.translated("de");
        let lines = LineIndex::new(&text);
        for entry in subject.read(&text, "de").iter().filter(|entry| entry.value.len() > 1) {
            let edits = setting([(entry.key.clone(), format!("x{}", entry.value))]);
            let Ok(edited) = subject.try_write(&text, "de", &edits) else { continue };
            let same = text.bytes().zip(edited.bytes()).take_while(|(old, new)| old == new).count();
            // A value may start on the line below its key.
            let distance = lines.line_of(same).checked_sub(lines.line_of(entry.offset));
            assert!(matches!(distance, Some(0 | 1)), "{}: {entry:?} in\n{text}", subject.id());
        }
    });
}

#[test]
fn a_review_mark_is_set_and_cleared_on_its_entry_alone() {
    for_each_format(|subject| {
        let (text, format) = (subject.translated("pl"), subject.format);
        let set = |text: &str, key: &str, is_marked| {
            let source = file(&subject.source, "en");
            format.set_review_marks(file(text, "pl"), source, &[key], is_marked).unwrap()
        };
        let texts = |text: &str| -> Vec<String> {
            subject.read(text, "pl").iter().map(|entry| entry.text().into()).collect()
        };
        let marked_keys = |text: &str| -> Vec<String> {
            let entries = subject.read(text, "pl").into_iter();
            let marked = entries.filter(|entry| entry.mark.is_some_and(Mark::asks_for_review));
            marked.map(|entry| entry.key).collect()
        };
        for (key, value) in subject.needs("pl") {
            let marked = set(&text, &key, true);
            if !format.has_review_marks() {
                assert_eq!(marked, text);
                continue;
            }
            assert_eq!(marked_keys(&marked), [key.as_str()], "{:?}", changed_lines(&text, &marked));
            assert_eq!(set(&marked, &key, true), marked);
            let cleared = set(&marked, &key, false);
            assert_eq!((texts(&marked), texts(&cleared)), (texts(&text), texts(&text)));
            let edited = subject.write(&marked, "pl", &setting([(key, format!("x{value}"))]));
            assert!(marked_keys(&cleared).is_empty() && marked_keys(&edited).is_empty());
        }
    });
}
