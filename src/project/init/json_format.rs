//! Which library a JSON catalog is written for.

use crate::catalog::{self, Entry, File, Format};
use serde_json::Value;

const I18NEXT: &str = "i18next-json";
const VUE: &str = "vue-i18n-json";
const ICU: &str = "next-intl-json";
const NGX: &str = "ngx-translate-json";

/// Parts of package names, and the format of each.
const LIBRARIES: [(&str, &str); 9] = [
    ("ngx-translate", NGX),
    ("transloco", NGX),
    ("vue-i18n", VUE),
    ("@nuxtjs/i18n", VUE),
    ("next-intl", ICU),
    ("react-intl", ICU),
    ("svelte-i18n", ICU),
    ("i18next-icu", ICU),
    ("i18next", I18NEXT),
];
const DEPENDENCY_LISTS: [&str; 3] = ["dependencies", "peerDependencies", "devDependencies"];

pub enum Identified {
    Format(&'static dyn Format),
    Unsupported(&'static str),
    NotACatalog,
}

type ReadFile<'a> = &'a dyn Fn(&str) -> Option<String>;

pub fn unsupported_format(path: &str) -> Option<&'static str> {
    path.ends_with(".csv").then_some("CSV")
}

pub fn identify(path: &str, text: &str, read_file: ReadFile) -> Identified {
    let Some(format) = super::survey::formats_of(path).next() else {
        return unsupported_format(path).map_or(Identified::NotACatalog, Identified::Unsupported);
    };
    if !path.ends_with(".json") {
        return Identified::Format(format);
    }
    let entries = format.read(File { text, locale: "en", is_source: true }).unwrap_or_default();
    Identified::Format(catalog::format(judge(read_file, path, &entries)).unwrap_or(format))
}

/// By the nearest package.json that names a library, else by the look of the strings.
fn judge(read_file: ReadFile, path: &str, entries: &[Entry]) -> &'static str {
    let homes = path.rmatch_indices('/').map(|(slash, _)| &path[..slash]).chain(["."]);
    let library = |home| {
        let package = read_file(&format!("{home}/package.json"))?;
        let package: Value = serde_json::from_str(&package).ok()?;
        DEPENDENCY_LISTS.iter().filter_map(|list| package.get(list)?.as_object()).find_map(|list| {
            let is_used = |library: &str| list.keys().any(|name| name.contains(library));
            LIBRARIES.iter().find(|(library, _)| is_used(library)).map(|(_, format)| *format)
        })
    };
    homes.filter_map(library).next().unwrap_or_else(|| by_strings(entries))
}

fn by_strings(entries: &[Entry]) -> &'static str {
    let count = |has: &dyn Fn(&str) -> bool| entries.iter().filter(|e| has(&e.value)).count();
    let is_icu = |text: &str| {
        let kind = |argument: &str| argument.split(',').nth(1).map(|kind| kind.trim().to_owned());
        let kinds = ["plural", "select", "selectordinal"];
        text.split('{').skip(1).filter_map(kind).any(|kind| kinds.contains(&&*kind))
    };
    let icu = count(&is_icu);
    let double = count(&|text| text.contains("{{") && !is_icu(text));
    let single = count(&|text| text.contains('{') && !text.contains("{{"));
    let vue = count(&|text| {
        text.contains("@:") || text.contains("{'") || (text.contains('|') && text.contains('{'))
    });
    match () {
        () if double > single + icu => I18NEXT,
        () if vue > icu => VUE,
        () if single + icu > 0 => ICU,
        () => I18NEXT,
    }
}
