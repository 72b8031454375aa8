//! Guesses, where no rule speaks, whether one object has put a value into another that it depends on.
//!
//! It has if it holds that value itself. This can mislead: an object that has the same values for another
//! purpose passes too, such as an outbound firewall rule for an inbound one with the same port and addresses.

use super::mean_the_same;
use crate::value::{Value, is_zero};

/// A shorter word without a digit, such as a status, may be in two objects by chance.
const MIN_DISTINCTIVE_LENGTH: usize = 12;

/// What providers call the values that change with every write, or that count an object's users.
const STAMP_WORDS: [&str; 10] = [
    "etag",
    "fingerprint",
    "count",
    "generation",
    "metageneration",
    "revision",
    "serial",
    "modified",
    "update",
    "updated",
];

/// Whether `other` holds all of `part`, which has come to or gone from the attribute called `name`. Where it has
/// an attribute that is called as a field of the part, the value has to be there.
///
/// Flags are equal too often to count, so the part must have some text that only one of the attribute's two versions has.
pub fn explains(other: &Value, name: &str, part: &Value, (stored, live): (&Value, &Value)) -> bool {
    let mut leaves = Vec::new();
    collect_leaves(name, part, &mut leaves);
    let is_held = |(field, leaf): &(&str, &Value)| match other.get(field) {
        Some(namesake) if *field != name => {
            has_leaf(namesake, leaf) || (is_zero(leaf) && is_zero(namesake))
        }
        _ => is_zero(leaf) || leaf.as_bool().is_some() || has_leaf(other, leaf),
    };
    let texts = leaves
        .iter()
        .filter_map(|(_, leaf)| leaf.as_str().filter(|it| !it.is_empty()));
    let is_distinctive =
        |text: &str| text.len() >= MIN_DISTINCTIVE_LENGTH || text.contains(char::is_numeric);
    let is_new = |(_, leaf): &(&str, &Value)| {
        leaf.as_str().is_some_and(|it| !it.is_empty())
            && has_leaf(stored, leaf) != has_leaf(live, leaf)
    };
    (texts.clone().count() > 1 || { texts }.any(is_distinctive))
        && leaves.iter().any(is_new)
        && leaves.iter().all(is_held)
}

/// Whether an attribute that only the provider sets tells that something was written, but not what.
pub fn is_stamp(name: &str) -> bool {
    name.split('_').any(|word| STAMP_WORDS.contains(&word))
}

/// Each primitive value in `value`, with the name of the field that it is in.
fn collect_leaves<'a>(field: &'a str, value: &'a Value, leaves: &mut Vec<(&'a str, &'a Value)>) {
    match (value.as_fields(), value.as_items()) {
        (Some(fields), _) => fields
            .iter()
            .for_each(|(name, it)| collect_leaves(name, it, leaves)),
        (_, Some(items)) => items
            .iter()
            .for_each(|it| collect_leaves(field, it, leaves)),
        _ => leaves.push((field, value)),
    }
}

fn has_leaf(value: &Value, leaf: &Value) -> bool {
    (!value.is_null() && mean_the_same(value, leaf))
        || value.children().any(|it| has_leaf(it, leaf))
}
