//! Which format a file is in, by its structure and by the manifests of its project.

mod json;
mod manifests;
mod structure;
#[cfg(test)]
mod tests;
mod verdict;

pub use verdict::Identified;

use super::formats;
use super::tree::node::{NodeValue, ROOT};
use super::tree::php::Php;
use super::tree::syntax::TreeSyntax;
use super::tree::toml::TomlSyntax;
use super::tree::yaml::YamlSyntax;
use super::xml::markup::XmlTag;
use manifests::Manifests;
use structure::looks_like_go_i18n;
use verdict::{GO_I18N, known};

const SCRIPT: &str = "a JavaScript or TypeScript module";

/// Endings of catalogs that we cannot read, with the names of their formats.
const UNSUPPORTED: [(&[&str], &str); 14] = [
    (&["js", "mjs", "cjs", "jsx", "mts", "tsx"], SCRIPT),
    (&["json5", "jsonc", "hjson"], "JSON5 or JSON with comments"),
    (&["csv", "tsv"], "CSV"),
    (&["mo"], "gettext's compiled .mo"),
    (&["qm"], "Qt's compiled .qm"),
    (&["lang"], "a .lang file"),
    (&["dtd"], "DTD entities"),
    (&["rc"], "a Windows resource script"),
    (&["xaml", "axaml"], "a XAML resource dictionary"),
    (&["grd", "xtb"], "Chromium's GRIT"),
    (&["tmx"], "TMX"),
    (&["neon"], "NEON"),
    (&["lua"], "a Lua table"),
    (&["edn"], "EDN"),
];

/// Files that have a catalog's ending, and are a project's settings.
const SETTINGS_FILES: [&str; 9] = [
    "package.json",
    "package-lock.json",
    "composer.json",
    "tsconfig.json",
    "manifest.json",
    "Cargo.toml",
    "pyproject.toml",
    "theme.toml",
    "pubspec.yaml",
];

/// Tells what the file at `path` is. `read_file` gives the text of another file of the project, by
/// its path from the root, and is asked for the manifests in the folders above `path`.
pub fn identify(path: &str, text: &str, read_file: &dyn Fn(&str) -> Option<String>) -> Identified {
    let name = path.rsplit('/').next().unwrap_or(path);
    // Hugo keeps each language's menus and parameters there.
    if SETTINGS_FILES.contains(&name) || path.contains("config/_default/") {
        return Identified::NotACatalog;
    }
    let manifests = Manifests { path, read_file };
    match ending(path).as_str() {
        "json" => json::identify(text, &manifests),
        "yaml" | "yml" => go_i18n_or("yaml", &YamlSyntax, text, &manifests),
        "toml" => go_i18n_or("toml", &TomlSyntax, text, &manifests),
        "php" => identify_php(name, text),
        "xml" => identify_xml(path, text),
        "ts" if root_element(text) == Some("TS") => known("qt-ts"),
        "ts" => Identified::Unsupported(SCRIPT),
        ending => match formats().find(|format| format.extensions().contains(&ending)) {
            Some(format) => Identified::Format(format),
            None => {
                unsupported_format(path).map_or(Identified::NotACatalog, Identified::Unsupported)
            }
        },
    }
}

/// The name of the format that the ending of `path` stands for, if it is one that we lack.
pub fn unsupported_format(path: &str) -> Option<&'static str> {
    let ending = ending(path);
    UNSUPPORTED.iter().find(|(endings, _)| endings.contains(&&*ending)).map(|(_, name)| *name)
}

fn ending(path: &str) -> String {
    path.rsplit_once('.').map_or("", |(_, ending)| ending).to_ascii_lowercase()
}

/// A YAML or TOML file is go-i18n's, or else in the `plain` format of its syntax.
fn go_i18n_or(
    plain: &str,
    syntax: &dyn TreeSyntax,
    text: &str,
    manifests: &Manifests,
) -> Identified {
    let is_in_go_project = || manifests.library() == Some(GO_I18N);
    match syntax.parse(text) {
        Ok(tree) if looks_like_go_i18n(&tree) => known(GO_I18N),
        Ok(tree) if !matches!(tree[ROOT].value, NodeValue::Map | NodeValue::Null) => {
            Identified::NotACatalog
        }
        _ if is_in_go_project() => known(GO_I18N),
        _ => known(plain),
    }
}

fn identify_php(name: &str, text: &str) -> Identified {
    let has_line =
        |starts: &[&str]| text.lines().any(|line| starts.iter().any(|it| line.starts_with(it)));
    if name.ends_with(".blade.php") {
        Identified::NotACatalog
    } else if Php.parse(text).is_ok() || has_line(&["return ", "return[", "<?php return"]) {
        known("php-array")
    } else if has_line(&["$", "define("]) {
        Identified::Unsupported("PHP that assigns its texts to variables or constants")
    } else {
        Identified::NotACatalog
    }
}

fn identify_xml(path: &str, text: &str) -> Identified {
    match root_element(text) {
        Some("resources") if path.contains("composeResources/") => known("compose-xml"),
        Some("resources") => known("android-xml"),
        Some("xliff") => known("xliff"),
        Some("TS") => known("qt-ts"),
        Some("properties") => Identified::Unsupported("Java's properties in XML"),
        Some("tmx") => Identified::Unsupported("TMX"),
        _ => Identified::NotACatalog,
    }
}

/// The name of the first element, also in a file that does not parse.
fn root_element(text: &str) -> Option<&str> {
    let mut rest = text.trim_start();
    if !rest.starts_with('<') {
        return None;
    }
    loop {
        rest = &rest[rest.find('<')?..];
        if let Some(tag) = XmlTag::at_start(rest) {
            return Some(tag.name);
        }
        rest = match rest.strip_prefix("<!--") {
            Some(comment) => comment.split_once("-->")?.1,
            None => &rest[1..],
        };
    }
}
