//! Functions that measure a collection or pick something out of it.

use unicode_segmentation::UnicodeSegmentation;

use crate::eval::expr::{is_sequence, number_from};
use crate::eval::operators::{equals, truth};
use crate::value::{Bounds, Data, Type, Value, convert, unify};

use super::lists::has_known_length;
use super::signature::*;

const BOOLS: Parameter = Parameter::of(Kind::List(&Kind::Bool));
const MEASURED: Parameter = ANY.or_unknown().or_untyped().keeping_inner_marks();

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("length", &[MEASURED], NUMBER, length),
    Function::new(
        "element",
        &[ANY.keeping_inner_marks(), NUMBER],
        ANY,
        element,
    )
    .typed(element_type)
    .nullable(),
    Function::new("one", &[ANY], ANY, one)
        .typed(one_type)
        .nullable(),
    Function::new("contains", &[ANY, ANY], BOOL, contains),
    Function::new("index", &[ANY, ANY], NUMBER, index),
    Function::new("alltrue", &[BOOLS], BOOL, |call| {
        let first_other = call
            .items(0)
            .iter()
            .find(|item| item.as_bool() != Some(true));
        Ok(truth(first_other.map_or(Some(true), |item| {
            item.is_known().then_some(false)
        })))
    }),
    Function::new("anytrue", &[BOOLS], BOOL, |call| {
        let found = call
            .items(0)
            .iter()
            .any(|item| item.as_bool() == Some(true));
        Ok(truth((found || call[0].is_wholly_known()).then_some(found)))
    }),
    Function::new("coalesce", &[ANYTHING], ANY, coalesce).variadic(ANYTHING),
    Function::new("coalescelist", &[ANYTHING], ANY, coalescelist).variadic(ANYTHING),
];

fn length(call: &Call) -> Outcome {
    let unknown_length = |bounds| Ok(Value::unknown_not_null(Type::Number).bounded(bounds));
    Ok(number_from(match call[0].data() {
        Data::String(text) => text.graphemes(true).count(),
        Data::Map(fields) | Data::Object(fields) => fields.len(),
        Data::Unknown(Type::Tuple(types), _) => types.len(),
        Data::Unknown(Type::Object(types), _) => types.len(),
        Data::Bool(_) | Data::Number(_) | Data::Unknown(Type::Bool | Type::Number, _) => {
            return Err(call.expected(0, "a string or a collection"));
        }
        _ if has_known_length(&call[0]) => call.items(0).len(),
        Data::Unknown(Type::Dynamic, _) => return call.unknown(),
        Data::Unknown(Type::String, known) => {
            let prefix = known.prefix.as_deref().unwrap_or_default();
            return unknown_length(Bounds::at_least(prefix.graphemes(true).count()));
        }
        _ => return unknown_length(call[0].length_bounds()),
    }))
}

/// The index wraps around, in either direction.
fn wrapped<'a, T>(call: &Call, all: &'a [T]) -> Outcome<&'a T> {
    let position = call.int(1)?.checked_rem_euclid(all.len() as i64);
    let found = position.and_then(|position| all.get(position as usize));
    found.ok_or_else(|| Fault::argument(0, "it must not be empty"))
}

fn element_type(call: &Call) -> Outcome<Type> {
    match call[0].ty() {
        Type::List(element) => Ok((*element).clone()),
        Type::Tuple(types) if call[1].is_known() => wrapped(call, &types).cloned(),
        Type::Tuple(_) => Ok(Type::Dynamic),
        _ => Err(call.expected(0, "a list or tuple")),
    }
}

fn element(call: &Call) -> Outcome {
    element_type(call)?;
    wrapped(call, call.items(0)).cloned()
}

fn too_many() -> Fault {
    Fault::argument(0, "it must have at most one element")
}

fn one_type(call: &Call) -> Outcome<Type> {
    match call[0].ty() {
        Type::List(_) | Type::Set(_) => Ok(call.element(0)),
        Type::Tuple(types) if types.len() > 1 => Err(too_many()),
        Type::Tuple(types) => Ok(types.first().cloned().unwrap_or(Type::Dynamic)),
        _ => Err(call.expected(0, "a list, set or tuple")),
    }
}

fn one(call: &Call) -> Outcome {
    let ty = one_type(call)?;
    match call.items(0) {
        [] => Ok(Value::null(ty)),
        [only] => Ok(only.clone()),
        _ if !has_known_length(&call[0]) => call.unknown(),
        _ => Err(too_many()),
    }
}

fn contains(call: &Call) -> Outcome {
    let (items, wanted) = (call.items(0), &call[1]);
    match call[0].data() {
        Data::Set(_) if call[0].is_wholly_known() && call.element(0).is_primitive() => {
            return Ok(items.binary_search(wanted).is_ok().into());
        }
        _ if !is_sequence(&call[0].ty()) => return Err(call.expected(0, "a list, set or tuple")),
        _ => {}
    }
    let mut absent = Some(false);
    for item in items {
        match equals(item, wanted) {
            Some(true) => return Ok(true.into()),
            Some(false) => {}
            None => absent = None,
        }
    }
    Ok(truth(absent))
}

fn index(call: &Call) -> Outcome {
    if !matches!(call[0].data(), Data::List(_) | Data::Tuple(_)) {
        return Err(call.expected(0, "a list or tuple"));
    }
    for (position, item) in call.items(0).iter().enumerate() {
        match equals(item, &call[1]) {
            Some(true) => return Ok(number_from(position)),
            Some(false) => {}
            None => return call.unknown(),
        }
    }
    Err(Fault::argument(1, "it is not in the list"))
}

fn coalesce(call: &Call) -> Outcome {
    let types: Vec<Type> = call.iter().map(Value::ty).collect();
    let ty = unify(&types).ok_or_else(|| Fault::new("all arguments must have the same type"))?;
    for (position, argument) in call.iter().enumerate() {
        if !argument.is_known() {
            return Ok(Value::unknown(ty));
        }
        if !argument.is_null() && argument.as_str() != Some("") {
            let argument = argument.unmarked_deep();
            return convert(&argument, &ty).map_err(|e| Fault::unconvertible(position, e));
        }
    }
    Err(Fault::new("every argument is null or an empty string"))
}

fn coalescelist(call: &Call) -> Outcome {
    let known = call.iter().take_while(|argument| argument.is_known());
    let unsuitable = |argument: &Value| !matches!(argument.ty(), Type::List(_) | Type::Tuple(_));
    if let Some(position) = known.clone().position(unsuitable) {
        return Err(call.expected(position, "a list or tuple"));
    }
    match known.clone().find(|list| list.children().next().is_some()) {
        Some(found) => Ok(found.clone()),
        None if known.count() < call.len() => call.unknown(),
        None => Err(Fault::new("every argument is null or empty")),
    }
}
