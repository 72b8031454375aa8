//! `jsonencode` and `jsondecode`.

use crate::eval::expr::is_never_null;
use crate::eval::limits::{JSON_COMMAS, STRING_BYTES};
use crate::value::{Data, Refinement, Type, Value, json};

use super::signature::*;

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("jsonencode", &[ANYTHING], STRING, jsonencode).remembered(),
    Function::new("jsondecode", &[STRING], ANY, |call| {
        JSON_COMMAS.check(call.text(0).matches(',').count())?;
        json::decode_implied(call.text(0))
            .map_err(|error| Fault::argument(0, "it is not valid JSON").quoting(error))
    })
    .typed(decoded_type)
    .nullable(),
];

fn jsonencode(call: &Call) -> Outcome {
    let value = &call[0];
    if value.is_wholly_known() {
        return Ok(encode(value)?.into());
    }
    let prefix = match value.ty() {
        _ if !is_never_null(value) => None,
        Type::String => Some("\""),
        Type::Map(_) | Type::Object(_) => Some("{"),
        Type::List(_) | Type::Set(_) | Type::Tuple(_) => Some("["),
        _ => None,
    };
    Ok(Data::Unknown(
        Type::String,
        Refinement::starting_with(prefix.map(Into::into)),
    )
    .into())
}

fn decoded_type(call: &Call) -> Outcome<Type> {
    let Data::Unknown(_, refinement) = call[0].data() else {
        return Ok(Type::Dynamic);
    };
    let prefix = refinement.prefix.as_deref().unwrap_or_default();
    match prefix.trim_start().chars().next() {
        None | Some('{' | '[' | 'n') => Ok(Type::Dynamic),
        Some('"') => Ok(Type::String),
        Some('t' | 'f') => Ok(Type::Bool),
        Some('-' | '.' | '0'..='9') => Ok(Type::Number),
        Some(_) => Err(Fault::argument(0, "it does not start as JSON does")),
    }
}

/// Byte for byte as Terraform does it, since the text often becomes an argument.
pub(super) fn encode(value: &Value) -> Outcome<String> {
    let mut text = String::new();
    write(value, &mut text)?;
    Ok(text)
}

fn write(value: &Value, out: &mut String) -> Outcome<()> {
    STRING_BYTES.check(out.len())?;
    let (open, close) = match value.data() {
        Data::Number(number) if number.is_infinite() => {
            return Err(Fault::new("JSON cannot hold an infinite number"));
        }
        Data::List(_) | Data::Set(_) | Data::Tuple(_) => ('[', ']'),
        Data::Map(_) | Data::Object(_) => ('{', '}'),
        scalar => {
            match scalar {
                Data::String(text) => write_text(text, out),
                Data::Number(number) => out.push_str(&number.to_string()),
                Data::Bool(flag) => out.push_str(&flag.to_string()),
                _ => out.push_str("null"),
            }
            return Ok(());
        }
    };
    out.push(open);
    for (position, (step, child)) in value.steps().enumerate() {
        if position > 0 {
            out.push(',');
        }
        if let Some(name) = step.name() {
            write_text(name, out);
            out.push(':');
        }
        write(child, out)?;
    }
    out.push(close);
    Ok(())
}

fn write_text(text: &str, out: &mut String) {
    out.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            '\u{8}' => out.push_str("\\b"),
            '\u{c}' => out.push_str("\\f"),
            '\0'..='\u{1f}' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => {
                out.push_str(&format!("\\u{:04x}", u32::from(character)));
            }
            _ => out.push(character),
        }
    }
    out.push('"');
}
