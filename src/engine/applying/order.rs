//! The order that only applying needs, which is mostly that of destroying objects.
//!
//! An object is destroyed after all that depended on it. Normally it is also destroyed before its
//! own block, its dependencies and its dependants create or update anything. With
//! `create_before_destroy` it is destroyed after they have.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::address::{ConfigResource, ProviderConfigAddr};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::dag::{Dag, Id};
use crate::engine::graph::{Graph, Node};
use crate::plan::{Action, Change, Order, Plan, Reason};
use crate::state::StoredObject;

fn stored<'a>(plan: &'a Plan, change: &Change) -> Option<&'a StoredObject> {
    Some(
        plan.prior
            .instances
            .get(&change.address)?
            .object(change.deposed.as_ref())?,
    )
}

/// When the change destroys an object, if it does.
pub fn destroy_order(plan: &Plan, change: &Change) -> Option<Order> {
    match change.action {
        Action::Replace(order) => Some(order),
        Action::Delete => {
            let asked = stored(plan, change).is_some_and(|object| object.create_before_destroy);
            Some(Order::of(asked || change.deposed.is_some()))
        }
        _ => None,
    }
}

/// The changes that one node carries out.
#[derive(Default)]
struct Step<'a> {
    /// What the objects depended on when they were last applied.
    dependencies: BTreeSet<&'a ConfigResource>,
    providers: BTreeSet<&'a ProviderConfigAddr>,
}

/// The graph with its destroy nodes, and which of its nodes to visit.
pub fn schedule(graph: &Graph, plan: &Plan, selected: &[bool]) -> Result<(Dag<Node>, Vec<bool>)> {
    let (mut dag, mut selected) = (graph.dag.clone(), selected.to_vec());
    check_last(&mut dag, plan);
    if !plan.changes.iter().any(|change| change.action.destroys()) {
        return Ok((dag, selected));
    }
    let mut steps: BTreeMap<Id, Step> = BTreeMap::new();
    for change in &plan.changes {
        let writer = change
            .action
            .writes()
            .then(|| Node::Resource(change.address.config()));
        let destroyer =
            destroy_order(plan, change).map(|order| Node::Destroy(change.address.config(), order));
        for node in writer.into_iter().chain(destroyer) {
            let step = steps.entry(dag.add(node)).or_default();
            step.dependencies.extend(
                stored(plan, change)
                    .into_iter()
                    .flat_map(|object| object.dependencies.iter()),
            );
            step.providers.insert(&change.provider);
        }
    }
    selected.resize(dag.nodes().count(), true);

    let mut across_providers = HashSet::new();
    for (waiter, needed) in edges(graph, &dag, &steps) {
        dag.link(waiter, needed);
        if steps[&waiter].providers != steps[&needed].providers {
            across_providers.insert((waiter, needed));
        }
    }
    for (&id, step) in &steps {
        if matches!(dag.node(id), Node::Destroy(..)) {
            let providers = graph.providers(step.providers.iter().copied().cloned());
            providers
                .into_iter()
                .for_each(|provider| dag.link(id, provider));
        }
    }
    break_cycles(&mut dag, &across_providers)?;
    Ok((dag, selected))
}

/// A check's own data source is about the outcome, so it is read after everything is written.
fn check_last(dag: &mut Dag<Node>, plan: &Plan) {
    let nodes = |wanted: fn(&Change) -> bool| -> BTreeSet<Id> {
        let changes = plan.changes.iter().filter(|change| wanted(change));
        changes
            .filter_map(|change| dag.id(&Node::Resource(change.address.config())))
            .collect()
    };
    let checks = nodes(|change| change.reason == Some(Reason::ReadCheck));
    let writers = nodes(|change| change.action.writes());
    for check in checks {
        writers.iter().for_each(|writer| dag.link(check, *writer));
    }
}

/// Pairs of a step that waits and the step that it waits for.
fn edges(graph: &Graph, dag: &Dag<Node>, steps: &BTreeMap<Id, Step>) -> BTreeSet<(Id, Id)> {
    let step = |node: Node| dag.id(&node).filter(|id| steps.contains_key(id));
    let destroyers = |block: &ConfigResource| {
        let of = |order| Some((step(Node::Destroy(block.clone(), order))?, order));
        [of(Order::DeleteFirst), of(Order::CreateFirst)]
            .into_iter()
            .flatten()
    };
    let between = |writer: Id, (destroyer, order): (Id, Order)| match order {
        Order::DeleteFirst => (writer, destroyer),
        Order::CreateFirst => (destroyer, writer),
    };
    let mut edges = BTreeSet::new();
    for (&id, Step { dependencies, .. }) in steps {
        match dag.node(id) {
            Node::Destroy(own, order) => {
                for &block in dependencies.iter().filter(|block| **block != own) {
                    edges.extend(destroyers(block).map(|(later, _)| (later, id)));
                    edges.extend(
                        step(Node::Resource(block.clone()))
                            .map(|writer| between(writer, (id, *order))),
                    );
                }
            }
            node @ Node::Resource(own) => {
                let related = dependencies
                    .iter()
                    .copied()
                    .chain(graph.ancestors(node))
                    .chain([own]);
                edges.extend(
                    related
                        .flat_map(destroyers)
                        .map(|destroyer| between(id, destroyer)),
                );
            }
            _ => {}
        }
    }
    edges
}

/// A provider that is configured from a changing resource cannot also wait for the objects that it
/// must destroy. As in Terraform, order between providers then gives way.
fn break_cycles(dag: &mut Dag<Node>, dispensable: &HashSet<(Id, Id)>) -> Result<()> {
    while let Err(cycle) = dag.order() {
        let mut edges = cycle
            .iter()
            .copied()
            .zip(cycle.iter().copied().cycle().skip(1));
        let Some((waiter, needed)) = edges.find(|edge| dispensable.contains(edge)) else {
            let names: Vec<String> = cycle.iter().map(|id| dag.node(*id).to_string()).collect();
            return Err(Diagnostic::error("These changes cannot be put in order")
                .detail(format!("Each waits for the next, and the last for the first: {}.", names.join(" -> ")))
                .help("Apply them in two steps with --target, or make their `create_before_destroy` agree.")
                .into());
        };
        dag.unlink(waiter, needed);
    }
    Ok(())
}
