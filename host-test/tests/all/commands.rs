//! `translate`, `doctor`, `--help` and `--version` in a terminal.

use crate::common::*;
use host_test::*;
use serde_json::json;

#[test]
fn help_version_and_usage_errors() {
    let upstream = Upstream::start(healthy);
    let run = |code, arguments: &[&str]| exits(code, command(&upstream.url()).args(arguments));
    let commands = ["serve", "translate", "doctor", "export", "init", "check", "sync"];
    assert_holds(&run(0, &["--help"]).stdout, &commands);
    assert_holds(
        &run(0, &["--help"]).stdout,
        &["--project", "--allow-spend", "LIBRETRANSLATE_URL"],
    );
    let version = concat!("libretranslate-mcp ", env!("CARGO_PKG_VERSION"), "\n");
    assert_eq!(run(0, &["--version"]).stdout, version);
    for (arguments, words) in [
        (&["frobnicate"][..], "frobnicate"),
        (&["translate", "Hello."], "--to"),
        (&["translate", "--to", "de", "--format", "pdf", "Hello."], "--format"),
        (&["translate", "--to", "de", "--file", "absent.md"], "absent.md"),
        (&["--project", "no-such-folder"], "no-such-folder"),
        (&["--config", "config.json"], "--project"),
        (&["export"], "DIR"),
    ] {
        let ended = run(2, arguments);
        assert_eq!(ended.stdout, "");
        assert_holds(&ended.stderr, &[words]);
    }
    assert_eq!(upstream.connections(), 0);
}

#[test]
fn translate_takes_an_argument_standard_input_or_a_file() {
    let upstream = Upstream::start(healthy);
    let folder = Folder::with(&[("guide.md", "# Run `it`\n"), ("letter.pdf", "%PDF")]);
    let translate = |more: &[&str]| {
        folder.command(
            &upstream.url(),
            &[&["translate", "--to", "de", "--from", "en"], more].concat(),
        )
    };
    assert_eq!(succeeds(&mut translate(&["Hello."])), "DE Hello.\n");
    assert_eq!(succeeds(&mut translate(&["--format", "html", "<p>Hi</p>"])), "<p>DE Hi</p>\n");
    assert_eq!(Process::run(&mut translate(&[]), b"One.\r\nTwo.").stdout, "DE One.\r\nDE Two.");
    assert_eq!(succeeds(&mut translate(&["--file", "guide.md"])), "# DE Run `it`\n");
    succeeds(&mut translate(&["--file", "letter.pdf"]));
    assert_eq!(folder.read("letter.de.pdf"), "a translated document");

    folder.write("out.md", "Mine.");
    exits(2, &mut translate(&["--file", "guide.md", "--output", "out.md"]));
    exits(2, &mut translate(&["--file", "guide.md", "--output", "guide.md", "--overwrite"]));
    assert_eq!([folder.read("out.md"), folder.read("guide.md")], ["Mine.", "# Run `it`\n"]);
    succeeds(&mut translate(&["--file", "guide.md", "--output", "out.md", "--overwrite"]));
    assert_eq!(folder.read("out.md"), "# DE Run `it`\n");

    let broken = Process::run(&mut translate(&[]), b"caf\xe9");
    assert_eq!((broken.code, &*broken.stdout), (Some(1), ""));
    assert_holds(&broken.stderr, &["UTF-8"]);
}

#[test]
fn a_command_has_no_call_timeout_and_an_interrupt_exits_130() {
    let upstream = faulty_on("Wait", Act::Hang);
    let start = || {
        let mut command = configured(&upstream.url(), &[("CALL_TIMEOUT_MS", "1")]);
        Process::start(command.args(["translate", "--to", "de", "Wait."]))
    };
    let [mut patient, mut interrupted] = [start(), start()];
    eventually("both hang", || upstream.hanging() == 2);
    interrupted.signal("INT");
    assert_eq!(interrupted.wait().code, Some(130));
    upstream.release();
    assert_eq!(patient.wait().stdout, "DE Wait.\n");
}

#[test]
fn a_failed_translation_exits_1_and_prints_no_text() {
    let port = ClosedPort::hold();
    let ended = exits(1, command(&port.url()).args(["translate", "--to", "de", "Hello."]));
    assert_eq!((&*ended.stdout, ended.stderr.lines().count()), ("", 1));
    assert_holds(&ended.stderr, &[&port.url(), "LIBRETRANSLATE_URL"]);
}

#[test]
fn doctor_checks_each_thing_and_says_how_to_mend_it() {
    let (upstream, folder) = (Upstream::start(healthy), Folder::project(&json!({ "hi": "Hello" })));
    let doctor = |url: &str| folder.command(url, &["doctor", "--project", "."]);
    let report = succeeds(&mut doctor(&upstream.url()));
    assert_holds(&report, &["settings", "reachable", "en, de, fr", "key", CONFIG]);
    assert!(!report.contains("FAIL"), "{report}");

    assert_holds(&succeeds(&mut folder.command(&upstream.url(), &["doctor"])), &[CONFIG]);

    let keyed = faulty_on("target", Act::error(403, "Invalid API key"));
    let (empty, port) = (Upstream::start(|_| Act::json(200, &json!([]))), ClosedPort::hold());
    for (url, advice) in [
        (port.url(), "LIBRETRANSLATE_URL"),
        (keyed.url(), "LIBRETRANSLATE_API_KEY"),
        (empty.url(), "--load-only"),
    ] {
        assert_holds(&exits(1, &mut doctor(&url)).stdout, &["FAIL", advice]);
    }
    assert_holds(
        &exits(2, doctor(&upstream.url()).env("LOG_LEVEL", "loud")).stderr,
        &["LOG_LEVEL"],
    );
    folder.write(ENGLISH, "{");
    assert_holds(&exits(1, &mut doctor(&upstream.url())).stdout, &["FAIL", ENGLISH]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_progress_bar_shows_in_a_terminal_and_nowhere_else() {
    let upstream = Upstream::start(healthy);
    let texts: serde_json::Value = long_text().lines().map(|line| (line, line)).collect();
    for arguments in [&["translate", "--to", "de", "--file", "a.txt"][..], &["sync"]] {
        let [plain, watched] = [(); 2].map(|()| Folder::project(&texts));
        plain.write("a.txt", long_text());
        watched.write("a.txt", long_text());
        assert_eq!(exits(0, &mut plain.command(&upstream.url(), arguments)).stderr, "");
        let terminal = r#"BINARY=$0 TERM=xterm exec script -qec "\"\$BINARY\" $*" /dev/null"#;
        let screen =
            succeeds(&mut in_shell(terminal, &watched.command(&upstream.url(), arguments)));
        assert_holds(&screen, &["/300, ", " left"]);
    }
}
