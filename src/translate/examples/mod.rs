//! Words a translation as the project's own people would, from what they have already translated.
//!
//! `index` holds their translations by the words of the source. `choose` picks the model's answer
//! that is most like them, and `near_match` reuses one whose source is nearly the same.

mod choose;
mod grams;
mod index;
mod near_match;
mod template;

pub use index::Examples;
