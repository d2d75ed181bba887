//! Keeps the links of translated pages working: within a page, between the pages of one call, and
//! to the files that stay where they are.

use super::paths::VisiblePaths;
use super::plan::Task;
use super::route::Route;
use crate::document::{Flavor, Kind, MAX_DOCUMENT_BYTES, Options, Site, Translated};
use crate::folder::Inside;

/// The pages of one call in one language.
pub struct Links<'a> {
    paths: VisiblePaths<'a>,
    flavor: Option<Flavor>,
    markdown: Site,
    html: Site,
    notebooks: Site,
}

impl<'a> Links<'a> {
    pub fn new(paths: VisiblePaths<'a>, options: &Options) -> Self {
        Self {
            paths,
            flavor: options.flavor,
            markdown: Site::new(Kind::Markdown),
            html: Site::new(Kind::Html),
            notebooks: Site::new(Kind::Notebook),
        }
    }

    /// Lets other pages link to the output of `task`. Until that is written, its source stands in.
    pub fn expect(&mut self, task: &Task) {
        let flavor = self.flavor;
        let Some(site) = self.site(task) else { return };
        if let Some(source) = read(&task.source) {
            site.add(&page(task, flavor, &source, read(&task.output).as_ref().unwrap_or(&source)));
        }
    }

    /// `translation`, with its links leading where those of `source` do.
    pub fn keep(&mut self, task: &Task, source: &str, translation: &str) -> String {
        let (paths, flavor) = (self.paths, self.flavor);
        let Some(site) = self.site(task) else { return translation.into() };
        let page = page(task, flavor, source, translation);
        site.add(&page);
        let kept = site.keep_links(&page, &|path| paths.exists(path));
        site.add(&Translated { translation: &kept, ..page });
        kept
    }

    fn site(&mut self, task: &Task) -> Option<&mut Site> {
        match task.route {
            Route::Text(Kind::Markdown) => Some(&mut self.markdown),
            Route::Text(Kind::Html) => Some(&mut self.html),
            Route::Text(Kind::Notebook) => Some(&mut self.notebooks),
            _ => None,
        }
    }
}

fn page<'p>(
    task: &'p Task,
    flavor: Option<Flavor>,
    source: &'p str,
    translation: &'p str,
) -> Translated<'p> {
    let (source_path, target_path) = (task.source.as_str(), task.output.as_str());
    Translated { source_path, target_path, flavor, source, translation }
}

/// A file that cannot be read fails in its own turn.
fn read(file: &Inside) -> Option<String> {
    Some(file.read_text(MAX_DOCUMENT_BYTES).ok()??.text)
}
