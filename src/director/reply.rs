//! Reading a server's reply: the model's answer, or the server's complaint.

use serde_json::Value;

use super::failure::Failure;

pub fn has_no_choices(reply: &Value) -> bool {
    reply["choices"][0].is_null()
}

/// The JSON that the model wrote.
pub fn answer(reply: &Value) -> Result<Value, Failure> {
    let (message, finish) = (&reply["choices"][0]["message"], &reply["choices"][0]["finish_reason"]);
    if finish == "length" {
        return Err(Failure::CutOff);
    }
    if finish == "content_filter" || message["refusal"].as_str().is_some_and(|words| !words.is_empty()) {
        return Err(Failure::Refusal);
    }
    let content = match &message["content"] {
        Value::String(text) => text.clone(),
        Value::Array(parts) => parts
            .iter()
            .filter(|part| part["type"] == "text")
            .filter_map(|part| part["text"].as_str())
            .collect(),
        _ => return Err(Failure::Malformed("it is not a chat completion")),
    };
    serde_json::from_str(unwrapped(&content)).map_err(|_| Failure::Malformed("it is not JSON"))
}

/// A server that does not enforce the schema lets a model think aloud first, or fence its answer.
fn unwrapped(content: &str) -> &str {
    let answer = content.rsplit("</think>").next().unwrap_or(content).trim();
    answer.trim_start_matches("```json").trim_matches('`')
}

/// The words of an error, which may be bare, in a list, or under any of the usual keys.
pub fn complaint(reply: &Value) -> Option<&str> {
    match reply {
        Value::String(words) => Some(words.as_str()).filter(|words| !words.trim().is_empty()),
        Value::Array(errors) => errors.iter().find_map(complaint),
        Value::Object(fields) => ["message", "error", "errors", "detail", "msg"]
            .iter()
            .find_map(|key| complaint(fields.get(*key)?)),
        _ => None,
    }
}
