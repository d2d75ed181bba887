//! What the translation of a paragraph must keep: its code, its placeholders and its links. That
//! it stays one paragraph is checked when its page is written.

use super::source_page::SourcePage;
use crate::gate::{Refusal, RefusalReason};
use crate::message::{Inline, Part, Token};

/// These start links, pictures and template tags. They are only counted, since what follows them
/// may be translated, or may lead somewhere else in a translation.
const OPENERS: [&str; 7] = ["](", "![", "<a ", "<img ", "{{<", "{{%", "{%"];

/// Refuses a `candidate` for the paragraph `index` that is blank, or lacks some of its markup.
pub fn check(source: &SourcePage, index: usize, candidate: &str) -> Result<(), Refusal> {
    let paragraph = &source.page.paragraphs[index];
    if candidate.trim().is_empty() {
        return Err(Refusal { reason: RefusalReason::Empty, details: vec!["it is blank".into()] });
    }
    // The words of a sentence may move from one cue to the next.
    if source.reader.kind.has_cues() {
        return Ok(());
    }
    let (original, candidate) = (on_one_line(&paragraph.value), on_one_line(candidate));
    let passages = source.passages_in(&paragraph.span);
    let tokens = passages.iter().flat_map(|placed| &placed.passage.inlines).filter_map(fixed_bytes);
    let is_lost = |bytes: &String| original.contains(bytes) && !candidate.contains(bytes);
    refuse(RefusalReason::Placeholder, tokens.filter(is_lost))?;
    let is_lost =
        |opener: &&str| candidate.matches(opener).count() < original.matches(opener).count();
    refuse(RefusalReason::Markup, OPENERS.into_iter().filter(is_lost).map(String::from))
}

fn refuse(reason: RefusalReason, lost: impl Iterator<Item = String>) -> Result<(), Refusal> {
    let details: Vec<_> = lost.map(|bytes| format!("-{bytes}")).collect();
    if details.is_empty() { Ok(()) } else { Err(Refusal { reason, details }) }
}

/// The bytes of inline code or of a placeholder, which a translation must hold as they are. One
/// with quotes or backslashes does not count, since a quoted field spells those anew.
fn fixed_bytes(inline: &Inline) -> Option<String> {
    let Inline::Token(Token { content, .. }) = inline else { return None };
    let [Part::Copied(bytes)] = &content.parts[..] else { return None };
    let is_code =
        bytes.starts_with('`') || (bytes.starts_with("<code") && bytes.ends_with("</code>"));
    let is_placeholder =
        bytes.starts_with('{') && bytes.ends_with('}') && !bytes.contains(['#', '/']);
    let is_template = OPENERS.iter().any(|opener| bytes.starts_with(opener));
    let is_fixed =
        (is_code || is_placeholder) && !is_template && !bytes.contains(['\'', '"', '\\']);
    if is_fixed { Some(on_one_line(bytes)) } else { None }
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
