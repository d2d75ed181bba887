//! The documents in a folder, less those that are translations of the others.

use super::error::{FileError, MAX_FOLDER_ENTRIES};
use super::naming::{FileName, Naming, joined};
use super::route::Route;
use crate::folder::{FileKind, Folder, Inside};
use crate::project::is_locale;
use crate::runtime::Failure;
use std::collections::{BTreeMap, BTreeSet};

/// What programs read, although the name promises documents or prose.
const NOT_DOCUMENTS: [&str; 7] = [
    "node_modules",
    "site-packages",
    "CMakeLists.txt",
    "constraints.txt",
    "requirements.txt",
    "requirements-dev.txt",
    "robots.txt",
];

/// Whether the translation of a folder passes over the file or folder `name`. An office program's
/// lock file starts with `~$`.
pub fn is_left_out(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$") || NOT_DOCUMENTS.contains(&name)
}

/// The documents under `root`, by their paths from it, in order. Links are not followed, and
/// `outputs` are not entered.
pub fn documents(
    folder: &Folder,
    root: &Inside,
    outputs: &[Inside],
) -> Result<Vec<String>, Failure> {
    let mut found = Vec::new();
    let mut pending = vec![String::new()];
    let mut entries = 0;
    while let Some(prefix) = pending.pop() {
        let place = folder.resolve(&joined(root.as_str(), &prefix))?;
        if !prefix.is_empty() && outputs.contains(&place) {
            continue;
        }
        let children = place.children()?;
        entries += children.len();
        if entries > MAX_FOLDER_ENTRIES {
            return Err(FileError::TooManyFiles(root.clone()).into());
        }
        for child in children.iter().filter(|child| !is_left_out(&child.name)) {
            let path = format!("{prefix}{}", child.name);
            match child.kind {
                FileKind::Folder => pending.push(path + "/"),
                FileKind::File if Route::of(&path).is_some() => found.push(path),
                _ => {}
            }
        }
    }
    found.sort();
    Ok(found)
}

/// The documents to translate from. Of files that differ only in a language, as `post.md`,
/// `post.fr.md` and `fr/post.md` do, that is one.
pub fn originals<'d>(documents: &'d [String], naming: Naming, targets: &[&str]) -> Vec<&'d str> {
    let all: BTreeSet<&str> = documents.iter().map(String::as_str).collect();
    let mut versions: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for &path in &all {
        let (top, rest) = path.split_once('/').unwrap_or_default();
        let name = FileName::of(path);
        let is_target = |code: &str| targets.iter().any(|target| target.eq_ignore_ascii_case(code));
        let is_in_language_folder = (is_locale(top) || is_target(top)) && all.contains(rest);
        if is_in_language_folder || name.infix().is_some_and(is_target) {
            continue;
        }
        let shared_name = if name.locale().is_some() { name.without_infix() } else { path.into() };
        versions.entry(shared_name).or_default().push(path);
    }
    let original = |paths: Vec<&'d str>| paths.into_iter().min_by_key(|path| rank(path, naming));
    versions.into_values().filter_map(original).collect()
}

/// How likely a file is to be the original. The first is the likeliest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    InSourceLanguage,
    Unmarked,
    InEnglish,
    InOtherLanguage,
}

fn rank(path: &str, naming: Naming) -> Rank {
    let name = FileName::of(path);
    let is_source_known = naming.source_language.is_some_and(is_locale);
    match name.locale() {
        None => Rank::Unmarked,
        Some(_) if is_source_known && naming.names_its_language(&name) => Rank::InSourceLanguage,
        Some("en") => Rank::InEnglish,
        Some(_) => Rank::InOtherLanguage,
    }
}
