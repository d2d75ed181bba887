//! What every format must pass. Each has a sample source in `FAMILY/samples/ID.txt`.

mod fuzz;
mod keys;
pub mod outside;
mod properties;
mod values;

use std::collections::BTreeMap;
use std::path::Path;

use super::{CatalogError, Edit, Entry, File, Format, formats};

/// Keys and their values, where `None` removes.
type Edits = Vec<(String, Option<String>)>;

/// A format with a source catalog.
#[derive(Clone)]
struct Subject {
    format: &'static dyn Format,
    source: String,
}

/// Runs `check` on every format and companion, and names all that fail it.
fn for_each_format(check: impl Fn(&Subject)) {
    let all = formats().flat_map(|format| [Some(format), format.companion()]).flatten();
    let fails = |format: &&'static dyn Format| {
        let run = || check(&Subject { format: *format, source: sample(format.id()) });
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)).is_err()
    };
    let failed: Vec<&str> = all.filter(fails).map(|format| format.id()).collect();
    assert!(failed.is_empty(), "failed for {failed:?}");
}

fn sample(id: &str) -> String {
    let families = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/catalog").read_dir().unwrap();
    let mut paths = families.map(|family| family.unwrap().path().join(format!("samples/{id}.txt")));
    let path = paths.find(|path| path.exists()).unwrap_or_else(|| panic!("{id} has no sample"));
    std::fs::read_to_string(path).unwrap()
}

impl Subject {
    fn id(&self) -> &'static str {
        self.format.id()
    }

    fn source_entries(&self) -> Vec<Entry> {
        self.read(&self.source, "en")
    }

    /// A target before its first translation.
    fn blank(&self) -> &str {
        if self.format.holds_all_locales() { &self.source } else { "" }
    }

    #[track_caller]
    fn read(&self, text: &str, locale: &str) -> Vec<Entry> {
        let (own, source) = (file(text, locale), file(&self.source, "en"));
        let entries = if own.is_source {
            self.format.read(own)
        } else {
            self.format.read_target(own, source)
        };
        entries.unwrap_or_else(|error| panic!("{}: {error}, reading\n{text}", self.id()))
    }

    /// The translated entries, by key.
    fn values(&self, text: &str, locale: &str) -> BTreeMap<String, String> {
        let entries = self.read(text, locale).into_iter().filter(|entry| !entry.value.is_empty());
        entries.map(|entry| (entry.key, entry.value)).collect()
    }

    fn try_write(&self, text: &str, locale: &str, edits: &Edits) -> Result<String, CatalogError> {
        let source = if self.format.holds_all_locales() { text } else { &self.source };
        let edits = edits.iter().map(|(key, value)| Edit { key, value: value.as_deref() });
        self.format.write(file(text, locale), file(source, "en"), &edits.collect::<Vec<_>>())
    }

    #[track_caller]
    fn write(&self, text: &str, locale: &str, edits: &Edits) -> String {
        let written = self.try_write(text, locale, edits);
        written
            .unwrap_or_else(|error| panic!("{}: {error}, writing {edits:?} to\n{text}", self.id()))
    }

    /// Every key that a new target needs, with the source's text for it.
    fn needs(&self, locale: &str) -> Vec<(String, String)> {
        let entries = self.source_entries();
        let forms_of = self.format.plural_forms(file(self.blank(), locale));
        let mut needs: Vec<(String, String)> = Vec::new();
        for entry in entries.iter().filter(|entry| !entry.value.is_empty()) {
            let keys = match &entry.plural {
                Some(plural) => forms_of(plural).into_iter().map(|form| form.key).collect(),
                None => vec![entry.key.clone()],
            };
            for key in keys {
                let own = entries.iter().find(|own| own.key == key).unwrap_or(entry);
                if needs.iter().all(|(needed, _)| *needed != key) {
                    needs.push((key, own.value.clone()));
                }
            }
        }
        needs
    }

    /// A complete target.
    fn translated(&self, locale: &str) -> String {
        self.write(self.blank(), locale, &setting(self.needs(locale)))
    }

    /// A writer leaves an unchanged value alone. So this changes every value and then writes the
    /// old ones again, which makes it spell each. Gives the text after that.
    fn with_every_value_rewritten(&self, text: &str, locale: &str) -> String {
        let values = self.values(text, locale);
        // gettext wants a line break at the start to stay there.
        let with_letter = |(key, value): (&String, &String)| {
            let start = value.len() - value.trim_start_matches('\n').len();
            let letter = if start == value.len() { "x\n" } else { "x" };
            (key.clone(), [&value[..start], letter, &value[start..]].concat())
        };
        let changed_values: BTreeMap<_, _> = values.iter().map(with_letter).collect();
        let changed = self.write(text, locale, &setting(changed_values.clone()));
        self.assert_has_values(&changed, locale, &changed_values);
        let restored = self.write(&changed, locale, &setting(values.clone()));
        self.assert_has_values(&restored, locale, &values);
        restored
    }

    #[track_caller]
    fn assert_has_values(&self, text: &str, locale: &str, expected: &BTreeMap<String, String>) {
        let found = self.values(text, locale);
        for key in expected.keys().chain(found.keys()) {
            assert_eq!(found.get(key), expected.get(key), "{}, {locale}: {key}", self.id());
        }
    }

    /// Asks for every entry the value that it has, which no writer may take for a change.
    fn assert_own_values_change_nothing(&self, text: &str, locale: &str) {
        let rewritten = self.write(text, locale, &setting(self.values(text, locale)));
        assert!(rewritten == text, "{}: {:?}", self.id(), changed_lines(text, &rewritten));
    }
}

fn file<'a>(text: &'a str, locale: &'a str) -> File<'a> {
    File { text, locale, is_source: locale == "en" }
}

fn setting(values: impl IntoIterator<Item = (String, String)>) -> Edits {
    values.into_iter().map(|(key, value)| (key, Some(value))).collect()
}

/// The lines of each text between those that both begin and end with.
fn changed_lines<'a>(old: &'a str, new: &'a str) -> (Vec<&'a str>, Vec<&'a str>) {
    let [mut old, mut new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    while !old.is_empty() && old.last() == new.last() {
        old.pop();
        new.pop();
    }
    let same = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    (old.split_off(same), new.split_off(same))
}
