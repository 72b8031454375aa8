//! Set algebra.

use std::collections::HashSet;

use crate::eval::limits::ELEMENTS;
use crate::value::{Type, Value, convert, unify};

use super::lists::has_known_length;
use super::signature::*;

const SET: Parameter = Parameter::of(Kind::Set(&Kind::Any));
const KNOWN_SET: Parameter = SET.wholly_known();
const FACTOR: Parameter = ANY.keeping_inner_marks();

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("setunion", &[SET], ANY, |call| {
        let (element, sets) = operands(call)?;
        Ok(Value::set(
            element,
            sets.iter().flat_map(Value::children).cloned(),
        ))
    })
    .variadic(SET)
    .typed(set_type)
    .remembered(),
    Function::new("setintersection", &[KNOWN_SET], ANY, |call| {
        filter(call, true)
    })
    .variadic(KNOWN_SET)
    .typed(set_type)
    .remembered(),
    Function::new("setsubtract", &[KNOWN_SET, KNOWN_SET], ANY, |call| {
        filter(call, false)
    })
    .typed(set_type)
    .remembered(),
    Function::new("setproduct", &[FACTOR, FACTOR], ANY, setproduct)
        .variadic(FACTOR)
        .typed(product_type)
        .remembered(),
];

fn common_element(call: &Call) -> Outcome<Type> {
    // `[]` has no type of its own, and must not leave the others' undecided.
    let typed = |&position: &usize| {
        let empty = call[position].is_known() && call.items(position).is_empty();
        !empty || call.element(position) != Type::Dynamic
    };
    let types: Vec<Type> = (0..call.len())
        .filter(typed)
        .map(|p| call.element(p))
        .collect();
    if types.is_empty() {
        return Ok(Type::Dynamic);
    }
    unify(&types).ok_or_else(|| Fault::new("the sets' elements must have a common type"))
}

fn set_type(call: &Call) -> Outcome<Type> {
    common_element(call).map(Type::set)
}

fn operands(call: &Call) -> Outcome<(Type, Vec<Value>)> {
    let ty = set_type(call)?;
    let converted =
        |(position, set)| convert(set, &ty).map_err(|e| Fault::unconvertible(position, e));
    let sets: Outcome<_> = call.iter().enumerate().map(converted).collect();
    Ok((common_element(call)?, sets?))
}

/// The elements of the first set that are in all of the others, or in none.
fn filter(call: &Call, present: bool) -> Outcome {
    let (element, sets) = operands(call)?;
    let others = sets.iter().skip(1).map(|set| set.children().collect());
    let others: Vec<HashSet<&Value>> = others.collect();
    let first = sets.iter().take(1).flat_map(Value::children);
    let kept = first.filter(|item| others.iter().all(|other| other.contains(item) == present));
    Ok(Value::set(element, kept.cloned()))
}

fn factor_type(call: &Call, position: usize) -> Outcome<Type> {
    match call[position].ty() {
        Type::List(_) | Type::Set(_) => Ok(call.element(position)),
        Type::Tuple(types) if types.is_empty() => Ok(Type::Dynamic),
        Type::Tuple(types) => unify(&types)
            .ok_or_else(|| Fault::argument(position, "all elements must have the same type")),
        _ => Err(call.expected(position, "a list or set")),
    }
}

fn product_type(call: &Call) -> Outcome<Type> {
    let factors = (0..call.len()).map(|position| factor_type(call, position));
    let row = Type::Tuple(factors.collect::<Outcome<_>>()?);
    let unordered = call
        .iter()
        .any(|factor| matches!(factor.ty(), Type::Set(_)));
    Ok(if unordered {
        Type::set(row)
    } else {
        Type::list(row)
    })
}

fn setproduct(call: &Call) -> Outcome {
    let ty = product_type(call)?;
    if !call.iter().all(has_known_length) {
        return call.unknown();
    }
    let lengths = (0..call.len()).map(|position| call.items(position).len());
    let total = lengths.fold(1, usize::saturating_mul);
    ELEMENTS.check(total.saturating_mul(call.len()))?;
    let row = |mut number: usize| {
        let mut row = Vec::with_capacity(call.len());
        for position in (0..call.len()).rev() {
            let items = call.items(position);
            row.push(items[number % items.len()].clone());
            number /= items.len();
        }
        Value::tuple(row.into_iter().rev())
    };
    convert(&Value::tuple((0..total).map(row)), &ty).map_err(|error| Fault::new(error.message))
}
