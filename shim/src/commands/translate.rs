//! `translate`. A file is copied to a folder of its own, so that the sandbox sees nothing beside it.

use super::{Tools, items, print, say, tell, text};
use crate::Error;
use crate::cli::{Flags, Translate};
use serde_json::{Value, json};
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// These cannot be printed.
const DOCUMENTS: [&str; 6] = ["docx", "odt", "odp", "pptx", "epub", "pdf"];
/// Above every limit of the component, which then refuses the input in its own words.
const MAX_INPUT_BYTES: u64 = 128 << 20;

pub async fn run(arguments: Translate) -> Result<ExitCode, Error> {
    let Translate { to, from, format, file, output, overwrite, text: given } = arguments;
    let own_ending = file
        .as_deref()
        .and_then(Path::extension)
        .map(|ending| ending.to_string_lossy().to_lowercase());
    let ending = match format.as_deref() {
        Some("html") => "html",
        Some("markdown") => "md",
        Some(_) => "txt",
        None => own_ending.as_deref().unwrap_or("txt"),
    };
    let beside = |file: &PathBuf| {
        file.with_extension(format!("{}.{ending}", to.replace(std::path::is_separator, "-")))
    };
    let output = output.or(file.as_ref().filter(|_| DOCUMENTS.contains(&ending)).map(beside));
    if let Some(output) = &output {
        check_output(output, file.as_deref(), overwrite)?;
    }

    let mut call = json!({ "target": to, "source": from });
    let (translated, result) = if let Some(given) = given {
        (call["q"], call["format"]) = (given.into(), format.into());
        let result = Tools::new(&Flags::default())?.call("translate", call).await?;
        (format!("{}\n", text(&result["translatedText"])).into_bytes(), result)
    } else {
        // Messages name the copy, so it takes the file's name. The component refuses hidden ones.
        let stem = file.as_deref().and_then(Path::file_stem).unwrap_or("input".as_ref());
        let name = format!("{}.{ending}", stem.to_string_lossy().trim_start_matches('.'));
        let input = tokio::task::spawn_blocking(move || read(file)).await;
        in_own_folder(&input.map_err(|_| Error::Interrupted)??, &name, call).await?
    };
    for warning in items(&result["warnings"]) {
        tell(format_args!("warning: {}", text(&warning["message"])));
    }
    match output {
        Some(output) => {
            write(&output, &translated)
                .map_err(Error::io(format!("write {}", output.display())))?;
            say(output.display())?;
        }
        None => print(translated)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn check_output(output: &Path, source: Option<&Path>, overwrite: bool) -> Result<(), Error> {
    let Ok(real) = output.canonicalize() else { return Ok(()) };
    let problem = match source.and_then(|source| source.canonicalize().ok()) {
        Some(source) if source == real => "is the source. Name another --output",
        _ if !overwrite => "exists. Pass --overwrite to replace it",
        _ => return Ok(()),
    };
    Err(Error::Usage(format!("{} {problem}.", output.display())))
}

fn read(file: Option<PathBuf>) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = match &file {
        Some(path) => {
            fs::File::open(path).and_then(|file| file.take(MAX_INPUT_BYTES).read_to_end(&mut bytes))
        }
        None => io::stdin().take(MAX_INPUT_BYTES).read_to_end(&mut bytes),
    };
    let name = file.unwrap_or("standard input".into());
    read.map_err(|cause| Error::Usage(format!("Cannot read {}: {cause}.", name.display())))?;
    Ok(bytes)
}

async fn in_own_folder(
    input: &[u8],
    name: &str,
    mut call: Value,
) -> Result<(Vec<u8>, Value), Error> {
    let failed = || Error::io("use a temporary folder");
    let folder = tempfile::tempdir().map_err(failed())?;
    let (source, target) = (name, format!("translated/{name}"));
    fs::write(folder.path().join(source), input).map_err(failed())?;
    (call["path"], call["output"]) = (source.into(), target.as_str().into());
    let flags =
        Flags { project: Some(folder.path().into()), allow_spend: true, ..Flags::default() };
    let result = Tools::new(&flags)?.call("translate_file", call).await?;
    Ok((fs::read(folder.path().join(target)).map_err(failed())?, result))
}

/// Whole or not at all.
fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file.persist(path).map(drop)?)
}
