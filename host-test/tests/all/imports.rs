//! What the component asks of its host.

use crate::common::*;
use std::collections::BTreeSet;
use wasmparser::{Parser, Payload};

/// A new line here is a new power for the component.
const IMPORTS: [&str; 20] = [
    "wasi:cli/environment",
    "wasi:cli/exit",
    "wasi:cli/stderr",
    "wasi:cli/stdin",
    "wasi:cli/stdout",
    "wasi:cli/terminal-input",
    "wasi:cli/terminal-output",
    "wasi:cli/terminal-stderr",
    "wasi:cli/terminal-stdin",
    "wasi:cli/terminal-stdout",
    "wasi:clocks/monotonic-clock",
    "wasi:clocks/wall-clock",
    "wasi:filesystem/preopens",
    "wasi:filesystem/types",
    "wasi:http/outgoing-handler",
    "wasi:http/types",
    "wasi:io/error",
    "wasi:io/poll",
    "wasi:io/streams",
    "wasi:random/insecure-seed",
];

#[derive(Debug, Default, PartialEq)]
struct World {
    imports: BTreeSet<String>,
    exports: BTreeSet<String>,
}

fn world_of(file: &str) -> World {
    let (bytes, mut world, mut depth) =
        (std::fs::read(EXPORTED.join(file)).unwrap(), World::default(), 0);
    for payload in Parser::new(0).parse_all(&bytes) {
        match payload.unwrap() {
            Payload::Version { .. } => depth += 1,
            Payload::End(_) => depth -= 1,
            Payload::ComponentImportSection(all) if depth == 1 => {
                world.imports.extend(all.into_iter().map(|one| one.unwrap().name.name.into()));
            }
            Payload::ComponentExportSection(all) if depth == 1 => {
                world.exports.extend(all.into_iter().map(|one| one.unwrap().name.name.into()));
            }
            _ => {}
        }
    }
    world
}

#[test]
fn the_imports_are_pinned() {
    let imports = world_of("libretranslate-mcp.wasm").imports;
    assert_eq!(Vec::from_iter(imports.iter().filter_map(|name| name.split('@').next())), IMPORTS);
}

#[test]
fn the_component_has_the_world_in_wit() {
    let named = |keyword| {
        let lines = include_str!("../../../wit/world.wit").lines();
        lines.filter_map(move |line| {
            Some(line.trim().strip_prefix(keyword)?.strip_suffix(';')?.to_owned())
        })
    };
    // The linker raises the version of each import.
    let unversioned = |name: String| name.split('@').next().unwrap().to_owned();
    let mut declared: BTreeSet<_> = named("import ").map(unversioned).collect();
    // Both handlers bring it with them.
    declared.insert("wasi:http/types".into());
    let built = world_of("libretranslate-mcp.wasm");
    let without_type = |export: String| export.split(": func").next().unwrap().to_owned();
    assert_eq!(built.exports, named("export ").map(without_type).collect());
    assert_eq!(BTreeSet::from_iter(built.imports.into_iter().map(unversioned)), declared);
}

#[test]
fn the_bridge_exports_the_very_environment_that_the_component_imports() {
    let mut wanted = world_of("libretranslate-mcp.wasm").imports;
    wanted.retain(|name| name.starts_with("wasi:cli/environment@"));
    assert_eq!((wanted.len(), world_of("spin-bridge.wasm").exports), (1, wanted));
}
