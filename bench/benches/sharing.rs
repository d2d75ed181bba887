//! How long a short call waits beside long ones, on an upstream that has four workers. The binary
//! queues the requests of all calls fairly. `wasmtime serve` runs the same component with no queue.

use bench::{median, milliseconds, table};
use host_test::{Act, Client, Process, Request, Server, Upstream, command, healthy};
use serde_json::json;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

const WORKERS: usize = 4;
const TIME_A_TEXT: Duration = Duration::from_millis(50);
const LONG_CALLS: usize = 8;
const SENTENCES_A_LONG_CALL: usize = 300;
const PAUSE_BETWEEN_SHORT_CALLS: Duration = Duration::from_millis(500);

fn main() {
    let workers = Workers::default();
    let upstream = Upstream::start(move |request| workers.serve(request));
    let exported = tempfile::tempdir().unwrap();
    Process::run(command(&upstream.url()).arg("export").arg(exported.path()), b"");
    let component = exported.path().join("libretranslate-mcp.wasm");

    table(&["Host", "Short call, median", "Longest", "All long calls"]);
    measure("`serve`", &Server::start(command(&upstream.url()).arg("serve")));
    let url = format!("--env=LIBRETRANSLATE_URL={}", upstream.url());
    measure("`wasmtime serve`", &Server::wasmtime(&component, [url]));
}

/// Short calls are timed for as long as all the long ones run.
fn measure(host: &str, server: &Server) {
    let one_has_ended = AtomicBool::new(false);
    let mut waits = Vec::new();
    let total = milliseconds(|| {
        thread::scope(|scope| {
            for call in 0..LONG_CALLS {
                let one_has_ended = &one_has_ended;
                scope.spawn(move || {
                    let line = |line| format!("This is line {line} of text {call}.\n");
                    translate(server, &(0..SENTENCES_A_LONG_CALL).map(line).collect::<String>());
                    one_has_ended.store(true, SeqCst);
                });
            }
            while !one_has_ended.load(SeqCst) {
                thread::sleep(PAUSE_BETWEEN_SHORT_CALLS);
                waits.push(milliseconds(|| translate(server, "Good morning.")));
            }
        });
    });
    let longest = waits.iter().copied().fold(0.0, f64::max);
    let [typical, longest, total] = [median(waits), longest, total].map(|time| time / 1000.0);
    println!("| {host} | {typical:.2} s | {longest:.2} s | {total:.1} s |");
}

fn translate(server: &Server, text: &str) {
    let arguments = json!({ "q": text, "source": "en", "target": "de" });
    let result = server.connect().call("translate", arguments).unwrap();
    assert_eq!(
        result["translatedText"].as_str().unwrap().matches("DE ").count(),
        text.lines().count()
    );
}

/// First come, first served, as in LibreTranslate.
#[derive(Default)]
struct Workers {
    counts: Mutex<Counts>,
    one_ended: Condvar,
}

#[derive(Default)]
struct Counts {
    arrived: usize,
    ended: usize,
}

impl Workers {
    fn serve(&self, request: &Request) -> Act {
        let mut counts = self.counts.lock().unwrap();
        let ticket = counts.arrived;
        counts.arrived += 1;
        drop(self.one_ended.wait_while(counts, |counts| ticket >= counts.ended + WORKERS).unwrap());
        let texts = request.json()["q"].as_array().map_or(1, Vec::len);
        thread::sleep(TIME_A_TEXT * texts as u32);
        self.counts.lock().unwrap().ended += 1;
        self.one_ended.notify_all();
        healthy(request)
    }
}
