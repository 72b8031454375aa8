mod errors;
mod grammar;
mod json;
mod robustness;

use super::*;
use crate::diagnostic::{Result, Source};

fn native(text: &str) -> Result<Body> {
    parse_body(&Source::new("t.tf", text))
}

fn json(text: &str) -> Result<Body> {
    parse_json_body(&Source::new("t.tf.json", text))
}

fn joined<T>(items: &[T], separator: &str, show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(separator)
}

/// A body on one line. In JSON, `block` is a kind with two labels and `inner` one with none.
fn show_body(body: &Body) -> Result<String> {
    let content = body.content(&|name| match name {
        "block" => Some(2),
        "inner" => Some(0),
        _ => None,
    })?;
    let attributes = content.attributes.iter();
    let mut items: Vec<_> = attributes
        .map(|it| format!("{}={}", it.name, show(&it.expr)))
        .collect();
    for block in &content.blocks {
        let labels = joined(&block.labels, "", |label| format!(":{}", label.text));
        items.push(format!(
            "{}{labels}{{{}}}",
            block.kind,
            show_body(&block.body)?
        ));
    }
    Ok(items.join(" "))
}

/// An expression with its structure made plain.
fn show(expr: &Expr) -> String {
    match &*expr.kind {
        ExprKind::Literal(value) => format!("{value:?}"),
        ExprKind::Template(parts) => format!("`{}`", show_parts(parts)),
        ExprKind::Variable(name) => name.to_string(),
        ExprKind::Traverse(source, accessors) => show(source) + &show_accessors(accessors),
        ExprKind::Parens(inner) => format!("({})", show(inner)),
        ExprKind::Tuple(items) => format!("[{}]", joined(items, " ", show)),
        ExprKind::Object(pairs) => {
            format!(
                "{{{}}}",
                joined(pairs, " ", |(k, v)| format!("{}={}", show(k), show(v)))
            )
        }
        ExprKind::Call(call) => {
            let dots = if call.expand_last { "..." } else { "" };
            format!(
                "{}({}{dots})",
                call.name,
                joined(&call.arguments, " ", show)
            )
        }
        ExprKind::Unary(operator, operand) => format!("{operator:?}({})", show(operand)),
        ExprKind::Binary(operator, a, b) => format!("{operator:?}({} {})", show(a), show(b)),
        ExprKind::Conditional {
            condition,
            then,
            otherwise,
        } => {
            format!("If({} {} {})", show(condition), show(then), show(otherwise))
        }
        ExprKind::For(it) => {
            let key = it
                .key
                .iter()
                .map(|key| show(key) + "=>")
                .collect::<String>();
            let dots = if it.group { "..." } else { "" };
            let filter = it
                .condition
                .iter()
                .map(|it| format!(" if {}", show(it)))
                .collect::<String>();
            format!(
                "For({} {key}{}{dots}{filter})",
                show_binding(&it.binding),
                show(&it.value)
            )
        }
    }
}

fn show_binding(binding: &Binding) -> String {
    let key = binding.key.as_deref().unwrap_or("_");
    format!("{key},{}:{}", binding.value, show(&binding.collection))
}

fn show_accessors(accessors: &[Accessor]) -> String {
    joined(accessors, "", |accessor| match accessor {
        Accessor::Attr(name, _) => format!(".{name}"),
        Accessor::Index(key) => format!("[{}]", show(key)),
        Accessor::Splat(each, _) => format!("*<{}>", show_accessors(each)),
    })
}

fn show_parts(parts: &[TemplatePart]) -> String {
    joined(parts, "", |part| match part {
        TemplatePart::Text(text) => text.clone(),
        TemplatePart::Interpolation(expr) => format!("<{}>", show(expr)),
        TemplatePart::If {
            condition,
            then,
            otherwise,
        } => {
            format!(
                "<if {}|{}|{}>",
                show(condition),
                show_parts(then),
                show_parts(otherwise)
            )
        }
        TemplatePart::For(binding, body) => {
            format!("<for {}|{}>", show_binding(binding), show_parts(body))
        }
    })
}
