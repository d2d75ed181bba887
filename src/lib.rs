//! The whole server, as plain Rust. Only `wasi` touches the outside world's bindings, so everything
//! else also builds and tests natively. Imports point down this list.

#[cfg(target_arch = "wasm32")]
mod wasi;

pub mod http;

pub mod mcp;

pub mod tools;

pub mod project;

pub mod gate;

pub mod catalog;

pub mod document;

pub mod translate;

pub mod message;

pub mod libretranslate;

pub mod language;

pub mod folder;

pub mod runtime;

#[cfg(test)]
mod testing;

/// Cargo links this crate as a library for Windows too, though nothing loads it. If a library exports
/// no symbol, MinGW's linker exports them all, and fails because they are more than a DLL can hold.
#[cfg(windows)]
#[allow(unsafe_code, reason = "no other symbol has this name")]
#[unsafe(no_mangle)]
static LIBRETRANSLATE_MCP_ONLY_EXPORT: u8 = 0;
