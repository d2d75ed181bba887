//! Seeded mutations of good requests. `FUZZ_SEED` picks another series.

use crate::common::*;
use crate::protocol::{initialize, stateless};
use fastrand::Rng;
use host_test::*;
use serde_json::{Value, json};
use std::net::Shutdown;

const ROUNDS: usize = 2000;
const INTERNAL_ERROR: i32 = -32603;

fn random() -> Rng {
    Rng::with_seed(std::env::var("FUZZ_SEED").map_or(1, |seed| seed.parse().unwrap()))
}

fn good_message(random: &mut Rng) -> Value {
    let rich = json!({
        "q": "<b>Hi</b> {n, plural, one {# ü} other {# *b*}} %s", "target": "de", "source": "auto",
        "format": random.choice(["text", "html", "markdown"]), "alternatives": 0, "raw": false,
        "glossary": [{ "term": "Hi", "translation": "Tag" }],
    });
    let mut message = match random.u8(..6) {
        0 => initialize("2025-06-18"),
        1 => stateless(request(1, "server/discover", json!({}))),
        2 => tool_call(1, "detect", json!({ "q": ["Hi", "Grüße"] })),
        3 => tool_call(1, "translate_batch", json!({ "q": ["Hi"], "targets": ["de", "fr"] })),
        _ => tool_call(1, "translate", rich),
    };
    message["params"]["_meta"]["progressToken"] = 1.into();
    message
}

fn swap_a_value(random: &mut Rng, value: &mut Value) {
    let children: Vec<_> = match value {
        Value::Object(fields) => fields.values_mut().collect(),
        Value::Array(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    };
    if let Some(child) = random.choice(children).filter(|_| random.u8(..8) > 0) {
        return swap_a_value(random, child);
    }
    let odd = json!([
        null,
        true,
        0,
        -1,
        1.5,
        1e308,
        u64::MAX,
        "",
        " ",
        "\0",
        "[",
        "😀\u{202e}\u{301}",
        [],
        [[]],
        {},
        "é".repeat(300),
        [value],
        value.to_string(),
    ]);
    *value = random.choice(items(&odd)).unwrap().clone();
}

fn damage(random: &mut Rng, mut bytes: Vec<u8>) -> Vec<u8> {
    const PIECES: [&[u8]; 12] = [
        b"\"",
        b"\\",
        b"\\ud800",
        b"{",
        b"]",
        b"\xff",
        b"\0",
        b"\r\n",
        b":",
        b"%",
        b" ",
        b"99999999999999999999",
    ];
    for _ in 0..random.u8(1..4) {
        let start = random.usize(..=bytes.len());
        let end = bytes.len().min(start + random.usize(..6));
        let piece = match random.u8(..4) {
            0 => Vec::new(),
            1 => vec![random.u8(..)],
            2 => bytes[start..end].repeat(random.usize(2..200)),
            _ => random.choice(PIECES).unwrap().to_vec(),
        };
        bytes.splice(start..end, piece);
    }
    bytes
}

fn bad_message(random: &mut Rng) -> Vec<u8> {
    let mut message = good_message(random);
    if random.u8(..3) == 0 {
        return damage(random, message.to_string().into());
    }
    let part = if random.bool() { &mut message["params"] } else { &mut message };
    swap_a_value(random, part);
    message.to_string().into()
}

fn assert_sound(message: &Value, cause: &[u8]) {
    for message in message.as_array().map_or(std::slice::from_ref(message), Vec::as_slice) {
        let parts = ["result", "error", "method"].iter().filter_map(|part| message.get(part));
        let is_sound = message["jsonrpc"] == "2.0"
            && parts.count() == 1
            && message["error"]["code"] != INTERNAL_ERROR;
        assert!(is_sound, "{} got {message}", cause.escape_ascii());
    }
}

#[test]
fn no_line_traps_or_silences_the_server() {
    let (upstream, mut random) = (Upstream::start(healthy), random());
    let mut client = stdio(&upstream.url(), &[]);
    for _ in 0..ROUNDS {
        let mut line = bad_message(&mut random);
        line.retain(|&byte| byte != b'\n');
        client.write(&[&line[..], b"\n"].concat());
        let sent = serde_json::from_slice::<Value>(&line);
        let is_owed_a_reply = sent.as_ref().map_or(true, |sent| {
            let first = sent.get(0).unwrap_or(sent);
            first.get("id").is_some() || first["jsonrpc"] != "2.0" || !first["method"].is_string()
        });
        if is_owed_a_reply {
            let messages = std::iter::repeat_with(|| client.receive());
            let mut checked = messages.inspect(|message| assert_sound(message, &line));
            checked.find(|message| message.get("method").is_none());
        }
    }
    assert_serves(&mut client);
    assert_eq!(client.close(), [] as [Value; 0]);
}

#[test]
fn no_body_traps_the_server() {
    let (upstream, mut random) = (Upstream::start(healthy), random());
    let server = Host::Serve.server(&upstream.url(), &[]);
    let mut connection = server.connect();
    for _ in 0..ROUNDS {
        let request = Request::mcp(bad_message(&mut random));
        let response = connection.send(&request);
        assert!([200, 202, 400, 404].contains(&response.status), "{}", request.body.escape_ascii());
        if response.status != 202 {
            response.messages().iter().for_each(|message| assert_sound(message, &request.body));
        }
    }
    assert_serves(&mut connection);
}

#[test]
fn no_damaged_http_request_gets_a_server_error() {
    let (upstream, mut random) = (Upstream::start(healthy), random());
    let mut server =
        Host::Serve.server(&upstream.url(), &[("ALLOWED_ORIGINS", "https://a.example")]);
    let mut answered = 0;
    for _ in 0..ROUNDS {
        let mut request = Request::mcp(ping().to_string());
        if random.bool() {
            let chunks = format!("{:x}\r\n{}\r\n0\r\n\r\n", request.body.len(), ping());
            request = Request::mcp(chunks).with("Transfer-Encoding", "chunked");
        }
        request.method =
            random.choice(["POST", "POST", "POST", "OPTIONS", "GET", "CONNECT"]).unwrap().into();
        request.path =
            random.choice(["/mcp", "/mcp", "/mcp?a", "/health", "*", "localhost"]).unwrap().into();
        let request =
            request.with("Origin", "https://a.example").with("MCP-Protocol-Version", "2025-06-18");
        let (bytes, mut connection) = (damage(&mut random, request.to_bytes()), server.connect());
        _ = connection.write(&bytes);
        // A request that lacks its end gets no answer until we hang up.
        _ = connection.stream().set_read_timeout(Some(std::time::Duration::from_millis(20)));
        _ = connection.stream().peek(&mut [0]);
        _ = connection.stream().set_read_timeout(Some(PATIENCE));
        _ = connection.stream().shutdown(Shutdown::Write);
        let answer = connection.rest();
        assert_ne!(
            answer.get(9),
            Some(&b'5'),
            "{} got {}",
            bytes.escape_ascii(),
            answer.escape_ascii()
        );
        answered += usize::from(!answer.is_empty());
    }
    assert!(answered > ROUNDS / 10, "only {answered} were answered");
    assert_serves(&mut server);
    assert!(!server.process.stderr().contains("panicked"), "{}", server.process.stderr());
}
