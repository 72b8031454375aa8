//! `encode_tfvars`, `decode_tfvars` and `encode_expr`.
//!
//! Their text ends up in resources, so it has to be Terraform's byte for byte. That layout is not
//! the one that `syntax::print` chooses for people: lists stay on one line, and there are no
//! heredocs.

use unicode_segmentation::UnicodeSegmentation;

use crate::address::Quoted;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source};
use crate::eval;
use crate::schema::{Function, Parameter};
use crate::syntax::{is_identifier, parse_body};
use crate::value::{Data, Fields, Type, Value};

pub fn signatures() -> Vec<(&'static str, Function)> {
    let signature = |name: &str, ty, allow_null, result| Function {
        parameters: vec![Parameter {
            name: name.into(),
            ty,
            allow_null,
            allow_unknown: false,
        }],
        variadic: None,
        result,
    };
    vec![
        (
            "decode_tfvars",
            signature("src", Type::String, false, Type::Dynamic),
        ),
        (
            "encode_expr",
            signature("value", Type::Dynamic, true, Type::String),
        ),
        (
            "encode_tfvars",
            signature("value", Type::Dynamic, false, Type::String),
        ),
    ]
}

pub fn call(name: &str, arguments: &[Value]) -> Result<Value> {
    let result = match (name, arguments) {
        ("decode_tfvars", [source]) => decode_tfvars(source.as_str().unwrap_or_default()),
        ("encode_expr", [value]) => Ok(expression(value, 0).into()),
        ("encode_tfvars", [value]) => encode_tfvars(value),
        _ => Err("It takes one argument.".to_owned()),
    };
    result.map_err(|detail| {
        Diagnostic::error(format!("The call to {name} failed"))
            .detail(detail)
            .into()
    })
}

fn decode_tfvars(text: &str) -> std::result::Result<Value, String> {
    // The text may be a secret, so its errors give the line and quote nothing.
    let describe = |errors: Diagnostics| {
        let lines: Vec<String> = errors
            .iter()
            .map(|error| {
                Diagnostic {
                    detail: String::new(),
                    ..error.clone()
                }
                .to_string()
            })
            .collect();
        lines.join("\n")
    };
    let body = parse_body(&Source::new("src", text)).map_err(describe)?;
    let content = body.content(&|_| None).map_err(describe)?;
    if let Some(block) = content.blocks.first() {
        return Err(format!(
            "{}: Only `name = value` is allowed, and this is a block.",
            block.header
        ));
    }
    let fields = content
        .attributes
        .iter()
        .map(|attribute| Ok((attribute.name.clone(), eval::constant(&attribute.expr)?)));
    fields
        .collect::<Result<Vec<_>>>()
        .map(Value::object)
        .map_err(describe)
}

fn encode_tfvars(value: &Value) -> std::result::Result<Value, String> {
    let fields = value.as_fields().ok_or("The value must be an object.")?;
    match fields.keys().find(|name| !is_identifier(name)) {
        Some(name) => Err(format!("{name:?} is not a valid name for a variable.")),
        None => Ok(assignments(fields, 0).into()),
    }
}

fn expression(value: &Value, depth: usize) -> String {
    match value.data() {
        Data::Null(_) | Data::Unknown(..) => "null".to_owned(),
        Data::Bool(flag) => flag.to_string(),
        Data::Number(number) => number.to_string(),
        Data::String(text) => Quoted(text).to_string(),
        Data::List(items) | Data::Set(items) | Data::Tuple(items) => {
            let items: Vec<String> = items.iter().map(|item| expression(item, depth)).collect();
            format!("[{}]", items.join(", "))
        }
        Data::Map(fields) | Data::Object(fields) if fields.is_empty() => "{}".to_owned(),
        Data::Map(fields) | Data::Object(fields) => format!(
            "{{\n{}{}}}",
            assignments(fields, depth + 1),
            "  ".repeat(depth)
        ),
    }
}

/// Neighbouring assignments of one line each have their `=` aligned.
fn assignments(fields: &Fields, depth: usize) -> String {
    let pairs = fields.iter().map(|(name, value)| {
        let name = if is_identifier(name) {
            name.to_string()
        } else {
            Quoted(name).to_string()
        };
        (name, expression(value, depth))
    });
    let pairs: Vec<(String, String)> = pairs.collect();
    let width = |name: &str| name.graphemes(true).count();
    let mut text = String::new();
    for run in
        pairs.chunk_by(|(_, first), (_, second)| !first.contains('\n') && !second.contains('\n'))
    {
        let widest = run.iter().map(|(name, _)| width(name)).max().unwrap_or(0);
        for (name, value) in run {
            let (indent, padding) = ("  ".repeat(depth), " ".repeat(widest - width(name)));
            text += &format!("{indent}{name}{padding} = {value}\n");
        }
    }
    text
}
