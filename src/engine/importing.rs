//! Plans the pending imports, and works out which of them are safe to store.
//!
//! Terraform and OpenTofu erase our notes when they write the state, and would then carry out any
//! replacement that it leads to. So what is stored has to be safe without the notes.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::graph::{Graph, Node};
use super::planning::moves::{self, Move};
use super::planning::{Draft, ReplanInputs, draft};
use super::{Engine, Request, RequestedBy};
use crate::address::{ConfigResource, Instance, ModulePath, Resource};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::plan::{Action, Change, Instances, Origin, Plan};
use crate::state::State;
use crate::value::Name;

/// What `import` would do.
pub struct ImportPlan {
    pub plan: Plan,
    /// The state to store: the one that was given, with the adopted objects and nothing else of the
    /// plan but `moves`.
    pub state: State,
    /// Every instance that the command was to adopt, and what kept it from being adopted, if anything.
    pub instances: BTreeMap<Instance, Option<Obstacle>>,
    /// The pending `moved` blocks that had to be carried out as well.
    pub moves: Vec<Move>,
}

/// Why `import` fails for an object. All but `StillBlocked` keep it out of the state.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    /// Only unverified values force its replacement.
    Blocked,
    /// The same, for an object that was in the state already. Its repair and its notes are stored.
    StillBlocked,
    /// A real difference forces its replacement, and so does an unverified value.
    AlsoForced,
    /// One of its unverified values would have this other object destroyed.
    Endangers(Instance),
    /// It depends on this object, which is left pending and which no `import` block names. A plain
    /// `apply` would create that anew, and might then replace this one.
    DependsOn(Instance),
    /// It would be replaced, and its block has `prevent_destroy`.
    PreventDestroy,
    /// It would be replaced by the block that was just generated from it.
    Generated,
}

pub async fn import(
    engine: &Engine,
    state: State,
    request: &Request,
    generated: &HashSet<Resource>,
) -> Result<ImportPlan> {
    let graph = Graph::build(&engine.config, [])?;
    let on_command_line = request
        .wanted
        .iter()
        .filter(|it| it.requested_by == RequestedBy::Command);
    let named: HashSet<_> = on_command_line
        .map(|it| &it.address)
        .chain(&request.again)
        .collect();
    // A repair is stored even if it was not named, because other imports may count on it.
    let is_to_be_stored = |change: &&Change| match change.origin {
        Origin::Stored => false,
        Origin::AdoptedAgain => true,
        _ => named.is_empty() || named.contains(&change.address),
    };
    let widen = |plan: &Plan, replan: &mut ReplanInputs| {
        replan.cover(stored_dependants(
            &graph,
            plan,
            plan.changes.iter().filter(is_to_be_stored),
        ))
    };
    let Draft {
        mut plan,
        declared_imports,
    } = draft(engine, &state, request, &ReplanInputs::for_import(), &widen).await?;
    // `import` chose these targets itself, so the report must not call the plan targeted.
    plan.targets.clear();

    let others = plan.changes.iter().filter(|it| !it.is_import());
    let protected = others.filter_map(|change| plan.check_unprotected(change).err());
    protected.flatten().collect::<Diagnostics>().or(())?;

    let endangered = endangered(&graph, &plan);
    let obstacle = |change: &Change| {
        let (address, block) = (&change.address, change.address.config());
        let is_generated = address.module.is_root() && generated.contains(&address.resource);
        match change.origin {
            Origin::AdoptedAgain if change.is_blocked() => Some(Obstacle::StillBlocked),
            _ if !change.is_import() || change.is_deliberate() => None,
            _ if change.is_blocked() => Some(Obstacle::Blocked),
            _ if change.action.destroys() && is_generated => Some(Obstacle::Generated),
            _ if change.blocking.is_some() => Some(Obstacle::AlsoForced),
            _ if plan.check_unprotected(change).is_err() => Some(Obstacle::PreventDestroy),
            // With no import on file it would be created anew, which is worse than storing it.
            _ if change.has_unverified() && declared_imports.contains(address) => {
                let owners = [Instances::One(address.clone()), Instances::Several(block)];
                owners
                    .iter()
                    .find_map(|it| endangered.get(it))
                    .map(|other| Obstacle::Endangers((*other).clone()))
            }
            _ => None,
        }
    };
    let to_be_stored = plan.changes.iter().filter(is_to_be_stored);
    let mut instances = BTreeMap::new();
    instances.extend(to_be_stored.map(|it| (it.address.clone(), obstacle(it))));
    leave_dependants_pending(&graph, &plan, &declared_imports, &mut instances);

    let stored = instances
        .iter()
        .filter(|(_, obstacle)| matches!(obstacle, None | Some(Obstacle::StillBlocked)));
    let stored: Vec<&Change> = stored
        .filter_map(|(address, _)| plan.change(address))
        .collect();
    let (mut state, moves) = with_moves_for(engine, state, &stored)?;
    for Change { address, .. } in &stored {
        state.set(address, plan.prior.instances.get(address).cloned());
        match plan.prior.observed.get(address) {
            Some(entry) => state.observed.insert(address.clone(), entry.clone()),
            None => state.observed.remove(address),
        };
    }
    store_outputs(&graph, &plan, &stored, &mut state);
    Ok(ImportPlan {
        plan,
        state,
        instances,
        moves,
    })
}

/// Makes the moves that have to be stored with these imports, and gives those of `moved` blocks.
///
/// Terraform and OpenTofu skip the move of a module or resource whose destination exists, and
/// then destroy what is left at the old address. So an import that lands near a pending move
/// takes all pending moves with it, since to store only some could block the others in turn.
fn with_moves_for(engine: &Engine, state: State, stored: &[&Change]) -> Result<(State, Vec<Move>)> {
    let rename = |change: &&Change| match &change.origin {
        Origin::MovedByImport(from) => Some(Move {
            from: from.clone(),
            to: change.address.clone(),
        }),
        _ => None,
    };
    let renames: Vec<Move> = stored.iter().filter_map(rename).collect();
    // Planning has given these warnings already.
    let (mut moved_state, warnings) = (state.clone(), engine.warnings.take());
    let moved = moves::apply(engine, &mut moved_state, &[]);
    engine.warnings.reset_to(warnings);
    let pending = moved?.to_vec();

    let touched = stored
        .iter()
        .map(|it| &it.address)
        .chain(renames.iter().map(|it| &it.from));
    let touched: HashSet<_> = touched.map(Outermost::of).collect();
    let is_near = |it: &Move| {
        touched.contains(&Outermost::of(&it.from)) || touched.contains(&Outermost::of(&it.to))
    };
    let (mut state, pending) = if pending.iter().any(is_near) {
        (moved_state, pending)
    } else {
        (state, Vec::new())
    };
    if let Some(Move { from, to }) = pending
        .iter()
        .find(|it| it.from.resource.type_name != it.to.resource.type_name)
    {
        let error = Diagnostic::error("This import needs the pending moves to be applied first")
            .detail(format!(
                "The move from {from} to {to} changes the object's type, which `import` cannot do."
            ));
        return Err(error
            .help("Run `reconcile apply`, which moves and imports in one step.")
            .into());
    }
    moves::apply_found(&mut state, &renames)?;
    Ok((state, pending))
}

/// The module call or the resource of the root module that an address is in.
#[derive(PartialEq, Eq, Hash)]
enum Outermost<'a> {
    Call(&'a Name),
    Resource(&'a Resource),
}

impl<'a> Outermost<'a> {
    fn of(address: &'a Instance) -> Self {
        let call = address.module.steps().first();
        call.map_or(Self::Resource(&address.resource), |(call, _)| {
            Self::Call(call)
        })
    }
}

/// The stored objects outside the plan that an unverified update of an import could reach. They
/// have to be planned too, to see whether it would destroy them.
fn stored_dependants<'a>(
    graph: &Graph,
    plan: &Plan,
    imports: impl Iterator<Item = &'a Change>,
) -> Vec<ConfigResource> {
    let unverified = imports.filter(|it| it.has_unverified() && !it.is_blocked());
    let unverified: HashSet<_> = unverified.map(|it| it.address.config()).collect();
    if unverified.is_empty() || plan.targets.is_empty() {
        return Vec::new();
    }
    let unplanned = plan
        .prior
        .instances
        .keys()
        .filter(|address| plan.change(address).is_none());
    let mut blocks: Vec<ConfigResource> = unplanned.map(Instance::config).collect();
    blocks.sort();
    blocks.dedup();
    blocks.retain(|block| {
        graph
            .ancestors(&Node::Resource(block.clone()))
            .any(|it| unverified.contains(it))
    });
    blocks
}

/// For the owners of each unverified value that has a part in destroying an object, one such object.
fn endangered<'a>(graph: &Graph, plan: &'a Plan) -> HashMap<Instances, &'a Instance> {
    let mut endangered = HashMap::new();
    for change in &plan.changes {
        let Some(blocking) = &change.blocking else {
            continue;
        };
        let mut owners: Vec<_> = blocking.causes.iter().map(|it| it.owner.clone()).collect();
        // The dependants of a blocked replacement were planned against the live object, so their
        // causes are not known. Every ancestor counts as one.
        if !blocking.also_replaces.is_empty() {
            let ancestors = graph.ancestors(&Node::Resource(change.address.config()));
            owners.extend(ancestors.cloned().map(Instances::Several));
        }
        for owner in owners {
            endangered.entry(owner).or_insert(&change.address);
        }
    }
    endangered
}

fn leave_dependants_pending(
    graph: &Graph,
    plan: &Plan,
    declared_imports: &HashSet<Instance>,
    instances: &mut BTreeMap<Instance, Option<Obstacle>>,
) {
    let is_import = |address: &Instance| plan.change(address).is_some_and(Change::is_import);
    let pending_undeclared = instances.iter().filter(|(address, obstacle)| {
        obstacle.is_some() && is_import(address) && !declared_imports.contains(address)
    });
    let pending_undeclared: HashMap<_, _> = pending_undeclared
        .map(|(address, _)| (address.config(), address.clone()))
        .collect();
    if pending_undeclared.is_empty() {
        return;
    }
    for (address, obstacle) in instances {
        if obstacle.is_none() && is_import(address) {
            let needed = graph
                .ancestors(&Node::Resource(address.config()))
                .find_map(|block| pending_undeclared.get(block));
            *obstacle = needed.cloned().map(Obstacle::DependsOn);
        }
    }
}

/// An output that was left out would make the next plan report a change. One that depends on a
/// pending change is not yet true, so it is left for `apply`.
fn store_outputs(graph: &Graph, plan: &Plan, stored: &[&Change], state: &mut State) {
    let stored: HashSet<&Instance> = stored.iter().map(|change| &change.address).collect();
    let unsettled = plan.changes.iter().filter(|change| {
        let is_in_state =
            matches!(change.origin, Origin::Stored) || stored.contains(&change.address);
        change.action != Action::Unchanged || !is_in_state
    });
    let unsettled: HashSet<ConfigResource> =
        unsettled.map(|change| change.address.config()).collect();
    for output in plan
        .outputs
        .iter()
        .filter(|it| it.after.is_wholly_known() && !it.after.is_null())
    {
        let node = Node::Output(ModulePath::default(), output.name.clone());
        if !graph
            .ancestors(&node)
            .any(|block| unsettled.contains(block))
        {
            state
                .outputs
                .entry(output.name.clone())
                .or_insert_with(|| output.after.clone());
        }
    }
}
