//! Which library a project's manifests say that it uses.

use serde_json::Value;

use super::verdict::{GO_I18N, I18NEXT, ICU, VUE};

const NGX: &str = "ngx-translate-json";
const LARAVEL: &str = "laravel-json";

/// Parts of npm package names, and the format of each. A plug-in comes before what it changes.
const PACKAGES: [(&str, &str); 11] = [
    ("ngx-translate", NGX),
    ("transloco", NGX),
    ("vue-i18n", VUE),
    ("@nuxtjs/i18n", VUE),
    ("next-intl", ICU),
    ("react-intl", ICU),
    ("svelte-i18n", ICU),
    ("i18next-icu", ICU),
    ("i18next", I18NEXT),
    ("@lingui/", ICU),
    ("intl-messageformat", ICU),
];
const DEPENDENCY_LISTS: [&str; 3] = ["dependencies", "peerDependencies", "devDependencies"];

/// Files that stand beside the `i18n` folder of a Hugo site or theme.
const HUGO_FILES: [&str; 7] = [
    "hugo.toml",
    "hugo.yaml",
    "hugo.json",
    "theme.toml",
    "config.toml",
    "config/_default/hugo.toml",
    "config/_default/config.toml",
];

/// The manifests in the folders above one file.
pub struct Manifests<'a> {
    /// The path of the file, from the project's root.
    pub path: &'a str,
    /// Gives a file's text, by its path from the project's root.
    pub read_file: &'a dyn Fn(&str) -> Option<String>,
}

impl Manifests<'_> {
    /// The format of the library that the nearest manifest names.
    pub fn library(&self) -> Option<&'static str> {
        let folders = self.path.rmatch_indices('/').map(|(slash, _)| &self.path[..=slash]);
        folders.chain([""]).find_map(|folder| self.library_in(folder))
    }

    /// `folder` is empty or ends in a slash.
    fn library_in(&self, folder: &str) -> Option<&'static str> {
        let read = |name: &str| (self.read_file)(&format!("{folder}{name}"));
        let mentions = |name, library| read(name).is_some_and(|text| text.contains(library));
        let subfolder =
            self.path[folder.len()..].rsplit_once('/').map_or("", |(subfolder, _)| subfolder);
        if subfolder == "i18n" && HUGO_FILES.iter().any(|name| read(name).is_some()) {
            return Some(GO_I18N);
        }
        if ["lang", "resources/lang"].contains(&subfolder) && mentions("composer.json", "laravel") {
            return Some(LARAVEL);
        }
        let of_package = read("package.json").and_then(|text| package_library(&text));
        match of_package {
            // npm's libraries read JSON, so other files beside them may still be Go's.
            Some(format) if self.path.ends_with(".json") => Some(format),
            _ => mentions("go.mod", "nicksnyder/go-i18n").then_some(GO_I18N),
        }
    }
}

fn package_library(package: &str) -> Option<&'static str> {
    let package: Value = serde_json::from_str(package).ok()?;
    DEPENDENCY_LISTS.iter().filter_map(|list| package.get(list)?.as_object()).find_map(|list| {
        let is_used = |library: &str| list.keys().any(|name| name.contains(library));
        PACKAGES.iter().find(|(library, _)| is_used(library)).map(|(_, format)| *format)
    })
}
