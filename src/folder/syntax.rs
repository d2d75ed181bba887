//! How the host spells its paths.
//!
//! Under WASI, Rust knows only Unix paths. But the same component runs on Windows, where an agent
//! sends `C:\app\docs\guide.md`. The path of the granted folder shows which system this is.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use std::borrow::Cow;

/// All but what RFC 3986 leaves unreserved, and the separators of a path.
const ESCAPED_IN_URIS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/').remove(b':');
/// The length of the part before the dot, in a short name of Windows such as `PROGRA~1`.
const MAX_SHORT_STEM_BYTES: usize = 8;

/// Every method but `of` and `with_slashes` takes paths that `with_slashes` has given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PathSyntax {
    /// A backslash and a colon are ordinary characters, and case matters.
    Unix,
    Windows,
}

impl PathSyntax {
    /// The syntax that an absolute path is written in.
    pub fn of(path: &str) -> Self {
        if starts_with_drive(path) || path.starts_with(r"\\") { Self::Windows } else { Self::Unix }
    }

    /// `path` with `/` between its names, and without the `\\?\` that Windows puts before a
    /// canonical path. A network share then starts with `//`.
    pub fn with_slashes(self, path: &str) -> Cow<'_, str> {
        if self == Self::Unix {
            return path.into();
        }
        let path = path.replace('\\', "/");
        if let Some(share) = path.strip_prefix("//?/UNC/") {
            return format!("//{share}").into();
        }
        path.strip_prefix("//?/").unwrap_or(&path).to_owned().into()
    }

    /// Whether `path` starts anywhere but in the current folder.
    pub fn is_absolute(self, path: &str) -> bool {
        path.starts_with('/') || (self == Self::Windows && starts_with_drive(path))
    }

    /// What follows `folder` in `path`, or `None` if `path` does not start with it.
    pub fn strip_folder(self, path: &str, folder: &str) -> Option<String> {
        let mut rest = names(path);
        for name in names(folder) {
            if !self.is_same_name(name, rest.next()?) {
                return None;
            }
        }
        Some(rest.collect::<Vec<_>>().join("/"))
    }

    /// Whether `name` may be that of a hidden file. Windows gives `.git` a second, short name such
    /// as `GIT~1`, in which the dot is lost.
    pub fn may_be_hidden(self, name: &str) -> bool {
        let has_dot = name.starts_with('.') && name != "." && name != "..";
        has_dot || (self == Self::Windows && is_short_name(name))
    }

    /// The `file:` URI of an absolute path. The server of a network share is its host.
    pub fn uri(self, path: &str) -> String {
        let escaped = utf8_percent_encode(path.trim_start_matches('/'), ESCAPED_IN_URIS);
        if self == Self::Windows && path.starts_with("//") {
            format!("file://{escaped}")
        } else {
            format!("file:///{escaped}")
        }
    }

    fn is_same_name(self, one: &str, other: &str) -> bool {
        match self {
            Self::Unix => one == other,
            Self::Windows => one.to_lowercase() == other.to_lowercase(),
        }
    }
}

/// The names between the slashes of `path`, without those that lead nowhere.
pub(super) fn names(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split('/').filter(|name| !name.is_empty() && *name != ".")
}

fn starts_with_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
}

fn is_short_name(name: &str) -> bool {
    // Windows ignores spaces at the end of a name.
    let stem = name.split('.').next().unwrap_or(name).trim_end();
    let Some((_, number)) = stem.rsplit_once('~') else { return false };
    stem.len() <= MAX_SHORT_STEM_BYTES && number.parse::<u32>().is_ok()
}
