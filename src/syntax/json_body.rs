//! Reads a JSON tree as arguments, blocks and expressions.

use std::collections::HashMap;
use std::sync::Arc;

use super::body::check_unique;
use super::json::{Member, Node};
use super::parser::{Parser, finish};
use super::{Attribute, Block, Body, Content, Expr, ExprKind, Label};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Span};

/// The key that holds a comment, wherever a body is expected.
const COMMENT: &str = "//";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    /// Strings are templates.
    Templates,
    /// Strings are plain text.
    Verbatim,
    /// Nothing is an error: names may repeat, and a string that is no template is text.
    Loose,
}

pub(super) fn body(node: &Node) -> Result<Body> {
    Ok(Body::json(members(node)?, node.span().clone()))
}

/// A list of objects counts as one object, which is how JSON repeats a key or fixes an order.
fn members(node: &Node) -> Result<Arc<[Member]>> {
    let of_object = |node: &Node| match node {
        Node::Object(members, _) => Ok(members.clone()),
        _ => Err(Diagnostics::from(
            Diagnostic::error("Expected a JSON object")
                .at(node.span())
                .help("Write one level of object for each label of a block, and one for its body."),
        )),
    };
    match node {
        Node::Array(items, _) => {
            let objects: Vec<_> = items.iter().map(of_object).collect::<Result<_>>()?;
            Ok(objects.concat().into())
        }
        _ => of_object(node),
    }
}

pub(super) fn content(
    members: &[Member],
    labels: &dyn Fn(&str) -> Option<usize>,
    reading: Reading,
) -> Result<Content> {
    let mut content = Content::default();
    let mut errors = Diagnostics::default();
    for member in members.iter().filter(|member| &*member.name != COMMENT) {
        if let Some(count) = labels(&member.name) {
            let read = blocks(member, &member.value, &[], count, &mut content.blocks);
            if read.is_ok() || reading != Reading::Loose {
                errors.absorb(read);
                continue;
            }
        }
        if let Some(expr) = errors.absorb(expression(&member.value, reading)) {
            content.attributes.push(Attribute {
                name: member.name.clone(),
                name_span: member.name_span.clone(),
                expr,
            });
        }
    }
    if reading != Reading::Loose {
        errors.extend(check_unique(&content.attributes));
    }
    errors.or(content)
}

/// Descends through one level of object for each of `count` labels.
fn blocks(
    kind: &Member,
    node: &Node,
    labels: &[Label],
    count: usize,
    found: &mut Vec<Block>,
) -> Result<()> {
    if labels.len() < count {
        for member in members(node)?.iter() {
            let label = Label {
                text: member.name.clone(),
                span: member.name_span.clone(),
            };
            let labels = [labels, &[label]].concat();
            blocks(kind, &member.value, &labels, count, found)?;
        }
        return Ok(());
    }
    let bodies = match node {
        Node::Scalar(expr) if expr.span.text() == "null" => &[],
        Node::Array(items, _) => &**items,
        _ => std::slice::from_ref(node),
    };
    let header = labels.last().map_or(&kind.name_span, |label| &label.span);
    for node in bodies {
        found.push(Block {
            kind: kind.name.clone(),
            labels: labels.to_vec(),
            header: header.clone(),
            body: body(node)?,
        });
    }
    Ok(())
}

fn expression(node: &Node, reading: Reading) -> Result<Expr> {
    let kind = match node {
        Node::Scalar(expr) => return Ok(expr.clone()),
        Node::String(text, span) => return string(text, span, reading),
        Node::Array(items, _) => {
            let items = items.iter().map(|item| expression(item, reading));
            ExprKind::Tuple(items.collect::<Result<_>>()?)
        }
        Node::Object(members, _) => {
            if reading != Reading::Loose {
                check_keys(members)?;
            }
            let pairs = members.iter().map(|member| {
                let key = string(&member.name, &member.name_span, reading)?;
                Ok((key, expression(&member.value, reading)?))
            });
            ExprKind::Object(pairs.collect::<Result<_>>()?)
        }
    };
    Ok(Expr::new(kind, node.span().clone()))
}

/// The native syntax keeps the last of two equal keys, but JSON refuses them. The key is not
/// quoted, since the object may be a secret.
fn check_keys(members: &[Member]) -> Result<()> {
    let mut seen = HashMap::with_capacity(members.len());
    for member in members {
        if let Some(first) = seen.insert(&member.name, &member.name_span) {
            let error = Diagnostic::error("This object has the same key twice")
                .detail(format!("It is also at {first}."))
                .help("Remove one of them.");
            return Err(error.at(&member.name_span).into());
        }
    }
    Ok(())
}

fn string(text: &str, span: &Span, reading: Reading) -> Result<Expr> {
    let is_template = reading != Reading::Verbatim && text.contains('{');
    let template = is_template.then(|| finish(Parser::inside_string(text, span).bare_template()));
    let kind = match template {
        Some(Ok(template)) => template.kind,
        Some(Err(errors)) if reading != Reading::Loose => return Err(errors),
        _ => Arc::new(ExprKind::Literal(text.into())),
    };
    let span = span.clone();
    Ok(Expr { kind, span })
}
