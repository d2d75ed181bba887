use super::*;
use crate::runtime::host::{Completed, Host, Request, RequestSet, TransportError};
use crate::testing::answer;
use std::cell::RefCell;
use std::time::Duration;

#[test]
fn a_run_fills_a_new_file_in_source_order_and_a_second_sends_nothing() {
    let source = json!({
        "b": "Hello {{name}}",
        "url": "https://example.com/a_b",
        "n_one": "{{count}} file",
        "n_other": "{{count}} files",
        "a": "Hello {{name}}",
        "nothing": "",
    });
    let project = Fixture::new(source, json!({ "targetLocales": ["pl"] }));
    let host = german();
    let summary = project.run(&host);
    let written = project.json("pl.json");
    assert_eq!(keys(&written), ["b", "url", "n_one", "n_few", "n_many", "n_other", "a", "nothing"]);
    assert_eq!([&written["a"], &written["url"]], ["Hällo {{name}}", "https://example.com/a_b"]);
    assert_eq!(host.texts_sent(), ["Hello X0X", "1 File", "3 Files", "25 Files"]);
    assert_eq!((&summary["succeeded"], summary.get("remaining")), (&json!(["pl"]), None));
    assert_eq!(summary["locales"][0]["generated"], json!(["n_few", "n_many"]));
    let guessed = |key| json!({ "key": key, "reasons": ["PLURAL_FORM_GUESSED"] });
    assert_eq!(project.queue(), json!([guessed("n_few"), guessed("n_many")]));
    let sent: usize = host.texts_sent().iter().map(|text| text.chars().count()).sum();
    assert_eq!(project.call("usage_summary", json!({}))["usage"]["characters"], sent);

    let idle = german();
    assert_eq!(project.run(&idle)["locales"][0]["counts"]["unchanged"], 8);
    assert!(idle.seen.borrow().is_empty());
    assert_eq!(project.queue().as_array().unwrap().len(), 2);
}

#[test]
fn a_run_reuses_adopts_and_prunes() {
    let project = Fixture::new(json!({ "a": "Save", "b": "Save" }), json!({ "prune": true }));
    project.write_json("de.json", json!({ "a": "Sichern", "gone": "Weg" }));
    project.write_json(
        LOCK,
        json!({ "version": 1, "locales": { "de": { "gone": "1", "left": "2" } } }),
    );
    let host = german();
    let dry = project.call_on(&host, RUN, json!({ "dryRun": true })).unwrap();
    assert!(
        !project.path(".translations-local").exists() && project.read("de.json").contains("Weg")
    );
    for summary in [dry, project.run(&host)] {
        let locale = &summary["locales"][0];
        assert_eq!([&locale["cacheHits"], &locale["pruned"]], [&json!(["b"]), &json!(["gone"])]);
    }
    assert!(host.seen.borrow().is_empty());
    assert_eq!(project.json("de.json"), json!({ "a": "Sichern", "b": "Sichern" }));
    assert_eq!(project.call("lock_state", json!({}))["locales"][0]["keyCount"], 2);

    project.write("en.json", "");
    project.run(&host);
    assert_eq!(keys(&project.json("de.json")), ["a", "b"]);
}

#[test]
fn doubtful_translations_are_queued_until_their_value_changes() {
    let source = json!({ "same": "Login", "long": "Delete", "old": "Open" });
    let project = Fixture::new(source, json!({ "maxLength": { "long": 5 } }));
    project.write_json("de.json", json!({ "old": "Auf" }));
    project.write_json(LOCK, json!({ "version": 1, "locales": { "de": { "old": "1" } } }));
    assert_eq!(project.call("review_queue", json!({})), json!({ "available": false }));
    project.run(&german());
    let long = json!({ "key": "long", "reasons": ["MAX_LENGTH_EXCEEDED"] });
    let old = json!({ "key": "old", "reasons": ["TRANSLATION_REPLACED"], "previous": "Auf" });
    assert_eq!(
        project.queue(),
        json!([long, old, { "key": "same", "reasons": ["EQUALS_SOURCE"] }])
    );
    project.write("de.json", project.read("de.json").replace("Login", "Anmelden"));
    assert_eq!(project.queue(), json!([long, old]));
}

#[test]
fn what_fails_stays_pending_and_blocks_nothing() {
    let mut source = sentences(20);
    source["key3"] = "Crash the server".into();
    source["key4"] = "Repeat the word".into();
    source["key5"] = "Swallow the words".into();
    let project = Fixture::new(source, json!({}));
    let host = FakeHost::new(|seen| match seen.texts().contains(&"Crash the server") {
        true => answer(500, json!({ "error": "boom" })),
        false => seen.answered_by(|text| match text {
            _ if text.starts_with("Repeat") => "Wort ".repeat(100),
            _ if text.starts_with("Swallow") => String::new(),
            _ => umlauts(text),
        }),
    });
    let locale = &project.run(&host)["locales"][0];
    assert_eq!(locale["status"], "partial");
    assert_eq!(locale["providerFailures"], json!(["key3"]));
    assert_eq!(locale["integrityMismatches"], json!(["key4", "key5"]));
    assert_eq!(project.counts(), [3, 0, 17]);
    assert_eq!(project.run(&german())["succeeded"], json!(["de"]));
}

#[test]
fn one_locales_failure_leaves_the_others() {
    let project = Fixture::new(sentences(30), json!({ "targetLocales": ["fr", "tlh", "de"] }));
    project.write("fr.json", "{ broken");
    let host = FakeHost::new(|seen| match seen.body["target"] == "tlh" {
        true => answer(400, json!({ "error": "tlh is not supported" })),
        false => seen.answered_by(umlauts),
    });
    let summary = project.run(&host);
    assert_eq!(
        [&summary["failed"], &summary["succeeded"]],
        [&json!(["fr", "tlh"]), &json!(["de"])]
    );
    assert_eq!(summary["locales"][0]["error"]["code"], "INVALID_JSON");
    assert_eq!(host.seen.borrow().iter().filter(|seen| seen.body["target"] == "tlh").count(), 1);
}

#[test]
fn an_upstream_that_is_down_is_not_asked_for_every_key() {
    let project = Fixture::new(sentences(300), json!({}));
    let host = FakeHost::new(|_| Err(TransportError::Unreachable));
    let locale = &project.run(&host)["locales"][0];
    assert_eq!(
        (&locale["status"], &locale["counts"]["providerFailures"]),
        (&json!("failed"), &json!(300))
    );
    assert_eq!(locale["providerFailures"].as_array().unwrap().len(), 200);
    assert!(locale["error"]["code"].is_string() && host.seen.borrow().len() < 10);
}

#[test]
fn a_string_that_breaks_the_connection_fails_alone_but_an_outage_ends_the_run() {
    let project = Fixture::new(sentences(20), json!({}));
    let down = FakeHost::new(|_| answer(503, json!({})));
    assert_eq!(project.run(&down)["locales"][0]["error"]["code"], "PROVIDER_UNAVAILABLE");
    assert!(!down.texts_sent().contains(&"Open the door 2".into()));
    let host = FakeHost::new(|seen| match seen.texts().contains(&"Open the door 3") {
        true => Err(TransportError::CutOff),
        false => seen.answered_by(umlauts),
    });
    assert_eq!(project.run(&host)["locales"][0]["providerFailures"], json!(["key3"]));
    assert_eq!(project.counts(), [1, 0, 19]);
}

#[test]
fn a_run_that_runs_out_of_time_goes_on_at_the_next_call() {
    let project = Fixture::new(sentences(60), json!({})).with("CALL_TIMEOUT_MS", "10000");
    let mut pending = 60;
    while pending > 0 {
        let summary = project.run(&german().with_latency(Duration::from_secs(3)));
        let remaining = summary.get("remaining").map_or(0, |count| count.as_u64().unwrap());
        assert!(remaining < pending && (pending < 60 || remaining > 0));
        assert_eq!(project.counts(), [remaining, 0, 60 - remaining]);
        pending = remaining;
    }
    assert_eq!(keys(&project.json("de.json")), keys(&sentences(60)));
}

/// Never answers a request that holds the word "Hang".
struct Hanging(FakeHost);

impl Host for Hanging {
    fn now(&self) -> Duration {
        self.0.now()
    }

    fn sleep(&self, duration: Duration) {
        self.0.sleep(duration);
    }

    fn request_set(&self, max_bytes: usize) -> Box<dyn RequestSet + '_> {
        Box::new(HangingRequests(self.0.request_set(max_bytes)))
    }
}

struct HangingRequests<'a>(Box<dyn RequestSet + 'a>);

impl RequestSet for HangingRequests<'_> {
    fn start(&mut self, id: usize, request: Request) {
        if !String::from_utf8_lossy(request.body.as_deref().unwrap_or_default()).contains("Hang") {
            self.0.start(id, request);
        }
    }

    fn wait(&mut self, longest: Duration) -> Option<Completed> {
        self.0.wait(longest)
    }

    fn abandon(&mut self) {
        self.0.abandon();
    }
}

#[test]
fn entries_that_use_up_a_whole_call_do_not_block_the_others() {
    let mut source = sentences(40);
    for key in ["key0", "key20"] {
        source[key] = format!("Hang on {key}").into();
    }
    let project = Fixture::new(source, json!({ "targetLocales": ["de", "fr"] }));
    let settings = project.settings(RUN);
    let is_done = |_: &usize| {
        let host = Hanging(german());
        let summary = crate::tools::find(RUN, &settings)
            .unwrap()
            .call(Call::new(&host, &settings), json!({}));
        summary.unwrap().get("remaining").is_none()
    };
    assert!((0..12).any(|call| is_done(&call)));
    for locale in project.call("status_diff", json!({}))["locales"].as_array().unwrap() {
        assert_eq!(locale["missing"], json!(["key0", "key20"]));
    }
}

#[test]
fn progress_rises_over_the_whole_run_and_what_it_counts_is_saved() {
    let project = Fixture::new(sentences(30), json!({ "targetLocales": ["de", "fr"] }));
    let (host, settings, heard) = (german(), project.settings(RUN), RefCell::new(Vec::new()));
    let listen = |progress: crate::runtime::Progress| {
        assert_eq!((progress.total, project.counts()[2]), (60, progress.done.min(30) as u64));
        heard.borrow_mut().push(progress.done);
    };
    let call = Call::new(&host, &settings).reporting_to(&listen);
    crate::tools::find(RUN, &settings).unwrap().call(call, json!({})).unwrap();
    let heard = heard.into_inner();
    assert!(heard.len() > 3 && heard.is_sorted() && heard.last() == Some(&60), "{heard:?}");
}

#[test]
fn a_budget_stops_a_run_or_warns() {
    let project = Fixture::new(sentences(20), json!({ "maxTokens": 45, "budgetBehavior": "stop" }));
    let locale = &project.run(&german())["locales"][0];
    assert_eq!([&locale["counts"]["translated"], &locale["counts"]["budgetWithheld"]], [5, 15]);
    assert_eq!(locale["notices"][0]["code"], "BUDGET_TOKENS_EXCEEDED");
    let standing = || project.call("usage_summary", json!({}))["budget"]["standing"].clone();
    assert_eq!(standing(), "stopped-before-ceiling");
    project.configure(json!({ "maxTokens": 45 }));
    assert_eq!(project.run(&german())["succeeded"], json!(["de"]));
    assert_eq!(standing(), "reached");
}

#[test]
fn an_invalid_icu_source_is_skipped() {
    let project = Fixture::new(
        json!({ "a": "{n, plural, one {", "b": "Open" }),
        json!({ "format": "next-intl-json" }),
    );
    assert_eq!(project.run(&german())["locales"][0]["invalidIcuSource"], json!(["a"]));
    assert_eq!(project.json("de.json"), json!({ "b": "Opän" }));
}

#[test]
fn every_form_of_a_fuzzy_gettext_plural_is_replaced() {
    let message = "msgid \"%d file\"\nmsgid_plural \"%d files\"\n";
    let rule =
        "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);";
    let template = format!("{message}msgstr[0] \"\"\nmsgstr[1] \"\"\n");
    let forms = "msgstr[0] \"%d old\"\nmsgstr[1] \"%d old\"\nmsgstr[2] \"%d old\"\n";
    let target =
        format!("msgid \"\"\nmsgstr \"Plural-Forms: {rule}\\n\"\n\n#, fuzzy\n{message}{forms}");
    let project = Fixture::of(&[("app.pot", &template), ("pl.po", &target)]);
    let files = json!({ "pattern": "{locale}.po", "source": "app.pot" });
    project.configure(json!({ "format": "gettext-po", "targetLocales": ["pl"], "files": files }));
    let edit = json!({ "locale": "pl", "key": "%d file[0]", "value": "%d plik" });
    project.call("translation_edit_entry", edit);
    project.run(&german());
    let expected = "msgstr[0] \"%d plik\"\nmsgstr[1] \"%d filäs\"\nmsgstr[2] \"%d filäs\"\n";
    assert!(project.read("pl.po").ends_with(expected), "{}", project.read("pl.po"));
    assert_eq!(project.counts(), [0, 0, 3]);
}
