//! The translation memory, as the translator learns a project's wording from it.

use super::context::Context;
use crate::project::memory;
use crate::translate::Examples;
use std::rc::Rc;

/// Holds the examples of one locale at a time, since a large project has sixty.
#[derive(Default)]
pub struct ExampleCache {
    locale: String,
    examples: Option<Rc<Examples>>,
}

impl ExampleCache {
    /// `None` where the config turns the memory off. A run can do without one that cannot be read.
    pub fn of(&mut self, context: Context, locale: &str) -> Option<Rc<Examples>> {
        if context.project.config.use_memory && self.locale != locale {
            self.locale = locale.into();
            self.examples = context.sources.translations(locale).ok().map(|translations| {
                let pairs = memory::pairs(&translations).into_iter();
                let pairs = pairs.map(|pair| (pair.source.into(), pair.target.into()));
                Rc::new(Examples::new(pairs))
            });
        }
        self.examples.clone()
    }
}
