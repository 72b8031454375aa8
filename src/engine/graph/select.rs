//! Which part of the graph a run covers.

use std::collections::{HashMap, HashSet};

use super::{Graph, Node};
use crate::address::{ConfigResource, Instance, Key, Mode, ModulePath, Target, TargetMap};
use crate::engine::dag::Id;
use crate::plan::Plan;
use crate::value::Name;

/// The nodes to visit, and the instances to act on.
pub struct Selection {
    pub nodes: Vec<bool>,
    /// `None` selects everything.
    targets: Option<TargetIndex>,
    /// Instances that are left out although a target covers them.
    excluded: TargetIndex,
    /// Resource nodes that others need, so that all their instances are covered.
    needed: Vec<bool>,
    /// The modules whose outputs, or whose completion, something selected needs.
    read_modules: HashSet<ModulePath>,
}

/// Targets, arranged so that thousands of them cost no more to match than one.
#[derive(Default)]
pub struct TargetIndex {
    all: TargetMap<()>,
    /// The resource blocks that targets name.
    blocks: HashMap<ConfigResource, Extent>,
    /// The modules that targets name.
    modules: HashMap<ModulePath, Extent>,
    /// The same modules, with the keys that the targets give.
    module_instances: HashSet<Vec<(Name, Key)>>,
    /// The module instances that a target names, or lies in.
    entered: HashSet<Vec<(Name, Key)>>,
    /// The modules that a target names or lies in, without saying which instance.
    entered_wholly: HashSet<ModulePath>,
}

/// How much of a block the targets take in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Extent {
    SomeInstances,
    AllInstances,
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
            index.all.insert(target, ());
            let widest = match target {
                Target::Module(_) => {
                    index.module_instances.insert(steps.to_vec());
                    index.modules.entry(path).or_insert(Extent::SomeInstances)
                }
                Target::Resource(instance) => index
                    .blocks
                    .entry(instance.config())
                    .or_insert(Extent::SomeInstances),
            };
            if has_no_keys(target) {
                *widest = Extent::AllInstances;
            }
        }
        index
    }

    pub fn contains(&self, instance: &Instance) -> bool {
        self.all.selects(instance)
    }

    /// Whether a target selects every instance of the block.
    pub fn contains_block(&self, block: &ConfigResource) -> bool {
        self.extent(block) == Some(Extent::AllInstances)
    }

    /// Whether a target can select an instance of the block.
    pub fn touches(&self, block: &ConfigResource) -> bool {
        self.extent(block).is_some()
    }

    /// False only if no target can lie in the module instance with these steps.
    fn enters(&self, steps: &[(Name, Key)]) -> bool {
        let mut path = ModulePath::default();
        let is_wholly_entered = steps.iter().any(|(call, key)| {
            path = path.child(call);
            *key != Key::None && self.entered_wholly.contains(&path)
        });
        let is_inside_target =
            || (0..steps.len()).any(|depth| self.module_instances.contains(&steps[..depth]));
        self.entered.contains(steps) || is_wholly_entered || is_inside_target()
    }

    /// `None` if no target can select an instance of the block.
    fn extent(&self, block: &ConfigResource) -> Option<Extent> {
        let modules = std::iter::successors(Some(block.module.clone()), |path| {
            Some(path.split_last()?.0)
        });
        let by_module = modules.filter_map(|path| self.modules.get(&path));
        by_module.chain(self.blocks.get(block)).max().copied()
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
            excluded: TargetIndex::default(),
            needed: Vec::new(),
            read_modules: HashSet::new(),
        }
    }

    /// What planning covered, and `extra` nodes.
    pub fn of_plan(graph: &Graph, plan: &Plan, extra: &[Id]) -> Self {
        match plan.is_partial() {
            true => Self::targeted(graph, &plan.targets, &plan.excludes, extra),
            false => Self::everything(graph),
        }
    }

    /// The targets, `extra` nodes, and whatever those need, apart from the `excluded` instances.
    pub fn targeted(graph: &Graph, targets: &[Target], excluded: &[Target], extra: &[Id]) -> Self {
        let targets = TargetIndex::new(targets);
        let aimed_at = |node: &Node| match node {
            Node::Resource(block) | Node::Import(block) => targets.touches(block),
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
            excluded: TargetIndex::new(excluded),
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
        targets.is_none_or(|t| {
            (self.is_needed(graph, block) || t.contains_block(block))
                && !self.excluded.touches(block)
        })
    }

    pub fn covers(&self, graph: &Graph, instance: &Instance) -> bool {
        self.targets.as_ref().is_none_or(|targets| {
            (self.is_needed(graph, &instance.config()) || targets.contains(instance))
                && !self.excluded.contains(instance)
        })
    }

    /// Whether the instance is covered only because other targets need its block, while the targets
    /// that name that block pass it over.
    pub fn passes_over(&self, graph: &Graph, instance: &Instance) -> bool {
        self.targets.as_ref().is_some_and(|targets| {
            let block = instance.config();
            instance.resource.mode == Mode::Managed
                && self.is_needed(graph, &block)
                && targets.touches(&block)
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
