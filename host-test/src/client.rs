//! MCP calls, on either transport.

use serde_json::{Value, json};

/// A tool's result with `isError`.
#[derive(Debug, PartialEq)]
pub struct Failure {
    pub code: String,
    pub error: String,
}

pub trait Client {
    /// Sends one request, and returns its notifications and then its reply.
    fn exchange(&mut self, message: &Value) -> Vec<Value>;

    fn reply(&mut self, message: &Value) -> Value {
        let reply = self.exchange(message).pop().unwrap();
        assert_eq!((&reply["jsonrpc"], &reply["id"]), (&json!("2.0"), &message["id"]), "{reply}");
        reply
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.reply(&request(1, method, params))
    }

    fn call(&mut self, tool: &str, arguments: Value) -> Result<Value, Failure> {
        outcome(&self.reply(&tool_call(1, tool, arguments)))
    }
}

pub fn request(id: impl Into<Value>, method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": id.into(), "method": method, "params": params })
}

pub fn tool_call(id: impl Into<Value>, tool: &str, arguments: Value) -> Value {
    request(id, "tools/call", json!({ "name": tool, "arguments": arguments }))
}

/// The structured content of a tool's reply, or its failure.
pub fn outcome(reply: &Value) -> Result<Value, Failure> {
    let result = &reply["result"];
    let is_error = result["isError"] == true;
    assert_eq!(result["structuredContent"].is_object(), !is_error, "{reply}");
    if !is_error {
        return Ok(result["structuredContent"].clone());
    }
    let text: Value = serde_json::from_str(result["content"][0]["text"].as_str().unwrap()).unwrap();
    let field = |name| text[name].as_str().unwrap().to_owned();
    Err(Failure { code: field("code"), error: field("error") })
}
