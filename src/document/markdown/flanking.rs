//! Keeps emphasis and bare URLs working where a word now touches it, as in a compound or in Chinese.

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

/// A bare URL is a link up to the next space, less the ASCII punctuation before that.
pub fn set_urls_apart(chunks: &mut [Chunk], syntax: &[Option<&Syntax>]) {
    let mut link_depth = 0_usize;
    for (index, syntax) in syntax.iter().enumerate() {
        let bytes = &chunks[index].bytes;
        match syntax {
            Some(Syntax::Open) if bytes.ends_with('[') => link_depth += 1,
            Some(Syntax::Close | Syntax::CloseLabel(_)) if bytes.starts_with(']') => {
                link_depth = link_depth.saturating_sub(1)
            }
            None if link_depth == 0 && !chunks[index].is_words && is_url(bytes) => {
                set_apart(chunks, index)
            }
            _ => {}
        }
    }
}

fn is_url(token: &str) -> bool {
    ["http://", "https://", "ftp://", "www."].iter().any(|start| token.starts_with(start))
}

fn set_apart(chunks: &mut [Chunk], url: usize) {
    let is_foreign = |c: char| c.is_alphanumeric() || !c.is_ascii() && !c.is_whitespace();
    if let Some(after) = chunks.get_mut(url + 1).filter(|after| after.is_words)
        && after.bytes.chars().take_while(|c| !c.is_whitespace()).any(is_foreign)
    {
        after.bytes.insert(0, ' ');
    }
    if let Some(before) = url.checked_sub(1).map(|before| &mut chunks[before])
        && before.is_words
        && before.bytes.ends_with(char::is_alphanumeric)
    {
        before.bytes.push(' ');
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
