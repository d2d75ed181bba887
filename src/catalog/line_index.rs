//! From a byte of a file to its line.

/// Where each line of a text ends. Reading keeps only offsets, since few lines are ever asked for.
pub struct LineIndex(Vec<usize>);

impl LineIndex {
    /// Takes time in step with `text`.
    pub fn new(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(offset, _)| offset).collect())
    }

    /// The line, counted from one, on which byte `offset` stands.
    pub fn line_of(&self, offset: usize) -> usize {
        1 + self.0.partition_point(|&line_end| line_end < offset)
    }
}
