//! What `export` writes for Spin.

use crate::common::*;
use host_test::*;
use serde_json::json;
use std::fs;

const SETTINGS: [&str; 17] = [
    "LIBRETRANSLATE_URL",
    "LIBRETRANSLATE_API_URL",
    "LIBRETRANSLATE_API_KEY",
    "LIBRETRANSLATE_TIMEOUT_MS",
    "CALL_TIMEOUT_MS",
    "AUTH_TOKEN",
    "OAUTH_ISSUER",
    "OAUTH_RESOURCE",
    "OAUTH_JWKS",
    "OAUTH_WRITE_SCOPE",
    "LIBRETRANSLATE_CONCURRENCY",
    "MAX_BODY_BYTES",
    "ALLOWED_ORIGINS",
    "LOG_LEVEL",
    "PROJECT_DIR",
    "ALLOW_SPEND",
    "VERBATRA_MCP_ALLOW_SPEND",
];

#[test]
fn every_setting_is_a_variable_and_both_guests_are_there() {
    let manifest = fs::read_to_string(EXPORTED.join("spin.toml")).unwrap();
    for name in SETTINGS.map(str::to_lowercase) {
        let [declared, passed] =
            [format!("\n{name} = {{"), format!("\n{name} = \"{{{{ {name} }}}}\"")];
        assert_holds(&manifest, &[&declared, &passed]);
    }
    let guests: Vec<_> = manifest.split('"').filter(|value| value.ends_with(".wasm")).collect();
    assert_eq!(guests, ["libretranslate-mcp.wasm", "spin-bridge.wasm"]);
    for guest in guests {
        assert!(fs::read(EXPORTED.join(guest)).unwrap().starts_with(b"\0asm"));
    }
    assert!(!manifest.contains("files") && !manifest.contains("cargo"), "{manifest}");
}

#[test]
fn the_origin_alone_is_allowed_and_no_secret_is_written() {
    let (upstream, folder) = (Upstream::start(healthy), Folder::with(&[]));
    let url = format!("http://ann:secret-1@{}/behind/proxy/", upstream.address());
    let mut export = folder.command(&url, &["export", "new/app"]);
    let said =
        succeeds(export.env("LIBRETRANSLATE_API_KEY", "secret-2").env("AUTH_TOKEN", "secret-3"));
    let manifest = folder.read("new/app/spin.toml");
    assert_holds(
        &manifest,
        &[
            &format!("libretranslate_origin = {{ default = \"{}\"", upstream.url()),
            &format!("libretranslate_url = {{ default = \"{}/behind/proxy\"", upstream.url()),
            "allowed_outbound_hosts = [\"{{ libretranslate_origin }}\"]",
        ],
    );
    assert!(!format!("{manifest}{said}").contains("secret-"), "{manifest}{said}");
    assert_holds(&said, &["SPIN_VARIABLE_LIBRETRANSLATE_API_KEY", "SPIN_VARIABLE_AUTH_TOKEN"]);
    assert_eq!(upstream.connections(), 0);
}

#[test]
fn a_project_is_mounted_with_the_command_that_keeps_its_edits() {
    let (upstream, folder) = (Upstream::start(healthy), Folder::with(&[("site/a.md", "")]));
    let said =
        succeeds(&mut folder.command(&upstream.url(), &["export", "app", "--project", "site"]));
    assert_holds(&said, &["--direct-mounts"]);
    assert_holds(
        &folder.read("app/spin.toml"),
        &[
            &format!("source = \"{}\"", folder.path("site").display()),
            "destination = \"/project\"",
            "project_dir = { default = \"/project\"",
            "\nallow_spend = { default = \"\"",
        ],
    );
}

#[test]
fn a_folder_with_no_token_gets_a_warning() {
    let (port, folder) = (ClosedPort::hold(), Folder::with(&[("site/a.md", "")]));
    let stderr = |more: &[&str], token: &str| {
        let mut export = folder.command(&port.url(), &["export", "app"]);
        exits(0, export.args(more).env("AUTH_TOKEN", token)).stderr
    };
    assert_holds(&stderr(&["--project", "site"], ""), &["warning", "SPIN_VARIABLE_AUTH_TOKEN"]);
    assert_eq!(stderr(&["--project", "site"], "secret"), "");
    assert_eq!(stderr(&[], ""), "");
}

#[test]
fn oauth_goes_into_the_manifest_and_counts_as_a_token() {
    let key = json!({ "kty": "OKP", "crv": "Ed25519", "x": "A".repeat(43) });
    let folder = Folder::with(&[("jwks.json", &json!({ "keys": [key] }).to_string())]);
    let mut export =
        folder.command(&ClosedPort::hold().url(), &["export", "app", "--project", "."]);
    export.env("OAUTH_ISSUER", "https://id.example.com").env("OAUTH_JWKS_FILE", "jwks.json");
    export.env("OAUTH_RESOURCE", "https://translate.example.com/mcp");
    assert_eq!(exits(0, &mut export).stderr, "");
    let issuer = "oauth_issuer = { default = \"https://id.example.com\"";
    assert_holds(&folder.read("app/spin.toml"), &[issuer, "translate.example.com/mcp", "Ed25519"]);
}

#[test]
fn an_edited_manifest_is_replaced_only_by_force() {
    let (port, folder) = (ClosedPort::hold(), Folder::with(&[]));
    let export = |path: &str| folder.command(&format!("{}{path}", port.url()), &["export", "app"]);
    succeeds(&mut export("/first"));
    succeeds(&mut export("/second"));
    let exported = folder.read("app/spin.toml");
    assert_holds(&exported, &["/second"]);

    for edited in [exported.replace("/second", "/mine"), "spin_manifest_version = 2".into()] {
        folder.write("app/spin.toml", &edited);
        folder.write("app/libretranslate-mcp.wasm", "old");
        assert_holds(&exits(2, &mut export("/second")).stderr, &["spin.toml", "--force"]);
        assert_eq!(folder.read("app/spin.toml"), edited);
        assert_eq!(folder.read("app/libretranslate-mcp.wasm"), "old");
        succeeds(export("/second").arg("--force"));
        assert_eq!(folder.read("app/spin.toml"), exported);
    }
}
