//! Catalogs in XML, and the reading and editing that they share with Apple's property lists.

mod android;
pub(super) mod editor;
pub(super) mod keys;
pub(super) mod markup;
pub(super) mod node;
pub(super) mod parse;
mod qt;
mod resx;
mod xliff;

#[cfg(test)]
pub(super) mod tests;

use super::Format;

pub static FORMATS: &[&dyn Format] = &[
    &android::ANDROID,
    &android::COMPOSE,
    &xliff::Xliff,
    &resx::Resx,
    &qt::Qt { reads_sources: false },
];
