//! Finds the source's links again in its translation, where words have moved them, an earlier run
//! may have mended them, and a person may have changed them.

use super::destination::Destination;
use super::edit::TextEdit;
use crate::document::markdown::Link;
use crate::document::prose::slice;
use std::collections::HashMap;

/// How many of the source's links are tried for one that is like none of them. It keeps a page of
/// very many links linear.
const MAX_CANDIDATES: usize = 200;

/// The edits that give the `links` of `text` their wanted `destinations`.
pub fn edits(text: &str, links: &[Link], destinations: &[Destination]) -> Vec<TextEdit> {
    let mut by_form: HashMap<&str, &Destination> = HashMap::new();
    // A link that is right for one destination is not taken for another's old form.
    by_form.extend(destinations.iter().map(|destination| (destination.written, destination)));
    by_form
        .extend(destinations.iter().map(|destination| (destination.wanted.as_str(), destination)));
    // With as many links as the source has, each is first compared with the one in its place.
    let in_place = if links.len() == destinations.len() { destinations } else { &[] };

    let found = |link: &Link| slice(text, &link.span);
    let mut counts: HashMap<&str, usize> = HashMap::new();
    let mut paired = Vec::with_capacity(links.len());
    for (index, link) in links.iter().enumerate() {
        let same_place = in_place
            .get(index)
            .filter(|one| [one.written, one.wanted.as_str()].contains(&found(link)));
        let destination = same_place.or_else(|| by_form.get(found(link)).copied());
        if let Some(destination) = destination {
            *counts.entry(destination.written).or_default() += 1;
        }
        paired.push(destination);
    }

    // A link that is like no destination may be one of the rest, as an earlier run mended it.
    let mut unpaired: Vec<_> = destinations
        .iter()
        .filter(|destination| !take_one(&mut counts, destination.written))
        .collect();
    let mut edits = Vec::new();
    for (link, destination) in links.iter().zip(paired) {
        let destination = destination.or_else(|| {
            let index = unpaired
                .iter()
                .take(MAX_CANDIDATES)
                .position(|one| one.is_outdated_as(found(link)))?;
            Some(unpaired.remove(index))
        });
        if let Some(destination) = destination
            && destination.wanted != found(link)
        {
            edits.push(TextEdit { span: link.span.clone(), text: destination.wanted.clone() });
        }
    }
    edits
}

/// Lowers the count of `key`, and says whether there was any left.
fn take_one(counts: &mut HashMap<&str, usize>, key: &str) -> bool {
    match counts.get_mut(key) {
        Some(count @ 1..) => {
            *count -= 1;
            true
        }
        _ => false,
    }
}
