//! Standard input and output as lines.

use super::streams;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::sync::{mpsc, oneshot};

/// A line is read so much at a time, so that one that is too long is never held whole.
const PART_BYTES: u64 = 64 << 10;
/// Clients write a request's id first or last, so both ends of an oversized line are kept.
const KEPT_END_BYTES: usize = 256;

pub enum Line {
    Whole(Vec<u8>),
    TooLong { start: Vec<u8>, end: Vec<u8> },
}

pub struct Reader {
    input: BufReader<Box<dyn AsyncRead + Send + Unpin>>,
    max_bytes: usize,
    /// What has come of the next line, or the last bytes of one that is too long.
    line: Vec<u8>,
    /// The first bytes of a line that is too long.
    start: Option<Vec<u8>>,
}

impl Reader {
    pub fn new(max_bytes: usize) -> Self {
        Self { input: BufReader::new(streams::input()), max_bytes, line: Vec::new(), start: None }
    }

    /// `None` at the end of the input. Dropping the future loses nothing of a line.
    pub async fn next(&mut self) -> Option<Line> {
        loop {
            let mut part = (&mut self.input).take(PART_BYTES);
            let has_ended = part.read_until(b'\n', &mut self.line).await.ok()? == 0;
            if has_ended && self.line.is_empty() {
                return None;
            }
            let is_complete = has_ended || self.line.ends_with(b"\n");
            if self.start.is_none() && without_line_end(&self.line).len() > self.max_bytes {
                self.start = Some(self.line[..self.line.len().min(KEPT_END_BYTES)].to_vec());
            }
            if self.start.is_some() {
                self.line.drain(..self.line.len().saturating_sub(KEPT_END_BYTES));
            }
            if is_complete {
                return Some(self.take_line());
            }
        }
    }

    fn take_line(&mut self) -> Line {
        let mut line = std::mem::take(&mut self.line);
        match self.start.take() {
            Some(start) => Line::TooLong { start, end: line },
            None => {
                line.truncate(without_line_end(&line).len());
                Line::Whole(line)
            }
        }
    }
}

fn without_line_end(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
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
