//! Gives stored objects the addresses that `moved` blocks, or a change of `count`, call for.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::address::{ConfigResource, Instance, Key, ModuleInstance, ModulePath, Resource, Target};
use crate::config::{Config, Moved as MovedBlock, Repetition};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::{Engine, block};
use crate::state::{Entry, State, surgery};
use crate::value::Name;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub from: Instance,
    pub to: Instance,
}

/// The objects that have been given a new address.
pub struct Moved {
    /// For each new address, the one that the state had.
    sources: HashMap<Instance, Instance>,
    /// For each new address that an import gave, the one at which it found the object.
    by_import: HashMap<Instance, Instance>,
}

impl Moved {
    pub fn from(&self, to: &Instance) -> Option<&Instance> {
        self.sources.get(to)
    }

    pub fn redirect_dependencies(&self, state: &mut State) {
        redirect_dependencies(state, self.sources.iter().map(|(to, from)| (from, to)));
    }

    pub fn found_at(&self, to: &Instance) -> Option<&Instance> {
        self.by_import.get(to)
    }

    pub fn to_vec(&self) -> Vec<Move> {
        let moves = self.sources.iter().map(|(to, from)| Move {
            from: from.clone(),
            to: to.clone(),
        });
        let mut moves: Vec<Move> = moves.collect();
        moves.sort();
        moves
    }
}

/// Makes the moves that the configuration calls for, and then those that imports have `found`.
pub fn apply(engine: &Engine, state: &mut State, found: &[Move]) -> Result<Moved> {
    let moved = change_addresses(engine, state, found)?;
    moved.redirect_dependencies(state);
    Ok(moved)
}

/// The part of [`apply`] that comes before [`Moved::redirect_dependencies`].
pub fn change_addresses(engine: &Engine, state: &mut State, found: &[Move]) -> Result<Moved> {
    let moves = Moves::new(&engine.config)?;
    let mut moved = HashMap::new();
    for entries in [&mut state.instances, &mut state.observed] {
        let mut planned = Vec::new();
        for address in entries.keys() {
            let mut route = moves.route(address)?;
            planned.extend(route.pop().map(|to| (route.len(), address.clone(), to)));
        }
        // Of two that end at one address, the one that has less far to go gets it.
        planned.sort();
        for (_, from, to) in planned {
            match relocate(entries, &from, &to) {
                Ok(()) => drop(moved.insert(to, from)),
                Err(warning) => engine.warnings.add(warning),
            }
        }
    }
    apply_found(state, found)?;
    for Move { from, to } in found {
        let source = moved.remove(from).unwrap_or_else(|| from.clone());
        moved.insert(to.clone(), source);
    }
    Ok(Moved {
        sources: moved,
        by_import: found
            .iter()
            .map(|it| (it.to.clone(), it.from.clone()))
            .collect(),
    })
}

/// Makes moves that imports have found. They cannot be skipped, since the import counts on them.
pub fn apply_found(state: &mut State, found: &[Move]) -> Result<()> {
    for Move { from, to } in found {
        // Nothing is imported over a live object, so one that is stored there has been read as gone.
        if state
            .instances
            .get(to)
            .is_some_and(|entry| entry.deposed.is_empty())
        {
            state.instances.remove(to);
        }
        if relocate(&mut state.instances, from, to).is_err() {
            let error = Diagnostic::error(format!("{from} cannot move to {to}"))
                .detail(
                    "They are the same object, but the state has a deposed one at the second address.",
                )
                .help("Move the first with a `moved` block once an apply has destroyed the deposed object.");
            return Err(error.into());
        }
    }
    redirect_dependencies(state, found.iter().map(|it| (&it.from, &it.to)));
    Ok(())
}

/// What depended on an object at its old address still has to be destroyed before it.
fn redirect_dependencies<'a>(
    state: &mut State,
    moves: impl Iterator<Item = (&'a Instance, &'a Instance)>,
) {
    let mut destinations = BTreeMap::new();
    destinations.extend(moves.map(|(from, to)| (from.clone(), to.clone())));
    if !destinations.is_empty() {
        surgery::redirect_dependencies(state, &destinations);
    }
}

/// The moves that the next plan will make.
pub fn pending(config: &Config, state: &State) -> Result<Vec<Move>> {
    let (moves, mut pending) = (Moves::new(config)?, Vec::new());
    for entries in [&state.instances, &state.observed] {
        for from in entries.keys() {
            let to = moves
                .route(from)?
                .pop()
                .filter(|to| !entries.contains_key(to));
            pending.extend(to.map(|to| Move {
                from: from.clone(),
                to,
            }));
        }
    }
    Ok(pending)
}

fn relocate(entries: &mut BTreeMap<Instance, Entry>, from: &Instance, to: &Instance) -> Result<()> {
    if entries.contains_key(to) {
        return Err(Diagnostic::warning(format!("{from} cannot move to {to}"))
            .detail("The state has an object at both addresses.")
            .help("Drop one with `reconcile state rm`, or the first will be destroyed.")
            .into());
    }
    let entry = entries.remove(from);
    entries.extend(entry.map(|entry| (to.clone(), entry)));
    Ok(())
}

/// `moved` blocks, by the depth of the module that they are written in and by their `from`.
type Statements<'a> = HashMap<(usize, Target), Vec<&'a MovedBlock>>;

/// A resource block, or with `None` a module call.
type Declaration = (ModulePath, Option<Resource>);

struct Moves<'a> {
    config: &'a Config,
    /// By the block that they move from.
    statements: HashMap<Declaration, Statements<'a>>,
    /// Blocks that a statement moves one instance from or to. They get no implied move.
    moved_by_instance: HashSet<Declaration>,
}

fn last_key(target: &Target) -> &Key {
    match target {
        Target::Resource(instance) => &instance.key,
        Target::Module(module) => module.steps().last().map_or(&Key::None, |(_, key)| key),
    }
}

/// With no key on either side, a statement moves every instance and each keeps its key.
fn moves_whole_block(moved: &MovedBlock) -> bool {
    *last_key(&moved.from) == Key::None && *last_key(&moved.to) == Key::None
}

fn place(module: &ModulePath, target: &Target) -> Declaration {
    let inner = target.module().path();
    let module = module
        .calls()
        .iter()
        .chain(inner.calls())
        .cloned()
        .collect();
    match target {
        Target::Resource(instance) => (module, Some(instance.resource.clone())),
        Target::Module(_) => (module, None),
    }
}

impl<'a> Moves<'a> {
    fn new(config: &'a Config) -> Result<Self> {
        let mut moves = Self {
            config,
            statements: HashMap::new(),
            moved_by_instance: HashSet::new(),
        };
        let mut errors = Diagnostics::default();
        for (path, module) in &config.modules {
            for moved in &module.moved {
                errors.absorb(moves.add(path, moved));
            }
        }
        errors.or(moves)
    }

    fn add(&mut self, path: &ModulePath, moved: &'a MovedBlock) -> Result<()> {
        let (from, whole) = (place(path, &moved.from), moves_whole_block(moved));
        if !whole {
            self.moved_by_instance
                .extend([from.clone(), place(path, &moved.to)]);
        }
        let unkeyed = *last_key(&moved.from) == Key::None
            && moved
                .from
                .module()
                .steps()
                .iter()
                .all(|(_, key)| *key == Key::None);
        let repetition = self.repetition(&from);
        if unkeyed && repetition.is_some_and(|r| whole || matches!(r, Repetition::Single)) {
            let error =
                Diagnostic::error(format!("{} has moved, but is still declared", moved.from));
            return Err(error
                .help("Remove its block, or the `moved` block.")
                .at(&moved.span)
                .into());
        }
        let source = (path.calls().len(), moved.from.clone());
        let statements = self
            .statements
            .entry(from)
            .or_default()
            .entry(source)
            .or_default();
        if let Some(other) = statements.first().filter(|other| other.to != moved.to) {
            let error = Diagnostic::error(format!("{} moves to two places", moved.from));
            return Err(error
                .help(format!("Remove this block or the one at {}.", other.span))
                .at(&moved.span)
                .into());
        }
        statements.push(moved);
        Ok(())
    }

    /// `None` if nothing is declared there.
    fn repetition(&self, (module, resource): &Declaration) -> Option<&'a Repetition> {
        let Some(resource) = resource.clone() else {
            let (caller, name) = module.split_last()?;
            return Some(
                &self
                    .config
                    .modules
                    .get(&caller)?
                    .calls
                    .get(name)?
                    .repetition,
            );
        };
        Some(
            &block(
                self.config,
                &ConfigResource {
                    module: module.clone(),
                    resource,
                },
            )?
            .repetition,
        )
    }

    /// The addresses that an object passes through. Empty if it stays.
    fn route(&self, start: &Instance) -> Result<Vec<Instance>> {
        let mut route: Vec<Instance> = Vec::new();
        let mut used: Vec<&MovedBlock> = Vec::new();
        loop {
            let here = route.last().unwrap_or(start);
            let stated = self.stated(here, &used);
            used.extend(stated.as_ref().map(|(_, moved)| *moved));
            let Some(next) = stated.map(|(next, _)| next).or_else(|| self.implied(here)) else {
                return Ok(route);
            };
            if next == *start || route.contains(&next) {
                let mut error =
                    Diagnostic::error(format!("`moved` blocks lead {start} in a circle"));
                error.span = used.last().map(|moved| moved.span.clone());
                return Err(error.help("Remove one of them.").into());
            }
            route.push(next);
        }
    }

    /// The most specific statement applies first. None applies twice, since one that moves a
    /// module into itself would match its own result for ever.
    fn stated(
        &self,
        address: &Instance,
        used: &[&MovedBlock],
    ) -> Option<(Instance, &'a MovedBlock)> {
        let own = (address.module.path(), Some(address.resource.clone()));
        let calls = std::iter::successors(Some(own.0.clone()), |path| Some(path.split_last()?.0));
        let mut places = std::iter::once(own).chain(calls.map(|path| (path, None)));
        places.find_map(|place| {
            let by_source = self.statements.get(&place)?;
            let statements = sources(address, &place).flat_map(|source| {
                let same_source = by_source.get(&source).into_iter().flatten();
                same_source.map(move |moved| (source.0, *moved))
            });
            let fresh = statements
                .filter(|(_, moved)| !used.iter().any(|used| std::ptr::eq(*used, *moved)));
            let matching =
                fresh.filter_map(|(depth, moved)| Some((follow(address, depth, moved)?, moved)));
            matching.min_by_key(|(_, moved)| moves_whole_block(moved))
        })
    }

    /// Adding `count` moves the only instance to `[0]`, and taking it away moves that back.
    fn implied(&self, address: &Instance) -> Option<Instance> {
        let implied = |place: Declaration, key: &Key| match (self.repetition(&place), key) {
            _ if self.moved_by_instance.contains(&place) => key.clone(),
            (Some(Repetition::Count(_)), Key::None) => Key::Int(0),
            (Some(Repetition::Single | Repetition::Enabled(_)), Key::Int(0)) => Key::None,
            _ => key.clone(),
        };
        let mut path = ModulePath::default();
        let steps = address.module.steps().iter().map(|(call, key)| {
            path = path.child(call);
            (call.clone(), implied((path.clone(), None), key))
        });
        let (module, resource) = (steps.collect(), address.resource.clone());
        let key = implied((path, Some(resource.clone())), &address.key);
        Some(Instance {
            module,
            resource,
            key,
        })
        .filter(|next| next != address)
    }
}

/// Each way in which a `from` can name the resource or the module of `address` that `declaration`
/// declares, with the depth of the module that it would be written in.
fn sources<'a>(
    address: &'a Instance,
    (module, resource): &'a Declaration,
) -> impl Iterator<Item = (usize, Target)> + 'a {
    let steps = &address.module.steps()[..module.calls().len()];
    (0..=steps.len()).flat_map(move |depth| {
        let relative = &steps[depth..];
        let with_key = |key: &Key| match resource {
            Some(resource) => Some(Target::Resource(Instance {
                module: relative.iter().cloned().collect(),
                resource: resource.clone(),
                key: key.clone(),
            })),
            None => {
                let ((call, _), parents) = relative.split_last()?;
                let parent: ModuleInstance = parents.iter().cloned().collect();
                Some(Target::Module(parent.child(call, key.clone())))
            }
        };
        let key = match (resource, relative.last()) {
            (None, Some((_, key))) => key,
            _ => &address.key,
        };
        [with_key(key), with_key(&Key::None)]
            .into_iter()
            .flatten()
            .map(move |from| (depth, from))
    })
}

/// Where one statement takes `address`, if it is about it.
fn follow(address: &Instance, depth: usize, moved: &MovedBlock) -> Option<Instance> {
    let (outer, inner) = address.module.steps().split_at_checked(depth)?;
    let whole = moves_whole_block(moved);
    let join = |parts: &[&[(Name, Key)]]| parts.concat().into_iter().collect::<ModuleInstance>();
    match (&moved.from, &moved.to) {
        (Target::Resource(from), Target::Resource(to)) => {
            let matches = inner == from.module.steps() && (whole || address.key == from.key);
            let key = if whole { &address.key } else { &to.key }.clone();
            let module = join(&[outer, to.module.steps()]);
            matches.then(|| Instance {
                module,
                resource: to.resource.clone(),
                key,
            })
        }
        (Target::Module(from), Target::Module(to)) => {
            let ((_, from_key), from_parents) = from.steps().split_last()?;
            let ((to_call, to_key), to_parents) = to.steps().split_last()?;
            let ((_, key), below) = inner.strip_prefix(from_parents)?.split_first()?;
            let call = [(to_call.clone(), if whole { key } else { to_key }.clone())];
            let module = join(&[outer, to_parents, &call, below]);
            (whole || key == from_key).then(|| Instance {
                module,
                ..address.clone()
            })
        }
        _ => None,
    }
}
