//! What a plan covers: its request, the graph, and the part of the graph that the request selects.

use std::collections::{HashMap, HashSet};

use super::{Extent, ReplanInputs, Request, protection};
use crate::address::{ConfigResource, Instance, Key, ModuleInstance, ProviderConfigAddr, Target};
use crate::engine::dag::Id;
use crate::engine::graph::{Graph, Node, Selection, TargetIndex};
use crate::engine::{Engine, import_target, stored_provider};
use crate::plan::Goal;
use crate::state::State;

pub struct Scope<'a> {
    pub request: &'a Request,
    pub graph: &'a Graph,
    pub selection: Selection,
    /// `None` stands for everything.
    pub targets: Option<Vec<Target>>,
    /// The instances to destroy, if that is the goal.
    pub to_destroy: Option<HashSet<Instance>>,
    /// The blocks whose objects are replaced by creating first.
    pub create_first: HashSet<ConfigResource>,
    /// The stored instances that the user's targets pass over. `None` if the targets are not theirs.
    passed_over: Option<HashSet<Instance>>,
}

impl<'a> Scope<'a> {
    pub fn new(
        engine: &Engine,
        request: &'a Request,
        graph: &'a Graph,
        state: &State,
        replan: &ReplanInputs,
    ) -> Self {
        let more_targets = replan.more_blocks.iter().cloned().map(every_instance);
        let targets = targets(engine, request)
            .map(|own| own.into_iter().chain(more_targets).collect::<Vec<_>>());
        let to_destroy = (request.goal == Goal::Destroy).then(|| {
            let (mut chosen, excluded) = (
                to_destroy(state, targets.as_deref()),
                TargetIndex::new(&request.excludes),
            );
            chosen.retain(|it| !excluded.contains(it));
            chosen
        });
        let providers = |chosen: &dyn Fn(&Instance) -> bool| {
            let chosen = state
                .instances
                .iter()
                .filter(|(address, _)| chosen(address));
            let stored =
                chosen.map(|(address, entry)| stored_provider(&engine.config, address, entry));
            graph.providers(stored.chain(replan.more_providers.iter().cloned()))
        };
        let selection = match (&to_destroy, &targets) {
            (Some(to_destroy), _) => {
                let protections = protection::inputs(&engine.config, graph, to_destroy);
                Selection::only(
                    graph,
                    providers(&|a| to_destroy.contains(a))
                        .into_iter()
                        .chain(protections),
                )
            }
            (None, Some(targets)) => {
                let aimed = Selection::targeted(graph, targets, &request.excludes, &[]);
                Selection::targeted(
                    graph,
                    targets,
                    &request.excludes,
                    &providers(&|a| aimed.covers(graph, a)),
                )
            }
            (None, None) => Selection::everything(graph),
        };
        let create_first = graph.create_first(&engine.config, state);
        let is_users_choice =
            matches!(request.extent, Extent::Targets(_)) && replan.more_blocks.is_empty();
        let passed_over = is_users_choice.then(|| {
            let stored = state
                .instances
                .keys()
                .filter(|address| state.current(address).is_some());
            stored
                .filter(|address| selection.passes_over(graph, address))
                .cloned()
                .collect()
        });
        Self {
            passed_over,
            request,
            graph,
            selection,
            targets,
            to_destroy,
            create_first,
        }
    }

    /// Only what the nodes in `roots` need, whatever the request's targets are.
    pub fn of_nodes(request: &'a Request, graph: &'a Graph, roots: &[Id]) -> Self {
        Self {
            request,
            graph,
            selection: Selection::targeted(graph, &[], &[], roots),
            targets: Some(Vec::new()),
            to_destroy: None,
            create_first: HashSet::new(),
            passed_over: None,
        }
    }

    pub fn covers(&self, address: &Instance) -> bool {
        self.selection.covers(self.graph, address) && !self.spares(address)
    }

    /// An instance that the targets pass over is left as it is, and is read from the state. If it
    /// has no object, it is created only where a target might need its value.
    fn spares(&self, address: &Instance) -> bool {
        self.passed_over.as_ref().is_some_and(|stored| {
            stored.contains(address)
                || (self.selection.passes_over(self.graph, address)
                    && !self.selection.may_read(address))
        })
    }

    /// Whether the provider configuration is left out, and could be evaluated without planning any
    /// further resource.
    pub fn could_evaluate(&self, provider: &ProviderConfigAddr) -> bool {
        let ids = self.graph.providers([provider.clone()].into_iter());
        ids.into_iter().any(|id| {
            !self.selection.nodes[id]
                && self
                    .graph
                    .ancestors(self.graph.dag.node(id))
                    .next()
                    .is_none()
        })
    }

    /// Whether the block is expanded, even if some of its instances are left out.
    pub fn visits(&self, block: &ConfigResource) -> bool {
        let id = self.graph.dag.id(&Node::Resource(block.clone()));
        id.is_some_and(|id| self.selection.nodes[id])
    }
}

fn targets(engine: &Engine, request: &Request) -> Option<Vec<Target>> {
    match &request.extent {
        Extent::Everything => None,
        Extent::Imports if request.adopt_existing => None,
        Extent::Targets(targets) => Some(targets.clone()),
        Extent::Imports => {
            let modules = engine.config.modules.iter();
            let blocks = modules.flat_map(|(path, module)| {
                module
                    .imports
                    .iter()
                    .map(|import| import_target(path, import))
            });
            let blocks = blocks
                .filter(|it| !(it.module.is_root() && request.postponed.contains(&it.resource)));
            let wanted = request.wanted.iter().map(|wanted| &wanted.address);
            let named = wanted.chain(&request.again).chain(&request.reconsider);
            let named = named.cloned().map(Target::Resource);
            Some(blocks.map(every_instance).chain(named).collect())
        }
    }
}

/// The target that selects every instance of a block.
pub fn every_instance(block: ConfigResource) -> Target {
    let calls = block.module.calls().iter();
    Target::Resource(Instance {
        module: calls.map(|call| (call.clone(), Key::None)).collect(),
        resource: block.resource,
        key: Key::None,
    })
}

/// The targets, and every object that the state says depends on one, however indirectly. A
/// dependency that only the configuration has is not yet true of any object, so it destroys nothing.
fn to_destroy(state: &State, targets: Option<&[Target]>) -> HashSet<Instance> {
    let Some(targets) = targets else {
        return state.instances.keys().cloned().collect();
    };
    // Within one module, an object depends only on those in its own instance of that module.
    let mut dependants: HashMap<(&ConfigResource, Option<&ModuleInstance>), Vec<&Instance>> =
        HashMap::new();
    for (address, entry) in &state.instances {
        let module = address.module.path();
        for block in entry
            .objects()
            .flat_map(|(_, object)| object.dependencies.iter())
        {
            let within = (block.module == module).then_some(&address.module);
            dependants.entry((block, within)).or_default().push(address);
        }
    }
    let blocks: HashSet<&ConfigResource> = dependants.keys().map(|(block, _)| *block).collect();
    let targets = TargetIndex::new(targets);
    let mut pending: Vec<&Instance> = state
        .instances
        .keys()
        .filter(|it| targets.contains(it))
        .collect();
    let mut chosen = HashSet::new();
    while let Some(address) = pending.pop() {
        if chosen.insert(address.clone())
            && let Some(&block) = blocks.get(&address.config())
        {
            for within in [None, Some(&address.module)] {
                pending.extend(dependants.remove(&(block, within)).unwrap_or_default());
            }
        }
    }
    chosen
}
