//! Finds the catalog that a caller's key is in, or belongs in.

use super::error::KeyChangeError;
use crate::message::plural::CATEGORIES;
use crate::project::state::{find_key, key_in};
use crate::project::{Catalog, MAX_QUOTED_CHARS, Project, SetFormat, Source, Sources};
use crate::runtime::excerpt;

/// A key as its catalog's files have it.
pub struct Located<'p, 'k> {
    pub catalog: &'p Catalog,
    pub key: &'k str,
}

/// The catalog that `spelled` names by its path, or the only one that has keys.
pub fn by_path<'p, 'k>(
    project: &'p Project,
    spelled: &'k str,
) -> Result<Located<'p, 'k>, KeyChangeError> {
    let all = project.catalogs();
    let named = |catalog| Some(Located { catalog, key: key_in(catalog, spelled)? });
    if let Some(located) = all.iter().find_map(named) {
        return Ok(located);
    }
    let keyed: Vec<_> =
        all.iter().filter(|one| matches!(one.set.format, SetFormat::Catalog(_))).collect();
    match keyed[..] {
        [catalog] => Ok(Located { catalog, key: spelled }),
        // A project always has a catalog, and one of pages says why it takes no keys.
        [] => Ok(Located { catalog: &all[0], key: spelled }),
        [first, ..] => {
            let example = format!("{}#{}", first.name, excerpt(spelled, MAX_QUOTED_CHARS));
            Err(KeyChangeError::NoCatalog(example))
        }
    }
}

/// As `by_path`, or else the only catalog whose source has the bare key.
pub fn existing<'p, 'k>(
    project: &'p Project,
    spelled: &'k str,
) -> Result<Located<'p, 'k>, KeyChangeError> {
    if let Ok(located) = by_path(project, spelled) {
        return Ok(located);
    }
    let sources = Sources::read(project, None)?;
    let places = sources.iter().map(|source| (source.catalog, source));
    let locate = |source: &Source<'p>, key| {
        has(source, message_name(source, key)).then_some(Located { catalog: source.catalog, key })
    };
    Ok(find_key(spelled, places, sources.failures(), locate)?)
}

/// Whether `key` is an entry of `source`, or the name of a plural group.
pub fn has(source: &Source, key: &str) -> bool {
    let mut plurals = source.entries.iter().filter_map(|one| one.entry.plural.as_ref());
    source.position(key).is_some() || plurals.any(|plural| plural.group == key)
}

/// `key`, or the name of its plural where it is a form that only a target has, such as `files_few`.
pub fn message_name<'k>(source: &Source, key: &'k str) -> &'k str {
    if has(source, key) {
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
