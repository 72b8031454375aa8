//! Whether something can be read while planning, or must wait for a change that it depends on.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use super::ResourceInstance;
use crate::address::{ConfigResource, Instance, Mode, ModuleInstance, ModulePath};
use crate::config::Config;
use crate::engine::graph::{Graph, Node, referent};
use crate::engine::lookup::call_of;
use crate::eval::{self, Reference};
use crate::syntax::Expr;

pub struct PendingChanges<'a> {
    config: &'a Config,
    graph: &'a Graph,
    /// For each block, the module instances in which it has a change planned.
    blocks: RefCell<HashMap<ConfigResource, HashSet<ModuleInstance>>>,
}

impl<'a> PendingChanges<'a> {
    pub fn new(config: &'a Config, graph: &'a Graph) -> Self {
        Self {
            config,
            graph,
            blocks: RefCell::default(),
        }
    }

    pub fn add(&self, address: &Instance) {
        let mut pending = self.blocks.borrow_mut();
        pending
            .entry(address.config())
            .or_default()
            .insert(address.module.clone());
    }

    /// Terraform's rule: a read waits for `depends_on`, its modules' `depends_on`, and managed
    /// resources that it names directly. With conditions of its own, it waits for all that it needs.
    pub fn must_wait(&self, instance: &ResourceInstance) -> bool {
        let pending = self.blocks.borrow();
        if pending.is_empty() {
            return false;
        }
        let module = instance.address.module.path();
        let changes = |block: &ConfigResource| {
            let instances = pending.get(block);
            instances
                .is_some_and(|i| block.module != module || i.contains(&instance.address.module))
        };
        let lifecycle = &instance.block.lifecycle;
        if !lifecycle.preconditions.is_empty() || !lifecycle.postconditions.is_empty() {
            return self
                .graph
                .ancestors(&Node::Resource(instance.address.config()))
                .any(changes);
        }
        let named = eval::body_references(&instance.block.body).into_iter();
        let mut named = named.filter_map(|(reference, _)| match reference {
            Reference::Resource(resource) if resource.mode == Mode::Managed => {
                Some(ConfigResource {
                    module: module.clone(),
                    resource,
                })
            }
            _ => None,
        });
        let waits = |module: &ModulePath, depends_on: &[Expr]| {
            let references = depends_on.iter().flat_map(eval::references);
            let mut nodes =
                references.filter_map(|(r, _)| referent(self.config, module, r).ok()?);
            nodes.any(|node| match &node {
                Node::Resource(block) => changes(block),
                _ => self.graph.ancestors(&node).any(changes),
            })
        };
        let mut calls = std::iter::successors(call_of(self.config, &module), |(caller, _)| {
            call_of(self.config, caller)
        });
        named.any(|block| changes(&block))
            || waits(&module, &instance.block.depends_on)
            || calls.any(|(caller, call)| waits(&caller, &call.depends_on))
    }
}
