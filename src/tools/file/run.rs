//! Works through a plan, file by file, until it is done or the call must stop.

use super::arguments::FileArguments;
use super::checkpoint::{Checkpoint, FileHashes};
use super::content::{FileJob, TranslatedFile};
use super::error::{FailureScope, FileError, TaskError};
use super::glossary::Glossaries;
use super::links::Links;
use super::paths::VisiblePaths;
use super::plan::{FilePlan, TargetPlan, Task};
use super::report::{FileReport, FileStatus, MAX_LISTED_FILES, TranslatedFiles};
use super::route::Route;
use crate::document::Options;
use crate::folder::Text;
use crate::runtime::settings::Caller;
use crate::runtime::{Call, Failure, Progress, Warning};
use crate::tools::text;
use crate::translate::{Glossary, Job, Translator};
use std::cell::Cell;

/// Files count their sentences only when their turn comes, so among several each has this many
/// steps of progress.
const STEPS_PER_FILE: usize = 100;

/// One call, and what it has done so far.
pub struct FileRun<'a> {
    call: Call<'a>,
    paths: VisiblePaths<'a>,
    request: &'a FileArguments,
    plan: &'a FilePlan<'a>,
    options: Options,
    checkpoint: Checkpoint,
    files: Vec<FileReport>,
    /// How many files earlier calls finished.
    written_earlier: usize,
    first_failure: Option<Failure>,
}

/// What the files of one target share.
struct TargetRun<'a, 'c> {
    language: &'a str,
    glossary: Option<Glossary>,
    links: Links<'a>,
    translator: &'a mut Translator<'c>,
    /// The call, as the translation of one file reports to it.
    call: Call<'c>,
    /// How many tasks of the plan came before the present one.
    position: &'a Cell<usize>,
}

impl<'a> FileRun<'a> {
    pub(super) fn new(
        call: Call<'a>,
        paths: VisiblePaths<'a>,
        request: &'a FileArguments,
        plan: &'a FilePlan,
    ) -> Self {
        Self {
            call,
            paths,
            request,
            plan,
            options: request.markdown.options(),
            checkpoint: Checkpoint::load(paths.folder, request),
            files: Vec::new(),
            written_earlier: 0,
            first_failure: None,
        }
    }

    /// Does the work. A call that must stop early leaves a checkpoint, from which the next goes on.
    pub fn finish(mut self) -> Result<TranslatedFiles, Failure> {
        let glossaries = Glossaries::read(self.call, self.paths, self.request)?;
        let stop = self.translate_all(&glossaries).err();
        let mut warnings = Vec::from_iter(glossaries.warning);
        let Some(stop) = stop else {
            Checkpoint::delete(self.paths.folder, self.request);
            return self.report(warnings);
        };
        let has_written = self.count(FileStatus::Written) > 0;
        let is_resumable = has_written || stop.is_for_lack_of_time();
        let is_kept = is_resumable && self.checkpoint.save(self.paths.folder, self.request).is_ok();
        let failure = stop.into_failure(is_kept);
        if self.plan.is_single || !is_resumable {
            return Err(failure);
        }
        warnings.push(Warning::new(failure.code, failure.error));
        self.report(warnings)
    }

    /// Fails with what stopped the whole call. A file that fails alone is only noted.
    fn translate_all(&mut self, glossaries: &Glossaries) -> Result<(), TaskError> {
        let (call, plan) = (self.call, self.plan);
        let (position, total) = (Cell::new(0), plan.tasks().count() * STEPS_PER_FILE);
        let report = |sentences: Progress| {
            let share = STEPS_PER_FILE * sentences.done / sentences.total.max(1);
            let steps = Progress { done: position.get() * STEPS_PER_FILE + share, total };
            call.report(if plan.is_single { sentences } else { steps });
        };
        let call = call.reporting_to(&report);
        let mut translator = Translator::new(call);
        for target in &plan.targets {
            let mut run = TargetRun {
                language: target.language,
                glossary: glossaries.for_target(call, target.language),
                links: Links::new(self.paths, &self.options),
                translator: &mut translator,
                call,
                position: &position,
            };
            let has_several_pages = target.tasks.len() > 1;
            if has_several_pages {
                for task in &target.tasks {
                    run.links.expect(task);
                }
            }
            let outcome = self.translate_target(target, &mut run);
            if has_several_pages {
                for task in &target.tasks {
                    self.mend_links(task, &mut run.links);
                }
            }
            outcome?;
        }
        Ok(())
    }

    fn translate_target(
        &mut self,
        plan: &TargetPlan,
        run: &mut TargetRun,
    ) -> Result<(), TaskError> {
        let mut unusable_language: Option<Failure> = None;
        for task in &plan.tasks {
            let outcome = match &unusable_language {
                Some(failure) => Err(failure.clone().into()),
                None => self.translate_file(task, run),
            };
            run.position.set(run.position.get() + 1);
            let Err(error) = outcome else { continue };
            let scope = error.scope();
            if scope == FailureScope::Call || self.plan.is_single {
                return Err(error);
            }
            let failure = error.into_failure(false);
            self.files.push(FileReport::failed(task, run.language, &failure));
            if scope == FailureScope::Language {
                unusable_language = Some(failure.clone());
            }
            self.first_failure.get_or_insert(failure);
        }
        Ok(())
    }

    fn translate_file(&mut self, task: &Task, run: &mut TargetRun) -> Result<(), TaskError> {
        if self.finished_files(task).is_some() {
            self.written_earlier += 1;
            return Ok(());
        }
        task.output.check_writable()?;
        if !self.request.overwrite && task.output.kind()?.is_some() {
            if self.plan.is_single {
                return Err(FileError::Exists(task.output.clone()).into());
            }
            self.files.push(FileReport::new(task, run.language, FileStatus::Skipped));
            return Ok(());
        }
        let source = task.source.read(task.route.max_bytes())?;
        let source = source.ok_or_else(|| FileError::Absent(task.source.clone()))?;

        let content = self.translate_bytes(task, &source, run)?;
        self.write(task, &content.bytes)?;
        let hashes = FileHashes::new(&source, &content.bytes);
        self.checkpoint.written.insert(task.output.to_string(), hashes);
        let report = FileReport::new(task, run.language, FileStatus::Written);
        self.files.push(FileReport { warnings: content.warnings, ..report });
        Ok(())
    }

    /// Goes on from the answers that the checkpoint has for `task`. After a failure it has them
    /// all.
    fn translate_bytes(
        &mut self,
        task: &Task,
        source: &[u8],
        run: &mut TargetRun,
    ) -> Result<TranslatedFile, TaskError> {
        let mut answers = self.checkpoint.answers.remove(task.output.as_str()).unwrap_or_default();
        let no_glossary = Glossary::default();
        let job = Job {
            source: text::source(self.request.source.as_deref()),
            target: run.language,
            glossary: run.glossary.as_ref().unwrap_or(&no_glossary),
            alternatives: 0,
        };
        let file_job = FileJob {
            call: run.call,
            task,
            job: &job,
            has_glossary: run.glossary.is_some(),
            options: &self.options,
            answers: &mut answers,
            translator: run.translator,
        };
        let content = file_job.translate(source, &mut run.links);
        if content.is_err() && !answers.is_empty() {
            self.checkpoint.answers.insert(task.output.to_string(), answers);
        }
        content
    }

    fn write(&self, task: &Task, bytes: &[u8]) -> Result<(), Failure> {
        let output = task.output_now(self.paths)?;
        if self.request.overwrite {
            output.write(bytes)?;
        } else if !output.create(bytes)? {
            return Err(FileError::Exists(output).into());
        }
        Ok(())
    }

    /// The two files of a task that this call or an earlier one finished, unless either has
    /// changed.
    fn finished_files(&self, task: &Task) -> Option<FinishedFiles> {
        let written = self.checkpoint.written.get(task.output.as_str())?;
        let source = task.source.read(task.route.max_bytes()).ok()??;
        let output = task.output.read(2 * task.route.max_bytes()).ok()??;
        let is_unchanged = *written == FileHashes::new(&source, &output);
        if is_unchanged { Some(FinishedFiles { source, output }) } else { None }
    }

    /// Writes a page again if its links have changed. It was first written before the later pages
    /// had their translated headings.
    fn mend_links(&mut self, task: &Task, links: &mut Links) {
        if !matches!(task.route, Route::Text(_)) {
            return;
        }
        let Some(files) = self.finished_files(task) else { return };
        let decode = |bytes| Text::decode(bytes, task.source.as_str());
        let (Ok(source), Ok(page)) = (decode(&files.source), decode(&files.output)) else { return };
        let mended = page.encoding.encode(&links.keep(task, &source.text, &page.text));
        if mended == files.output {
            return;
        }
        match task.output_now(self.paths).and_then(|output| Ok(output.write(&mended)?)) {
            Ok(()) => {
                let written = FileHashes::new(&files.source, &mended);
                self.checkpoint.written.insert(task.output.to_string(), written);
            }
            Err(failure) => {
                let report = self.files.iter_mut().find(|file| file.output == task.output.as_str());
                if let Some(report) = report {
                    report.warnings.push(Warning::new(failure.code, failure.error));
                }
            }
        }
    }

    fn count(&self, status: FileStatus) -> usize {
        self.files.iter().filter(|file| file.status == status).count()
    }

    fn report(mut self, mut warnings: Vec<Warning>) -> Result<TranslatedFiles, Failure> {
        let output = self.plan.output.clone();
        if self.plan.is_single {
            warnings.extend(self.files.into_iter().flat_map(|file| file.warnings));
            return Ok(TranslatedFiles::new(output, warnings));
        }
        let (total, failed) = (self.plan.tasks().count(), self.count(FileStatus::Failed));
        if failed == total
            && let Some(failure) = self.first_failure.take()
        {
            return Err(failure);
        }
        let remaining = total - self.files.len() - self.written_earlier;
        let mut report = TranslatedFiles {
            written: Some(self.count(FileStatus::Written) + self.written_earlier),
            skipped: Some(self.count(FileStatus::Skipped)),
            failed: Some(failed),
            remaining: if remaining > 0 { Some(remaining) } else { None },
            files: self.files,
            ..TranslatedFiles::new(output, warnings)
        };
        if report.files.len() > MAX_LISTED_FILES && self.call.settings.caller != Caller::Terminal {
            report.files.sort_by_key(|file| (file.status, file.warnings.is_empty()));
            report.files.truncate(MAX_LISTED_FILES);
        }
        Ok(report)
    }
}

struct FinishedFiles {
    source: Vec<u8>,
    output: Vec<u8>,
}
