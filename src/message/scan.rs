//! Small tools for reading text by hand.

/// The length in bytes of the start of `text` whose characters all pass `test`.
pub fn run_length(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|character| !test(character)).unwrap_or(text.len())
}

/// The start of `text` whose characters all pass `test`, and the rest.
pub fn split_run(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(run_length(text, test))
}

/// The start of `text`, up to `max_bytes`. It bounds the search for an end that may never come.
pub fn first_bytes(text: &str, max_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(max_bytes)]
}

/// The end of `text`, up to `max_bytes`.
pub fn last_bytes(text: &str, max_bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(max_bytes))..]
}

/// A set of characters that is quick to search a text for. It holds each by its first byte, so a
/// character outside ASCII brings its neighbours along.
#[derive(Clone, Copy, Debug, Default)]
pub struct ByteSet([u64; 4]);

impl ByteSet {
    /// The set of these ASCII characters.
    pub const fn of(characters: &str) -> Self {
        let mut set = Self([0; 4]);
        let mut index = 0;
        while index < characters.len() {
            set = set.with(characters.as_bytes()[index]);
            index += 1;
        }
        set
    }

    /// The set with all control characters added, except tabs and line ends.
    pub const fn with_controls(mut self) -> Self {
        let white_space = 1 << b'\t' | 1 << b'\n' | 1 << b'\r';
        self.0[0] |= u32::MAX as u64 & !white_space;
        self
    }

    /// The set with `byte` added.
    pub const fn with(mut self, byte: u8) -> Self {
        self.0[byte as usize / 64] |= 1 << (byte % 64);
        self
    }

    /// The characters that are in either set.
    pub const fn union(self, other: Self) -> Self {
        let (ours, theirs) = (self.0, other.0);
        Self([ours[0] | theirs[0], ours[1] | theirs[1], ours[2] | theirs[2], ours[3] | theirs[3]])
    }

    /// Whether `byte` is in the set.
    pub fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte / 64)] >> (byte % 64) & 1 == 1
    }

    /// Where the first character of the set stands in `text`.
    #[inline]
    pub fn find_in(&self, text: &str) -> Option<usize> {
        // As WebAssembly, each turn of a loop checks the deadline, so a turn takes several bytes.
        const BYTES_A_TURN: usize = 4;
        let (chunks, tail) = text.as_bytes().as_chunks::<BYTES_A_TURN>();
        for (index, chunk) in chunks.iter().enumerate() {
            if let Some(at) = chunk.iter().position(|&byte| self.contains(byte)) {
                return Some(index * BYTES_A_TURN + at);
            }
        }
        let at = tail.iter().position(|&byte| self.contains(byte))?;
        Some(chunks.len() * BYTES_A_TURN + at)
    }
}
