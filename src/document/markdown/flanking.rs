//! Keeps emphasis and bare URLs working where a word now touches it, as in a compound or in
//! Chinese.

use super::token_syntax::TokenSyntax;
use crate::document::prose::wrap::Chunk;

/// Changes the delimiters of emphasis, or adds a space, where they would no longer open or close.
pub fn mend(chunks: &mut [Chunk], syntax: &[Option<&TokenSyntax>]) {
    let mut open = Vec::new();
    for (end, syntax) in syntax.iter().enumerate() {
        match syntax {
            Some(TokenSyntax::Open) => open.push(end),
            Some(TokenSyntax::Close | TokenSyntax::CloseLabel(_)) => {
                if let Some(start) = open.pop()
                    && chunks[start].bytes.starts_with(['*', '_', '~'])
                {
                    mend_pair(chunks, start, end);
                }
            }
            _ => {}
        }
    }
}

/// A bare URL is a link up to the next space, so a word that touches one gets a space between.
pub fn set_urls_apart(chunks: &mut [Chunk], syntax: &[Option<&TokenSyntax>]) {
    let mut link_depth = 0_usize;
    for (index, syntax) in syntax.iter().enumerate() {
        let bytes = &chunks[index].bytes;
        match syntax {
            Some(TokenSyntax::Open) if bytes.ends_with('[') => link_depth += 1,
            Some(TokenSyntax::Close | TokenSyntax::CloseLabel(_)) if bytes.starts_with(']') => {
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
    let follows_word = start > 0 && ends_word(&chunks[start - 1]);
    let precedes_word = chunks.get(end + 1).is_some_and(starts_word);
    // Only asterisks emphasise part of a word.
    if follows_word || precedes_word {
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
    let opens = !follows_word || starts_word(first) || is_same_run(first, &chunks[start]);
    let closes = !precedes_word || ends_word(last) || is_same_run(last, &chunks[end]);
    if !opens {
        chunks[start - 1].bytes.push(' ');
    }
    if !closes {
        chunks[end + 1].bytes.insert(0, ' ');
    }
}
