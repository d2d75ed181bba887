//! Builds the guests of the sandbox tests.

#[cfg(not(feature = "sandbox"))]
fn main() {
    println!("cargo::rerun-if-changed=build.rs");
}

#[cfg(feature = "sandbox")]
fn main() -> std::process::ExitCode {
    println!("cargo::rerun-if-changed=probe");
    precompile::finish(precompile::build("probe").and_then(|probe| {
        let sockets = probe.with_file_name("sockets.wasm");
        let built = std::process::Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
            .args(["probe/sockets.rs", "--target=wasm32-wasip2", "-Cstrip=symbols", "-o"])
            .arg(&sockets)
            .status()?;
        if !built.success() {
            return Err(precompile::Error::Build("probe/sockets.rs".into()));
        }
        precompile::compile(&probe).and_then(|()| precompile::compile(&sockets))
    }))
}
