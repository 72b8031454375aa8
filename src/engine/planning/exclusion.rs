//! Turns `--exclude` into targets: every block that can be planned without the excluded instances.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use super::Request;
use super::scope::every_instance;
use crate::address::{ConfigResource, ModulePath, Target, TargetMap};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::graph::{Node, TargetIndex};
use crate::engine::{Engine, block, blocks};
use crate::plan::Goal;
use crate::state::State;

/// Each block of the configuration or the state, with those that either says it depends on.
type Dependencies = BTreeMap<ConfigResource, BTreeSet<ConfigResource>>;

/// A block is left out if it depends on something excluded. Nothing that an excluded object depends on is destroyed
/// by `destroy`, or because its block is gone.
pub fn targets(engine: &Engine, state: &State, request: &Request) -> Result<Vec<Target>> {
    let all = dependencies(engine, state)?;
    warn_of_unmatched(engine, state, request, &all);
    let excluded = TargetIndex::new(&request.excludes);
    let (modules, resources): (Vec<_>, Vec<_>) = request
        .excludes
        .iter()
        .cloned()
        .partition(|it| matches!(it, Target::Module(_)));
    let modules: BTreeSet<_> = modules.iter().map(|it| it.module().path()).collect();
    let resources = TargetIndex::new(&resources);
    // If `own` is excluded only as a part of module instances, what it needs inside them is excluded with it.
    // That does not keep the same block in the module's other instances.
    let is_excluded_with = |own: &ConfigResource, needed: &ConfigResource| {
        let mut around = modules.iter().filter(|module| lies_in(own, module));
        !resources.touches(own) && around.all(|module| lies_in(needed, module))
    };
    let is_destroying = request.goal == Goal::Destroy;
    let mut left_out: BTreeSet<&ConfigResource> = BTreeSet::new();
    for (own, needs) in &all {
        let is_held_back = !is_destroying && needs.iter().any(|it| excluded.touches(it));
        if is_held_back || excluded.contains_block(own) {
            left_out.insert(own);
        }
    }
    let mut pending: Vec<_> = all
        .keys()
        .filter(|it| left_out.contains(it) || excluded.touches(it))
        .collect();
    while let Some(own) = pending.pop() {
        let is_left_out = left_out.contains(own);
        let needs = all.get(own).into_iter().flatten();
        for needed in needs.filter(|it| is_left_out || !is_excluded_with(own, it)) {
            if (is_destroying || block(&engine.config, needed).is_none()) && left_out.insert(needed)
            {
                pending.push(needed);
            }
        }
    }
    Ok(all
        .keys()
        .filter(|it| !left_out.contains(it))
        .cloned()
        .map(every_instance)
        .collect())
}

fn lies_in(block: &ConfigResource, module: &ModulePath) -> bool {
    block.module.calls().starts_with(module.calls())
}

fn dependencies(engine: &Engine, state: &State) -> Result<Dependencies> {
    let graph = engine.graph(&mut state.clone(), &[])?;
    let configured = blocks(&engine.config).map(|(own, _)| {
        let needs = graph
            .ancestors(&Node::Resource(own.clone()))
            .cloned()
            .collect();
        (own, needs)
    });
    let mut all: Dependencies = configured.collect();
    // A block's instances nearly always share one list, which can be long.
    let mut seen = HashSet::new();
    for (address, entry) in &state.instances {
        for (_, object) in entry.objects() {
            if seen.insert((address.config(), Arc::as_ptr(&object.dependencies))) {
                all.entry(address.config())
                    .or_default()
                    .extend(object.dependencies.iter().cloned());
            }
        }
    }
    Ok(all)
}

/// Only stored objects can be destroyed, so there the keys are checked too. Otherwise a key may be that of a new instance.
fn warn_of_unmatched(engine: &Engine, state: &State, request: &Request, all: &Dependencies) {
    let has_block = |exclude: &Target| match exclude {
        Target::Resource(instance) => all.contains_key(&instance.config()),
        Target::Module(module) => all.keys().any(|it| lies_in(it, &module.path())),
    };
    let excludes = TargetMap::of(&request.excludes);
    let unmatched = match request.goal {
        Goal::Destroy => excludes.unmatched(state.instances.keys()),
        Goal::Converge | Goal::Refresh => request
            .excludes
            .iter()
            .filter(|it| !has_block(it))
            .collect(),
    };
    for exclude in unmatched {
        let warning = Diagnostic::warning(format!("--exclude {exclude} matches nothing"));
        engine
            .warnings
            .add(warning.help("Check the address against `reconcile state list`."));
    }
}
