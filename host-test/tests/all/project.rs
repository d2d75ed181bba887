//! `init`, `check` and `sync`, and a project's bad input.

use crate::common::*;
use host_test::*;
use serde_json::{Value, json};

fn source() -> Value {
    json!({ "hi": "Hello {{name}}", "menu": { "open": "Open" } })
}

fn german() -> Value {
    json!({ "hi": "DE Hello {{name}}", "menu": { "open": "DE Open" } })
}

#[test]
fn a_project_goes_from_no_config_to_in_sync() {
    let (upstream, down) = (Upstream::start(healthy), ClosedPort::hold());
    let folder = Folder::with(&[(ENGLISH, &source().to_string()), (GERMAN, "{}")]);
    let offline =
        |code, arguments: &[&str]| exits(code, &mut folder.command(&down.url(), arguments));
    let sync = || succeeds(&mut folder.command(&upstream.url(), &["sync"]));

    assert_holds(&offline(2, &["check"]).stderr, &["init"]);
    let status = folder.server(&down.url()).call("status_check", json!({}));
    assert_fails(status, "CONFIG_NOT_FOUND", &["init"]);
    offline(0, &["init"]);
    assert_eq!(folder.json(CONFIG)["files"]["pattern"], "locales/{locale}.json");
    assert_eq!(folder.json(CONFIG)["targetLocales"], json!(["de"]));

    let before = folder.snapshot();
    assert_ne!(
        Process::run(&mut folder.command(&down.url(), &["init", "--to", "fr"]), b"").code,
        Some(0)
    );
    assert_holds(&offline(1, &["check"]).stdout, &["missing", "de", " 0%"]);
    let report: Value = offline(1, &["check", "--json"]).stdout.parse().unwrap();
    assert_eq!((&report["inSync"], &report["locales"][0]["missing"]), (&json!(false), &json!(2)));
    assert_holds(&offline(0, &["sync", "--dry-run"]).stdout, &["menu.open"]);
    assert_holds(&offline(2, &["check", "--locales", "xx"]).stderr, &["xx"]);
    assert_eq!(folder.snapshot(), before);
    assert_holds(&format!("{:?}", offline(1, &["sync"])), &["LIBRETRANSLATE_URL"]);

    sync();
    assert_eq!(folder.json(GERMAN), german());
    assert_holds(&offline(0, &["check"]).stdout, &["100%"]);
    let (synced, sent) = (folder.snapshot(), upstream.requests().len());
    sync();
    assert_eq!((folder.snapshot(), upstream.requests().len()), (synced, sent));

    folder.write(ENGLISH, folder.read(ENGLISH).replace("Open", "Close"));
    let report: Value = offline(1, &["check", "--json"]).stdout.parse().unwrap();
    assert_eq!(report["locales"][0]["stale"], 1);
    sync();
    assert_eq!(folder.json(GERMAN)["menu"]["open"], "DE Close");
    folder.write(GERMAN, folder.read(GERMAN).replace("{{name}}", "{{Name}}"));
    assert_holds(&offline(1, &["check"]).stdout, &["\"hi\"", "placeholder"]);
}

#[test]
fn the_commands_name_peoples_work_and_place_each_finding() {
    let upstream = Upstream::start(healthy);
    let folder = Folder::project(&json!({ "a": "Open", "b, c": "Close", "d": "Help" }));
    let command = |arguments: &[&str]| folder.command(&upstream.url(), arguments);
    folder.write(GERMAN, "{\n  \"a\": \"Öffnen\"\n}\n");
    assert_holds(&exits(1, &mut command(&["check"])).stdout, &["No baseline for de"]);
    succeeds(&mut command(&["baseline"]));
    folder.write(ENGLISH, folder.read(ENGLISH).replace("Open", "Open it"));
    let findings =
        ["locales/de.json:2: de: \"a\" is stale", "locales/en.json:4: de: \"d\" is missing"];
    assert_holds(&exits(1, &mut command(&["check"])).stdout, &findings);

    exits(2, &mut command(&["sync", "--keys", ""]));
    exits(2, &mut command(&["check", "--sets", "web"]));
    succeeds(&mut command(&["sync", "--missing-only", "--keys", "a,b\\, c"]));
    assert_eq!(folder.json(GERMAN), json!({ "a": "Öffnen", "b, c": "DE Close" }));
    for arguments in [&["sync", "--dry-run"][..], &["sync"]] {
        assert_holds(&succeeds(&mut command(arguments)), &["de: replaced: \"a\""]);
    }
    succeeds(&mut command(&["check"]));
    exits(1, &mut command(&["check", "--fail-on", "unreviewed"]));
}

#[test]
fn a_broken_file_is_named_with_its_line_and_nothing_is_written() {
    let upstream = Upstream::start(healthy);
    for broken in [ENGLISH, GERMAN, LOCK, CONFIG, "terms.json"] {
        let folder = Folder::project(&source());
        let mut config = folder.json(CONFIG);
        config["glossary"] = "terms.json".into();
        folder.write(CONFIG, config.to_string());
        folder.write("terms.json", "{}");
        folder.write(broken, "{\n\n<<<<<<< HEAD\n}\n");
        let before = folder.snapshot();
        let ended = Process::run(&mut folder.command(&upstream.url(), &["sync"]), b"");
        assert!(matches!(ended.code, Some(1 | 2)), "{broken}: {ended:?}");
        assert_holds(&(ended.stdout + &ended.stderr), &[broken, "line 3"]);
        assert_eq!((folder.snapshot(), upstream.connections()), (before, 0), "{broken}");
    }
}

#[test]
fn a_server_starts_on_a_bad_config_and_says_what_is_wrong() {
    let (upstream, folder) = (Upstream::start(healthy), Folder::project(&source()));
    folder.write("other.json", folder.read(CONFIG));
    folder.write("../outside/config.json", folder.read(CONFIG));
    folder.write(CONFIG, "{ \"sourceLocale\": 1 }");
    let server =
        |more: &[&str]| folder.command(&upstream.url(), &[&["--project", "."], more].concat());
    let status = Stdio::start(&mut server(&[])).call("status_check", json!({}));
    assert_fails(status, "CONFIG_INVALID", &[CONFIG, "sourceLocale"]);
    assert_serves(&mut Server::start(&mut server(&["serve"])));
    assert_serves(&mut Stdio::start(&mut server(&["--config", "absent.json"])));
    assert_holds(
        &exits(2, &mut server(&["--config", "../outside/config.json"])).stderr,
        &["outside"],
    );
    let snapshot =
        Stdio::start(&mut server(&["--config", "other.json"])).call("project_snapshot", json!({}));
    assert_eq!(snapshot.unwrap()["configSource"], "other.json");
}

#[test]
fn files_as_editors_save_them_work_like_clean_ones() {
    let upstream = Upstream::start(healthy);
    let saved =
        |text: String| format!("\u{feff}{}", text.replace("  ", "\t").replace('\n', "\r\n"));
    for target in ["", "\n", "\u{feff}{\r\n\t\"hi\": \"DE Hello {{name}}\"\r\n}"] {
        let folder = Folder::project(&source());
        for path in [CONFIG, ENGLISH] {
            folder.write(path, saved(folder.read(path)));
        }
        folder.write(GERMAN, target);
        succeeds(&mut folder.command(&upstream.url(), &["sync"]));
        let written = folder.read(GERMAN);
        assert_eq!(written.trim_start_matches('\u{feff}').parse::<Value>().unwrap(), german());
        assert!(target.len() < 2 || written == saved(format!("{:#}", german())), "{written:?}");
    }
}

#[test]
fn a_pattern_a_locale_or_a_link_cannot_lead_out() {
    let upstream = Upstream::start(healthy);
    let ways: [fn(&Folder); 5] = [
        |folder| folder.write(CONFIG, folder.read(CONFIG).replace("locales/", "../outside/")),
        |folder| {
            folder.write(CONFIG, folder.read(CONFIG).replace("\"de\"", "\"../../outside/de\""))
        },
        |folder| folder.link(GERMAN, "../../outside/de.json"),
        |folder| folder.link(LOCK, "../outside/lock.json"),
        |folder| folder.link(".translations-local", "../outside"),
    ];
    for (way, lead_out) in ways.into_iter().enumerate() {
        let folder = Folder::project(&source());
        folder.write("../outside/en.json", source().to_string());
        lead_out(&folder);
        let before = folder.snapshot();
        let ended = Process::run(&mut folder.command(&upstream.url(), &["sync"]), b"");
        assert!(matches!(ended.code, Some(1 | 2)), "way {way}: {ended:?}");
        assert_eq!(folder.snapshot(), before, "way {way}");
    }
}

#[test]
fn on_wasmtime_project_dir_names_the_folder() {
    let (upstream, folder) = (Upstream::start(healthy), Folder::project(&source()));
    let mut server = Server::wasmtime(
        &PRECOMPILED,
        [
            "--allow-precompiled".into(),
            format!("--dir={}::/data", folder.path("").display()),
            format!("--env=LIBRETRANSLATE_URL={}", upstream.url()),
            "--env=PROJECT_DIR=/data".into(),
            "--env=ALLOW_SPEND=1".into(),
        ],
    );
    server.call("translation_translate_pending", json!({})).unwrap();
    assert_eq!(folder.json(GERMAN), german());
    assert_eq!(server.call("status_check", json!({})).unwrap()["inSync"], true);
}

#[test]
fn long_lists_come_in_pages_and_a_summary_gives_their_sizes() {
    let texts: Value = (0..450).map(|key| (word(key), format!("Text {}", word(key)))).collect();
    let (upstream, folder) = (Upstream::start(healthy), Folder::project(&texts));
    let mut client = folder.server(&upstream.url());
    let (mut keys, mut cursor) = (Vec::new(), Value::Null);
    for size in [200, 200, 50] {
        let mut page = client.call("status_diff", json!({ "cursor": cursor })).unwrap();
        let missing = items(&page["locales"][0]["missing"]);
        assert_eq!((missing.len(), &page["total"]), (size, &json!(450)));
        keys.extend_from_slice(missing);
        cursor = page["nextCursor"].take();
    }
    keys.dedup();
    assert_eq!((keys.len(), cursor), (450, Value::Null));
    let message = tool_call(1, "translation_translate_pending", json!({}));
    let german = crate::protocol::call_with_progress(&mut client, message)["locales"][0].take();
    assert_eq!(items(&german["translated"]).len(), 200);
    assert_eq!(german["counts"]["translated"], 450);
}
