//! Functions over maps and objects.

use std::collections::BTreeMap;

use crate::eval::expr::is_mapping;
use crate::value::{Data, Fields, Name, Type, Value, convert};

use super::lists::sequence;
use super::signature::*;

const MAPPING: Parameter = ANY.keeping_inner_marks();
const LISTS_BY_KEY: Parameter = Parameter::of(Kind::Map(&Kind::List(&Kind::String)));

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("keys", &[MAPPING.or_unknown()], ANY, keys).remembered(),
    Function::new("values", &[MAPPING], ANY, |call| {
        Ok(sequence(&values_type(call)?, call[0].children().cloned()))
    })
    .typed(values_type)
    .remembered(),
    Function::new("lookup", &[MAPPING, STRING], ANY, lookup)
        .optional(ANYTHING.keeping_marks(), 1)
        .typed(lookup_type)
        .nullable(),
    Function::new("merge", &[], ANY, merge)
        .variadic(MAPPING.or_null().or_untyped())
        .typed(merge_type)
        .remembered(),
    Function::new("zipmap", &[STRINGS.wholly_known(), MAPPING], ANY, zipmap)
        .typed(zipmap_type)
        .remembered(),
    Function::new(
        "transpose",
        &[LISTS_BY_KEY.wholly_known()],
        LISTS_BY_KEY,
        transpose,
    )
    .remembered(),
];

fn not_a_map(call: &Call, position: usize) -> Fault {
    call.expected(position, "a map or object")
}

fn keys(call: &Call) -> Outcome {
    let text = |name: &Name| Value::from(Data::String(name.clone()));
    match call[0].data() {
        Data::Map(fields) => Ok(Value::list(Type::String, fields.keys().map(text))),
        Data::Object(fields) => Ok(Value::tuple(fields.keys().map(text))),
        Data::Unknown(Type::Object(types), _) => Ok(Value::tuple(types.keys().map(text))),
        Data::Unknown(Type::Map(_), _) => Ok(Value::unknown(Type::list(Type::String))),
        _ => Err(not_a_map(call, 0)),
    }
}

fn values_type(call: &Call) -> Outcome<Type> {
    match call[0].ty() {
        Type::Map(element) => Ok(Type::List(element)),
        Type::Object(types) => Ok(Type::tuple(types.values().cloned())),
        _ => Err(not_a_map(call, 0)),
    }
}

fn missing_key(call: &Call) -> Fault {
    Fault::argument(1, "there is no such key, and no default").quoting(format!("{:?}", call[1]))
}

/// The default must suit a map's elements even when it is not needed.
fn lookup_default(call: &Call) -> Outcome<Option<Value>> {
    let suited = |default| convert(default, &call.element(0));
    (call.get(2).map(suited).transpose()).map_err(|error| Fault::unconvertible(2, error))
}

fn lookup_type(call: &Call) -> Outcome<Type> {
    let default = lookup_default(call)?;
    match (call[0].ty(), call[1].as_str()) {
        (Type::Map(_), _) => Ok(call.element(0)),
        (Type::Object(_), None) => Ok(Type::Dynamic),
        (Type::Object(types), Some(key)) => {
            let ty = types.get(key).cloned().or(default.map(|value| value.ty()));
            ty.ok_or_else(|| missing_key(call))
        }
        _ => Err(not_a_map(call, 0)),
    }
}

fn lookup(call: &Call) -> Outcome {
    let fields = call[0].as_fields().ok_or_else(|| not_a_map(call, 0))?;
    let found = fields.get(call.text(1)).cloned().or(lookup_default(call)?);
    found.ok_or_else(|| missing_key(call))
}

/// The type that all arguments share, if they do.
fn shared_type(call: &Call) -> Outcome<Option<Type>> {
    let types: Vec<Type> = call.iter().map(Value::ty).collect();
    let unsuitable = |ty: &Type| !is_mapping(ty) && *ty != Type::Dynamic;
    if let Some(position) = types.iter().position(unsuitable) {
        return Err(not_a_map(call, position));
    }
    Ok(types
        .first()
        .filter(|first| types.iter().all(|ty| ty == *first))
        .cloned())
}

fn merge_type(call: &Call) -> Outcome<Type> {
    if let Some(ty) = shared_type(call)? {
        return Ok(ty);
    }
    let mut attributes = BTreeMap::new();
    for argument in call.iter() {
        match (argument.ty(), argument.data()) {
            (Type::Dynamic, _) | (Type::Map(_), Data::Unknown(..)) => return Ok(Type::Dynamic),
            (Type::Object(types), _) if !argument.is_null() => attributes.extend((*types).clone()),
            (_, Data::Map(fields)) => {
                attributes.extend(fields.iter().map(|(k, v)| (k.clone(), v.ty())))
            }
            _ => {}
        }
    }
    Ok(Type::object(attributes))
}

/// A map if `ty` is a map type, and otherwise an object.
fn mapping(ty: Option<Type>, fields: Fields) -> Value {
    match ty {
        Some(Type::Map(element)) => Value::map((*element).clone(), fields),
        _ => Value::object(fields),
    }
}

fn merge(call: &Call) -> Outcome {
    let entries = call.iter().filter_map(Value::as_fields).flatten();
    let fields = entries.map(|(name, value)| (name.clone(), value.clone()));
    Ok(mapping(shared_type(call)?, fields.collect()))
}

fn zip<T: Clone>(call: &Call, values: &[T]) -> Outcome<BTreeMap<Name, T>> {
    if call.items(0).len() != values.len() {
        return Err(Fault::new("there must be as many keys as values"));
    }
    let entry = |(key, value): (&Value, &T)| match key.data() {
        Data::String(name) => Ok((name.clone(), value.clone())),
        _ => Err(Fault::argument(0, "no key may be null")),
    };
    call.items(0).iter().zip(values).map(entry).collect()
}

fn zipmap_type(call: &Call) -> Outcome<Type> {
    match call[1].ty() {
        Type::List(element) => Ok(Type::Map(element)),
        Type::Tuple(types) if call[0].is_wholly_known() => Ok(Type::object(zip(call, &types)?)),
        Type::Tuple(_) => Ok(Type::Dynamic),
        _ => Err(call.expected(1, "a list or tuple")),
    }
}

fn zipmap(call: &Call) -> Outcome {
    Ok(mapping(Some(zipmap_type(call)?), zip(call, call.items(1))?))
}

fn transpose(call: &Call) -> Outcome {
    let null = || Fault::argument(0, "it must hold no null");
    let mut transposed: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
    for (key, list) in call[0].as_fields().into_iter().flatten() {
        for item in list.as_items().ok_or_else(null)? {
            let keys = transposed.entry(item.as_str().ok_or_else(null)?);
            keys.or_default().push(Value::string(key.clone()));
        }
    }
    let lists = transposed
        .into_iter()
        .map(|(item, keys)| (item, Value::list(Type::String, keys)));
    Ok(Value::map(Type::list(Type::String), lists))
}
