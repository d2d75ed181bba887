//! All that a guest is linked to, and the state behind it.

use super::egress::Hooks;
use super::memory::Limiter;
use wasmtime::Engine;
use wasmtime::component::{Linker, ResourceTable};
use wasmtime_wasi::cli::{WasiCli, WasiCliView};
use wasmtime_wasi::filesystem::{WasiFilesystem, WasiFilesystemView};
use wasmtime_wasi::p2::bindings::{cli, filesystem, random};
use wasmtime_wasi::random::WasiRandom;
use wasmtime_wasi::{WasiCtx, WasiCtxView, WasiView};
use wasmtime_wasi_http::{WasiHttpCtx, WasiHttpCtxView, WasiHttpView};

/// Interfaces are linked by name, so that sockets are not there to be asked for.
pub fn linker(engine: &Engine) -> wasmtime::Result<Linker<State>> {
    let mut linker = Linker::new(engine);
    wasmtime_wasi::p2::add_to_linker_proxy_interfaces_async(&mut linker)?;
    wasmtime_wasi_http::p2::add_only_http_to_linker_async(&mut linker)?;
    for add in [
        cli::environment::add_to_linker::<State, WasiCli>,
        cli::exit::add_to_linker::<State, WasiCli>,
        cli::terminal_input::add_to_linker::<State, WasiCli>,
        cli::terminal_output::add_to_linker::<State, WasiCli>,
        cli::terminal_stderr::add_to_linker::<State, WasiCli>,
        cli::terminal_stdin::add_to_linker::<State, WasiCli>,
        cli::terminal_stdout::add_to_linker::<State, WasiCli>,
    ] {
        add(&mut linker, State::cli)?;
    }
    filesystem::preopens::add_to_linker::<State, WasiFilesystem>(&mut linker, State::filesystem)?;
    filesystem::types::add_to_linker::<State, WasiFilesystem>(&mut linker, State::filesystem)?;
    super::permissions::add_to_linker(&mut linker)?;
    random::insecure_seed::add_to_linker::<State, WasiRandom>(&mut linker, |state| {
        state.wasi.random()
    })?;
    Ok(linker)
}

/// What the host keeps for one instance.
pub struct State {
    pub wasi: WasiCtx,
    pub http: WasiHttpCtx,
    pub table: ResourceTable,
    pub hooks: Hooks,
    pub memory: Limiter,
}

impl WasiView for State {
    fn ctx(&mut self) -> WasiCtxView<'_> {
        WasiCtxView { ctx: &mut self.wasi, table: &mut self.table }
    }
}

impl WasiHttpView for State {
    fn http(&mut self) -> WasiHttpCtxView<'_> {
        WasiHttpCtxView { ctx: &mut self.http, table: &mut self.table, hooks: &mut self.hooks }
    }
}
