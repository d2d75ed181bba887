//! What an operator relies on: `/ready`, the log, retries, and settings that stop the start.

use crate::common::*;
use host_test::*;
use serde_json::{Map, Value, json};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

on_hosts!(serve: Serve, wasmtime_serve: Wasmtime => [
    ready_follows_libretranslate_and_needs_no_token,
    each_call_gets_one_log_line_without_its_text,
]);

const TOKEN: Settings = &[("AUTH_TOKEN", "token-of-the-team")];

fn ready_follows_libretranslate_and_needs_no_token(host: Host) {
    let tries = AtomicUsize::new(0);
    let upstream = Upstream::start(move |request| match tries.fetch_add(1, SeqCst) {
        1 => Act::error(502, "Bad Gateway"),
        2 => Act::Hang,
        _ => healthy(request),
    });
    let server = host.server(&upstream.url(), TOKEN);
    let statuses = [(); 4].map(|()| server.send(&Request::new("GET", "/ready")).status);
    assert_eq!(statuses, [200, 503, 503, 200]);
}

fn each_call_gets_one_log_line_without_its_text(host: Host) {
    let upstream = faulty_on("Poison", Act::error(500, "Cannot translate Poison"));
    let server = host.server(&upstream.url(), TOKEN);
    for text in ["Private words.", "Poison."] {
        let request = Request::mcp(translation(1, text).to_string());
        server.send(&request.with("Authorization", "Bearer token-of-the-team"));
    }
    eventually("both are logged", || server.process.stderr().matches("outcome=").count() == 2);
    let log = server.process.stderr();
    let lines: Vec<_> = log.lines().filter(|line| line.contains("libretranslate-mcp")).collect();
    let [.., good, bad] = lines[..] else { panic!("{log}") };
    for (line, outcome) in [(good, "outcome=ok"), (bad, "outcome=PROVIDER_UNAVAILABLE")] {
        assert_holds(line, &["time=20", "tool=translate", "caller=token", "duration_ms=", outcome]);
    }
    assert!(!log.contains("Private") && !log.contains("Poison"), "{log}");
}

#[test]
fn under_load_each_answered_call_has_its_whole_line_even_if_the_server_is_killed() {
    const CLIENTS: usize = 16;
    const CALLS: usize = 50;
    let upstream = Upstream::start(healthy);
    let mut server = Host::Serve.server(&upstream.url(), &[]);
    std::thread::scope(|scope| {
        for number in 0..CLIENTS {
            let (mut client, mut call) = (server.connect(), translation(1, "Hello there."));
            if number % 2 == 0 {
                call["params"]["_meta"]["progressToken"] = "streams".into();
            }
            scope
                .spawn(move || (0..CALLS).for_each(|_| _ = outcome(&client.reply(&call)).unwrap()));
        }
    });
    server.process.signal("KILL");
    let log = server.process.wait().stderr;
    let is_whole = |line: &&str| {
        line.starts_with("libretranslate-mcp info: time=") && line.ends_with(" outcome=ok")
    };
    assert_eq!(log.lines().filter(is_whole).count(), CLIENTS * CALLS, "{log}");
}

#[test]
fn a_sync_outlasts_an_outage() {
    let entry = |key| (word(key), json!(format!("The message {}.", word(key))));
    let source: Value = (0..1500).map(entry).collect::<Map<_, _>>().into();
    let seen = AtomicUsize::new(0);
    let upstream = Upstream::start(move |request| match seen.fetch_add(1, SeqCst) {
        3..6 => Act::Reply(Response::new(502, "<html>Bad Gateway</html>")),
        9 => Act::HangUp,
        _ => healthy(request),
    });
    let folder = Folder::project(&source);
    succeeds(&mut folder.command(&upstream.url(), &["sync"]));
    assert_eq!(folder.json(GERMAN).as_object().unwrap().len(), 1500);
    assert!(upstream.requests().len() > 10);
}

#[test]
fn a_sync_stops_when_it_is_asked_to_wait_for_long() {
    let closed = Response::new(503, "Back soon").with("Retry-After", "3600");
    let upstream = Upstream::start(move |_| Act::Reply(closed.clone()));
    let folder = Folder::project(&json!({ "a": "One thing.", "b": "Another.", "c": "A third." }));
    exits(1, &mut folder.command(&upstream.url(), &["sync"]));
    assert_eq!(upstream.requests().len(), 1);
}

#[test]
fn a_maintenance_notice_is_written_to_no_key() {
    let upstream = Upstream::start(|_| Act::json(200, &json!("Service is under maintenance")));
    let folder = Folder::project(&json!({ "only": "One thing." }));
    let ended = exits(1, &mut folder.command(&upstream.url(), &["sync"]));
    assert_holds(&(ended.stdout + &ended.stderr), &["the same answer"]);
    assert!(!folder.json(GERMAN).to_string().contains("maintenance"));
}

#[test]
fn half_set_oauth_stops_serve_at_its_start() {
    let folder = Folder::with(&[("empty.json", r#"{"keys":[]}"#)]);
    let upstream = ClosedPort::hold();
    let issuer = ("OAUTH_ISSUER", "https://id.example.com");
    let resource = ("OAUTH_RESOURCE", "https://translate.example.com/mcp");
    let cases: [(Settings, &str); 6] = [
        (&[issuer], "OAUTH_RESOURCE"),
        (&[resource], "OAUTH_ISSUER"),
        (&[issuer, resource], "OAUTH_JWKS"),
        (&[issuer, resource, ("OAUTH_JWKS", r#"{"keys":[]}"#)], "OAUTH_JWKS"),
        (&[issuer, resource, ("OAUTH_JWKS_FILE", "absent.json")], "OAUTH_JWKS_FILE"),
        (&[issuer, resource, ("OAUTH_JWKS_FILE", "empty.json")], "OAUTH_JWKS_FILE"),
    ];
    for (settings, name) in cases {
        let mut serve = folder.command(&upstream.url(), &["serve"]);
        let ended = exits(2, serve.env("PORT", "0").envs(settings.iter().copied()));
        assert_holds(&ended.stderr, &[&format!("{name} must be")]);
    }
}
