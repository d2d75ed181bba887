//! HTTP/1.1 by hand, so that a test decides each byte.

use crate::{Client, PATIENCE};
use serde_json::Value;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};

#[derive(Clone, Debug, Default)]
pub struct Headers(Vec<(String, String)>);

impl Headers {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.remove(name);
        self.0.push((name.into(), value.into()));
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
    }

    /// A whole message. It gets a Content-Length unless a header frames it already.
    fn frame(&self, first_line: &str, body: &[u8]) -> Vec<u8> {
        let mut head = format!("{first_line}\r\n");
        for (name, value) in &self.0 {
            head.extend([name, ": ", value, "\r\n"]);
        }
        if self.get("content-length").or(self.get("transfer-encoding")).is_none() {
            head += &format!("Content-Length: {}\r\n", body.len());
        }
        [head.as_bytes(), b"\r\n", body].concat()
    }
}

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    pub path: String,
    pub headers: Headers,
    pub body: Vec<u8>,
}

impl Request {
    pub fn new(method: &str, path: &str) -> Self {
        let (method, path) = (method.into(), path.into());
        Self { method, path, headers: Headers::default(), body: vec![] }.with("Host", "localhost")
    }

    /// `POST /mcp`, with the headers that clients send.
    pub fn mcp(body: impl Into<Vec<u8>>) -> Self {
        Self { body: body.into(), ..Self::new("POST", "/mcp") }
            .with("Content-Type", "application/json")
            .with("Accept", "application/json, text/event-stream")
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.headers.set(name, value);
        self
    }

    /// Null if the body is not JSON.
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.headers.frame(&format!("{} {} HTTP/1.1", self.method, self.path), &self.body)
    }
}

#[derive(Clone, Debug)]
pub struct Response {
    pub status: u16,
    pub headers: Headers,
    pub body: Vec<u8>,
}

impl Response {
    pub fn new(status: u16, body: impl Into<Vec<u8>>) -> Self {
        Self { status, headers: Headers::default(), body: body.into() }
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.headers.set(name, value);
        self
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.text()))
    }

    /// The one JSON document, or each event of a stream.
    pub fn messages(&self) -> Vec<Value> {
        if self.headers.get("content-type") != Some("text/event-stream") {
            return vec![self.json()];
        }
        let text = self.text();
        let events = text.lines().filter_map(|line| line.strip_prefix("data: "));
        events.map(|data| serde_json::from_str(data).unwrap()).collect()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.headers.frame(&format!("HTTP/1.1 {} Scripted", self.status), &self.body)
    }
}

/// Either end of a connection that is kept alive.
pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub fn open(address: SocketAddr) -> Self {
        Self::on(TcpStream::connect(address).unwrap())
    }

    pub(crate) fn on(stream: TcpStream) -> Self {
        // These fail only on a connection that is gone, which the first read then reports.
        _ = stream.set_nodelay(true);
        _ = stream.set_read_timeout(Some(PATIENCE));
        _ = stream.set_write_timeout(Some(PATIENCE));
        Self(BufReader::new(stream))
    }

    pub fn stream(&self) -> &TcpStream {
        self.0.get_ref()
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream().write_all(bytes)
    }

    pub fn send(&mut self, request: &Request) -> Response {
        // A server may refuse and close before all is written.
        _ = self.write(&request.to_bytes());
        self.response().unwrap()
    }

    pub fn response(&mut self) -> io::Result<Response> {
        let ([_, status], headers, body) = self.message()?;
        Ok(Response { status: status.parse().map_err(io::Error::other)?, headers, body })
    }

    pub(crate) fn request(&mut self) -> io::Result<Request> {
        let ([method, path], headers, body) = self.message()?;
        Ok(Request { method, path, headers, body })
    }

    /// Reads until the other end closes, and panics if it never does.
    pub fn rest(&mut self) -> Vec<u8> {
        let mut rest = Vec::new();
        if let Err(error) = self.0.read_to_end(&mut rest) {
            assert_eq!(error.kind(), io::ErrorKind::ConnectionReset, "it was left open");
        }
        rest
    }

    fn message(&mut self) -> io::Result<([String; 2], Headers, Vec<u8>)> {
        let first = self.line()?;
        let words = [0, 1].map(|at| first.split(' ').nth(at).unwrap_or_default().to_owned());
        let (mut headers, mut body) = (Headers::default(), Vec::new());
        while let Some((name, value)) = self.line()?.split_once(':') {
            headers.0.push((name.into(), value.trim().into()));
        }
        if let Some(length) = headers.get("content-length") {
            self.append(&mut body, length, 10)?;
        } else if headers.get("transfer-encoding").is_some() {
            loop {
                let size = self.line()?;
                self.append(&mut body, &size, 16)?;
                self.line()?;
                if size == "0" {
                    break;
                }
            }
        }
        Ok((words, headers, body))
    }

    fn line(&mut self) -> io::Result<String> {
        let mut line = String::new();
        self.0.read_line(&mut line)?;
        line.truncate(line.strip_suffix("\r\n").ok_or(io::ErrorKind::UnexpectedEof)?.len());
        Ok(line)
    }

    fn append(&mut self, body: &mut Vec<u8>, size: &str, radix: u32) -> io::Result<()> {
        let start = body.len();
        body.resize(start + usize::from_str_radix(size, radix).map_err(io::Error::other)?, 0);
        self.0.read_exact(&mut body[start..])
    }
}

impl Client for Connection {
    fn exchange(&mut self, message: &Value) -> Vec<Value> {
        let mut request = Request::mcp(message.to_string());
        let params = &message["params"];
        // Protocol 2026-07-28 repeats these in headers.
        if let Some(version) = params["_meta"]["io.modelcontextprotocol/protocolVersion"].as_str() {
            request.headers.set("MCP-Protocol-Version", version);
            for (name, value) in [("Mcp-Method", &message["method"]), ("Mcp-Name", &params["name"])]
            {
                value.as_str().inspect(|value| request.headers.set(name, value));
            }
        }
        self.send(&request).messages()
    }
}
