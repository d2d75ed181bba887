//! Each status and header of the HTTP contract.

use crate::common::*;
use host_test::*;
use serde_json::json;

on_hosts!(serve: Serve, wasmtime_serve: Wasmtime => [
    health_needs_no_token_and_no_upstream,
    the_token_guards_mcp,
    only_listed_origins_get_cors,
    other_paths_and_methods_are_refused,
    the_body_is_capped_as_declared_and_as_read,
    a_request_gets_the_same_answer_however_its_body_arrives,
    a_caller_without_the_token_is_refused_before_its_body_comes,
    any_accept_header_gets_an_answer,
    headers_must_agree_with_a_stateless_request,
    a_slow_body_is_timed_out,
]);

fn pinging() -> Request {
    Request::mcp(ping().to_string())
}

fn health_needs_no_token_and_no_upstream(host: Host) {
    let upstream = Upstream::start(healthy);
    let settings = [("AUTH_TOKEN", "open-sesame"), ("MAX_BODY_BYTES", "4096")];
    let response =
        host.server(&upstream.url(), &settings).send(&Request::new("GET", "/health?a=b"));
    assert_eq!(response.status, 200);
    assert_eq!(response.headers.get("content-type"), Some("application/json"));
    let mut health = response.json();
    assert_holds(health["timestamp"].take().as_str().unwrap(), &["20", "T", "Z"]);
    let expected = json!({
        "status": "ok", "service": "libretranslate-mcp", "version": env!("CARGO_PKG_VERSION"),
        "transport": "http", "authEnabled": true, "libretranslateUrl": upstream.url(),
        "maxBodyBytes": 4096, "timestamp": null,
    });
    assert_eq!(health, expected);
    assert_eq!(upstream.connections(), 0);
}

fn the_token_guards_mcp(host: Host) {
    let upstream = Upstream::start(healthy);
    let server = host.server(&upstream.url(), &[("AUTH_TOKEN", "open-sesame")]);
    let call = Request::mcp(translation(1, "Hello.").to_string());
    let wrong =
        ["", "Bearer", "Bearer open", "Bearer open-sesame2", "Basic open-sesame", "open-sesame"];
    let wrong = wrong.map(|value| call.clone().with("Authorization", value));
    for request in wrong.iter().chain([&call]) {
        let response = server.send(request);
        assert_eq!(response.status, 401, "{:?}", request.headers);
        assert!(response.headers.get("www-authenticate").unwrap().starts_with("Bearer"));
        assert!(!response.text().contains("open-sesame"));
    }
    assert_eq!(upstream.connections(), 0);
    for right in ["Bearer open-sesame", "bearer open-sesame"] {
        assert_translated(
            &server.send(&call.clone().with("Authorization", right)).json(),
            "Hello.",
        );
    }
}

fn only_listed_origins_get_cors(host: Host) {
    const LISTED: &str = "https://app.example";
    let upstream = Upstream::start(healthy);
    let origins = ("ALLOWED_ORIGINS", "https://other.example, https://app.example/");
    let server = host.server(&upstream.url(), &[origins, ("AUTH_TOKEN", "open-sesame")]);
    let answer = |request: Request, origin: &str| {
        let response = server.send(&request.with("Origin", origin));
        (response.status, response.headers.get("access-control-allow-origin").map(String::from))
    };
    let call = || pinging().with("Authorization", "Bearer open-sesame");
    let preflight = || {
        Request::new("OPTIONS", "/mcp")
            .with("Access-Control-Request-Method", "POST")
            .with("Access-Control-Request-Headers", "authorization, mcp-name")
    };
    assert_eq!(answer(call(), LISTED), (200, Some(LISTED.into())));
    assert_eq!(answer(pinging(), LISTED), (401, Some(LISTED.into())));
    assert_eq!(answer(preflight(), LISTED), (204, Some(LISTED.into())));
    let allowed = server.send(&preflight().with("Origin", LISTED)).headers;
    assert_holds(
        allowed.get("access-control-allow-headers").unwrap(),
        &["authorization", "mcp-name"],
    );
    assert_holds(allowed.get("access-control-allow-methods").unwrap(), &["POST"]);
    assert_eq!(allowed.get("vary"), Some("Origin"));

    for loopback in ["http://localhost:3000", "http://127.0.0.1", "http://[::1]:8080"] {
        assert_eq!(answer(call(), loopback), (200, None), "{loopback}");
        assert_eq!(answer(preflight(), loopback), (401, None), "{loopback}");
    }
    for foreign in [
        "null",
        "http://app.example",
        "https://app.example:8443",
        "https://app.example.evil.example",
        "http://localhost.evil.example",
        "http://evil.example@localhost",
    ] {
        assert_eq!(answer(call(), foreign), (403, None), "{foreign}");
        assert_eq!(answer(preflight(), foreign), (403, None), "{foreign}");
    }
}

fn other_paths_and_methods_are_refused(host: Host) {
    let upstream = Upstream::start(healthy);
    let server = host.server(&upstream.url(), &[]);
    for path in ["/", "/mcp/x", "/mcpx", "/sse", "/.well-known/oauth-protected-resource"] {
        assert_eq!(server.send(&Request::new("POST", path)).status, 404, "{path}");
    }
    for method in ["GET", "PUT", "DELETE", "PATCH", "OPTIONS", "BREW"] {
        let response = server.send(&Request::new(method, "/mcp"));
        assert_eq!(
            (response.status, response.headers.get("allow")),
            (405, Some("POST")),
            "{method}"
        );
    }
    let broken = server.send(&Request::mcp("{\"jsonrpc\":"));
    assert_eq!((broken.status, &broken.json()["error"]["code"]), (400, &json!(-32700)));
    let notice = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
    let accepted = server.send(&Request::mcp(notice.to_string()));
    assert_eq!((accepted.status, accepted.body.len()), (202, 0));
}

fn the_body_is_capped_as_declared_and_as_read(host: Host) {
    let upstream = Upstream::start(healthy);
    let mut server = host.server(&upstream.url(), &[("MAX_BODY_BYTES", "1000")]);
    for (size, status) in [(1000, 200), (1001, 413)] {
        let body = format!("{:size$}", ping().to_string());
        assert_eq!(server.send(&Request::mcp(&*body)).status, status, "{size} declared");
        let (first, second) = body.split_at(600);
        let chunks = [first, second, ""].map(|chunk| format!("{:x}\r\n{chunk}\r\n", chunk.len()));
        let chunked = Request::mcp(chunks.concat()).with("Transfer-Encoding", "chunked");
        assert_eq!(server.send(&chunked).status, status, "{size} chunked");
    }
    // Neither body ever ends, so the refusal cannot have waited for it.
    let endless = format!("fffff\r\n{}", " ".repeat(2000));
    for request in [
        Request::mcp("").with("Content-Length", "99999999999"),
        Request::mcp(endless).with("Transfer-Encoding", "chunked"),
    ] {
        let response = server.send(&request);
        assert_eq!(response.status, 413);
        assert_holds(&response.text(), &["MAX_BODY_BYTES"]);
    }
    assert_serves(&mut server);
}

fn a_request_gets_the_same_answer_however_its_body_arrives(host: Host) {
    const ORIGIN: &str = "https://app.example.com";
    let upstream = Upstream::start(healthy);
    let mut server = host.server(&upstream.url(), &[("ALLOWED_ORIGINS", ORIGIN)]);
    let notification = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
    let bodies =
        [translation(1, "Grüße, 世界.").to_string(), notification.to_string(), "{]".into()];
    for (body, status) in bodies.iter().zip([200, 202, 400]) {
        let request = Request { path: "/mcp?a=b".into(), ..Request::mcp(&**body) };
        let bytes = request.with("Origin", ORIGIN).to_bytes();
        let [whole, parted @ ..] = [0, 1, body.len()].map(|late_bytes| {
            let (early, late) = bytes.split_at(bytes.len() - late_bytes);
            let mut connection = server.connect();
            connection.write(early).unwrap();
            // Meanwhile the server takes up what has come.
            assert_serves(&mut server);
            connection.write(late).unwrap();
            let response = connection.response().unwrap();
            let headers = ["content-type", "access-control-allow-origin", "vary"]
                .map(|name| response.headers.get(name).map(String::from));
            (response.status, response.text(), headers)
        });
        assert_eq!((whole.0, whole.2[1].as_deref()), (status, Some(ORIGIN)));
        assert_eq!(parted, [whole.clone(), whole]);
    }
}

fn a_caller_without_the_token_is_refused_before_its_body_comes(host: Host) {
    let upstream = Upstream::start(healthy);
    let server = host.server(&upstream.url(), &[("AUTH_TOKEN", "open-sesame")]);
    let unfinished = |start| Request::mcp(start).with("Content-Length", "100");
    for request in [unfinished(""), unfinished("{"), unfinished("").with("Expect", "100-continue")]
    {
        assert_eq!(server.send(&request).status, 401, "{request:?}");
    }
}

fn any_accept_header_gets_an_answer(host: Host) {
    let upstream = Upstream::start(healthy);
    let server = host.server(&upstream.url(), &[]);
    let (plain, mut watched) = (translation(1, "Hello."), translation(1, "Hello."));
    watched["params"]["_meta"] = json!({ "progressToken": 7 });
    let (json, stream) = ("application/json", "text/event-stream");
    for (message, accept, kind) in [
        (&plain, None, json),
        (&plain, Some("*/*"), json),
        (&plain, Some("text/html"), json),
        (&plain, Some("application/json, text/event-stream"), json),
        (&watched, None, json),
        (&watched, Some(json), json),
        (&watched, Some("application/json, text/event-stream"), stream),
    ] {
        let mut request = Request::mcp(message.to_string());
        request.headers.remove("Accept");
        accept.inspect(|accept| request.headers.set("Accept", accept));
        let response = server.send(&request);
        assert_eq!((response.status, response.headers.get("content-type")), (200, Some(kind)));
        assert_eq!(response.headers.get("mcp-session-id"), None);
        assert_translated(response.messages().last().unwrap(), "Hello.");
    }
}

fn headers_must_agree_with_a_stateless_request(host: Host) {
    let upstream = Upstream::start(healthy);
    let server = host.server(&upstream.url(), &[]);
    let message = crate::protocol::stateless(translation(1, "Hello."));
    let right = Request::mcp(message.to_string())
        .with("MCP-Protocol-Version", "2026-07-28")
        .with("Mcp-Method", "tools/call")
        .with("Mcp-Name", "translate");
    for (name, other) in [
        ("MCP-Protocol-Version", "2025-11-25"),
        ("Mcp-Method", "tools/list"),
        ("Mcp-Name", "detect"),
    ] {
        let mut without = right.clone();
        without.headers.remove(name);
        for request in [without, right.clone().with(name, other)] {
            let response = server.send(&request);
            assert_eq!((response.status, &response.json()["error"]["code"]), (400, &json!(-32020)));
        }
    }
    assert_eq!(server.send(&pinging().with("MCP-Protocol-Version", "1999-01-01")).status, 400);
    assert_eq!(upstream.connections(), 0);
    assert_translated(&server.send(&right).json(), "Hello.");
}

fn a_slow_body_is_timed_out(host: Host) {
    let upstream = Upstream::start(healthy);
    let mut server = host.server(&upstream.url(), &[]);
    let mut slow = server.connect();
    slow.write(&Request::mcp("{").with("Content-Length", "100000").to_bytes()).unwrap();
    assert_serves(&mut server);
    // It keeps sending, so only a deadline on the whole body can end it.
    slow.stream().set_read_timeout(Some(std::time::Duration::from_millis(700))).unwrap();
    eventually("the slow sender is answered", || {
        slow.write(b" ").unwrap();
        slow.stream().peek(&mut [0]).is_ok()
    });
    slow.stream().set_read_timeout(Some(PATIENCE)).unwrap();
    assert_eq!(slow.response().unwrap().status, 408);
}

#[test]
fn on_wasmtime_a_bad_setting_stops_mcp_from_serving() {
    let upstream = Upstream::start(healthy);
    let server = Host::Wasmtime.server(&upstream.url(), &[("MAX_BODY_BYTES", "plenty")]);
    let response = server.send(&pinging());
    assert_eq!(response.status, 500);
    assert_holds(&response.text(), &["MAX_BODY_BYTES"]);
}
