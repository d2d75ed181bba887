//! Standard input and output as lines.

use super::streams;
use std::io;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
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
    tokio::spawn(async move {
        let mut input = BufReader::new(streams::input());
        while let Ok(Some(line)) = next(&mut input, max_bytes).await
            && lines.send(line).await.is_ok()
        {}
    });
    receiver
}

async fn next(
    input: &mut (impl AsyncBufRead + Unpin),
    max_bytes: usize,
) -> io::Result<Option<Line>> {
    let with_line_end = max_bytes as u64 + 2;
    let mut line = Vec::new();
    if input.take(with_line_end).read_until(b'\n', &mut line).await? == 0 {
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
        if line.ends_with(b"\n")
            || input.take(with_line_end).read_until(b'\n', &mut line).await? == 0
        {
            return Ok(Some(Line::TooLong { start, end: line }));
        }
    }
}

/// The second part resolves when all is written, or when the reader has gone.
pub fn write() -> (mpsc::UnboundedSender<Vec<u8>>, oneshot::Receiver<()>) {
    let ((sender, mut lines), (done, ended)) =
        (mpsc::unbounded_channel::<Vec<u8>>(), oneshot::channel());
    tokio::spawn(async move {
        let mut output = streams::output();
        while let Some(mut line) = lines.recv().await {
            line.push(b'\n');
            if output.write_all(&line).await.is_err() || output.flush().await.is_err() {
                break;
            }
        }
        done.send(())
    });
    (sender, ended)
}
