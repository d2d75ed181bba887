//! A YAML config, rewritten as JSON line for line, so that one reader checks both and its errors
//! name the right line.

use crate::project::ProjectError;
use crate::project::error::LineError;
use granit_parser::{Event, Parser, ScalarStyle};
use serde_json::Value;

/// The JSON so far.
struct JsonLines {
    json: String,
    /// The line on which it ends.
    line: usize,
    open: Vec<JsonContainer>,
}

/// A mapping or a sequence that has not ended yet.
struct JsonContainer {
    is_mapping: bool,
    /// In a mapping, keys and values both count.
    nodes: usize,
}

/// `yaml` as JSON in which each value is on its old line. `path` names the file in an error.
pub fn as_json(path: &str, yaml: &str) -> Result<String, ProjectError> {
    let invalid =
        |line, cause| ProjectError::InvalidConfigLine(LineError { path: path.into(), line, cause });
    let mut output = JsonLines { json: String::new(), line: 1, open: Vec::new() };
    for event in Parser::new_from_str(yaml) {
        let (event, span) = event.map_err(|error| invalid(error.marker().line(), error.info()))?;
        let line = span.start.line();
        match event {
            Event::Scalar { value, style, .. } => {
                let may_be_typed =
                    matches!(style, ScalarStyle::Plain { .. }) && !output.is_at_key();
                output.add_node(&scalar(&value, may_be_typed), line);
            }
            Event::MappingStart { .. } => {
                output.add_node("{", line);
                output.open.push(JsonContainer { is_mapping: true, nodes: 0 });
            }
            Event::SequenceStart { .. } => {
                output.add_node("[", line);
                output.open.push(JsonContainer { is_mapping: false, nodes: 0 });
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => output.close(),
            Event::Alias { .. } => {
                return Err(invalid(line, "a config takes no aliases. Write the value out".into()));
            }
            _ => {}
        }
    }
    Ok(output.json)
}

impl JsonLines {
    fn is_at_key(&self) -> bool {
        self.open.last().is_some_and(|parent| parent.is_mapping && parent.nodes % 2 == 0)
    }

    /// Writes `node` on `line`, after the colon or the comma that it needs.
    fn add_node(&mut self, node: &str, line: usize) {
        let is_key = self.is_at_key();
        if let Some(parent) = self.open.last_mut() {
            if parent.nodes > 0 {
                self.json.push(if parent.is_mapping && !is_key { ':' } else { ',' });
            }
            parent.nodes += 1;
        }
        while self.line < line {
            self.json.push('\n');
            self.line += 1;
        }
        self.json += node;
    }

    fn close(&mut self) {
        if let Some(closed) = self.open.pop() {
            self.json.push(if closed.is_mapping { '}' } else { ']' });
        }
    }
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
