//! Which tools are listed, and whether their schemas suit real clients and their own results.

use crate::common::*;
use host_test::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const TEXT: [&str; 4] = ["translate", "detect", "languages", "translate_batch"];
/// Under verbatra's names, where it has the tool.
const FOLDER: [&str; 20] = [
    "entries_list",
    "entries_write",
    "review_decide",
    "key_add",
    "key_rename",
    "key_remove",
    "project_init",
    "project_doctor",
    "project.snapshot",
    "status.check",
    "status.diff",
    "glossary.get",
    "glossary.write",
    "lock.state",
    "key.integrity",
    "key.value",
    "translation.editEntry",
    "review.queue",
    "usage.summary",
    "locale.integrity",
];
const SPEND: [&str; 3] =
    ["translation.retranslateEntry", "translation.translatePending", "translate_file"];
const TERMINAL: [&str; 1] = ["project_check"];

fn snake_case(name: &str) -> String {
    let spell = |c: char| match c {
        '.' => "_".into(),
        'A'..='Z' => format!("_{}", c.to_lowercase()),
        _ => c.to_string(),
    };
    name.chars().map(spell).collect()
}

fn listed(client: &mut dyn Client) -> Vec<Value> {
    items(&client.ask("tools/list", json!({}))["result"]["tools"]).to_vec()
}

#[test]
fn a_tool_that_is_not_granted_is_neither_listed_nor_callable() {
    let (upstream, folder) = (Upstream::start(healthy), Folder::project(&json!({ "hi": "Hello" })));
    let (reading, all) = ([&TEXT[..], &FOLDER].concat(), [&TEXT[..], &FOLDER, &SPEND].concat());
    let cases: [(&[&str], Settings, &[&str]); 8] = [
        (&[], &[], &TEXT),
        (&["--allow-spend"], &[("PROJECT_DIR", ".")], &TEXT),
        (&[], &[("LIBRETRANSLATE_MCP_CALLER", "terminal")], &TEXT),
        (&["--project", "."], &[], &reading),
        (&["--cwd", "."], &[("ALLOW_SPEND", "0")], &reading),
        (&["--project", "."], &[("ALLOW_SPEND", "Yes")], &all),
        (&["--project", "."], &[("VERBATRA_MCP_ALLOW_SPEND", "ON")], &all),
        (&["--project", ".", "--allow-spend"], &[("ALLOW_SPEND", "off")], &all),
    ];
    for (flags, settings, granted) in cases {
        let mut command = folder.command(&upstream.url(), flags);
        let mut client = Stdio::start(command.envs(settings.iter().copied()));
        let name = |tool: &Value| tool["name"].as_str().unwrap().to_owned();
        let names: BTreeSet<_> = listed(&mut client).iter().map(name).collect();
        assert_eq!(names, granted.iter().map(|name| snake_case(name)).collect(), "{flags:?}");
        for tool in all.iter().chain(&TERMINAL) {
            for spelling in [tool.to_string(), snake_case(tool)] {
                let reply = client.reply(&tool_call(1, &spelling, json!({ "dry_run": 1 })));
                let is_hidden = reply["error"]["code"] == -32602;
                assert_eq!(is_hidden, !granted.contains(tool), "{spelling}, {flags:?}: {reply}");
            }
        }
    }
    assert_eq!(upstream.connections(), 0);
}

#[test]
fn every_tool_is_described_in_full_with_a_flat_input_schema() {
    let (upstream, folder) = (Upstream::start(healthy), Folder::with(&[]));
    let tools = listed(&mut folder.server(&upstream.url()));
    assert_eq!(tools.len(), TEXT.len() + FOLDER.len() + SPEND.len());
    for tool in tools {
        assert!(tool["title"].is_string() && tool["description"].is_string(), "{tool}");
        assert!(tool["annotations"]["readOnlyHint"].is_boolean(), "{tool}");
        assert_eq!([&tool["inputSchema"]["type"], &tool["outputSchema"]["type"]], ["object"; 2]);
        assert_flat(&tool["inputSchema"]);
        if tool["name"] == "translate" {
            assert_eq!(tool["inputSchema"]["required"], json!(["target"]));
            assert!(
                ["q", "text"]
                    .iter()
                    .all(|name| tool["inputSchema"]["properties"][name].is_object())
            );
        }
    }
}

fn assert_flat(schema: &Value) {
    for keyword in ["$ref", "$defs", "$schema", "anyOf", "oneOf", "allOf", "const"] {
        assert!(schema.get(keyword).is_none(), "{schema}");
    }
    if schema["type"].as_str().expect("one type") == "array" {
        assert_flat(&schema["items"]);
    }
    schema["properties"].as_object().into_iter().flat_map(|all| all.values()).for_each(assert_flat);
}

#[test]
fn every_result_matches_its_output_schema_and_its_text() {
    let upstream = Upstream::start(healthy);
    let folder = Folder::project(&json!({ "hi": "Hello {{name}}", "bye": "Bye", "n": "Go {{n}}" }));
    let mut config = folder.json(CONFIG);
    (config["glossary"], config["maxTokens"]) = ("terms.json".into(), 10_000.into());
    config["maxLength"] = json!({ "bye": 1 });
    folder.write(CONFIG, config.to_string());
    folder.write("terms.json", "{}");
    folder.write(GERMAN, r#"{ "n": "Los", "old": "Alt" }"#);
    folder.write("note.md", "Hello.\n");
    let mut client = folder.server(&upstream.url());
    let edit = |value| json!({ "locale": "de", "key": "hi", "value": value });
    let calls = [
        ("translate", json!({ "q": "Hi.", "target": "de-AT", "alternatives": 5 })),
        ("detect", json!({ "q": ["Hi"] })),
        ("translate_batch", json!({ "q": ["Hi."], "targets": ["de", "xx"] })),
        ("translate_file", json!({ "path": "note.md", "target": "de" })),
        ("glossary_write", json!({ "term": "vault", "translation": "Tresor" })),
        ("entries_list", json!({ "locale": "de", "context": true })),
        ("entries_list", json!({ "state": "broken" })),
        (
            "entries_write",
            json!({ "locale": "de", "entries": [{ "key": "hi", "value": "Hallo" }] }),
        ),
        ("review_decide", json!({ "locale": "de", "keys": ["hi"], "decision": "approve" })),
        ("key_add", json!({ "key": "new", "value": "New", "description": "A note" })),
        ("key_rename", json!({ "key": "new", "newKey": "newer" })),
        ("key_remove", json!({ "key": "newer" })),
        ("key_value", json!({ "locale": "de", "key": "hi" })),
        ("key_integrity", json!({ "key": "n" })),
        ("translation_edit_entry", edit("Hallo")),
        ("translation_edit_entry", edit("Hallo {{name}}")),
        ("translation_retranslate_entry", json!({ "locale": "de", "key": "hi" })),
    ];
    let tools = listed(&mut client);
    // The second round sees the state that the first has left.
    for tool in tools.iter().chain(&tools) {
        let name = tool["name"].as_str().unwrap();
        let own = calls.iter().filter(|(tool, _)| *tool == name).map(|(_, given)| given.clone());
        let own: Vec<_> = own.collect();
        _ = std::fs::remove_file(folder.path("note.de.md"));
        for arguments in if own.is_empty() { vec![json!({})] } else { own } {
            let message = tool_call(1, name, arguments);
            let reply = if name == "project_init" {
                let catalogs = [(ENGLISH, r#"{ "hi": "Hello" }"#), (GERMAN, "{}")];
                Folder::with(&catalogs).server(&upstream.url()).reply(&message)
            } else {
                client.reply(&message)
            };
            let result = outcome(&reply).unwrap_or_else(|failure| panic!("{name}: {failure:?}"));
            assert_matches(&result, &tool["outputSchema"], name);
            let text: Value =
                reply["result"]["content"][0]["text"].as_str().unwrap().parse().unwrap();
            assert_eq!(&text, if name == "languages" { &result["languages"] } else { &result });
        }
    }
}

/// Stricter than JSON Schema: it fails on a field that is not declared, and on a keyword that it
/// would otherwise pass over.
fn assert_matches(value: &Value, schema: &Value, path: &str) {
    let is_a = |kind: &Value| match kind.as_str().unwrap() {
        "object" => value.is_object(),
        "array" => value.is_array(),
        "string" => value.is_string(),
        "boolean" => value.is_boolean(),
        "integer" => value.is_i64(),
        "number" => value.is_number(),
        kind => kind == "null" && value.is_null(),
    };
    if schema == true {
        return;
    }
    let rules = schema.as_object().unwrap_or_else(|| panic!("{path} is not declared"));
    for (keyword, rule) in rules {
        let holds = match keyword.as_str() {
            "type" => rule.as_array().map_or_else(|| is_a(rule), |kinds| kinds.iter().any(is_a)),
            "enum" => items(rule).contains(value),
            "required" => {
                items(rule).iter().all(|name| value.get(name.as_str().unwrap()).is_some())
            }
            "minimum" => value.as_f64() >= rule.as_f64(),
            "maximum" => value.as_f64() <= rule.as_f64(),
            "properties" | "additionalProperties" | "items" => true,
            "description" | "title" | "default" | "format" => true,
            _ => panic!("{path}: the keyword {keyword} is not checked"),
        };
        assert!(holds, "{path}: {value} breaks {keyword} {rule}");
    }
    for item in value.as_array().into_iter().flatten() {
        assert_matches(item, &schema["items"], &format!("{path}[]"));
    }
    for (name, field) in value.as_object().into_iter().flatten() {
        let own = schema["properties"].get(name).unwrap_or(&schema["additionalProperties"]);
        assert_matches(field, own, &format!("{path}.{name}"));
    }
}
