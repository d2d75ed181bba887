//! The product as its users meet it. `LIBRETRANSLATE_MCP_BIN` and `WASMTIME_BIN` name the programs.
#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a panic fails the test"
)]

mod agents;
mod apps;
mod bad_input;
mod commands;
mod common;
mod durability;
mod export;
mod faults;
mod files;
mod fuzz;
mod granted_folder;
mod http_contract;
#[cfg(feature = "sandbox")]
mod imports;
mod operation;
#[cfg(unix)]
mod permissions;
mod project;
mod protocol;
mod proxy;
#[cfg(feature = "sandbox")]
mod sandbox;
mod schemas;
mod secrets;
mod sharing;
#[cfg(target_os = "linux")]
mod sites;
mod soak;
mod stdio;
mod steadiness;
mod tls;
mod tools;
mod upstream;
