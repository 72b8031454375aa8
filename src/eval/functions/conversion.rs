//! Functions that change a value's type or marks.

use crate::value::{Marks, Type, Value, convert, converted_type};

use super::signature::*;

const AS_IT_IS: &[Parameter] = &[ANYTHING.keeping_marks()];

pub(super) const FUNCTIONS: &[Function] = &[
    to("tobool", BOOL),
    to("tonumber", NUMBER),
    to("tostring", STRING),
    to("tolist", LIST),
    to("toset", Parameter::of(Kind::Set(&Kind::Any))),
    to("tomap", Parameter::of(Kind::Map(&Kind::Any))),
    Function::new("sensitive", AS_IT_IS, ANY, |call| {
        Ok(call[0].clone().marked(Marks::SENSITIVE))
    })
    .nullable(),
    Function::new("nonsensitive", AS_IT_IS, ANY, |call| {
        Ok(without(&call[0], Marks::SENSITIVE))
    })
    .nullable(),
    Function::new("issensitive", AS_IT_IS, BOOL, |call| match &call[0] {
        value if value.is_known() => Ok(value.marks().contains(Marks::SENSITIVE).into()),
        _ => call.unknown(),
    }),
    Function::new("ephemeralasnull", AS_IT_IS, ANY, |call| {
        Ok(ephemeral_as_null(&call[0]))
    })
    .nullable(),
];

const fn to(name: &'static str, target: Parameter) -> Function {
    let function = Function::new(name, AS_IT_IS, target, convert_to_result);
    function.nullable().remembered()
}

fn convert_to_result(call: &Call) -> Outcome {
    let (value, ty) = (&call[0], call.result_type()?);
    if !value.is_known() && converted_type(&value.ty(), &ty).is_some() {
        return Ok(Value::unknown(ty).marked(value.marks()));
    }
    convert(value, &ty).map_err(|error| match value.as_str() {
        Some(text) => Fault::argument(0, error.message).quoting(format!("got {text:?}")),
        None => Fault::unconvertible(0, error),
    })
}

fn without(value: &Value, marks: Marks) -> Value {
    value.unmarked().marked(value.marks().without(marks))
}

fn ephemeral_as_null(value: &Value) -> Value {
    if !value.deep_marks().contains(Marks::EPHEMERAL) {
        return value.clone();
    }
    if !value.marks().contains(Marks::EPHEMERAL) {
        return value.map_children(|_, child| ephemeral_as_null(child));
    }
    let blank: fn(Type) -> Value = if value.is_known() {
        Value::null
    } else {
        Value::unknown
    };
    blank(value.ty()).marked(value.marks().without(Marks::EPHEMERAL))
}
