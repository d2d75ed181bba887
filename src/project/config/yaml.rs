//! A YAML config, rewritten as JSON line for line, so that one reader checks both and its errors
//! name the right line.

use crate::project::ProjectError;
use crate::project::error::Mistake;
use granit_parser::{Event, Parser, ScalarStyle};
use serde_json::Value;

struct Collection {
    is_mapping: bool,
    nodes: usize,
}

pub fn as_json(path: &str, yaml: &str) -> Result<String, ProjectError> {
    let mistake =
        |line, cause| ProjectError::ConfigMistake(Mistake { path: path.into(), line, cause });
    let (mut json, mut line) = (String::new(), 1);
    let mut open: Vec<Collection> = Vec::new();
    for event in Parser::new_from_str(yaml) {
        let (event, span) = event.map_err(|error| mistake(error.marker().line(), error.info()))?;
        let is_key = open.last().is_some_and(|parent| parent.is_mapping && parent.nodes % 2 == 0);
        let (node, opens_mapping) = match event {
            Event::Scalar { value, style, .. } => {
                (scalar(&value, matches!(style, ScalarStyle::Plain { .. }) && !is_key), None)
            }
            Event::MappingStart { .. } => ("{".into(), Some(true)),
            Event::SequenceStart { .. } => ("[".into(), Some(false)),
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                json.extend(open.pop().map(|closed| if closed.is_mapping { '}' } else { ']' }));
                continue;
            }
            Event::Alias { .. } => {
                let cause = "a config takes no aliases. Write the value out";
                return Err(mistake(span.start.line(), cause.into()));
            }
            _ => continue,
        };
        if let Some(parent) = open.last_mut() {
            match parent.nodes {
                0 => {}
                _ if parent.is_mapping && !is_key => json.push(':'),
                _ => json.push(','),
            }
            parent.nodes += 1;
        }
        json.extend((line..span.start.line()).map(|_| '\n'));
        line = line.max(span.start.line());
        json += &node;
        open.extend(opens_mapping.map(|is_mapping| Collection { is_mapping, nodes: 0 }));
    }
    Ok(json)
}

/// By YAML 1.2's rules, under which the locale `no` is a string.
fn scalar(text: &str, may_be_typed: bool) -> String {
    match text {
        "" | "~" | "null" | "Null" | "NULL" if may_be_typed => "null".into(),
        "true" | "True" | "TRUE" | "false" | "False" | "FALSE" if may_be_typed => {
            text.to_lowercase()
        }
        _ if may_be_typed && text.parse::<serde_json::Number>().is_ok() => text.into(),
        _ => Value::from(text).to_string(),
    }
}
