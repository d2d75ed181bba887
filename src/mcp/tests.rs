use super::{Transport, answer};
use crate::runtime::{Call, Settings};
use crate::testing::{FakeHost, settings};
use crate::tools;
use serde_json::{Value, json};
use std::cell::RefCell;

const EVERYTHING: [(&str, &str); 2] = [("PROJECT_DIR", "/project"), ("ALLOW_SPEND", "1")];

/// The notifications and then the reply, over stdio after a handshake that asked for `version`.
fn exchange(host: &FakeHost, settings: &Settings, version: &str, body: &str) -> Vec<Value> {
    let messages = RefCell::new(Vec::new());
    let notify = |json: Option<&str>| messages.borrow_mut().extend(json.map(str::to_owned));
    let transport = Transport::of_shim(Some(version), &notify);
    let reply = answer(body.as_bytes(), &transport, Call::new(host, settings)).unwrap();
    messages.take().iter().chain([&reply.json]).map(|json| json.parse().unwrap()).collect()
}

fn request(method: &str, params: Value) -> String {
    json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }).to_string()
}

fn send(settings: &Settings, body: &str) -> Value {
    exchange(&FakeHost::echoing(), settings, "2025-11-25", body).pop().unwrap()
}

fn translation(arguments: Value) -> String {
    request("tools/call", json!({ "name": "translate", "arguments": arguments }))
}

#[test]
fn half_a_surrogate_pair_is_answered_under_its_id() {
    let body = translation(json!({ "q": "TEXT", "source": "en", "target": "de" }));
    let reply = send(&settings(&[]), &body.replace("TEXT", r"Hi \\ud83d \ud83d\ude00 you \ud83d"));
    assert_eq!(reply["id"], 1);
    assert_eq!(
        reply["result"]["structuredContent"]["translatedText"],
        "Hi \\ud83d 😀 you \u{fffd}"
    );
}

#[test]
fn an_error_without_an_id_has_no_such_field_and_any_number_is_an_id() {
    assert!(send(&settings(&[]), "hello").get("id").is_none());
    for id in [json!(1.5), json!(u64::MAX), json!(-1), json!("a")] {
        let ping = json!({ "jsonrpc": "2.0", "id": id, "method": "ping" });
        assert_eq!(
            send(&settings(&[]), &ping.to_string()),
            json!({ "jsonrpc": "2.0", "id": id, "result": {} })
        );
    }
}

#[test]
fn a_key_that_is_a_word_leaves_text_whole_and_is_hidden_when_the_upstream_repeats_it() {
    let settings = settings(&[("LIBRETRANSLATE_API_KEY", "test")]);
    let host = FakeHost::translating(|text| format!("{text} test"));
    for (text, expected) in
        [("The latest test", "The latest test test"), ("Hello", "Hello [REDACTED]")]
    {
        let body = translation(json!({ "q": text, "source": "en", "target": "de" }));
        let reply = exchange(&host, &settings, "2025-11-25", &body).pop().unwrap();
        assert_eq!(reply["result"]["structuredContent"]["translatedText"], expected);
    }
}

#[test]
fn progress_has_a_message_and_a_written_file_a_link_where_the_revision_has_them() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a b.md"), "Hello.\n").unwrap();
    let settings = settings(&[
        ("PROJECT_DIR", folder.path().to_str().unwrap()),
        ("LIBRETRANSLATE_MCP_PROJECT_ALIAS", "/home/ann"),
        ("ALLOW_SPEND", "1"),
    ]);
    let arguments = json!({ "path": "a b.md", "source": "en", "target": "de", "overwrite": true });
    let params = json!({ "name": "translate_file", "arguments": arguments, "_meta": { "progressToken": 7 } });
    let link = json!({ "type": "resource_link", "uri": "file:///home/ann/a%20b.de.md", "name": "a b.de.md" });
    for (version, has_message, link) in [
        ("2024-11-05", false, &Value::Null),
        ("2025-03-26", true, &Value::Null),
        ("2025-06-18", true, &link),
    ] {
        let body = request("tools/call", params.clone());
        let mut messages = exchange(&FakeHost::echoing(), &settings, version, &body);
        assert_eq!(&messages.pop().unwrap()["result"]["content"][1], link, "{version}");
        let progress = &messages.last().unwrap()["params"];
        assert!(progress["progress"].is_u64() && progress["total"].is_u64());
        assert_eq!(progress["message"].is_string(), has_message, "{version}");
    }
}

#[test]
fn instructions_and_prompts_name_only_tools_that_are_listed() {
    for granted in 0..=EVERYTHING.len() {
        let settings = settings(&[&EVERYTHING[..granted], &[("TOOLS", "compact")]].concat());
        let result = |method, params| send(&settings, &request(method, params))["result"].take();
        let mut words =
            result("initialize", json!({ "protocolVersion": "2025-11-25" })).to_string();
        let prompts = result("prompts/list", json!({}))["prompts"].take();
        assert_eq!(prompts.as_array().unwrap().len(), if granted == 0 { 1 } else { 4 });
        for prompt in prompts.as_array().unwrap() {
            let arguments = json!({ "locale": "kab", "target": "kab", "text": "Hi" });
            let got =
                result("prompts/get", json!({ "name": prompt["name"], "arguments": arguments }));
            assert!(got["messages"][0]["content"]["text"].as_str().unwrap().contains(": kab"));
            words += &got.to_string();
        }
        for tool in tools::all().filter(|tool| words.contains(tool.name)) {
            assert!(
                tools::listed(&settings).any(|listed| listed.name == tool.name),
                "{}",
                tool.name
            );
        }
    }
}

#[test]
fn a_wrong_prompt_or_a_missing_argument_is_invalid_params() {
    for params in [
        json!({ "name": "nothing" }),
        json!({ "name": "add_language" }),
        json!({ "name": "add_language", "arguments": { "locale": 1 } }),
    ] {
        assert_eq!(
            send(&settings(&EVERYTHING), &request("prompts/get", params))["error"]["code"],
            -32602
        );
    }
}

#[test]
fn a_foreign_argument_is_ignored_with_a_warning_and_a_misspelt_one_is_refused() {
    let with = |name: &str, value: Value| {
        let arguments = json!({ "q": "Hello.", "target": "de", name: value });
        send(&settings(&[]), &translation(arguments))["result"].take()
    };
    for name in ["sessionId", "toolCallId", "chatInput", "action", "tool", "id"] {
        let warnings = with(name, json!("x"))["structuredContent"]["warnings"].take();
        let warning = warnings.as_array().unwrap().last().unwrap();
        assert_eq!(warning["code"], "ARGUMENT_IGNORED", "{name}");
        assert!(warning["message"].as_str().unwrap().contains(name));
    }
    for name in ["sorce", "Source", "source_lang", "fromat", "alternative", "dry_run"] {
        assert_eq!(with(name, json!("x"))["isError"], true, "{name}");
    }
    let plain = with("raw", Value::Null);
    for name in ["source", "format", "glossary", "raw", "alternatives", "text"] {
        for filler in [json!(0), json!([]), json!("null")] {
            assert_eq!(with(name, filler.clone()), plain, "{name}: {filler}");
        }
    }
}

#[test]
fn the_compact_list_fits_an_agents_budget_and_names_only_its_own_tools() {
    let settings = settings(&[&EVERYTHING[..], &[("TOOLS", "compact")]].concat());
    let mut list = send(&settings, &request("tools/list", json!({})))["result"]["tools"].take();
    for tool in list.as_array_mut().unwrap() {
        let read_by_agents = ["name", "description", "inputSchema"];
        tool.as_object_mut().unwrap().retain(|field, _| read_by_agents.contains(&field.as_str()));
    }
    let (count, words) = (list.as_array().unwrap().len(), list.to_string());
    assert!(count <= 16 && words.len() <= 12_000, "{count} tools in {} characters", words.len());
    for tool in tools::all().filter(|tool| words.contains(tool.name)) {
        assert!(tools::listed(&settings).any(|listed| listed.name == tool.name), "{}", tool.name);
    }
    assert!(tools::find("key.value", &settings).is_some());
}
