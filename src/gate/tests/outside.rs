//! The gate on other projects' translations, which are not in this repository.

use super::check_in;
use super::pipeline::translate;
use crate::catalog::suite::outside::{CATALOGS, folder, text_of};
use crate::catalog::{self, Entry, File};
use crate::gate::Gate;
use crate::message::planner::{Leeway, Planner, SourceForm};
use crate::testing::FakeHost;
use std::collections::BTreeMap;
use std::path::Path;

/// A gettext key is a whole message, and is pinned by its start.
const KEY_WORDS: usize = 4;

fn assert_pinned(mut found: Vec<String>, total: usize, list: &str) {
    println!("{} of {total} refused", found.len());
    let mut pinned: Vec<_> =
        list.lines().filter(|l| !l.is_empty() && !l.starts_with('#')).collect();
    pinned.sort_unstable();
    found.sort_unstable();
    assert_eq!(found, pinned);
}

/// How many translations `target` has, and the keys of those that the gate refuses.
fn refused(id: &str, source: &Path, target: &Path, locale: &str) -> (usize, Vec<String>) {
    let format = catalog::format(id).unwrap();
    let (source, target) = (text_of(source), text_of(target));
    let sources = format.read(File { text: &source, locale: "en", is_source: true }).unwrap();
    let file = File { text: &target, locale, is_source: false };

    let messages: Vec<_> = sources.iter().map(|entry| entry.message(format.dialect())).collect();
    let mut needs = BTreeMap::new();
    let mut groups = BTreeMap::<_, (_, Vec<_>)>::new();
    for (entry, message) in sources.iter().zip(&messages) {
        needs.insert(entry.key.clone(), (message, Leeway::default()));
        if let Some(plural) = &entry.plural {
            let form = SourceForm { key: &entry.key, category: &plural.form, message };
            groups.entry(&plural.group).or_insert((plural, Vec::new())).1.push(form);
        }
    }
    let (planner, forms_of) = (Planner::new("en", locale), format.plural_forms(file));
    for (plural, group) in groups.values() {
        for form in planner.plan(group, forms_of(plural)) {
            needs.insert(form.key, (group[form.source].message, form.leeway));
        }
    }

    let (gate, mut count, mut keys) = (Gate::new(locale), 0, Vec::new());
    for Entry { key, value, .. } in format.read(file).unwrap() {
        let Some((source, leeway)) = needs.get(&key).filter(|_| !value.is_empty()) else {
            continue;
        };
        count += 1;
        if let Err(refusal) = gate.check(source, &value, *leeway) {
            println!(
                "{locale} {key:?}\n  {:?}\n  {value:?}\n  {}: {:?}",
                source.text(),
                refusal.reason.code(),
                refusal.details
            );
            keys.push(format!(
                "{locale} {}",
                Vec::from_iter(key.split(' ').take(KEY_WORDS)).join(" ")
            ));
        }
    }
    assert!(count > 0, "{locale} has no translations");
    (count, keys)
}

#[test]
#[ignore = "needs CATALOGS_DIR"]
fn only_broken_translations_are_refused() {
    let (mut total, mut found) = (0, Vec::new());
    for (name, id, source, target, locales) in CATALOGS {
        let folder = folder("CATALOGS_DIR").join(name);
        for locale in *locales {
            let target = folder.join(target.replace("{}", locale));
            let (count, keys) = refused(id, &folder.join(source), &target, locale);
            total += count;
            found.extend(keys.iter().map(|key| format!("{name} {key}")));
        }
    }
    assert_pinned(found, total, include_str!("refused/catalogs.txt"));
}

#[test]
#[ignore = "needs DJANGO_LOCALE_DIR"]
fn only_djangos_broken_translations_are_refused() {
    let (folder, file) = (folder("DJANGO_LOCALE_DIR"), "LC_MESSAGES/django.po");
    let (mut total, mut found) = (0, Vec::new());
    for entry in folder.read_dir().unwrap() {
        let locale = entry.unwrap().file_name().into_string().unwrap();
        let target = folder.join(&locale).join(file);
        if locale != "en" && target.exists() {
            let (count, keys) =
                refused("gettext-po", &folder.join("en").join(file), &target, &locale);
            total += count;
            found.extend(keys);
        }
    }
    assert_pinned(found, total, include_str!("refused/django.txt"));
}

#[test]
#[ignore = "needs CATALOGS_DIR"]
fn real_sources_come_through_the_pipeline_and_the_gate() {
    let host = FakeHost::translating(|text| text.replace('e', "é'").replace('a', "á"));
    for (name, id, source, ..) in CATALOGS {
        let format = catalog::format(id).unwrap();
        let text = text_of(&folder("CATALOGS_DIR").join(name).join(source));
        let entries = format.read(File { text: &text, locale: "en", is_source: true }).unwrap();
        let sources: Vec<_> = entries
            .iter()
            .map(|entry| (entry.dialect.unwrap_or(format.dialect()), &*entry.value))
            .collect();
        for ((dialect, source), translation) in sources.iter().zip(translate(&host, &sources)) {
            assert_eq!(check_in("ru", *dialect, source, &translation.text), Ok(()), "{source}");
        }
    }
}
