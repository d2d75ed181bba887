//! What happens to a page and to its reviewer's corrections as the source changes.

use super::{SOURCE, TARGET, site, synced};
use crate::project::Decision;
use crate::project::tests::{APPROVE, GERMAN_LOCK};
use serde_json::json;

const GUIDE: &str = "\
---
title: The guide
---

# Get started

Download the installer from the website.

Close every other program before you begin.

Restart the computer when the setup ends.

This release needs eight gigabytes of memory.

Write to the help desk if something fails.
";

#[test]
fn corrections_stay_when_the_source_gains_loses_moves_and_rewords_a_paragraph() {
    let fixture = synced(GUIDE);
    fixture.replace(
        TARGET,
        "Download thä installär from thä wäbsitä.",
        "Lade das Programm herunter.",
    );
    fixture.replace(TARGET, "Writä to thä hälp däsk if somäthing fails.", "Schreib uns.");
    fixture.write(
        SOURCE,
        "---\ntitle: The guide\n---\n\n# Get started\n\n\
         Write to the help desk if something fails.\n\n\
         Download the installer from the website.\n\n\
         Keep the cable connected.\n\n\
         Restart the computer twice when the setup ends.\n\n\
         This release needs eight gigabytes of memory.\n",
    );
    let sent = fixture.sent_by_sync();
    assert_eq!(
        sent,
        ["Keep the cable connected.", "Restart the computer twice when the setup ends."]
    );
    assert_eq!(
        fixture.read(TARGET),
        "---\ntitle: Thä guidä\n---\n\n# Gät startäd\n\n\
         Schreib uns.\n\n\
         Lade das Programm herunter.\n\n\
         Kääp thä cablä connäctäd.\n\n\
         Rästart thä computär twicä whän thä sätup änds.\n\n\
         This räläasä nääds äight gigabytäs of mämory.\n"
    );
    fixture.assert_in_sync();
    let lock = fixture.read(GERMAN_LOCK);
    fixture.sync_offline();
    assert_eq!(fixture.read(GERMAN_LOCK), lock);
}

#[test]
fn a_corrected_paragraph_that_is_reworded_follows_the_setting() {
    for (setting, list, expected) in
        [("protect", "protected", "Neu starten."), ("overwrite", "replaced", "Rästart thä machinä")]
    {
        let fixture = site("md", &[(SOURCE, GUIDE)], json!({ "humanEdits": setting }));
        fixture.sync();
        fixture.replace(TARGET, "Rästart thä computär whän thä sätup änds.", "Neu starten.");
        fixture.sync_offline();
        fixture.replace(SOURCE, "Restart the computer", "Wait here.\n\nRestart the machine");
        assert_eq!(fixture.sync()[list], json!([fixture.key_of("Restart")]));
        assert!(fixture.read(TARGET).contains(&format!("Wait härä.\n\n{expected}")));
        assert!(fixture.read(GERMAN_LOCK).contains("Neu starten.") == (setting == "overwrite"));
    }
}

#[test]
fn a_correction_that_comes_with_the_rewording_is_kept_for_review() {
    let fixture = synced(GUIDE);
    fixture.replace(TARGET, "Rästart thä computär", "Starte den Rechner zweimal neu,");
    fixture.replace(SOURCE, "the computer", "the computer twice");
    fixture.sync_offline();
    assert!(fixture.queue().to_string().contains("CHANGED_WITH_SOURCE"));
    fixture.assert_in_sync();
}

#[test]
fn a_removed_paragraph_leaves_the_page_and_its_correction_returns_with_it() {
    let fixture = site("md", &[(SOURCE, GUIDE), ("docs/b.md", "# Help\n")], json!({}));
    fixture.sync();
    let moved = "Write to the help desk if something fails.\n";
    fixture.replace(TARGET, "Writä to thä hälp däsk if somäthing fails.", "Schreib uns.");
    fixture.replace(SOURCE, &format!("\n{moved}"), "");
    assert_eq!(fixture.counts()[1], 1);
    assert_eq!(fixture.sync_offline()["pruned"].as_array().unwrap().len(), 1);
    assert!(!fixture.read(TARGET).contains("Schreib uns."));
    fixture.write("docs/b.md", format!("# Help\n\n> {moved}"));
    fixture.sync_offline();
    assert_eq!(fixture.read("de/b.md"), "# Hälp\n\n> Schreib uns.\n");
}

#[test]
fn code_and_wrapping_change_with_nothing_sent() {
    let fixture = synced("Run the tool\nonce more.\n\n```sh\ntool --old\n```\n");
    fixture.write(TARGET, "Starte es\nnoch einmal.\n\n```sh\ntool --old\n```\n");
    fixture.write(SOURCE, "- Run the tool once\n  more.\n\n  ```sh\n  tool --new\n  ```\n");
    assert_eq!(fixture.check()["inSync"], false);
    fixture.sync_offline();
    assert_eq!(
        fixture.read(TARGET),
        "- Starte es\n  noch einmal.\n\n  ```sh\n  tool --new\n  ```\n"
    );
    fixture.assert_in_sync();
}

#[test]
fn repeated_paragraphs_keep_their_own_translations() {
    let fixture = synced("One here.\n\nSee below.\n\nThree here.\n\nSee below.\n");
    fixture.write(TARGET, "Onä härä.\n\nErstens.\n\nThrää härä.\n\nZweitens.\n");
    fixture.write(SOURCE, "One here.\n\nThree here.\n\nSee below.\n");
    fixture.sync_offline();
    assert_eq!(fixture.read(TARGET), "Onä härä.\n\nThrää härä.\n\nZweitens.\n");
    assert_eq!(fixture.origins()[fixture.key_of("See below")], "person");
}

#[test]
fn a_page_that_no_longer_lines_up_is_reported_and_the_others_go_on() {
    for (old, new) in [
        ("Closä äväry", "Anmerkung des Übersetzers.\n\nClosä äväry"),
        ("Closä äväry othär program bäforä you bägin.\n\n", ""),
        ("Closä äväry", "## Closä äväry"),
    ] {
        let fixture = synced(GUIDE);
        fixture.replace(TARGET, old, new);
        fixture.replace(SOURCE, "eight", "nine");
        fixture.write("docs/b.md", "Hello.\n");
        fixture.assert_reported(TARGET, 9);
        assert_eq!(fixture.read("de/b.md"), "Hällo.\n");
    }
}

#[test]
fn a_person_may_translate_a_new_paragraph_in_the_file() {
    let fixture = synced(GUIDE);
    fixture.replace(SOURCE, "Close every", "Save the files.\n\nClose every");
    fixture.replace(SOURCE, "fails.\n", "fails.\n\nGoodbye.\n");
    fixture.replace(TARGET, "Closä äväry", "Speichere alles.\n\nClosä äväry");
    assert_eq!(fixture.sent_by_sync(), ["Goodbye."]);
    assert_eq!(fixture.origins()[fixture.key_of("Save")], "person");
    assert!(fixture.read(TARGET).contains("Speichere alles.\n\nClosä"));
}

#[test]
fn a_page_that_we_did_not_write_is_a_persons() {
    let theirs = "Installation\n\n* Eins\n* Zwei\n\n```sh\nrun # los\n```";
    let source = "Installation\n\n- One\n- Two\n\n```sh\nrun # go\n```\n";
    let fixture = site("md", &[(SOURCE, source), (TARGET, theirs)], json!({}));
    fixture.sync_offline();
    assert_eq!(fixture.read(TARGET), theirs);
    fixture.assert_in_sync();
    fixture.replace(SOURCE, "- One", "Read these.\n\n- One");
    assert_eq!(fixture.sent_by_sync(), ["Read these."]);
    assert_eq!(fixture.read(TARGET), theirs.replace("* Eins", "Räad thäsä.\n\n* Eins"));

    let behind =
        site("md", &[(SOURCE, "# A b\n\nOne.\n\nTwo.\n"), (TARGET, "# C d\n\nEins.\n")], json!({}));
    behind.assert_reported(TARGET, 3);
}

#[test]
fn a_mere_copy_of_the_source_is_translated() {
    let fixture = site("md", &[(SOURCE, "Hello.\n"), (TARGET, "Hello.\n")], json!({}));
    assert_eq!(fixture.counts(), [1, 0, 0]);
    fixture.sync();
    assert_eq!(fixture.read(TARGET), "Hällo.\n");
}

#[test]
fn a_broken_page_fails_alone_with_its_line() {
    let files = [("docs/a.mdx", "Hello.\n\n<Tabs>\n\nOpen.\n"), ("docs/b.mdx", "Hello.\n")];
    let fixture = site("mdx", &files, json!({}));
    let summary = fixture.run(&crate::project::tests::german()).to_string();
    assert!(summary.contains("docs/a.mdx, line 3:"), "{summary}");
    assert_eq!(fixture.read("de/b.mdx"), "Hällo.\n");
    assert!(!fixture.path("de/a.mdx").exists());
}

#[test]
fn an_edit_must_keep_code_and_links_and_stay_one_paragraph() {
    let fixture =
        synced("---\ntitle: Notes\n---\n\n> Run `it` as [told](https://x.org).\n\nThe end.\n");
    let key = fixture.key_of("Run");
    for (value, reason) in [
        ("Starte es [so](https://x.org).", "placeholder"),
        ("Starte `it` so.", "markup"),
        ("Starte `it`\n\n[so](https://x.org).", "format"),
        ("# Starte `it` [so](https://x.org).", "format"),
    ] {
        assert_eq!(fixture.edit(&key, value)["reason"], reason, "{value}");
    }
    fixture.edit(&key, "Starte `it`\n[so](https://x.org).");
    fixture.edit(&fixture.key_of("Notes"), "Achtung: neu");
    let expected =
        "---\ntitle: \"Achtung: neu\"\n---\n\n> Starte `it`\n> [so](https://x.org).\n\nThä änd.\n";
    assert_eq!(fixture.read(TARGET), expected);
    fixture.assert_in_sync();
}

#[test]
fn a_rejected_paragraph_returns_to_the_source_and_an_approved_one_is_a_persons() {
    let fixture = synced("One here.\n\nThree here.\n");
    assert_eq!(fixture.decide(&[&fixture.key_of("One")], Decision::Reject), [""]);
    assert_eq!(fixture.decide(&[&fixture.key_of("Three")], APPROVE), [""]);
    fixture.replace(SOURCE, "Three here.", "Three here now.");
    fixture.sync_offline();
    assert_eq!(fixture.read(TARGET), "One here.\n\nThrää härä.\n");
    assert_eq!(fixture.counts(), [1, 1, 0]);
}

#[test]
fn an_agent_lists_writes_and_approves_paragraphs() {
    let fixture = site("md", &[(SOURCE, "# Hello\n\n> Read the\n> rest.\n")], json!({}));
    let list = |state| fixture.call("entries_list", json!({ "locale": "de", "state": state }));
    let missing = list("missing");
    assert_eq!(missing["entries"][1]["source"], "Read the\nrest.");
    let entries = json!([{ "key": missing["entries"][1]["key"], "value": "Lies\nweiter." }]);
    let written = fixture.call("entries_write", json!({ "locale": "de", "entries": entries }));
    assert_eq!(written["accepted"], 1);
    assert_eq!(fixture.sent_by_sync(), ["Hello"]);
    assert_eq!(fixture.read(TARGET), "# Hällo\n\n> Lies\n> weiter.\n");
    let keys = [list("unreviewed")["entries"][0]["key"].clone()];
    fixture.call("review_decide", json!({ "locale": "de", "keys": keys, "decision": "approve" }));
    assert_eq!(list("unreviewed")["total"], 0);
}
