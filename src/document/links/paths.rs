//! Paths from the project folder, with `/` between their parts.

/// The endings of pages, which a link may leave out or swap for one another.
const PAGE_ENDINGS: [&str; 6] = ["md", "mdx", "markdown", "html", "htm", "xhtml"];
/// The pages that stand for their folder.
const INDEXES: [&str; 3] = ["index", "_index", "README"];

pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// Where `relative` leads from `folder`, unless that is outside the project.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split('/')) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The relative path from `folder` to `path`.
pub fn relative(folder: &str, path: &str) -> String {
    let from: Vec<_> = folder.split('/').filter(|part| !["", "."].contains(part)).collect();
    let to: Vec<_> = path.split('/').collect();
    let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
    let up = std::iter::repeat_n("..", from.len() - shared);
    up.chain(to.into_iter().skip(shared)).collect::<Vec<_>>().join("/")
}

pub fn without_page_ending(path: &str) -> &str {
    match path.rsplit_once('.') {
        Some((stem, ending)) if PAGE_ENDINGS.contains(&ending) => stem,
        _ => path,
    }
}

/// What the ways of linking to one page have in common: `guide` for `guide/index.md` and
/// `guide.html`.
pub fn route(path: &str) -> &str {
    let stem = without_page_ending(path);
    if INDEXES.contains(&name(stem)) { folder(stem) } else { stem }
}

/// Whether `path` ends as a picture or a download does.
pub fn names_a_file(path: &str) -> bool {
    let ending = name(path).rsplit_once('.').map_or("", |(_, ending)| ending);
    ending.len() <= "woff2".len()
        && ending.starts_with(|c: char| c.is_ascii_alphabetic())
        && !PAGE_ENDINGS.contains(&ending)
}
