//! What the tests share.

use host_test::*;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

pub type Settings<'a> = &'a [(&'a str, &'a str)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Host {
    Stdio,
    Serve,
    Wasmtime,
}

impl Host {
    pub fn client(self, url: &str, settings: Settings) -> Box<dyn Client> {
        match self {
            Self::Stdio => Box::new(stdio(url, settings)),
            _ => Box::new(self.server(url, settings)),
        }
    }

    pub fn server(self, url: &str, settings: Settings) -> Server {
        if self != Self::Wasmtime {
            return Server::start(configured(url, settings).arg("serve"));
        }
        let settings = [&[("LIBRETRANSLATE_URL", url)], settings].concat();
        let variables = settings.iter().map(|(name, value)| format!("--env={name}={value}"));
        Server::wasmtime(&PRECOMPILED, variables.chain(["--allow-precompiled".into()]))
    }
}

/// Makes a test of each function, on each host.
macro_rules! on_hosts {
    ($($module:ident: $host:ident),+ => $tests:tt) => {
        $(on_hosts!(@one $module $host $tests);)+
    };
    (@one $module:ident $host:ident [$($test:ident),+ $(,)?]) => {
        mod $module {
            $(#[test]
            fn $test() {
                super::$test(crate::common::Host::$host);
            })+
        }
    };
}
pub(crate) use on_hosts;

/// What `export` writes.
pub static EXPORTED: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("exported");
    // An older binary may have left a manifest there that this one would not replace.
    _ = fs::remove_file(folder.join("spin.toml"));
    succeeds(command(&ClosedPort::hold().url()).arg("export").arg(&folder));
    folder
});

/// Compiled once, or each `wasmtime serve` would compile it again.
pub static PRECOMPILED: LazyLock<PathBuf> = LazyLock::new(|| {
    let compiled = EXPORTED.join("compiled.cwasm");
    let mut compile = Command::new(wasmtime());
    compile.args(["compile", "-Oopt-level=0", "-o"]).arg(&compiled);
    assert!(compile.arg(EXPORTED.join("libretranslate-mcp.wasm")).status().unwrap().success());
    compiled
});

pub fn configured(url: &str, settings: Settings) -> Command {
    let mut command = command(url);
    command.envs(settings.iter().copied());
    command
}

pub fn stdio(url: &str, settings: Settings) -> Stdio {
    Stdio::start(&mut configured(url, settings))
}

#[track_caller]
pub fn exits(code: i32, command: &mut Command) -> Ended {
    let ended = Process::run(command, b"");
    assert_eq!(ended.code, Some(code), "{command:?}: {ended:?}");
    ended
}

#[track_caller]
pub fn succeeds(command: &mut Command) -> String {
    exits(0, command).stdout
}

#[track_caller]
pub fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in {text:?}");
    }
}

#[track_caller]
pub fn assert_fails(outcome: Result<Value, Failure>, code: &str, words: &[&str]) {
    let failure = outcome.expect_err(code);
    assert_eq!(failure.code, code, "{failure:?}");
    assert_holds(&failure.error, words);
}

pub fn to_german(text: &str) -> Value {
    json!({ "q": text, "source": "en", "target": "de" })
}

pub fn translation(id: impl Into<Value>, text: &str) -> Value {
    tool_call(id, "translate", to_german(text))
}

pub fn ping() -> Value {
    request(1, "ping", json!({}))
}

#[track_caller]
pub fn assert_translated(reply: &Value, text: &str) {
    assert_eq!(outcome(reply).unwrap()["translatedText"], translated(text, "de"));
}

#[track_caller]
pub fn assert_serves(client: &mut dyn Client) {
    assert_translated(&client.reply(&translation("alive", "Still here.")), "Still here.");
}

/// Healthy, but for a request that holds `word`.
pub fn faulty_on(word: &'static str, act: Act) -> Upstream {
    Upstream::start(move |request| match String::from_utf8_lossy(&request.body).contains(word) {
        true => act.clone(),
        false => healthy(request),
    })
}

/// A slow upstream, and the most requests that it has had at once.
pub fn counting_upstream(latency: Duration) -> (Upstream, Arc<AtomicUsize>) {
    let (open, most) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(0)));
    let seen = most.clone();
    let upstream = Upstream::start(move |request| {
        seen.fetch_max(open.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
        std::thread::sleep(latency);
        open.fetch_sub(1, Ordering::SeqCst);
        healthy(request)
    });
    (upstream, most)
}

/// A word of letters alone, which the server neither masks nor takes for a duplicate.
pub fn word(number: usize) -> String {
    number.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect()
}

/// So many lines that they take several requests.
pub fn long_text() -> String {
    (0..300).map(|line| format!("This line is called {}.\n", word(line))).collect()
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("not a list: {list}"))
}

/// A temporary folder to grant, with a sibling that is not granted.
pub struct Folder(tempfile::TempDir);

pub const CONFIG: &str = "translations.config.json";
pub const LOCK: &str = "translations.lock.json";
pub const ENGLISH: &str = "locales/en.json";
pub const GERMAN: &str = "locales/de.json";

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::create_dir(folder.0.path().join("granted")).unwrap();
        folder.write("../outside/private.txt", "Private words.");
        for (path, text) in files {
            folder.write(path, text);
        }
        folder
    }

    /// A locale project from English to German.
    pub fn project(source: &Value) -> Self {
        let config = json!({
            "sourceLocale": "en",
            "targetLocales": ["de"],
            "format": "i18next-json",
            "files": { "pattern": "locales/{locale}.json" },
        });
        Self::with(&[(CONFIG, &format!("{config:#}\n")), (ENGLISH, &format!("{source:#}\n"))])
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join("granted").join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn link(&self, path: &str, target: impl AsRef<Path>) {
        std::os::unix::fs::symlink(target, self.path(path)).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Null if the file is absent.
    #[track_caller]
    pub fn json(&self, path: &str) -> Value {
        match self.path(path).is_file() {
            true => serde_json::from_str(&self.read(path)).unwrap(),
            false => Value::Null,
        }
    }

    /// Each file and its text, the sibling's too, without the project's local state.
    pub fn snapshot(&self) -> Vec<(PathBuf, String)> {
        let (mut files, mut folders) = (Vec::new(), vec![self.0.path().to_owned()]);
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
                if !entry.file_type().unwrap().is_dir() {
                    let bytes = fs::read(entry.path()).unwrap_or_default();
                    files.push((entry.path(), bytes.escape_ascii().to_string()));
                } else if entry.file_name() != ".translations-local" {
                    folders.push(entry.path());
                }
            }
        }
        files.sort();
        files
    }

    /// The binary, started in this folder.
    pub fn command(&self, url: &str, arguments: &[&str]) -> Command {
        let mut command = command(url);
        command.current_dir(self.path("")).args(arguments);
        command
    }

    /// A server that may write here and spend.
    pub fn server(&self, url: &str) -> Stdio {
        Stdio::start(&mut self.command(url, &["--project", ".", "--allow-spend"]))
    }
}

/// `command`, run by `script` in a shell.
#[cfg(target_os = "linux")]
pub fn in_shell(script: &str, command: &Command) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script]).arg(command.get_program()).args(command.get_args());
    shell.env_clear().envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    shell.current_dir(command.get_current_dir().unwrap());
    shell
}

/// For `in_shell`: a write past the size limit fails, and does not kill.
#[cfg(target_os = "linux")]
pub const SURVIVING_THE_LIMIT: &str = r#"trap '' XFSZ; exec "$0" "$@""#;

/// Fails the writes of `process` as a full disk would, for root too. Its first call must have
/// begun, since wasmtime's image of the guest's memory counts as a file.
#[cfg(target_os = "linux")]
pub fn limit_file_size(process: &Process, bytes: usize) {
    let limit = [format!("--pid={}", process.id()), format!("--fsize={bytes}")];
    succeeds(Command::new("prlimit").args(limit));
}
