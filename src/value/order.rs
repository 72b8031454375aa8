//! Structural comparison of values, and the order in which Terraform iterates over a set.

use std::cmp::Ordering;
use std::fmt::Write;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Data, Number, Value};

/// Terraform puts unknowns after known values, and nulls last.
fn rank(data: &Data) -> u8 {
    match data {
        Data::Bool(_) => 0,
        Data::Number(_) => 1,
        Data::String(_) => 2,
        Data::List(_) => 3,
        Data::Set(_) => 4,
        Data::Tuple(_) => 5,
        Data::Map(_) => 6,
        Data::Object(_) => 7,
        Data::Unknown(..) => 8,
        Data::Null(_) => 9,
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.data, &other.data) {
            (Data::Bool(a), Data::Bool(b)) => a.cmp(b),
            (Data::Number(a), Data::Number(b)) => a.cmp(b),
            (Data::String(a), Data::String(b)) => a.cmp(b),
            (Data::List(a), Data::List(b))
            | (Data::Set(a), Data::Set(b))
            | (Data::Tuple(a), Data::Tuple(b))
                if !Arc::ptr_eq(a, b) =>
            {
                a.children.cmp(&b.children)
            }
            (Data::Map(a), Data::Map(b)) | (Data::Object(a), Data::Object(b))
                if !Arc::ptr_eq(a, b) =>
            {
                a.children.cmp(&b.children)
            }
            (a, b) => rank(a).cmp(&rank(b)),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        rank(&self.data).hash(state);
        match &self.data {
            Data::Null(_) | Data::Unknown(..) => {}
            Data::Bool(flag) => flag.hash(state),
            Data::Number(number) => number.hash(state),
            Data::String(text) => text.hash(state),
            Data::List(items) | Data::Set(items) | Data::Tuple(items) => items.children.hash(state),
            Data::Map(entries) | Data::Object(entries) => entries.children.hash(state),
        }
    }
}

pub(super) fn as_set(mut elements: Vec<Value>) -> Vec<Value> {
    if elements.len() < 2 {
        return elements;
    }
    if elements.iter().any(|e| e.children().next().is_some()) {
        elements.sort_by_cached_key(|element| {
            let mut key = String::new();
            write_sort_key(element, &mut key);
            (element.is_null(), !element.is_known(), key, element.clone())
        });
    } else {
        elements.sort();
    }
    // Two unknowns may turn out to differ, so they are never duplicates.
    elements.dedup_by(|a, b| a.is_wholly_known() && a == b);
    elements
}

/// Terraform orders containers by this text. The order shows wherever a set becomes a list.
fn write_sort_key(value: &Value, key: &mut String) {
    let (open, close) = match &value.data {
        Data::Null(_) => return key.push('~'),
        Data::Unknown(..) => return key.push('?'),
        Data::Bool(flag) => return key.push(if *flag { 'T' } else { 'F' }),
        Data::Number(number) => return key.push_str(&abbreviated(number)),
        Data::String(text) => return write_quoted(text, key),
        Data::List(_) | Data::Set(_) => ('[', ']'),
        Data::Tuple(_) | Data::Object(_) => ('<', '>'),
        Data::Map(_) => ('{', '}'),
    };
    key.push(open);
    let mut names = match &value.data {
        Data::Map(entries) => Some(entries.keys()),
        _ => None,
    };
    for child in value.children() {
        if let Some(name) = names.as_mut().and_then(Iterator::next) {
            write_quoted(name, key);
            key.push(':');
        }
        write_sort_key(child, key);
        key.push(';');
    }
    key.push(close);
}

/// As Go quotes it.
fn write_quoted(text: &str, key: &mut String) {
    // Only an unprintable character is escaped when it follows a letter.
    let printable = |c: char| format!("a{c}").escape_debug().count() == 2;
    key.push('"');
    for character in text.chars() {
        let code = u32::from(character);
        // Writing to a string cannot fail.
        let _ = match character {
            '"' | '\\' => write!(key, "\\{character}"),
            ' '..='~' => key.write_char(character),
            '\u{7}'..='\r' => write!(key, "\\{}", char::from(b"abtnvfr"[code as usize - 7])),
            '\0'..='\u{7f}' => write!(key, "\\x{code:02x}"),
            _ if printable(character) => key.write_char(character),
            '\u{80}'..='\u{ffff}' => write!(key, "\\u{code:04x}"),
            _ => write!(key, "\\U{code:08x}"),
        };
    }
    key.push('"');
}

/// Ten significant digits, with an exponent if the number is large or small.
fn abbreviated(number: &Number) -> String {
    let rounded = format!("{:.9e}", number.to_f64());
    let (digits, exponent) = rounded.split_once('e').unwrap_or((&rounded, "0"));
    match exponent.parse::<i32>().unwrap_or(0) {
        -4..10 => rounded.parse::<f64>().unwrap_or(0.0).to_string(),
        exponent => format!(
            "{}e{exponent:+03}",
            digits.trim_end_matches('0').trim_end_matches('.')
        ),
    }
}

#[cfg(test)]
mod tests {
    use crate::value::{Marks, Type, Value};

    #[test]
    fn sets_are_sorted_and_keep_every_unknown() {
        let unknown = Value::unknown(Type::Number);
        let elements = [unknown.clone(), 10.into(), 9.into(), unknown, 10.into()];
        let set = Value::set(Type::Number, elements);
        assert_eq!(format!("{set:?}"), "Set([9, 10, (unknown), (unknown)])");
    }

    #[test]
    fn objects_in_a_set_are_ordered_as_text() {
        let port = |number: i64| Value::object([("port", Value::from(number))]);
        let set = Value::set(port(0).ty(), [port(80), port(443)]);
        assert_eq!(set.as_items().unwrap(), [port(443), port(80)]);
    }

    #[test]
    fn equality_ignores_marks_and_unicode_form() {
        let secret = Value::from("e\u{301}").marked(Marks::SENSITIVE);
        assert_eq!(secret, Value::from("\u{e9}"));
        assert_ne!(Value::from("1"), Value::from(1));
    }
}
