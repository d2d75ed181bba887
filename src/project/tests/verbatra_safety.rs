//! verbatra's settings that keep text from being sent.

use super::*;

fn verbatra_project(changes: Value) -> Fixture {
    let project = Fixture::new(json!({ "a": "Open the door" }), changes);
    fs::rename(project.path(CONFIG), project.path(".verbatrarc.json")).unwrap();
    project
}

#[test]
fn a_setting_that_forbids_sending_stops_a_run_and_nothing_else() {
    let elsewhere = json!({ "policy": "allowlist", "allowedHosts": ["lt.example"] });
    for (project, name) in [
        (verbatra_project(json!({ "provider": { "id": "none" } })), "provider"),
        (verbatra_project(json!({ "network": elsewhere })), "network.policy"),
        (verbatra_project(json!({ "sensitiveData": { "mode": "block" } })), "sensitiveData"),
        (verbatra_project(json!({ "sensitiveData": { "mode": "redact" } })), "sensitiveData"),
        (verbatra_project(json!({})).with("VERBATRA_NETWORK_POLICY", "allowlist"), "_POLICY"),
        (verbatra_project(json!({})).with("VERBATRA_NETWORK_POLICY", "local"), "_POLICY"),
    ] {
        let host = FakeHost::translating(|text| panic!("{text} was sent"));
        let entry = json!({ "locale": "de", "key": "a" });
        for (tool, arguments) in [(RUN, json!({})), ("translation_retranslate_entry", entry)] {
            let failure = project.call_on(&host, tool, arguments).unwrap_err();
            assert!(failure.error.contains(name), "{}", failure.error);
        }
        assert_eq!(project.counts(), [1, 0, 0]);
        assert_eq!(project.edit("a", "Öffne die Tür")["accepted"], true);
    }
}

#[test]
fn a_setting_that_permits_sending_lets_a_run_go() {
    let project = verbatra_project(json!({
        "provider": { "id": "libretranslate", "options": { "baseUrl": "http://localhost:5000" } },
        "network": { "policy": "local-only" },
        "sensitiveData": { "mode": "warn", "detectors": ["email"] },
        "humanEdits": "suggest",
    }));
    project.write("verbatra.limits.json", r#"{"version": 1, "maxLength": {"a": 3}}"#);
    let run = project.run(&german());
    assert!(run["locales"][0]["notices"].to_string().contains("SENSITIVE_DATA_IGNORED"));
    assert_eq!(project.queue()[0]["reasons"], json!(["MAX_LENGTH_EXCEEDED"]));
}
