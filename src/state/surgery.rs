//! Edits of a state that involve no provider.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::{Attributes, Entry, Snapshot, State, StoredObject};
use crate::address::{
    ConfigResource, DeposedKey, Instance, Key, Mode, ModuleInstance, Target, TargetMap,
};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};

/// The stored instances, managed or observed, that any of `targets` selects; all if there is none.
pub fn select<'a>(
    state: &'a State,
    targets: &[Target],
) -> Result<BTreeMap<&'a Instance, &'a Entry>> {
    let all = || state.observed.iter().chain(&state.instances);
    let map = TargetMap::of(targets);
    let mut errors = Diagnostics::default();
    for target in map.unmatched(all().map(|(address, _)| address)) {
        errors.push(not_found(target, errors.candidates(state.instances.keys())));
    }
    let wanted = |address| targets.is_empty() || map.selects(address);
    errors.or(all().filter(|(address, _)| wanted(address)).collect())
}

fn not_found<'a>(target: &Target, known: impl Iterator<Item = &'a Instance>) -> Diagnostic {
    Diagnostic::error(format!("The state has nothing at {target}"))
        .help("`reconcile state list` shows what it has.")
        .suggest(&target.to_string(), known.map(ToString::to_string))
}

/// Forgets the selected instances and their calls in flight, and gives their addresses.
pub fn remove(snapshot: &mut Snapshot, targets: &[Target]) -> Result<Vec<Instance>> {
    let state = &mut snapshot.state;
    let selected = select(state, targets)?.into_keys();
    let removed: Vec<_> = selected.filter(|_| !targets.is_empty()).cloned().collect();
    for address in &removed {
        state.instances.remove(address);
        state.observed.remove(address);
    }
    let in_flight = &mut snapshot.in_flight;
    in_flight.retain(|intent| removed.binary_search(&intent.address).is_err());
    Ok(removed)
}

/// Forgets the selected calls in flight and nothing else, and gives their addresses.
pub fn dismiss(snapshot: &mut Snapshot, targets: &[Target]) -> Result<Vec<Instance>> {
    let in_flight = &mut snapshot.in_flight;
    let targets = TargetMap::of(targets);
    if let Some(target) = targets
        .unmatched(in_flight.iter().map(|it| &it.address))
        .first()
    {
        return Err(Diagnostic::error(format!("No call is in flight for {target}")).into());
    }
    let dismissed = in_flight.extract_if(.., |it| targets.selects(&it.address));
    Ok(dismissed.map(|intent| intent.address).collect())
}

/// Gives new addresses to an instance, a resource or a module, and lists the old and new ones.
pub fn rename(
    snapshot: &mut Snapshot,
    from: &Target,
    to: &Target,
) -> Result<Vec<(Instance, Instance)>> {
    let state = &mut snapshot.state;
    check_kinds(from, to)?;
    let all = || state.instances.keys().chain(state.observed.keys());
    let moved = all().filter_map(|old| Some((old.clone(), destination(old, from, to)?)));
    let moves: BTreeMap<_, _> = moved.collect();
    if moves.is_empty() {
        return Err(not_found(from, state.instances.keys()).into());
    }
    let taken =
        |new: &&Instance| state.instances.contains_key(new) || state.observed.contains_key(new);
    if let Some(new) = moves.values().find(taken) {
        return Err(
            Diagnostic::error(format!("The state already has an object at {new}"))
                .help("Move that one away first, or forget it with `reconcile state rm`.")
                .into(),
        );
    }
    for entries in [&mut state.instances, &mut state.observed] {
        for (old, new) in &moves {
            if let Some(entry) = entries.remove(old) {
                entries.insert(new.clone(), entry);
            }
        }
    }
    for intent in &mut snapshot.in_flight {
        if let Some(new) = destination(&intent.address, from, to) {
            intent.address = new;
        }
    }
    redirect_dependencies(state, &moves);
    Ok(moves.into_iter().collect())
}

fn check_kinds(from: &Target, to: &Target) -> Result<()> {
    let why = match (from, to) {
        (Target::Module(_), Target::Resource(_)) => "A module cannot become a resource.",
        (Target::Resource(a), Target::Resource(b)) if a.resource.mode != b.resource.mode => {
            "A data source and a managed resource cannot take each other's place."
        }
        (Target::Resource(a), Target::Resource(b))
            if a.resource.type_name != b.resource.type_name =>
        {
            "The types differ. Use a `moved` block, with which the provider can convert the object."
        }
        _ => return Ok(()),
    };
    Err(Diagnostic::error(format!("Cannot move {from} to {to}"))
        .detail(why)
        .into())
}

/// Where a move takes `address`. With no key at either end, all instances move and keep theirs.
fn destination(address: &Instance, from: &Target, to: &Target) -> Option<Instance> {
    let carried = |from: &Key, to: &Key, key: &Key| match (from, to) {
        (Key::None, Key::None) => Some(key.clone()),
        _ => (from == key).then(|| to.clone()),
    };
    match (from, to) {
        (Target::Resource(from), _)
            if (&from.module, &from.resource) != (&address.module, &address.resource) =>
        {
            None
        }
        (Target::Resource(from), Target::Resource(to)) => Some(Instance {
            key: carried(&from.key, &to.key, &address.key)?,
            ..to.clone()
        }),
        (Target::Resource(from), Target::Module(module)) => Some(Instance {
            module: module.clone(),
            resource: from.resource.clone(),
            key: carried(&from.key, &from.key, &address.key)?,
        }),
        (Target::Module(from), Target::Module(to)) => {
            let ((old_call, old_key), old_parent) = from.steps().split_last()?;
            let ((new_call, new_key), new_parent) = to.steps().split_last()?;
            let ((call, key), below) = address
                .module
                .steps()
                .strip_prefix(old_parent)?
                .split_first()?;
            let step = (
                new_call.clone(),
                carried(old_key, new_key, key).filter(|_| call == old_call)?,
            );
            let module: ModuleInstance =
                [new_parent, &[step], below].concat().into_iter().collect();
            Some(Instance {
                module,
                ..address.clone()
            })
        }
        (Target::Module(_), Target::Resource(_)) => None,
    }
}

/// Dependencies order destroys once the configuration is gone, so they follow what moved.
pub fn redirect_dependencies(state: &mut State, moves: &BTreeMap<Instance, Instance>) {
    let mut blocks: BTreeMap<ConfigResource, HashSet<ConfigResource>> = BTreeMap::new();
    let pairs = moves.iter().map(|(old, new)| (old.config(), new.config()));
    for (old, new) in pairs.filter(|(old, new)| old != new) {
        blocks.entry(old).or_default().insert(new);
    }
    let remaining: HashSet<_> = state.instances.keys().map(Instance::config).collect();
    for (address, entry) in &mut state.instances {
        for object in entry.current.iter_mut().chain(entry.deposed.values_mut()) {
            if !object
                .dependencies
                .iter()
                .any(|old| blocks.contains_key(old))
            {
                continue;
            }
            let kept = object.dependencies.iter();
            let kept = kept.filter(|old| remaining.contains(old) || !blocks.contains_key(old));
            let added = object.dependencies.iter().filter_map(|old| blocks.get(old));
            let mut all: std::collections::BTreeSet<_> =
                kept.chain(added.flatten()).cloned().collect();
            all.remove(&address.config());
            Arc::make_mut(object).dependencies = all.into_iter().collect();
        }
    }
}

/// The content of `earlier`, ready to be written as the successor of `current`.
pub fn rolled_back(current: &State, earlier: State) -> State {
    State {
        lineage: current.lineage.clone(),
        serial: current.serial,
        ..earlier
    }
}

/// The managed objects that `current` tracks and `next` does not, at any address.
pub fn untracked<'a>(
    current: &'a State,
    next: &State,
) -> Vec<(&'a Instance, Option<&'a DeposedKey>)> {
    let identify = |address: &Instance, deposed: Option<&DeposedKey>, object: &StoredObject| {
        let place = || format!("{address} {deposed:?}");
        (
            address.resource.type_name.clone(),
            id_of(object).ok_or_else(place),
        )
    };
    let kept = objects(next).map(|(address, key, object)| identify(address, key, object));
    // Two objects may share an ID, in two regions for instance, so each match is used once.
    let mut kept = kept.fold(BTreeMap::<_, usize>::new(), |mut counts, identity| {
        *counts.entry(identity).or_default() += 1;
        counts
    });
    let mut candidates: Vec<_> = objects(current).collect();
    candidates.sort_by_key(|(address, ..)| !next.instances.contains_key(address));
    candidates.retain(|(address, key, object)| {
        let left = kept
            .get_mut(&identify(address, *key, object))
            .filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_none()
    });
    let mut lost: Vec<_> = candidates
        .into_iter()
        .map(|(address, key, _)| (address, key))
        .collect();
    lost.sort();
    lost
}

fn objects(state: &State) -> impl Iterator<Item = (&Instance, Option<&DeposedKey>, &StoredObject)> {
    let managed = state
        .instances
        .iter()
        .filter(|(it, _)| it.resource.mode == Mode::Managed);
    managed.flat_map(|(address, entry)| entry.objects().map(move |(key, it)| (address, key, &**it)))
}

/// The `id` attribute, which by convention tells an object from its replacement.
fn id_of(object: &StoredObject) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Identified {
        id: Option<serde_json::Value>,
    }
    match &object.attributes {
        Attributes::Json(json) => Some(
            serde_json::from_str::<Identified>(json)
                .ok()?
                .id?
                .to_string(),
        ),
        Attributes::Flat(flat) => {
            Some(serde_json::Value::from(flat.get("id")?.as_str()).to_string())
        }
    }
}

#[cfg(test)]
mod tests;
