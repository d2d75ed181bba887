//! Many calls in one process share one limit, one pace and one memory budget.

use crate::common::*;
use host_test::*;
use serde_json::{Map, Value, json};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

const LONG_CALLS: usize = 8;

/// A call of twenty requests, since each text to detect is one.
fn long_call(id: usize) -> Value {
    let texts: Vec<_> = (0..20).map(|text| format!("Long {} {}", word(id), word(text))).collect();
    tool_call(id, "detect", json!({ "q": texts }))
}

/// Sends all before it reads any reply.
fn all_at_once(
    client: &mut Stdio,
    calls: impl Iterator<Item = Value>,
) -> Vec<Result<Value, Failure>> {
    let count = calls.map(|call| client.send(&call)).count();
    (0..count).map(|_| outcome(&client.receive())).collect()
}

fn short_calls(count: usize) -> impl Iterator<Item = Value> {
    (0..count).map(|id| translation(id, &format!("Call {}.", word(id))))
}

#[test]
fn the_limit_is_on_all_calls_together() {
    for (setting, limit) in [("", 4), ("2", 2), ("7", 7)] {
        let (upstream, most) = counting_upstream(Duration::from_millis(30));
        let mut client = stdio(&upstream.url(), &[("LIBRETRANSLATE_CONCURRENCY", setting)]);
        assert!(all_at_once(&mut client, (0..LONG_CALLS).map(long_call)).iter().all(Result::is_ok));
        assert_eq!(most.load(SeqCst), limit);
        assert_eq!(upstream.requests()[0].headers.get("libretranslate-mcp-units"), None);
    }
}

#[test]
fn a_short_call_goes_ahead_of_what_long_ones_have_queued() {
    const SERVED_FIRST: usize = 60;
    let seen = AtomicUsize::new(0);
    let upstream = Upstream::start(move |request| {
        if seen.fetch_add(1, SeqCst) >= SERVED_FIRST {
            return Act::Hang;
        }
        // Slow enough for all the long calls to have begun.
        thread::sleep(Duration::from_millis(30));
        healthy(request)
    });
    let mut client = stdio(&upstream.url(), &[("LIBRETRANSLATE_CONCURRENCY", "1")]);
    (0..LONG_CALLS).for_each(|id| client.send(&long_call(id)));
    eventually("the place is taken", || upstream.hanging() == 1);
    client.send(&translation("short", "Short."));
    // These give the short call time to reach the queue.
    for _ in 0..200 {
        client.reply(&ping());
    }
    upstream.release();
    (0..=LONG_CALLS).for_each(|_| _ = outcome(&client.receive()).unwrap());
    let place = upstream.requests().iter().position(|request| request.json()["q"] == "Short.");
    assert_eq!(place, Some(SERVED_FIRST + 1));
}

#[test]
fn calls_share_connections_and_one_that_was_closed_is_replaced() {
    const CALLS: usize = 40;
    let mut upstream = Upstream::start(healthy);
    let server = Host::Serve.server(&upstream.url(), &[]);
    let clients: [&mut dyn Client; 2] = [&mut server.connect(), &mut stdio(&upstream.url(), &[])];
    for client in clients {
        let before = upstream.connections();
        (0..CALLS).for_each(|_| assert_serves(client));
        // A busy machine may leave one idle for so long that it is let go.
        assert!(upstream.connections() - before < CALLS / 4);
        upstream.restart(Duration::ZERO);
        assert_serves(client);
    }
}

#[test]
fn a_quick_504_is_retried_however_long_its_request_has_queued() {
    const LONGER_THAN_A_QUICK_504: Duration = Duration::from_secs(6);
    let seen = AtomicUsize::new(0);
    let upstream = Upstream::start(move |request| match seen.fetch_add(1, SeqCst) {
        0 => Act::Hang,
        1 => Act::error(504, "Gateway Timeout"),
        _ => healthy(request),
    });
    let mut client = stdio(&upstream.url(), &[("LIBRETRANSLATE_CONCURRENCY", "1")]);
    client.send(&translation("first", "First."));
    eventually("the place is taken", || upstream.hanging() == 1);
    // With `q` there are no alternatives, whose refusal would earn another try by itself.
    client.send(&tool_call("second", "translate", json!({ "q": "Second.", "target": "de" })));
    thread::sleep(LONGER_THAN_A_QUICK_504);
    upstream.release();
    (0..2).for_each(|_| _ = outcome(&client.receive()).unwrap());
    assert_eq!(upstream.requests().len(), 3);
}

#[test]
fn a_broken_connection_is_retried_however_long_its_request_has_queued() {
    const CALLS: usize = 25;
    let seen = AtomicUsize::new(0);
    let upstream = Upstream::start(move |request| {
        thread::sleep(Duration::from_millis(200));
        if seen.fetch_add(1, SeqCst) == CALLS - 1 { Act::HangUp } else { healthy(request) }
    });
    let settings = [("LIBRETRANSLATE_CONCURRENCY", "1"), ("LIBRETRANSLATE_TIMEOUT_MS", "3000")];
    let outcomes = all_at_once(&mut stdio(&upstream.url(), &settings), short_calls(CALLS));
    assert!(outcomes.iter().all(Result::is_ok), "{outcomes:?}");
    assert_eq!(upstream.requests().len(), CALLS + 1);
}

#[test]
fn time_in_the_queue_is_no_timeout() {
    let (upstream, _) = counting_upstream(Duration::from_millis(200));
    let settings = [("LIBRETRANSLATE_CONCURRENCY", "1"), ("LIBRETRANSLATE_TIMEOUT_MS", "3000")];
    let outcomes = all_at_once(&mut stdio(&upstream.url(), &settings), short_calls(25));
    assert!(outcomes.iter().all(Result::is_ok), "{outcomes:?}");
}

/// Allows five texts in each `window`, and counts its 429s.
fn rate_limited(window: Duration, words: &'static str) -> (Upstream, Arc<AtomicUsize>) {
    let strikes = Arc::new(AtomicUsize::new(0));
    let (counted, spent) = (strikes.clone(), Mutex::new(Vec::<Instant>::new()));
    let upstream = Upstream::start(move |request| {
        let mut spent = spent.lock().unwrap();
        spent.retain(|at| at.elapsed() < window);
        let texts = request.json()["q"].as_array().map_or(1, Vec::len);
        if spent.len() + texts > 5 {
            counted.fetch_add(1, SeqCst);
            return Act::error(429, words);
        }
        spent.extend(vec![Instant::now(); texts]);
        healthy(request)
    });
    (upstream, strikes)
}

#[test]
fn a_limit_that_is_too_long_to_wait_for_costs_few_strikes() {
    for (seconds, words) in [(60, "Slowdown: 5 per 1 minute"), (3600, "Slowdown: 5 per 1 hour")] {
        let (upstream, strikes) = rate_limited(Duration::from_secs(seconds), words);
        let mut client = stdio(&upstream.url(), &[("CALL_TIMEOUT_MS", "10000")]);
        let outcomes = all_at_once(&mut client, short_calls(30));
        let failures: Vec<_> = outcomes.into_iter().filter(Result::is_err).collect();
        assert_eq!(failures.len(), 25);
        failures.into_iter().for_each(|failure| assert_fails(failure, "RATE_LIMITED", &[words]));
        assert!(strikes.load(SeqCst) <= 5, "{strikes:?}");
    }
}

#[test]
fn calls_keep_the_pace_that_another_has_learned() {
    let (upstream, strikes) = rate_limited(Duration::from_secs(1), "Slowdown: 5 per 1 second");
    let mut client = stdio(&upstream.url(), &[]);
    let outcomes = all_at_once(&mut client, short_calls(25));
    assert!(outcomes.iter().all(Result::is_ok), "{outcomes:?}");
    let at_first = strikes.load(SeqCst);
    assert!((1..=4).contains(&at_first), "{at_first}");
    let lines: String = (0..12).map(|line| format!("Line {}.\n", word(line))).collect();
    client.call("translate", to_german(&lines)).unwrap();
    assert_eq!(strikes.load(SeqCst), at_first);
}

#[cfg(target_os = "linux")]
#[test]
fn edits_at_once_stay_within_the_memory_budget() {
    const EDITS: usize = 20;
    let entry = |key| (word(key), json!(format!("The message that is called {}.", word(key))));
    let source: Value = (0..12_000).map(entry).collect::<Map<_, _>>().into();
    let upstream = Upstream::start(healthy);
    let [budgeted, unbounded] = ["16", "4096"].map(|megabytes| {
        let folder = Folder::project(&source);
        let mut command = folder.command(&upstream.url(), &["--project", "."]);
        let mut client = Stdio::start(command.env("MEMORY_BUDGET_MB", megabytes));
        let edit = |key| {
            let arguments = json!({ "locale": "de", "key": word(key), "value": "Von Hand." });
            tool_call(key, "translation_edit_entry", arguments)
        };
        assert!(all_at_once(&mut client, (0..EDITS).map(edit)).iter().all(Result::is_ok));
        assert_eq!(folder.json(GERMAN).as_object().unwrap().len(), EDITS);
        client.process.memory_kib("VmHWM")
    });
    assert!(budgeted * 3 < unbounded * 2, "{budgeted} KiB against {unbounded} KiB");
}

#[test]
fn a_stream_of_new_calls_starves_none_that_has_begun() {
    let (upstream, _) = counting_upstream(Duration::from_millis(20));
    let mut client = stdio(&upstream.url(), &[("LIBRETRANSLATE_CONCURRENCY", "1")]);
    client.send(&tool_call("begun", "detect", json!({ "q": ["One", "Two", "Three"] })));
    let mut new_calls = short_calls(200);
    new_calls.by_ref().take(8).for_each(|call| client.send(&call));
    while client.receive()["id"] != "begun" {
        client.send(&new_calls.next().expect("the call that had begun never ended"));
    }
}

#[test]
fn the_calls_of_one_thread_starve_none_of_another() {
    /// Connections go to the threads in turn, and this is a multiple of any number of those.
    const ROUND: usize = 12;
    const BUSY_CLIENTS: usize = 3;
    const MAX_CALLS: usize = 100;
    let (upstream, _) = counting_upstream(Duration::from_millis(20));
    let server = Host::Serve.server(&upstream.url(), &[("LIBRETRANSLATE_CONCURRENCY", "1")]);
    let mut clients: Vec<_> = (0..BUSY_CLIENTS * ROUND).map(|_| server.connect()).collect();
    let mut of_another_thread = clients.pop().unwrap();
    let is_answered = &AtomicBool::new(false);
    thread::scope(|scope| {
        for mut busy in clients.into_iter().step_by(ROUND) {
            scope.spawn(move || {
                let mut calls = short_calls(MAX_CALLS);
                while !is_answered.load(SeqCst) {
                    busy.reply(&calls.next().expect("the other thread's call never ended"));
                }
            });
        }
        eventually("the stream has begun", || upstream.requests().len() > BUSY_CLIENTS);
        assert_translated(&of_another_thread.reply(&translation(1, "Hello.")), "Hello.");
        is_answered.store(true, SeqCst);
    });
}

#[test]
fn ready_answers_while_every_place_is_taken() {
    let upstream = faulty_on("Wait", Act::Hang);
    let server = Host::Serve.server(&upstream.url(), &[("LIBRETRANSLATE_CONCURRENCY", "1")]);
    let mut waiting = server.connect();
    waiting.write(&Request::mcp(translation(1, "Wait.").to_string()).to_bytes()).unwrap();
    eventually("the place is taken", || upstream.hanging() == 1);
    assert_eq!(server.send(&Request::new("GET", "/ready")).status, 200);
}
