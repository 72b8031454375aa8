//! A value as JSON, and the trees of the same shape that flag its unknown and sensitive parts.

use serde_json::{Value as Json, json};

use crate::value::json::to_json;
use crate::value::{Data, Path, Step, Type, Value};

/// An unknown is left out of an object, and is null in an array.
pub(super) fn known(value: &Value) -> Json {
    if value.is_wholly_known() {
        return to_json(value);
    }
    mirror(value, known, |child, _| child.is_known()).unwrap_or(Json::Null)
}

pub(super) fn unknown(value: &Value) -> Json {
    flags(value, unknown).unwrap_or(Json::Bool(!value.is_known()))
}

pub(super) fn sensitive(value: &Value) -> Json {
    match value.data() {
        _ if !value.marks().is_empty() => Json::Bool(true),
        Data::Unknown(Type::List(_) | Type::Set(_) | Type::Tuple(_), _) => json!([]),
        Data::Unknown(Type::Map(_) | Type::Object(_), _) => json!({}),
        _ => flags(value, sensitive).unwrap_or(Json::Bool(false)),
    }
}

pub(super) fn path(path: &Path) -> Json {
    let steps = path.steps().iter().map(|step| match step {
        Step::Attr(name) | Step::Key(name) => json!(name),
        Step::Index(index) => json!(index),
        Step::Element(element) => known(element),
    });
    steps.collect()
}

fn flags(value: &Value, flag: fn(&Value) -> Json) -> Option<Json> {
    mirror(value, flag, |_, json| *json != Json::Bool(false))
}

/// A container with each child converted. `keep` chooses among the members of an object.
fn mirror(
    value: &Value,
    convert: fn(&Value) -> Json,
    keep: fn(&Value, &Json) -> bool,
) -> Option<Json> {
    if let Some(items) = value.as_items() {
        return Some(items.iter().map(convert).collect());
    }
    let members = value.as_fields()?.iter().filter_map(|(name, child)| {
        let json = convert(child);
        keep(child, &json).then_some((&**name, json))
    });
    Some(members.collect())
}
