//! The order that only applying needs, which is mostly that of destroying objects.
//!
//! An object is destroyed after all that depended on it. Normally it is also destroyed before its
//! own block, its dependencies and its dependants create or update anything. With
//! `create_before_destroy` it is destroyed after they have.
//!
//! An object depends on what the state records for it, and on what its block refers to. Neither is
//! enough alone: the block may be gone, and the state may be older than the block or come from an
//! import that recorded nothing.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use crate::address::{ConfigResource, ProviderConfigAddr};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::dag::{Dag, Id};
use crate::engine::graph::{Graph, Node};
use crate::plan::{Action, Change, Goal, Order, Plan, Reason};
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
        Action::Replace(Order::ForgetOld) => None,
        Action::Replace(order) => Some(order),
        Action::Delete => {
            let asked = stored(plan, change).is_some_and(|object| object.create_before_destroy);
            Some(Order::of(asked || change.deposed.is_some()))
        }
        _ => None,
    }
}

/// Why one object is taken to depend on another. The later, the surer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Basis {
    /// Its block says so, but no longer describes this object, which is deposed or has lost its key.
    Siblings,
    /// Its block says so, and the state does not.
    Configuration,
    /// The state says so, and no block does.
    State,
    /// Both say so, or the order follows from the change itself.
    Certain,
}

/// The changes that one node carries out.
#[derive(Default)]
struct Step<'a> {
    /// What the objects depended on when they were last applied. A block's instances nearly always
    /// share one list, which can be long, so each list is here once.
    stored: HashMap<*const [ConfigResource], &'a [ConfigResource]>,
    /// Whether the block still describes one of the objects.
    is_declared: bool,
    providers: BTreeSet<&'a ProviderConfigAddr>,
}

/// The steps that change one block's objects.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct BlockSteps {
    writer: Option<Id>,
    destroys_first: Option<Id>,
    destroys_last: Option<Id>,
}

impl BlockSteps {
    fn destroyers(self) -> impl Iterator<Item = (Id, Order)> {
        let first = self.destroys_first.map(|id| (id, Order::DeleteFirst));
        let last = self.destroys_last.map(|id| (id, Order::CreateFirst));
        first.into_iter().chain(last)
    }
}

impl Step<'_> {
    /// The steps of the blocks that these objects depend on.
    fn dependencies(
        &self,
        graph: &Graph,
        block: &ConfigResource,
        changing: &HashMap<&ConfigResource, BlockSteps>,
    ) -> BTreeMap<BlockSteps, Basis> {
        let steps_of = |block: &ConfigResource| changing.get(block).copied();
        let stored = self.stored.values().copied().flatten().filter_map(steps_of);
        let mut found: BTreeMap<_, _> = stored.map(|it| (it, Basis::State)).collect();
        let configured = if self.is_declared {
            Basis::Configuration
        } else {
            Basis::Siblings
        };
        for ancestor in graph
            .ancestors(&Node::Resource(block.clone()))
            .filter_map(steps_of)
        {
            found
                .entry(ancestor)
                .and_modify(|basis| *basis = Basis::Certain)
                .or_insert(configured);
        }
        found
    }
}

/// A step that waits, and the step that it waits for.
type Edge = (Id, Id);

pub struct Schedule {
    /// The graph with its destroy nodes.
    pub dag: Dag<Node>,
    /// Which of its nodes to visit.
    pub selected: Vec<bool>,
    /// Where the configuration and the state call for opposite orders.
    pub warnings: Diagnostics,
}

pub fn schedule(graph: &Graph, plan: &Plan, selected: &[bool]) -> Result<Schedule> {
    let (mut dag, mut selected) = (graph.dag.clone(), selected.to_vec());
    check_last(&mut dag, plan);
    let mut warnings = Diagnostics::default();
    if plan.changes.iter().any(|change| change.action.destroys()) {
        warnings = add_destroying(&mut dag, graph, plan)?;
        selected.resize(dag.nodes().count(), true);
    }
    log(&dag, &selected, plan);
    Ok(Schedule {
        dag,
        selected,
        warnings,
    })
}

/// Adds the destroy nodes and their edges, and gives any warnings.
fn add_destroying(dag: &mut Dag<Node>, graph: &Graph, plan: &Plan) -> Result<Diagnostics> {
    let mut steps: BTreeMap<Id, Step> = BTreeMap::new();
    for change in &plan.changes {
        let writer = change
            .action
            .writes()
            .then(|| Node::Resource(change.address.config()));
        let destroyer =
            destroy_order(plan, change).map(|order| Node::Destroy(change.address.config(), order));
        // A deletion has a reason when the configuration has dropped the instance.
        let is_dropped = change.action == Action::Delete && change.reason.is_some();
        for node in writer.into_iter().chain(destroyer) {
            let step = steps.entry(dag.add(node)).or_default();
            if let Some(StoredObject { dependencies, .. }) = stored(plan, change) {
                step.stored.insert(Arc::as_ptr(dependencies), dependencies);
            }
            step.is_declared |= change.deposed.is_none() && !is_dropped;
            step.providers.insert(&change.provider);
        }
    }
    let edges = edges(graph, dag, &steps);
    edges
        .keys()
        .for_each(|&(waiter, needed)| dag.link(waiter, needed));
    for (&id, step) in &steps {
        if matches!(dag.node(id), Node::Destroy(..)) {
            let providers = graph.providers(step.providers.iter().copied().cloned());
            providers
                .into_iter()
                .for_each(|provider| dag.link(id, provider));
        }
    }
    Constraints {
        steps,
        edges,
        goal: plan.goal,
    }
    .break_cycles(dag)
}

/// Tells the trace log what each node waits for, and which objects it writes or destroys.
fn log(dag: &Dag<Node>, selected: &[bool], plan: &Plan) {
    if !tracing::enabled!(tracing::Level::TRACE) {
        return;
    }
    for (id, node) in dag.nodes().filter(|(id, _)| selected[*id]) {
        let needs = dag.needs(id).iter().filter(|needed| selected[**needed]);
        let needs: BTreeSet<_> = needs.collect();
        tracing::trace!("order: step {id} waits for {needs:?} and is {node}");
    }
    for change in &plan.changes {
        let (address, block) = (&change.address, change.address.config());
        if change.action.writes()
            && let Some(id) = dag.id(&Node::Resource(block.clone()))
        {
            tracing::trace!("order: step {id} does write {address}");
        }
        if let Some(order) = destroy_order(plan, change)
            && let Some(id) = dag.id(&Node::Destroy(block, order))
        {
            let is_deposed =
                change.deposed.is_some() || change.action == Action::Replace(Order::CreateFirst);
            let suffix = if is_deposed { " (deposed)" } else { "" };
            tracing::trace!("order: step {id} does delete {address}{suffix}");
        }
    }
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

fn steps_by_block<'a>(
    dag: &'a Dag<Node>,
    steps: &BTreeMap<Id, Step>,
) -> HashMap<&'a ConfigResource, BlockSteps> {
    let mut blocks: HashMap<_, BlockSteps> = HashMap::new();
    for &id in steps.keys() {
        match dag.node(id) {
            Node::Resource(block) => blocks.entry(block).or_default().writer = Some(id),
            Node::Destroy(block, Order::DeleteFirst) => {
                blocks.entry(block).or_default().destroys_first = Some(id);
            }
            Node::Destroy(block, Order::CreateFirst) => {
                blocks.entry(block).or_default().destroys_last = Some(id);
            }
            _ => {}
        }
    }
    blocks
}

fn edges(graph: &Graph, dag: &Dag<Node>, steps: &BTreeMap<Id, Step>) -> BTreeMap<Edge, Basis> {
    let changing = steps_by_block(dag, steps);
    let between = |writer: Id, (destroyer, order): (Id, Order)| match order {
        Order::CreateFirst => (destroyer, writer),
        Order::DeleteFirst | Order::ForgetOld => (writer, destroyer),
    };
    let mut edges = BTreeMap::new();
    let mut add = |edge: Edge, basis: Basis| {
        let known = edges.entry(edge).or_insert(basis);
        *known = basis.max(*known);
    };
    for (&id, work) in steps {
        match dag.node(id) {
            Node::Destroy(own, order) => {
                let mut dependencies = work.dependencies(graph, own, &changing);
                dependencies.remove(&changing[own]);
                for (block, basis) in dependencies {
                    block
                        .destroyers()
                        .for_each(|(later, _)| add((later, id), basis));
                    if let Some(writer) = block.writer {
                        add(between(writer, (id, *order)), basis);
                    }
                }
            }
            Node::Resource(own) => {
                let mut dependencies = work.dependencies(graph, own, &changing);
                dependencies.insert(changing[own], Basis::Certain);
                for (block, basis) in dependencies {
                    // What is written follows its block, so the block needs no support from the state.
                    let basis = if basis == Basis::Configuration {
                        Basis::Certain
                    } else {
                        basis
                    };
                    block
                        .destroyers()
                        .for_each(|destroyer| add(between(id, destroyer), basis));
                }
            }
            _ => {}
        }
    }
    edges
}

/// The edges that destroying adds, with what decides between them when they contradict each other.
struct Constraints<'a> {
    steps: BTreeMap<Id, Step<'a>>,
    edges: BTreeMap<Edge, Basis>,
    goal: Goal,
}

/// Why an edge is given up.
enum Concession {
    /// A provider that is configured from a changing resource cannot also wait for the objects that
    /// it must destroy. As in Terraform, order between providers then gives way.
    BetweenProviders,
    /// A dependency has been reversed since the last apply, and the state's side is followed.
    ToState,
    /// The same, and the configuration's side is followed.
    ToConfiguration,
}

impl Constraints<'_> {
    /// Gives up one edge of each cycle, and warns of those that the user may have counted on.
    fn break_cycles(&self, dag: &mut Dag<Node>) -> Result<Diagnostics> {
        let mut warnings = Diagnostics::default();
        while let Err(cycle) = dag.order() {
            let Some(((waiter, needed), concession)) = self.weakest(dag, &cycle) else {
                let names: Vec<String> = cycle.iter().map(|id| dag.node(*id).to_string()).collect();
                return Err(Diagnostic::error("These changes cannot be put in order")
                    .detail(format!("Each waits for the next, and the last for the first: {}.", names.join(" -> ")))
                    .help("Apply them in two steps with --target, or make their `create_before_destroy` agree.")
                    .into());
            };
            dag.unlink(waiter, needed);
            let followed = match concession {
                Concession::BetweenProviders => continue,
                Concession::ToState => "the dependencies in the state",
                Concession::ToConfiguration => "the configuration",
            };
            let (waiter, needed) = (dag.node(waiter), dag.node(needed));
            warnings.push(
                Diagnostic::warning("The configuration and the state call for opposite orders")
                    .detail(format!(
                        "The order follows {followed}, so {waiter} does not wait for {needed}."
                    )),
            );
        }
        Ok(warnings)
    }

    /// The edge of `cycle` to give up, if any may be.
    fn weakest(&self, dag: &Dag<Node>, cycle: &[Id]) -> Option<(Edge, Concession)> {
        let edges = cycle
            .iter()
            .copied()
            .zip(cycle.iter().copied().cycle().skip(1));
        let mut edges: Vec<(Basis, Edge)> = edges
            .filter_map(|edge| Some((*self.edges.get(&edge)?, edge)))
            .collect();
        edges.sort_unstable();
        let on = |wanted: Basis| {
            edges
                .iter()
                .find(|(basis, _)| *basis == wanted)
                .map(|(_, edge)| *edge)
        };
        let between_providers = edges
            .iter()
            .find(|(_, (waiter, needed))| {
                self.steps[waiter].providers != self.steps[needed].providers
            })
            .map(|(_, edge)| (*edge, Concession::BetweenProviders));
        let to_state = |basis| on(basis).map(|edge| (edge, Concession::ToState));
        // When everything goes, OpenTofu follows a `depends_on` that has been reversed and not yet
        // applied. Elsewhere the old objects are in question, and only the state describes those.
        let is_contested =
            self.goal == Goal::Destroy && on(Basis::Configuration).or(on(Basis::Certain)).is_some();
        let to_configuration = on(Basis::State)
            .filter(|_| is_contested)
            .map(|edge| (edge, Concession::ToConfiguration));
        let reversed = to_state(Basis::Siblings)
            .or(to_configuration)
            .or(to_state(Basis::Configuration));
        if cycle
            .iter()
            .any(|id| matches!(dag.node(*id), Node::Provider(_)))
        {
            between_providers.or(reversed)
        } else {
            reversed.or(between_providers)
        }
    }
}
