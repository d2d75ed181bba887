//! `OAUTH_JWKS_FILE`: the issuer's keys, in a file that may change while the server runs.

use libretranslate_mcp_component::runtime::oauth::{EXPECTED_KEYS, JWKS_FILE, KeySet};
use libretranslate_mcp_component::runtime::settings::BadSetting;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Hundreds of keys. The file is read for each request, and every instance gets a copy.
const MAX_KEY_FILE_BYTES: u64 = 1 << 20;

pub struct KeyFile {
    path: PathBuf,
    /// What the last look found, good or bad. `None` if the file could not be read.
    last_seen: Option<String>,
}

/// What has become of the file since the last look.
pub enum KeyChange<'a> {
    None,
    NewKeys(&'a str),
    /// It is gone or is no key set, as while it is being rewritten.
    Unusable,
}

impl KeyFile {
    /// The file, and the key set that it holds now.
    pub fn open(path: PathBuf) -> Result<(Self, String), BadSetting> {
        let keys = read(&path).map_err(|cause| {
            BadSetting::new(JWKS_FILE, format!("a file that can be read ({cause})"))
        })?;
        if KeySet::parse(&keys).is_none_or(|keys| keys.is_empty()) {
            return Err(BadSetting::new(JWKS_FILE, format!("a file that holds {EXPECTED_KEYS}")));
        }
        Ok((Self { path, last_seen: Some(keys.clone()) }, keys))
    }

    /// It compares the text, since a file's time and size can miss a quick rewrite.
    pub fn look(&mut self) -> KeyChange<'_> {
        let text = read(&self.path).ok();
        if text == self.last_seen {
            return KeyChange::None;
        }
        self.last_seen = text;
        match &self.last_seen {
            Some(keys) if KeySet::parse(keys).is_some() => KeyChange::NewKeys(keys),
            _ => KeyChange::Unusable,
        }
    }
}

fn read(path: &Path) -> io::Result<String> {
    io::read_to_string(File::open(path)?.take(MAX_KEY_FILE_BYTES))
}
