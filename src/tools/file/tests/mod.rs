mod folders;
mod glossaries;
mod packages;
mod resuming;
mod single;

use crate::runtime::Failure;
use crate::testing::{FakeHost, settings};
use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

struct Project(TempDir);

impl Project {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let project = Self(TempDir::new().unwrap());
        for (name, bytes) in files {
            fs::create_dir_all(project.path(name).parent().unwrap()).unwrap();
            fs::write(project.path(name), bytes).unwrap();
        }
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    fn call(&self, host: &FakeHost, mut arguments: Value) -> Result<Value, Failure> {
        arguments["source"] = "en".into();
        if arguments["target"].is_null() && arguments["targets"].is_null() {
            arguments["target"] = "de".into();
        }
        let folder = self.0.path().to_str().unwrap();
        let settings = settings(&[("PROJECT_DIR", folder), ("ALLOW_SPEND", "1")]);
        host.call_tool(&settings, "translate_file", arguments)
    }

    fn refusal(&self, arguments: Value) -> &'static str {
        let (host, count) = (german(), self.count());
        let failure = self.call(&host, arguments).unwrap_err();
        assert!(host.seen.borrow().is_empty(), "{failure:?}");
        assert_eq!(self.count(), count);
        failure.code
    }
}

fn german() -> FakeHost {
    FakeHost::translating(|text| text.replace("The door", "Die Tür"))
}

/// Puts the target's code before every sentence.
fn marking() -> FakeHost {
    FakeHost::new(|seen| {
        let target = seen.body["target"].as_str().unwrap_or_default().to_uppercase();
        seen.answered_by(|text| format!("{target} {text}"))
    })
}
