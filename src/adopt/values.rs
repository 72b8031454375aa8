//! What adoption asks of values: whether one came back from a read, and what to preset for it.

use crate::diff::pair_sets;
use crate::provider::SavedMarks;
use crate::value::{Data, Name, Path, Step, Type, Value, is_blank, is_zero, overlay, with_fields};

/// Names nothing that exists: `.invalid` never resolves, should a provider take it for a host.
const DECOY_TEXT: &str = "reconcile-decoy.invalid";

/// Equal, but for null against a zero value.
pub fn alike(a: &Value, b: &Value) -> bool {
    a == b || (is_zero(a) && is_zero(b)) || parts_agree(a, b, alike)
}

/// Whether two values mean the same to a provider. Only to the legacy SDK is null a zero value.
pub fn mean_the_same(a: &Value, b: &Value, legacy: bool) -> bool {
    a == b || (is_blank(a) && is_blank(b)) || (legacy && alike(a, b))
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

/// A value whose every string is wrong but still has its form, such as that of an ARN or a duration.
/// A Read that keeps any well-formed value keeps this one too.
pub fn near_decoy(value: &Value) -> Value {
    let Data::String(text) = value.data() else {
        return match value.data() {
            Data::Bool(_) | Data::Number(_) => decoy(value),
            _ => value.map_children(|_, child| near_decoy(child)),
        };
    };
    if let Some(rest) = text.strip_prefix(|first: char| first.is_ascii_digit()) {
        let other = if text.starts_with('2') { '1' } else { '2' };
        return format!("{other}{rest}").into();
    }
    let stem = text.trim_end_matches(|last: char| !last.is_alphanumeric());
    format!("{stem}-decoy{}", &text[stem.len()..]).into()
}

/// A decoy for an argument that has no value. Its own nested blocks stay empty.
pub fn decoy_of_type(ty: &Type) -> Option<Value> {
    let field = |(name, ty): (&Name, &Type)| {
        let value = match ty.element() {
            Some(Type::Object(_)) => Some(emptied(&Value::null(ty.clone()))),
            _ => decoy_of_type(ty),
        };
        (name.clone(), value.unwrap_or(Value::null(ty.clone())))
    };
    Some(match ty {
        Type::Bool => true.into(),
        Type::Number => 1.into(),
        Type::String => DECOY_TEXT.into(),
        Type::List(element) => Value::list(Type::clone(element), [decoy_of_type(element)?]),
        Type::Set(element) => Value::set(Type::clone(element), [decoy_of_type(element)?]),
        Type::Map(element) => {
            Value::map(Type::clone(element), [("decoy", decoy_of_type(element)?)])
        }
        Type::Object(fields) => Value::object(fields.iter().map(field)),
        Type::Dynamic | Type::Tuple(_) => return None,
    })
}

/// What stands in the state where nothing was reported: null, or no blocks.
pub fn emptied(value: &Value) -> Value {
    let ty = value.ty();
    let holds_blocks = matches!(ty.element(), Some(Type::Object(_)));
    let no_blocks = empty_collection(&ty).filter(|_| holds_blocks);
    no_blocks.unwrap_or(Value::null(ty))
}

pub fn empty_collection(ty: &Type) -> Option<Value> {
    let element = ty.element()?.clone();
    Some(match ty {
        Type::List(_) => Value::list(element, []),
        Type::Set(_) => Value::set(element, []),
        _ => Value::map::<&str>(element, []),
    })
}

/// Whether it is a string, or a list, set or map of strings, and is not empty.
pub fn is_text(value: &Value) -> bool {
    let ty = value.ty();
    !is_blank(value) && *ty.element().unwrap_or(&ty) == Type::String
}

/// The attribute and block names along a path, as a rule writes them.
pub fn names_along(path: &Path) -> Vec<Name> {
    let name = |step: &Step| match step {
        Step::Attr(name) => Some(name.clone()),
        _ => None,
    };
    path.steps().iter().filter_map(name).collect()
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

/// `marked` with other values at some paths, and with its marks where they were.
pub fn with_parts(marked: &Value, parts: &[(Path, Value)]) -> Value {
    if parts.is_empty() {
        return marked.clone();
    }
    SavedMarks::of(&[marked]).put_on(&overlay(&marked.unmarked_deep(), parts))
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
