//! A value as the other tools' `console` prints it, since scripts read that.

use crate::value::{Data, Marks, Type, Value};

const INDENT: &str = "  ";

pub fn console_text(value: &Value) -> String {
    text(value, "") + "\n"
}

fn text(value: &Value, indent: &str) -> String {
    let inner = format!("{indent}{INDENT}");
    let enclosed = |[open, close]: [&str; 2], lines: Vec<String>| match lines.is_empty() {
        true => format!("{open}{close}"),
        false => format!(
            "{open}\n{inner}{}\n{indent}{close}",
            lines.join(&format!("\n{inner}"))
        ),
    };
    let items = |brackets| {
        enclosed(
            brackets,
            value.children().map(|it| text(it, &inner) + ",").collect(),
        )
    };
    let fields = |brackets| {
        let fields = value.as_fields().into_iter().flatten();
        enclosed(
            brackets,
            fields
                .map(|(name, it)| format!("{} = {}", quoted(name), text(it, &inner)))
                .collect(),
        )
    };
    match value.data() {
        Data::Unknown(..) => "(known after apply)".into(),
        _ if value.marks().contains(Marks::SENSITIVE) => "(sensitive value)".into(),
        _ if !value.marks().is_empty() => "(ephemeral value)".into(),
        Data::Null(Type::String) => "tostring(null)".into(),
        Data::Null(Type::Number) => "tonumber(null)".into(),
        Data::Null(Type::Bool) => "tobool(null)".into(),
        Data::Null(_) => "null".into(),
        Data::Bool(flag) => flag.to_string(),
        Data::Number(number) => number.to_string(),
        Data::String(string) if string.contains('\n') => heredoc(string, indent),
        Data::String(string) => quoted(string),
        Data::Tuple(_) => items(["[", "]"]),
        Data::List(_) => items(["tolist([", "])"]),
        Data::Set(_) => items(["toset([", "])"]),
        Data::Object(_) => fields(["{", "}"]),
        Data::Map(_) => fields(["tomap({", "})"]),
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn heredoc(text: &str, indent: &str) -> String {
    let mut marker = String::from("EOT");
    while text.split('\n').any(|line| line.trim() == marker) {
        marker.push('_');
    }
    let operator = if indent.is_empty() { "<<" } else { "<<-" };
    let lines: String = text
        .split('\n')
        .flat_map(|line| [indent, line, "\n"])
        .collect();
    format!("{operator}{marker}\n{lines}{indent}{marker}")
}
