//! Remembers the last few results that were computed from large values.
//!
//! An expression such as `keys(local.all)` or `var.on ? local.all : {}` runs once per instance.
//! Walking the collection each time would make a plan quadratic.

use std::cell::RefCell;
use std::sync::Arc;

use crate::value::{Data, Type, Value};

/// With fewer children, the work costs about as much as remembering it.
const LARGE: usize = 64;
const CAPACITY: usize = 16;

struct Entry {
    operation: &'static str,
    inputs: Vec<Value>,
    result: Value,
}

thread_local! {
    /// The most recently used comes last.
    static RECENT: RefCell<Vec<Entry>> = const { RefCell::new(Vec::new()) };
}

/// `compute` must depend on nothing but `operation` and `inputs`.
pub(super) fn remember<E>(
    operation: &'static str,
    inputs: &[Value],
    compute: impl FnOnce() -> Result<Value, E>,
) -> Result<Value, E> {
    if !inputs.iter().any(is_large) {
        return compute();
    }
    let matches = |entry: &Entry| {
        entry.operation == operation
            && entry.inputs.len() == inputs.len()
            && entry.inputs.iter().zip(inputs).all(|(a, b)| same(a, b))
    };
    let found = RECENT.with_borrow_mut(|recent| {
        let position = recent.iter().rposition(matches)?;
        Some(recent.remove(position))
    });
    let entry = match found {
        Some(entry) => entry,
        None => Entry {
            operation,
            inputs: inputs.to_vec(),
            result: compute()?,
        },
    };
    let result = entry.result.clone();
    RECENT.with_borrow_mut(|recent| {
        if recent.len() >= CAPACITY {
            recent.remove(0);
        }
        recent.push(entry);
    });
    Ok(result)
}

fn is_large(value: &Value) -> bool {
    let width = match value.data() {
        Data::List(items) | Data::Set(items) | Data::Tuple(items) => items.len(),
        Data::Map(entries) | Data::Object(entries) => entries.len(),
        Data::Null(Type::Tuple(elements)) => elements.len(),
        Data::Null(Type::Object(attributes)) => attributes.len(),
        _ => 0,
    };
    width >= LARGE
}

/// Never true of values that differ in any way, and never slow for large ones.
fn same(a: &Value, b: &Value) -> bool {
    let shared = match (a.data(), b.data()) {
        (Data::List(a), Data::List(b))
        | (Data::Set(a), Data::Set(b))
        | (Data::Tuple(a), Data::Tuple(b)) => Arc::ptr_eq(a, b),
        (Data::Map(a), Data::Map(b)) | (Data::Object(a), Data::Object(b)) => Arc::ptr_eq(a, b),
        _ => false,
    };
    let plain = |value: &Value| {
        let small = value.is_null() || !is_large(value);
        small && value.is_wholly_known() && value.deep_marks().is_empty()
    };
    (shared && a.marks() == b.marks()) || (plain(a) && plain(b) && a == b && a.ty() == b.ty())
}
