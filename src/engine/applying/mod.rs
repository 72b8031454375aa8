//! Carries out a plan. Every provider call that writes is made here, between two journal entries.

mod dependencies;
mod instance;
mod order;
mod refusals;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::Engine;
use super::graph::{Graph, Node, Selection};
use super::provisioning::Provisioning;
use super::run::{Purpose, Run};
use crate::address::{ConfigResource, DeposedKey, Instance};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::eval::Phase;
use crate::plan::{Action, Change, Goal, Plan};
use crate::state::{Entry, Locked, Recorder, State};
use crate::value::{Name, Value};

pub use refusals::check_applicable;

struct Applier<'a> {
    run: Run<'a>,
    plan: &'a Plan,
    selection: Selection,
    create_first: HashSet<ConfigResource>,
    recorder: Recorder,
    provisioning: Provisioning,
    /// Each block's changes, in order.
    changes: HashMap<ConfigResource, Vec<&'a Change>>,
    /// The state's entries as they stand.
    entries: RefCell<BTreeMap<Instance, Entry>>,
    /// Objects that were set aside for a replacement in this run.
    deposed: RefCell<HashMap<Instance, DeposedKey>>,
    /// The instances that are yet to be created or updated.
    due: RefCell<HashSet<&'a Instance>>,
}

pub async fn apply(
    engine: &Engine,
    plan: &Plan,
    inputs: &BTreeMap<Name, Value>,
    locked: &Locked,
) -> Result<State> {
    engine.progress.clear_tally();
    engine.check_applicable(plan)?;
    let graph = Graph::build(
        &engine.config,
        plan.changes.iter().map(|change| &change.provider),
    )?;
    let selection = select(&graph, plan);
    let schedule = order::schedule(&graph, plan, &selection.nodes)?;
    engine.warnings.add(schedule.warnings);
    let mut inputs = inputs.clone();
    inputs.extend(plan.variables.clone());
    let mut changes: HashMap<_, Vec<_>> = HashMap::new();
    plan.changes.iter().for_each(|change| {
        changes
            .entry(change.address.config())
            .or_default()
            .push(change)
    });
    let due = plan.changes.iter().filter(|change| change.action.writes());
    let start = dependencies::with_configured(starting_state(plan), plan, &graph, &engine.config);
    let phase = (Purpose::of(plan.goal), Phase::Apply);
    let applier = Applier {
        run: Run::new(engine, &graph, &inputs, phase, Some(plan.timestamp.clone())),
        plan,
        selection,
        create_first: graph.create_first(&engine.config, &start),
        entries: RefCell::new(start.instances.clone()),
        recorder: locked.record(start).await?,
        provisioning: Provisioning::new(engine, &inputs),
        changes,
        deposed: RefCell::default(),
        due: RefCell::new(due.map(|change| &change.address).collect()),
    };
    engine.progress.begin_apply(plan);
    let result = applier
        .run
        .walk(&schedule.dag, &schedule.selected, &|node| {
            Box::pin(applier.visit(node))
        })
        .await;
    applier.run.close().await;
    applier.finish(result).await
}

/// The part of the graph that planning covered.
fn select(graph: &Graph, plan: &Plan) -> Selection {
    let destroyed = plan
        .changes
        .iter()
        .filter(|change| change.action.destroys());
    let providers = graph.providers(destroyed.map(|change| change.provider.clone()));
    match plan.goal {
        Goal::Destroy | Goal::Refresh => Selection::only(graph, providers),
        Goal::Converge => Selection::of_plan(graph, plan, &providers),
    }
}

/// Forgetting takes no provider, so it is done from the start.
fn starting_state(plan: &Plan) -> State {
    let mut state = plan.prior.clone();
    for change in plan
        .changes
        .iter()
        .filter(|change| change.action == Action::Forget)
    {
        if let Some(mut entry) = state.instances.remove(&change.address) {
            entry.put(change.deposed.as_ref(), None);
            state.set(&change.address, Some(entry));
        }
    }
    state
}

impl<'a> Applier<'a> {
    async fn visit(&self, node: &Node) -> Result<()> {
        match node {
            Node::Resource(block) if self.plan.goal == Goal::Converge => {
                self.run
                    .each_instance(block, async |instance| self.apply_instance(instance).await)
                    .await
            }
            Node::Resource(block) => {
                let current = self
                    .changes_of(block)
                    .iter()
                    .filter(|change| change.deposed.is_none());
                let objects = current.map(|change| (change.address.clone(), change.before.clone()));
                self.run.publish_existing(block, objects.collect());
                Ok(())
            }
            Node::Destroy(block, order) => {
                let due =
                    |change: &&&Change| order::destroy_order(self.plan, change) == Some(*order);
                let job = async |change: &&Change| {
                    let result = Box::pin(self.destroy(change)).await;
                    result.map_err(|errors| self.run.engine.blame(&change.address, errors))
                };
                self.run
                    .walker
                    .each(self.changes_of(block).iter().filter(due), job)
                    .await
                    .map(drop)
            }
            _ => Ok(()),
        }
    }

    fn changes_of(&self, block: &ConfigResource) -> &[&'a Change] {
        self.changes.get(block).map_or(&[], Vec::as_slice)
    }

    fn change_of(&self, address: &Instance) -> Option<&'a Change> {
        let changes = &self.plan.changes;
        let found =
            changes.binary_search_by(|c| (&c.address, c.deposed.as_ref()).cmp(&(address, None)));
        found.ok().map(|position| &changes[position])
    }

    async fn finish(self, walked: Result<()>) -> Result<State> {
        let mut errors = Diagnostics::default();
        if errors.absorb(walked).is_some() {
            errors.extend(
                self.due
                    .borrow()
                    .iter()
                    .min()
                    .map(|address| shifted(address)),
            );
        }
        let edit = |state: &mut State| {
            store_outputs(&self.run, self.plan, state, !errors.has_errors());
            match self.plan.goal {
                _ if self.plan.is_partial() => {}
                Goal::Converge => state.checks = self.run.checks.take_results(),
                Goal::Refresh => state.checks = self.plan.checks.clone(),
                Goal::Destroy => state.checks.clear(),
            }
        };
        let stored = self.recorder.finish(edit).await;
        match errors.absorb(stored) {
            Some(state) => errors.or(state),
            None => Err(errors),
        }
    }
}

fn store_outputs(run: &Run, plan: &Plan, state: &mut State, succeeded: bool) {
    let evaluated = run.values.root_outputs();
    for output in &plan.outputs {
        let value = match evaluated.get(&output.name) {
            Some(value) if plan.goal == Goal::Converge => value,
            _ if succeeded => &output.after,
            _ => continue,
        };
        if value.is_null() {
            state.outputs.remove(&output.name);
        } else if value.is_wholly_known() {
            state.outputs.insert(output.name.clone(), value.clone());
        }
    }
}

fn shifted(address: &Instance) -> Diagnostic {
    Diagnostic::error(format!(
        "The plan and the configuration disagree on whether {address} exists"
    ))
    .detail("A `count` or `for_each` gives another result than it did while planning.")
    .help("Plan again.")
}
