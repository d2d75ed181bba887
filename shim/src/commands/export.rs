//! `export`: the component, Spin's bridge, and a manifest that runs them as it is.

use super::output::{say, tell};
use crate::cli::{Export, Flags};
use crate::sandbox::MOUNT;
use crate::setup::Setup;
use crate::{Error, embedded};
use libretranslate_mcp_component::runtime::NAME;
use libretranslate_mcp_component::runtime::settings::{Caller, OAUTH_NAMES};
use std::path::Path;
use std::process::ExitCode;
use std::{fs, io};
use toml_edit::{Array, DocumentMut, InlineTable, value};
use xxhash_rust::xxh64::xxh64;

const COMPONENT_FILE: &str = "libretranslate-mcp.wasm";
const BRIDGE_FILE: &str = "spin-bridge.wasm";
const MANIFEST_FILE: &str = "spin.toml";

pub fn run(Export { dir, force }: &Export, flags: &Flags) -> Result<ExitCode, Error> {
    let setup = Setup::read(flags, Caller::Http)?;
    let manifest_path = dir.join(MANIFEST_FILE);
    if !force && is_edited(&manifest_path) {
        return Err(Error::Usage(format!(
            "{} was edited, or export did not write it. Pass --force to replace it.",
            manifest_path.display()
        )));
    }
    write_files(dir, &setup).map_err(Error::io(format!("export to {}", dir.display())))?;
    say(format_args!(
        "Wrote {COMPONENT_FILE}, {BRIDGE_FILE} and {MANIFEST_FILE} to {}. Run there:",
        dir.display()
    ))?;
    explain_how_to_run(&setup)?;
    Ok(ExitCode::SUCCESS)
}

fn write_files(dir: &Path, setup: &Setup) -> io::Result<()> {
    let manifest = manifest(setup)?;
    fs::create_dir_all(dir)?;
    fs::write(dir.join(COMPONENT_FILE), embedded::COMPONENT)?;
    fs::write(dir.join(BRIDGE_FILE), embedded::SPIN_BRIDGE)?;
    fs::write(dir.join(MANIFEST_FILE), format!("{}\n{manifest}", checksum_line(&manifest)))
}

/// A manifest may differ from the new one because the settings changed, or because a person edited
/// it. The checksum in its first line tells the two apart.
fn checksum_line(rest: &str) -> String {
    let checksum = xxh64(rest.as_bytes(), 0);
    format!("# Written by `{NAME} export`, which knows an edit by this checksum: {checksum:016x}")
}

/// Whether a manifest is at `path` that is not as `export` left it.
fn is_edited(path: &Path) -> bool {
    let Ok(manifest) = fs::read_to_string(path) else { return path.exists() };
    let (first_line, rest) = manifest.split_once('\n').unwrap_or_default();
    first_line != checksum_line(rest)
}

fn explain_how_to_run(setup: &Setup) -> Result<(), Error> {
    let has_folder = setup.grants.folder.is_some();
    if has_folder {
        say("  spin up --direct-mounts --allow-transient-write")?;
        say("Without those flags Spin refuses the folder or works on a copy, and edits are lost.")?;
    } else {
        say("  spin up")?;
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
    if has_folder && settings.auth_token.is_none() && settings.oauth.is_none() {
        tell(
            "warning: No token is set, so whoever reaches the server can read and change the \
             folder. Give Spin one as SPIN_VARIABLE_AUTH_TOKEN.",
        );
    }
    Ok(())
}

/// The checkout's manifest, with the exported files and with the settings as its defaults.
fn manifest(setup: &Setup) -> io::Result<String> {
    let (settings, grants) = (&setup.settings, &setup.grants);
    let mut manifest: DocumentMut = embedded::SPIN_MANIFEST.parse().map_err(io::Error::other)?;
    let mut set_default =
        |name: &str, default: &str| manifest["variables"][name]["default"] = value(default);
    set_default("libretranslate_origin", settings.url.origin());
    set_default("libretranslate_url", &settings.url.endpoint(""));
    // These are public, and without them the exported server would be open.
    for (name, setting) in &grants.variables {
        if OAUTH_NAMES.contains(&name.as_str()) {
            set_default(&name.to_lowercase(), setting);
        }
    }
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
            ("source", &*dunce::simplified(folder).to_string_lossy()),
            ("destination", MOUNT),
        ]);
        component["files"] = value(Array::from_iter([mount]));
    }
    Ok(manifest.to_string())
}
