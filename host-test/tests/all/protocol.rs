//! Both eras of the protocol, and progress, on each host.

use crate::common::*;
use host_test::*;
use serde_json::{Value, json};

on_hosts!(stdio: Stdio, serve: Serve, wasmtime_serve: Wasmtime => [
    each_handshake_version_is_spoken,
    the_stateless_version_needs_no_handshake,
    a_long_call_reports_rising_progress,
]);

const VERSION_KEY: &str = "io.modelcontextprotocol/protocolVersion";
const HANDSHAKES: [&str; 4] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];

pub fn stateless(mut message: Value) -> Value {
    message["params"]["_meta"] =
        json!({ VERSION_KEY: "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {} });
    message
}

pub fn initialize(version: &str) -> Value {
    let client = json!({ "name": "test", "version": "1" });
    let params = json!({ "protocolVersion": version, "capabilities": {}, "clientInfo": client });
    request(0, "initialize", params)
}

fn each_handshake_version_is_spoken(host: Host) {
    let upstream = Upstream::start(healthy);
    let mut client = host.client(&upstream.url(), &[]);
    for (asked, agreed) in
        HANDSHAKES.map(|v| (v, v)).into_iter().chain([("2030-01-01", HANDSHAKES[0])])
    {
        let result = client.reply(&initialize(asked))["result"].take();
        assert_eq!(result["protocolVersion"], agreed);
        assert_eq!(result["serverInfo"]["name"], "libretranslate-mcp");
        assert!(result["capabilities"]["tools"].is_object());
    }
    assert_eq!(client.reply(&ping())["result"], json!({}));
    assert_eq!(client.ask("resources/list", json!({}))["error"]["code"], -32601);
    assert_eq!(client.reply(&tool_call(1, "no_such_tool", json!({})))["error"]["code"], -32602);
    assert!(client.ask("tools/list", json!({}))["result"]["tools"].is_array());
    assert_eq!(upstream.connections(), 0, "start-up must not wait for LibreTranslate");
    for id in [json!(0), json!(-1), json!(9_007_199_254_740_993_u64), json!(""), json!("ü\"\n")] {
        assert_translated(&client.reply(&translation(id, "Hello.")), "Hello.");
    }
}

fn the_stateless_version_needs_no_handshake(host: Host) {
    let upstream = Upstream::start(healthy);
    let mut client = host.client(&upstream.url(), &[]);
    let called = client.reply(&stateless(translation(1, "Hello.")));
    assert_translated(&called, "Hello.");
    assert_eq!(called["result"]["resultType"], "complete");

    let found = client.reply(&stateless(request(2, "server/discover", json!({}))))["result"].take();
    assert_eq!(found["supportedVersions"], json!([&["2026-07-28"], &HANDSHAKES[..]].concat()));
    let list = client.reply(&stateless(request(3, "tools/list", json!({}))))["result"].take();
    assert!(list["ttlMs"].is_u64() && list["cacheScope"].is_string(), "{list}");

    let mut message = stateless(request(4, "tools/list", json!({})));
    message["params"]["_meta"][VERSION_KEY] = "2099-01-01".into();
    let error = client.reply(&message)["error"].take();
    assert_eq!(error["code"], -32022);
    assert_eq!(error["data"]["supported"], found["supportedVersions"]);
    message["params"]["_meta"] = json!({ VERSION_KEY: "2026-07-28" });
    assert_eq!(client.reply(&message)["error"]["code"], -32602);
}

/// Makes the call with a progress token, and checks the notifications before its reply.
pub fn call_with_progress(client: &mut dyn Client, mut message: Value) -> Value {
    message["params"]["_meta"]["progressToken"] = "watch".into();
    let mut notices = client.exchange(&message);
    let reply = notices.pop().unwrap();
    assert!(notices.len() > 1, "{notices:?} before {reply}");
    let mut before = -1.0;
    for notice in notices {
        assert_eq!(notice["method"], "notifications/progress");
        assert_eq!(notice["params"]["progressToken"], "watch");
        let [done, total] =
            ["progress", "total"].map(|name| notice["params"][name].as_f64().unwrap());
        assert!(before < done && done <= total, "{notice} after {before}");
        before = done;
    }
    outcome(&reply).unwrap()
}

fn a_long_call_reports_rising_progress(host: Host) {
    let upstream = Upstream::start(healthy);
    let mut client = host.client(&upstream.url(), &[]);
    let expected: String = long_text().lines().map(|line| translated(line, "de") + "\n").collect();
    let message = translation(1, &long_text());
    assert_eq!(client.exchange(&message).len(), 1, "no token, no notifications");
    for message in [message.clone(), stateless(message)] {
        assert_eq!(call_with_progress(&mut *client, message)["translatedText"], expected);
    }
}

#[test]
fn a_notification_of_any_length_is_one_line_on_stdio() {
    let upstream = Upstream::start(healthy);
    let token = "Grüße\n".repeat(20_000);
    let mut message = translation(1, "Hello there.");
    message["params"]["_meta"]["progressToken"] = token.clone().into();
    let messages = stdio(&upstream.url(), &[]).exchange(&message);
    let [notification, reply] = &messages[..] else { panic!("{} messages", messages.len()) };
    assert_eq!(notification["params"]["progressToken"], token);
    outcome(reply).unwrap();
}

#[test]
fn progress_arrives_while_the_call_still_runs() {
    let upstream = faulty_on("Last", Act::Hang);
    let mut message = translation(1, &(long_text() + "Last line."));
    message["params"]["_meta"]["progressToken"] = 1.into();

    let mut client = stdio(&upstream.url(), &[("CALL_TIMEOUT_MS", "0")]);
    client.send(&message);
    assert_eq!(client.receive()["method"], "notifications/progress");

    let server = Host::Serve.server(&upstream.url(), &[("CALL_TIMEOUT_MS", "0")]);
    let mut connection = server.connect();
    connection.write(&Request::mcp(message.to_string()).to_bytes()).unwrap();
    eventually("an event arrives and both calls wait", || {
        let mut seen = [0; 4096];
        connection.stream().peek(&mut seen).unwrap();
        String::from_utf8_lossy(&seen).contains("notifications/progress") && upstream.hanging() == 2
    });
}
