//! `export`: the component, Spin's bridge, and a manifest that runs them as it is.

use super::say;
use crate::cli::Flags;
use crate::sandbox::MOUNT;
use crate::setup::Setup;
use crate::{Error, embedded};
use libretranslate_mcp_component::runtime::NAME;
use libretranslate_mcp_component::runtime::settings::Caller;
use std::path::Path;
use std::process::ExitCode;
use std::{fs, io};
use toml_edit::{Array, DocumentMut, InlineTable, value};

const COMPONENT_FILE: &str = "libretranslate-mcp.wasm";
const BRIDGE_FILE: &str = "spin-bridge.wasm";

pub fn run(dir: &Path, flags: &Flags) -> Result<ExitCode, Error> {
    let setup = Setup::read(flags, Caller::Http)?;
    let written = manifest(&setup).and_then(|manifest| {
        fs::create_dir_all(dir)?;
        fs::write(dir.join(COMPONENT_FILE), embedded::COMPONENT)?;
        fs::write(dir.join(BRIDGE_FILE), embedded::SPIN_BRIDGE)?;
        fs::write(dir.join("spin.toml"), manifest)
    });
    written.map_err(Error::io(format!("export to {}", dir.display())))?;

    say(format_args!(
        "Wrote {COMPONENT_FILE}, {BRIDGE_FILE} and spin.toml to {}. Run there:",
        dir.display()
    ))?;
    match setup.grants.folder {
        Some(_) => say(
            "  spin up --direct-mounts --allow-transient-write\nWithout those flags Spin refuses the folder or works on a copy, and edits are lost.",
        )?,
        None => say("  spin up")?,
    }
    let settings = &setup.settings;
    for (is_set, name) in [
        (settings.api_key.is_some(), "LIBRETRANSLATE_API_KEY"),
        (settings.auth_token.is_some(), "AUTH_TOKEN"),
        (settings.url.basic_credentials().is_some(), "LIBRETRANSLATE_URL"),
    ] {
        if is_set {
            say(format_args!(
                "The secret in {name} was not written. Give it to Spin as SPIN_VARIABLE_{name}."
            ))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn manifest(Setup { settings, grants }: &Setup) -> io::Result<String> {
    let mut manifest: DocumentMut = embedded::SPIN_MANIFEST.parse().map_err(io::Error::other)?;
    let mut set_default =
        |name: &str, default: &str| manifest["variables"][name]["default"] = value(default);
    set_default("libretranslate_origin", settings.url.origin());
    set_default("libretranslate_url", &settings.url.endpoint(""));
    if grants.folder.is_some() {
        set_default("project_dir", MOUNT);
        set_default("project_config", settings.project_config.as_deref().unwrap_or_default());
        set_default("allow_spend", if settings.allow_spend { "true" } else { "" });
    }
    let component = &mut manifest["component"][NAME];
    component["source"] = value(COMPONENT_FILE);
    component["dependencies"]["wasi:cli/environment"]["path"] = value(BRIDGE_FILE);
    component["build"] = toml_edit::Item::None;
    if let Some(folder) = &grants.folder {
        let mount = InlineTable::from_iter([
            ("source", &*folder.to_string_lossy()),
            ("destination", MOUNT),
        ]);
        component["files"] = value(Array::from_iter([mount]));
    }
    Ok(manifest.to_string())
}
