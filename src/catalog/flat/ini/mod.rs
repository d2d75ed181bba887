//! INI files: `name = value` under `[section]`, keyed as `section.name`.

mod scan;
#[cfg(test)]
mod tests;
mod write;

use self::scan::IniFile;
use crate::catalog::key_editing::{CommentStyle, KeyEditing, Renaming, Rewritten};
use crate::catalog::splice::Splices;
use crate::catalog::{CatalogError, Edit, Entry, File, Format};
use crate::message::Dialect;
use write::SettingName;

/// The format `ini`.
pub struct Ini;

impl Format for Ini {
    fn id(&self) -> &'static str {
        "ini"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["ini"]
    }

    fn dialect(&self) -> Dialect {
        Dialect::Generic
    }

    fn read(&self, file: File) -> Result<Vec<Entry>, CatalogError> {
        let mut entries = Vec::new();
        for (key, settings) in IniFile::scan(file.text)?.by_key() {
            let Some(last) = settings.last() else { continue };
            let entry = Entry::new(key, &last.value, last.line.start);
            entries.push(entry.hashed_as(last.hashed_value()));
        }
        Ok(entries)
    }

    fn write(&self, target: File, source: File, edits: &[Edit]) -> Result<String, CatalogError> {
        write::write(target, source, edits)
    }
}

impl KeyEditing for Ini {
    fn comment_style(&self) -> Option<CommentStyle> {
        Some(CommentStyle::SEMICOLON)
    }

    fn rename_in_place(&self, file: File, renaming: &Renaming) -> Rewritten {
        let Some(new) = SettingName::of_key(renaming.to) else { return Ok(None) };
        let mut splices = Splices::default();
        for setting in IniFile::scan(file.text)?.settings {
            if setting.key == renaming.from {
                let start = setting.line.end - file.text[setting.line].trim_start().len();
                splices.replace(start..start + setting.name.len(), &new.name);
            }
        }
        Ok(Some(splices.apply(file.text)))
    }
}
