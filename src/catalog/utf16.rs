//! Several formats escape a character as one or two UTF-16 code units, such as `\uD83D\uDE00`.

/// Text that is put together from characters and from escaped code units.
#[derive(Default)]
pub struct Utf16Builder(Vec<u16>);

impl Utf16Builder {
    /// Appends a whole character.
    pub fn push(&mut self, character: char) {
        self.0.extend_from_slice(character.encode_utf16(&mut [0; 2]));
    }

    /// Appends text that has no escapes.
    pub fn push_str(&mut self, text: &str) {
        self.0.extend(text.encode_utf16());
    }

    /// Appends a code unit, which may be one half of a surrogate pair.
    pub fn push_unit(&mut self, unit: u16) {
        self.0.push(unit);
    }

    /// The text, with U+FFFD for a surrogate that lacks its partner.
    pub fn finish(self) -> String {
        String::from_utf16_lossy(&self.0)
    }
}

/// The code unit that the hexadecimal `digits` spell, of which there are at most four.
pub fn code_unit(digits: impl Iterator<Item = char>) -> Option<u16> {
    let mut unit = 0;
    for digit in digits {
        unit = unit * 16 + digit.to_digit(16)?;
    }
    u16::try_from(unit).ok()
}
