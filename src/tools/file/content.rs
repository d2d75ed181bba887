//! The translation of one file's bytes, by its route.

use super::error::{FileError, TaskError};
use super::links::Links;
use super::plan::Task;
use super::route::Route;
use crate::document::package::Package;
use crate::document::{Kind, Options};
use crate::folder::Text;
use crate::language::parse_code;
use crate::libretranslate::Client;
use crate::message::Layout;
use crate::runtime::{Call, Warning};
use crate::translate::{Job, SavedAnswers, Translator};

/// A translated file that is not yet written.
pub struct TranslatedFile {
    pub bytes: Vec<u8>,
    pub warnings: Vec<Warning>,
}

/// All that the translation of one file works with.
pub struct FileJob<'a, 'c> {
    pub call: Call<'c>,
    pub task: &'a Task,
    pub job: &'a Job<'a>,
    pub has_glossary: bool,
    pub options: &'a Options,
    /// What LibreTranslate has answered for this file, in this call and in earlier ones.
    pub answers: &'a mut SavedAnswers,
    pub translator: &'a mut Translator<'c>,
}

/// A layout's translation.
struct TranslatedLayout {
    text: String,
    /// The code that LibreTranslate took for the target.
    language: String,
    warnings: Vec<Warning>,
}

impl FileJob<'_, '_> {
    /// The translation of the source file's `bytes`.
    pub fn translate(
        mut self,
        bytes: &[u8],
        links: &mut Links,
    ) -> Result<TranslatedFile, TaskError> {
        match self.task.route {
            Route::Text(kind) => self.translate_text(bytes, kind, links),
            Route::Package => self.translate_package(bytes),
            Route::Upload => self.upload(bytes),
        }
    }

    fn translate_text(
        &mut self,
        bytes: &[u8],
        kind: Kind,
        links: &mut Links,
    ) -> Result<TranslatedFile, TaskError> {
        let file = &self.task.source;
        let source = Text::decode(bytes, file.as_str())?;
        if source.text.contains('\0') {
            return Err(FileError::NotText(file.clone()).into());
        }
        let page = kind.read(&source.text, &self.options.for_path(file.as_str()));
        let page = page.map_err(|cause| FileError::Document(file.clone(), cause))?;
        let TranslatedLayout { text, mut warnings, .. } =
            self.translate_layout(page.layout, kind.is_plain())?;
        warnings.extend(page.warnings);
        let text = links.keep(self.task, &source.text, &text);
        Ok(TranslatedFile { bytes: source.encoding.encode(&text), warnings })
    }

    fn translate_package(&mut self, bytes: &[u8]) -> Result<TranslatedFile, TaskError> {
        let file = &self.task.source;
        let refused = |cause| FileError::Package(file.clone(), cause);
        let (package, layout) = Package::open(bytes).map_err(refused)?;
        let TranslatedLayout { text, language, mut warnings } =
            self.translate_layout(layout, false)?;
        // A document for `de-CH` is tagged so, although the model for `de` translated it.
        let base = |code: &str| parse_code(code).map(|parsed| parsed.language);
        let is_variant = base(self.job.target) == base(&language);
        let language = if is_variant { self.job.target } else { &language };
        let bytes = package.write(&text, language).map_err(refused)?;
        warnings.extend(package.warnings);
        Ok(TranslatedFile { bytes, warnings })
    }

    fn translate_layout(
        &mut self,
        layout: Layout,
        is_plain: bool,
    ) -> Result<TranslatedLayout, TaskError> {
        self.translator.set_plain_text(is_plain);
        let mut outcome = self.translator.translate_resuming(self.job, &[layout], self.answers);
        if let Some(error) = outcome.error.take() {
            return Err(TaskError::Upstream { error, sentences: outcome.progress });
        }
        let language = outcome.target.clone();
        let (translation, warnings) = outcome.into_whole()?;
        Ok(TranslatedLayout { text: translation.text, language, warnings })
    }

    fn upload(&self, bytes: &[u8]) -> Result<TranslatedFile, TaskError> {
        let (name, job) = (self.task.source.as_str(), self.job);
        let sent = Client::new(self.call).translate_file(name, bytes, job.source, job.target);
        let (bytes, mut warnings) = sent.map_err(TaskError::of_upload)?;
        if self.has_glossary {
            let message =
                "LibreTranslate takes this kind of file whole, so the glossary was not applied.";
            warnings.push(Warning::new("GLOSSARY_NOT_APPLIED", message));
        }
        let message = "This kind of file goes whole to LibreTranslate, so nothing in it was \
            protected. Check its numbers, addresses, placeholders and layout.";
        warnings.push(Warning::new("NOT_PROTECTED", message));
        Ok(TranslatedFile { bytes, warnings })
    }
}
