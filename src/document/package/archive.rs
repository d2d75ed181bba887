//! The zip archive around a document: checked whole when it is opened, read within limits, and
//! written again with only the replaced parts packed anew.

use super::error::{PackageError, check_limit};
use super::xml::{self, Edits, Element};
use crate::folder::Text;
use std::collections::{BTreeMap, HashMap};
use std::io::{self, Cursor, Read, Write};
use std::rc::Rc;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// Room for a deck full of photographs. The file and its translation are both held in memory.
pub const MAX_PACKAGE_BYTES: usize = 128 << 20;
/// A book or a deck has a few parts for each page.
pub const MAX_PARTS: usize = 10_000;
/// Every part is unpacked once to check it, and this much takes about a second.
const MAX_UNPACKED_BYTES: usize = 512 << 20;
/// XML packs to a tenth or a fiftieth of its size, and a zip bomb to a thousandth.
const MAX_EXPANSION: usize = 200;
/// Up to this size, a file may expand by any factor.
const HARMLESS_UNPACKED_BYTES: usize = 32 << 20;
/// Thousands of pages. A part is parsed in memory, to a tree of several times its size.
pub const MAX_XML_BYTES: usize = 64 << 20;

/// OpenDocument and EPUB want this part first, and not packed.
const MIMETYPE: &str = "mimetype";
const ZIP_SIGNATURE: &[u8] = b"PK";
const DIRECTORY_ENTRY_SIGNATURE: &[u8] = b"PK\x01\x02";
/// Office's old container, which today's Office still uses around an encrypted file.
const COMPOUND_FILE_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
const ENCRYPTED_STREAM: &str = "EncryptedPackage";

/// The parts of a file, some of which may have been replaced.
#[derive(Clone)]
pub struct Archive<'b> {
    zip: ZipArchive<Cursor<&'b [u8]>>,
    size: usize,
    /// By each name in lower case, since Office takes no notice of case.
    folded_names: Rc<HashMap<String, usize>>,
    /// By the index of their part.
    replaced: BTreeMap<usize, Text>,
}

impl<'b> Archive<'b> {
    /// Fails if `bytes` are no zip archive, or are damaged, encrypted or past a limit.
    pub fn open(bytes: &'b [u8]) -> Result<Self, PackageError> {
        check_limit(bytes.len(), MAX_PACKAGE_BYTES, "bytes")?;
        check_signature(bytes)?;
        // Counted before the directory is read, which takes memory for each entry.
        let entries = memchr::memmem::find_iter(bytes, DIRECTORY_ENTRY_SIGNATURE).count();
        check_limit(entries, MAX_PARTS, "parts in the archive")?;
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| {
            PackageError::Damaged(format!("its zip archive is cut short or broken ({cause})"))
        })?;
        check_sizes(&mut zip, bytes.len())?;
        check_contents(&mut zip)?;
        let folded = |(index, name): (usize, &str)| (name.replace('\\', "/").to_lowercase(), index);
        let folded_names = Rc::new(zip.file_names().enumerate().map(folded).collect());
        Ok(Self { zip, size: bytes.len(), folded_names, replaced: BTreeMap::new() })
    }

    /// The names of all parts.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.zip.file_names()
    }

    /// The names of the parts that have changed.
    pub fn replaced(&self) -> Vec<String> {
        let names = self.replaced.keys().filter_map(|&index| self.zip.name_for_index(index));
        names.map(str::to_owned).collect()
    }

    /// Whether there is a part of this name, whatever its case.
    pub fn has(&self, name: &str) -> bool {
        self.index(name).is_ok()
    }

    /// The part as it now is.
    pub fn text(&self, name: &str) -> Result<Text, PackageError> {
        let index = self.index(name)?;
        if let Some(text) = self.replaced.get(&index) {
            return Ok(text.clone());
        }
        let mut zip = self.zip.clone();
        let mut part = zip.by_index(index).map_err(|cause| PackageError::in_part(name, cause))?;
        check_limit(part.size() as usize, MAX_XML_BYTES, "bytes in one XML part")?;
        let mut bytes = Vec::with_capacity(part.size() as usize);
        part.read_to_end(&mut bytes).map_err(|cause| PackageError::in_part(name, cause))?;
        Text::decode(&bytes, name)
            .map_err(|_| PackageError::in_part(name, "it is not UTF-8 or UTF-16"))
    }

    /// What `read` makes of the part's root element.
    pub fn read<T>(&self, name: &str, read: impl FnOnce(Element) -> T) -> Result<T, PackageError> {
        let text = self.text(name)?.text;
        Ok(read(xml::parse(name, &text)?.root_element()))
    }

    /// Gives the part a new text, in its old encoding.
    pub fn replace(&mut self, name: &str, text: &str) -> Result<(), PackageError> {
        let old = self.text(name)?;
        if old.text != text {
            self.replaced.insert(self.index(name)?, Text { text: text.into(), ..old });
        }
        Ok(())
    }

    /// Makes the changes that `edit` asks for, given the part's root element.
    pub fn edit(
        &mut self,
        name: &str,
        edit: impl FnOnce(Element, &mut Edits),
    ) -> Result<(), PackageError> {
        let text = self.text(name)?.text;
        let edited = xml::edited(name, &text, edit)?;
        self.replace(name, &edited)
    }

    /// The whole file, with the parts as they now are.
    pub fn to_bytes(&self) -> Result<Vec<u8>, PackageError> {
        self.pack().map_err(|cause| PackageError::Unwritable(cause.to_string()))
    }

    fn pack(&self) -> io::Result<Vec<u8>> {
        let mut zip = self.zip.clone();
        // With room to grow, so that a large file is not copied on the way.
        let mut writer = ZipWriter::new(Cursor::new(Vec::with_capacity(self.size + self.size / 8)));
        let packed_as = |method| SimpleFileOptions::DEFAULT.compression_method(method);
        let mimetype = zip.index_for_name(MIMETYPE);
        if let Some(index) = mimetype {
            writer.start_file(MIMETYPE, packed_as(CompressionMethod::Stored))?;
            io::copy(&mut zip.by_index(index)?, &mut writer)?;
        }
        for index in (0..zip.len()).filter(|&index| Some(index) != mimetype) {
            let part = zip.by_index_raw(index)?;
            if let Some(text) = self.replaced.get(&index) {
                writer.start_file(part.name(), packed_as(CompressionMethod::Deflated))?;
                writer.write_all(&text.encode())?;
            } else {
                writer.raw_copy_file(part)?;
            }
        }
        Ok(writer.finish()?.into_inner())
    }

    fn index(&self, name: &str) -> Result<usize, PackageError> {
        let folded = || self.folded_names.get(&name.to_lowercase()).copied();
        let index = self.zip.index_for_name(name).or_else(folded);
        index.ok_or_else(|| PackageError::in_part(name, "it is missing"))
    }
}

fn check_signature(bytes: &[u8]) -> Result<(), PackageError> {
    if bytes.is_empty() {
        Err(PackageError::Empty)
    } else if bytes.starts_with(ZIP_SIGNATURE) {
        Ok(())
    } else if bytes.starts_with(COMPOUND_FILE_SIGNATURE) {
        let name: Vec<_> = ENCRYPTED_STREAM.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let is_encrypted = memchr::memmem::find(bytes, &name).is_some();
        Err(if is_encrypted { PackageError::Password } else { PackageError::OldFormat })
    } else {
        Err(PackageError::NoArchive)
    }
}

/// Checks what the archive's directory says, before anything is unpacked.
fn check_sizes(zip: &mut ZipArchive<Cursor<&[u8]>>, size: usize) -> Result<(), PackageError> {
    let (mut packed, mut unpacked) = (0_u64, 0_u64);
    for index in 0..zip.len() {
        let part = zip.by_index_raw(index).map_err(|cause| {
            PackageError::Damaged(format!("its zip archive is broken ({cause})"))
        })?;
        if part.encrypted() {
            return Err(PackageError::Password);
        }
        packed = packed.saturating_add(part.compressed_size());
        unpacked = unpacked.saturating_add(part.size());
    }
    let unpacked = usize::try_from(unpacked).unwrap_or(usize::MAX);
    check_limit(unpacked, MAX_UNPACKED_BYTES, "bytes when unpacked")?;
    if unpacked > HARMLESS_UNPACKED_BYTES {
        check_limit(unpacked / size, MAX_EXPANSION, "times its own size when unpacked")?;
    }
    if packed > size as u64 {
        return Err(PackageError::Damaged("its parts overlap in the zip archive".into()));
    }
    Ok(())
}

/// Checks each part's size and checksum, so that damage is not copied into a translation.
fn check_contents(zip: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), PackageError> {
    for index in 0..zip.len() {
        let name = zip.name_for_index(index).unwrap_or_default().to_owned();
        let part = zip.by_index(index).map_err(|cause| PackageError::in_part(&name, cause))?;
        let declared = part.size();
        let found = io::copy(&mut part.take(declared + 1), &mut io::sink())
            .map_err(|cause| PackageError::in_part(&name, cause))?;
        if found != declared {
            return Err(PackageError::in_part(&name, "its size is not what the archive says"));
        }
    }
    Ok(())
}
