//! The native host. It takes a line on stdio, an HTTP request or a command, and runs the component
//! on it inside the sandbox. It translates nothing itself.

mod cli;
mod commands;
mod embedded;
mod error;
mod resident;
pub mod sandbox;
mod setup;
mod transport;

use clap::Parser;
use cli::{Cli, Command};
use error::Error;
use std::process::ExitCode;

pub fn run() -> ExitCode {
    let outcome = dispatch(Cli::parse());
    outcome.unwrap_or_else(|error| {
        commands::tell(format_args!("{}: {error}", libretranslate_mcp_component::runtime::NAME));
        error.exit_code()
    })
}

fn dispatch(Cli { command, flags }: Cli) -> Result<ExitCode, Error> {
    let command = match command {
        None if setup::wants_http()? => Some(Command::Serve),
        command => command,
    };
    // One thread answers one client soonest. Only `serve` has many, and its long calls use all cores.
    let mut runtime = match command {
        Some(Command::Serve) => tokio::runtime::Builder::new_multi_thread(),
        _ => tokio::runtime::Builder::new_current_thread(),
    };
    let runtime = runtime.enable_all().build().map_err(Error::io("start the runtime"))?;
    let outcome = runtime.block_on(async {
        match command {
            None => transport::stdio::run(&flags).await,
            Some(Command::Serve) => transport::http::run(&flags).await,
            Some(Command::Terminal(command)) => commands::run(*command, flags).await,
        }
    });
    // A name lookup that hangs must not hold up the exit.
    runtime.shutdown_background();
    outcome
}
