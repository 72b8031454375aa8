//! What adoption asks of values: is it blank, did it come back, and how is it preset.

use crate::diff::pair_sets;
use crate::value::{Data, Fields, Number, Path, Step, Type, Value};

/// Names nothing that exists: `.invalid` never resolves, should a provider take it for a host.
const DECOY_TEXT: &str = "reconcile-decoy.invalid";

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

/// Equal, but for null against a zero value.
pub fn alike(a: &Value, b: &Value) -> bool {
    a == b || (is_zero(a) && is_zero(b)) || parts_agree(a, b, alike)
}

/// Whether Read handed `preset` back. It may have filled in the parts that were left null.
pub fn echoes(preset: &Value, answer: &Value) -> bool {
    fn part_echoes(preset: &Value, answer: &Value) -> bool {
        preset.is_null() || (is_zero(preset) && is_zero(answer)) || echoes(preset, answer)
    }
    preset == answer || parts_agree(preset, answer, part_echoes)
}

fn parts_agree(a: &Value, b: &Value, agree: fn(&Value, &Value) -> bool) -> bool {
    match (a.data(), b.data()) {
        (Data::Set(a), Data::Set(b)) => pair_sets(a, b).into_iter().all(|pair| match pair {
            (Some(i), Some(j)) => agree(&a[i], &b[j]),
            _ => false,
        }),
        (Data::List(a) | Data::Tuple(a), Data::List(b) | Data::Tuple(b)) => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| agree(a, b))
        }
        (Data::Map(a) | Data::Object(a), Data::Map(b) | Data::Object(b)) => {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| agree(a, b))
        }
        _ => false,
    }
}

/// `live` with what it lacks taken from `wanted`: all of it if blank, or a map's missing keys.
pub fn fill(live: &Value, wanted: &Value) -> Value {
    match (live.data(), wanted.data()) {
        _ if is_blank(live) => wanted.clone(),
        (Data::Map(present), Data::Map(wanted)) => {
            let entries = wanted.iter().chain(present.iter());
            with_fields(live, entries.map(|(k, v)| (k.clone(), v.clone())).collect())
        }
        _ => live.clone(),
    }
}

/// A map or object like `container`, with other entries.
pub fn with_fields(container: &Value, fields: Fields) -> Value {
    match container.ty() {
        Type::Map(element) if fields.values().all(|field| field.ty() == *element) => {
            Value::map(Type::clone(&element), fields)
        }
        _ => Value::object(fields),
    }
}

/// A value of the same shape that differs at every leaf.
pub fn decoy(value: &Value) -> Value {
    match value.data() {
        Data::Bool(flag) => Value::from(!flag),
        Data::Number(number) => Value::from(if number.as_i64() == Some(1) { 2 } else { 1 }),
        Data::String(text) if **text == *DECOY_TEXT => Value::from(format!("other-{DECOY_TEXT}")),
        Data::String(_) => Value::from(DECOY_TEXT),
        _ => value.map_children(|_, child| decoy(child)),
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

/// The part of `other` that corresponds to `path` in `base`, or null if there is none.
pub fn counterpart(base: &Value, path: &Path, other: &Value) -> Value {
    let follow = || {
        let (mut base, mut other) = (Some(base), other);
        for step in path.steps() {
            other = match step {
                Step::Element(element) => {
                    let (from, to) = (base?.as_items()?, other.as_items()?);
                    let index = from.iter().position(|candidate| candidate == element);
                    let mut pairs = pair_sets(from, to).into_iter();
                    to.get(pairs.find(|pair| pair.0 == index)?.1?)?
                }
                _ => other.child(step)?,
            };
            base = base.and_then(|base| base.child(step));
        }
        Some(other.clone())
    };
    follow().unwrap_or_else(|| Value::null(Type::Dynamic))
}

/// The part of a path before its first set element, which has no name but its possibly secret value.
pub fn nameable(path: &Path) -> Path {
    let steps = path.steps().iter();
    let named = steps.take_while(|step| !matches!(step, Step::Element(_)));
    named.cloned().collect()
}

/// Whether one path leads into the other, down to the first set.
pub fn overlap(a: &Path, b: &Path) -> bool {
    let (a, b) = (nameable(a), nameable(b));
    a.starts_with(&b) || b.starts_with(&a)
}
