//! Hands subtitles to the reader of their format.

use super::cue::{Cue, SubtitleFormat, Tagged};
use super::{srt, substation};
use crate::document::DocumentError;
use crate::document::prose::{ItemKind, slice};
use crate::message::Role;

impl SubtitleFormat {
    pub(super) fn cues(self, text: &str) -> Result<Vec<Cue>, DocumentError> {
        match self {
            Self::Srt | Self::WebVtt => srt::cues(text, self),
            Self::SubStation => substation::cues(text),
        }
    }

    pub(super) fn tagged(self, text: &str) -> Tagged {
        match self {
            Self::Srt | Self::WebVtt => {
                Tagged { items: srt::items(text, self), hidden: Vec::new() }
            }
            Self::SubStation => substation::tagged(text),
        }
    }

    /// What a viewer reads of `text`, on one line.
    pub(super) fn shown(self, text: &str) -> String {
        let mut shown = String::new();
        for item in self.tagged(text).items {
            let written = slice(text, &item.span);
            match item.kind {
                ItemKind::Text => shown += written,
                ItemKind::Space => shown.push(' '),
                ItemKind::Spelled(c) => shown.push(c),
                ItemKind::Token(Role::Break) if !written.starts_with(['<', '{']) => {
                    shown += written
                }
                _ => {}
            }
        }
        shown.trim().into()
    }
}
