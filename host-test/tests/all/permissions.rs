//! What becomes of the mode of a catalog or a page when it is written.

use crate::common::*;
use host_test::*;
use serde_json::json;
use std::fs;
use std::os::unix::fs::PermissionsExt;

#[test]
fn a_catalog_keeps_its_mode_and_a_read_only_one_is_refused() {
    let (upstream, folder) = (Upstream::start(healthy), Folder::project(&json!({ "hi": "Hello" })));
    let mut server = folder.server(&upstream.url());
    let mut edit_with = |mode: u32| {
        folder.write(GERMAN, "{}");
        fs::set_permissions(folder.path(GERMAN), fs::Permissions::from_mode(mode)).unwrap();
        let entry = json!({ "locale": "de", "key": "hi", "value": "Hallo" });
        let outcome = server.call("translation_edit_entry", entry);
        assert_eq!(fs::metadata(folder.path(GERMAN)).unwrap().permissions().mode() & 0o777, mode);
        outcome
    };
    for mode in [0o600, 0o664] {
        edit_with(mode).unwrap();
        assert_eq!(folder.json(GERMAN), json!({ "hi": "Hallo" }));
    }
    assert_fails(edit_with(0o444), "TARGET_UNWRITABLE", &[GERMAN, "read-only"]);
    assert_eq!(folder.read(GERMAN), "{}");
}

#[test]
fn a_read_only_page_that_is_outdated_fails_alone() {
    let files = json!({ "pattern": "{locale}/*.md" });
    let sets = [json!({ "name": "docs", "format": "markdown", "files": files })];
    let config = json!({ "sourceLocale": "en", "targetLocales": ["de"], "sets": sets });
    let page = |code: &str| format!("Open the door.\n\n```\n{code}\n```\n");
    let (upstream, folder) = (Upstream::start(healthy), Folder::with(&[]));
    let sync = || folder.command(&upstream.url(), &["sync"]);
    folder.write(CONFIG, config.to_string());
    folder.write("en/a.md", page("old"));
    folder.write("en/b.md", page("old"));
    succeeds(&mut sync());

    fs::set_permissions(folder.path("de/a.md"), fs::Permissions::from_mode(0o444)).unwrap();
    folder.write("en/a.md", page("new"));
    folder.write("en/b.md", page("new"));
    folder.write("en/c.md", "Close the window.\n");
    let ended = exits(1, &mut sync());
    assert_holds(&(ended.stdout + &ended.stderr), &["de/a.md", "read-only"]);
    assert_holds(&folder.read("de/a.md"), &["old"]);
    assert_holds(&folder.read("de/b.md"), &["new"]);
    assert!(folder.path("de/c.md").exists());

    fs::set_permissions(folder.path("de/a.md"), fs::Permissions::from_mode(0o644)).unwrap();
    succeeds(&mut sync());
    assert_holds(&folder.read("de/a.md"), &["new"]);
}
