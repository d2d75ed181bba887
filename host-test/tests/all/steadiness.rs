//! `serve` under load, with idle clients, at its end, and as one of several replicas.

use crate::common::*;
use crate::protocol::{initialize, stateless};
use host_test::*;
use serde_json::json;
use std::net::TcpStream;

const MAX_CALLS_IN_FLIGHT: usize = 256;
const NO_DEADLINE: Settings = &[("CALL_TIMEOUT_MS", "0"), ("LIBRETRANSLATE_TIMEOUT_MS", "600000")];

fn begin(server: &Server, text: &str) -> Connection {
    let mut connection = server.connect();
    connection.write(&Request::mcp(translation(1, text).to_string()).to_bytes()).unwrap();
    connection
}

#[test]
fn past_its_limit_serve_answers_503_while_health_answers() {
    let upstream = faulty_on("Wait", Act::Hang);
    let settings = [NO_DEADLINE, &[("LIBRETRANSLATE_CONCURRENCY", "512")]].concat();
    let mut server = Host::Serve.server(&upstream.url(), &settings);
    let text = |call| format!("Wait for {}.", word(call));
    let mut calls = Vec::new();
    // In steps that fit a listener's backlog.
    while calls.len() < MAX_CALLS_IN_FLIGHT {
        calls.extend((calls.len()..).take(32).map(|call| begin(&server, &text(call))));
        eventually("all are in flight", || upstream.hanging() == calls.len());
    }
    let refused = begin(&server, "One too many.").response().unwrap();
    assert_eq!(refused.status, 503);
    assert!(refused.headers.get("retry-after").unwrap().parse::<u32>().unwrap() > 0);
    assert_eq!(server.send(&Request::new("GET", "/health")).status, 200);
    upstream.release();
    for (call, connection) in calls.iter_mut().enumerate() {
        assert_translated(&connection.response().unwrap().json(), &text(call));
    }
    assert_serves(&mut server);
}

#[test]
fn a_client_that_leaves_stops_its_request() {
    let upstream = faulty_on("Wait", Act::Hang);
    let mut server = Host::Serve.server(&upstream.url(), NO_DEADLINE);
    let call = begin(&server, "Wait.");
    eventually("the call hangs", || upstream.hanging() == 1);
    drop(call);
    eventually("the upstream sees its connection close", || upstream.hanging() == 0);
    assert_serves(&mut server);
}

#[test]
fn idle_and_slow_clients_are_dropped_but_a_long_call_is_not() {
    let upstream = faulty_on("Wait", Act::Hang);
    let mut server = Host::Serve.server(&upstream.url(), NO_DEADLINE);
    let mut long = begin(&server, "Wait.");
    let [mut silent, mut finished, mut dripping] = [(); 3].map(|()| server.connect());
    assert_serves(&mut finished);
    dripping.write(b"POST /mcp HTTP/1.1\r\nX-Slow: ").unwrap();
    eventually("the dripping client is dropped", || dripping.write(b"a").is_err());
    silent.rest();
    finished.rest();
    upstream.release();
    assert_translated(&long.response().unwrap().json(), "Wait.");
    assert_serves(&mut server);
}

#[test]
fn sigterm_lets_running_calls_finish_and_a_second_signal_does_not() {
    for is_insistent in [false, true] {
        let upstream = faulty_on("Wait", Act::Hang);
        let mut server = Host::Serve.server(&upstream.url(), NO_DEADLINE);
        let (mut call, mut idle) = (begin(&server, "Wait."), server.connect());
        assert_serves(&mut idle);
        eventually("the call hangs", || upstream.hanging() == 1);
        server.process.signal("TERM");
        idle.rest();
        assert!(TcpStream::connect(server.address).is_err(), "it still accepts");
        if is_insistent {
            server.process.signal("INT");
        } else {
            upstream.release();
            assert_translated(&call.response().unwrap().json(), "Wait.");
        }
        assert_eq!(server.process.wait().code, Some(if is_insistent { 130 } else { 0 }));
    }
}

#[test]
fn two_replicas_behind_a_round_robin_proxy_serve_one_client() {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    let upstreams = [(); 2].map(|()| Upstream::start(healthy));
    let replicas = upstreams.each_ref().map(|upstream| Host::Serve.server(&upstream.url(), &[]));
    let (addresses, turn) =
        (replicas.each_ref().map(|replica| replica.address), AtomicUsize::new(0));
    let proxy = Upstream::start(move |request| {
        let mut response = Connection::open(addresses[turn.fetch_add(1, SeqCst) % 2]).send(request);
        response.headers.remove("transfer-encoding");
        Act::Reply(response)
    });
    let mut client = Connection::open(proxy.address());
    assert_eq!(client.reply(&initialize("2025-11-25"))["result"]["protocolVersion"], "2025-11-25");
    let notice = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
    assert_eq!(client.send(&Request::mcp(notice.to_string())).status, 202);
    assert_eq!(client.ask("tools/list", json!({})), client.ask("tools/list", json!({})));
    (0..4).for_each(|_| assert_serves(&mut client));
    for id in 0..4 {
        assert_translated(&client.reply(&stateless(translation(id, "Hello."))), "Hello.");
    }
    assert_eq!(upstreams.each_ref().map(|upstream| upstream.requests().len()), [4, 4]);
}

#[test]
fn transport_http_serves_on_loopback_and_a_bad_port_is_named() {
    let upstream = Upstream::start(healthy);
    let mut server = Server::start(&mut configured(&upstream.url(), &[("TRANSPORT", "http")]));
    assert_eq!(server.address.ip().to_string(), "127.0.0.1");
    assert_serves(&mut server);
    for port in ["eighty", &server.address.port().to_string()] {
        let ended = exits(2, command(&upstream.url()).arg("serve").env("PORT", port));
        assert_holds(&ended.stderr, &["PORT"]);
    }
}

#[test]
fn a_client_that_never_reads_is_dropped() {
    let upstream = Upstream::start(healthy);
    let mut server = Host::Serve.server(&upstream.url(), &[]);
    let mut deaf = server.connect();
    deaf.stream().set_write_timeout(Some(std::time::Duration::from_secs(1))).unwrap();
    // The id comes back, so the answers soon fill the socket's buffers.
    let bulky = Request::mcp(request("a".repeat(500_000), "ping", json!({})).to_string());
    eventually("the server's writes stall", || deaf.write(&bulky.to_bytes()).is_err());
    assert_serves(&mut server);
    eventually("it is dropped", || {
        deaf.write(b" ").is_err_and(|error| error.kind() != std::io::ErrorKind::WouldBlock)
    });
}
