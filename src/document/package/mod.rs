//! Documents that are a zip archive of XML parts: Word, PowerPoint, Excel, OpenDocument and EPUB.
//! The parts that hold prose are laid out one after another, and all others keep their bytes.

mod archive;
mod epub;
mod error;
mod formulas;
mod language;
mod ooxml;
mod opendocument;
mod paragraph;
mod parts;
mod walk;
mod xml;

#[cfg(test)]
mod tests;

pub use archive::MAX_PACKAGE_BYTES;
pub use error::PackageError;

use crate::message::Layout;
use crate::runtime::Warning;
use archive::Archive;
use language::LanguageTag;
use parts::{PART_SEPARATOR, PartLayouts};

/// The endings of the files that [`Package::open`] reads.
#[rustfmt::skip]
pub const ENDINGS: &[&str] = &[
    "docx", "docm", "dotx", "pptx", "pptm", "ppsx", "potx", "xlsx", "xlsm", "xltx",
    "odt", "odp", "ods", "epub",
];
/// The endings of Office's old binary files. [`Package::open`] says how to convert them.
pub const OLD_ENDINGS: &[&str] = &["doc", "ppt", "xls"];

/// An opened document, which can be written again with a translation of its layout.
pub struct Package<'b> {
    archive: Archive<'b>,
    standard: Standard,
    /// The names of the parts in the layout, in its order.
    parts: Vec<String>,
    /// What stays in the source language on purpose.
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Copy)]
enum Standard {
    Ooxml,
    OpenDocument,
    Epub,
}

impl<'b> Package<'b> {
    /// Takes a file apart. Its content tells its format, whatever its name is.
    ///
    /// # Errors
    /// If it is damaged, encrypted, of another format, or past a limit.
    pub fn open(bytes: &'b [u8]) -> Result<(Self, Layout), PackageError> {
        let archive = Archive::open(bytes)?;
        let standard = Standard::of(&archive)?;
        let mut parts = PartLayouts::default();
        match standard {
            Standard::Ooxml => ooxml::read(&archive, &mut parts)?,
            Standard::OpenDocument => opendocument::read(&archive, &mut parts)?,
            Standard::Epub => epub::read(&archive, &mut parts)?,
        }
        let PartLayouts { names, layout, warnings, .. } = parts;
        Ok((Self { archive, standard, parts: names, warnings }, layout))
    }

    /// The whole file, from the `translation` of its layout into `language`, such as `pt-BR`.
    ///
    /// # Errors
    /// If a translated part is not well formed, so that no broken file is ever written.
    pub fn write(&self, translation: &str, language: &str) -> Result<Vec<u8>, PackageError> {
        let mut archive = self.archive.clone();
        let texts: Vec<_> = translation.split_terminator(PART_SEPARATOR).collect();
        if texts.len() != self.parts.len() {
            return Err(PackageError::Unwritable(
                "the translation has other parts than its source".into(),
            ));
        }
        for (name, text) in self.parts.iter().zip(texts) {
            archive.replace(name, &xml::as_unicode(text))?;
        }
        let language = LanguageTag::new(language);
        // Each of these parses every part that has changed.
        let finished = match self.standard {
            Standard::Ooxml => ooxml::finish(&self.archive, &mut archive, &language),
            Standard::OpenDocument => opendocument::finish(&mut archive, &language),
            Standard::Epub => epub::finish(&mut archive, &language),
        };
        finished.map_err(|error| match error {
            PackageError::Damaged(cause) => PackageError::Unwritable(cause),
            other => other,
        })?;
        archive.to_bytes()
    }
}

impl Standard {
    fn of(archive: &Archive) -> Result<Self, PackageError> {
        if archive.has(ooxml::CONTENT_TYPES) {
            Ok(Self::Ooxml)
        } else if archive.has(epub::CONTAINER) {
            Ok(Self::Epub)
        } else if archive.has(opendocument::MANIFEST) {
            Ok(Self::OpenDocument)
        } else {
            Err(PackageError::NoDocument)
        }
    }
}
