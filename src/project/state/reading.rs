//! The ways to read a project's translations: one locale, or each in turn.

use super::sources::Sources;
use super::translations::Translations;
use crate::project::lock::Lock;
use crate::project::{Project, ProjectError, Selection};

impl Project {
    /// What `look` finds in each locale of `selection`. See [`Sources::map_locales`].
    pub fn map_locales<T>(
        &self,
        selection: &Selection,
        look: impl FnMut(&Translations) -> T,
    ) -> Result<Vec<T>, ProjectError> {
        Sources::read(self, selection.sets.as_deref())?
            .map_locales(selection.locales.as_deref(), look)
    }
}

impl Sources<'_> {
    /// What `look` finds in each locale that was asked for. One locale is in memory at a time.
    /// A broken file fails alone, unless no target at all can be read.
    pub fn map_locales<T>(
        &self,
        asked: Option<&[String]>,
        mut look: impl FnMut(&Translations) -> T,
    ) -> Result<Vec<T>, ProjectError> {
        let locales = self.locales(asked)?;
        let lock = Lock::open(self.project)?;
        let mut found = Vec::new();
        let mut first_failure = None;
        let mut has_read_any = false;
        for locale in locales {
            let translations = self.translations_with_lock(&lock, locale);
            has_read_any |= !translations.targets.is_empty();
            first_failure = first_failure.or_else(|| translations.failures.first().cloned());
            found.push(look(&translations));
        }
        match first_failure {
            Some(failure) if !has_read_any => Err(failure.into()),
            _ => Ok(found),
        }
    }

    /// The translations of one target locale.
    pub fn translations(&self, locale: &str) -> Result<Translations<'_>, ProjectError> {
        let locale = self.project.locale(locale)?;
        Ok(self.translations_with_lock(&Lock::open(self.project)?, locale))
    }

    /// As `translations`, with a lock that is open already.
    pub(crate) fn translations_with_lock<'s>(
        &'s self,
        lock: &Lock<'s>,
        locale: &'s str,
    ) -> Translations<'s> {
        let mut translations = Translations::read(lock, self.iter(), locale);
        let broken =
            self.broken.iter().filter(|broken| broken.catalog.set.target(locale).is_some());
        translations.failures.extend(broken.map(|broken| broken.failure.clone()));
        translations
    }
}
