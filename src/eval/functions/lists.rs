//! Functions that build lists and tuples.

use std::collections::HashSet;

use crate::eval::expr::is_sequence;
use crate::eval::limits::ELEMENTS;
use crate::value::{Data, Marks, Type, Value, convert, unify};

use super::signature::*;

const SEQUENCE: Parameter = ANY.keeping_inner_marks();

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("concat", &[SEQUENCE], ANY, concat)
        .variadic(SEQUENCE)
        .typed(concat_type)
        .remembered(),
    Function::new("flatten", &[SEQUENCE], ANY, flatten).remembered(),
    Function::new("reverse", &[SEQUENCE], ANY, |call| {
        Ok(sequence(
            &reverse_type(call)?,
            call.items(0).iter().rev().cloned(),
        ))
    })
    .typed(reverse_type),
    Function::new("slice", &[SEQUENCE, NUMBER, NUMBER], ANY, slice).typed(slice_type),
    Function::new(
        "chunklist",
        &[LIST.keeping_inner_marks(), NUMBER],
        ANY,
        chunklist,
    )
    .typed(|call| Ok(Type::list(call[0].ty())))
    .remembered(),
    Function::new("compact", &[STRINGS.wholly_known()], STRINGS, |call| {
        let filled = |item: &&Value| item.as_str().is_some_and(|text| !text.is_empty());
        Ok(Value::list(
            Type::String,
            call.items(0).iter().filter(filled).cloned(),
        ))
    })
    .remembered(),
    Function::new("distinct", &[LIST.wholly_known()], ANY, |call| {
        let mut seen = HashSet::new();
        let firsts = call.items(0).iter().filter(|item| seen.insert(*item));
        Ok(Value::list(call.element(0), firsts.cloned()))
    })
    .typed(|call| Ok(call[0].ty()))
    .remembered(),
    Function::new("sort", &[STRINGS.or_unknown()], STRINGS, sort).remembered(),
    Function::new("matchkeys", &[LIST, LIST, LIST], ANY, matchkeys).typed(|call| Ok(call[0].ty())),
];

/// A list if `ty` is a list type, and otherwise a tuple.
pub(super) fn sequence(ty: &Type, items: impl IntoIterator<Item = Value>) -> Value {
    match ty {
        Type::List(element) => Value::list((**element).clone(), items),
        _ => Value::tuple(items),
    }
}

/// False while unknown elements of a set may turn out to be duplicates.
pub(super) fn has_known_length(value: &Value) -> bool {
    match value.data() {
        Data::Set(items) => items.len() < 2 || value.is_wholly_known(),
        _ => value.is_known(),
    }
}

fn common_list_type(call: &Call) -> Option<Type> {
    let list = |value: &Value| Some(value.ty()).filter(|ty| matches!(ty, Type::List(_)));
    unify(&call.iter().map(list).collect::<Option<Vec<_>>>()?)
}

fn concat_type(call: &Call) -> Outcome<Type> {
    if let Some(ty) = common_list_type(call) {
        return Ok(ty);
    }
    let mut types = Vec::new();
    for (position, argument) in call.iter().enumerate() {
        match argument.ty() {
            Type::Tuple(elements) => types.extend(elements.iter().cloned()),
            Type::List(_) if !argument.is_known() => return Ok(Type::Dynamic),
            Type::List(_) => types.extend(argument.children().map(Value::ty)),
            _ => return Err(call.expected(position, "a list or tuple")),
        }
    }
    Ok(Type::tuple(types))
}

fn concat(call: &Call) -> Outcome {
    ELEMENTS.check(
        (0..call.len())
            .map(|position| call.items(position).len())
            .sum(),
    )?;
    let (ty, mut items) = (common_list_type(call).unwrap_or(Type::Dynamic), Vec::new());
    for (position, argument) in call.iter().enumerate() {
        if !matches!(argument.data(), Data::List(_) | Data::Tuple(_)) {
            return Err(call.expected(position, "a list or tuple"));
        }
        let list = convert(argument, &ty).map_err(|e| Fault::unconvertible(position, e))?;
        items.extend(list.children().cloned());
    }
    convert(&Value::tuple(items), &ty).map_err(|error| Fault::new(error.message))
}

fn flatten(call: &Call) -> Outcome {
    if !is_sequence(&call[0].ty()) {
        return Err(call.expected(0, "a list, set or tuple"));
    }
    let (mut items, mut marks) = (Vec::new(), Marks::NONE);
    let known = flatten_into(&call[0], &mut items, &mut marks)?;
    Ok(if known {
        Value::tuple(items)
    } else {
        call.unknown()?
    }
    .marked(marks))
}

/// False if the number of leaves is not known.
fn flatten_into(value: &Value, items: &mut Vec<Value>, marks: &mut Marks) -> Outcome<bool> {
    let nested = match value.data() {
        Data::Unknown(ty, _) => is_sequence(ty) || *ty == Type::Dynamic,
        _ => value.as_items().is_some(),
    };
    if !nested {
        items.push(value.clone());
        ELEMENTS.check(items.len())?;
        return Ok(true);
    }
    *marks |= value.marks();
    let mut known = has_known_length(value);
    for child in value.children() {
        known &= flatten_into(child, items, marks)?;
    }
    Ok(known)
}

fn reverse_type(call: &Call) -> Outcome<Type> {
    match call[0].ty() {
        Type::Tuple(types) => Ok(Type::tuple(types.iter().rev().cloned())),
        Type::List(element) | Type::Set(element) => Ok(Type::List(element)),
        _ => Err(call.expected(0, "a list or tuple")),
    }
}

fn part<'a, T>(call: &Call, all: &'a [T]) -> Outcome<&'a [T]> {
    let (start, end) = (call.count(1)?, call.count(2)?);
    all.get(start..end).ok_or_else(|| {
        Fault::new("the start must not be after the end, nor the end beyond the list")
            .quoting(format!("{start} to {end} of {}", all.len()))
    })
}

fn slice_type(call: &Call) -> Outcome<Type> {
    match call[0].ty() {
        list @ Type::List(_) => Ok(list),
        Type::Tuple(_) if !call[1].is_known() || !call[2].is_known() => Ok(Type::Dynamic),
        Type::Tuple(types) => Ok(Type::Tuple(part(call, &types)?.into())),
        _ => Err(call.expected(0, "a list or tuple")),
    }
}

fn slice(call: &Call) -> Outcome {
    let ty = slice_type(call)?;
    Ok(sequence(&ty, part(call, call.items(0))?.iter().cloned()))
}

fn chunklist(call: &Call) -> Outcome {
    let size = Some(call.count(1)?).filter(|size| *size > 0);
    let chunks = call.items(0).chunks(size.unwrap_or(usize::MAX));
    let lists = chunks.map(|chunk| Value::list(call.element(0), chunk.iter().cloned()));
    Ok(Value::list(call[0].ty(), lists))
}

fn sort(call: &Call) -> Outcome {
    if !call[0].is_known() {
        return Ok(call.unknown()?.bounded(call[0].length_bounds()));
    }
    let mut items = call.items(0).to_vec();
    if !call[0].is_wholly_known() {
        items.fill(Value::unknown(Type::String));
    } else if items.iter().any(Value::is_null) {
        return Err(Fault::argument(0, "no element may be null"));
    }
    items.sort();
    Ok(Value::list(Type::String, items))
}

fn matchkeys(call: &Call) -> Outcome {
    let mismatch = || Fault::new("the keys and the search set must have the same type");
    let ty = unify(&[call[1].ty(), call[2].ty()]).ok_or_else(mismatch)?;
    let [keys, wanted] = [1, 2].map(|p| convert(&call[p], &ty).map_err(|_| mismatch()));
    let (keys, wanted) = (keys?, wanted?);
    if call.items(0).len() != call.items(1).len() {
        return Err(Fault::new("there must be as many keys as values"));
    }
    if !call.items(2).is_empty() && !call.iter().all(Value::is_wholly_known) {
        return call.unknown();
    }
    let wanted: HashSet<&Value> = wanted.children().collect();
    let pairs = call.items(0).iter().zip(keys.children());
    let found = pairs.filter(|(_, key)| wanted.contains(key));
    Ok(Value::list(
        call.element(0),
        found.map(|(value, _)| value.clone()),
    ))
}
