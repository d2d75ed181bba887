//! Renders `docs/tools.md` from the tool table, and fails when the page has drifted.

use super::{Needs, Param, Tool};
use serde_json::Value;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/tools.md");
/// The page is written by hand up to this line.
const START: &str = "<!-- Generated from src/tools. Update it with: UPDATE_DOCS=1 cargo test -p \
    libretranslate-mcp-component --lib reference -->\n";

fn section(tool: &Tool) -> String {
    let mut text = format!("\n## `{}`\n\n{}\n\n", tool.name, tool.description);
    let needs = match tool.needs {
        Needs::Folder => Some("Needs a granted folder.".into()),
        Needs::FolderAndSpend => Some("Needs a granted folder and `--allow-spend`.".into()),
        _ => None,
    };
    let alias = tool.alias.map(|alias| format!("Also answers to `{alias}`."));
    let notes: Vec<String> = needs.into_iter().chain(alias).collect();
    if !notes.is_empty() {
        text += &format!("{}\n\n", notes.join(" "));
    }
    if !tool.params.is_empty() {
        text += "| Argument | Takes | Meaning |\n|---|---|---|\n";
        text.extend(tool.params.iter().map(|param| rows("", param)));
        text += "\n";
    }
    text + &format!("Result: `{}`\n", shape(&(tool.output)()))
}

fn rows(parent: &str, param: &Param) -> String {
    let name = format!("{parent}{}", param.name);
    let required = if param.required { " (required)" } else { "" };
    let mut text =
        format!("| `{name}`{required} | {} | {} |\n", param.kind.expected(), param.description);
    if let super::ParamKind::Records { fields, .. } | super::ParamKind::Batch { fields, .. } =
        param.kind
    {
        text.extend(fields.iter().map(|field| rows(&format!("{name}[]."), field)));
    }
    text
}

/// The fields of a result, with `?` on those that may be absent.
fn shape(schema: &Value) -> String {
    if let Some(items) = schema.get("items") {
        return format!("[{}]", shape(items));
    }
    let Some(fields) = schema["properties"].as_object() else { return String::new() };
    let field = |(name, inner): (&String, &Value)| {
        let is_required =
            schema["required"].as_array().is_some_and(|all| all.contains(&name.as_str().into()));
        let mark = if is_required { "" } else { "?" };
        let inner = shape(inner);
        if inner.is_empty() { format!("{name}{mark}") } else { format!("{name}{mark}: {inner}") }
    };
    format!("{{{}}}", fields.iter().map(field).collect::<Vec<_>>().join(", "))
}

#[test]
fn the_page_matches_the_tool_table() {
    let page = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let (written, _) = page.split_once(START).unwrap();
    let sections: String =
        super::all().filter(|tool| tool.needs != Needs::Terminal).map(section).collect();
    let expected = format!("{written}{START}{sections}");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, expected).unwrap();
    } else {
        assert!(page == expected, "docs/tools.md has drifted. {START}");
    }
}
