//! Shorthands for the tests of these formats.

use crate::catalog::{CatalogError, Edit, File, Format};

pub fn source(text: &str) -> File<'_> {
    File { text, locale: "en", is_source: true }
}

pub fn target<'a>(locale: &'a str, text: &'a str) -> File<'a> {
    File { text, locale, is_source: false }
}

#[track_caller]
pub fn assert_reads(format: &dyn Format, file: File, expected: &[(&str, &str)]) {
    let entries = format.read(file).unwrap();
    let pairs: Vec<_> = entries.iter().map(|entry| (&*entry.key, &*entry.value)).collect();
    assert_eq!(pairs, expected);
}

#[track_caller]
pub fn assert_broken(format: &dyn Format, text: &str, line: usize, cause: &str) {
    let error = format.read(target("de", text)).unwrap_err();
    assert!(error.line == line && error.cause.contains(cause), "{text:?}: {error}");
}

pub fn write(
    format: &dyn Format,
    target: File,
    source_text: &str,
    edits: &[(&str, Option<&str>)],
) -> Result<String, CatalogError> {
    let edits: Vec<_> = edits.iter().map(|&(key, value)| Edit { key, value }).collect();
    format.write(target, source(source_text), &edits)
}

/// Strings files and values together from `pieces` of the format's syntax, and edits each file that
/// reads. An edit is refused or reads back, and leaves the other entries as they were.
pub fn fuzz(format: &dyn Format, pieces: &[&str]) {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(4000, |rounds| rounds.parse().unwrap());
    let mut written = 0;
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut jumble = |most| -> String {
            (0..random.usize(0..most)).map(|_| pieces[random.usize(..pieces.len())]).collect()
        };
        let (text, original, value) = (jumble(10), jumble(6), jumble(5));
        let (Ok(before), Ok(originals)) =
            (format.read(target("pl", &text)), format.read(source(&original)))
        else {
            continue;
        };
        let Some(entry) = random.choice(before.iter().chain(&originals).collect::<Vec<_>>()) else {
            continue;
        };
        let value = Some(&*value).filter(|_| random.u8(..4) > 0);
        let Ok(edited) = write(format, target("pl", &text), &original, &[(&entry.key, value)])
        else {
            continue;
        };

        let case =
            format!("{text:?} with {:?} = {value:?} from {original:?} gave {edited:?}", entry.key);
        let after =
            format.read(target("pl", &edited)).unwrap_or_else(|error| panic!("{case}: {error}"));
        let filled = |entries: Vec<crate::catalog::Entry>| -> std::collections::BTreeMap<_, _> {
            entries
                .into_iter()
                .filter(|it| !it.value.is_empty())
                .map(|it| (it.key, it.value))
                .collect()
        };
        let (mut expected, mut after) = (filled(before.clone()), filled(after));
        expected.remove(&entry.key);
        assert_eq!(
            after.remove(&entry.key).unwrap_or_default(),
            value.unwrap_or_default(),
            "{case}"
        );
        assert_eq!(after, expected, "{case}");
        written += 1;
    }
    assert!(written > rounds / 100, "only {written} files were valid enough to edit");
}
