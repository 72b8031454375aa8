//! `csvdecode`.
//!
//! The `csv` crate cannot stand in for this. It has no strict mode, so it makes a guess at a stray
//! or unclosed quote where Terraform gives an error, and it ends a row at a lone carriage return.

use crate::eval::limits::ELEMENTS;
use crate::value::{Type, Value};

use super::signature::*;

pub(super) const FUNCTIONS: &[Function] = &[Function::new("csvdecode", &[STRING], ANY, csvdecode)];

fn csvdecode(call: &Call) -> Outcome {
    let text = call.text(0).replace("\r\n", "\n");
    let mut rest = text.strip_suffix('\r').unwrap_or(&text);
    let header = record(&mut rest)?.ok_or_else(|| Fault::argument(0, "it has no header line"))?;
    let names = || header.iter().map(String::as_str);
    let ty = Type::object(names().map(|name| (name, Type::String)));
    if !matches!(&ty, Type::Object(columns) if columns.len() == header.len()) {
        return Err(Fault::argument(0, "two columns have the same name"));
    }
    let mut rows = Vec::new();
    while let Some(fields) = record(&mut rest)? {
        if fields.len() != header.len() {
            let reason = format!(
                "row {} has another number of fields than the header",
                rows.len() + 1
            );
            return Err(Fault::argument(0, reason));
        }
        ELEMENTS.check((rows.len() + 1) * header.len())?;
        rows.push(Value::object(
            names().zip(fields.into_iter().map(Value::from)),
        ));
    }
    Ok(Value::list(rows.first().map_or(ty, Value::ty), rows))
}

fn record(rest: &mut &str) -> Outcome<Option<Vec<String>>> {
    *rest = rest.trim_start_matches('\n');
    if rest.is_empty() {
        return Ok(None);
    }
    let mut fields = Vec::new();
    loop {
        let misquoted = || Fault::argument(0, "a quote is misplaced or never closed");
        fields.push(field(rest).ok_or_else(misquoted)?);
        ELEMENTS.check(fields.len())?;
        match rest.strip_prefix(',') {
            Some(after) => *rest = after,
            None if rest.is_empty() || rest.starts_with('\n') => return Ok(Some(fields)),
            None => return Err(misquoted()),
        }
    }
}

fn field(rest: &mut &str) -> Option<String> {
    let mut pieces = Vec::new();
    while let Some(quoted) = rest.strip_prefix('"') {
        let (piece, after) = quoted.split_once('"')?;
        pieces.push(piece);
        *rest = after;
    }
    if pieces.is_empty() {
        let (piece, after) = rest.split_at(rest.find([',', '\n', '"']).unwrap_or(rest.len()));
        pieces.push(piece);
        *rest = after;
    }
    Some(pieces.join("\""))
}
