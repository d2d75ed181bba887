//! A client of an MCP server on stdio.

use crate::{Client, PATIENCE, Process};
use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::Command;

pub struct Stdio {
    pub process: Process,
    input: UnixStream,
    output: BufReader<UnixStream>,
}

impl Stdio {
    pub fn start(command: &mut Command) -> Self {
        // Socket pairs, as Node's clients use. Unlike pipes, they can time out.
        let [(input, stdin), (output, stdout)] = [(); 2].map(|()| UnixStream::pair().unwrap());
        input.set_write_timeout(Some(PATIENCE)).unwrap();
        output.set_read_timeout(Some(PATIENCE)).unwrap();
        let [stdin, stdout] = [stdin, stdout].map(|end| OwnedFd::from(end).into());
        let process = Process::connected(command, stdin, stdout);
        Self { process, input, output: BufReader::new(output) }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).unwrap();
    }

    pub fn send(&mut self, message: &Value) {
        self.write(format!("{message}\n").as_bytes());
    }

    pub fn receive(&mut self) -> Value {
        self.next_message().unwrap_or_else(|| panic!("it ended: {:?}", self.process.wait()))
    }

    /// Closes the server's input, and returns all that it still says.
    pub fn close(&mut self) -> Vec<Value> {
        _ = self.input.shutdown(Shutdown::Write);
        std::iter::from_fn(|| self.next_message()).collect()
    }

    fn next_message(&mut self) -> Option<Value> {
        let mut line = String::new();
        let count = self.output.read_line(&mut line).expect("no answer came");
        (count > 0).then(|| serde_json::from_str(&line).expect("stdout holds JSON alone"))
    }
}

impl Client for Stdio {
    fn exchange(&mut self, message: &Value) -> Vec<Value> {
        self.send(message);
        let mut messages = vec![self.receive()];
        while messages.last().is_some_and(|last| last.get("method").is_some()) {
            messages.push(self.receive());
        }
        messages
    }
}
