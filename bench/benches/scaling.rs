//! Time and memory of `translate` at 100 KB and 1 MB, against an upstream that answers at once.

use bench::{medians, milliseconds, table};
use host_test::{Client, Stdio, Upstream, command, healthy};
use serde_json::json;

const ROUNDS: usize = 5;
/// A paragraph of each format. `N` becomes its number, so that no two are sent as one.
const PARAGRAPHS: [(&str, &str); 3] = [
    ("text", "Order N for {name} has left. Track parcel N at https://example.com/a_b today.\n\n"),
    (
        "markdown",
        "## Order N\n\nTrack **parcel N** in [the app](docs/app.md),\nor run `track`.\n\n",
    ),
    ("html", "<h2>Order N</h2><p>Track <b>parcel N</b> in <a href=\"/app\">the app</a>.</p>\n"),
];

fn main() {
    let upstream = Upstream::start(healthy);
    table(&["Format", "100 KB", "1 MB", "Growth", "Memory, 100 KB", "Memory, 1 MB", "Growth"]);
    for (format, paragraph) in PARAGRAPHS {
        let measure = |bytes| medians(ROUNDS, || cost(&upstream.url(), format, paragraph, bytes));
        let ([time, memory], [long_time, long_memory]) = (measure(100_000), measure(1_000_000));
        println!(
            "| {format} | {time:.0} ms | {long_time:.0} ms | {:.1} | {memory:.1} MB | {long_memory:.1} MB | {:.1} |",
            long_time / time,
            long_memory / memory
        );
    }
}

/// Milliseconds, and megabytes above those of a short call.
fn cost(url: &str, format: &str, paragraph: &str, bytes: usize) -> [f64; 2] {
    // With its JSON escapes, the longer text is above the default cap.
    let mut client = Stdio::start(command(url).env("MAX_BODY_BYTES", "2000000"));
    let translate = |client: &mut Stdio, count: usize| {
        let text: String = (0..count).map(|n| paragraph.replace('N', &format!("{n:05}"))).collect();
        let arguments = json!({ "q": text, "source": "en", "target": "de", "format": format });
        let time = milliseconds(|| {
            let result = client.call("translate", arguments).unwrap();
            assert_eq!(result["translatedText"].as_str().unwrap().matches("DE").count(), 2 * count);
        });
        [time, client.process.memory_kib("VmHWM") as f64 * 1024.0 / 1e6]
    };
    let [_, idle] = translate(&mut client, 1);
    let [time, peak] = translate(&mut client, bytes / (paragraph.len() + 8));
    [time, peak - idle]
}
