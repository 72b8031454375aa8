//! Turns `--exclude` into targets: every block that can be planned without the excluded instances.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use super::Request;
use super::scope::every_instance;
use crate::address::{ConfigResource, Target};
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
    warn_of_unmatched(engine, &request.excludes, &all);
    let excluded = TargetIndex::new(&request.excludes);
    // What one excluded instance of a module needs inside that module does not keep the other instances.
    let modules = request
        .excludes
        .iter()
        .filter(|it| matches!(it, Target::Module(_)));
    let modules: Vec<_> = modules.map(|it| it.module().path()).collect();
    let is_inner = |a: &ConfigResource, b: &ConfigResource| {
        modules.iter().any(|module| {
            [a, b]
                .iter()
                .all(|it| it.module.calls().starts_with(module.calls()))
        })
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
        for needed in all
            .get(own)
            .into_iter()
            .flatten()
            .filter(|it| !is_inner(own, it))
        {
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

fn warn_of_unmatched(engine: &Engine, excludes: &[Target], all: &Dependencies) {
    for exclude in excludes {
        let is_found = match exclude {
            Target::Resource(instance) => all.contains_key(&instance.config()),
            Target::Module(module) => all
                .keys()
                .any(|it| it.module.calls().starts_with(module.path().calls())),
        };
        if !is_found {
            let warning = Diagnostic::warning(format!("--exclude {exclude} matches nothing"));
            engine
                .warnings
                .add(warning.help("Check the address against `reconcile state list`."));
        }
    }
}
