//! Which part of the graph a run covers.

use std::collections::HashMap;

use super::{Graph, Node};
use crate::address::{ConfigResource, Instance, Key, Target};
use crate::engine::dag::Id;

/// The nodes to visit, and the instances to act on.
pub struct Selection {
    pub nodes: Vec<bool>,
    /// `None` selects everything.
    targets: Option<TargetIndex>,
    /// Resource nodes that others need, so that all their instances are covered.
    needed: Vec<bool>,
}

/// Targets, arranged so that thousands of them cost no more to match than one.
#[derive(Default)]
struct TargetIndex {
    resources: HashMap<ConfigResource, Vec<Target>>,
    modules: Vec<Target>,
}

impl TargetIndex {
    fn new(targets: &[Target]) -> Self {
        let mut index = Self::default();
        for target in targets {
            match target {
                Target::Module(_) => &mut index.modules,
                Target::Resource(instance) => index.resources.entry(instance.config()).or_default(),
            }
            .push(target.clone());
        }
        index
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
        let mut selection = Self {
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
            let block = instance.config();
            self.is_needed(graph, &block) || targets.of(&block).any(|t| t.contains(instance))
        })
    }
}
