//! A set of documents, from the terminal.

use crate::common::*;
use host_test::*;

#[test]
fn a_site_is_found_translated_corrected_and_updated() {
    let upstream = Upstream::start(healthy);
    let (source, target) = ("content/en/install.md", "content/de/install.md");
    let folder = Folder::with(&[("hugo.toml", ""), (source, "## Start\n\nDownload it.\n")]);
    let run =
        |code, arguments: &[&str]| exits(code, &mut folder.command(&upstream.url(), arguments));
    assert_holds(&run(0, &["init", "--docs", "--targets", "de"]).stdout, &["\"hugo\""]);
    run(0, &["sync"]);
    assert_eq!(folder.read(target), "## DE Start {#start}\n\nDE Download it.\n");

    folder.write(target, "## DE Start {#start}\n\nLade es herunter.\n");
    folder.write(source, "## Start\n\nIt is free.\n\nDownload it.\n");
    run(1, &["check"]);
    let earlier = upstream.requests().len();
    run(0, &["sync"]);
    assert_eq!(upstream.requests().len(), earlier + 1);
    let updated = "## DE Start {#start}\n\nDE It is free.\n\nLade es herunter.\n";
    assert_eq!(folder.read(target), updated);
    run(0, &["check"]);

    folder.write(target, format!("{updated}\nEine Anmerkung.\n"));
    assert_holds(&run(1, &["sync"]).stdout, &[target, "line 7"]);
    assert_holds(&folder.read(target), &["Eine Anmerkung."]);
}
