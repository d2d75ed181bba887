//! What people change between a page's paragraphs.

use super::{SOURCE, TARGET, synced};

const PAGE: &str = "\
---
title: Setup
weight: 1
draft: false
---

Open the shell.

```sh
# make the folder
mkdir site
cd site
```

The end.
";

#[test]
fn edits_in_code_and_front_matter_outlast_other_changes_there() {
    let fixture = synced(PAGE);
    fixture.replace(TARGET, "# make the folder", "# den Ordner anlegen");
    fixture.replace(TARGET, "draft: false\n", "draft: false\ntranslator: Anna\n");
    fixture.replace(TARGET, "Thä änd.\n", "Thä änd.\n\n<!-- geprüft -->\n");
    fixture.assert_in_sync();
    for (old, new) in
        [("weight: 1", "weight: 2"), ("cd site", "cd site/docs"), ("```sh", "Then this.\n\n```sh")]
    {
        let expected = fixture.read(TARGET).replace(old, &new.replace("Then", "Thän"));
        fixture.replace(SOURCE, old, new);
        fixture.sent_by_sync();
        assert_eq!(fixture.read(TARGET), expected);
    }
}

#[test]
fn an_edited_block_of_code_moves_with_its_source() {
    let fixture = synced(PAGE);
    fixture.replace(TARGET, "# make the folder", "# den Ordner anlegen");
    let code = "```sh\n# make the folder\nmkdir site\ncd site\n```\n";
    fixture.replace(SOURCE, &format!("{code}\n"), "");
    fixture.replace(SOURCE, "The end.\n", &format!("The end.\n\nOnce more.\n\n{code}"));
    fixture.sent_by_sync();
    assert!(fixture.read(TARGET).contains("Oncä morä.\n\n```sh\n# den Ordner anlegen\n"));
}

#[test]
fn a_line_that_both_changed_is_reported_until_a_person_settles_it() {
    let fixture = synced(PAGE);
    fixture.replace(TARGET, "# make the folder", "# den Ordner anlegen");
    fixture.replace(SOURCE, "# make the folder", "# make a new folder");
    fixture.assert_reported(TARGET, 10);
    fixture.replace(TARGET, "# den Ordner anlegen", "# make a new folder");
    fixture.sent_by_sync();
    fixture.assert_in_sync();
}

#[test]
fn line_ends_are_nobodys_edit() {
    let fixture = synced(PAGE);
    let with_crlf = fixture.read(TARGET).replace('\n', "\r\n");
    fixture.write(TARGET, format!("\u{feff}{with_crlf}"));
    fixture.assert_in_sync();
    fixture.replace(SOURCE, "Open the shell.", "Open the door.");
    assert_eq!(fixture.sent_by_sync(), ["Open the door."]);
    assert_eq!(fixture.read(TARGET), format!("\u{feff}{}", with_crlf.replace("shäll", "door")));
}
