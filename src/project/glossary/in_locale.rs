//! What a glossary asks of the translations into one locale.

use super::terms::{StoredTerm, Terms};
use crate::translate::{Glossary, GlossaryTerm};

/// The glossary of one target locale.
pub struct LocaleGlossary {
    /// The terms that the translator puts in.
    pub terms: Glossary,
    /// The words that no translation should have.
    forbidden: Glossary,
}

impl LocaleGlossary {
    pub(super) fn new(glossary: &Terms, locale: &str) -> Self {
        let mut forbidden = Glossary::default();
        for term in glossary.terms() {
            for word in term.forbidden_in(locale) {
                forbidden.add(if term.is_case_sensitive() {
                    GlossaryTerm::new(word, None).case_sensitive()
                } else {
                    // A term in small letters matches in any case.
                    GlossaryTerm::new(&word.to_lowercase(), None)
                });
            }
        }
        Self { terms: glossary.for_locale(locale), forbidden }
    }

    /// Whether `source` has a term whose translation `text` lacks.
    pub fn misses_a_term(&self, source: &str, text: &str) -> bool {
        let terms = self.terms.found_in(source);
        terms.iter().any(|term| !text.to_lowercase().contains(&term.translation().to_lowercase()))
    }

    /// Whether `text` has a forbidden word. One that `source` has too may be a quotation.
    pub fn has_forbidden_word(&self, source: &str, text: &str) -> bool {
        self.forbidden.found_in(text).iter().any(|word| {
            self.forbidden.found_in(source).iter().all(|quoted| quoted.text() != word.text())
        })
    }
}

impl Terms {
    /// The terms that the translator puts into a translation for `locale`.
    pub fn for_locale(&self, locale: &str) -> Glossary {
        let names = self.kept_names().into_iter().filter(|name| !name.trim().is_empty());
        let mut glossary = Glossary::new(names.map(|name| GlossaryTerm::new(name, None)));
        for term in self.terms() {
            let Some(fixed) = fixed_term(&term, locale) else { continue };
            if term.is_case_sensitive() {
                glossary.add(fixed.case_sensitive());
            } else {
                glossary.add_overriding(fixed);
            }
        }
        glossary
    }
}

/// `None` where the term has no translation for `locale`, or either is blank.
fn fixed_term(term: &StoredTerm, locale: &str) -> Option<GlossaryTerm> {
    let translation = term.translation(Some(locale))?;
    if term.source.trim().is_empty() || translation.trim().is_empty() {
        return None;
    }
    Some(GlossaryTerm::new(&term.source, Some(translation)))
}
