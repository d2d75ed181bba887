//! The text tools, and arguments as clients really send them.

use crate::common::*;
use host_test::*;
use serde_json::{Value, json};

fn start() -> (Upstream, Stdio) {
    let upstream = Upstream::start(healthy);
    let client = stdio(&upstream.url(), &[]);
    (upstream, client)
}

#[test]
fn a_plain_call_is_one_request() {
    let (upstream, mut client) = start();
    let result =
        client.call("translate", json!({ "q": "Good morning to you all.", "target": "de" }));
    let expected = json!({
        "translatedText": "DE Good morning to you all.", "source": "auto", "target": "de",
        "format": "text", "detectedLanguage": { "language": "en", "confidence": 90.0 },
    });
    assert_eq!(result, Ok(expected));
    assert_eq!(upstream.requests().len(), 1);
}

#[test]
fn markup_and_placeholders_come_back_and_are_never_sent() {
    let (upstream, mut client) = start();
    for (format, text, expected) in [
        ("text", " Hi {{secret_name}}!\r\n", " DE Hi {{secret_name}}!\r\n"),
        ("html", "<p>Go <b id=secret>on</b>.</p>", "<p>DE Go <b id=secret>on</b>.</p>"),
        ("markdown", "# Run `secret` now\n", "# DE Run `secret` now\n"),
    ] {
        let arguments = json!({ "q": text, "source": "en", "target": "de", "format": format });
        assert_eq!(client.call("translate", arguments).unwrap()["translatedText"], expected);
    }
    assert!(upstream.requests().iter().all(|sent| !sent.json().to_string().contains("secret")));
    client.call("translate", json!({ "q": " Hi {{name}} ", "target": "de", "raw": true })).unwrap();
    assert_eq!(upstream.requests().last().unwrap().json()["q"], " Hi {{name}} ");
}

#[test]
fn alternatives_are_counted_and_the_official_spelling_gets_three() {
    let (upstream, mut client) = start();
    let html = json!({ "q": "<p>Hi</p>", "target": "de", "format": "html", "alternatives": 1 });
    assert_fails(client.call("translate", html), "INVALID_INPUT", &["alternatives"]);
    assert_eq!(upstream.connections(), 0);

    let official = json!({ "text": "Hello.", "source": "en", "target": "de" });
    let three = json!(["Or Hello.", "Else Hello.", "Maybe Hello."]);
    assert_eq!(client.call("translate", official).unwrap()["alternatives"], three);
    let five = json!({ "q": "Hello.", "source": "en", "target": "de", "alternatives": 5 });
    let result = client.call("translate", five).unwrap();
    assert_eq!([&result["alternativesRequested"], &result["alternativesReturned"]], [5, 3]);
    assert_eq!(result["warnings"][0]["code"], "FEWER_ALTERNATIVES");
}

#[test]
fn detect_gives_one_detection_an_input() {
    let (_upstream, mut client) = start();
    let texts = ["Viele Grüße aus dem Süden", "Greetings from the south", "Über allen Hügeln"];
    let result = client.call("detect", json!({ "q": texts })).unwrap();
    let found: Vec<_> = items(&result["detections"]).iter().map(|one| &one["language"]).collect();
    assert_eq!(found, ["de", "en", "de"]);
    assert_eq!((&result["language"], &result["inputCount"]), (&json!("de"), &json!(3)));
    assert_eq!(client.call("detect", json!({ "text": texts[1] })).unwrap()["language"], "en");
}

#[test]
fn languages_gives_a_bare_array_as_text() {
    let (_upstream, mut client) = start();
    let reply = client.ask("tools/call", json!({ "name": "languages" }));
    let text: Value = reply["result"]["content"][0]["text"].as_str().unwrap().parse().unwrap();
    assert_eq!(text[1], json!({ "code": "de", "name": "German", "targets": ["en", "de", "fr"] }));
    assert_eq!(outcome(&reply), Ok(json!({ "count": 3, "languages": text })));
}

#[test]
fn languages_are_taken_as_people_write_them() {
    let (_upstream, mut client) = start();
    let mut to = |target| client.call("translate", json!({ "q": "Hello.", "target": target }));
    for target in ["de-AT", "de_DE", "German"] {
        assert_eq!(to(target).unwrap()["translatedText"], "DE Hello.", "{target}");
    }
    assert_fails(to("Klingon"), "UNSUPPORTED_LANGUAGE", &["Klingon", "French"]);
}

#[test]
fn one_failed_target_does_not_lose_the_others() {
    let (_upstream, mut client) = start();
    let arguments = json!({ "q": ["One.", "Two.", "One."], "targets": ["fr", "xx", "de"] });
    let results = client.call("translate_batch", arguments).unwrap()["results"].take();
    assert_eq!(results[0]["translations"], json!(["FR One.", "FR Two.", "FR One."]));
    assert_holds(&results[1].to_string(), &["UNSUPPORTED_LANGUAGE"]);
    assert_eq!(results[2]["translations"], json!(["DE One.", "DE Two.", "DE One."]));
}

#[test]
fn loose_arguments_are_understood() {
    let (_upstream, mut client) = start();
    let loose = json!({
        "q": "Open the vault.", "text": null, "target": "de", "source": "", "format": null, "raw": "false",
        "alternatives": "1", "glossary": r#"[{"term":"vault","translation":"Tresor"}]"#,
    });
    let result = client.call("translate", loose).unwrap();
    assert_eq!(result["translatedText"], "DE Open the Tresor.");
    assert_eq!(result["alternatives"], json!(["Or Open the Tresor."]));
    for targets in [json!("de"), json!("[\"de\"]")] {
        let result = client.call("translate_batch", json!({ "q": "Hi.", "targets": targets }));
        assert_eq!(result.unwrap()["results"][0]["translations"], json!(["DE Hi."]));
    }
    for (text, expected) in [("null", "DE null"), ("[1]", "[1]"), ("true", "DE true")] {
        assert_eq!(client.call("translate", to_german(text)).unwrap()["translatedText"], expected);
    }
}

#[test]
fn a_wrong_argument_is_named_and_costs_no_request() {
    let (upstream, mut client) = start();
    for (tool, arguments, field) in [
        ("translate", json!({ "target": "de" }), "q"),
        ("translate", json!({ "q": "Hi" }), "target"),
        ("translate", json!({ "q": { "a": 1 }, "target": "de" }), "q"),
        ("translate", json!({ "q": "Hi", "target": ["de", "fr"] }), "target"),
        ("translate", json!({ "q": "Hi", "target": "de", "format": "pdf" }), "format"),
        ("translate", json!({ "q": "Hi", "target": "de", "alternatives": 11 }), "alternatives"),
        ("translate", json!({ "q": "Hi", "target": "de", "alternatives": -1 }), "alternatives"),
        ("translate", json!({ "q": "Hi", "target": "de", "glossary": [{}] }), "glossary"),
        ("translate", json!({ "q": "Hi", "target": "de", "taget": "de" }), "taget"),
        ("translate", json!([1]), "(root)"),
        ("detect", json!({ "q": [] }), "q"),
        ("detect", json!({ "q": vec!["Hi"; 21] }), "q"),
        ("translate_batch", json!({ "q": vec!["Hi"; 201], "targets": ["de"] }), "q"),
        ("translate_batch", json!({ "q": ["Hi"], "targets": vec!["de"; 21] }), "targets"),
    ] {
        assert_fails(client.call(tool, arguments), "INVALID_INPUT", &[&format!("\"{field}")]);
    }
    assert_eq!(upstream.connections(), 0);
}
