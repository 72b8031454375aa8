//! Finds the place in a body that an attribute path is about.

use crate::diagnostic::Span;
use crate::syntax::{Block, Body, Expr, ExprKind};
use crate::value::{Path, Step};

use super::blocks::{DYNAMIC, block_kind, dynamic_labels};
use super::reference::literal_text;

/// As deep as the path can be followed. `None` if not even its first step is written.
pub fn locate(body: &Body, path: &Path) -> Option<Span> {
    in_body(body, path.steps())
}

fn in_body(body: &Body, steps: &[Step]) -> Option<Span> {
    let (first, rest) = steps.split_first()?;
    let name = first.name()?;
    let content = body.outline(&|name| (name == DYNAMIC).then_some(1));
    if let Some(attribute) = content.attributes.iter().find(|a| *a.name == *name) {
        return Some(in_expr(&attribute.expr, rest));
    }
    let blocks = content.blocks.iter();
    let blocks: Vec<&Block> = blocks.filter(|block| block_kind(block) == name).collect();
    let first = blocks.first()?;
    let written_out = blocks.iter().all(|block| *block.kind == *name);
    let labelled = |step: &Step| {
        let has = |block: &&Block| block.labels.first().map(|label| &*label.text) == step.name();
        blocks.iter().copied().find(has)
    };
    let (block, rest) = match rest {
        [Step::Index(index), rest @ ..] if written_out => (blocks.get(*index).copied(), rest),
        [Step::Index(_) | Step::Element(_), rest @ ..] => {
            ((blocks.len() == 1).then_some(*first), rest)
        }
        [step, rest @ ..] if written_out && !first.labels.is_empty() => (labelled(step), rest),
        _ => (Some(*first), rest),
    };
    let inside = block.and_then(|block| in_block(block, rest));
    Some(inside.unwrap_or_else(|| block.unwrap_or(first).header.clone()))
}

fn in_block(block: &Block, steps: &[Step]) -> Option<Span> {
    if *block.kind != *DYNAMIC {
        return in_body(&block.body, steps);
    }
    let content = block.body.outline(&dynamic_labels);
    in_body(&content.blocks.first()?.body, steps)
}

fn in_expr(expr: &Expr, steps: &[Step]) -> Span {
    let Some((step, rest)) = steps.split_first() else {
        return expr.span.clone();
    };
    let part = match (&*expr.kind, step) {
        (ExprKind::Tuple(elements), Step::Index(index)) => elements.get(*index),
        (ExprKind::Object(pairs), Step::Attr(name) | Step::Key(name)) => {
            let named = |(key, _): &&(Expr, Expr)| literal_text(&key.kind) == Some(name);
            pairs.iter().rfind(named).map(|(_, value)| value)
        }
        // JSON may give a list of one block as the block alone.
        (ExprKind::Object(_), Step::Index(0) | Step::Element(_)) => Some(expr),
        _ => None,
    };
    part.map_or_else(|| expr.span.clone(), |part| in_expr(part, rest))
}
