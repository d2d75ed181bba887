//! Builds the two guests that the binary carries, and compiles the component for its target.

fn main() -> std::process::ExitCode {
    for input in ["../src", "../wit", "../Cargo.toml", "../Cargo.lock", "spin-bridge"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let component = precompile::build("spin-bridge")
        .and_then(|_| precompile::build("libretranslate-mcp-component"));
    precompile::finish(component.and_then(|wasm| precompile::compile(&wasm)))
}
