//! Links to headings, pages and pictures.

use super::{CONFIG, Fixture, SOURCE, TARGET, site};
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

/// Two sets of one page each, which link to each other's headings.
fn linked_sets(flavors: [&str; 2]) -> Fixture {
    let fixture = Fixture::of(&[
        ("docs/a.md", "# Here\n\nGo [on](b.mdx#the-end).\n"),
        ("docs/b.mdx", "# The end\n\nGo [back](a.md#here).\n"),
    ]);
    let set = |ending: &str, flavor: &str| {
        let (source, pattern) = (format!("docs/*.{ending}"), format!("{{locale}}/*.{ending}"));
        let files = json!({ "source": source, "pattern": pattern });
        json!({ "name": ending, "format": "markdown", "flavor": flavor, "files": files })
    };
    let sets = [set("md", flavors[0]), set("mdx", flavors[1])];
    fixture
        .write_json(CONFIG, json!({ "sourceLocale": "en", "targetLocales": ["de"], "sets": sets }));
    fixture
}

#[test]
fn one_sync_mends_the_links_between_two_sets() {
    let fixture = linked_sets(["mdx", "mdx"]);
    fixture.sync();
    assert_eq!(fixture.read(TARGET), "# Härä\n\nGo [on](b.mdx#thä-änd).\n");
    assert_eq!(fixture.read("de/b.mdx"), "# Thä änd\n\nGo [back](a.md#härä).\n");
    fixture.assert_in_sync();
}

#[test]
fn a_link_follows_the_flavor_of_the_page_that_it_leads_to() {
    let fixture = linked_sets(["mkdocs", "mdx"]);
    fixture.sync();
    assert_eq!(fixture.read(TARGET), "# Härä\n\nGo [on](b.mdx#thä-änd).\n");
    assert_eq!(fixture.read("de/b.mdx"), "# Thä änd\n\nGo [back](a.md#hara).\n");
    fixture.assert_in_sync();
}

#[test]
fn the_ids_of_one_flavor_bring_none_to_a_set_of_another() {
    let fixture = linked_sets(["hugo", "mdx"]);
    fixture.replace(SOURCE, "# Here", "# Here {#here}");
    fixture.sync();
    assert_eq!(fixture.read("de/b.mdx"), "# Thä änd\n\nGo [back](a.md#here).\n");
    fixture.assert_in_sync();
}
