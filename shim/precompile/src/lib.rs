//! For build scripts: builds the workspace's WebAssembly guests, and compiles them ahead of time so
//! that Cranelift stays out of the binary and no start pays for it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, io};

const WASM_TARGET: &str = "wasm32-wasip2";
const PROFILE: &str = "guest";

/// Why a guest could not be built or compiled.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the {WASM_TARGET} target is missing. Run: rustup target add {WASM_TARGET}")]
    NoWasmTarget,
    #[error("{0} did not build; cargo's errors are above")]
    Build(String),
    #[error("cargo did not set {0}")]
    NotInBuildScript(&'static str),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0:#}")]
    Compile(#[from] wasmtime::Error),
}

/// Ends a build script, with the error's own words.
pub fn finish(outcome: Result<(), Error>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Builds `package` as `$OUT_DIR/<package>.wasm`.
pub fn build(package: &str) -> Result<PathBuf, Error> {
    let libraries = Command::new(variable("RUSTC")?)
        .args(["--print", "target-libdir", "--target", WASM_TARGET])
        .output()?;
    if !Path::new(String::from_utf8_lossy(&libraries.stdout).trim()).is_dir() {
        return Err(Error::NoWasmTarget);
    }
    let out = PathBuf::from(variable("OUT_DIR")?);
    let target = guests_folder(&out)?;
    let mut cargo = Command::new(variable("CARGO")?);
    // Cargo skips link-time optimisation for a package that is also an rlib, unless told its type.
    cargo.args(["rustc", "--locked", "--package", package, "--crate-type", "cdylib"]);
    cargo.args(["--target", WASM_TARGET, "--profile", PROFILE]);
    // Flags and wrappers such as clippy are meant for the native build.
    for name in ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER"] {
        cargo.env_remove(name);
    }
    // Cargo describes the native target in these, and the guests' build scripts would believe them.
    for (name, _) in env::vars_os() {
        if name.as_encoded_bytes().starts_with(b"CARGO_CFG_") {
            cargo.env_remove(name);
        }
    }
    cargo.arg("--target-dir").arg(&target);
    // Vectorised loops shuffle bytes, which a baseline x86-64 CPU can do only by calling the host.
    cargo.args(["--", "-C", "no-vectorize-loops"]);
    if !cargo.status()?.success() {
        return Err(Error::Build(package.into()));
    }
    let built = target.join(WASM_TARGET).join(PROFILE).join(package.replace('-', "_"));
    let copy = out.join(package).with_extension("wasm");
    fs::copy(built.with_extension("wasm"), &copy)?;
    Ok(copy)
}

/// The outer cargo locks its own folder, so the guests are built in another. All profiles, targets
/// and build scripts share it, so that the guests are built once.
fn guests_folder(out: &Path) -> Result<PathBuf, Error> {
    // `out` is `target/PROFILE/build/PACKAGE/out`, and `--target` adds a folder before `PROFILE`.
    let mut folder = out.ancestors().nth(4).unwrap_or(out).to_owned();
    if folder.ends_with(variable("TARGET")?) {
        folder.pop();
    }
    Ok(folder.join("guests"))
}

/// Compiles `wasm` to a `.cwasm` beside it. A target with another architecture than this machine's
/// needs the `cross` feature.
pub fn compile(wasm: &Path) -> Result<(), Error> {
    let mut config = wasmtime::Config::new();
    // A named target turns off the detection of this machine's CPU, so the code runs on any.
    config.target(&variable("TARGET")?.to_string_lossy())?;
    // The shim's engine must agree with these, and refuses to load the code if it does not.
    config.epoch_interruption(true).memory_init_cow(false).generate_address_map(false);
    let compiled = wasmtime::Engine::new(&config)?.precompile_component(&fs::read(wasm)?)?;
    Ok(fs::write(wasm.with_extension("cwasm"), compiled)?)
}

fn variable(name: &'static str) -> Result<OsString, Error> {
    env::var_os(name).ok_or(Error::NotInBuildScript(name))
}
