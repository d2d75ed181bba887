//! Where a link of a source page must lead from the page's translation.

use super::anchors::AnchorChanges;
use super::{Site, SitePage, paths};
use crate::document::markdown::LinkKind;
use percent_encoding::percent_decode_str;

/// One link of the source, and the forms in which it may stand in the translation.
pub struct Destination<'s> {
    /// As the source writes it.
    pub written: &'s str,
    pub wanted: String,
    /// The paths that it may have been given earlier, before its page was translated or since.
    known_paths: Vec<String>,
    /// The anchors of the page that it leads to, if it leads to one of them.
    changes: Option<&'s AnchorChanges>,
}

impl Destination<'_> {
    /// Whether `found` is this link as it was mended for an earlier state of the site.
    pub fn is_outdated_as(&self, found: &str) -> bool {
        let (found, wanted) = (Parts::of(found), Parts::of(&self.wanted));
        let leads_nowhere = |fragment: &str| {
            self.changes.is_some_and(|changes| !changes.has_new(&decoded(fragment)))
        };
        let is_same_fragment =
            found.fragment == wanted.fragment || found.fragment == Parts::of(self.written).fragment;
        self.known_paths.iter().any(|path| path == found.path)
            && found.query == wanted.query
            && (is_same_fragment || found.fragment.is_some_and(leads_nowhere))
    }
}

struct Parts<'u> {
    path: &'u str,
    /// With its question mark.
    query: &'u str,
    fragment: Option<&'u str>,
}

impl<'u> Parts<'u> {
    fn of(url: &'u str) -> Self {
        let (before, fragment) =
            url.split_once('#').map_or((url, None), |(before, after)| (before, Some(after)));
        let (path, query) = before.split_at(before.find('?').unwrap_or(before.len()));
        Self { path, query, fragment }
    }
}

/// Where a path leads.
#[derive(Default)]
struct Target<'s> {
    /// The translated page, if it leads to one.
    page: Option<&'s SitePage>,
    /// What to write in its place, if anything.
    path: Option<String>,
}

pub struct Resolver<'s> {
    pub site: &'s Site,
    /// The page that the links stand in.
    pub page: &'s SitePage,
    pub exists: &'s dyn Fn(&str) -> bool,
}

impl<'s> Resolver<'s> {
    pub fn resolve(&self, written: &'s str, kind: LinkKind) -> Destination<'s> {
        let parts = Parts::of(written);
        let is_elsewhere =
            parts.path.starts_with(['/', '@', '~']) || parts.path.contains([':', '{', '<', '\\']);
        let target = match kind {
            _ if parts.path.is_empty() => Target { page: Some(self.page), path: None },
            LinkKind::Wiki => self.wiki_target(parts.path),
            _ if is_elsewhere => Target::default(),
            LinkKind::Url => self.url_target(parts.path),
            LinkKind::File => self.file_target(parts.path),
        };
        let path = target.path.as_deref().unwrap_or(parts.path);
        let changes = target.page.map(|page| self.site.changes(page));
        let moved = parts
            .fragment
            .zip(changes)
            .and_then(|(old, changes)| self.new_fragment(old, changes, kind));
        let fragment = moved
            .as_deref()
            .or(parts.fragment)
            .map(|fragment| format!("#{fragment}"))
            .unwrap_or_default();
        let mut known_paths = vec![parts.path.into(), path.into()];
        known_paths
            .extend(target.page.map(|page| self.way_to(&page.source_path, parts.path, kind)));
        let wanted = format!("{path}{}{fragment}", parts.query);
        Destination { written, wanted, known_paths, changes: moved.and(changes) }
    }

    /// What `fragment` becomes, if it names a heading. Obsidian also names one by those above it, as
    /// in `Setup#Linux`, and a paragraph by an id that starts with `^`.
    fn new_fragment(
        &self,
        fragment: &str,
        changes: &AnchorChanges,
        kind: LinkKind,
    ) -> Option<String> {
        let new_anchor = |written: &str| {
            let anchor = decoded(written);
            let by_words = || changes.of_old(&(self.site.anchors().slug)(&anchor));
            let change = changes.of_old(&anchor).or_else(by_words)?;
            Some(match kind {
                _ if change.new == change.old || anchor.starts_with('^') => written.into(),
                LinkKind::Wiki => change.new.clone(),
                _ => encoded(&change.new),
            })
        };
        let anchors: Option<Vec<String>> = fragment.split('#').map(new_anchor).collect();
        Some(anchors?.join("#"))
    }

    fn url_target(&self, written: &str) -> Target<'s> {
        let path = decoded(written);
        let Some(file) = paths::join(paths::folder(&self.page.source_path), &path) else {
            return Target::default();
        };
        if let Some(page) = self.site.pages.get(&file) {
            return Target {
                page: Some(page),
                path: self.new_path(&page.target_path, written, LinkKind::Url),
            };
        }
        if let Some(target) = self.route_target(&path) {
            return target;
        }
        self.other_file(&file, written, LinkKind::Url)
    }

    /// A link that names a page as its URL does, such as `../setup/` or `setup.html`.
    fn route_target(&self, path: &str) -> Option<Target<'s>> {
        // A page's URL may end in a slash, and then the page itself is the folder that links start from.
        for base in [paths::folder, paths::route] {
            let Some(source) = paths::join(base(&self.page.source_path), path) else { continue };
            let Some(page) = self.site.page_at(paths::route(&source)) else { continue };
            let reached = paths::join(base(&self.page.target_path), path).unwrap_or_default();
            let is_translation = paths::route(&reached) == paths::route(&page.target_path);
            return Some(Target { page: is_translation.then_some(page), path: None });
        }
        None
    }

    fn file_target(&self, written: &str) -> Target<'s> {
        let Some(file) = paths::join(paths::folder(&self.page.source_path), written) else {
            return Target::default();
        };
        let file = self.site.pages.get(&file).map_or(&file, |page| &page.target_path);
        self.other_file(file, written, LinkKind::File)
    }

    /// A picture or a download. One of the same name beside the translation is its own version.
    fn other_file(&self, file: &str, written: &str, kind: LinkKind) -> Target<'s> {
        let path = if kind == LinkKind::Url { decoded(written) } else { written.into() };
        let beside = paths::join(paths::folder(&self.page.target_path), &path);
        let has_own = beside.is_some_and(|beside| {
            beside != self.page.source_path
                && !self.site.pages.contains_key(&beside)
                && (self.exists)(&beside)
        });
        let is_missing_file =
            paths::names_a_file(file) && !self.site.flavor().definition().finds_files_by_name;
        let is_file = kind == LinkKind::File || is_missing_file || (self.exists)(file);
        Target {
            page: None,
            path: if is_file && !has_own { self.new_path(file, written, kind) } else { None },
        }
    }

    /// A wiki link names a page by the end of its path, wherever the page is.
    fn wiki_target(&self, written: &str) -> Target<'s> {
        let name = paths::without_page_ending(written.trim());
        let is_named = |page: &&SitePage| {
            let path = paths::without_page_ending(&page.source_path).to_lowercase();
            path.strip_suffix(&name.to_lowercase())
                .is_some_and(|folder| folder.is_empty() || folder.ends_with('/'))
        };
        let namesakes =
            self.site.names.get(&paths::name(name).to_lowercase()).into_iter().flatten();
        let Some(page) = namesakes.filter_map(|path| self.site.pages.get(path)).find(is_named)
        else {
            return Target::default();
        };
        let target = paths::without_page_ending(&page.target_path);
        let is_still_named = target.to_lowercase().ends_with(&format!("/{}", name.to_lowercase()));
        let new_name = format!("{}/{}", paths::folder(name), paths::name(target));
        let has_moved = paths::folder(&page.source_path) != paths::folder(&page.target_path)
            && name.contains('/');
        let path = if has_moved { target } else { new_name.trim_start_matches('/') };
        Target { page: Some(page), path: (!is_still_named).then(|| path.into()) }
    }

    /// The path to `file` from the translation, if `written` does not lead there.
    fn new_path(&self, file: &str, written: &str, kind: LinkKind) -> Option<String> {
        let reached = paths::join(paths::folder(&self.page.target_path), &decoded(written));
        if !self.site.flavor().definition().links_name_files || reached.as_deref() == Some(file) {
            return None;
        }
        Some(self.way_to(file, written, kind))
    }

    /// The path to `file` from the translation, in the manner of `written`.
    fn way_to(&self, file: &str, written: &str, kind: LinkKind) -> String {
        let way = paths::relative(paths::folder(&self.page.target_path), file);
        // An import without a dot would name a package.
        let dot = if written.starts_with('.') && !way.starts_with("..") || way.is_empty() {
            "./"
        } else {
            ""
        };
        let slash = if written.ends_with('/') && !way.is_empty() { "/" } else { "" };
        let way = if kind == LinkKind::Url { encoded(&way) } else { way };
        format!("{dot}{way}{slash}")
    }
}

pub fn decoded(url: &str) -> String {
    percent_decode_str(url).decode_utf8_lossy().into_owned()
}

/// Escapes only what would end a destination, so that other scripts stay readable.
fn encoded(text: &str) -> String {
    let escape = |c: char| {
        if " \"#%'()<>?".contains(c) { format!("%{:02X}", u32::from(c)) } else { c.into() }
    };
    text.chars().map(escape).collect()
}
