//! `SOAK_CALLS` mixed calls on each transport, while the upstream stalls, resets, rate-limits and
//! restarts. Each call gets one answer, its own, and memory and open files stay flat.

use crate::common::*;
use host_test::*;
use serde_json::{Value, json};
use std::collections::HashSet;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

const DEFAULT_CALLS: usize = 4000;
const IN_FLIGHT: usize = 16;
/// The first ones warm the server up. Each has one restart.
const ROUNDS: usize = 10;
const WARM_ROUNDS: usize = 3;
/// One more pooled instance, or the allocator's slack. At 100,000 calls it is 120 bytes a call.
const MAX_GROWTH_KIB: u64 = 8 << 10;
const SETTINGS: Settings = &[("LIBRETRANSLATE_TIMEOUT_MS", "1000")];

fn calls() -> usize {
    std::env::var("SOAK_CALLS").map_or(DEFAULT_CALLS, |calls| calls.parse().unwrap())
}

fn troubled_upstream() -> Upstream {
    // Each series of faults holds all calls up for seconds, so a long run spaces them out.
    let period = (calls() / 50).max(1000);
    let count = AtomicUsize::new(0);
    Upstream::start(move |request| match count.fetch_add(1, SeqCst) % period {
        100 => Act::Hang,
        200 => Act::Trickle,
        300 | 700 => Act::CutOff,
        400 | 800 => Act::HangUp,
        500..503 => Act::error(429, "Slowdown: 100000 per 1 second"),
        600 => Act::error(429, "Slowdown: 1 per 1 hour"),
        900 => Act::Reply(Response::new(502, "<html>Bad Gateway</html>")),
        _ => healthy(request),
    })
}

/// Call number `id`, and a place in its reply with the value that only its own answer has there.
fn call(id: usize) -> (Value, &'static str, Value) {
    const TEXT: &str = "/result/structuredContent/translatedText";
    let text = format!("Call {} for {{name}}.", word(id));
    let german = translated(&text, "de");
    let translate = |q: String, format| {
        tool_call(
            id,
            "translate",
            json!({ "q": q, "source": "en", "target": "de", "format": format }),
        )
    };
    match fastrand::Rng::with_seed(id as u64).u8(..10) {
        0 => (request(id, "ping", json!({})), "/result", json!({})),
        1 => (tool_call(id, &word(id), json!({})), "/error/code", json!(-32602)),
        2 => (tool_call(id, "languages", json!({})), "/result/structuredContent/count", json!(3)),
        3 => {
            let message = tool_call(id, "detect", json!({ "q": vec![text; 1 + id % 3] }));
            (message, "/result/structuredContent/inputCount", json!(1 + id % 3))
        }
        4 => {
            let message =
                tool_call(id, "translate_batch", json!({ "q": [text], "targets": ["de"] }));
            (message, "/result/structuredContent/results/0/translations/0", json!(german))
        }
        5 => (translate(format!("<p>{text}</p>"), "html"), TEXT, json!(format!("<p>{german}</p>"))),
        6 => {
            let mut message = translate(format!("# {text}"), "markdown");
            message["params"]["_meta"]["progressToken"] = id.into();
            (message, TEXT, json!(format!("# {german}")))
        }
        _ => (translate(text, "text"), TEXT, json!(german)),
    }
}

/// Says whether the call succeeded. It may fail only by a fault of the upstream.
fn check(id: usize, reply: &Value) -> bool {
    if reply["result"]["isError"] == true {
        let code = outcome(reply).unwrap_err().code;
        assert!(["TIMEOUT", "PROVIDER_UNAVAILABLE", "RATE_LIMITED"].contains(&&*code), "{reply}");
        return false;
    }
    let (_, place, own) = call(id);
    assert_eq!(reply.pointer(place), Some(&own), "{reply}");
    true
}

/// `run` makes a range of calls and says how many succeeded.
fn soak<S>(
    mut upstream: Upstream,
    server: &mut S,
    process: fn(&S) -> &Process,
    run: fn(&mut S, Range<usize>) -> usize,
) {
    let calls = calls();
    let (each, mut succeeded, mut memory) = (calls / ROUNDS, 0, Vec::new());
    run(server, calls..calls + 1);
    let files_at_first = process(server).open_files();
    for round in 0..ROUNDS {
        upstream.reset(3);
        thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(Duration::from_millis(20));
                upstream.restart(Duration::from_millis(10));
            });
            succeeded += run(server, round * each..(round + 1) * each);
        });
        memory.push(process(server).memory_kib("VmRSS"));
    }
    eventually("no file is left open", || process(server).open_files() <= files_at_first);
    let files = process(server).open_files();
    println!(
        "{succeeded} of {calls} succeeded; KiB: {memory:?}; files: {files_at_first} to {files}"
    );
    assert!(succeeded > calls / 2 && succeeded < calls, "{succeeded} of {calls} succeeded");
    let (warm, later) = memory.split_at(WARM_ROUNDS);
    assert!(
        later.iter().all(|kib| *kib <= warm.iter().max().unwrap() + MAX_GROWTH_KIB),
        "{memory:?}"
    );
}

#[test]
fn over_stdio() {
    let upstream = troubled_upstream();
    let mut client = stdio(&upstream.url(), SETTINGS);
    soak(
        upstream,
        &mut client,
        |client| &client.process,
        |client, mut ids| {
            let (mut open, mut succeeded) = (HashSet::new(), 0);
            loop {
                for id in ids.by_ref().take(IN_FLIGHT - open.len()) {
                    open.insert(id);
                    client.send(&call(id).0);
                }
                if open.is_empty() {
                    return succeeded;
                }
                let reply = client.receive();
                if reply["method"] != "notifications/progress" {
                    let id = reply["id"].as_u64().unwrap() as usize;
                    assert!(open.remove(&id), "nobody waits for {reply}");
                    succeeded += usize::from(check(id, &reply));
                }
            }
        },
    );
    assert_eq!(client.close(), [] as [Value; 0]);
}

#[test]
fn over_http() {
    let upstream = troubled_upstream();
    let mut server = Host::Serve.server(&upstream.url(), SETTINGS);
    soak(
        upstream,
        &mut server,
        |server| &server.process,
        |server, ids| {
            let next = AtomicUsize::new(ids.start);
            let client = || {
                let (mut connection, mut succeeded) = (server.connect(), 0);
                while let Some(id) = Some(next.fetch_add(1, SeqCst)).filter(|id| ids.contains(id)) {
                    let mut messages = connection.exchange(&call(id).0);
                    messages.retain(|message| message["method"] != "notifications/progress");
                    assert_eq!((messages.len(), &messages[0]["id"]), (1, &json!(id)));
                    succeeded += usize::from(check(id, &messages[0]));
                }
                succeeded
            };
            thread::scope(|scope| {
                let clients: Vec<_> =
                    ids.clone().take(IN_FLIGHT).map(|_| scope.spawn(client)).collect();
                clients.into_iter().map(|client| client.join().unwrap()).sum()
            })
        },
    );
}

/// One call at a time uses one instance, so a leak of a few bytes a call stands out.
#[test]
fn a_request_leaves_nothing_behind() {
    const CALLS: usize = 10_000;
    const MAX_BYTES_A_CALL: u64 = 50;
    let upstream = Upstream::start(healthy);
    let mut client = stdio(&upstream.url(), &[]);
    let [warm, later] = [CALLS / 5, CALLS].map(|calls| {
        (0..calls).for_each(|_| assert_serves(&mut client));
        client.process.memory_kib("RssAnon") << 10
    });
    assert!(later <= warm + MAX_BYTES_A_CALL * CALLS as u64, "from {warm} to {later} bytes");
}
