//! Passing faults, and instances that are not quite LibreTranslate.

use crate::runtime::Failure;
use crate::runtime::host::{Host, TransportError};
use crate::testing::{FakeHost, Outcome, Seen, answer, settings};
use serde_json::{Value, json};
use std::time::{Duration, SystemTime};

fn model(text: &str) -> String {
    text.replace('e', "é").replace('г', "к")
}

fn lines(count: usize) -> String {
    (0..count).map(|line| format!("Here is line {line}.\n")).collect()
}

fn translate(host: &FakeHost, text: &str, given: &[(&str, &str)]) -> Result<Value, Failure> {
    let arguments = json!({ "q": text, "source": "en", "target": "fr" });
    host.call_tool(&settings(given), "translate", arguments)
}

fn failing(status: u16, retry_after: &str) -> Outcome {
    let mut response = answer(status, json!({ "error": "Not now" }))?;
    if !retry_after.is_empty() {
        response.headers.add("retry-after", retry_after);
    }
    Ok(response)
}

/// Healthy, but from `start_ms` until `end_ms`.
fn with_outage(start_ms: u128, end_ms: u128, fault: impl Fn() -> Outcome + 'static) -> FakeHost {
    let script = move |seen: &Seen| {
        if (start_ms..end_ms).contains(&seen.at.as_millis()) {
            fault()
        } else {
            seen.answered_by(model)
        }
    };
    FakeHost::new(script).with_latency(Duration::from_millis(50))
}

#[test]
fn an_outage_costs_no_text() {
    let faults: [fn() -> Outcome; 5] = [
        || failing(502, ""),
        || failing(503, ""),
        || failing(504, ""),
        || Err(TransportError::Unreachable),
        || Err(TransportError::CutOff),
    ];
    for fault in faults {
        for (start_ms, end_ms) in [(0, 300), (60, 360), (60, 10_000)] {
            let host = with_outage(start_ms, end_ms, fault);
            let result = translate(&host, &lines(600), &[]).unwrap();
            assert_eq!(result["translatedText"], model(&lines(600)));
            assert!(host.now().as_millis() > end_ms);
        }
        for (tool, arguments) in
            [("detect", json!({ "q": ["One", "Two"] })), ("languages", json!({}))]
        {
            with_outage(0, 300, fault).call_tool(&settings(&[]), tool, arguments).unwrap();
        }
    }
}

#[test]
fn retry_after_is_waited_out_or_else_reported_at_once() {
    let in_ten_seconds = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(10));
    for status in [429, 503] {
        for retry_after in ["7".to_owned(), in_ten_seconds.clone()] {
            let host = with_outage(0, 1, move || failing(status, &retry_after));
            translate(&host, "Hello there.", &[]).unwrap();
            assert!(host.seen.borrow()[1].at >= Duration::from_secs(7));
        }
        let host = with_outage(0, 1, move || failing(status, "90"));
        assert!(translate(&host, "Hello there.", &[]).unwrap_err().error.contains("Not now"));
        assert!(host.now() < Duration::from_secs(1));
    }
}

#[test]
fn retries_end_within_the_deadline_and_name_the_fault() {
    let host = FakeHost::new(|_| failing(502, ""));
    let failure = translate(&host, "Hello there.", &[("CALL_TIMEOUT_MS", "1000")]).unwrap_err();
    assert_eq!((failure.code, host.seen.borrow().len()), ("PROVIDER_UNAVAILABLE", 3));
    assert!(host.now() < Duration::from_secs(1));
}

#[test]
fn a_timeout_is_not_retried() {
    let slowly = |host: FakeHost| host.with_latency(Duration::from_secs(10));
    let hurried = [("LIBRETRANSLATE_TIMEOUT_MS", "8000")];
    let host = slowly(FakeHost::translating(model));
    assert_eq!(translate(&host, "Hello there.", &hurried).unwrap_err().code, "TIMEOUT");
    let gateway = slowly(FakeHost::new(|_| failing(504, "")));
    translate(&gateway, "Hello there.", &[]).unwrap_err();
    assert_eq!((host.seen.borrow().len(), gateway.seen.borrow().len()), (1, 1));
}

#[test]
fn a_limit_of_zero_asks_for_a_key() {
    for (key, code) in [("", "MISSING_API_KEY"), ("not-the-key", "AUTH_FAILED")] {
        let host = FakeHost::new(|_| answer(429, json!({ "error": "Slowdown: 0 per 1 minute" })));
        let failure = translate(&host, "Hello.", &[("LIBRETRANSLATE_API_KEY", key)]).unwrap_err();
        assert_eq!((failure.code, host.seen.borrow().len()), (code, 1));
    }
}

#[test]
fn a_bare_string_is_a_translation_unless_every_text_gets_it() {
    let bare = FakeHost::new(|seen| answer(200, model(&seen.texts().join(" ")).into()));
    assert_eq!(translate(&bare, &lines(5), &[]).unwrap()["translatedText"], model(&lines(5)));

    let closed = FakeHost::new(|_| answer(200, "Service is under maintenance".into()));
    let failure = translate(&closed, &lines(5), &[]).unwrap_err();
    assert_eq!(failure.code, "INVALID_RESPONSE");
    assert!(failure.error.contains("the same answer"), "{}", failure.error);
}

#[test]
fn an_instance_may_count_bytes_and_take_no_arrays() {
    let host = FakeHost::new(|seen| {
        let error = match seen.body["q"].as_str().map(str::len) {
            None => "Json deserialize error: invalid type: sequence, expected a string".into(),
            Some(size @ 101..) => {
                format!("Invalid request: request ({size}) exceeds text limit (100)")
            }
            Some(_) => return seen.answered_by(model),
        };
        answer(400, json!({ "error": error }))
    });
    let sentence =
        |n| format!("Вот строка номер {n}, {}и это конец.\n", "она очень долгая, ".repeat(n));
    let text: String = (1..9).map(sentence).collect();
    let arguments = json!({ "q": text, "source": "ru", "target": "pl" });
    let result = host.call_tool(&settings(&[]), "translate", arguments).unwrap();
    assert_eq!(result["translatedText"], model(&text));
    assert_eq!(host.seen.borrow().iter().filter(|seen| seen.body["q"].is_array()).count(), 1);
}
