//! verbatra's file of length limits, which adds to a config's `maxLength`.

use super::files::LIMITS;
use crate::folder::Folder;
use crate::project::error::LineError;
use crate::runtime::Warning;
use serde::Deserialize;
use std::collections::HashMap;
use std::num::NonZeroUsize;

/// verbatra's limit.
const MAX_LIMITS_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LimitsFile {
    max_length: HashMap<String, NonZeroUsize>,
}

/// The most characters by key. They are only advice, so a bad file gives only a warning.
pub fn length_limits(folder: &Folder) -> Result<HashMap<String, NonZeroUsize>, Warning> {
    let ignored = |cause| Warning::new("LIMITS_IGNORED", format!("{cause} It has no effect."));
    let text = folder.resolve(LIMITS).and_then(|file| file.read_text(MAX_LIMITS_BYTES));
    let Some(text) = text.map_err(|error| ignored(error.to_string()))? else {
        return Ok(HashMap::new());
    };
    match serde_json::from_str::<LimitsFile>(&text.text) {
        Ok(limits) => Ok(limits.max_length),
        Err(error) => Err(ignored(LineError::of_json(LIMITS, &error).to_string())),
    }
}
