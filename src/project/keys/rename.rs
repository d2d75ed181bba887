//! Renames a key, in three rounds: each target gains a copy under the new key, the source is
//! renamed, and each target is renamed. So whichever key the source has, every target has it too.

use super::error::KeyChangeError;
use super::files::{entries_in, format_of, only_in, targets_of, with_text};
use super::locate::{self, CatalogKey};
use super::rekey::Rekeying;
use super::rewrite::{Rewrite, apply_all};
use crate::catalog::{self, Edit, Entry, File};
use crate::project::state::key_in;
use crate::project::{Catalog, CatalogFile, Project, ProjectError, Source};
use crate::runtime::Call;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RenamedKey {
    key: String,
    new_key: String,
    /// The target locales that had a translation, which now stands under the new key.
    locales: Vec<String>,
}

#[derive(Clone, Copy)]
struct Names<'k> {
    old: &'k str,
    new: &'k str,
}

/// One of the source's files, under each of the two names.
struct SourceRename<'a> {
    file: &'a CatalogFile<'a>,
    names: Names<'a>,
    before: String,
    after: String,
}

/// One target's texts, round by round.
struct TargetRename<'p> {
    file: CatalogFile<'p>,
    with_copy: String,
    renamed: String,
    moves: Moves,
}

/// The entries of a target that move, and in the same order what they become.
struct Moves {
    old: Vec<Entry>,
    new: Vec<Entry>,
}

/// Renames the key and its plural forms in all the files of its catalog, or else in none.
pub fn rename(
    call: Call,
    qualified: &str,
    new_qualified: &str,
) -> Result<RenamedKey, KeyChangeError> {
    let project = Project::open(call.settings)?;
    let CatalogKey { catalog, key } = locate::existing(&project, qualified)?;
    let new_key = key_within(&project, catalog, new_qualified)?;
    let rekeying = Rekeying::begin(&project, catalog, call)?;
    let source = Source::read(&project, catalog)?;
    let old = locate::message_name(&source, key);
    let form_ending = &key[old.len()..];
    let names = Names { old, new: new_key.strip_suffix(form_ending).unwrap_or(new_key) };

    let (mut sources, mut targets) = (Vec::new(), Vec::new());
    for (index, file) in source.files.iter().enumerate() {
        let in_source = SourceRename::new(file, names)?;
        if in_source.before != in_source.after {
            for target in targets_of(&source, index)? {
                targets.extend(in_source.follow_in(target)?);
            }
        }
        sources.push(in_source);
    }
    targets.retain(|target| !target.moves.old.is_empty());
    let is_in_source = sources.iter().any(|source| !source.is_done());
    if is_in_source && source.has_key_or_plural(names.new) {
        return Err(KeyChangeError::taken(&source.files[0], names.new));
    }
    if !is_in_source && targets.is_empty() {
        return Err(ProjectError::unknown_key(qualified).into());
    }
    save(&project, &sources, &targets, &rekeying)?;

    let mut locales: Vec<String> = targets.iter().map(|target| target.locale().into()).collect();
    locales.sort_unstable();
    locales.dedup();
    Ok(RenamedKey {
        key: source.qualified(names.old).into(),
        new_key: source.qualified(names.new).into(),
        locales,
    })
}

/// The bare new key, which may be qualified with its own catalog's path but with no other.
fn key_within<'k>(
    project: &Project,
    catalog: &Catalog,
    qualified: &'k str,
) -> Result<&'k str, KeyChangeError> {
    if let Some(key) = key_in(catalog, qualified) {
        return Ok(key);
    }
    match project.catalogs().iter().find(|other| key_in(other, qualified).is_some()) {
        Some(other) => Err(KeyChangeError::OtherCatalog(other.name.clone())),
        None => Ok(qualified),
    }
}

fn save(
    project: &Project,
    sources: &[SourceRename],
    targets: &[TargetRename],
    rekeying: &Rekeying,
) -> Result<(), ProjectError> {
    for target in targets {
        let new_keys = keys(&target.moves.old).zip(keys(&target.moves.new)).collect();
        rekeying.copy_records(project.locale(target.locale())?, &new_keys)?;
    }
    let copies = targets.iter().map(|target| Rewrite::new(&target.file, &target.with_copy));
    let in_source = sources.iter().map(|source| Rewrite::new(source.file, &source.after));
    let in_targets = targets.iter().map(|target| Rewrite {
        file: &target.file,
        from: &target.with_copy,
        to: &target.renamed,
    });
    apply_all(&copies.chain(in_source).chain(in_targets).collect::<Vec<_>>(), rekeying)?;
    for target in targets {
        let old_keys: Vec<_> = keys(&target.moves.old).collect();
        rekeying.drop_records(project.locale(target.locale())?, &old_keys)?;
    }
    Ok(())
}

fn keys(entries: &[Entry]) -> impl Iterator<Item = &str> {
    entries.iter().map(|entry| entry.key.as_str())
}

impl<'a> SourceRename<'a> {
    fn new(file: &'a CatalogFile<'a>, names: Names<'a>) -> Result<Self, KeyChangeError> {
        let (format, found) = (format_of(file)?, file.file());
        if names.old == names.new {
            return Err(KeyChangeError::taken(file, names.new));
        }
        let renamed = catalog::rename_key(format, found, found, names.old, names.new)
            .map_err(|cause| KeyChangeError::refused(file, cause))?;
        let mut before = found.text.to_owned();
        // If the source has only the new key, an earlier call was cut off after its second round.
        if renamed.moves.is_empty()
            && let Ok(back) = catalog::rename_key(format, found, found, names.new, names.old)
        {
            before = back.text;
        }
        Ok(Self { file, names, before, after: renamed.text })
    }

    fn is_done(&self) -> bool {
        self.after == self.file.file().text
    }

    /// What the rename makes of one of this file's targets.
    fn follow_in<'p>(
        &self,
        target: CatalogFile<'p>,
    ) -> Result<Option<TargetRename<'p>>, KeyChangeError> {
        let [before, after] = [&self.before, &self.after].map(|text| with_text(self.file, text));
        let (format, found) = (format_of(self.file)?, target.file());
        if format.holds_all_locales() {
            // The source's own round renames the key in every locale.
            let moves = Moves::between(
                entries_in(&target, before.text, before)?,
                entries_in(&target, after.text, after)?,
            );
            let (with_copy, renamed) = (found.text.into(), found.text.into());
            return Ok(Some(TargetRename { with_copy, renamed, moves, file: target }));
        }
        let refused = |cause| KeyChangeError::refused(&target, cause);
        let Names { old, new } = self.names;
        let cleared = catalog::remove_key(format, found, after, new).map_err(refused)?;
        let renamed =
            catalog::rename_key(format, with_text(&target, &cleared.text), before, old, new)
                .map_err(refused)?;
        if renamed.moves.is_empty() && (cleared.entries.is_empty() || self.is_done()) {
            return Ok(None);
        }
        let moves = Moves::between(
            entries_in(&target, &cleared.text, before)?,
            entries_in(&target, &renamed.text, after)?,
        );
        // What stood under the new key may only be the copy of a call that was cut off.
        if !cleared.entries.iter().all(|entry| moves.arrive_at(entry)) {
            return Err(KeyChangeError::taken(&target, new));
        }
        let with_copy = with_copy(&target, after, &moves.new).unwrap_or_else(|| found.text.into());
        Ok(Some(TargetRename { with_copy, renamed: renamed.text, moves, file: target }))
    }
}

impl Moves {
    fn between(before: Vec<Entry>, after: Vec<Entry>) -> Self {
        let mut moves = Self { old: only_in(&before, &after), new: only_in(&after, &before) };
        // The forms of a plural differ only in their endings, so both sides sort alike.
        moves.old.sort_by(|one, other| one.key.cmp(&other.key));
        moves.new.sort_by(|one, other| one.key.cmp(&other.key));
        moves
    }

    /// Whether one of the moves makes just this `entry`.
    fn arrive_at(&self, entry: &Entry) -> bool {
        // `value` is empty where a mark hides the text, and that text may be a person's too.
        let has_same_text = |new: &Entry| {
            new.value == entry.value
                && (entry.unfinished_text.is_none() || new.unfinished_text == entry.unfinished_text)
        };
        self.new.iter().any(|new| new.key == entry.key && has_same_text(new))
    }
}

/// The target with `entries` beside the old ones. `None` where it cannot hold both, as with `a` and
/// `a.b`. Its translations then wait under the old key, from where a sync moves them.
fn with_copy(target: &CatalogFile, source: File, entries: &[Entry]) -> Option<String> {
    let finished = entries.iter().filter(|entry| !entry.value.is_empty());
    let edits: Vec<_> =
        finished.map(|entry| Edit { key: &entry.key, value: Some(&entry.value) }).collect();
    let text = target.format?.write(target.file(), source, &edits).ok()?;
    let old = entries_in(target, target.file().text, source).ok()?;
    let is_whole = only_in(&old, &entries_in(target, &text, source).ok()?).is_empty();
    if is_whole { Some(text) } else { None }
}

impl TargetRename<'_> {
    fn locale(&self) -> &str {
        self.file.file().locale
    }
}
