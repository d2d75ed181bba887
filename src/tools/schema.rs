//! JSON Schemas that every client can read: no `$ref`, `$schema`, `anyOf` or type arrays.

use super::{Param, ParamKind};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value, json};

/// The schema of a tool's arguments.
pub fn of_params(params: &[Param]) -> Value {
    let property = |param: &Param| {
        let mut schema = of_kind(&param.kind);
        schema["description"] = param.description.into();
        (param.name.to_owned(), schema)
    };
    let mut schema = json!({ "type": "object" });
    schema["properties"] = params.iter().map(property).collect::<Map<_, _>>().into();
    let required: Vec<_> = params.iter().filter(|p| p.required).map(|p| p.name).collect();
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    if params.is_empty() {
        // Without this, the OpenAI Agents SDK takes the tool for one with any arguments.
        schema["additionalProperties"] = false.into();
    }
    schema
}

fn of_kind(kind: &ParamKind) -> Value {
    let text = json!({ "type": "string" });
    match *kind {
        ParamKind::Name | ParamKind::Prose => text,
        ParamKind::Exact { max } => json!({ "type": "string", "maxLength": max }),
        ParamKind::Choice(choices) => json!({ "type": "string", "enum": choices }),
        ParamKind::Switch => json!({ "type": "boolean" }),
        ParamKind::Number { min, max } => {
            json!({ "type": "integer", "minimum": min, "maximum": max })
        }
        ParamKind::Names { max } | ParamKind::ProseList { max } => {
            json!({ "type": "array", "items": text, "minItems": 1, "maxItems": max })
        }
        ParamKind::Records { fields, max } | ParamKind::Batch { fields, max } => {
            json!({ "type": "array", "items": of_params(fields), "maxItems": max })
        }
    }
}

/// The schema of a result. An absent `Option` is left out of a result, never null.
pub fn of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().for_serialize().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let generator = settings.with_transform(RecursiveTransform(plain)).into_generator();
    generator.into_root_schema_for::<T>().to_value()
}

/// Removes what only lengthens a listing, and the `null` that schemars allows for an `Option`.
fn plain(schema: &mut Schema) {
    for noise in ["title", "format"] {
        schema.remove(noise);
    }
    if let Some(Value::Array(types)) = schema.get("type") {
        let only = types.iter().find(|name| *name != "null").cloned().unwrap_or_default();
        schema.insert("type".into(), only);
    }
    if let Some(Value::Array(choices)) = schema.get_mut("enum") {
        choices.retain(|choice| !choice.is_null());
    }
}
