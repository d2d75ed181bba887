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

/// The CPU time of the processes that `work` starts and waits for.
pub fn child_cpu_milliseconds(work: impl FnOnce()) -> f64 {
    /// Linux counts a hundred ticks a second for every program.
    const MILLISECONDS_A_TICK: f64 = 10.0;
    /// Where `cutime` and `cstime` stand, counted from the field after the program's name.
    const FIRST_CHILD_FIELD: usize = 13;
    let ticks = || -> f64 {
        let stat = std::fs::read_to_string("/proc/self/stat").unwrap();
        let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
        fields.skip(FIRST_CHILD_FIELD).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum()
    };
    let before = ticks();
    work();
    (ticks() - before) * MILLISECONDS_A_TICK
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
