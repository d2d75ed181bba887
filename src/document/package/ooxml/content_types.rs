//! Which parts a file has, and what each is for. Their names are only a custom, so their content
//! types decide.

use crate::document::package::PackageError;
use crate::document::package::archive::Archive;
use crate::document::package::xml::{Element, ElementExt};
use percent_encoding::percent_decode_str;
use std::collections::HashSet;

pub const CONTENT_TYPES: &str = "[Content_Types].xml";

pub struct TypedPart {
    pub name: String,
    pub kind: PartKind,
}

/// In the order in which the parts are read. The main text comes first, since the start of the
/// prose tells its language.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PartKind {
    Text,
    Sheet,
    Table,
    /// A slide's layout or master.
    Template,
    Properties,
    Presentation,
    WordStyles,
    Workbook,
    SheetStyles,
    PivotCache,
}

/// The parts that we read or change.
pub fn parts_of(archive: &Archive) -> Result<Vec<TypedPart>, PackageError> {
    let mut listed = archive.read(CONTENT_TYPES, |root| listed_parts(root, archive))?;
    // A file may list a part that it no longer has, but it cannot do without its main one.
    let main = listed.iter().find(|listed| listed.is_main).ok_or(PackageError::NoDocument)?;
    if !archive.has(&main.part.name) {
        return Err(PackageError::in_part(&main.part.name, "it is missing"));
    }
    let mut seen = HashSet::new();
    listed.retain(|one| archive.has(&one.part.name) && seen.insert(one.part.name.to_lowercase()));
    listed.sort_by_key(|listed| (listed.part.kind, !listed.is_main));
    Ok(listed.into_iter().map(|listed| listed.part).collect())
}

struct ListedPart {
    part: TypedPart,
    is_main: bool,
}

fn listed_parts(root: Element, archive: &Archive) -> Vec<ListedPart> {
    let mut parts = Vec::new();
    for entry in root.elements() {
        let content_type = entry.value("ContentType").unwrap_or_default();
        let Some(kind) = kind_of(content_type) else { continue };
        let name = match entry.value("PartName") {
            Some(name) => name_in(archive, name),
            // Some writers make the main part's type the default for all that ends in `.xml`.
            None => main_part(archive).unwrap_or_default(),
        };
        let is_main = content_type.ends_with(".main+xml");
        parts.push(ListedPart { part: TypedPart { name, kind }, is_main });
    }
    parts
}

fn main_part(archive: &Archive) -> Option<String> {
    let target = |root: Element| {
        let is_main =
            |link: &Element| link.value("Type").is_some_and(|t| t.ends_with("/officeDocument"));
        Some(name_in(archive, root.elements().find(is_main)?.value("Target")?))
    };
    archive.read("_rels/.rels", target).ok()?
}

/// The archive may spell a name with its percent escapes or without them.
fn name_in(archive: &Archive, uri: &str) -> String {
    let name = uri.trim_start_matches('/');
    if archive.has(name) {
        name.into()
    } else {
        percent_decode_str(name).decode_utf8_lossy().into()
    }
}

fn kind_of(content_type: &str) -> Option<PartKind> {
    let name = content_type.strip_suffix("+xml")?.rsplit('.').next()?;
    let is_word = content_type.contains("word");
    let is_excel = content_type.contains("spreadsheetml") || content_type.contains("excel");
    let is_powerpoint =
        content_type.contains("presentationml") || content_type.contains("powerpoint");
    Some(match name {
        "main" if is_word => PartKind::Text,
        "main" if is_excel => PartKind::Workbook,
        "main" if is_powerpoint => PartKind::Presentation,
        "header" | "footer" | "footnotes" | "endnotes" | "comments" | "numbering"
        | "threadedcomments" | "slide" | "notesSlide" | "sharedStrings" | "drawing" | "chart"
        | "chartshapes" | "diagramData" | "diagramDrawing" => PartKind::Text,
        "slideLayout" | "slideMaster" | "notesMaster" | "handoutMaster" => PartKind::Template,
        "worksheet" => PartKind::Sheet,
        "table" => PartKind::Table,
        "core-properties" => PartKind::Properties,
        "styles" if is_word => PartKind::WordStyles,
        "styles" if is_excel => PartKind::SheetStyles,
        "pivotCacheDefinition" => PartKind::PivotCache,
        _ => return None,
    })
}
