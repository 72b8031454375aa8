//! Adds to the state what the configuration says of destroy order, for the day a block is gone.
//!
//! An object that is unchanged, or that has been written, records exactly its block's dependencies.
//! The objects here are the rest: their change may fail, or the plan only reads them. They may depend
//! on the old blocks as well as on the new, so they record both.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::address::{ConfigResource, Instance, Mode};
use crate::config::Config;
use crate::engine::block;
use crate::engine::graph::{Graph, Selection};
use crate::plan::{Goal, Plan};
use crate::state::State;

/// `state` is the one that `plan` starts from.
pub fn with_configured(state: State, plan: &Plan, graph: &Graph, config: &Config) -> State {
    let unsettled = unsettled(&state, plan, graph, config);
    if unsettled.is_empty() {
        return state;
    }
    let create_first = graph.create_first(config, &state);
    let dependants = LazyCell::new(|| stored_dependants(&state));
    // A block's instances nearly always share one list, which can be long, so it is merged once.
    // `state` keeps the lists alive, so their addresses identify them.
    let mut merged = HashMap::new();
    let mut updated = state.clone();
    for address in unsettled {
        let Some(object) = updated
            .instances
            .get_mut(&address)
            .and_then(|entry| entry.current.as_mut())
        else {
            continue;
        };
        let block = address.config();
        // A dependency that has been reversed is left out, because no tool could order a cycle.
        let is_reversed =
            |other: &ConfigResource| dependants.get(&block).is_some_and(|it| it.contains(other));
        let list = merged
            .entry((block.clone(), Arc::as_ptr(&object.dependencies)))
            .or_insert_with(|| {
                merge(
                    &object.dependencies,
                    &graph.dependencies(&block),
                    is_reversed,
                )
            });
        if let Some(list) = list {
            Arc::make_mut(object).dependencies = list.clone();
        }
        if object.create_before_destroy != create_first.contains(&block) {
            Arc::make_mut(object).create_before_destroy = create_first.contains(&block);
        }
    }
    updated
}

/// The stored and the configured dependencies together, or `None` if the latter add nothing.
fn merge(
    stored: &[ConfigResource],
    configured: &[ConfigResource],
    is_left_out: impl Fn(&ConfigResource) -> bool,
) -> Option<Arc<[ConfigResource]>> {
    if stored == configured {
        return None;
    }
    let known: HashSet<_> = stored.iter().collect();
    let added = configured
        .iter()
        .filter(|it| !known.contains(it) && !is_left_out(it));
    let mut all: Vec<ConfigResource> = added.cloned().collect();
    if all.is_empty() {
        return None;
    }
    all.extend_from_slice(stored);
    all.sort_by_cached_key(ToString::to_string);
    Some(all.into())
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
    let selection = Selection::of_plan(graph, plan, &[]);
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
    let mut lists = HashMap::new();
    for (address, entry) in &state.instances {
        for (_, object) in entry.objects() {
            let list = &object.dependencies;
            lists.insert((address.config(), Arc::as_ptr(list)), list);
        }
    }
    let mut dependants: HashMap<_, HashSet<_>> = HashMap::new();
    for ((block, _), dependencies) in lists {
        for dependency in dependencies.iter() {
            dependants
                .entry(dependency.clone())
                .or_default()
                .insert(block.clone());
        }
    }
    dependants
}
