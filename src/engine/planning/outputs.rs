//! Changes to the root module's outputs.

use std::collections::{BTreeMap, BTreeSet};

use crate::address::{ConfigResource, Mode, ModulePath};
use crate::engine::graph::{Node, Selection};
use crate::engine::run::{Run, expand};
use crate::plan::{Action, Goal, OutputChange};
use crate::state::State;
use crate::value::{Name, Type, Value};

/// In a plan that is `partial`, an output that was not evaluated is left as it is.
pub fn changes(
    goal: Goal,
    partial: bool,
    prior: &State,
    planned: BTreeMap<Name, Value>,
) -> Vec<OutputChange> {
    let none = Value::null(Type::Dynamic);
    let mut names = BTreeSet::new();
    names.extend(prior.outputs.keys().chain(planned.keys()));
    let change = |name: &Name| {
        let before = prior.outputs.get(name).unwrap_or(&none);
        let after = match (goal, planned.get(name)) {
            (Goal::Refresh, Some(value)) if !value.is_wholly_known() => return None,
            (Goal::Converge | Goal::Refresh, Some(value)) => value,
            _ if partial => return None,
            _ => &none,
        };
        let action = match (before.is_null(), after.is_null()) {
            (true, true) => Action::Unchanged,
            (true, false) => Action::Create,
            (false, true) if goal == Goal::Destroy || !planned.contains_key(name) => Action::Delete,
            _ if before == after && before.marks() == after.marks() => Action::Unchanged,
            _ => Action::Update,
        };
        Some(OutputChange {
            name: name.clone(),
            action,
            before: before.clone(),
            after: after.clone(),
        })
    };
    names.into_iter().filter_map(change).collect()
}

/// Works out the root outputs that lie outside the selection, as far as that takes no call about
/// another object. A module's outputs often mention blocks that have no instance, which no
/// import selects.
pub async fn evaluate_unselected(run: &Run<'_>, selection: &Selection) {
    let (dag, done) = (&run.graph.dag, &selection.nodes);
    let is_output = |node: &Node| matches!(node, Node::Output(module, _) if module.is_root());
    let outputs = dag
        .nodes()
        .filter(|(id, node)| !done[*id] && is_output(node));
    let needed = dag.closure(outputs.map(|(id, _)| id));
    let mut remaining = vec![false; done.len()];
    for (id, node) in dag.nodes() {
        remaining[id] = needed[id] && !done[id] && needs_no_provider(node);
        if let Node::Resource(block) = node
            && !done[id]
        {
            run.values.leave_unknown(block);
        }
    }
    let job = async |node: &Node| {
        if let Node::Resource(block) = node {
            publish_if_empty(run, block).await;
        }
        Ok(())
    };
    // An error here is outside what was asked for. It leaves an output for the next full plan,
    // which reports it.
    run.walk(dag, &remaining, &|node| Box::pin(job(node)))
        .await
        .ok();
}

/// A block that has instances stays unknown.
async fn publish_if_empty(run: &Run<'_>, address: &ConfigResource) {
    let Some(block) = crate::engine::block(&run.engine.config, address) else {
        return;
    };
    for module in run.values.module_instances(&address.module).iter() {
        let expansion = expand(&run.expressions, module, &block.repetition).await;
        if expansion.is_ok_and(|expansion| expansion.instances.is_empty()) {
            run.values.publish(module, block, Vec::new());
        }
    }
}

/// Outside the selection, an unknown means only that something was not looked at.
pub fn planned(run: &Run, selection: &Selection) -> BTreeMap<Name, Value> {
    let mut outputs = run.values.root_outputs();
    outputs.retain(|name, value| {
        let node = Node::Output(ModulePath::default(), name.clone());
        let id = run.graph.dag.id(&node);
        value.is_wholly_known() || id.is_some_and(|id| selection.nodes[id])
    });
    outputs
}

fn needs_no_provider(node: &Node) -> bool {
    match node {
        Node::Resource(block) => block.resource.mode != Mode::Ephemeral,
        Node::Expand(_)
        | Node::Close(_)
        | Node::Variable(..)
        | Node::Local(..)
        | Node::Output(..) => true,
        _ => false,
    }
}
