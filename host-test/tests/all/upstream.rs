//! What LibreTranslate receives, over HTTP and HTTPS.

use crate::common::*;
use crate::tls::{TlsServer, make_certificate};
use host_test::*;
use serde_json::json;
use std::sync::Barrier;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

on_hosts!(stdio: Stdio, wasmtime_serve: Wasmtime => [
    the_key_the_prefix_and_the_credentials_are_sent,
    several_requests_are_in_flight,
]);

fn the_key_the_prefix_and_the_credentials_are_sent(host: Host) {
    let upstream = Upstream::start(healthy);
    let url = format!("http://ann:p%40ss@{}/behind/proxy/", upstream.address());
    assert_serves(&mut *host.client(&url, &[("LIBRETRANSLATE_API_KEY", "the-key")]));
    let sent = &upstream.requests()[0];
    assert_eq!((&*sent.method, &*sent.path), ("POST", "/behind/proxy/translate"));
    assert_eq!(sent.json()["api_key"], "the-key");
    assert_eq!(sent.headers.get("authorization"), Some("Basic YW5uOnBAc3M="));
    assert_eq!(sent.headers.get("host"), Some(&*upstream.address().to_string()));
    assert_eq!(sent.headers.get("content-type"), Some("application/json"));
    assert_eq!(sent.headers.get("content-length"), Some(&*sent.body.len().to_string()));
    assert_eq!(sent.headers.get("transfer-encoding"), None);
}

fn several_requests_are_in_flight(host: Host) {
    let both = Barrier::new(2);
    let upstream = Upstream::start(move |request| {
        if request.json()["q"] != "Alone" {
            both.wait();
        }
        healthy(request)
    });
    let texts = json!({ "q": ["Alone", "Together", "Side by side"] });
    assert_eq!(host.client(&upstream.url(), &[]).call("detect", texts).unwrap()["inputCount"], 3);
}

#[test]
fn the_first_name_of_the_url_wins_and_an_empty_value_is_unset() {
    let [first, second] = [(); 2].map(|()| Upstream::start(healthy));
    let other_name = ("LIBRETRANSLATE_API_URL", &*second.url());
    assert_serves(&mut stdio(&first.url(), &[other_name, ("LIBRETRANSLATE_API_KEY", "")]));
    assert_eq!((first.connections(), second.connections()), (1, 0));
    assert_eq!(first.requests()[0].json().get("api_key"), None);
    assert_serves(&mut stdio("", &[other_name]));
    assert_eq!((first.connections(), second.connections()), (1, 1));
}

#[test]
fn connections_are_kept_and_a_restart_costs_no_call() {
    let mut upstream = Upstream::start(healthy);
    let mut client = stdio(&upstream.url(), &[]);
    (0..50).for_each(|_| assert_serves(&mut client));
    assert!(upstream.connections() < 25, "{} connections", upstream.connections());
    upstream.restart(std::time::Duration::from_millis(200));
    assert_serves(&mut client);
}

#[test]
fn a_brief_rate_limit_is_waited_out() {
    let has_refused = AtomicBool::new(false);
    let upstream = Upstream::start(move |request| match has_refused.swap(true, SeqCst) {
        false => Act::error(429, "Slowdown: 5 per 1 second"),
        true => healthy(request),
    });
    assert_serves(&mut stdio(&upstream.url(), &[]));
    assert_eq!(upstream.requests().len(), 2);
}

#[test]
fn https_needs_a_trusted_certificate_for_the_host() {
    let folder = Folder::with(&[("languages", r#"[{"code":"en","name":"English","targets":[]}]"#)]);
    for (name, host, is_ca) in [
        ("right", "IP:127.0.0.1", false),
        ("other", "DNS:other.invalid", false),
        ("ca", "IP:127.0.0.1", true),
    ] {
        make_certificate(&folder, name, host, is_ca);
    }
    for (served, trusted, cause) in [
        ("right", "right", None),
        ("right", "other", Some("SSL_CERT_FILE")),
        ("other", "other", Some("subjectAltName")),
        ("ca", "ca", Some("CA:FALSE")),
    ] {
        let server = TlsServer::start(&folder, served);
        let mut command = command(&format!("https://{}", server.address));
        command.env("SSL_CERT_FILE", folder.path(&format!("{trusted}.pem")));
        let outcome = Stdio::start(&mut command).call("languages", json!({}));
        match cause {
            None => assert_eq!(outcome.unwrap()["count"], 1),
            Some(cause) => {
                assert_fails(outcome, "PROVIDER_UNAVAILABLE", &["TLS", "certificate", cause])
            }
        }
    }
}
