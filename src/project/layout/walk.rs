//! The files of a project, less other people's code and the copies that a build made.

use crate::folder::{Child, FileKind, Folder, FolderError, Inside};
use crate::project::config::{LOCALE_TOKEN, PathPattern};
use std::collections::VecDeque;

/// Folders that never hold a project's own text.
const FOREIGN: [&str; 13] = [
    "node_modules",
    "bower_components",
    "venv",
    "site-packages",
    "__pycache__",
    "Pods",
    "Carthage",
    "DerivedData",
    "third_party",
    "3rdparty",
    "storybook-static",
    "_build",
    "_site",
];
/// Folders that mostly hold dependencies or a build, but may be a chapter or a namespace.
const OFTEN_FOREIGN: [&str; 9] =
    ["target", "build", "dist", "out", "bin", "obj", "coverage", "vendor", "deps"];
/// Beside one of these, such a folder is no chapter.
const BUILD_FILES: [&str; 8] = [
    "package.json",
    "Cargo.toml",
    "composer.json",
    "go.mod",
    "Gemfile",
    "Makefile",
    "conf.py",
    "pyproject.toml",
];
/// A few seconds' work, which a set with `**` costs on every call.
pub const MAX_WALKED_NAMES: usize = 200_000;

/// What a walk found. Links are not followed.
#[derive(Default)]
pub struct WalkedFiles {
    /// Paths from the top of the folder, the shallowest first.
    pub files: Vec<String>,
    /// Whether it stopped at `MAX_WALKED_NAMES`.
    pub is_cut_short: bool,
}

/// Where a walk goes: the names of a pattern, of which only the last may be a file's.
pub struct WalkRoute {
    /// The folders that the pattern spells out at its start, with a slash after each.
    start: String,
    steps: Vec<Step>,
    /// From this depth on, a folder named `build` or `vendor` is taken for a chapter or a
    /// namespace, and is not skipped.
    content_depth: usize,
}

enum Step {
    Name(PathPattern),
    /// `**`, which lets the walk go anywhere below.
    Anywhere,
}

struct Visit {
    place: Inside,
    /// Its path as the pattern spells it, with a slash at the end.
    prefix: String,
    depth: usize,
}

impl WalkRoute {
    /// A route to all that lies below `start`, which is empty or ends in a slash.
    pub fn below(start: &str) -> Self {
        Self { start: start.into(), steps: vec![Step::Anywhere], content_depth: usize::MAX }
    }

    /// The places where `pattern` can match with `locale` in it, which may be `*`.
    pub fn along(pattern: &PathPattern, locale: &str, is_for_pages: bool) -> Self {
        let unfilled = pattern.fill(&[], LOCALE_TOKEN);
        let names: Vec<_> = unfilled.split('/').map(|n| n.replace(LOCALE_TOKEN, locale)).collect();
        let fixed_names =
            names.iter().position(|name| name.contains('*')).unwrap_or(names.len() - 1);
        let locale_depth = unfilled.split('/').position(|name| name.contains(LOCALE_TOKEN));
        let is_below_any_folders = |at| unfilled.split('/').take(at).any(|name| name == "**");
        let content_depth = if is_for_pages && fixed_names > 0 {
            0
        } else if let Some(at) = locale_depth
            && !is_below_any_folders(at)
        {
            (at + 1).saturating_sub(fixed_names)
        } else {
            usize::MAX
        };
        let step = |name: &String| match PathPattern::try_from(name.clone()) {
            Ok(pattern) if name != "**" => Step::Name(pattern),
            _ => Step::Anywhere,
        };
        Self {
            start: names[..fixed_names].iter().map(|name| format!("{name}/")).collect(),
            steps: names[fixed_names..].iter().map(step).collect(),
            content_depth,
        }
    }

    /// Lists the files along the route. It fails only if that starts outside the folder: a folder
    /// further down that cannot be read is passed over.
    pub fn walk(&self, folder: &Folder) -> Result<WalkedFiles, FolderError> {
        let start = folder.resolve(if self.start.is_empty() { "." } else { &self.start })?;
        let mut pending =
            VecDeque::from([Visit { place: start, prefix: self.start.clone(), depth: 0 }]);
        let (mut walk, mut names) = (WalkedFiles::default(), 0);
        while let Some(visit) = pending.pop_front() {
            let children = visit.place.children().unwrap_or_default();
            names += children.len();
            if names > MAX_WALKED_NAMES {
                walk.is_cut_short = true;
                break;
            }
            let holds_content = visit.depth >= self.content_depth
                && !children.iter().any(|child| BUILD_FILES.contains(&child.name.as_str()));
            for child in &children {
                if is_skipped(child, holds_content) && !self.spells_out(&child.name) {
                    continue;
                }
                let path = format!("{}{}", visit.prefix, child.name);
                if child.kind == FileKind::File {
                    walk.files.push(path);
                } else if self.leads_into(&child.name, visit.depth)
                    && let Some(place) = visit.place.subfolder(child)
                {
                    pending.push_back(Visit { place, prefix: path + "/", depth: visit.depth + 1 });
                }
            }
        }
        Ok(walk)
    }

    fn leads_into(&self, name: &str, depth: usize) -> bool {
        if self.steps.iter().take(depth + 1).any(|step| matches!(step, Step::Anywhere)) {
            return true;
        }
        match &self.steps[depth.min(self.steps.len())..] {
            [Step::Name(pattern), _, ..] => pattern.find(name, &|_| false).is_some(),
            _ => false,
        }
    }

    /// A name that the pattern has in full is wanted, even if it is `build`.
    fn spells_out(&self, name: &str) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Name(own) if own.as_str() == name))
    }
}

fn is_skipped(child: &Child, holds_content: bool) -> bool {
    let name = child.name.as_str();
    let is_state = name.starts_with("translations.") && name.ends_with(".lock.d");
    let is_foreign = FOREIGN.contains(&name) || (!holds_content && OFTEN_FOREIGN.contains(&name));
    name.starts_with('.') || (child.kind == FileKind::Folder && (is_state || is_foreign))
}
