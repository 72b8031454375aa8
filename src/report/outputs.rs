//! The root module's outputs.
//!
//! A listing masks the sensitive ones. One that is asked for by name, or as JSON, is given in
//! clear, since that is how scripts get at it.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::json;
use super::page::{Page, Style};
use super::text::{Blanks, Slot};
use crate::diagnostic::{Diagnostic, Result};
use crate::value::json::to_json;
use crate::value::{Data, Name, Value};

pub fn outputs_text(outputs: &BTreeMap<Name, Value>, style: Style) -> String {
    let mut page = Page::new(style);
    write(&mut page, 0, outputs);
    page.finish()
}

pub(super) fn write(page: &mut Page, indent: usize, outputs: &BTreeMap<Name, Value>) {
    for (name, value) in outputs {
        Blanks::Shown.write(page, Slot::new(indent, name), value);
    }
}

pub fn outputs_json(outputs: &BTreeMap<Name, Value>) -> String {
    let outputs = outputs.iter();
    let outputs = outputs.map(|(name, value)| (&**name, json::output_json(value)));
    format!("{:#}\n", outputs.collect::<Json>())
}

pub fn output_text(value: &Value, style: Style) -> String {
    let mut page = Page::new(style);
    Blanks::Shown.write(&mut page, Slot::new(0, ""), &value.unmarked_deep());
    page.finish()
}

pub fn output_json(value: &Value) -> String {
    format!("{}\n", to_json(value))
}

/// Exactly the text of a string, number or bool, with no newline added.
pub fn output_raw(value: &Value) -> Result<String> {
    let kind = match value.data() {
        Data::String(text) => return Ok(text.to_string()),
        Data::Number(number) => return Ok(number.to_string()),
        Data::Bool(flag) => return Ok(flag.to_string()),
        Data::Null(_) => "null".into(),
        _ => format!("of type {}", value.ty()),
    };
    let error = Diagnostic::error("--raw only prints a string, a number or a bool")
        .detail(format!("This output is {kind}."))
        .help("Use --json instead.");
    Err(error.into())
}
