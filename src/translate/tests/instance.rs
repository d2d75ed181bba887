//! The instance's languages, limits and refusals.

use super::*;

#[test]
fn auto_detects_once_and_a_plain_call_is_one_request() {
    let host = FakeHost::translating(accents);
    let result = call(
        &host,
        "translate",
        json!({ "q": "Here is a plain text. It is short.", "target": "fr" }),
    )
    .unwrap();
    assert_eq!(
        (host.seen.borrow().len(), &result["detectedLanguage"]["language"]),
        (1, &json!("en"))
    );

    let host = FakeHost::translating(accents);
    call(&host, "translate", json!({ "q": "Hello {name}.\nSee max_count.", "target": "fr" }))
        .unwrap();
    let seen = host.seen.borrow();
    assert_eq!((&*seen[0].path, seen[0].texts()), ("/detect", vec!["Hello . See ."]));
    assert!(seen[1..].iter().all(|request| request.body["source"] == "en"));
}

fn knowing_only_listed_codes(seen: &Seen) -> crate::testing::Outcome {
    match seen.body["target"].as_str() {
        None | Some("de" | "fr" | "pt") => seen.answered_by(accents),
        Some(other) => answer(400, json!({ "error": format!("{other} is not supported") })),
    }
}

#[test]
fn a_refused_code_is_resolved_or_the_offer_is_listed() {
    let host = FakeHost::new(knowing_only_listed_codes);
    let to = |target| {
        call(&host, "translate", json!({ "q": "Hello", "source": "en", "target": target }))
    };
    let result = to("pt_BR").unwrap();
    assert_eq!((&result["target"], codes(&result)), (&json!("pt"), vec!["LANGUAGE_FALLBACK"]));
    let failure = to("zh-TW").unwrap_err();
    assert_eq!(failure.code, "UNSUPPORTED_LANGUAGE");
    assert!(failure.error.contains("zh-Hans"), "{}", failure.error);
}

#[test]
fn texts_are_cut_to_the_limits_that_refusals_show() {
    let host = FakeHost::new(|seen| {
        let longest = seen.texts().iter().map(|text| text.chars().count()).max().unwrap();
        match [(seen.texts().len(), 3), (longest, 50)]
            .into_iter()
            .find(|(size, limit)| size > limit)
        {
            Some((size, limit)) => answer(
                400,
                json!({ "error": format!("Invalid request: request ({size}) exceeds text limit ({limit})") }),
            ),
            None => seen.answered_by(accents),
        }
    });
    let text = format!(
        "{}\nOne text. Then, {} the end {{n}}.",
        sentences(30),
        (0..40).map(|n| format!("{n}e ")).collect::<String>().trim()
    );
    assert_eq!(translate(&host, &text)["translatedText"], accents(&text));
    assert_eq!(call(&host, "detect", json!({ "q": text })).unwrap()["language"], "en");
}

#[test]
fn a_rate_limit_is_kept_after_one_strike() {
    let (spent, strikes) = (RefCell::new(Vec::new()), std::rc::Rc::new(RefCell::new(0)));
    let counted = strikes.clone();
    let host = FakeHost::new(move |seen| {
        let recent =
            spent.borrow().iter().filter(|&&at| at + Duration::from_secs(2) > seen.at).count();
        if recent + seen.texts().len() > 5 {
            *counted.borrow_mut() += 1;
            return answer(429, json!({ "error": "Slowdown: 5 per 2 second" }));
        }
        spent.borrow_mut().extend(seen.texts().iter().map(|_| seen.at));
        seen.answered_by(accents)
    });
    assert_eq!(translate(&host, &sentences(40))["translatedText"], accents(&sentences(40)));
    assert_eq!(*strikes.borrow(), 1);
}

#[test]
fn refusals_end_quickly_and_say_what_to_do() {
    for (status, words, code, advice, requests) in [
        (429, "Slowdown: 3 per 1 day", "RATE_LIMITED", "rate limit", 1),
        (429, "Slowdown: 3 per 1 second", "RATE_LIMITED", "rate limit", 3),
        (403, "Too many request limits violations", "RATE_LIMITED", "banned", 1),
        (403, "Invalid API key", "AUTH_FAILED", "LIBRETRANSLATE_API_KEY", 1),
        (
            400,
            "Please contact the server operator to get an API key",
            "MISSING_API_KEY",
            "LIBRETRANSLATE_API_KEY",
            1,
        ),
        (404, "Not Found", "PROVIDER_UNAVAILABLE", "path prefix", 1),
        (503, "Down", "PROVIDER_UNAVAILABLE", "try again", 5),
        (500, "Broken", "PROVIDER_UNAVAILABLE", "try again", 4),
    ] {
        let host = FakeHost::new(move |_| answer(status, json!({ "error": words })));
        let failure =
            call(&host, "translate", json!({ "q": sentences(50), "source": "en", "target": "fr" }))
                .unwrap_err();
        assert_eq!((failure.code, host.seen.borrow().len()), (code, requests), "{words}");
        assert!(
            [words, advice, "/translate"].iter().all(|part| failure.error.contains(part)),
            "{}",
            failure.error
        );
    }
}

#[test]
fn a_deadline_fails_a_text_and_cuts_a_batch_short() {
    let slow = || FakeHost::translating(accents).with_latency(Duration::from_secs(20));
    let failure =
        call(&slow(), "translate", json!({ "q": sentences(200), "source": "en", "target": "fr" }))
            .unwrap_err();
    assert_eq!(failure.code, "TIMEOUT");
    assert!(
        failure.error.contains("of 200 sentences")
            && failure.error.contains("translate --to fr --file")
    );

    let texts: Vec<_> = (0..200).map(|n| format!("Here is text {n}")).collect();
    let result = call(
        &slow(),
        "translate_batch",
        json!({ "q": texts, "source": "en", "targets": ["fr", "de"] }),
    )
    .unwrap();
    let done = result["results"][0]["translations"].as_array().unwrap().len();
    assert!((1..200).contains(&done));
    assert_eq!(
        result["remaining"],
        json!([{ "target": "fr", "from": done }, { "target": "de", "from": 0 }])
    );
}

#[test]
fn one_failed_target_or_text_does_not_lose_the_others() {
    let host = FakeHost::new(|seen| {
        match seen.texts().contains(&"Poison") && seen.body["target"] == "pt" {
            true => answer(500, json!({ "error": "Cannot translate text" })),
            false => knowing_only_listed_codes(seen),
        }
    });
    let arguments =
        json!({ "q": ["One", "Poison"], "source": "en", "targets": ["tlh", "pt", "de"] });
    let results = call(&host, "translate_batch", arguments).unwrap()["results"].take();
    assert_eq!(results[0]["error"]["code"], "UNSUPPORTED_LANGUAGE");
    assert_eq!(
        (&results[1]["translations"], &results[1]["error"]["code"]),
        (&json!(["Oné"]), &json!("PROVIDER_UNAVAILABLE"))
    );
    assert_eq!(results[2]["translations"], json!(["Oné", "Poison"]));
}

#[test]
fn detect_gives_one_answer_a_text_and_doubts_short_ones() {
    let host = FakeHost::new(|seen| {
        answer(200, json!({ "language": &seen.texts()[0][..2], "confidence": 90 }))
    });
    let result = call(
        &host,
        "detect",
        json!({ "q": ["de: ein ganzer langer Satz", "en", "de: ein ganzer langer Satz"] }),
    )
    .unwrap();
    let found: Vec<_> =
        result["detections"].as_array().unwrap().iter().map(|d| &d["language"]).collect();
    assert_eq!(found, ["de", "en", "de"]);
    assert_eq!(codes(&result), ["DETECTION_UNRELIABLE"]);

    let down = FakeHost::new(|_| Err(TransportError::Unreachable));
    assert_eq!(
        call(&down, "detect", json!({ "text": "Hallo" })).unwrap_err().code,
        "PROVIDER_UNAVAILABLE"
    );
}
