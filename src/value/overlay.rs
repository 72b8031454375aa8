//! Replaces several parts of a value at once.

use super::{Fields, Path, Step, Type, Value};

/// A map or object like `container`, with other entries.
pub fn with_fields(container: &Value, fields: Fields) -> Value {
    match container.ty() {
        Type::Map(element) if fields.values().all(|field| field.ty() == *element) => {
            Value::map(Type::clone(&element), fields)
        }
        _ => Value::object(fields),
    }
}

/// `base` with each part replaced. All paths lead into `base` as it is now, which matters in a set,
/// where replacing one part renames the element. The last step may name a new key.
pub fn overlay(base: &Value, parts: &[(Path, Value)]) -> Value {
    let parts = parts.iter().map(|(path, part)| (path.steps(), part));
    overlay_below(base, parts.collect())
}

fn overlay_below(base: &Value, mut parts: Vec<(&[Step], &Value)>) -> Value {
    if let Some((_, whole)) = parts.iter().rev().find(|(steps, _)| steps.is_empty()) {
        return Value::clone(whole);
    }
    if parts.is_empty() {
        return base.clone();
    }
    parts.sort_by(|a, b| a.0[0].cmp(&b.0[0]));
    let replaced = base.map_children(|step, child| {
        let first = parts.partition_point(|(steps, _)| steps[0] < *step);
        let below = parts[first..].iter().take_while(|(s, _)| s[0] == *step);
        overlay_below(child, below.map(|&(s, part)| (&s[1..], part)).collect())
    });
    let new_entry = |&(steps, part): &(&[Step], &Value)| match steps {
        [Step::Attr(name) | Step::Key(name)] if base.get(name).is_none() => {
            Some((name.clone(), part.clone()))
        }
        _ => None,
    };
    let mut added: Fields = parts.iter().filter_map(new_entry).collect();
    match replaced.as_fields() {
        Some(fields) if !added.is_empty() => {
            added.extend(fields.clone());
            with_fields(&replaced, added)
        }
        _ => replaced,
    }
}
