//! Passages whose words do not lie in one stretch of the file, as a sentence over several subtitle
//! cues or Word runs does. They are read from a stand-in text that holds the words alone.

use super::SourceSpelling;
use super::builder::LayoutBuilder;
use super::item::{ItemKind, ProseItem};
use crate::message::{Layout, Part, Place, Role};

/// The words of `original`, gathered into `text`.
pub struct StandIn<'t> {
    pub original: &'t str,
    pub text: &'t str,
    /// They cover `text`.
    pub items: Vec<ProseItem>,
}

impl StandIn<'_> {
    /// One passage, whose place writes all of `original` anew. Without words, `original` is copied.
    pub fn layout<P: Place + 'static>(
        mut self,
        place: impl FnOnce(&[usize], SourceSpelling) -> P,
    ) -> Layout {
        // A space at either end would be left out of the passage.
        for end in [0, self.items.len().saturating_sub(1)] {
            if let Some(item) = self.items.get_mut(end)
                && item.kind == ItemKind::Space
            {
                item.kind = ItemKind::Token(Role::Break);
            }
        }
        let mut builder = LayoutBuilder::new(self.text, 0);
        builder.passage(self.items, Role::Break, place);
        let mut layout = builder.finish(self.text.len());
        match layout.parts.as_mut_slice() {
            [Part::Prose(passage)] => {
                passage.original = self.original.into();
                layout
            }
            _ => Layout::copied(self.original),
        }
    }
}
