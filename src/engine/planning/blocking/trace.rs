//! Follows a replacement or deletion back through the configuration, to the blocks behind it.
//!
//! It works on blocks, not on instances or values, so it can name a block that had no part in the
//! change. It never decides whether a change is blocked.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use crate::address::{ConfigResource, Mode, ModulePath};
use crate::config::{Config, Repetition};
use crate::engine::block;
use crate::engine::graph::{Graph, Node, referent};
use crate::eval::{self, Reference};
use crate::plan::{Action, Change, Reason};
use crate::syntax::Body;
use crate::value::{Name, Path};

/// What destroys an object, as far as that can come from other blocks.
#[derive(PartialEq, Eq, Hash)]
struct Grounds {
    block: ConfigResource,
    arguments: BTreeSet<Name>,
    triggered: bool,
    deleted: bool,
}

pub struct Tracer<'a> {
    config: &'a Config,
    graph: &'a Graph,
    /// The blocks that may be passing on what comes from the blocks that they refer to.
    passing_on: HashSet<ConfigResource>,
    /// The instances of a block nearly always have the same grounds.
    known: HashMap<Grounds, Rc<BTreeSet<ConfigResource>>>,
}

impl<'a> Tracer<'a> {
    pub fn new(config: &'a Config, graph: &'a Graph, passing_on: HashSet<ConfigResource>) -> Self {
        Self {
            config,
            graph,
            passing_on,
            known: HashMap::new(),
        }
    }

    /// The blocks behind the change's trigger, its deletion, and the arguments at `paths`.
    pub fn sources<'p>(
        &mut self,
        change: &Change,
        paths: impl Iterator<Item = &'p Path>,
    ) -> Rc<BTreeSet<ConfigResource>> {
        let grounds = Grounds {
            block: change.address.config(),
            arguments: paths
                .filter_map(|path| Some(path.steps().first()?.name()?.into()))
                .collect(),
            triggered: change.reason == Some(Reason::ReplaceTriggered),
            deleted: change.action == Action::Delete,
        };
        if let Some(known) = self.known.get(&grounds) {
            return known.clone();
        }
        let sources = Rc::new(self.follow(self.first_nodes(&grounds)));
        self.known.insert(grounds, sources.clone());
        sources
    }

    fn first_nodes(&self, grounds: &Grounds) -> Vec<Node> {
        let Some(block) = block(self.config, &grounds.block) else {
            return Vec::new();
        };
        let module = &grounds.block.module;
        let arguments = grounds.arguments.iter();
        let mut references: Vec<_> = arguments
            .flat_map(|name| argument_references(&block.body, name))
            .collect();
        if grounds.triggered {
            let triggers = block.lifecycle.replace_triggered_by.iter();
            references.extend(triggers.map(|it| Reference::Resource(it.resource.clone())));
        }
        let mut nodes = self.referents(module, references);
        // An argument can use `each.value`.
        if grounds.deleted || !grounds.arguments.is_empty() {
            nodes.extend(self.repetition_nodes(module, &block.repetition));
        }
        nodes
    }

    fn referents(
        &self,
        module: &ModulePath,
        references: impl IntoIterator<Item = Reference>,
    ) -> Vec<Node> {
        let references = references.into_iter();
        references
            .filter_map(|it| referent(self.config, module, it).ok()?)
            .collect()
    }

    /// What decides which instances a block or a module call in `module` has.
    fn repetition_nodes(&self, module: &ModulePath, repetition: &Repetition) -> Vec<Node> {
        let references = match repetition {
            Repetition::Single => Vec::new(),
            Repetition::Count(expr) | Repetition::ForEach(expr) | Repetition::Enabled(expr) => {
                eval::references(expr)
            }
        };
        let mut nodes = self.referents(module, references.into_iter().map(|(it, _)| it));
        nodes.push(Node::Expand(module.clone()));
        nodes
    }

    fn follow(&self, mut pending: Vec<Node>) -> BTreeSet<ConfigResource> {
        let (dag, mut seen, mut sources) = (&self.graph.dag, HashSet::new(), BTreeSet::new());
        while let Some(node) = pending.pop() {
            let Some(id) = dag.id(&node).filter(|id| seen.insert(*id)) else {
                continue;
            };
            match &node {
                // A module's `depends_on` carries no value, so only its repetition is followed.
                Node::Expand(module) => {
                    if let Some((caller, name)) = module.split_last()
                        && let Some(call) = self
                            .config
                            .modules
                            .get(&caller)
                            .and_then(|it| it.calls.get(name))
                    {
                        pending.extend(self.repetition_nodes(&caller, &call.repetition));
                    }
                    continue;
                }
                Node::Resource(block) => {
                    sources.insert(block.clone());
                    if !self.passing_on.contains(block) {
                        continue;
                    }
                    // The `depends_on` of its modules puts off the read of a data source.
                    if block.resource.mode == Mode::Data {
                        let modules = std::iter::successors(Some(block.module.clone()), |it| {
                            Some(it.split_last()?.0)
                        });
                        let expansions = modules.filter_map(|module| dag.id(&Node::Expand(module)));
                        pending.extend(
                            expansions
                                .flat_map(|id| dag.needs(id))
                                .map(|id| dag.node(*id).clone()),
                        );
                    }
                }
                _ => {}
            }
            pending.extend(dag.needs(id).iter().map(|id| dag.node(*id).clone()));
        }
        sources
    }
}

/// The references in a top-level argument, or in the nested blocks of that name.
fn argument_references(body: &Body, name: &str) -> Vec<Reference> {
    let content = body.outline(&|kind| (kind == "dynamic").then_some(1));
    let attributes = content.attributes.iter().filter(|it| *it.name == *name);
    let blocks = content.blocks.iter().filter(|block| {
        *block.kind == *name
            || (*block.kind == *"dynamic" && block.labels.iter().any(|it| *it.text == *name))
    });
    let in_attributes = attributes.flat_map(|attribute| eval::references(&attribute.expr));
    let in_blocks = blocks.flat_map(|block| eval::body_references(&block.body));
    in_attributes
        .chain(in_blocks)
        .map(|(reference, _)| reference)
        .collect()
}
