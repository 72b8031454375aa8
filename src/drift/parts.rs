//! Cuts an attribute into the parts that separate objects can have put there.

use std::collections::BTreeSet;

use crate::value::{Data, Value, is_blank, with_fields};

/// `live` with each part that `is_accounted_for` as `stored` has it, whether the part came or went.
pub fn unaccounted(
    stored: &Value,
    live: &Value,
    is_accounted_for: &dyn Fn(&Value) -> bool,
) -> Value {
    let collection = if live.is_null() { stored } else { live };
    match (collection.data(), stored.as_items(), live.as_items()) {
        // One value, or one block, that has taken the place of another.
        (Data::List(_), Some([_]), Some([new])) if is_accounted_for(new) => stored.clone(),
        (Data::List(_) | Data::Set(_), old, new) => {
            let (old, new) = (old.unwrap_or_default(), new.unwrap_or_default());
            let (came, went) = (
                settled(new, old, is_accounted_for),
                settled(old, new, is_accounted_for),
            );
            let items = new
                .iter()
                .filter(|it| !came.contains(it))
                .chain(went)
                .cloned();
            let element = collection.ty().element().cloned();
            let left = match (collection.data(), element) {
                (Data::Set(_), Some(element)) => Value::set(element, items),
                (_, Some(element)) => Value::list(element, items),
                (_, None) => live.clone(),
            };
            if is_blank(&left) && is_blank(stored) {
                stored.clone()
            } else {
                left
            }
        }
        (Data::Map(_), ..) => entries(stored, live, collection, is_accounted_for),
        _ if is_accounted_for(if is_blank(live) { stored } else { live }) => stored.clone(),
        _ => live.clone(),
    }
}

/// Those of `items` that the other side lacks, and whose every piece is accounted for or is on the other side.
fn settled<'a>(
    items: &'a [Value],
    other_side: &[Value],
    is_accounted_for: &dyn Fn(&Value) -> bool,
) -> Vec<&'a Value> {
    let known: BTreeSet<Value> = other_side.iter().flat_map(pieces).collect();
    let is_settled = |item: &&Value| {
        pieces(item)
            .iter()
            .all(|it| known.contains(it) || is_accounted_for(it))
    };
    items
        .iter()
        .filter(|it| !other_side.contains(it))
        .filter(is_settled)
        .collect()
}

/// Reads group the rules of a firewall that differ only in their addresses. This gives a copy of the block
/// for each member of each of its lists of text, with that member alone.
fn pieces(item: &Value) -> Vec<Value> {
    let is_list = |value: &Value| {
        value
            .as_items()
            .is_some_and(|it| it.iter().all(|it| it.as_str().is_some()))
    };
    let only = |list: &Value, member: Option<&Value>| match (list.data(), list.ty().element()) {
        (Data::Set(_), Some(element)) => Value::set(element.clone(), member.cloned()),
        (_, Some(element)) => Value::list(element.clone(), member.cloned()),
        _ => list.clone(),
    };
    let lists = item
        .steps()
        .filter(|(step, value)| step.name().is_some() && is_list(value));
    let members =
        lists.flat_map(|(step, list)| list.children().map(move |member| (step.clone(), member)));
    let pieces: Vec<Value> = members
        .map(|(chosen, member)| {
            item.map_children(|step, value| match is_list(value) {
                true => only(value, (*step == chosen).then_some(member)),
                false => value.clone(),
            })
        })
        .collect();
    if pieces.is_empty() {
        vec![item.clone()]
    } else {
        pieces
    }
}

/// The part for an entry is an object with its `key` and its `value`.
fn entries(
    stored: &Value,
    live: &Value,
    map: &Value,
    is_accounted_for: &dyn Fn(&Value) -> bool,
) -> Value {
    let [old, mut left] = [stored, live].map(|side| side.as_fields().cloned().unwrap_or_default());
    for (key, value) in old.clone().into_iter().chain(left.clone()) {
        let value = live.get(&key).cloned().unwrap_or(value);
        let entry = Value::object([("key", Value::string(key.clone())), ("value", value)]);
        if old.get(&key) != live.get(&key) && is_accounted_for(&entry) {
            left.remove(&key);
            left.extend(old.get(&key).map(|value| (key, value.clone())));
        }
    }
    if left == old {
        stored.clone()
    } else {
        with_fields(map, left)
    }
}
