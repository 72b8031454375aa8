//! Finds out which arguments of which instances have the ID of an instance that is not matched yet.
//!
//! The graph knows only which blocks depend on which, and an unknown value does not say where it came
//! from. So the configuration is evaluated once more, with a made-up ID for each such instance, and the
//! arguments are searched for those. No resource or data source is read. A reference that passes through
//! a data source, or that is only a part of a text, is missed.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use super::walk::{Found, lenient_run};
use crate::address::Instance;
use crate::diagnostic::Result;
use crate::engine::graph::Node;
use crate::engine::planning::pass::Shared;
use crate::engine::run::ResourceInstance;
use crate::find::matching::Reference;
use crate::find::texts_by_attribute;
use crate::value::{Name, Value};

/// `undecided` has the attributes of each instance that stand for its ID.
pub async fn references(
    shared: &Shared<'_>,
    found: &Found,
    undecided: BTreeMap<Instance, Vec<Name>>,
) -> Result<Vec<Reference>> {
    if undecided.is_empty() {
        return Ok(Vec::new());
    }
    let made_up_id = |address: &Instance| format!("reconcile-undecided:{address}");
    let by_id: HashMap<_, _> = undecided.keys().map(|it| (made_up_id(it), it)).collect();
    let (run, references) = (&lenient_run(shared), RefCell::new(Vec::new()));
    let visit = async |instance: &ResourceInstance| {
        let (address, schema) = (&instance.address, &instance.schema.block);
        let Some(outcome) = found.outcomes.get(address) else {
            return Ok(found
                .values
                .get(address)
                .cloned()
                .unwrap_or_else(|| instance.unknown()));
        };
        let config = (run.expressions)
            .evaluate(&instance.context, &|e| e.body(&instance.block.body, schema))
            .await;
        for (argument, text) in config.iter().flat_map(texts_by_attribute) {
            references
                .borrow_mut()
                .extend(by_id.get(text).map(|to| Reference {
                    from: address.clone(),
                    argument: argument.clone(),
                    to: (*to).clone(),
                }));
        }
        if outcome.matched().is_none() {
            run.pending.add(address);
        }
        Ok(match undecided.get(address) {
            Some(names) => schema.empty_value().map_children(|step, null| {
                match names.iter().any(|name| step.name() == Some(name)) {
                    true => made_up_id(address).into(),
                    false => Value::unknown(null.ty()),
                }
            }),
            None => found
                .values
                .get(address)
                .cloned()
                .unwrap_or_else(|| instance.unknown()),
        })
    };
    let job = async |node: &Node| match node {
        Node::Resource(block) => run.each_instance(block, &visit).await,
        _ => Ok(()),
    };
    let scope = &shared.scope;
    // An expression that takes an ID apart fails on a made-up one. That only hides what depends on it.
    run.walk(&scope.graph.dag, &scope.selection.nodes, &|node| {
        Box::pin(job(node))
    })
    .await
    .ok();
    run.close().await;
    shared.engine.progress.check_interrupt()?;
    let mut references = references.take();
    references.sort_by(|a, b| a.from.cmp(&b.from));
    Ok(references)
}
