//! Finds the catalog that a caller's key is in, or belongs in.

use super::error::KeyChangeError;
use crate::message::plural::CATEGORIES;
use crate::project::error::shortened;
use crate::project::state::{find_key, key_in};
use crate::project::{Catalog, Project, SetFormat, Source, Sources};

/// A key as its catalog's files have it.
pub struct CatalogKey<'p, 'k> {
    pub catalog: &'p Catalog,
    pub key: &'k str,
}

/// The catalog that `qualified` names by its path, or the only one that has keys.
pub fn by_path<'p, 'k>(
    project: &'p Project,
    qualified: &'k str,
) -> Result<CatalogKey<'p, 'k>, KeyChangeError> {
    let all = project.catalogs();
    let named = |catalog| Some(CatalogKey { catalog, key: key_in(catalog, qualified)? });
    if let Some(located) = all.iter().find_map(named) {
        return Ok(located);
    }
    let keyed: Vec<_> =
        all.iter().filter(|one| matches!(one.set.format, SetFormat::Catalog(_))).collect();
    match keyed[..] {
        [catalog] => Ok(CatalogKey { catalog, key: qualified }),
        // A project always has a catalog, and one of pages says why it takes no keys.
        [] => Ok(CatalogKey { catalog: &all[0], key: qualified }),
        [first, ..] => {
            let example = format!("{}#{}", first.name, shortened(qualified));
            Err(KeyChangeError::NoCatalog(example))
        }
    }
}

/// As `by_path`, or else the only catalog whose source has the bare key.
pub fn existing<'p, 'k>(
    project: &'p Project,
    qualified: &'k str,
) -> Result<CatalogKey<'p, 'k>, KeyChangeError> {
    if let Ok(located) = by_path(project, qualified) {
        return Ok(located);
    }
    let sources = Sources::read(project, None)?;
    let places = sources.iter().map(|source| (source.catalog, source));
    let locate = |source: &Source<'p>, key| {
        let has_it = source.has_key_or_plural(message_name(source, key));
        if has_it { Some(CatalogKey { catalog: source.catalog, key }) } else { None }
    };
    Ok(find_key(qualified, places, sources.failures(), locate)?)
}

/// `key`, or the name of its plural where it is a form that only a target has, such as `files_few`.
pub fn message_name<'k>(source: &Source, key: &'k str) -> &'k str {
    if source.has_key_or_plural(key) {
        return key;
    }
    let is_form = |ending: &str| {
        let form = ending.strip_prefix(['_', '.', '[']).unwrap_or_default().trim_end_matches(']');
        CATEGORIES.contains(&form) || form.parse::<u8>().is_ok()
    };
    let mut plurals = source.entries.iter().filter_map(|one| one.entry.plural.as_ref());
    let owner = plurals.find(|plural| key.strip_prefix(&plural.group).is_some_and(is_form));
    owner.map_or(key, |plural| &key[..plural.group.len()])
}
