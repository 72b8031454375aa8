//! Helm's `--set` notation: `image.tag=1.2`, `hosts[0].name=a`, `ports={80,443}`.

use crate::value::{Fields, Step, Type, Value};

/// Helm's own limits.
const MAX_INDEX: usize = 65_536;
const MAX_DEPTH: usize = 30;

/// The assignments in `text`, which commas separate. `None` if it is malformed. Unless `as_text`,
/// `true`, `null` and whole numbers get their types.
pub fn assignments(text: &str, as_text: bool) -> Option<Vec<(Vec<Step>, Value)>> {
    let mut rest = text.chars().peekable();
    let mut found = Vec::new();
    while rest.peek().is_some() {
        let steps = key(&mut rest)?;
        let value = if rest.next_if_eq(&'{').is_some() {
            let items = list(&mut rest, as_text)?;
            rest.next_if_eq(&',');
            items
        } else {
            scalar(&until(&mut rest, &[',']).0, as_text)
        };
        found.push((steps, value));
    }
    Some(found)
}

type Chars<'a> = std::iter::Peekable<std::str::Chars<'a>>;

/// The text up to the first of `stops` that no backslash escapes, and which one that was.
fn until(rest: &mut Chars, stops: &[char]) -> (String, Option<char>) {
    let mut text = String::new();
    while let Some(next) = rest.next() {
        match next {
            '\\' => text.extend(rest.next()),
            _ if stops.contains(&next) => return (text, Some(next)),
            _ => text.push(next),
        }
    }
    (text, None)
}

fn key(rest: &mut Chars) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    while steps.len() <= MAX_DEPTH {
        let (name, stop) = until(rest, &['=', '[', '.', ',']);
        if !name.is_empty() {
            steps.push(Step::Key(name.into()));
        } else if !matches!(steps.last(), Some(Step::Index(_))) {
            return None;
        }
        match stop? {
            '=' => return Some(steps),
            '[' => {
                let index = until(rest, &[']']).0.parse().ok();
                steps.push(Step::Index(index.filter(|index| *index <= MAX_INDEX)?));
            }
            '.' => {}
            _ => return None,
        }
    }
    None
}

fn list(rest: &mut Chars, as_text: bool) -> Option<Value> {
    let mut items = Vec::new();
    loop {
        let (text, stop) = until(rest, &[',', '}']);
        items.push(scalar(&text, as_text));
        if stop? == '}' {
            return Some(Value::tuple(items));
        }
    }
}

fn scalar(text: &str, as_text: bool) -> Value {
    let number = || text.parse::<i64>().ok();
    match text.to_ascii_lowercase().as_str() {
        _ if as_text => text.into(),
        "true" => true.into(),
        "false" => false.into(),
        "null" => Value::null(Type::Dynamic),
        _ if text.starts_with('0') && text != "0" => text.into(),
        _ => number().map_or_else(|| text.into(), Value::from),
    }
}

/// `tree` with `value` at `steps`, and the containers on the way made as needed.
pub fn assign(tree: Option<&Value>, steps: &[Step], value: Value) -> Value {
    let Some((first, rest)) = steps.split_first() else {
        return value;
    };
    let part = assign(tree.and_then(|tree| tree.child(first)), rest, value);
    if let Step::Index(index) = first {
        let mut items = tree.and_then(Value::as_items).unwrap_or_default().to_vec();
        items.resize(items.len().max(index + 1), Value::null(Type::Dynamic));
        items[*index] = part;
        return Value::tuple(items);
    }
    let mut fields = tree.and_then(Value::as_fields).cloned().unwrap_or_default();
    fields.insert(first.name().unwrap_or_default().into(), part);
    Value::object(fields)
}

/// `tree` without the key at `steps`, and without the maps that this leaves empty. A list keeps its
/// length.
pub fn unassign(tree: &Value, steps: &[Step]) -> Value {
    let Some((first, rest)) = steps.split_first() else {
        return Value::null(Type::Dynamic);
    };
    let Some(fields) = tree.as_fields() else {
        return tree.map_children(|step, item| {
            if step == first {
                unassign(item, rest)
            } else {
                item.clone()
            }
        });
    };
    let mut fields: Fields = fields.clone();
    if let Some((name, part)) = first.name().and_then(|name| fields.remove_entry(name)) {
        let part = unassign(&part, rest);
        if !rest.is_empty() && !part.as_fields().is_some_and(Fields::is_empty) {
            fields.insert(name, part);
        }
    }
    Value::object(fields)
}
