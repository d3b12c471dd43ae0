//! What the operator's commands print.

use anyhow::Result;
use serde::Serialize;

/// What a command has to say, to a person and to a script.
pub struct Output {
    pub(super) text: String,
    pub(super) json: serde_json::Value,
    pub(super) success: bool,
}

impl Output {
    pub(super) fn new(text: impl Into<String>, json: impl Serialize) -> Result<Self> {
        Ok(Self { text: text.into(), json: serde_json::to_value(json)?, success: true })
    }
}

/// Labelled lines, with the values aligned.
pub fn fields<const N: usize>(fields: [(&str, String); N]) -> String {
    let width = fields.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    fields.map(|(label, value)| format!("{label:width$}  {value}\n")).concat()
}
