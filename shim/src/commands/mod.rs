//! The terminal's commands. Each calls the component's tools and prints what they say.

mod baseline;
mod check;
mod doctor;
mod export;
mod init;
mod json;
mod output;
mod review;
mod sync;
mod tools;
mod translate;

pub use output::tell;

use crate::Error;
use crate::cli::{Flags, Terminal};
use crate::transport::signals::Signals;
use std::process::ExitCode;

/// Runs one command until it ends, or until a signal interrupts it.
pub async fn run(command: Terminal, flags: Flags) -> Result<ExitCode, Error> {
    let mut signals = Signals::listen()?;
    let command = async {
        match command {
            Terminal::Translate(arguments) => translate::run(arguments, flags).await,
            Terminal::Review(arguments) => review::run(arguments, flags).await,
            Terminal::Doctor => doctor::run(&flags).await,
            Terminal::Export(arguments) => export::run(&arguments, &flags),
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
