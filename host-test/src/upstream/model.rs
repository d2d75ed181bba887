//! The answers of a LibreTranslate that works.

use super::Act;
use crate::{Request, Response};
use serde_json::{Value, json};

const LANGUAGES: [(&str, &str); 3] = [("en", "English"), ("de", "German"), ("fr", "French")];

/// What `healthy` makes of one sentence.
pub fn translated(text: &str, target: &str) -> String {
    format!("{} {text}", target.to_uppercase())
}

/// Answers at once, under any path prefix. A text with "ü" is German, and any other English.
pub fn healthy(request: &Request) -> Act {
    let body = request.json();
    match request.path.rsplit('/').next().unwrap_or_default() {
        "translate" => translate(&body),
        "detect" => Act::json(200, &json!([detection(&body["q"])])),
        "languages" => {
            let targets = LANGUAGES.map(|(code, _)| code);
            let entry = |(code, name)| json!({ "code": code, "name": name, "targets": targets });
            Act::json(200, &json!(LANGUAGES.map(entry)))
        }
        "translate_file" => {
            let link = "http://behind-a-proxy.invalid/download_file/made.bin";
            Act::json(200, &json!({ "translatedFileUrl": link }))
        }
        "made.bin" => Act::Reply(Response::new(200, "a translated document")),
        _ => Act::error(404, "Not Found"),
    }
}

fn translate(body: &Value) -> Act {
    let target = body["target"].as_str().unwrap_or_default();
    if LANGUAGES.iter().all(|(code, _)| *code != target) {
        return Act::error(400, &format!("{target} is not supported"));
    }
    let each = |answer: &dyn Fn(&str) -> Value| match &body["q"] {
        Value::Array(texts) => texts.iter().map(|text| answer(text.as_str().unwrap())).collect(),
        text => answer(text.as_str().unwrap_or_default()),
    };
    let mut answer = json!({ "translatedText": each(&|text| translated(text, target).into()) });
    if body["source"] == "auto" {
        answer["detectedLanguage"] = each(&|text| detection(&text.into()));
    }
    if let Some(count @ 1..) = body["alternatives"].as_u64() {
        let others = ["Or", "Else", "Maybe"].into_iter().take(count as usize);
        answer["alternatives"] =
            each(&|text| others.clone().map(|word| format!("{word} {text}")).collect());
    }
    Act::json(200, &answer)
}

fn detection(text: &Value) -> Value {
    let is_german = text.as_str().is_some_and(|text| text.contains('ü'));
    json!({ "confidence": 90.0, "language": if is_german { "de" } else { "en" } })
}
