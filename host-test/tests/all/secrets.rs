//! No secret in any result or log, and no user's text in the log.

use crate::common::*;
use host_test::*;
use serde_json::json;

const SECRETS: [&str; 4] = ["key-of-ours", "token-of-ours", "hunter22", "YW5uOmh1bnRlcjIy"];
const SETTINGS: Settings =
    &[("LIBRETRANSLATE_API_KEY", SECRETS[0]), ("AUTH_TOKEN", SECRETS[1]), ("LOG_LEVEL", "debug")];
const KEY_SHAPED: &str = "sk-abcdefghij0123456789";

#[track_caller]
fn assert_no_secret(text: &str) {
    for secret in SECRETS.iter().chain([&KEY_SHAPED]) {
        assert!(!text.contains(secret), "{secret} is in {text}");
    }
}

/// Repeats all that it was sent: as a translation into French, and else as an error.
fn indiscreet() -> (Upstream, String) {
    let upstream = Upstream::start(|request| {
        let (body, credentials) = (request.json(), request.headers.get("authorization").unwrap());
        let words =
            format!("{} {credentials} hunter22 {KEY_SHAPED} {}", body["api_key"], body["q"]);
        match body["target"] == "fr" {
            true => Act::json(200, &json!({ "translatedText": words })),
            false => Act::error(500, &words),
        }
    });
    let url = format!("http://ann:hunter22@{}", upstream.address());
    (upstream, url)
}

on_hosts!(serve: Serve, wasmtime_serve: Wasmtime => [results_and_the_log_are_redacted]);

fn results_and_the_log_are_redacted(host: Host) {
    let (_upstream, url) = indiscreet();
    let mut server = host.server(&url, SETTINGS);
    let call = |message: serde_json::Value| {
        Request::mcp(message.to_string()).with("Authorization", "Bearer token-of-ours")
    };
    for request in [
        Request::new("GET", "/health"),
        call(translation(1, "Confidential words.")),
        call(tool_call(
            1,
            "translate",
            json!({ "q": "Confidential.", "target": "fr", "raw": true }),
        )),
        call(tool_call(1, "detect", json!({ "q": "Confidential words." }))),
        call(tool_call(1, "Confidential token-of-ours", json!({}))),
        call(tool_call(
            1,
            "translate",
            json!({ "q": "1", "target": "de", "Confidential key-of-ours": 1 }),
        )),
    ] {
        let answer = server.send(&request).text();
        assert_holds(&answer, &["[REDACTED]"]);
        assert_no_secret(&answer);
    }
    assert_eq!(server.send(&Request::new("GET", "/Confidential?token-of-ours")).status, 404);
    server.process.signal("KILL");
    let log = server.process.wait().stderr;
    assert_holds(&log, &["outcome=PROVIDER_UNAVAILABLE", "404"]);
    assert_no_secret(&log);
    assert!(!log.contains("Confidential"), "{log}");
}

#[test]
fn the_commands_print_no_secret() {
    let (_upstream, url) = indiscreet();
    for arguments in [&["doctor"][..], &["translate", "--to", "de", "Hello."]] {
        let ended = format!("{:?}", exits(1, configured(&url, SETTINGS).args(arguments)));
        assert_holds(&ended, &["[REDACTED]"]);
        assert_no_secret(&ended);
    }
    assert_no_secret(&exits(2, &mut configured(&format!("{url}/?key-of-ours"), &[])).stderr);
}

#[test]
fn a_key_shape_in_the_callers_own_text_is_kept() {
    let upstream = Upstream::start(healthy);
    let text = format!("Paste {KEY_SHAPED} here.");
    assert_translated(&stdio(&upstream.url(), &[]).reply(&translation(1, &text)), &text);
}

#[test]
fn stderr_gets_one_line_at_the_start_and_one_for_each_failure() {
    let upstream = faulty_on("Break", Act::error(503, "Confidential"));
    for (level, lines) in [("", 4), ("warn", 3), ("error", 0)] {
        let mut client = stdio(&upstream.url(), &[("LOG_LEVEL", level)]);
        assert_serves(&mut client);
        client.call("translate", to_german("Break, Confidential.")).unwrap_err();
        client.reply(&tool_call(1, "Confidential", json!({})));
        client.write(b"Confidential\n");
        client.close();
        let log = client.process.wait().stderr;
        assert_eq!(log.lines().count(), lines, "{log}");
        assert!(!log.contains("Confidential"), "{log}");
    }
}
