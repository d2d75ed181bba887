//! The files of our own lock: a root file that holds the version, and a file for each locale.

use super::digest::Digest;
use super::lines;
use super::records::Records;
use crate::folder::Inside;
use crate::project::local::IsHeld;
use crate::project::{Project, ProjectError};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// The version of our own lock.
pub const LOCK_VERSION: u32 = 2;
/// Room for half a million keys in one locale, which is more than fits in memory with its catalogs.
const MAX_LOCALE_BYTES: usize = 64 << 20;
/// Has git keep the lines of both branches, and review tools fold the files away.
const GIT_ATTRIBUTES: &str = "*.tsv merge=union linguist-generated\n";
const NOT_IN_A_NAME: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'@');

/// The records in the file of `locale`. There are none while it does not exist.
pub fn read(project: &Project, locale: &str) -> Result<Records, ProjectError> {
    let file = locale_file(project, locale)?;
    let Some(text) = read_text(&file)? else { return Ok(Records::default()) };
    let records = lines::parse(&text, file.as_str()).map_err(ProjectError::InvalidLockLine)?;
    Ok(Records { revision: Some(Digest::of(&text)), ..records })
}

/// Replaces `stored` by `records`, and says whether it could: not if the file changed meanwhile.
pub fn write(
    project: &Project,
    locale: &str,
    stored: &mut Records,
    records: Records,
    is_held: IsHeld,
) -> Result<bool, ProjectError> {
    let (file, text) = (locale_file(project, locale)?, lines::render(&records));
    if text.len() > MAX_LOCALE_BYTES {
        return Err(ProjectError::LockFull { path: file.to_string(), max_bytes: MAX_LOCALE_BYTES });
    }
    project.state_files.lock.create(root_text().as_bytes())?;
    file_in_folder(project, ".gitattributes")?.create(GIT_ATTRIBUTES.as_bytes())?;
    file.discard_temporary_files();
    let may_rename = || -> Result<bool, ProjectError> {
        Ok(is_held()? && read_text(&file)?.as_deref().map(Digest::of) == stored.revision)
    };
    let is_written = file.write_if(text.as_bytes(), may_rename)?;
    if is_written {
        *stored = Records { revision: Some(Digest::of(&text)), ..records };
    }
    Ok(is_written)
}

/// The text of the root file. It never changes, so it never conflicts, and a release that knows
/// only version 1 refuses it.
pub fn root_text() -> String {
    format!("{{\n  \"version\": {LOCK_VERSION}\n}}\n")
}

fn read_text(file: &Inside) -> Result<Option<String>, ProjectError> {
    let text = file.read_text(MAX_LOCALE_BYTES).map_err(ProjectError::LockUnreadable)?;
    Ok(text.map(|text| text.text))
}

/// All spellings of a locale share one file, so respelling it in the config loses nothing.
fn locale_file(project: &Project, locale: &str) -> Result<Inside, ProjectError> {
    let locale = locale.to_lowercase().replace('_', "-");
    file_in_folder(project, &format!("{}.tsv", utf8_percent_encode(&locale, NOT_IN_A_NAME)))
}

fn file_in_folder(project: &Project, name: &str) -> Result<Inside, ProjectError> {
    let path = format!("{}/{name}", project.state_files.lock_folder());
    project.folder.resolve(&path).map_err(ProjectError::LockUnreadable)
}
