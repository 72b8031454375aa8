//! String functions. Lengths and offsets count grapheme clusters.

use std::collections::HashSet;

use unicode_segmentation::UnicodeSegmentation;

use crate::eval::limits::{ELEMENTS, STRING_BYTES};
use crate::value::{Data, Type, Value};

use super::signature::*;

const ONE: &[Parameter] = &[STRING];
const TWO: &[Parameter] = &[STRING, STRING];

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("lower", ONE, STRING, |call| {
        Ok(String::from_iter(call.text(0).chars().map(lower)).into())
    }),
    Function::new("upper", ONE, STRING, |call| {
        Ok(String::from_iter(call.text(0).chars().map(upper)).into())
    }),
    Function::new("title", ONE, STRING, title),
    Function::new("strrev", ONE, STRING, |call| {
        Ok(String::from_iter(call.text(0).graphemes(true).rev()).into())
    }),
    Function::new("chomp", ONE, STRING, |call| {
        Ok(call.text(0).trim_end_matches(['\r', '\n']).into())
    }),
    Function::new("trimspace", ONE, STRING, |call| {
        Ok(call.text(0).trim().into())
    }),
    Function::new("trim", TWO, STRING, |call| {
        let cut: HashSet<char> = call.text(1).chars().collect();
        Ok(call.text(0).trim_matches(|c| cut.contains(&c)).into())
    }),
    Function::new("trimprefix", TWO, STRING, |call| {
        Ok(call
            .text(0)
            .strip_prefix(call.text(1))
            .unwrap_or(call.text(0))
            .into())
    }),
    Function::new("trimsuffix", TWO, STRING, |call| {
        Ok(call
            .text(0)
            .strip_suffix(call.text(1))
            .unwrap_or(call.text(0))
            .into())
    }),
    Function::new(
        "startswith",
        &[STRING.or_unknown(), STRING],
        BOOL,
        startswith,
    ),
    Function::new("endswith", TWO, BOOL, |call| {
        Ok(call.text(0).ends_with(call.text(1)).into())
    }),
    Function::new("strcontains", TWO, BOOL, |call| {
        Ok(call.text(0).contains(call.text(1)).into())
    })
    .nullable(),
    Function::new("substr", &[STRING, NUMBER, NUMBER], STRING, substr),
    Function::new("indent", &[NUMBER, STRING], STRING, indent),
    Function::new("split", TWO, STRINGS, split),
    Function::new("join", &[STRING, STRINGS.wholly_known()], STRING, join)
        .variadic(STRINGS.wholly_known())
        .remembered(),
];

/// Terraform maps each character to one character, whatever its context.
fn lower(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
}

fn upper(character: char) -> char {
    let mut mapped = character.to_uppercase();
    match (mapped.next(), mapped.next()) {
        (Some(single), None) => single,
        _ => character,
    }
}

fn title(call: &Call) -> Outcome {
    let mut starts_word = true;
    let capitalise = |c: char| {
        let separates = c.is_whitespace() || (c.is_ascii() && !c.is_alphanumeric() && c != '_');
        if std::mem::replace(&mut starts_word, separates) {
            upper(c)
        } else {
            c
        }
    };
    Ok(String::from_iter(call.text(0).chars().map(capitalise)).into())
}

fn startswith(call: &Call) -> Outcome {
    let wanted = call.text(1);
    let Data::Unknown(_, refinement) = call[0].data() else {
        return Ok(call.text(0).starts_with(wanted).into());
    };
    match refinement.prefix.as_deref().unwrap_or_default() {
        known if known.len() >= wanted.len() => Ok(known.starts_with(wanted).into()),
        _ => call.unknown(),
    }
}

fn substr(call: &Call) -> Outcome {
    let (characters, offset, length) = (call.text(0).graphemes(true), call.int(1)?, call.int(2)?);
    let distance = usize::try_from(offset.unsigned_abs()).unwrap_or(usize::MAX);
    let start = match offset {
        0.. => distance,
        _ => characters.clone().count().saturating_sub(distance),
    };
    // Counting from the end, Terraform takes a length of zero to mean all the rest.
    let length = usize::try_from(length)
        .ok()
        .filter(|length| *length > 0 || offset >= 0);
    let taken = characters.skip(start).take(length.unwrap_or(usize::MAX));
    Ok(String::from_iter(taken).into())
}

fn indent(call: &Call) -> Outcome {
    let (width, text) = (call.count(0)?, call.text(1));
    STRING_BYTES.check(width.saturating_mul(text.matches('\n').count().max(1)))?;
    Ok(text
        .replace('\n', &format!("\n{}", " ".repeat(width)))
        .into())
}

fn split(call: &Call) -> Outcome {
    let (separator, text) = (call.text(0), call.text(1));
    let pieces = text
        .split(separator)
        .filter(|piece| !(separator.is_empty() && piece.is_empty()));
    ELEMENTS.check(pieces.clone().count())?;
    Ok(Value::list(Type::String, pieces.map(Value::from)))
}

fn join(call: &Call) -> Outcome {
    let (separator, mut pieces) = (call.text(0), Vec::new());
    for position in 1..call.len() {
        for item in call.items(position) {
            let null = || Fault::argument(position, "no element may be null");
            pieces.push(item.as_str().ok_or_else(null)?);
        }
    }
    STRING_BYTES.check(
        pieces
            .iter()
            .map(|piece| piece.len() + separator.len())
            .sum(),
    )?;
    Ok(pieces.join(separator).into())
}
