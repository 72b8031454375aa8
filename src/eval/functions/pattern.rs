//! Functions that use regular expressions.

use std::rc::Rc;

use regex::{Captures, Regex};

use crate::eval::limits::{ELEMENTS, STRING_BYTES};
use crate::value::{Type, Value};

use super::re2;
use super::signature::*;

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("regex", &[STRING, STRING], ANY, |call| {
        let (regex, ty) = pattern(call)?;
        let found = regex.captures(call.text(1));
        let found = found.ok_or_else(|| Fault::new("the pattern matches no part of the string"))?;
        Ok(matched(&found, &ty))
    })
    .typed(match_type),
    Function::new("regexall", &[STRING, STRING], ANY, |call| {
        let (regex, ty) = pattern(call)?;
        let all = regex.captures_iter(call.text(1)).take(ELEMENTS.max + 1);
        let all: Vec<Value> = all.map(|found| matched(&found, &ty)).collect();
        ELEMENTS.check(all.len())?;
        Ok(Value::list(ty, all))
    })
    .typed(|call| match_type(call).map(Type::list)),
    Function::new("replace", &[STRING, STRING, STRING], STRING, replace),
];

fn compile(pattern: &str, position: usize) -> Outcome<Rc<Regex>> {
    re2::compile(pattern).map_err(|reason| {
        Fault::argument(position, "it is not a valid regular expression").quoting(reason)
    })
}

/// The pattern, and the type of one match.
fn pattern(call: &Call) -> Outcome<(Rc<Regex>, Type)> {
    let regex = compile(call.text(0), 0)?;
    let (groups, names) = (regex.captures_len() - 1, regex.capture_names().flatten());
    let ty = match names.clone().count() {
        _ if groups == 0 => Type::String,
        0 => Type::tuple(vec![Type::String; groups]),
        named if named == groups => Type::object(names.map(|name| (name, Type::String))),
        _ => {
            return Err(Fault::argument(
                0,
                "it must not mix named and unnamed groups",
            ));
        }
    };
    Ok((regex, ty))
}

fn match_type(call: &Call) -> Outcome<Type> {
    if call[0].is_known() {
        Ok(pattern(call)?.1)
    } else {
        Ok(Type::Dynamic)
    }
}

fn matched(found: &Captures, ty: &Type) -> Value {
    let text = |group: Option<regex::Match>| {
        group.map_or(Value::null(Type::String), |group| group.as_str().into())
    };
    match ty {
        Type::Tuple(_) => Value::tuple(found.iter().skip(1).map(text)),
        Type::Object(names) => {
            Value::object(names.keys().map(|n| (n.clone(), text(found.name(n)))))
        }
        _ => text(found.get(0)),
    }
}

fn replace(call: &Call) -> Outcome {
    let (text, search, replacement) = (call.text(0), call.text(1), call.text(2));
    let Some(pattern) = search
        .strip_prefix('/')
        .and_then(|rest| rest.strip_suffix('/'))
    else {
        STRING_BYTES.check(
            text.matches(search)
                .count()
                .saturating_mul(replacement.len()),
        )?;
        return Ok(text.replace(search, replacement).into());
    };
    let (mut out, mut done) = (String::new(), 0);
    for found in compile(pattern, 1)?.captures_iter(text) {
        let whole = found.get_match();
        out.push_str(&text[done..whole.start()]);
        let most = replacement.matches('$').count().saturating_mul(whole.len());
        STRING_BYTES.check(most.saturating_add(out.len()))?;
        expand(replacement, &found, &mut out);
        done = whole.end();
    }
    Ok((out + &text[done..]).into())
}

/// `Captures::expand` would take any text in `${…}` for a group's name and drop it. In Terraform a
/// `$` that no well-formed name follows is itself.
fn expand(mut replacement: &str, found: &Captures, out: &mut String) {
    while let Some((text, after)) = replacement.split_once('$') {
        out.push_str(text);
        let Some((name, rest)) = group_name(after) else {
            out.push('$');
            replacement = after.strip_prefix('$').unwrap_or(after);
            continue;
        };
        let group = match name.parse() {
            Ok(number) if name == "0" || !name.starts_with('0') => found.get(number),
            _ => found.name(name),
        };
        out.push_str(group.map_or("", |group| group.as_str()));
        replacement = rest;
    }
    out.push_str(replacement);
}

/// The name that `text` starts with, bare or in braces, and what follows it.
fn group_name(text: &str) -> Option<(&str, &str)> {
    let braced = text.strip_prefix('{');
    let text = braced.unwrap_or(text);
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_');
    let (name, rest) = text.split_at(end.unwrap_or(text.len()));
    let rest = braced.map_or(Some(rest), |_| rest.strip_prefix('}'))?;
    (!name.is_empty()).then_some((name, rest))
}
