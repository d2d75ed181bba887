//! Which files a call reads and writes, settled before anything is spent.

use super::arguments::FileArguments;
use super::error::FileError;
use super::naming::{Naming, joined, split_targets};
use super::paths::{VisiblePaths, folded};
use super::route::Route;
use super::sources;
use crate::folder::{FileKind, FolderError, Inside};
use crate::runtime::Failure;
use crate::tools::ArgumentError;
use crate::tools::text::{self, MAX_TARGETS};
use std::collections::HashSet;

/// All the work of one call, by target language.
pub struct FilePlan<'r> {
    pub targets: Vec<TargetPlan<'r>>,
    /// What the result names as the output: the first target's file or folder.
    pub output: String,
    /// One named file into one language. Whatever goes wrong then fails the call.
    pub is_single: bool,
}

/// The files to translate into one language.
pub struct TargetPlan<'r> {
    pub language: &'r str,
    pub tasks: Vec<Task>,
}

/// One file, into one language.
pub struct Task {
    pub source: Inside,
    pub route: Route,
    pub output: Inside,
    /// The output before links were followed.
    pub output_as_given: String,
}

impl<'r> FilePlan<'r> {
    /// Fails on a path that may not be used, and on an output that is a source.
    pub(super) fn new(paths: VisiblePaths, request: &'r FileArguments) -> Result<Self, Failure> {
        let languages = languages(request)?;
        let naming = Naming {
            output: request.output.as_deref(),
            source_language: text::source(request.source.as_deref()),
            has_several_targets: languages.len() > 1,
        };
        let source = paths.visible(&request.path)?;
        let plan = match source.kind()? {
            Some(FileKind::File) => Self::of_file(paths, &request.path, &languages, naming)?,
            Some(FileKind::Folder) => Self::of_folder(paths, &source, &languages, naming)?,
            Some(_) => return Err(FolderError::NotAFile { path: source.to_string() }.into()),
            None => return Err(FileError::Absent(source).into()),
        };
        plan.check_sources_are_spared()?;
        Ok(plan)
    }

    fn of_file(
        paths: VisiblePaths,
        path: &str,
        languages: &[&'r str],
        naming: Naming,
    ) -> Result<Self, Failure> {
        let is_single = !naming.has_several_targets;
        if is_single && naming.output.is_some_and(|output| output.ends_with('/')) {
            return Err(ArgumentError::new("output", "name a file, not a folder").into());
        }
        let mut targets = Vec::new();
        for &language in languages {
            let task = Task::new(paths, path, naming.of_file(path, language))?;
            targets.push(TargetPlan { language, tasks: vec![task] });
        }
        let first = targets.iter().flat_map(|target| &target.tasks).next();
        let output = first.map(|task| task.output.to_string()).unwrap_or_default();
        Ok(Self { targets, output, is_single })
    }

    fn of_folder(
        paths: VisiblePaths,
        root: &Inside,
        languages: &[&'r str],
        naming: Naming,
    ) -> Result<Self, Failure> {
        let output_folders = languages.iter().filter_map(|language| naming.output_folder(language));
        let output_folders: Vec<_> =
            output_folders.map(|folder| paths.visible(&folder)).collect::<Result<_, _>>()?;
        let documents = sources::documents(paths.folder, root, &output_folders)?;
        let originals = sources::originals(&documents, naming, languages);
        if originals.is_empty() {
            return Err(FileError::NoDocuments(root.clone()).into());
        }
        let mut targets = Vec::new();
        for &language in languages {
            let task = |relative: &&str| {
                let output = naming.in_folder(root.as_str(), relative, language);
                Task::new(paths, &joined(root.as_str(), relative), output)
            };
            let mut tasks: Vec<_> = originals.iter().map(task).collect::<Result<_, _>>()?;
            // An upload cannot be resumed, so one that takes too long must not hold up the rest.
            tasks.sort_by_key(|task| matches!(task.route, Route::Upload));
            targets.push(TargetPlan { language, tasks });
        }
        let output = output_folders.first().unwrap_or(root).to_string();
        Ok(Self { targets, output, is_single: false })
    }

    pub fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.targets.iter().flat_map(|target| &target.tasks)
    }

    fn check_sources_are_spared(&self) -> Result<(), FileError> {
        let sources: HashSet<_> = self.tasks().map(|task| folded(&task.source)).collect();
        match self.tasks().find(|task| sources.contains(&folded(&task.output))) {
            Some(task) => Err(FileError::IsSource(task.output.clone())),
            None => Ok(()),
        }
    }
}

impl Task {
    fn new(paths: VisiblePaths, source: &str, output_as_given: String) -> Result<Self, Failure> {
        let source = paths.visible(source)?;
        let Some(route) = Route::of(source.as_str()) else {
            return Err(FileError::Unsupported(source).into());
        };
        Ok(Self { source, route, output: paths.visible(&output_as_given)?, output_as_given })
    }

    /// The output, looked up again: minutes may have passed, in which a link was made or changed.
    pub fn output_now(&self, paths: VisiblePaths) -> Result<Inside, Failure> {
        let output = paths.visible(&self.output_as_given)?;
        if folded(&output) == folded(&self.source) {
            return Err(FileError::IsSource(output).into());
        }
        Ok(output)
    }
}

fn languages(request: &FileArguments) -> Result<Vec<&str>, ArgumentError> {
    let languages = split_targets(request.target.iter().chain(&request.targets));
    // A language becomes part of a file's name.
    let is_plain = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || "-_ ()@.".contains(c));
    if languages.is_empty() {
        Err(ArgumentError::new("target", "it is required, unless targets is given"))
    } else if languages.len() > MAX_TARGETS {
        Err(ArgumentError::new("targets", format!("expected at most {MAX_TARGETS} languages")))
    } else if !languages.iter().all(is_plain) {
        Err(ArgumentError::new("target", "expected a language, such as de or pt-BR"))
    } else {
        Ok(languages)
    }
}
