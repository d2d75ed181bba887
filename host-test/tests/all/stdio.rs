//! Calls side by side, cancellation, and the ways in which a stdio server ends.

use crate::common::*;
use host_test::*;
use serde_json::{Value, json};
use std::fs::File;

/// Only the test ends a call.
const NO_DEADLINE: Settings = &[("CALL_TIMEOUT_MS", "0"), ("LIBRETRANSLATE_TIMEOUT_MS", "600000")];

fn with_a_hanging_call() -> (Upstream, Stdio) {
    let upstream = faulty_on("Wait", Act::Hang);
    let mut client = stdio(&upstream.url(), NO_DEADLINE);
    client.send(&translation(7, "Wait."));
    eventually("the call hangs", || upstream.hanging() == 1);
    (upstream, client)
}

fn cancellation(id: Value) -> Value {
    json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": { "requestId": id } })
}

#[test]
fn calls_run_side_by_side_and_each_gets_its_own_answer() {
    let upstream = faulty_on("Wait", Act::Hang);
    let settings = [NO_DEADLINE, &[("LIBRETRANSLATE_CONCURRENCY", "64")]].concat();
    let mut client = stdio(&upstream.url(), &settings);
    let text = |id| format!("Wait for {}.", word(id));
    (0..20).for_each(|id| client.send(&translation(id, &text(id))));
    eventually("all are in flight", || upstream.hanging() == 20);
    assert_serves(&mut client);
    (20..200).for_each(|id| client.send(&translation(id, &text(id))));
    assert_eq!(client.reply(&request("ping", "ping", json!({})))["result"], json!({}));
    upstream.release();
    let mut replies: Vec<_> = (0..200).map(|_| client.receive()).collect();
    replies.sort_by_key(|reply| reply["id"].as_u64());
    for (id, reply) in replies.iter().enumerate() {
        assert_translated(reply, &text(id));
    }
}

#[test]
fn cancelling_a_call_stops_its_request_and_no_other() {
    let (upstream, mut client) = with_a_hanging_call();
    client.send(&translation("7", "Wait too."));
    eventually("both hang", || upstream.hanging() == 2);
    for id in [json!(99), json!(null), json!(7)] {
        client.send(&cancellation(id));
    }
    eventually("the upstream sees one connection close", || upstream.hanging() == 1);
    upstream.release();
    assert_translated(&client.receive(), "Wait too.");
    assert_serves(&mut client);
    assert_eq!(client.close(), [] as [Value; 0]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_server_sleeps_while_it_waits() {
    let (upstream, mut client) = with_a_hanging_call();
    eventually("it sleeps until LibreTranslate answers", || client.process.is_asleep());
    client.send(&cancellation(json!(7)));
    eventually("the call has ended", || upstream.hanging() == 0);
    eventually("it sleeps until the next message", || client.process.is_asleep());
}

#[test]
fn closed_stdin_lets_a_running_call_answer() {
    let upstream = Upstream::start(healthy);
    let input = format!("{}\n", translation(1, "Hello."));
    let ended = Process::run(&mut command(&upstream.url()), input.as_bytes());
    assert_eq!(ended.code, Some(0));
    assert_translated(&ended.stdout.parse().unwrap(), "Hello.");
}

#[test]
fn stdin_and_stdout_may_be_files() {
    let upstream = Upstream::start(healthy);
    let folder = Folder::with(&[("in", &format!("{}\n", translation(1, "Hello.")))]);
    let input = File::open(folder.path("in")).unwrap();
    let output = File::create(folder.path("out")).unwrap();
    let mut server = Process::connected(&mut command(&upstream.url()), input.into(), output.into());
    assert_eq!(server.wait().code, Some(0));
    assert_translated(&folder.read("out").parse().unwrap(), "Hello.");
}

#[test]
fn closed_stdin_ends_the_server_though_a_call_hangs() {
    let (_upstream, mut client) = with_a_hanging_call();
    let last = client.close();
    assert_eq!(
        (last.len(), &last[0]["id"], &last[0]["error"]["code"]),
        (1, &json!(7), &json!(-32603))
    );
    assert_eq!(client.process.wait().code, Some(0));
}

#[test]
fn a_signal_ends_the_server_cleanly() {
    for signal in ["TERM", "INT"] {
        let (upstream, mut client) = with_a_hanging_call();
        client.process.signal(signal);
        upstream.release();
        assert_translated(&client.receive(), "Wait.");
        assert_eq!(client.process.wait().code, Some(0), "{signal}");
    }
}

#[test]
fn a_second_interrupt_exits_130() {
    let (_upstream, mut client) = with_a_hanging_call();
    // Two of one kind may reach the process as one.
    client.process.signal("TERM");
    client.process.signal("INT");
    assert_eq!(client.process.wait().code, Some(130));
}

#[test]
fn a_bad_setting_ends_the_process_before_any_protocol() {
    let upstream = Upstream::start(healthy);
    let no_scheme = upstream.address().to_string();
    for (name, value) in [
        ("LIBRETRANSLATE_URL", &*no_scheme),
        ("LIBRETRANSLATE_TIMEOUT_MS", "0"),
        ("CALL_TIMEOUT_MS", "5s"),
        ("MAX_BODY_BYTES", "-1"),
        ("ALLOWED_ORIGINS", "*"),
        ("LOG_LEVEL", "loud"),
        ("ALLOW_SPEND", "maybe"),
        ("TRANSPORT", "pigeon"),
    ] {
        let input = format!("{}\n", ping());
        let ended = Process::run(command(&upstream.url()).env(name, value), input.as_bytes());
        assert_eq!((ended.code, &*ended.stdout), (Some(2), ""), "{name}");
        assert_holds(&ended.stderr, &[name]);
    }
}

#[test]
fn no_env_file_is_read() {
    let (upstream, folder) =
        (Upstream::start(healthy), Folder::with(&[(".env", "LIBRETRANSLATE_API_KEY=k\n")]));
    assert_serves(&mut folder.server(&upstream.url()));
    assert_eq!(upstream.requests()[0].json().get("api_key"), None);
}
