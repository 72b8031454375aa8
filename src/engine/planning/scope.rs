//! What a plan covers: its request, the graph, and the part of the graph that the request selects.

use std::collections::HashSet;

use super::{Extent, Request};
use crate::address::{ConfigResource, Instance, Key, Target};
use crate::engine::dag::Id;
use crate::engine::graph::{Graph, Node, Selection};
use crate::engine::{Engine, import_target};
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
}

impl<'a> Scope<'a> {
    /// `more_targets` widen a request that has targets.
    pub fn new(
        engine: &Engine,
        request: &'a Request,
        graph: &'a Graph,
        state: &State,
        more_targets: &[Target],
    ) -> Self {
        let targets = targets(engine, request).map(|own| [&own, more_targets].concat());
        let to_destroy =
            (request.goal == Goal::Destroy).then(|| to_destroy(graph, state, targets.as_deref()));
        let providers = |chosen: &dyn Fn(&Instance) -> bool| {
            let chosen = state
                .instances
                .iter()
                .filter(|(address, _)| chosen(address));
            graph.providers(chosen.map(|(address, entry)| engine.stored_provider(address, entry)))
        };
        let selection = match (&to_destroy, &targets) {
            (Some(to_destroy), _) => Selection::only(graph, providers(&|a| to_destroy.contains(a))),
            (None, Some(targets)) => {
                let aimed = Selection::targeted(graph, targets, &[]);
                Selection::targeted(graph, targets, &providers(&|a| aimed.covers(graph, a)))
            }
            (None, None) => Selection::everything(graph),
        };
        let create_first = graph.create_first(&engine.config, state);
        Self {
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
            selection: Selection::targeted(graph, &[], roots),
            targets: Some(Vec::new()),
            to_destroy: None,
            create_first: HashSet::new(),
        }
    }

    pub fn covers(&self, address: &Instance) -> bool {
        self.selection.covers(self.graph, address)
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

/// The targets, and everything that depends on them.
fn to_destroy(graph: &Graph, state: &State, targets: Option<&[Target]>) -> HashSet<Instance> {
    let Some(targets) = targets else {
        return state.instances.keys().cloned().collect();
    };
    let is_target = |address: &Instance| targets.iter().any(|target| target.contains(address));
    let addresses = state.instances.keys().filter(|address| is_target(address));
    let blocks: HashSet<ConfigResource> = addresses.map(Instance::config).collect();
    let chosen = state.instances.iter().filter(|(address, entry)| {
        let stored = entry
            .objects()
            .flat_map(|(_, object)| object.dependencies.iter());
        let mut needs = stored.chain(graph.ancestors(&Node::Resource(address.config())));
        is_target(address) || needs.any(|block| blocks.contains(block))
    });
    chosen.map(|(address, _)| address.clone()).collect()
}
