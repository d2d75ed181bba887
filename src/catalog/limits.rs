//! Limits that keep the time and memory for any catalog in step with its size.

/// Deeper trees are no real catalog, and parsing them recurses.
pub const MAX_DEPTH: usize = 100;

/// No editor indents further, and each new line would repeat it.
pub const MAX_INDENT: usize = 256;

/// Four times the largest file. Every key repeats the names above it, so a small file with a long
/// name over many items could spell gigabytes of keys.
const MAX_KEY_BYTES: usize = 64 << 20;

/// Counts the bytes of a file's keys as they are made.
#[derive(Default)]
pub struct KeyBudget {
    spent: usize,
}

impl KeyBudget {
    /// Counts `copies` keys of `length` bytes. The error is the cause for refusing the file.
    #[inline]
    pub fn spend(&mut self, length: usize, copies: usize) -> Result<(), String> {
        self.spent = self.spent.saturating_add(length.saturating_mul(copies));
        if self.spent > MAX_KEY_BYTES {
            return Err(format!("the keys add up to more than {} MiB", MAX_KEY_BYTES >> 20));
        }
        Ok(())
    }
}
