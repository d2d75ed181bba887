//! What becomes of a catalog's mode when it is written.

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
