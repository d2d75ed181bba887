//! What the model is shown, and what becomes of its answers.

use super::*;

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
        ("<b>Help me. Be here.</b>", &["Help me. Be here."], "<b>Hélp mé. Bé héré.</b>"),
        ("Well done 🎉 See you.", &["Well done", "See you."], "Wéll doné 🎉 Séé you."),
        ("  Save the file\n\n", &["Save the file"], "  Savé thé filé\n\n"),
        (
            "- One line…\r\n2. Next line.",
            &["One line…", "Next line."],
            "- Oné liné…\r\n2. Néxt liné.",
        ),
        (
            "Ask Dr. Lee, e.g. Fred {a}. Then leave.",
            &["Ask Dr. Lee, e.g. Fred X0X. Then leave."],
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
        (
            "See No. 5 on Jan. 3 with {name}.",
            &["See No. 5 on Jan. 3 with X0X."],
            "Séé No. 5 on Jan. 3 with {name}.",
        ),
        (
            "<i>Sent.</i>&nbsp;He is here.",
            &["Sent.", "He is here."],
            "<i>Sént.</i>&nbsp;Hé is héré.",
        ),
        (
            "See&nbsp;me at {n}px, the {n}th",
            &["See X0X me at X1X, the X2X"],
            "Séé&nbsp;mé at {n}px, thé {n}th",
        ),
        (
            "No $START$trackers$END$ seen",
            &["No X0X trackers X1X seen"],
            "No $START$trackérs$END$ séén",
        ),
        (
            "Don&apos;t leave the caf&eacute;",
            &["Don't leave the café"],
            "Don&apos;t l&eacute;av&eacute; th&eacute; caf&eacute;",
        ),
        ("§aGreen tree", &["Green tree"], "§aGréén tréé"),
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
fn an_accented_name_that_the_model_garbles_is_masked() {
    let garbles = |text: &str| accents(text).replace(['Ł', 'ř', 'Ü'], "?");
    for (source, text, sent, translated) in [
        (
            "en",
            "Meet Łukasz, Björn and Dvořák's {kin}",
            &["Meet Łukasz, Björn and Dvořák's X0X", "Meet X0X, Björn and X1X's X2X"][..],
            "Méét Łukasz, Björn and Dvořák's {kin}",
        ),
        ("auto", "Meet Łukasz", &["Meet Łukasz", "Meet X0X"], "Méét Łukasz"),
        ("en", "Meet Søn", &["Meet Søn"], "Méét Søn"),
        ("en", "Use Café Crème", &["Use Café Crème"], "Usé Café Crèmé"),
        ("de", "Eine Übung", &["Eine Übung"], "Einé ?bung"),
    ] {
        let host = FakeHost::translating(garbles);
        let arguments = json!({ "q": text, "source": source, "target": "fr" });
        assert_eq!(call(&host, "translate", arguments).unwrap()["translatedText"], translated);
        assert_eq!(host.texts_sent(), sent);
    }
    let host = FakeHost::translating(|_| "Знакомьтесь, Лукаш".into());
    assert_eq!(translate(&host, "Meet Łukasz")["translatedText"], "Знакомьтесь, Лукаш");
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
