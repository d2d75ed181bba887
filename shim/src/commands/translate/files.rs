//! Has `translate_file` work on copies, and then prints or writes what it made.

use super::copies::{Copies, name_of};
use super::disk;
use super::text::{print_translation, shared_arguments};
use crate::Error;
use crate::cli::{Flags, Translate};
use crate::commands::json::{items, text};
use crate::commands::output::{exit_code, say, tell};
use crate::commands::tools::Tools;
use libretranslate_mcp_component::folder::file_name;
use libretranslate_mcp_component::tools::file::{Naming, Route};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// The name of a text that has no file, in messages.
const UNNAMED: &str = "the input";

/// One run of the command.
struct FileRun<'a> {
    arguments: &'a Translate,
    targets: &'a [&'a str],
    copies: Copies,
    /// `--output`, as a name among the copies.
    output: Option<String>,
}

/// Translates a file, a folder, standard input, or a text that needs an output or a glossary.
pub async fn translate(
    arguments: &Translate,
    targets: &[&str],
    flags: Flags,
) -> Result<ExitCode, Error> {
    let output = arguments.output.as_deref().map(name_of).transpose()?;
    let run = FileRun { arguments, targets, copies: Copies::new()?, output };
    let path = match &arguments.file {
        Some(folder) if folder.is_dir() => run.copy_folder(folder)?,
        _ => run.copy_file().await?,
    };
    let mut call = shared_arguments(arguments);
    call["glossaryFile"] = run.copy_glossary(flags).await?.into();
    if run.output.is_some() {
        let source_folder = if run.is_folder() { Some(path.as_str()) } else { None };
        run.copies.put_linked_files(source_folder)?;
    }
    call["path"] = path.as_str().into();
    call["targets"] = targets.into();
    call["output"] = run.output_for(&path).into();
    call["overwrite"] = arguments.overwrite.into();

    let project = Some(run.copies.root().into());
    let tools = Tools::new(&Flags { project, allow_spend: true, ..Flags::default() })?;
    let mut rescue = Rescue { copies: &run.copies, is_needed: run.is_folder() };
    let outcome = tools.call("translate_file", call).await;
    rescue.is_needed &= outcome.is_err();
    match outcome {
        Ok(result) => run.deliver(&result, &path),
        Err(Error::Tool { code, message }) => {
            Err(Error::Tool { code, message: run.reworded(&message, &path) })
        }
        Err(error) => Err(error),
    }
}

/// An interrupt drops the call, and a failure gives no list of results. Either way, this guard still
/// writes the files of a folder that were finished by then.
struct Rescue<'a> {
    copies: &'a Copies,
    is_needed: bool,
}

impl Drop for Rescue<'_> {
    fn drop(&mut self) {
        if self.is_needed {
            self.copies.write_new_files();
        }
    }
}

impl FileRun<'_> {
    fn naming<'n>(&'n self, output: Option<&'n str>) -> Naming<'n> {
        let source_language = self.arguments.from.as_deref();
        Naming { output, source_language, has_several_targets: self.targets.len() > 1 }
    }

    /// The `output` to ask for. One file keeps its name in a folder that `--output` names.
    fn output_for(&self, path: &str) -> Option<String> {
        let (given, output) = (self.arguments.output.as_deref()?, self.output.clone()?);
        if self.is_folder() || !is_folder_name(given) {
            return Some(output);
        }
        let in_folder = format!("{output}/{}", file_name(path));
        match self.targets {
            [target] => Some(self.naming(None).of_file(&in_folder, target)),
            _ => Some(in_folder),
        }
    }

    fn is_folder(&self) -> bool {
        self.arguments.file.as_deref().is_some_and(Path::is_dir)
    }

    /// Whether the translation of the copy `path` goes to standard output.
    fn is_printed(&self, path: &str) -> bool {
        let is_one_text =
            self.targets.len() == 1 && matches!(Route::of(path), Some(Route::Text(_)));
        let has_no_place = self.arguments.file.is_none();
        self.output.is_none() && !self.is_folder() && (is_one_text || has_no_place)
    }

    /// Copies the folder and gives its name. The outputs that exist are copied too, so that the tool
    /// leaves them alone.
    fn copy_folder(&self, folder: &Path) -> Result<String, Error> {
        if self.arguments.format.is_some() {
            let problem = "--format is for one file. In a folder, each file's ending decides.";
            return Err(Error::Usage(problem.into()));
        }
        self.copies.put_folder(folder)?;
        for target in self.targets {
            let output = self.naming(self.output.as_deref()).output_folder(target);
            let output = output.map_or(folder.into(), |name| self.copies.on_disk(&name));
            check_writable(&output.join(UNNAMED))?;
            if output != folder && output.is_dir() {
                self.copies.put_folder(&output)?;
            }
        }
        name_of(folder)
    }

    /// Copies the file or the text and gives its name, once its outputs are known to be writable.
    async fn copy_file(&self) -> Result<String, Error> {
        let Translate { file, text: given, .. } = self.arguments;
        let name = self.with_ending(match file {
            Some(file) => name_of(file)?,
            None => name_of(&self.place_of_text())?,
        });
        if !self.is_printed(&name) {
            let output = self.output_for(&name);
            for target in self.targets {
                let output = self.naming(output.as_deref()).of_file(&name, target);
                self.check_output(&self.copies.on_disk(&output))?;
            }
        }
        let (file, given) = (file.clone(), given.clone());
        let read = move || match (file, given) {
            (Some(file), _) => disk::read_file(&file),
            (None, Some(given)) => Ok(format!("{given}\n").into_bytes()),
            (None, None) => disk::read_standard_input(),
        };
        let bytes = tokio::task::spawn_blocking(read).await.map_err(|_| Error::Interrupted)??;
        self.copies.put(&name, &bytes)?;
        Ok(name)
    }

    /// A text that has no file stands where its output goes, so that its links stay as they are.
    fn place_of_text(&self) -> PathBuf {
        match self.arguments.output.as_deref() {
            Some(output) if is_folder_name(output) => output.join(UNNAMED),
            Some(output) => output.with_file_name(UNNAMED),
            None => UNNAMED.into(),
        }
    }

    /// The tool knows a file by its ending, so the copy gets the one that `--format` stands for.
    fn with_ending(&self, name: String) -> String {
        let Translate { format, flavor, front_matter, .. } = self.arguments;
        let own = Path::new(&name).extension().and_then(|ending| ending.to_str());
        let ending = match (format.as_deref(), own) {
            (None, Some(_)) | (Some("markdown"), Some("mdx")) => return name,
            (Some("html"), _) => "html",
            (Some("markdown"), _) => "md",
            (None, None) if flavor.is_some() || front_matter.is_some() => "md",
            _ => "txt",
        };
        if own == Some(ending) { name } else { format!("{name}.{ending}") }
    }

    fn check_output(&self, output: &Path) -> Result<(), Error> {
        let Ok(real) = output.canonicalize() else { return check_writable(output) };
        let source = self.arguments.file.as_ref().and_then(|source| source.canonicalize().ok());
        let problem = if source == Some(real) {
            "is the source. Name another --output"
        } else if !self.arguments.overwrite {
            "exists. Pass --overwrite to replace it"
        } else {
            return check_writable(output);
        };
        Err(Error::Usage(format!("{} {problem}.", output.display())))
    }

    /// The name of the glossary's copy: that of `--glossary`, or for a file the project's.
    async fn copy_glossary(&self, flags: Flags) -> Result<Option<String>, Error> {
        if let Some(file) = &self.arguments.glossary {
            let name = name_of(file)?;
            self.copies.put(&name, &disk::read_file(file)?)?;
            return Ok(Some(name));
        }
        if self.arguments.file.is_none() {
            return Ok(None);
        }
        match export_glossary(flags).await {
            Ok(Value::Object(exported)) if exported.contains_key("text") => {
                let name = ".glossary.json";
                self.copies.put(name, text(&exported["text"]).as_bytes())?;
                return Ok(Some(name.into()));
            }
            Ok(_) => {}
            Err(error) => {
                tell(format_args!("warning: The project's glossary was not applied. {error}"))
            }
        }
        Ok(None)
    }

    /// Prints or writes each file that the tool made, and reports those that it did not.
    fn deliver(&self, result: &Value, path: &str) -> Result<ExitCode, Error> {
        self.warn("", &result["warnings"]);
        if result["files"].is_null() && result["written"].is_null() {
            self.deliver_file(path, text(&result["output"]), self.targets.first().unwrap_or(&""))?;
            return Ok(ExitCode::SUCCESS);
        }
        for file in items(&result["files"]) {
            let output = text(&file["output"]);
            let shown = self.copies.on_disk(output);
            self.warn(&format!("{}: ", shown.display()), &file["warnings"]);
            if file["status"] == "written" {
                self.deliver_file(text(&file["path"]), output, text(&file["target"]))?;
            } else if file["status"] == "failed" {
                let cause = self.reworded(text(&file["error"]["message"]), path);
                tell(format_args!("{} was not written. {cause}", shown.display()));
            }
        }
        if let Some(skipped @ 1..) = result["skipped"].as_u64() {
            tell(format_args!(
                "Left alone, since they exist: {skipped}. --overwrite replaces them."
            ));
        }
        Ok(exit_code(result["failed"] == 0 && result["remaining"].is_null()))
    }

    fn deliver_file(&self, path: &str, output: &str, target: &str) -> Result<(), Error> {
        let bytes = self.copies.get(output)?;
        if self.is_printed(path) {
            return print_translation(&bytes, target, self.targets);
        }
        let in_folder = self.copies.on_disk(path);
        let source =
            if self.is_folder() { Some(&*in_folder) } else { self.arguments.file.as_deref() };
        let output = self.copies.on_disk(output);
        // Nobody may read the translation who may not read its source, or the file that it replaces.
        let permissions = disk::common_permissions(source.into_iter().chain([output.as_path()]));
        disk::write(&output, &bytes, permissions, self.arguments.overwrite)
            .map_err(Error::io(format!("write {}", output.display())))?;
        say(output.display())
    }

    /// `message`, with the copies in it called as the user calls them. The copy `path` of a text
    /// that has no file has a made-up place and ending, which are left out.
    fn reworded(&self, message: &str, path: &str) -> String {
        match self.arguments.file {
            Some(_) => self.copies.reworded(message),
            None => self.copies.reworded(&message.replace(path, UNNAMED)),
        }
    }

    fn warn(&self, prefix: &str, warnings: &Value) {
        for warning in items(warnings) {
            tell(format_args!(
                "warning: {prefix}{}",
                self.copies.reworded(text(&warning["message"]))
            ));
        }
    }
}

async fn export_glossary(flags: Flags) -> Result<Value, Error> {
    Tools::of_project(flags)?.call("glossary_export", json!({})).await
}

/// Whether `path` is a folder, or ends in a slash to ask for one.
fn is_folder_name(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

fn check_writable(output: &Path) -> Result<(), Error> {
    disk::check_writable(output).map_err(Error::io(format!("write {}", output.display())))
}
