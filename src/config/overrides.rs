//! Merges the blocks of override files into the blocks that they amend, before any is decoded.

use std::collections::HashMap;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::syntax::{Block, Body};
use crate::value::Name;

/// Blocks of other kinds have no name by which to find the one to amend.
const OVERRIDABLE: [&str; 7] = [
    "resource",
    "data",
    "ephemeral",
    "module",
    "variable",
    "output",
    "provider",
];

/// What may not be overridden, because dropping the original would drop a safeguard.
const FIXED: [&str; 4] = ["depends_on", "validation", "precondition", "postcondition"];

/// The group of nested blocks that one in an override replaces. A `lifecycle` block replaces
/// nothing: its arguments are merged one by one when it is decoded.
pub(super) fn slot(block: &Block) -> Option<&Name> {
    match (&*block.kind, block.labels.first()) {
        ("lifecycle", _) => None,
        ("dynamic", Some(label)) => Some(&label.text),
        _ => Some(&block.kind),
    }
}

pub(super) fn merge(blocks: &mut Vec<Block>, overrides: Vec<Block>, errors: &mut Diagnostics) {
    if overrides.is_empty() {
        return;
    }
    let identities = blocks.iter().map(identity);
    let mut positions: HashMap<_, _> = identities.zip(0..).collect();
    for upper in overrides {
        if !OVERRIDABLE.contains(&&*upper.kind) {
            let summary = format!("An override file cannot hold `{}` blocks", upper.kind);
            let error = Diagnostic::error(summary).help("Move the block to an ordinary file.");
            errors.push(error.at(&upper.header));
            continue;
        }
        check_fixed(&upper.body, errors);
        let identity = identity(&upper);
        match positions.get(&identity).and_then(|&at| blocks.get_mut(at)) {
            Some(lower) => lower.body = lower.body.overridden(&upper.body, slot),
            // A provider's default configuration exists even where no block declares it.
            None if &*upper.kind == "provider" && identity.len() == 2 => {
                positions.insert(identity, blocks.len());
                blocks.push(upper);
            }
            None => errors.push(nothing_to_override(&upper.kind).at(&upper.header)),
        }
    }
}

pub(super) fn nothing_to_override(what: &str) -> Diagnostic {
    Diagnostic::error(format!("There is no such {what} to override"))
        .detail("An override file amends what the module's ordinary files declare.")
        .help("Check the name, or move this to an ordinary file.")
}

/// The kind, the labels and, for a provider, the alias.
fn identity(block: &Block) -> Vec<Name> {
    let labels = block.labels.iter().map(|label| label.text.clone());
    let mut identity: Vec<Name> = [block.kind.clone()].into_iter().chain(labels).collect();
    if &*block.kind == "provider"
        && let Ok(content) = block.body.only(&["alias"]).content(&|_| None)
        && let Some(alias) = content.attributes.first()
    {
        identity.push(alias.expr.span.text().trim_matches('"').into());
    }
    identity
}

fn check_fixed(body: &Body, errors: &mut Diagnostics) {
    let labels = |name: &str| (name == "lifecycle").then_some(0);
    let relevant = body.only(&[&FIXED[..], &["lifecycle"]].concat());
    let content = relevant.outline(&labels);
    let arguments = content
        .attributes
        .iter()
        .map(|it| (&it.name, &it.name_span));
    let blocks = content.blocks.iter().map(|it| (&it.kind, &it.header));
    for (name, span) in arguments.chain(blocks) {
        if &**name != "lifecycle" {
            let error = Diagnostic::error(format!("`{name}` cannot be overridden"));
            errors.push(error.at(span).help("Change it in the original block."));
        }
    }
    for lifecycle in &content.blocks {
        check_fixed(&lifecycle.body.only(&FIXED), errors);
    }
}
