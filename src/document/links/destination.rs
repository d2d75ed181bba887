//! Where a link of a source page must lead from the page's translation.

use super::anchors::AnchorChanges;
use super::index::{IndexedPage, PageIndex};
use super::paths;
use crate::document::markdown::LinkKind;
use percent_encoding::percent_decode_str;

/// One link of the source, and the forms in which it may stand in the translation.
pub struct Destination<'s> {
    /// As the source writes it.
    pub written: &'s str,
    /// As the translation must write it.
    pub wanted: String,
    /// The paths that it may have been given earlier, before its page was translated or since.
    known_paths: Vec<String>,
    /// The anchors of the page that it leads to, if it leads to one of them.
    changes: Option<&'s AnchorChanges>,
}

impl Destination<'_> {
    /// Whether `found` is this link as it was mended for an earlier state of the site.
    pub fn is_outdated_as(&self, found: &str) -> bool {
        let (found, wanted) = (UrlParts::of(found), UrlParts::of(&self.wanted));
        let leads_nowhere = |fragment: &str| {
            self.changes.is_some_and(|changes| !changes.has_new(&decoded(fragment)))
        };
        let is_same_fragment = found.fragment == wanted.fragment
            || found.fragment == UrlParts::of(self.written).fragment;
        self.known_paths.iter().any(|path| path == found.path)
            && found.query == wanted.query
            && (is_same_fragment || found.fragment.is_some_and(leads_nowhere))
    }
}

struct UrlParts<'u> {
    path: &'u str,
    /// With its question mark.
    query: &'u str,
    fragment: Option<&'u str>,
}

impl<'u> UrlParts<'u> {
    fn of(url: &'u str) -> Self {
        let (before, fragment) =
            url.split_once('#').map_or((url, None), |(before, after)| (before, Some(after)));
        let (path, query) = before.split_at(before.find('?').unwrap_or(before.len()));
        Self { path, query, fragment }
    }
}

/// Where a path leads.
#[derive(Default)]
struct Resolved<'s> {
    /// The translated page, if it leads to one.
    page: Option<&'s IndexedPage>,
    /// What to write in its place, if anything.
    path: Option<String>,
}

/// Works out the destinations of one page's links.
pub struct Resolver<'s> {
    pub pages: &'s PageIndex,
    /// The page that the links stand in.
    pub page: &'s IndexedPage,
    /// What becomes of that page's anchors. The index has those of its previous translation.
    pub own_changes: &'s AnchorChanges,
    pub exists: &'s dyn Fn(&str) -> bool,
}

impl<'s> Resolver<'s> {
    /// Where the link that the source spells `written` must lead from the translation.
    pub fn resolve(&self, written: &'s str, kind: LinkKind) -> Destination<'s> {
        let parts = UrlParts::of(written);
        let is_elsewhere =
            parts.path.starts_with(['/', '@', '~']) || parts.path.contains([':', '{', '<', '\\']);
        let target = match kind {
            _ if parts.path.is_empty() => Resolved { page: Some(self.page), path: None },
            LinkKind::Wiki => self.wiki_target(parts.path),
            _ if is_elsewhere => Resolved::default(),
            LinkKind::Url => self.url_target(parts.path),
            LinkKind::File => self.file_target(parts.path),
        };
        let path = target.path.as_deref().unwrap_or(parts.path);
        let new_fragment = match (parts.fragment, target.page) {
            (Some(old), Some(page)) => self.new_fragment(old, page, kind),
            _ => None,
        };
        let changes = match (&new_fragment, target.page) {
            (Some(_), Some(page)) => Some(self.changes(page)),
            _ => None,
        };
        let fragment = match new_fragment.as_deref().or(parts.fragment) {
            Some(fragment) => format!("#{fragment}"),
            None => String::new(),
        };
        let mut known_paths = vec![parts.path.into(), path.into()];
        known_paths
            .extend(target.page.map(|page| self.path_to(&page.source_path, parts.path, kind)));
        let wanted = format!("{path}{}{fragment}", parts.query);
        Destination { written, wanted, known_paths, changes }
    }

    fn changes(&self, page: &'s IndexedPage) -> &'s AnchorChanges {
        if page.source_path == self.page.source_path {
            self.own_changes
        } else {
            self.pages.changes(page)
        }
    }

    /// What `fragment` becomes, if it names a heading. Obsidian also names one by those above it,
    /// as in `Setup#Linux`, and a paragraph by an id that starts with `^`.
    fn new_fragment(
        &self,
        fragment: &str,
        page: &'s IndexedPage,
        kind: LinkKind,
    ) -> Option<String> {
        let (changes, slug) = (self.changes(page), self.pages.anchor_rules(page).slug);
        let new_anchor = |written: &str| {
            let anchor = decoded(written);
            let by_words = || changes.of_old(&slug(&anchor));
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

    fn url_target(&self, written: &str) -> Resolved<'s> {
        let path = decoded(written);
        let Some(file) = paths::join(paths::folder(&self.page.source_path), &path) else {
            return Resolved::default();
        };
        if let Some(page) = self.pages.by_path(&file) {
            return Resolved {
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
    fn route_target(&self, path: &str) -> Option<Resolved<'s>> {
        // A page's URL may end in a slash, and then the page itself is the folder that links start
        // from.
        for base in [paths::folder, paths::route] {
            let Some(source) = paths::join(base(&self.page.source_path), path) else { continue };
            let Some(page) = self.pages.by_route(paths::route(&source)) else { continue };
            let reached = paths::join(base(&self.page.target_path), path).unwrap_or_default();
            let is_translation = paths::route(&reached) == paths::route(&page.target_path);
            let page = if is_translation { Some(page) } else { None };
            return Some(Resolved { page, path: None });
        }
        None
    }

    fn file_target(&self, written: &str) -> Resolved<'s> {
        let Some(file) = paths::join(paths::folder(&self.page.source_path), written) else {
            return Resolved::default();
        };
        let file = self.pages.by_path(&file).map_or(&file, |page| &page.target_path);
        self.other_file(file, written, LinkKind::File)
    }

    /// A picture or a download. One of the same name beside the translation is its own version.
    fn other_file(&self, file: &str, written: &str, kind: LinkKind) -> Resolved<'s> {
        let path = if kind == LinkKind::Url { decoded(written) } else { written.into() };
        let beside = paths::join(paths::folder(&self.page.target_path), &path);
        let has_own = beside.is_some_and(|beside| {
            beside != self.page.source_path
                && self.pages.by_path(&beside).is_none()
                && (self.exists)(&beside)
        });
        let is_missing_file = paths::names_a_file(file)
            && !self.pages.flavor(self.page).definition().finds_files_by_name;
        let is_file = kind == LinkKind::File || is_missing_file || (self.exists)(file);
        Resolved {
            page: None,
            path: if is_file && !has_own { self.new_path(file, written, kind) } else { None },
        }
    }

    /// A wiki link names a page by the end of its path, wherever the page is.
    fn wiki_target(&self, written: &str) -> Resolved<'s> {
        let name = paths::without_page_ending(written.trim());
        let is_named = |page: &&IndexedPage| {
            let path = paths::without_page_ending(&page.source_path).to_lowercase();
            path.strip_suffix(&name.to_lowercase())
                .is_some_and(|folder| folder.is_empty() || folder.ends_with('/'))
        };
        let Some(page) = self.pages.by_name(paths::name(name)).find(is_named) else {
            return Resolved::default();
        };
        let target = paths::without_page_ending(&page.target_path);
        let is_still_named = target.to_lowercase().ends_with(&format!("/{}", name.to_lowercase()));
        if is_still_named {
            return Resolved { page: Some(page), path: None };
        }
        let new_name = format!("{}/{}", paths::folder(name), paths::name(target));
        let has_moved = paths::folder(&page.source_path) != paths::folder(&page.target_path)
            && name.contains('/');
        let path = if has_moved { target } else { new_name.trim_start_matches('/') };
        Resolved { page: Some(page), path: Some(path.into()) }
    }

    /// The path to `file` from the translation, if `written` does not lead there.
    fn new_path(&self, file: &str, written: &str, kind: LinkKind) -> Option<String> {
        let reached = paths::join(paths::folder(&self.page.target_path), &decoded(written));
        if !self.pages.flavor(self.page).definition().links_name_files
            || reached.as_deref() == Some(file)
        {
            return None;
        }
        Some(self.path_to(file, written, kind))
    }

    /// The path to `file` from the translation, in the manner of `written`.
    fn path_to(&self, file: &str, written: &str, kind: LinkKind) -> String {
        let path = paths::relative(paths::folder(&self.page.target_path), file);
        // An import without a dot would name a package.
        let dot = if written.starts_with('.') && !path.starts_with("..") || path.is_empty() {
            "./"
        } else {
            ""
        };
        let slash = if written.ends_with('/') && !path.is_empty() { "/" } else { "" };
        let path = if kind == LinkKind::Url { encoded(&path) } else { path };
        format!("{dot}{path}{slash}")
    }
}

/// `url` without its percent escapes.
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
