//! Bad messages get a clear error, and the server goes on.

use crate::common::*;
use host_test::*;
use serde_json::{Value, json};

/// Each with the code and the id of its error.
fn bad_messages() -> Vec<(Vec<u8>, i32, Value)> {
    let deep =
        |open: &str, close: &str| format!("{}1{}", open.repeat(100_000), close.repeat(100_000));
    let with_params =
        |params: &str| format!(r#"{{"jsonrpc":"2.0","id":5,"method":"ping","params":{params}}}"#);
    let unparsed = [
        b"hello".into(),
        br#"{"jsonrpc":"2.0","id":1,"#.into(),
        b"{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"\xff\xfe\"}".into(),
        b"\0\0\0".into(),
        format!("{} {}", ping(), ping()).into(),
        deep("[", "]").into(),
        with_params(&deep("{\"a\":", "}")).into(),
    ];
    let invalid = [
        ("7", -32600, json!(null)),
        ("[]", -32600, json!(null)),
        (r#"{"id":2,"method":"ping"}"#, -32600, json!(2)),
        (r#"{"jsonrpc":"2.0","id":3,"method":4}"#, -32600, json!(3)),
        (r#"{"jsonrpc":"2.0","id":{},"method":"ping"}"#, -32600, json!(null)),
        (r#"{"jsonrpc":"2.0","id":4,"method":"tools/call"}"#, -32602, json!(4)),
        (&with_params("[1]"), -32602, json!(5)),
    ];
    let unparsed = unparsed.into_iter().map(|bytes| (bytes, -32700, Value::Null));
    unparsed.chain(invalid.map(|(text, code, id)| (text.into(), code, id))).collect()
}

#[test]
fn a_bad_line_gets_its_error() {
    let upstream = Upstream::start(healthy);
    let mut client = stdio(&upstream.url(), &[]);
    for (bytes, code, id) in bad_messages() {
        client.write(&[&bytes[..], b"\n"].concat());
        let reply = client.receive();
        assert_eq!((&reply["error"]["code"], &reply["id"]), (&json!(code), &id), "{reply}");
        assert_serves(&mut client);
    }
}

on_hosts!(serve: Serve, wasmtime_serve: Wasmtime => [a_bad_body_gets_its_error]);

fn a_bad_body_gets_its_error(host: Host) {
    let upstream = Upstream::start(healthy);
    let mut server = host.server(&upstream.url(), &[]);
    for (bytes, code, id) in bad_messages() {
        let response = server.send(&Request::mcp(bytes));
        let reply = response.json();
        assert_eq!((&reply["error"]["code"], &reply["id"]), (&json!(code), &id), "{reply}");
        assert_eq!(response.status, if code == -32602 { 200 } else { 400 });
        assert_serves(&mut server);
    }
}

#[test]
fn a_command_with_too_much_text_is_refused_before_anything_is_sent() {
    let upstream = Upstream::start(healthy);
    let mut command = configured(&upstream.url(), &[("MAX_BODY_BYTES", "1000")]);
    command.args(["translate", "--to", "de", &"Hello there. ".repeat(100)]);
    assert_holds(&exits(2, &mut command).stderr, &["MAX_BODY_BYTES", "1000"]);
    assert_eq!(upstream.connections(), 0);
}

#[test]
fn an_oversized_line_is_refused_under_its_id() {
    let upstream = Upstream::start(healthy);
    let mut client = stdio(&upstream.url(), &[("MAX_BODY_BYTES", "1000")]);
    for size in [1000, 3_000_000] {
        let id_first = translation("first", &"a, \"id\": 9, ".repeat(size / 10));
        let params = &id_first["params"];
        let id_last =
            json!({ "method": "tools/call", "params": params, "jsonrpc": "2.0", "id": 8 });
        for message in [&id_first, &id_last] {
            let error = client.reply(message)["error"].take();
            assert_holds(error["message"].as_str().unwrap(), &["MAX_BODY_BYTES", "1000"]);
        }
    }
    for (size, field) in [(1000, "result"), (1001, "error")] {
        client.write(format!("{:size$}\r\n", ping().to_string()).as_bytes());
        assert!(client.receive()[field].is_object(), "{size}");
    }
    assert_serves(&mut client);
}

#[test]
fn lines_may_come_in_pieces_with_a_bom_crlf_or_no_end() {
    let upstream = Upstream::start(healthy);
    let mut client = stdio(&upstream.url(), &[]);
    for byte in format!("\u{feff}{}\r\n\n \r\n", translation(1, "Grüße.")).bytes() {
        client.write(&[byte]);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    assert_translated(&client.receive(), "Grüße.");
    client.send(&json!({ "jsonrpc": "2.0", "method": "notifications/unknown" }));
    client.send(&json!({ "jsonrpc": "2.0", "id": 9, "result": {} }));
    client.write(ping().to_string().as_bytes());
    assert_eq!(client.close(), [json!({ "jsonrpc": "2.0", "id": 1, "result": {} })]);
}

#[test]
fn deeply_nested_text_never_traps() {
    let upstream = Upstream::start(healthy);
    let mut client = stdio(&upstream.url(), &[]);
    for (format, piece) in [
        ("html", "<div>"),
        ("html", "<b>"),
        ("markdown", "> "),
        ("markdown", "["),
        ("text", "{n, plural, other {"),
    ] {
        let text = piece.repeat(20_000) + "Hello.";
        let arguments = json!({ "q": text, "source": "en", "target": "de", "format": format });
        let reply = client.reply(&tool_call(1, "translate", arguments));
        assert!(reply["result"].is_object(), "{format} {piece}: {}", reply["error"]);
    }
}

#[test]
fn a_large_refused_body_does_not_cost_the_client_its_413() {
    let upstream = Upstream::start(healthy);
    let server = Host::Serve.server(&upstream.url(), &[]);
    assert_eq!(server.send(&Request::mcp(vec![b' '; 4 << 20])).status, 413);
}
