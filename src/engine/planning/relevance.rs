//! The attributes that a plan's changes refer to, which readers of its JSON use to choose the drift worth showing.
//!
//! References are followed through locals, variables, outputs and other resources' arguments. Each of those is
//! followed as a whole, so the list can name more than really had a part in a change, but never less.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::address::{Instance, Key, Mode, ModuleInstance, Resource};
use crate::config::Repetition;
use crate::engine::graph::output_named;
use crate::engine::lookup::call_of;
use crate::engine::run::Run;
use crate::eval::{Reference, Uses};
use crate::plan::{Action, Change, OutputChange};
use crate::syntax::{Accessor, ExprKind};
use crate::value::{Name, Path, Step};

/// Something in a module instance that has expressions.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Holder {
    Resource(Resource),
    Local(Name),
    Variable(Name),
    Output(Name),
}

pub fn attributes(
    run: &Run,
    changes: &[Change],
    outputs: &[OutputChange],
) -> Vec<(Instance, Path)> {
    let mut search = Search {
        run,
        pending: Vec::new(),
        seen: HashSet::new(),
        children: HashMap::new(),
        found: HashSet::new(),
    };
    for Change { address, .. } in changes.iter().filter(|it| it.action != Action::Unchanged) {
        search.visit(&address.module, Holder::Resource(address.resource.clone()));
    }
    for output in outputs.iter().filter(|it| it.action != Action::Unchanged) {
        search.visit(
            &ModuleInstance::default(),
            Holder::Output(output.name.clone()),
        );
    }
    while let Some((module, holder)) = search.pending.pop() {
        search.expand(&module, &holder);
    }
    let mut found = Vec::from_iter(search.found);
    found.sort_by_cached_key(|(instance, path)| (instance.clone(), path.to_string()));
    found
}

struct Search<'a> {
    run: &'a Run<'a>,
    pending: Vec<(ModuleInstance, Holder)>,
    seen: HashSet<(ModuleInstance, Holder)>,
    /// The instances of each call in a module instance, once they have been looked up.
    children: HashMap<(ModuleInstance, Name), Rc<[ModuleInstance]>>,
    found: HashSet<(Instance, Path)>,
}

impl Search<'_> {
    fn visit(&mut self, module: &ModuleInstance, holder: Holder) {
        if self.seen.insert((module.clone(), holder.clone())) {
            self.pending.push((module.clone(), holder));
        }
    }

    /// `None` if the configuration no longer has the holder.
    fn expand(&mut self, module: &ModuleInstance, holder: &Holder) -> Option<()> {
        let (config, path) = (&self.run.engine.config, module.path());
        let declared = config.modules.get(&path)?;
        let (scope, uses, repetition) = match holder {
            Holder::Local(name) => (
                module.clone(),
                Uses::of(&declared.locals.get(name)?.expr),
                None,
            ),
            Holder::Output(name) => (
                module.clone(),
                Uses::of(&declared.outputs.get(name)?.expr),
                None,
            ),
            Holder::Resource(address) => {
                let block = declared.resources.get(address)?;
                (
                    module.clone(),
                    Uses::of_body(&block.body),
                    Some(&block.repetition),
                )
            }
            Holder::Variable(name) => {
                let (_, call) = call_of(config, &path)?;
                let caller = module.steps().split_last()?.1.iter().cloned().collect();
                (
                    caller,
                    Uses::of(call.arguments.get(name)?),
                    Some(&call.repetition),
                )
            }
        };
        let collection = match repetition {
            Some(Repetition::ForEach(expr)) => Uses::of(expr),
            _ => Uses::default(),
        };
        for (reference, accessors) in uses
            .traversals
            .iter()
            .chain(&collection.traversals)
            .filter_map(|it| it.reference())
        {
            self.follow(&scope, reference, accessors);
        }
        Some(())
    }

    fn follow(
        &mut self,
        module: &ModuleInstance,
        reference: Reference,
        accessors: &[Accessor],
    ) -> Option<()> {
        let (config, path) = (&self.run.engine.config, module.path());
        match reference {
            Reference::Local(name) => self.visit(module, Holder::Local(name)),
            Reference::Variable(name) => self.visit(module, Holder::Variable(name)),
            Reference::Resource(resource) if resource.mode != Mode::Ephemeral => {
                let is_single = config
                    .modules
                    .get(&path)?
                    .resources
                    .get(&resource)?
                    .repetition
                    .is_single();
                let (key, attribute) = split(accessors, is_single);
                self.found.insert((
                    Instance {
                        module: module.clone(),
                        resource: resource.clone(),
                        key,
                    },
                    attribute,
                ));
                self.visit(module, Holder::Resource(resource));
            }
            Reference::Module { call, accessors } => {
                let named = output_named(config.modules.get(&path)?.calls.get(&call)?, &accessors);
                let outputs = config.modules.get(&path.child(&call))?.outputs.keys();
                let outputs: Vec<_> = outputs
                    .filter(|it| named.is_none_or(|named| named == *it))
                    .collect();
                // Each output of a call is followed once, in all its instances, however often it is referred to.
                let instances = self.instances(module, &call);
                for output in outputs {
                    let holder = Holder::Output(output.clone());
                    if instances
                        .first()
                        .is_some_and(|it| !self.seen.contains(&(it.clone(), holder.clone())))
                    {
                        instances
                            .iter()
                            .for_each(|child| self.visit(child, holder.clone()));
                    }
                }
            }
            _ => {}
        }
        Some(())
    }

    /// The instances of a call in one instance of its caller.
    fn instances(&mut self, module: &ModuleInstance, call: &Name) -> Rc<[ModuleInstance]> {
        let look_up = || {
            let all = self.run.values.module_instances(&module.path().child(call));
            let first =
                all.partition_point(|it| it.steps()[..module.steps().len()] < *module.steps());
            let own = all[first..]
                .iter()
                .take_while(|it| it.steps().starts_with(module.steps()));
            own.cloned().collect()
        };
        let key = (module.clone(), call.clone());
        self.children.entry(key).or_insert_with(look_up).clone()
    }
}

/// The instance key and the attribute, as far as they are written out.
fn split(accessors: &[Accessor], is_single: bool) -> (Key, Path) {
    let key = |accessor: &Accessor| match accessor {
        Accessor::Index(index) if let ExprKind::Literal(key) = &*index.kind => Key::from_value(key),
        _ => None,
    };
    let step = |accessor: &Accessor| match (accessor, key(accessor)) {
        (Accessor::Attr(name, _), _) => Some(Step::Attr(name.clone())),
        (_, Some(Key::Str(name))) => Some(Step::Key(name)),
        (_, Some(Key::Int(index))) => index.try_into().ok().map(Step::Index),
        _ => None,
    };
    let (key, rest) = match accessors.first().and_then(key) {
        _ if is_single => (Key::None, accessors),
        Some(key) => (key, &accessors[1..]),
        None => (Key::None, &[][..]),
    };
    (key, rest.iter().map_while(step).collect())
}
