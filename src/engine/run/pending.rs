//! Whether something can be read while planning, or must wait for a change that it depends on.

use std::collections::{HashMap, HashSet};

use super::{ResourceInstance, Run};
use crate::address::{ConfigResource, Instance, Mode, ModuleInstance, ModulePath};
use crate::engine::graph::{Node, referent};
use crate::eval::{self, Reference};
use crate::syntax::Expr;

/// For each block, the module instances in which it has a change planned.
pub type Pending = HashMap<ConfigResource, HashSet<ModuleInstance>>;

impl Run<'_> {
    pub fn note_pending(&self, address: &Instance) {
        let mut pending = self.pending.borrow_mut();
        pending
            .entry(address.config())
            .or_default()
            .insert(address.module.clone());
    }

    /// Terraform's rule: a read waits for `depends_on`, its modules' `depends_on`, and managed
    /// resources that it names directly. With conditions of its own, it waits for all that it needs.
    pub fn awaits_change(&self, instance: &ResourceInstance) -> bool {
        let pending = self.pending.borrow();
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
                references.filter_map(|(r, _)| referent(&self.engine.config, module, r).ok()?);
            nodes.any(|node| match &node {
                Node::Resource(block) => changes(block),
                _ => self.graph.ancestors(&node).any(changes),
            })
        };
        let mut calls =
            std::iter::successors(self.call_of(&module), |(caller, _)| self.call_of(caller));
        named.any(|block| changes(&block))
            || waits(&module, &instance.block.depends_on)
            || calls.any(|(caller, call)| waits(&caller, &call.depends_on))
    }
}
