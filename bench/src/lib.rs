//! What the benchmarks share. Linux only.

use std::process::Command;
use std::time::Instant;

/// Node.js on a script, whose path starts at `bench/peers`.
pub fn node(script: &str) -> Command {
    let mut command = Command::new("node");
    command.arg(script).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/peers"));
    command
}

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The median of each figure, over `rounds` in which the rivals take turns.
pub fn medians<const N: usize>(rounds: usize, mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let samples: Vec<_> = (0..rounds).map(|_| round()).collect();
    std::array::from_fn(|figure| median(samples.iter().map(|sample| sample[figure]).collect()))
}

pub fn table(head: &[&str]) {
    println!("\n| {} |\n|{}", head.join(" | "), "---|".repeat(head.len()));
}
