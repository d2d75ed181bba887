//! An upstream that misbehaves costs one call, which says what to do.

use crate::common::*;
use host_test::*;
use serde_json::json;

on_hosts!(stdio: Stdio, serve: Serve, wasmtime_serve: Wasmtime => [
    an_upstream_that_is_down_is_named,
    a_broken_answer_costs_one_call,
    either_deadline_ends_a_hang_and_a_trickle,
    a_redirect_is_not_followed,
]);

fn an_upstream_that_is_down_is_named(host: Host) {
    let port = ClosedPort::hold();
    let mut client = host.client(&port.url(), &[]);
    for (tool, arguments) in [
        ("translate", to_german("Hi.")),
        ("detect", json!({ "q": "Hi." })),
        ("languages", json!({})),
    ] {
        let words = [&*format!("{}/{tool}", port.url()), "LIBRETRANSLATE_URL"];
        assert_fails(client.call(tool, arguments), "PROVIDER_UNAVAILABLE", &words);
    }
}

fn a_broken_answer_costs_one_call(host: Host) {
    let page = format!("<html>Bad Gateway{}</html>", " padding".repeat(1000));
    let reply = |status, body: &[u8]| Act::Reply(Response::new(status, body));
    let huge = json!({ "translatedText": "a".repeat(9 << 20) });
    let (down, invalid) = ("PROVIDER_UNAVAILABLE", "INVALID_RESPONSE");
    let cases = [
        (Act::HangUp, down, "try again"),
        (Act::CutOff, down, "try again"),
        (reply(502, page.as_bytes()), down, "502"),
        (reply(200, page.as_bytes()), invalid, "LIBRETRANSLATE_URL"),
        (reply(200, b""), invalid, "LIBRETRANSLATE_URL"),
        (reply(200, b"{\"translatedText\":\"\xff\"}"), invalid, "LIBRETRANSLATE_URL"),
        (reply(200, &[b'['; 100_000]), invalid, "LIBRETRANSLATE_URL"),
        (Act::json(200, &json!({ "result": "Hallo" })), invalid, "Hallo"),
        (Act::json(200, &json!({ "translatedText": ["a", "b"] })), invalid, "shape"),
        (Act::json(200, &huge), invalid, "larger"),
        (
            Act::error(400, "Please contact the operator to get an API key"),
            "MISSING_API_KEY",
            "LIBRETRANSLATE_API_KEY",
        ),
        (Act::error(403, "Invalid API key"), "AUTH_FAILED", "LIBRETRANSLATE_API_KEY"),
        (Act::error(429, "Slowdown: 1 per 1 hour"), "RATE_LIMITED", "1 per 1 hour"),
        (Act::error(500, "The model broke"), down, "The model broke"),
    ];
    let acts = cases.clone();
    let upstream = Upstream::start(move |request| {
        let asked =
            (0..).zip(&acts).find(|(at, _)| request.json()["q"] == format!("Case {}", word(*at)));
        asked.map_or_else(|| healthy(request), |(_, (act, ..))| act.clone())
    });
    let mut client = host.client(&upstream.url(), &[]);
    for (at, (_, code, words)) in cases.into_iter().enumerate() {
        let outcome = client.call("translate", to_german(&format!("Case {}", word(at))));
        assert!(outcome.as_ref().is_err_and(|failure| failure.error.len() < 600), "case {at}");
        assert_fails(outcome, code, &[words, "/translate"]);
        assert_serves(&mut *client);
    }
}

fn either_deadline_ends_a_hang_and_a_trickle(host: Host) {
    for setting in ["LIBRETRANSLATE_TIMEOUT_MS", "CALL_TIMEOUT_MS"] {
        for act in [Act::Hang, Act::Trickle] {
            let upstream = faulty_on("Slow", act);
            let mut client = host.client(&upstream.url(), &[(setting, "500")]);
            assert_fails(client.call("translate", to_german("Slow.")), "TIMEOUT", &[setting]);
            eventually("the request is dropped", || upstream.hanging() == 0);
        }
    }
}

fn a_redirect_is_not_followed(host: Host) {
    let elsewhere = Upstream::start(healthy);
    for location in [format!("{}/translate", elsewhere.url()), "/moved/translate".into()] {
        let moved = Response::new(307, "").with("Location", &location);
        let upstream = Upstream::start(move |_| Act::Reply(moved.clone()));
        let outcome = host.client(&upstream.url(), &[]).call("translate", to_german("Hi."));
        assert_fails(outcome, "PROVIDER_UNAVAILABLE", &["307", &location, "LIBRETRANSLATE_URL"]);
        assert_eq!((upstream.requests().len(), elsewhere.connections()), (1, 0));
    }
}

#[test]
fn when_time_runs_out_no_part_is_passed_off_as_whole() {
    let upstream = faulty_on("fr", Act::Hang);
    let mut client = stdio(&upstream.url(), &[("CALL_TIMEOUT_MS", "3000")]);
    let batch = json!({ "q": ["One."], "source": "en", "targets": ["de", "fr"] });
    let result = client.call("translate_batch", batch).unwrap();
    assert_eq!(result["results"][0]["translations"], json!(["DE One."]));
    assert_eq!(result["remaining"], json!([{ "target": "fr", "from": 0 }]));

    let outcome = client.call("translate", to_german(&(long_text() + "A fresh line.")));
    assert_fails(outcome, "TIMEOUT", &["of 301", "libretranslate-mcp translate --to de"]);
}
