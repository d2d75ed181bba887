//! A source for gettext, Qt and Laravel JSON catalogs that have no file for the source language.
//!
//! There every translation holds the source's text, since it was extracted from the code. The
//! translation that was extracted last therefore stands in for the source.

use super::catalog::MAX_CATALOG_BYTES;
use crate::catalog::{self, File, Format};
use crate::folder::Inside;
use crate::project::config::{Set, SetFormat};
use std::cmp::Reverse;

const EXTRACTION_DATE: &str = "\"POT-Creation-Date: ";
/// What each message has once, in gettext, Qt and JSON. Counting these is much cheaper than reading
/// every locale.
const MESSAGE_MARKS: [&str; 3] = ["\nmsgid ", "<source>", "\":"];

/// How recently a translation was extracted from the code. The date counts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Recency {
    /// As in `2024-05-01 12:00+0000`, which sorts by time but for the zone.
    date: String,
    messages: usize,
}

/// The format with which a translation of the set reads as its source, if there is one.
pub fn reader_of(set: &Set) -> Option<&'static dyn Format> {
    match set.format {
        SetFormat::Catalog(format) => format.source_reader(),
        SetFormat::Document(_) => None,
    }
}

/// Of `translations`, the most recent one that `reader` can read, or else the most recent one.
pub fn most_recent(translations: Vec<Inside>, reader: &dyn Format) -> Option<Inside> {
    let text_of =
        |file: &Inside| catalog::read_text(file, reader, MAX_CATALOG_BYTES).ok().flatten();
    let mut ranked = translations;
    ranked.sort_by_cached_key(|file| Reverse(text_of(file).map(|text| recency(&text.text))));
    let is_sound = |file: &Inside| {
        text_of(file).is_some_and(|text| {
            reader.read(File { text: &text.text, locale: "en", is_source: true }).is_ok()
        })
    };
    let best = ranked.iter().position(is_sound).unwrap_or(0);
    ranked.into_iter().nth(best)
}

fn recency(text: &str) -> Recency {
    let header = text.split_once(EXTRACTION_DATE).map_or("", |(_, rest)| rest);
    let is_in_date = |c: &char| c.is_ascii_digit() || "-: ".contains(*c);
    let mark = MESSAGE_MARKS.into_iter().find(|mark| text.contains(mark));
    Recency {
        date: header.chars().take_while(is_in_date).take("2024-05-01 12:00".len()).collect(),
        messages: mark.map_or(0, |mark| text.matches(mark).count()),
    }
}
