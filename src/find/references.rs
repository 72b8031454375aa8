//! Finds the texts in an object that may refer to another one.

use crate::value::{Name, Value};

/// Each string in `value`, at any depth.
pub fn texts(value: &Value) -> Vec<&str> {
    match value.as_str() {
        Some(text) => vec![text],
        None => value.children().flat_map(texts).collect(),
    }
}

/// Each string in an object, with the top-level attribute that it is in.
pub fn texts_by_attribute(object: &Value) -> impl Iterator<Item = (&Name, &str)> {
    let fields = object.as_fields().into_iter().flatten();
    fields.flat_map(|(name, part)| texts(part).into_iter().map(move |text| (name, text)))
}
