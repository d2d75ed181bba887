use super::{Project, marking};
use serde_json::json;
use std::collections::HashSet;
use std::fs;
use std::time::Duration;

/// A call has 50 seconds, so it gets two rounds of answers.
const LATENCY: Duration = Duration::from_secs(20);

fn checkpoints(project: &Project) -> usize {
    let entries = fs::read_dir(project.path(".translations-local")).unwrap().flatten();
    entries.filter(|entry| entry.file_name() != ".gitignore").count()
}

#[test]
fn one_long_paragraph_is_finished_over_several_calls() {
    let sentences = |mark: &str| -> String {
        (0..150).map(|number| format!("{mark}This is sentence {number} of many. ")).collect()
    };
    let project = Project::with(&[("a.html", sentences("").as_bytes())]);
    let mut calls = 1;
    while let Err(failure) =
        project.call(&marking().with_latency(LATENCY), json!({ "path": "a.html" }))
    {
        assert_eq!(failure.code, "TIMEOUT");
        assert!(failure.error.contains("call again"), "{failure:?}");
        assert!(!project.path("a.de.html").exists());
        calls += 1;
        assert!(calls < 100);
    }
    assert!(calls > 1);
    assert_eq!(project.text("a.de.html"), sentences("DE "));
    assert_eq!(checkpoints(&project), 0);
}

#[test]
fn overwrite_does_not_start_a_folder_again() {
    let names: Vec<_> = (0..5).map(|number| format!("d/{number}.md")).collect();
    let project = Project::with(&[("d/0.de.md", b"Old.")]);
    for (number, name) in names.iter().enumerate() {
        fs::write(project.path(name), format!("Page {number} is here.")).unwrap();
    }
    let (mut answered, mut remaining) = (HashSet::new(), Vec::new());
    loop {
        let host = marking().with_latency(LATENCY);
        let result = project.call(&host, json!({ "path": "d", "overwrite": true })).unwrap();
        // The last request of a call that ran out of time got no answer.
        assert!(host.texts_sent().into_iter().take(2).all(|text| answered.insert(text)));
        let Some(left) = result["remaining"].as_u64() else { break };
        remaining.push(left);
    }
    assert_eq!(remaining, [3, 1]);
    assert_eq!(project.text("d/0.de.md"), "DE Page 0 is here.");
    assert_eq!(checkpoints(&project), 0);
}

#[test]
fn a_source_that_changes_between_calls_is_translated_again() {
    let project = Project::with(&[("d/a.md", b"One."), ("d/b.md", b"Two."), ("d/c.md", b"Three.")]);
    let arguments = json!({ "path": "d", "overwrite": true });
    let result = project.call(&marking().with_latency(LATENCY), arguments.clone()).unwrap();
    assert_eq!(result["remaining"], 1);
    fs::write(project.path("d/a.md"), "Four.").unwrap();
    let host = marking();
    project.call(&host, arguments).unwrap();
    assert_eq!(host.texts_sent(), ["Four.", "Three."]);
}
