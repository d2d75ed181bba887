//! Standard input and output as lines. Each has a thread, since both may block.

use std::io::{self, BufRead, Read, Write};
use std::thread;
use tokio::sync::{mpsc, oneshot};

/// Lines read ahead of their turn.
const READ_AHEAD: usize = 8;
/// Clients write a request's id first or last, so both ends of an oversized line are kept.
const KEPT_END_BYTES: usize = 256;

pub enum Line {
    Whole(Vec<u8>),
    TooLong { start: Vec<u8>, end: Vec<u8> },
}

/// Closes at the end of the input.
pub fn read(max_bytes: usize) -> mpsc::Receiver<Line> {
    let (lines, receiver) = mpsc::channel(READ_AHEAD);
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(line)) = next(&mut input, max_bytes)
            && lines.blocking_send(line).is_ok()
        {}
    });
    receiver
}

fn next(input: &mut impl BufRead, max_bytes: usize) -> io::Result<Option<Line>> {
    let mut more =
        |line: &mut Vec<u8>| input.by_ref().take(max_bytes as u64 + 2).read_until(b'\n', line);
    let mut line = Vec::new();
    if more(&mut line)? == 0 {
        return Ok(None);
    }
    let content =
        line.strip_suffix(b"\n").map_or(&line[..], |line| line.strip_suffix(b"\r").unwrap_or(line));
    if content.len() <= max_bytes {
        line.truncate(content.len());
        return Ok(Some(Line::Whole(line)));
    }
    let start = line[..line.len().min(KEPT_END_BYTES)].to_vec();
    loop {
        line.drain(..line.len().saturating_sub(KEPT_END_BYTES));
        if line.ends_with(b"\n") || more(&mut line)? == 0 {
            return Ok(Some(Line::TooLong { start, end: line }));
        }
    }
}

/// The second part resolves when all is written, or when the reader has gone.
pub fn write() -> (mpsc::UnboundedSender<Vec<u8>>, oneshot::Receiver<()>) {
    let ((sender, mut lines), (done, ended)) =
        (mpsc::unbounded_channel::<Vec<u8>>(), oneshot::channel());
    thread::spawn(move || {
        let mut output = io::stdout().lock();
        while let Some(mut line) = lines.blocking_recv() {
            line.push(b'\n');
            if output.write_all(&line).is_err() {
                break;
            }
        }
        done.send(())
    });
    (sender, ended)
}
