//! Start, latency, memory and throughput, against an upstream that answers at once.

use bench::{median, medians, milliseconds, node, table};
use host_test::{
    Act, Client, Process, Request, Server, Stdio, Upstream, command, healthy, translated,
};
use serde_json::{Value, json};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

const STARTS: usize = 21;
const ROUNDS: usize = 5;
const STDIO_CALLS: usize = 1500;
const CONNECTIONS: usize = 16;
const LOAD_TIME: Duration = Duration::from_secs(3);
const REAL_CALLS: usize = 15;

fn main() {
    let upstream = Upstream::start(either_encoding);
    let url = upstream.url();
    // Its usual entry point starts two servers, which would flatter us.
    let official = || {
        let mut peer = node("node_modules/@libretranslate/mcp/dist/server.js");
        peer.env("LIBRETRANSLATE_API_URL", &url);
        peer
    };
    table(&["Measure", "Ours", "Peer", "Ratio"]);
    let [ours, peer] = medians(STARTS, || [command(&url), official()].map(time_to_tool_list));
    println!(
        "| Spawn to the answer to `tools/list` | {ours:.1} ms | {peer:.0} ms | {:.1} times faster |",
        peer / ours
    );

    let [call, memory, peer_call, peer_memory] = medians(ROUNDS, || {
        let [ours, peer] = [command(&url), official()].map(call_time_and_memory);
        [ours.0, ours.1, peer.0, peer.1]
    });
    println!(
        "| Median `translate` over stdio | {call:.3} ms | {peer_call:.3} ms | {:.1} times faster |",
        peer_call / call
    );
    println!(
        "| Peak memory after {STDIO_CALLS} calls | {memory:.1} MB | {peer_memory:.0} MB | {:.1} times less |",
        peer_memory / memory
    );

    let exported = tempfile::tempdir().unwrap();
    Process::run(command(&url).arg("export").arg(exported.path()), b"");
    let component = exported.path().join("libretranslate-mcp.wasm");
    let wasmtime = |reuse: u32| {
        let flags = [
            format!("--env=LIBRETRANSLATE_URL={url}"),
            format!("--max-instance-reuse-count={reuse}"),
        ];
        Server::wasmtime(&component, flags)
    };
    let peer = Server::start(node("stateless-http.js").env("LIBRETRANSLATE_URL", &url));
    let servers = [Server::start(command(&url).arg("serve")), wasmtime(1), wasmtime(1000), peer];
    let [rates @ .., peer] = medians(ROUNDS, || servers.each_ref().map(calls_a_second));
    for (name, rate) in
        ["`serve`", "`wasmtime serve`", "`wasmtime serve`, reusing instances"].iter().zip(rates)
    {
        println!(
            "| Calls a second, {name} | {rate:.0} | {peer:.0} | {:.1} times more |",
            rate / peer
        );
    }

    let megabytes = |path| fs::metadata(path).unwrap().len() as f64 / 1e6;
    println!(
        "\nComponent: {:.1} MB. Binary: {:.1} MB.",
        megabytes(component),
        megabytes(host_test::binary())
    );
    match env::var("LIBRETRANSLATE_URL") {
        Ok(real) => {
            let whole = real_call_time(&real);
            println!(
                "A real call: {whole:.0} ms, of which at most {:.2}% is ours.",
                100.0 * call / whole
            );
        }
        Err(_) => {
            println!("THE REAL CALL WAS NOT MEASURED, because LIBRETRANSLATE_URL is not set.")
        }
    }
}

/// The official server sends a form.
fn either_encoding(request: &Request) -> Act {
    let Some(form) = request.body.strip_prefix(b"q=") else { return healthy(request) };
    let text = String::from_utf8_lossy(form).split('&').next().unwrap().replace('+', " ");
    let body = json!({ "q": text, "source": "en", "target": "de", "alternatives": 3 });
    healthy(&Request { body: body.to_string().into(), ..Request::new("POST", &request.path) })
}

fn greeted(mut command: Command) -> Stdio {
    let mut client = Stdio::start(&mut command);
    let own = json!({ "name": "bench", "version": "1" });
    client.ask(
        "initialize",
        json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": own }),
    );
    client.send(&json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
    client
}

fn time_to_tool_list(command: Command) -> f64 {
    let mut running = None;
    milliseconds(|| {
        let list = running.insert(greeted(command)).ask("tools/list", json!({}));
        assert!(
            list["result"]["tools"]
                .as_array()
                .unwrap()
                .iter()
                .any(|tool| tool["name"] == "translate")
        );
    })
}

fn translate(client: &mut impl Client, number: usize) -> (String, Value) {
    let text = format!("The train number {number} leaves the station at noon.");
    let arguments = json!({ "text": text, "source": "en", "target": "de" });
    let reply = client.reply(&host_test::tool_call(number, "translate", arguments));
    let mut result: Value =
        serde_json::from_str(reply["result"]["content"][0]["text"].as_str().unwrap()).unwrap();
    (text, result["translatedText"].take())
}

fn checked_call(client: &mut impl Client, number: usize) {
    let (text, translation) = translate(client, number);
    assert_eq!(translation, translated(&text, "de"));
}

fn call_time_and_memory(command: Command) -> (f64, f64) {
    let mut client = greeted(command);
    let times = (0..STDIO_CALLS).map(|number| milliseconds(|| checked_call(&mut client, number)));
    (median(times.collect()), client.process.memory_kib("VmHWM") as f64 * 1024.0 / 1e6)
}

fn calls_a_second(server: &Server) -> f64 {
    let start = Instant::now();
    let load = |lane: usize| {
        let mut connection = server.connect();
        let numbers =
            (lane..).step_by(CONNECTIONS).take_while(move |_| start.elapsed() < LOAD_TIME);
        thread::spawn(move || {
            numbers.inspect(|&number| checked_call(&mut connection, number)).count()
        })
    };
    let lanes: Vec<_> = (0..CONNECTIONS).map(load).collect();
    let calls: usize = lanes.into_iter().map(|lane| lane.join().unwrap()).sum();
    calls as f64 / start.elapsed().as_secs_f64()
}

fn real_call_time(url: &str) -> f64 {
    let mut client = greeted(command(url));
    let time = |number| milliseconds(|| assert!(translate(&mut client, number).1.is_string()));
    median((0..REAL_CALLS).map(time).collect())
}
