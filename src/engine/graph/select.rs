//! Which part of the graph a run covers.

use std::collections::{HashMap, HashSet};

use super::{Graph, Node};
use crate::address::{ConfigResource, Instance, Key, Mode, ModulePath, Target};
use crate::engine::dag::Id;
use crate::value::Name;

/// The nodes to visit, and the instances to act on.
pub struct Selection {
    pub nodes: Vec<bool>,
    /// `None` selects everything.
    targets: Option<TargetIndex>,
    /// Resource nodes that others need, so that all their instances are covered.
    needed: Vec<bool>,
    /// The modules whose outputs, or whose completion, something selected needs.
    read_modules: HashSet<ModulePath>,
}

/// Targets, arranged so that thousands of them cost no more to match than one.
#[derive(Default)]
pub struct TargetIndex {
    resources: HashMap<ConfigResource, Vec<Target>>,
    modules: Vec<Target>,
    /// The module instances that a target names, or lies in.
    entered: HashSet<Vec<(Name, Key)>>,
    /// The modules that a target names or lies in, without saying which instance.
    entered_wholly: HashSet<ModulePath>,
}

impl TargetIndex {
    pub fn new(targets: &[Target]) -> Self {
        let mut index = Self::default();
        for target in targets {
            let (mut path, steps) = (ModulePath::default(), target.module().steps());
            for (depth, (call, key)) in steps.iter().enumerate() {
                path = path.child(call);
                index.entered.insert(steps[..=depth].to_vec());
                if *key == Key::None {
                    index.entered_wholly.insert(path.clone());
                }
            }
            match target {
                Target::Module(_) => &mut index.modules,
                Target::Resource(instance) => index.resources.entry(instance.config()).or_default(),
            }
            .push(target.clone());
        }
        index
    }

    pub fn contains(&self, instance: &Instance) -> bool {
        self.of(&instance.config())
            .any(|target| target.contains(instance))
    }

    /// False only if no target can lie in the module instance with these steps.
    fn enters(&self, steps: &[(Name, Key)]) -> bool {
        let mut path = ModulePath::default();
        let is_wholly_entered = steps.iter().any(|(call, key)| {
            path = path.child(call);
            *key != Key::None && self.entered_wholly.contains(&path)
        });
        let is_inside_target = || {
            let module = |target: &Target| {
                target.module().steps().len() < steps.len()
                    && steps.starts_with(target.module().steps())
            };
            self.modules.iter().any(module)
        };
        self.entered.contains(steps) || is_wholly_entered || is_inside_target()
    }

    fn of(&self, block: &ConfigResource) -> impl Iterator<Item = &Target> {
        let modules = self
            .modules
            .iter()
            .filter(|target| target.may_contain(block));
        self.resources
            .get(block)
            .into_iter()
            .flatten()
            .chain(modules)
    }
}

fn has_no_keys(target: &Target) -> bool {
    let keyed = matches!(target, Target::Resource(instance) if instance.key != Key::None);
    !keyed
        && target
            .module()
            .steps()
            .iter()
            .all(|(_, key)| *key == Key::None)
}

impl Selection {
    pub fn everything(graph: &Graph) -> Self {
        let nodes = vec![true; graph.ancestors.len()];
        Self {
            nodes,
            targets: None,
            needed: Vec::new(),
            read_modules: HashSet::new(),
        }
    }

    /// The targets, `extra` nodes, and whatever those need.
    pub fn targeted(graph: &Graph, targets: &[Target], extra: &[Id]) -> Self {
        let targets = TargetIndex::new(targets);
        let aimed_at = |node: &Node| match node {
            Node::Resource(block) | Node::Import(block) => targets.of(block).next().is_some(),
            _ => false,
        };
        let roots = graph.dag.nodes().filter(|(_, node)| aimed_at(node));
        let roots: Vec<Id> = roots
            .map(|(id, _)| id)
            .chain(extra.iter().copied())
            .collect();
        let needs = roots.iter().flat_map(|id| graph.dag.needs(*id)).copied();
        let needed = graph.dag.closure(needs);
        let nodes = graph.dag.closure(roots);
        let read_modules = graph.dag.nodes().filter_map(|(id, node)| match node {
            Node::Output(module, _) | Node::Close(module) if needed[id] => Some(module.clone()),
            _ => None,
        });
        let mut selection = Self {
            read_modules: read_modules.collect(),
            nodes,
            targets: Some(targets),
            needed,
        };
        selection.add_consequences(graph);
        selection
    }

    /// Only `roots` and what they need, which is all that destroying evaluates.
    pub fn only(graph: &Graph, roots: impl IntoIterator<Item = Id>) -> Self {
        Self {
            nodes: graph.dag.closure(roots),
            ..Self::everything(graph)
        }
    }

    /// Adds the root outputs and the validations that need no further resource.
    fn add_consequences(&mut self, graph: &Graph) {
        let follows = |id: Id, node: &Node| {
            let wanted = match node {
                Node::Output(module, _) => module.is_root(),
                Node::Validation(module, name) => {
                    let variable = graph.dag.id(&Node::Variable(module.clone(), name.clone()));
                    variable.is_some_and(|variable| self.nodes[variable])
                }
                _ => false,
            };
            self.nodes[id] || (wanted && graph.ancestors(node).all(|b| self.covers_block(graph, b)))
        };
        let roots = graph.dag.nodes().filter(|(id, node)| follows(*id, node));
        self.nodes = graph
            .dag
            .closure(roots.map(|(id, _)| id).collect::<Vec<_>>());
    }

    fn is_needed(&self, graph: &Graph, block: &ConfigResource) -> bool {
        let id = graph.dag.id(&Node::Resource(block.clone()));
        id.is_some_and(|id| self.needed[id])
    }

    fn covers_block(&self, graph: &Graph, block: &ConfigResource) -> bool {
        let targets = self.targets.as_ref();
        targets.is_none_or(|t| self.is_needed(graph, block) || t.of(block).any(has_no_keys))
    }

    pub fn covers(&self, graph: &Graph, instance: &Instance) -> bool {
        self.targets.as_ref().is_none_or(|targets| {
            self.is_needed(graph, &instance.config()) || targets.contains(instance)
        })
    }

    /// Whether the instance is covered only because other targets need its block, while the targets
    /// that name that block pass it over.
    pub fn passes_over(&self, graph: &Graph, instance: &Instance) -> bool {
        self.targets.as_ref().is_some_and(|targets| {
            let block = instance.config();
            instance.resource.mode == Mode::Managed
                && self.is_needed(graph, &block)
                && targets.of(&block).next().is_some()
                && !targets.contains(instance)
        })
    }

    /// Whether a target might read this instance of a block that targets need. None can if they all
    /// lie in other instances of a module, and nothing outside that module reads from it.
    pub fn may_read(&self, instance: &Instance) -> bool {
        let (mut path, steps) = (ModulePath::default(), instance.module.steps());
        let Some(targets) = &self.targets else {
            return true;
        };
        steps.iter().enumerate().all(|(depth, (call, key))| {
            path = path.child(call);
            *key == Key::None
                || self.read_modules.contains(&path)
                || targets.enters(&steps[..=depth])
        })
    }
}
