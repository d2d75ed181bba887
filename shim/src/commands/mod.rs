//! The terminal's commands. Each calls the component's tools and prints what they say.

mod baseline;
mod check;
mod doctor;
mod export;
mod init;
mod project;
mod review;
mod sync;
mod table;
mod tools;
mod translate;

use crate::Error;
use crate::cli::{Flags, Terminal};
use crate::transport::signals::Signals;
use serde_json::Value;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use tools::Tools;

pub async fn run(command: Terminal, flags: Flags) -> Result<ExitCode, Error> {
    let mut signals = Signals::listen()?;
    let command = async {
        match command {
            Terminal::Translate(arguments) => translate::run(arguments, flags).await,
            Terminal::Review(arguments) => review::run(arguments, flags).await,
            Terminal::Doctor => doctor::run(&flags).await,
            Terminal::Export { dir } => export::run(&dir, &flags),
            Terminal::Init(arguments) => init::run(arguments, flags).await,
            Terminal::Check(arguments) => check::run(arguments, flags).await,
            Terminal::Baseline(report) => baseline::run(report, flags).await,
            Terminal::Sync(arguments) => sync::run(arguments, flags).await,
        }
    };
    tokio::select! {
        outcome = command => outcome,
        () = signals.next() => Err(Error::Interrupted),
    }
}

/// To stdout. A reader that has left, such as `head`, is no failure.
fn print(bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    let mut output = io::stdout().lock();
    match output.write_all(bytes.as_ref()).and_then(|()| output.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::io("write the output")(cause))
        }
        _ => Ok(()),
    }
}

/// One line to stdout.
fn say(line: impl Display) -> Result<(), Error> {
    print(format!("{}\n", harmless(line)))
}

/// One line to stderr.
pub fn tell(line: impl Display) {
    _ = writeln!(io::stderr(), "{}", harmless(line));
}

/// Keys and messages come from files, and must not steer the terminal.
fn harmless(line: impl Display) -> String {
    line.to_string().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn exit_code(is_success: bool) -> ExitCode {
    if is_success { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
