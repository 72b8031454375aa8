//! Reads a JSON tree as arguments, blocks and expressions.

use std::sync::Arc;

use super::body::check_unique;
use super::json::{Member, Node};
use super::parser::{Parser, finish};
use super::{Attribute, Block, Body, Content, Expr, ExprKind, Label};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Span};

/// The key that holds a comment, wherever a body is expected.
const COMMENT: &str = "//";

#[derive(Clone, Copy)]
pub(super) enum Strings {
    Templates,
    Text,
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
    strings: Strings,
) -> Result<Content> {
    let mut content = Content::default();
    let mut errors = Diagnostics::default();
    for member in members.iter().filter(|member| &*member.name != COMMENT) {
        if let Some(count) = labels(&member.name) {
            errors.absorb(blocks(
                member,
                &member.value,
                &[],
                count,
                &mut content.blocks,
            ));
        } else if let Some(expr) = errors.absorb(expression(&member.value, strings)) {
            content.attributes.push(Attribute {
                name: member.name.clone(),
                name_span: member.name_span.clone(),
                expr,
            });
        }
    }
    errors.extend(check_unique(&content.attributes));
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

fn expression(node: &Node, strings: Strings) -> Result<Expr> {
    let kind = match node {
        Node::Scalar(expr) => return Ok(expr.clone()),
        Node::String(text, span) => return string(text, span, strings),
        Node::Array(items, _) => {
            let items = items.iter().map(|item| expression(item, strings));
            ExprKind::Tuple(items.collect::<Result<_>>()?)
        }
        Node::Object(members, _) => {
            let pairs = members.iter().map(|member| {
                let key = string(&member.name, &member.name_span, strings)?;
                Ok((key, expression(&member.value, strings)?))
            });
            ExprKind::Object(pairs.collect::<Result<_>>()?)
        }
    };
    Ok(Expr::new(kind, node.span().clone()))
}

fn string(text: &str, span: &Span, strings: Strings) -> Result<Expr> {
    let kind = match strings {
        Strings::Templates if text.contains('{') => {
            finish(Parser::inside_string(text, span).bare_template())?.kind
        }
        _ => Arc::new(ExprKind::Literal(text.into())),
    };
    let span = span.clone();
    Ok(Expr { kind, span })
}
