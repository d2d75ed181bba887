//! The translation memory, as the translator learns a project's wording from it.

use super::context::RunContext;
use crate::translate::Examples;
use std::rc::Rc;

/// The examples of one locale at a time. Planning has read every locale before, but keeping the
/// examples of sixty would take too much memory, so each is read again when its turn comes.
#[derive(Default)]
pub struct ExampleCache {
    locale: String,
    examples: Option<Rc<Examples>>,
}

impl ExampleCache {
    /// `None` where the config turns the memory off. A run can do without one that cannot be read.
    pub fn of(&mut self, context: RunContext, locale: &str) -> Option<Rc<Examples>> {
        if context.project.config.use_memory && self.locale != locale {
            self.locale = locale.into();
            self.examples = context.sources.translations(locale).ok().map(|translations| {
                let memory = translations.memory().into_iter();
                let pairs = memory.map(|entry| (entry.source.into(), entry.target.into()));
                Rc::new(Examples::new(pairs))
            });
        }
        self.examples.clone()
    }
}
