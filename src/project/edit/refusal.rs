//! Why one entry was not changed.

use crate::catalog::CatalogError;
use crate::gate::Refusal;
use crate::project::file_failure::FileFailure;
use crate::runtime::Failure;

/// Why one entry of a call was left as it is. The call's other entries go on.
#[derive(Clone, Debug)]
pub enum EntryRefusal {
    Gate(Refusal),
    /// The key is unknown or ambiguous.
    Key(Failure),
    /// Its file cannot be read or written.
    File(FileFailure),
    /// The format cannot hold the value.
    Format(CatalogError),
    /// Someone changed the entry meanwhile.
    Changed,
    /// It holds a person's text, which LibreTranslate may not replace.
    Protected,
    /// It holds text that is not known to be the machine's, which cannot be rejected.
    NotMachineText,
    Pinned,
    CheckOnly,
    Rejected,
    /// There is nothing to approve or reject.
    Missing,
    /// verbatra's files have no place for an accepted finding.
    NotRecordable,
}

impl EntryRefusal {
    /// The `reason` of a result.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Gate(refusal) => refusal.reason.code(),
            Self::Key(_) => "key",
            Self::File(_) => "file",
            Self::Format(_) | Self::NotRecordable => "format",
            Self::Changed => "changed",
            Self::Protected | Self::NotMachineText => "protected",
            Self::Pinned => "pinned",
            Self::CheckOnly => "checkOnly",
            Self::Rejected => "rejected",
            Self::Missing => "missing",
        }
    }

    /// The `details` of a result. Never empty.
    pub fn details(&self) -> Vec<String> {
        let sentence = match self {
            Self::Gate(refusal) => return refusal.details.clone(),
            Self::Key(failure) => &failure.error,
            Self::File(failure) => &failure.message,
            Self::Format(error) => &error.cause,
            Self::Changed => "someone changed this entry meanwhile, and their value stands",
            Self::Protected => "a person wrote this value. Pass force to replace it",
            Self::NotMachineText => "only machine text can be rejected. Write a better value",
            Self::Pinned => "the key is in pinnedKeys, so LibreTranslate never writes it",
            Self::CheckOnly => "the locale is in checkOnlyLocales, so nothing is sent for it",
            Self::Rejected => {
                "the machine's text for this source was rejected. Pass force to retry"
            }
            Self::Missing => "the key has no translation",
            Self::NotRecordable => "verbatra's files cannot record an accepted finding",
        };
        vec![sentence.into()]
    }
}
