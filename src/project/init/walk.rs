//! The files of a folder that some format might read.

use crate::catalog::{self, Format};
use crate::folder::{FileKind, Folder};
use std::collections::VecDeque;

/// Other people's code, and copies that a build made.
const SKIPPED: [&str; 14] = [
    "node_modules",
    "bower_components",
    "target",
    "build",
    "dist",
    "out",
    "obj",
    "coverage",
    "vendor",
    "venv",
    "site-packages",
    "Pods",
    "Carthage",
    "DerivedData",
];
/// A few seconds' work. The walk goes level by level, so the deepest folders are the ones left out.
const MAX_ENTRIES: usize = 200_000;
/// Java's packages are the deepest real homes of a catalog.
const MAX_DEPTH: usize = 16;

#[derive(Default)]
pub struct Walk {
    pub files: Vec<String>,
    pub is_cut_short: bool,
}

pub fn locale_files(folder: &Folder) -> Walk {
    let (mut walk, mut entries) = (Walk::default(), 0);
    let mut folders = VecDeque::from([(String::new(), 0)]);
    while let Some((prefix, depth)) = folders.pop_front() {
        if entries > MAX_ENTRIES {
            walk.is_cut_short = true;
            break;
        }
        // A folder that cannot be read is no reason to give up on the others.
        let children = folder.resolve(&format!("./{prefix}")).and_then(|inside| inside.children());
        for child in children.unwrap_or_default() {
            entries += 1;
            let path = format!("{prefix}{}", child.name);
            match child.kind {
                _ if child.name.starts_with('.') || SKIPPED.contains(&&*child.name) => {}
                FileKind::Folder if depth < MAX_DEPTH => folders.push_back((path + "/", depth + 1)),
                FileKind::File if formats_of(&path).next().is_some() => walk.files.push(path),
                _ => {}
            }
        }
    }
    walk
}

pub fn formats_of(path: &str) -> impl Iterator<Item = &'static dyn Format> {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    catalog::formats().filter(move |format| format.extensions().contains(&extension))
}
