//! No file may have two uses, or one of them would overwrite the other.

use super::{Catalog, StateFiles};
use crate::project::{Config, ProjectError};
use std::collections::HashMap;

/// The use of each file so far, by its path.
pub struct Claims<'a> {
    owners: HashMap<String, Owner<'a>>,
    state_files: &'a StateFiles,
    has_several_sets: bool,
}

#[derive(Clone, Copy)]
enum Owner<'a> {
    Config,
    Lock,
    Glossary,
    Catalog { catalog: &'a Catalog, locale: &'a str },
}

impl<'a> Claims<'a> {
    /// Fails if two uses lead to one file. `place` gives the path by which a catalog's file is
    /// compared.
    pub fn check(
        config: &Config,
        state_files: &'a StateFiles,
        catalogs: &'a [Catalog],
        place: impl Fn(String) -> Result<String, ProjectError>,
    ) -> Result<(), ProjectError> {
        let owners = HashMap::from([(config.path.clone(), Owner::Config)]);
        let mut claims = Self { owners, state_files, has_several_sets: config.sets.len() > 1 };
        for file in [&state_files.lock].into_iter().chain(&state_files.provenance) {
            claims.claim(file.to_string(), Owner::Lock)?;
        }
        if let Some(file) = &state_files.glossary {
            claims.claim(file.to_string(), Owner::Glossary)?;
        }
        for catalog in catalogs {
            for locale in catalog.locales_with_a_file() {
                for path in catalog.paths(locale) {
                    claims.claim(place(path)?, Owner::Catalog { catalog, locale })?;
                }
            }
        }
        Ok(())
    }

    fn claim(&mut self, path: String, owner: Owner<'a>) -> Result<(), ProjectError> {
        if self.state_files.is_reserved(&path) {
            let owner = self.describe(owner);
            return Err(ProjectError::Layout(format!("The {owner} cannot be kept at {path}.")));
        }
        if let Some(&first) = self.owners.get(&path) {
            let first = format!("The {}", self.describe(first));
            let second = format!("the {}", self.describe(owner));
            return Err(ProjectError::Collision { first, second, path });
        }
        self.owners.insert(path, owner);
        Ok(())
    }

    fn describe(&self, owner: Owner) -> String {
        match owner {
            Owner::Config => "config".into(),
            Owner::Lock => "lock file".into(),
            Owner::Glossary => "glossary".into(),
            Owner::Catalog { catalog, locale } if self.has_several_sets => {
                format!("catalog of {locale} in {}", catalog.set.label())
            }
            Owner::Catalog { locale, .. } => format!("catalog of {locale}"),
        }
    }
}
