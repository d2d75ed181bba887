//! Links to headings, pages and pictures.

use super::{SOURCE, TARGET, site};
use serde_json::json;

const FILES: [(&str, &str); 3] = [
    (SOURCE, "# Here\n\nGo [up](#here) and [on](sub/z.md#the-end). ![](p.png)\n"),
    ("docs/sub/z.md", "# The end\n"),
    ("docs/p.png", ""),
];

#[test]
fn links_are_rewritten_and_follow_a_corrected_heading() {
    let fixture = site("md", &FILES, json!({ "flavor": "gfm" }));
    fixture.sync();
    let page = |anchor| {
        format!("# Härä\n\nGo [up](#härä) and [on](sub/z.md#{anchor}). ![](../docs/p.png)\n")
    };
    assert_eq!(fixture.read(TARGET), page("thä-änd"));
    fixture.assert_in_sync();

    fixture.write("de/sub/z.md", "# Das Ende\n");
    assert_eq!(fixture.check()["inSync"], false);
    fixture.sync_offline();
    assert_eq!(fixture.read(TARGET), page("das-ende"));
    assert_eq!(fixture.origins()[format!("{SOURCE}#{}", fixture.key_of("Go"))], "machine");

    fixture.edit(&fixture.key_of("The end"), "Schluss");
    assert_eq!(fixture.read(TARGET), page("schluss"));
    fixture.assert_in_sync();
}

#[test]
fn links_lead_to_the_headings_of_a_persons_page_as_they_are() {
    let fixture = site("md", &FILES, json!({ "flavor": "hugo" }));
    fixture.write("de/sub/z.md", "# Schluss\n");
    fixture.sync();
    assert_eq!(fixture.read("de/sub/z.md"), "# Schluss\n");
    assert!(fixture.read(TARGET).contains("(sub/z.md#schluss)"));
    fixture.assert_in_sync();
}

#[test]
fn a_flavor_with_ids_keeps_the_sources_anchors() {
    let fixture = site("md", &FILES, json!({ "flavor": "hugo" }));
    fixture.sync();
    assert_eq!(fixture.read("de/sub/z.md"), "# Thä änd {#the-end}\n");
    fixture.replace("de/sub/z.md", "Thä änd", "Schluss");
    fixture.write("docs/sub/z.md", "Hello.\n\n# The end\n");
    assert_eq!(fixture.sent_by_sync(), ["Hello."]);
    assert_eq!(fixture.read("de/sub/z.md"), "Hällo.\n\n# Schluss {#the-end}\n");
    assert!(fixture.read(TARGET).contains("(sub/z.md#the-end)"));
    fixture.assert_in_sync();
}
