use crate::sandbox::{Fault, SetupError};
use libretranslate_mcp_component::runtime::settings::BadSetting;
use std::io;
use std::process::ExitCode;

/// The codes of failed tool calls that the user mends in a flag or a config.
const USAGE_CODES: [&str; 10] = [
    "INVALID_INPUT",
    "CONFIG_INVALID",
    "CONFIG_NOT_FOUND",
    "UNKNOWN_FORMAT",
    "UNKNOWN_LOCALE",
    "UNKNOWN_SET",
    "UNKNOWN_KEY",
    "AMBIGUOUS_KEY",
    "LOCALE_LAYOUT_INVALID",
    "LOCALE_PATH_COLLISION",
];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}.")]
    Setting(#[from] BadSetting),
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error("{message}")]
    Tool { code: String, message: String },
    #[error("Cannot {action}: {cause}.")]
    Io { action: String, cause: io::Error },
    #[error("Interrupted.")]
    Interrupted,
}

impl Error {
    pub fn io(action: impl Into<String>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io { action: action.into(), cause }
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(match self {
            Self::Setting(_) | Self::Usage(_) | Self::Setup(SetupError::Folder { .. }) => 2,
            Self::Tool { code, .. } if USAGE_CODES.contains(&code.as_str()) => 2,
            Self::Interrupted => 130,
            _ => 1,
        })
    }
}
