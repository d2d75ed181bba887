//! Keeps emphasis working where a word now touches it, as in a compound or in Chinese.

use super::write::Syntax;
use crate::document::prose::wrap::Chunk;

pub fn mend(chunks: &mut [Chunk], syntax: &[Option<&Syntax>]) {
    let mut open = Vec::new();
    for (end, syntax) in syntax.iter().enumerate() {
        match syntax {
            Some(Syntax::Open) => open.push(end),
            Some(Syntax::Close | Syntax::CloseLabel(_)) => {
                let start = open.pop().filter(|&at| chunks[at].bytes.starts_with(['*', '_', '~']));
                start.into_iter().for_each(|start| mend_pair(chunks, start, end));
            }
            _ => {}
        }
    }
}

fn mend_pair(chunks: &mut [Chunk], start: usize, end: usize) {
    let ends_word = |chunk: &Chunk| chunk.bytes.ends_with(char::is_alphanumeric);
    let starts_word = |chunk: &Chunk| chunk.bytes.starts_with(char::is_alphanumeric);
    let before = start.checked_sub(1).filter(|&before| ends_word(&chunks[before]));
    let after = Some(end + 1).filter(|&after| chunks.get(after).is_some_and(starts_word));
    // Only asterisks emphasise part of a word.
    if before.or(after).is_some() {
        for at in [start, end] {
            chunks[at].bytes = chunks[at].bytes.replace('_', "*");
        }
    }
    // No delimiter works between a word outside and punctuation inside. Delimiters of one kind
    // that touch count as one.
    let is_same_run = |inner: &Chunk, delimiter: &Chunk| {
        delimiter.bytes.starts_with('*') && !inner.is_words && inner.bytes.starts_with('*')
    };
    let (first, last) = (&chunks[start + 1], &chunks[end - 1]);
    let before = before.filter(|_| !starts_word(first) && !is_same_run(first, &chunks[start]));
    let after = after.filter(|_| !ends_word(last) && !is_same_run(last, &chunks[end]));
    before.into_iter().for_each(|before| chunks[before].bytes.push(' '));
    after.into_iter().for_each(|after| chunks[after].bytes.insert(0, ' '));
}
