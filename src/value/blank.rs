//! The values that a provider may use to say that an attribute is not set.

use super::{Data, Number, Value};

/// Null, or an empty string or collection.
pub fn is_blank(value: &Value) -> bool {
    match value.data() {
        Data::Null(_) => true,
        Data::String(text) => text.is_empty(),
        Data::List(items) | Data::Set(items) | Data::Tuple(items) => items.is_empty(),
        Data::Map(entries) => entries.is_empty(),
        _ => false,
    }
}

/// Blank, `false` or zero: what the legacy SDK cannot tell from null.
pub fn is_zero(value: &Value) -> bool {
    is_blank(value)
        || value.as_bool() == Some(false)
        || value.as_number().is_some_and(Number::is_zero)
}
