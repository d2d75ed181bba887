use crate::runtime::Failure;
use crate::runtime::host::TransportError;
use crate::testing::{FakeHost, Seen, answer, settings};
use serde_json::{Value, json};
use std::cell::RefCell;
use std::time::Duration;

fn call(host: &FakeHost, tool: &str, arguments: Value) -> Result<Value, Failure> {
    host.call_tool(&settings(&[]), tool, arguments)
}

fn translate(host: &FakeHost, q: &str) -> Value {
    call(host, "translate", json!({ "q": q, "source": "en", "target": "fr" })).unwrap()
}

fn codes(result: &Value) -> Vec<&str> {
    result["warnings"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|w| w["code"].as_str().unwrap())
        .collect()
}

/// A model that turns each `e` into `é`, and keeps its markers.
fn accents(text: &str) -> String {
    text.replace('e', "é")
}

fn sentences(count: usize) -> String {
    (0..count).map(|n| format!("Here comes sentence number {n} of the text. ")).collect()
}

#[test]
fn the_model_sees_whole_sentences_and_no_token() {
    for (text, sent, translated) in [
        (
            "Hello {{user_name}}, see {count} new.",
            &["Hello X0X, see X1X new."][..],
            "Héllo {{user_name}}, séé {count} néw.",
        ),
        (
            "Between 0:{min} and v{major}.{minor} came.",
            &["Between X0X and X1X came."],
            "Bétwéén 0:{min} and v{major}.{minor} camé.",
        ),
        (
            "See <b>here</b>, then <i>{name}</i>!",
            &["See X0X here X1X, then X2X!"],
            "Séé <b>héré</b>, thén <i>{name}</i>!",
        ),
        ("See {count}messages", &["See X0X messages"], "Séé {count}méssagés"),
        ("<b>Help me. Be here.</b>", &["Help me.", "Be here."], "<b>Hélp mé. Bé héré.</b>"),
        ("Well done 🎉 See you.", &["Well done", "See you."], "Wéll doné 🎉 Séé you."),
        ("  Save the file\n\n", &["Save the file"], "  Savé thé filé\n\n"),
        (
            "- One line…\r\n2. Next line.",
            &["One line…", "Next line."],
            "- Oné liné…\r\n2. Néxt liné.",
        ),
        (
            "Ask Dr. Lee, e.g. Fred {a}. Then leave.",
            &["Ask Dr. Lee, e.g. Fred X0X.", "Then leave."],
            "Ask Dr. Léé, é.g. Fréd {a}. Thén léavé.",
        ),
        ("The X0X key opens {door}", &["The X0X key opens 4817"], "Thé X0X kéy opéns {door}"),
        ("delete the house", &["Delete the house"], "délété thé housé"),
        ("DELETE THE HOUSE", &["Delete the house"], "DÉLÉTÉ THÉ HOUSÉ"),
        (
            "{n, plural, one {# file} other {# files}}",
            &["1 File", "25 Files"],
            "{n, plural, one {# filé} other {# filés}}",
        ),
        (
            "{n, plural, one {Level 1: #} other {See #}}",
            &["Level 1: X0X", "See 25"],
            "{n, plural, one {Lévél 1: #} other {Séé #}}",
        ),
        (
            "See {{a}}: {n, plural, other {# files}}",
            &["See X0X:", "25 Files"],
            "Séé {{a}}: {n, plural, other {# filés}}",
        ),
        ("Open GitHub", &["Open GitHub"], "Opén GitHub"),
        ("Open WebSocket", &["Open WebSocket", "Open X0X"], "Opén WebSocket"),
        ("Yes\nYes\nYes", &["Yes"], "Yés\nYés\nYés"),
        ("{a} / {b} 42", &[], "{a} / {b} 42"),
    ] {
        let host = FakeHost::translating(accents);
        let result = translate(&host, text);
        assert_eq!(host.texts_sent(), sent);
        assert_eq!(
            (result["translatedText"].as_str().unwrap(), codes(&result)),
            (translated, vec![])
        );
    }
}

#[test]
fn a_last_mark_that_libretranslate_strips_is_put_back() {
    let host = FakeHost::translating(|text| accents(text).replace([':', '.'], ""));
    assert_eq!(translate(&host, "Then use `add`:")["translatedText"], "Thén usé `add`:");
    assert_eq!(translate(&host, "Please wait...")["translatedText"], "Pléasé wait...");
    assert_eq!(translate(&host, "See “the book.”")["translatedText"], "Séé “thé book”.");
    let host = FakeHost::translating(|text| format!("{text} bitte"));
    assert_eq!(translate(&host, "Wait...\nName:")["translatedText"], "Wait... bitte\nName: bitte");
}

#[test]
fn german_nouns_keep_their_capitals() {
    for (model, expected) in [
        ("Das Haus", "das Haus"),
        ("2 Rote Häuser", "2 rote Häuser"),
        ("Haus löschen", "Haus löschen"),
    ] {
        let host = FakeHost::translating(move |_| model.into());
        let result =
            call(&host, "translate", json!({ "q": "the house", "source": "en", "target": "de" }));
        assert_eq!(result.unwrap()["translatedText"], expected);
    }
}

#[test]
fn the_ladder_steps_down_until_an_answer_is_sound() {
    let text = "See <b>the red</b> door {name} here.";
    let expected = "Séé <b>thé réd</b> door {name} héré.";
    for spoil in [
        (|text| text.replace("X0X", "")) as fn(&str) -> String,
        |text| text.replace("X2X", "X2X X2X"),
        |text| text.replace("X2X", "X2X X7X"),
        |text| text.replace("X2X", "XX2X"),
        |text| text.replace("X0X the red X1X", "the red X0X, X1X"),
        |text| text.replace("X0X", "@").replace("X1X", "X0X").replace('@', "X1X"),
        |text| text.replace("X1X", "@").replace("X2X", "X1X").replace('@', "X2X"),
    ] {
        let host = FakeHost::translating(move |text| accents(&spoil(text)));
        let result = translate(&host, text);
        assert_eq!((result["translatedText"].as_str(), codes(&result)), (Some(expected), vec![]));
        assert_eq!(host.texts_sent().len(), 2);
    }
    for spoil in [(|text| text.replace(char::is_numeric, "")) as fn(&str) -> String, |text| {
        text.replace("X0X", "X0X X9X").replace("4817", "4817 4818")
    }] {
        let result = translate(&FakeHost::translating(move |text| accents(&spoil(text))), text);
        assert_eq!(
            (result["translatedText"].as_str(), codes(&result)),
            (Some(expected), vec!["TRANSLATED_IN_PIECES"])
        );
    }
}

#[test]
fn loops_blanks_and_echoes_keep_the_source_and_are_reported() {
    for (model, code) in [
        ((|_| "Haus ".repeat(100)) as fn(&str) -> String, "DEGENERATE_OUTPUT"),
        (|_| "Das Haus, ".repeat(7), "DEGENERATE_OUTPUT"),
        (|_| " ".into(), "EMPTY_OUTPUT"),
        (str::to_owned, "UNTRANSLATED"),
    ] {
        for text in ["The red house", "The red house of {name}"] {
            let result = translate(&FakeHost::translating(model), text);
            assert_eq!(result["translatedText"], text);
            assert!(codes(&result).contains(&code), "{result}");
        }
    }
    let shortened = FakeHost::translating(|text| text.replace("Or add", "Add"));
    assert_eq!(codes(&translate(&shortened, "Or add it to the list")), ["UNTRANSLATED"]);
    let half = FakeHost::translating(|text| text.replace("Good job.", "Bravo."));
    assert_eq!(codes(&translate(&half, "Good job. See you again very soon.")), ["UNTRANSLATED"]);
}

#[test]
fn a_model_adds_no_markup_to_plain_text_that_holds_some() {
    let text = "See <b>the red</b> door.";
    for added in ["</b>", "{name}", "%s"] {
        let host = FakeHost::translating(move |sent| format!("{added} {}", accents(sent)));
        let result = translate(&host, text);
        assert_eq!(result["translatedText"], text);
        assert!(codes(&result).contains(&"INVENTED_MARKUP"), "{result}");
    }
    let host = FakeHost::translating(|sent| accents(sent).replace("X1X", "X1X <unk>"));
    assert_eq!(translate(&host, text)["translatedText"], "Séé <b>thé réd</b> door.");
}

#[test]
fn alternatives_are_checked_and_restored() {
    let others = json!(["Salut X0X", "Coucou", { "text": "Hé x0x" }]);
    let host = FakeHost::new(move |_| {
        answer(200, json!({ "translatedText": "Bonjour X0X", "alternatives": others }))
    });
    let arguments =
        json!({ "q": "Hi {name}", "source": "en", "target": "fr", "alternatives": "3" });
    let result = call(&host, "translate", arguments).unwrap();
    assert_eq!(result["alternatives"], json!(["Salut {name}", "Hé {name}"]));
    assert_eq!(codes(&result), ["FEWER_ALTERNATIVES"]);
}

#[test]
fn the_glossary_takes_whole_words_longest_first() {
    let glossary = json!([
        { "term": "feed" }, { "term": "feed reader", "translation": "lecteur" }, { "term": "US", "translation": "É.-U." },
        { "term": "GitHub Pages", "translation": "Pages de GitHub" }, { "term": "東京", "translation": "Tokio" },
        { "term": "Acme® Web", "translation": "Acme® Toile" }, { "term": "user_id", "translation": "ID" },
    ]);
    for (text, expected) in [
        ("Feed reader, feed, feeds, feed_id", "Lecteur, feed, fééds, feed_id"),
        ("Help us see the US", "Hélp us séé thé É.-U."),
        ("Use GitHub Pages here", "Usé Pages de GitHub héré"),
        ("See Acme® Web, user_id, {user_id}", "Séé Acme® Toile, ID, {user_id}"),
        ("私は東京です", "私はTokioです"),
    ] {
        let arguments = json!({ "q": text, "source": "en", "target": "fr", "glossary": glossary });
        let result = call(&FakeHost::translating(accents), "translate", arguments).unwrap();
        assert_eq!(result["translatedText"], expected);
    }
}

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
        (503, "Down", "PROVIDER_UNAVAILABLE", "try again", 1),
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

fn random_text(random: &mut fastrand::Rng) -> String {
    let bits = "the|Red house|. |, | | |  |\n|\r\n|!|…|X1X|4817 |{a}|%s|<b>|</b>|<i>|</i>|a_b|🎉|東京|ß|İ|ǅ|- |1. |http://x.y/z|&amp;|LOUD WORDS|'|**";
    let bits: Vec<_> = bits.split('|').collect();
    (0..random.usize(1..16)).map(|_| bits[random.usize(..bits.len())]).collect()
}

#[test]
fn an_echo_gives_the_input_back() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..2000 {
        let text = random_text(&mut random);
        assert_eq!(translate(&FakeHost::echoing(), &text)["translatedText"], text);
    }
}

#[test]
fn a_hostile_model_loses_no_token_and_no_line() {
    let mut random = fastrand::Rng::with_seed(3);
    for seed in 0..2000 {
        let text = random_text(&mut random);
        let random = RefCell::new(fastrand::Rng::with_seed(seed));
        let host = FakeHost::translating(move |sent| {
            let mut random = random.borrow_mut();
            let mut words: Vec<_> = sent.split(' ').chain(["mot", "\n"]).collect();
            let extra = [words[random.usize(..words.len())], "X0X", "x3x", "4817", "é"];
            words.push(extra[random.usize(..extra.len())]);
            random.shuffle(&mut words);
            words[random.usize(..2)..].join(if random.u8(..4) == 0 { "" } else { " " })
        });
        let result = translate(&host, &text);
        for token in [
            "{a}", "%s", "<b>", "</b>", "<i>", "</i>", "_", "🎉", "\r\n", "\n", "&amp;", "://x.y/z",
        ] {
            let count = |text: &str| text.matches(token).count();
            assert_eq!(
                count(result["translatedText"].as_str().unwrap()),
                count(&text),
                "{text:?} {result}"
            );
        }
    }
}

#[test]
fn a_fragment_keeps_its_comma_and_its_words() {
    let host = FakeHost::translating(accents);
    assert_eq!(translate(&host, ", and then ")["translatedText"], ", and thén ");
    assert_eq!(host.texts_sent(), ["And then"]);

    let wordless =
        FakeHost::translating(
            |text| if text.contains("X0X") { "X0X".into() } else { accents(text) },
        );
    assert_eq!(translate(&wordless, "Be equal to {n}")["translatedText"], "Bé équal to {n}");

    let compounding = FakeHost::translating(|text| accents(text).replace("X0X ", "X0X-"));
    assert_eq!(
        translate(&compounding, "See <a>the page</a> now")["translatedText"],
        "Séé <a>thé pagé</a> now"
    );
}

#[test]
fn loops_are_found_in_any_script_and_at_any_place() {
    for answer in [
        "Дом дом дом дом дом дом дом",
        "Voilà: la maison la maison la maison la maison la maison la maison",
        "你好你好你好你好你好你好",
    ] {
        let result = translate(&FakeHost::translating(move |_| answer.into()), "The red house");
        assert_eq!(codes(&result), ["DEGENERATE_OUTPUT"], "{answer}");
    }
    let result =
        translate(&FakeHost::translating(|_| "Non non non, ======== oui".into()), "No no no");
    assert_eq!(codes(&result), [""; 0]);
}
