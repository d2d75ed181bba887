//! The programs under test, and a handle that ends its own child and no other.

use crate::eventually;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::{env, fs};

/// `LIBRETRANSLATE_MCP_BIN`, or else the workspace's release build.
pub fn binary() -> PathBuf {
    program("LIBRETRANSLATE_MCP_BIN", Some("target/release/libretranslate-mcp"))
}

/// `WASMTIME_BIN`.
pub fn wasmtime() -> PathBuf {
    program("WASMTIME_BIN", None)
}

/// A relative path starts at the workspace.
fn program(variable: &str, default: Option<&str>) -> PathBuf {
    let path = env::var_os(variable).or(default.map(Into::into));
    let path = path.unwrap_or_else(|| panic!("set {variable}"));
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path);
    assert!(path.is_file(), "{} is missing: set {variable}", path.display());
    path
}

/// The binary, with no setting but the upstream's address.
pub fn command(url: &str) -> Command {
    let mut command = Command::new(binary());
    command.env_clear().env("LIBRETRANSLATE_URL", url);
    command
}

#[derive(Debug)]
pub struct Ended {
    /// `None` if a signal killed it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Killed when dropped.
pub struct Process {
    child: Child,
    stdout: Capture,
    stderr: Capture,
}

impl Process {
    /// Runs `command` to its end.
    pub fn run(command: &mut Command, input: &[u8]) -> Ended {
        let mut process = Self::start(command);
        // It may end without reading.
        _ = process.child.stdin.take().unwrap().write_all(input);
        process.wait()
    }

    pub fn start(command: &mut Command) -> Self {
        Self::connected(command, Stdio::piped(), Stdio::piped())
    }

    pub fn connected(command: &mut Command, stdin: Stdio, stdout: Stdio) -> Self {
        let mut child = command.stdin(stdin).stdout(stdout).stderr(Stdio::piped()).spawn().unwrap();
        // The command would otherwise keep the child's ends open.
        command.stdin(Stdio::null()).stdout(Stdio::null());
        let (stdout, stderr) = (Capture::of(child.stdout.take()), Capture::of(child.stderr.take()));
        Self { child, stdout, stderr }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn is_running(&mut self) -> bool {
        self.child.try_wait().unwrap().is_none()
    }

    /// What it has printed so far.
    pub fn stdout(&self) -> String {
        self.stdout.text()
    }

    /// What it has logged so far.
    pub fn stderr(&self) -> String {
        self.stderr.text()
    }

    /// Sends `TERM`, `INT` or the like.
    pub fn signal(&mut self, name: &str) {
        // Until it is waited for, its id cannot pass to another process.
        assert!(self.is_running(), "it has ended: {}", self.stderr());
        let kill = format!("kill -s {name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn wait(&mut self) -> Ended {
        eventually("the process ends", || !self.is_running());
        let code = self.child.wait().unwrap().code();
        Ended { code, stdout: self.stdout.whole(), stderr: self.stderr.whole() }
    }

    /// A figure of Linux's, such as `VmRSS` or its peak `VmHWM`.
    pub fn memory_kib(&self, field: &str) -> u64 {
        self.status(field).trim_end_matches(" kB").parse().unwrap()
    }

    /// Whether its first thread waits for an event. Linux only.
    pub fn is_asleep(&self) -> bool {
        self.status("State").starts_with('S')
    }

    fn status(&self, field: &str) -> String {
        let status = fs::read_to_string(format!("/proc/{}/status", self.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'));
        line.unwrap().trim().into()
    }

    /// Linux only.
    pub fn open_files(&self) -> usize {
        fs::read_dir(format!("/proc/{}/fd", self.id())).unwrap().count()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: Option<JoinHandle<io::Result<()>>>,
}

impl Capture {
    fn of(pipe: Option<impl Read + Send + 'static>) -> Self {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let reader = pipe.map(|mut pipe| {
            let (bytes, mut buffer) = (bytes.clone(), [0; 4096]);
            thread::spawn(move || {
                while let count @ 1.. = pipe.read(&mut buffer)? {
                    bytes.lock().unwrap().extend(&buffer[..count]);
                }
                Ok(())
            })
        });
        Self { bytes, reader }
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes.lock().unwrap()).into_owned()
    }

    fn whole(&mut self) -> String {
        if let Some(reader) = self.reader.take() {
            reader.join().unwrap().unwrap();
        }
        self.text()
    }
}
