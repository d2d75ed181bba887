//! Finds a book's parts: the container names a package document, whose manifest names the rest.

use crate::document::package::PackageError;
use crate::document::package::archive::Archive;
use crate::document::package::xml::{Element, ElementExt};
use percent_encoding::percent_decode_str;
use std::collections::BTreeSet;

pub const CONTAINER: &str = "META-INF/container.xml";
const ENCRYPTION: &str = "META-INF/encryption.xml";
const PACKAGE_TYPE: &str = "application/oebps-package+xml";
const PAGE_TYPE: &str = "application/xhtml+xml";
const CONTENTS_TYPE: &str = "application/x-dtbncx+xml";

/// The names of the parts that hold text.
#[derive(Default)]
pub struct Book {
    /// One for each rendition, of which most books have one.
    pub packages: BTreeSet<String>,
    pub pages: BTreeSet<String>,
    /// The tables of contents of EPUB 2.
    pub contents: BTreeSet<String>,
}

impl Book {
    pub fn open(archive: &Archive) -> Result<Self, PackageError> {
        let mut book = Self::default();
        let packages =
            archive.read(CONTAINER, |root| listed(root, PACKAGE_TYPE, "full-path", ""))?;
        if packages.is_empty() {
            return Err(PackageError::in_part(CONTAINER, "it names no package document"));
        }
        for package in &packages {
            archive.read(package, |root| {
                book.pages.extend(listed(root, PAGE_TYPE, "href", package));
                book.contents.extend(listed(root, CONTENTS_TYPE, "href", package));
            })?;
        }
        book.packages = packages;
        book.check_not_encrypted(archive)?;
        Ok(book)
    }

    /// Fonts are often listed as encrypted too, which does not keep us from the text.
    fn check_not_encrypted(&self, archive: &Archive) -> Result<(), PackageError> {
        let lists_a_page = |root: Element| {
            let mut uris = root.all("CipherReference").filter_map(|part| part.value("URI"));
            uris.any(|uri| self.pages.contains(&resolved(uri, "")))
        };
        if archive.has(ENCRYPTION) && archive.read(ENCRYPTION, lists_a_page)? {
            return Err(PackageError::Drm);
        }
        Ok(())
    }
}

/// The parts of one media type that the part `base` lists, each in its `attribute`.
fn listed(root: Element, media_type: &str, attribute: &str, base: &str) -> BTreeSet<String> {
    let entries = root.descendants().filter(|entry| entry.value("media-type") == Some(media_type));
    let uris = entries.filter_map(|entry| entry.value(attribute));
    uris.filter(|uri| !uri.contains("://")).map(|uri| resolved(uri, base)).collect()
}

/// The name of the part that `uri` leads to from the part `base`.
fn resolved(uri: &str, base: &str) -> String {
    let path = percent_decode_str(uri).decode_utf8_lossy();
    let mut segments: Vec<_> = base.split('/').collect();
    segments.pop();
    for segment in path.split('/') {
        match segment {
            ".." => segments.truncate(segments.len().saturating_sub(1)),
            "." | "" => {}
            name => segments.push(name),
        }
    }
    segments.join("/")
}
