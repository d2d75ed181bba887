//! `translate_file`, in a real folder with real links.

use crate::common::*;
use crate::protocol::call_with_progress;
use host_test::*;
use serde_json::{Value, json};

fn file(path: &str) -> Value {
    json!({ "path": path, "source": "en", "target": "de" })
}

fn replacing(path: &str, output: &str) -> Value {
    json!({ "path": path, "source": "en", "target": "de", "output": output, "overwrite": true })
}

#[test]
fn each_kind_of_text_is_translated_beside_its_source() {
    let (upstream, folder) = (Upstream::start(healthy), Folder::with(&[]));
    let mut client = folder.server(&upstream.url());
    for (ending, text) in [
        ("md", "\u{feff}# Hello\r\n\r\n```\r\ncode\r\n```"),
        ("html", "<!-- note --><p>Hello</p><script>run()</script>\n"),
        ("txt", "\tHello\n"),
        ("srt", "1\n00:00:01,000 --> 00:00:02,000\nHello\n"),
        ("vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nHello\n"),
    ] {
        let (source, output) = (format!("docs/ä b.{ending}"), format!("docs/ä b.de.{ending}"));
        folder.write(&source, text);
        assert_eq!(client.call("translate_file", file(&source)).unwrap()["output"], output);
        assert_eq!(folder.read(&output), text.replace("Hello", "DE Hello"));
        assert_eq!(folder.read(&source), text);
    }
}

#[test]
fn a_document_goes_through_the_file_route_of_the_same_origin() {
    let (upstream, folder) =
        (Upstream::start(healthy), Folder::with(&[("plan.pdf", "%PDF-bytes")]));
    folder
        .server(&format!("{}/lt", upstream.url()))
        .call("translate_file", file("plan.pdf"))
        .unwrap();
    assert_eq!(folder.read("plan.de.pdf"), "a translated document");
    let sent = upstream.requests();
    assert_eq!(
        [&sent[0].path, &sent[1].path],
        ["/lt/translate_file", "/lt/download_file/made.bin"]
    );
    assert_holds(&String::from_utf8_lossy(&sent[0].body), &["\r\n\r\n%PDF-bytes\r\n", ".pdf"]);
}

#[test]
fn nothing_outside_or_hidden_is_read_or_written() {
    let upstream = Upstream::start(healthy);
    let folder = Folder::with(&[("a.txt", "Hello."), (".env.txt", "Key."), (".git/b.txt", "Key.")]);
    folder.link("out.txt", "../outside/private.txt");
    folder.link("absolute.txt", folder.path("../outside/private.txt"));
    folder.link("chain.txt", "out.txt");
    folder.link("door", "../outside");
    folder.link("dangling.txt", "../outside/new.txt");
    folder.link("plain.txt", ".env.txt");
    folder.link("repository", ".git");
    folder.link("same.txt", "a.txt");
    folder.link("loop.txt", "loop.txt");
    let (before, mut client) = (folder.snapshot(), folder.server(&upstream.url()));
    let absolute = folder.path("../outside/private.txt").canonicalize().unwrap();
    let outside = [
        "../outside/private.txt",
        "new/../../outside/private.txt",
        absolute.to_str().unwrap(),
        "out.txt",
        "absolute.txt",
        "chain.txt",
        "door/private.txt",
        "door/new/c.txt",
        "dangling.txt",
    ];
    let hidden = [".env.txt", ".git/b.txt", "plain.txt", "repository/b.txt", ".github/new.txt"];
    for (paths, code) in [
        (&outside[..], "OUTSIDE_FOLDER"),
        (&hidden, "HIDDEN_PATH"),
        (&["loop.txt", "a\0.txt"], "INVALID_PATH"),
    ] {
        for path in paths {
            assert_fails(client.call("translate_file", replacing(path, "made.txt")), code, &[]);
            assert_fails(client.call("translate_file", replacing("a.txt", path)), code, &[]);
        }
    }
    for source in ["a.txt", "./a.txt", "same.txt"] {
        assert_fails(
            client.call("translate_file", replacing("a.txt", source)),
            "OUTPUT_IS_SOURCE",
            &[],
        );
    }
    let sly = json!({ "path": "a.txt", "target": "de/../../outside/x" });
    assert_fails(client.call("translate_file", sly), "INVALID_INPUT", &["target"]);
    assert_eq!((folder.snapshot(), upstream.connections()), (before, 0));

    for inside in ["same.txt", folder.path("a.txt").to_str().unwrap()] {
        client.call("translate_file", replacing(inside, "new/made.txt")).unwrap();
        assert_eq!(folder.read("new/made.txt"), "DE Hello.");
    }
}

#[test]
fn an_output_is_replaced_only_on_request_even_if_it_appears_meanwhile() {
    let (upstream, folder) = (faulty_on("Wait", Act::Hang), Folder::with(&[("a.txt", "Wait.")]));
    let mut client = folder.server(&upstream.url());
    client.send(&tool_call(1, "translate_file", file("a.txt")));
    eventually("the call hangs", || upstream.hanging() == 1);
    folder.write("a.de.txt", "Mine.");
    upstream.release();
    assert_fails(outcome(&client.receive()), "OUTPUT_EXISTS", &["overwrite"]);
    assert_fails(client.call("translate_file", file("a.txt")), "OUTPUT_EXISTS", &["overwrite"]);
    assert_eq!((&*folder.read("a.de.txt"), upstream.requests().len()), ("Mine.", 1));
    client.call("translate_file", replacing("a.txt", "a.de.txt")).unwrap();
    assert_eq!(folder.read("a.de.txt"), "DE Wait.");
}

#[cfg(target_os = "linux")]
#[test]
fn a_failure_leaves_no_half_written_file() {
    let upstream = faulty_on("Break", Act::CutOff);
    let broken = long_text() + "Break.";
    let folder = Folder::with(&[("a.txt", &long_text()), ("b.txt", &broken), ("old.txt", "Mine.")]);
    let before = folder.snapshot();
    let server = folder.command(&upstream.url(), &["--project", ".", "--allow-spend"]);
    let mut client = Stdio::start(&mut in_shell(SURVIVING_THE_LIMIT, &server));
    assert_serves(&mut client);
    limit_file_size(&client.process, 1000);
    for (source, code) in [("a.txt", "WRITE_FAILED"), ("b.txt", "PROVIDER_UNAVAILABLE")] {
        assert_fails(client.call("translate_file", file(source)), code, &[]);
        assert_fails(client.call("translate_file", replacing(source, "old.txt")), code, &[]);
    }
    assert_eq!(folder.snapshot(), before);
}

#[test]
fn a_pipe_is_refused_and_holds_up_nothing() {
    let (upstream, folder) = (Upstream::start(healthy), Folder::with(&[("a.txt", "Hello.")]));
    succeeds(std::process::Command::new("mkfifo").arg(folder.path("pipe.txt")));
    let mut client = folder.server(&upstream.url());
    for arguments in [file("pipe.txt"), replacing("a.txt", "pipe.txt")] {
        assert_fails(client.call("translate_file", arguments), "NOT_A_FILE", &["pipe.txt"]);
    }
}

#[test]
fn the_terminal_translates_a_folder_into_several_languages() {
    let upstream = Upstream::start(healthy);
    let folder = Folder::with(&[
        ("docs/a.md", "# Start\n\n[Next](sub/b.md#end) ![](logo.png)\n"),
        ("docs/sub/b.md", "# End\n"),
        ("docs/logo.png", ""),
        ("site/fr/sub/b.md", "# Fin\n"),
    ]);
    let arguments = ["translate", "--from", "en", "--to", "de,fr", "--file", "docs", "-o", "site"];
    let written = succeeds(&mut folder.command(&upstream.url(), &arguments));
    assert_eq!(written, "site/de/a.md\nsite/de/sub/b.md\nsite/fr/a.md\n");
    assert_holds(&folder.read("site/de/a.md"), &["(sub/b.md#de-end)", "(../../docs/logo.png)"]);
    assert_holds(&folder.read("site/fr/a.md"), &["(sub/b.md#fin)"]);
    assert_eq!(folder.read("site/fr/sub/b.md"), "# Fin\n");
}

#[test]
fn the_terminal_serves_every_target_and_makes_the_outputs_folder() {
    let upstream = Upstream::start(healthy);
    let folder = Folder::with(&[("post.en.md", "Hello.\n")]);
    let translate = |more: &[&str]| {
        let arguments = [&["translate", "--from", "en"], more].concat();
        succeeds(&mut folder.command(&upstream.url(), &arguments))
    };
    let both = "==> German <==\nDE Hello.\n==> French <==\nFR Hello.\n";
    assert_eq!(translate(&["--to", "German,French", "Hello."]), both);
    assert_eq!(translate(&["--to", "de,fr", "--file", "post.en.md"]), "post.de.md\npost.fr.md\n");
    translate(&["--to", "de", "--file", "post.en.md", "--output", "new/deep/post.md"]);
    assert_eq!(folder.read("new/deep/post.md"), "DE Hello.\n");
}

#[test]
fn the_terminal_applies_the_projects_glossary_or_a_named_one() {
    let (upstream, folder) = (Upstream::start(healthy), Folder::project(&json!({ "a": "Hi" })));
    let mut config: Value = serde_json::from_str(&folder.read(CONFIG)).unwrap();
    config["glossary"] = json!({ "account": "Konto" });
    folder.write(CONFIG, config.to_string());
    folder.write("terms.json", r#"{"account": "Zugang"}"#);
    folder.write("a.md", "Open the account.\n");
    let translate = |more: &[&str]| {
        let arguments = [&["translate", "--from", "en", "--to", "de"], more].concat();
        succeeds(&mut folder.command(&upstream.url(), &arguments))
    };
    assert_eq!(translate(&["--file", "a.md"]), "DE Open the Konto.\n");
    assert_eq!(
        translate(&["--glossary", "terms.json", "Open the account."]),
        "DE Open the Zugang.\n"
    );
}

#[cfg(unix)]
#[test]
fn a_private_file_has_a_private_copy_and_a_private_translation() {
    use std::os::unix::fs::PermissionsExt;
    let mode = |path: std::path::PathBuf| path.metadata().unwrap().permissions().mode() & 0o777;
    let upstream = faulty_on("Wait", Act::Hang);
    let folder = Folder::with(&[("a.txt", "Wait."), ("tmp/.keep", "")]);
    std::fs::set_permissions(folder.path("a.txt"), PermissionsExt::from_mode(0o600)).unwrap();
    let arguments = ["translate", "--to", "de", "--file", "a.txt", "--output", "b.txt"];
    let mut command = folder.command(&upstream.url(), &arguments);
    let mut process = Process::start(command.env("TMPDIR", folder.path("tmp")));
    eventually("the call hangs", || upstream.hanging() == 1);
    let temporary = || folder.path("tmp").read_dir().unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(temporary().filter(|path| path.is_dir()).map(mode).collect::<Vec<_>>(), [0o700]);
    upstream.release();
    assert_eq!(process.wait().code, Some(0));
    assert_eq!((mode(folder.path("b.txt")), temporary().count()), (0o600, 1));
}

#[test]
fn an_interrupt_keeps_the_finished_files_of_a_folder() {
    let upstream = faulty_on("Wait", Act::Hang);
    let folder = Folder::with(&[("docs/a.md", "Hello."), ("docs/b.md", "Wait.")]);
    let arguments = ["translate", "--to", "de", "--file", "docs"];
    let mut process = Process::start(&mut folder.command(&upstream.url(), &arguments));
    eventually("the call hangs", || upstream.hanging() == 1);
    process.signal("INT");
    assert_eq!(process.wait().code, Some(130));
    assert_eq!(folder.read("docs/a.de.md"), "DE Hello.");
}

#[test]
fn a_long_file_reports_progress() {
    let (upstream, folder) = (Upstream::start(healthy), Folder::with(&[("a.txt", &long_text())]));
    let message = tool_call(1, "translate_file", file("a.txt"));
    assert_eq!(
        call_with_progress(&mut folder.server(&upstream.url()), message)["output"],
        "a.de.txt"
    );
}
