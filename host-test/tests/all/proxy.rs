//! The usual proxy variables. LibreTranslate's name here resolves nowhere, so only the test's own
//! proxy can answer for it.

use crate::common::*;
use crate::tls::{TlsServer, make_certificate};
use host_test::*;
use serde_json::json;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

const CREDENTIALS: &str = "Basic YW5uOnBAc3M=";

#[test]
fn http_goes_through_the_proxy_with_its_whole_address() {
    let proxy = Upstream::start(healthy);
    let url = format!("http://ann:p%40ss@{}", proxy.address());
    for name in ["HTTP_PROXY", "http_proxy", "ALL_PROXY"] {
        assert_serves(&mut stdio("http://translate.invalid:5000", &[(name, &url)]));
        let sent = proxy.requests().pop().unwrap();
        assert_eq!(sent.path, "http://translate.invalid:5000/translate");
        assert_eq!(sent.headers.get("proxy-authorization"), Some(CREDENTIALS));
    }
}

#[test]
fn https_goes_through_a_tunnel_and_the_certificate_is_still_checked() {
    let folder = Folder::with(&[("languages", r#"[{"code":"en"}]"#)]);
    make_certificate(&folder, "server", "DNS:translate.invalid", false);
    let server = TlsServer::start(&folder, "server");

    let roots = folder.path("server.pem");
    for (host, is_accepted) in [("translate.invalid", true), ("other.invalid", false)] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = format!("http://ann:p%40ss@{}", listener.local_addr().unwrap());
        let target = server.address.clone();
        let tunnel = thread::spawn(move || tunnel(&listener, &target));
        let settings = [("HTTPS_PROXY", &*proxy), ("SSL_CERT_FILE", roots.to_str().unwrap())];
        let outcome = stdio(&format!("https://{host}"), &settings).call("languages", json!({}));
        assert_eq!(outcome.is_ok(), is_accepted, "{outcome:?}");
        assert_holds(&tunnel.join().unwrap(), &[&format!("CONNECT {host}:443 "), CREDENTIALS]);
    }
}

/// Joins one client to `target`, whatever it asks for, and gives the head of its request.
fn tunnel(listener: &TcpListener, target: &str) -> String {
    let (mut client, _) = listener.accept().unwrap();
    let lines = BufReader::new(&client).lines().map(Result::unwrap);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let server = TcpStream::connect(target).unwrap();
    client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
    for (from, to) in [(&client, &server), (&server, &client)] {
        let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
        thread::spawn(move || {
            _ = io::copy(&mut from, &mut to);
            to.shutdown(std::net::Shutdown::Write)
        });
    }
    head.join("\n")
}

#[test]
fn a_failed_connection_says_whether_the_proxy_was_used() {
    let closed = ClosedPort::hold();
    let proxy = closed.url().replace("://", "://ann:secret-1@");
    let outcome =
        stdio("http://translate.invalid", &[("HTTP_PROXY", &proxy)]).call("languages", json!({}));
    assert!(!format!("{outcome:?}").contains("secret-1"));
    assert_fails(outcome, "PROVIDER_UNAVAILABLE", &[&closed.url(), "HTTP_PROXY was used"]);

    let refusing = Upstream::start(|_| Act::error(407, "Who are you?"));
    let mut client = stdio("https://translate.invalid", &[("HTTPS_PROXY", &refusing.url())]);
    client.send(&tool_call(1, "languages", json!({})));
    assert_fails(
        host_test::outcome(&client.receive()),
        "PROVIDER_UNAVAILABLE",
        &["proxy wants a user"],
    );

    let unused = Upstream::start(healthy);
    let outcome =
        stdio(&closed.url(), &[("HTTP_PROXY", &unused.url())]).call("languages", json!({}));
    assert_fails(outcome, "PROVIDER_UNAVAILABLE", &["skipped", "loopback"]);
    assert_eq!(unused.connections(), 0);
}

#[test]
fn the_first_log_line_says_which_way_requests_go() {
    let proxy = ClosedPort::hold();
    for (no_proxy, url, words) in [
        ("other.invalid", proxy.url(), "HTTPS_PROXY was used"),
        ("other.invalid, .team.invalid", proxy.url(), "NO_PROXY names this host"),
        ("*", proxy.url(), "NO_PROXY names this host"),
        ("", proxy.url().replace("http", "socks5"), "no http or https URL"),
        ("", proxy.url().replace("://", "://ann:123#secret-1@"), "percent-encoding"),
        ("", proxy.url().replace("://", "://ann:p@secret-1@"), "percent-encoding"),
    ] {
        let settings = [("HTTPS_PROXY", &*url), ("NO_PROXY", no_proxy)];
        let ended = exits(0, &mut configured("https://translate.team.invalid", &settings));
        assert_holds(&ended.stderr, &[words]);
        assert!(!ended.stderr.contains("secret-1") && !ended.stderr.contains("ann:"));
    }
}
