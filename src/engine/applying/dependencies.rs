//! Adds to the state what the configuration says of destroy order, for the day a block is gone.
//!
//! An object that is unchanged, or that has been written, records exactly its block's dependencies.
//! The objects here are the rest: their change may fail, or the plan only reads them. They may depend
//! on the old blocks as well as on the new, so they record both.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::address::{ConfigResource, Instance, Mode};
use crate::config::Config;
use crate::engine::block;
use crate::engine::graph::{Graph, Selection};
use crate::plan::{Goal, Plan};
use crate::state::State;

/// `state` is the one that `plan` starts from.
pub fn with_configured(mut state: State, plan: &Plan, graph: &Graph, config: &Config) -> State {
    let unsettled = unsettled(&state, plan, graph, config);
    if unsettled.is_empty() {
        return state;
    }
    let create_first = graph.create_first(config, &state);
    let dependants = stored_dependants(&state);
    for address in unsettled {
        let Some(object) = state
            .instances
            .get_mut(&address)
            .and_then(|entry| entry.current.as_mut())
        else {
            continue;
        };
        let (block, stored) = (
            address.config(),
            object.dependencies.iter().collect::<HashSet<_>>(),
        );
        // A dependency that has been reversed is left out, because no tool could order a cycle.
        let is_reversed =
            |other: &ConfigResource| dependants.get(&block).is_some_and(|it| it.contains(other));
        let configured = graph.dependencies(&block);
        let added = configured
            .iter()
            .filter(|it| !stored.contains(it) && !is_reversed(it));
        let mut all: Vec<ConfigResource> = added.cloned().collect();
        if !all.is_empty() {
            all.extend(object.dependencies.iter().cloned());
            all.sort_by_cached_key(ToString::to_string);
            Arc::make_mut(object).dependencies = all.into();
        }
        if object.create_before_destroy != create_first.contains(&block) {
            Arc::make_mut(object).create_before_destroy = create_first.contains(&block);
        }
    }
    state
}

/// The stored instances that the plan covers and that have a block, apart from those that it has
/// found to be unchanged.
fn unsettled(state: &State, plan: &Plan, graph: &Graph, config: &Config) -> Vec<Instance> {
    if plan.goal == Goal::Converge {
        let written = plan.changes.iter().filter(|change| change.action.writes());
        let stored = written
            .map(|change| &change.address)
            .filter(|address| state.current(address).is_some());
        return stored.cloned().collect();
    }
    let selection = if plan.targets.is_empty() {
        Selection::everything(graph)
    } else {
        Selection::targeted(graph, &plan.targets, &[])
    };
    let managed = state
        .instances
        .keys()
        .filter(|address| address.resource.mode == Mode::Managed);
    let declared = managed.filter(|address| block(config, &address.config()).is_some());
    declared
        .filter(|address| selection.covers(graph, address))
        .cloned()
        .collect()
}

/// For each block, those with an object that the state says depends on it.
fn stored_dependants(state: &State) -> HashMap<ConfigResource, HashSet<ConfigResource>> {
    let mut lists = HashSet::new();
    for (address, entry) in &state.instances {
        // A block's instances nearly always have the same list.
        lists.extend(
            entry
                .objects()
                .map(|(_, object)| (address.config(), &object.dependencies)),
        );
    }
    let mut dependants: HashMap<_, HashSet<_>> = HashMap::new();
    for (block, dependencies) in lists {
        for dependency in dependencies.iter() {
            dependants
                .entry(dependency.clone())
                .or_default()
                .insert(block.clone());
        }
    }
    dependants
}
