//! Names the unverified values behind each replacement or deletion, and what it would take with it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::trace::Tracer;
use crate::address::{ConfigResource, Instance};
use crate::config::Config;
use crate::engine::graph::{Graph, Node};
use crate::engine::planning::changes::ChangeSet;
use crate::plan::{
    Action, Blocking, BlockingKind, Change, Instances, Origin, UnverifiedValue, Verification,
};
use crate::value::{Path, Step};

/// Gives every blocked change its causes, and marks the real replacements that an unverified value
/// forces too. `if_true` are the changes that would be left if those values were true.
pub fn name_causes(
    config: &Config,
    graph: &Graph,
    changes: &mut [Change],
    if_true: &ChangeSet,
    verifications: &BTreeMap<Instance, Verification>,
) {
    let mut with_unverified = HashMap::<_, Vec<&Change>>::new();
    for change in changes
        .iter()
        .filter(|it| it.has_unverified() && !it.is_deliberate())
    {
        with_unverified
            .entry(change.address.config())
            .or_default()
            .push(change);
    }
    let mut by_block: HashMap<_, _> = with_unverified
        .into_iter()
        .map(|(block, changes)| (block, unverified_values(&changes)))
        .collect();
    for (address, verification) in verifications {
        for name in &verification.hidden {
            let path = Path::attr(name.clone());
            let values = by_block.entry(address.config()).or_default();
            if !values.iter().any(|it| it.path.starts_with(&path)) {
                values.push(UnverifiedValue {
                    owner: Instances::One(address.clone()),
                    path,
                    assumable: false,
                });
            }
        }
    }
    let values_in = |blocks: &mut dyn Iterator<Item = &ConfigResource>| -> Vec<UnverifiedValue> {
        blocks
            .filter_map(|block| by_block.get(block))
            .flatten()
            .cloned()
            .collect()
    };
    let mut tracer = Tracer::new(config, graph, differing_blocks(changes, if_true));
    for change in changes {
        if !change.action.destroys() || change.is_deliberate() || change.deposed.is_some() {
            continue;
        }
        let own = unverified_values(&[change]);
        let forces = |value: &&UnverifiedValue| {
            let mut forcing = change.replace_paths.iter();
            forcing.any(|path| path.starts_with(&value.path) || value.path.starts_with(path))
        };
        let mut causes: Vec<_> = own.iter().filter(forces).cloned().collect();
        // An argument that is known, and the same in both passes, owes nothing to another object.
        let earlier = if_true.get(&change.address);
        let may_come_from_elsewhere = |path: &&Path| {
            let planned = change.after.at(path);
            !planned.is_some_and(|it| {
                it.is_wholly_known()
                    && earlier
                        .as_ref()
                        .is_some_and(|e| e.after.at(path) == planned)
            })
        };
        let sources = tracer.sources(
            change,
            change.replace_paths.iter().filter(may_come_from_elsewhere),
        );
        causes.extend(values_in(&mut sources.iter()));
        if causes.is_empty() && change.is_blocked() {
            // The way from the value leads through the provider, so all that could be it is named.
            causes = own;
            causes.extend(values_in(
                &mut graph.ancestors(&Node::Resource(change.address.config())),
            ));
        }
        if !causes.is_empty() {
            let also_forced = || Box::new(Blocking::new(BlockingKind::AlsoForced));
            change.blocking.get_or_insert_with(also_forced).causes = causes;
        }
    }
}

/// Lists under each blocked change the replacements that only the `unblocked` pass has.
pub fn name_consequences(
    config: &Config,
    graph: &Graph,
    changes: &mut [Change],
    actual: &ChangeSet,
    unblocked: &[Change],
) {
    let mut tracer = Tracer::new(config, graph, differing_blocks(unblocked, actual));
    let mut replaced =
        BTreeMap::<ConfigResource, (Vec<&Instance>, BTreeSet<ConfigResource>)>::new();
    for change in unblocked.iter().filter(|change| change.action.destroys()) {
        if actual
            .get(&change.address)
            .is_some_and(|it| !it.action.destroys())
        {
            let (addresses, sources) = replaced.entry(change.address.config()).or_default();
            addresses.push(&change.address);
            sources.extend(
                tracer
                    .sources(change, change.replace_paths.iter())
                    .iter()
                    .cloned(),
            );
        }
    }
    let mut by_source = HashMap::<&ConfigResource, Vec<Instances>>::new();
    for (addresses, sources) in replaced.values() {
        let instances = Instances::of(addresses.iter().copied());
        for source in sources {
            by_source
                .entry(source)
                .or_default()
                .extend(instances.clone());
        }
    }
    for change in changes.iter_mut().filter(|change| change.is_blocked()) {
        if let Some((blocking, others)) = change
            .blocking
            .as_mut()
            .zip(by_source.get(&change.address.config()))
        {
            blocking.also_replaces = others.clone();
        }
    }
}

/// The stored objects whose update may be why an import leads to a replacement, and that have no
/// note of an unverified value. Terraform and OpenTofu erase the notes, so such an update may be
/// unverified all the same.
pub fn stored_causes_of_imports(
    config: &Config,
    graph: &Graph,
    changes: &[Change],
) -> Vec<Instance> {
    let blocks = |wanted: fn(&&Change) -> bool| -> HashSet<_> {
        changes
            .iter()
            .filter(wanted)
            .map(|it| it.address.config())
            .collect()
    };
    let importing = blocks(|it| it.is_import());
    if importing.is_empty() {
        return Vec::new();
    }
    let mut tracer = Tracer::new(config, graph, blocks(|it| it.action != Action::Unchanged));
    let mut sources = HashSet::new();
    for change in changes
        .iter()
        .filter(|it| it.action.destroys() && !it.is_deliberate())
    {
        let own = tracer.sources(change, change.replace_paths.iter());
        if change.is_import() || own.iter().any(|block| importing.contains(block)) {
            sources.extend(own.iter().cloned());
        }
    }
    let suspects = changes.iter().filter(|change| {
        matches!(change.origin, Origin::Stored | Origin::MovedByImport(_))
            && change.action == Action::Update
            && !change.has_unverified()
            && sources.contains(&change.address.config())
    });
    suspects.map(|change| change.address.clone()).collect()
}

/// The blocks in which `changes` differ from those of another pass.
fn differing_blocks(changes: &[Change], other: &ChangeSet) -> HashSet<ConfigResource> {
    let differing = changes.iter().filter(|change| {
        let same = |other: &Change| other.action == change.action && other.after == change.after;
        !other.get(&change.address).is_some_and(|other| same(&other))
    });
    differing.map(|change| change.address.config()).collect()
}

/// The unverified values of some instances of one block.
fn unverified_values(changes: &[&Change]) -> Vec<UnverifiedValue> {
    let mut by_path = BTreeMap::<Path, (Vec<&Instance>, bool)>::new();
    for change in changes {
        for path in change.unverified_paths() {
            let (owners, assumable) = by_path.entry(printable(change, path)).or_default();
            owners.push(&change.address);
            *assumable |= !change.unassumable.contains(path);
        }
    }
    let value = |(path, (owners, assumable)): (Path, (Vec<&Instance>, bool))| {
        let owner = Instances::of(owners.into_iter())?;
        Some(UnverifiedValue {
            owner,
            path,
            assumable,
        })
    };
    by_path.into_iter().filter_map(value).collect()
}

/// The start of `path` that can be shown under any change. The keys inside a map or a sensitive
/// value may be secret, and `--assume` on the whole covers them.
fn printable(change: &Change, path: &Path) -> Path {
    let mut start = Path::default();
    for step in path.steps() {
        let mut parts = [&change.before, &change.after]
            .into_iter()
            .filter_map(|it| it.at(&start));
        if !start.is_empty()
            && (matches!(step, Step::Key(_)) || parts.any(|it| !it.marks().is_empty()))
        {
            break;
        }
        start = start.join(step.clone());
    }
    start
}
