//! Lines on stderr. They hold codes and names, never the user's text or the upstream's words.

pub use super::level::Level;
use super::{NAME, Settings, redact::Redactor};
use std::io::Write;

/// Writes one line, if `LOG_LEVEL` asks for lines of this `level`.
pub fn write(settings: &Settings, level: Level, message: std::fmt::Arguments) {
    if level >= settings.log_level {
        let message = message.to_string();
        let safe = Redactor::new(settings).text(&message);
        let line = [NAME, " ", level.name(), ": ", &safe, "\n"].concat();
        // One write keeps the lines of concurrent calls apart, and a closed stderr fails no call.
        let _ = std::io::stderr().write_all(line.as_bytes());
    }
}
