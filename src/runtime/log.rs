//! Lines on stderr. They hold codes and names, never the user's text or the upstream's words.

use super::{NAME, Settings, redact::Redactor};
use std::io::Write;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Level {
    Debug,
    Info,
    Warn,
    Error,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Debug, Self::Info, Self::Warn, Self::Error];

    pub fn name(self) -> &'static str {
        match self {
            Self::Debug => "debug",
            Self::Info => "info",
            Self::Warn => "warn",
            Self::Error => "error",
        }
    }
}

pub fn write(settings: &Settings, level: Level, message: std::fmt::Arguments) {
    if level >= settings.log_level {
        let message = message.to_string();
        let line = format!("{NAME} {}: {}\n", level.name(), Redactor::new(settings).text(&message));
        // One write keeps the lines of concurrent calls apart, and a closed stderr fails no call.
        let _ = std::io::stderr().write_all(line.as_bytes());
    }
}
