//! A scripted LibreTranslate on loopback, with keep-alive and faults.

mod model;

pub use model::{healthy, translated};

use crate::{Connection, Request, Response};
use serde_json::{Value, json};
use std::collections::{HashMap, VecDeque};
use std::io::{self, ErrorKind};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// Older requests are forgotten, so that a long run takes no more memory.
const KEPT_REQUESTS: usize = 1024;
const TICK: Duration = Duration::from_millis(50);

/// What the upstream does with one request.
#[derive(Clone)]
pub enum Act {
    Reply(Response),
    /// Says nothing until the caller closes, or until `Upstream::release` lets it answer well.
    Hang,
    /// Sends a byte of the body now and then, and never ends it.
    Trickle,
    /// Closes in the middle of the body.
    CutOff,
    /// Closes without a word.
    HangUp,
}

impl Act {
    pub fn json(status: u16, body: &Value) -> Self {
        Self::Reply(
            Response::new(status, body.to_string()).with("Content-Type", "application/json"),
        )
    }

    pub fn error(status: u16, words: &str) -> Self {
        Self::json(status, &json!({ "error": words }))
    }
}

pub struct Upstream {
    address: SocketAddr,
    state: Arc<State>,
    listening: Option<JoinHandle<()>>,
}

struct State {
    script: Box<dyn Fn(&Request) -> Act + Send + Sync>,
    requests: Mutex<VecDeque<Arc<Request>>>,
    open: Mutex<HashMap<usize, TcpStream>>,
    connections: AtomicUsize,
    hanging: AtomicUsize,
    resets_due: AtomicUsize,
    is_released: AtomicBool,
    is_stopping: AtomicBool,
}

impl Upstream {
    pub fn start(script: impl Fn(&Request) -> Act + Send + Sync + 'static) -> Self {
        let state = Arc::new(State {
            script: Box::new(script),
            requests: Mutex::default(),
            open: Mutex::default(),
            connections: 0.into(),
            hanging: 0.into(),
            resets_due: 0.into(),
            is_released: false.into(),
            is_stopping: false.into(),
        });
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        Self { address, listening: Some(state.clone().listen(listener)), state }
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// The latest requests, oldest first.
    pub fn requests(&self) -> Vec<Arc<Request>> {
        self.state.requests.lock().unwrap().iter().cloned().collect()
    }

    /// How many it has ever accepted.
    pub fn connections(&self) -> usize {
        self.state.connections.load(SeqCst)
    }

    /// How many requests wait in `Act::Hang` with their connection open.
    pub fn hanging(&self) -> usize {
        self.state.hanging.load(SeqCst)
    }

    /// Ends `Act::Hang`, now and from now on.
    pub fn release(&self) {
        self.state.is_released.store(true, SeqCst);
    }

    /// Meets the next `count` requests with a TCP reset.
    pub fn reset(&self, count: usize) {
        self.state.resets_due.store(count, SeqCst);
    }

    /// Drops every connection, and refuses new ones for `pause`.
    pub fn restart(&mut self, pause: Duration) {
        self.stop();
        thread::sleep(pause);
        self.state.is_stopping.store(false, SeqCst);
        crate::eventually("the port is free again", || {
            let listener = TcpListener::bind(self.address).ok();
            self.listening = listener.map(|listener| self.state.clone().listen(listener));
            self.listening.is_some()
        });
    }

    fn stop(&mut self) {
        let Some(listening) = self.listening.take() else { return };
        self.state.is_stopping.store(true, SeqCst);
        // Wakes the listener.
        _ = TcpStream::connect(self.address);
        _ = listening.join();
        for stream in self.state.open.lock().unwrap().values() {
            _ = stream.shutdown(Shutdown::Both);
        }
    }
}

impl Drop for Upstream {
    fn drop(&mut self) {
        self.stop();
    }
}

impl State {
    fn listen(self: Arc<Self>, listener: TcpListener) -> JoinHandle<()> {
        thread::spawn(move || {
            let streams = listener.incoming().flatten();
            for stream in streams.take_while(|_| !self.is_stopping.load(SeqCst)) {
                let (state, id) = (self.clone(), self.connections.fetch_add(1, SeqCst));
                self.open.lock().unwrap().insert(id, stream.try_clone().unwrap());
                thread::spawn(move || {
                    _ = state.converse(Connection::on(stream));
                    state.open.lock().unwrap().remove(&id);
                });
            }
        })
    }

    fn converse(&self, mut connection: Connection) -> io::Result<()> {
        loop {
            // Closing on unread input is what makes a reset.
            let is_closed = connection.stream().peek(&mut [0])? == 0;
            if is_closed || self.resets_due.try_update(SeqCst, SeqCst, |n| n.checked_sub(1)).is_ok()
            {
                return Ok(());
            }
            let request = Arc::new(connection.request()?);
            self.remember(request.clone());
            let mut act = (self.script)(&request);
            if let Act::Hang = act {
                self.hanging.fetch_add(1, SeqCst);
                let waited = self.wait_for_release(connection.stream());
                self.hanging.fetch_sub(1, SeqCst);
                act = waited.map(|()| healthy(&request))?;
            }
            let unfinished = || Response::new(200, "{").with("Content-Length", "100000").to_bytes();
            match act {
                Act::Reply(response) => connection.write(&response.to_bytes())?,
                Act::Trickle => {
                    connection.write(&unfinished())?;
                    loop {
                        thread::sleep(TICK);
                        connection.write(b" ")?;
                    }
                }
                Act::CutOff => return connection.write(&unfinished()),
                Act::Hang | Act::HangUp => return Ok(()),
            }
        }
    }

    fn remember(&self, request: Arc<Request>) {
        let mut requests = self.requests.lock().unwrap();
        if requests.len() == KEPT_REQUESTS {
            requests.pop_front();
        }
        requests.push_back(request);
    }

    fn wait_for_release(&self, stream: &TcpStream) -> io::Result<()> {
        stream.set_read_timeout(Some(TICK))?;
        while !self.is_released.load(SeqCst) {
            if !stream.peek(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock) {
                return Err(ErrorKind::ConnectionAborted.into());
            }
        }
        stream.set_read_timeout(Some(crate::PATIENCE))
    }
}

/// A loopback port that refuses connections. It is one end of a connection of ours, so no other
/// program is given it meanwhile.
pub struct ClosedPort {
    end: TcpStream,
    _peer: TcpListener,
}

impl ClosedPort {
    pub fn hold() -> Self {
        let peer = TcpListener::bind("127.0.0.1:0").unwrap();
        Self { end: TcpStream::connect(peer.local_addr().unwrap()).unwrap(), _peer: peer }
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.end.local_addr().unwrap())
    }
}
