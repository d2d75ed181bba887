//! Sites make a heading's anchor from its words, so translating it breaks the links to it.

use super::events::OPTIONS;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::collections::BTreeSet;

/// The anchors that `source` links to, and that `translation` no longer has.
pub fn lost_anchors(source: &str, translation: &str) -> Vec<String> {
    let (anchors, linked) = anchors_and_links(source);
    let (kept, _) = anchors_and_links(translation);
    anchors.intersection(&linked).filter(|anchor| !kept.contains(*anchor)).cloned().collect()
}

fn anchors_and_links(text: &str) -> (BTreeSet<String>, BTreeSet<String>) {
    let (mut anchors, mut linked, mut heading) = (BTreeSet::new(), BTreeSet::new(), None);
    for event in Parser::new_ext(text, OPTIONS | Options::ENABLE_HEADING_ATTRIBUTES) {
        match (event, &mut heading) {
            (Event::Start(Tag::Heading { id: None, .. }), _) => heading = Some(String::new()),
            (Event::Text(words) | Event::Code(words), Some(anchor)) => *anchor += &slug(&words),
            (Event::End(TagEnd::Heading(_)), _) => anchors.extend(heading.take()),
            (Event::Start(Tag::Link { dest_url, .. }), _) => {
                let anchor = dest_url.strip_prefix('#').map(percent_decode_str);
                linked.extend(anchor.map(|anchor| anchor.decode_utf8_lossy().to_lowercase()));
            }
            _ => {}
        }
    }
    (anchors, linked)
}

/// As GitHub makes them.
fn slug(words: &str) -> String {
    let words = words.to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
}
