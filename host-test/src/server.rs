//! An HTTP server under test, on a loopback port that the system chose.

use crate::{Client, Connection, Process, Request, Response, eventually, wasmtime};
use serde_json::Value;
use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;

pub struct Server {
    pub process: Process,
    pub address: SocketAddr,
}

impl Server {
    /// Runs `command`, which logs "on http://ADDRESS/" once it listens.
    pub fn start(command: &mut Command) -> Self {
        let (mut process, mut address) = (Process::start(command.env("PORT", "0")), None);
        eventually("the server listens", || {
            assert!(process.is_running(), "{:?}", process.wait());
            let log = process.stderr();
            let named = log.split_once("on http://").and_then(|(_, rest)| rest.split_once('/'));
            address = named.map(|(address, _)| address.parse().unwrap());
            address.is_some()
        });
        Self { process, address: address.unwrap() }
    }

    /// `wasmtime serve` on `component`, with `arguments` such as `--env=NAME=value`.
    pub fn wasmtime(component: &Path, arguments: impl IntoIterator<Item = String>) -> Self {
        let mut command = Command::new(wasmtime());
        command.args(["serve", "-Scli", "--addr=127.0.0.1:0"]).args(arguments).arg(component);
        Self::start(&mut command)
    }

    pub fn connect(&self) -> Connection {
        Connection::open(self.address)
    }

    /// On a connection of its own.
    pub fn send(&self, request: &Request) -> Response {
        self.connect().send(request)
    }
}

impl Client for Server {
    fn exchange(&mut self, message: &Value) -> Vec<Value> {
        self.connect().exchange(message)
    }
}
