//! Lines on stderr. They hold codes and names, never the user's text or the upstream's words.

pub use super::level::Level;
use super::{NAME, Settings, redact::Redactor};
use std::io::Write;

/// Room for the line of a call, so that it need not grow while it is written.
const USUAL_LINE_BYTES: usize = 128;

/// Writes one line, if `LOG_LEVEL` asks for lines of this `level`.
pub fn write(settings: &Settings, level: Level, message: std::fmt::Arguments) {
    if level >= settings.log_level {
        let mut words = String::with_capacity(USUAL_LINE_BYTES);
        let _ = std::fmt::write(&mut words, message);
        let safe = Redactor::new(settings).text(&words);
        let line = [NAME, " ", level.name(), ": ", &safe, "\n"].concat();
        // One write keeps the lines of concurrent calls apart, and a closed stderr fails no call.
        let _ = std::io::stderr().write_all(line.as_bytes());
    }
}
