//! What depends on what. A node stands for a block in all instances of its module, so the graph is
//! known before anything is evaluated.

mod build;
mod select;

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use super::dag::{Dag, Id};
use crate::address::{ConfigResource, Key, Mode, ModulePath, ProviderConfigAddr};
use crate::config::{Config, Import};
use crate::plan::Order;
use crate::state::State;
use crate::value::Name;

pub use build::{checks_itself, output_named, referent};
pub use select::{Selection, TargetIndex};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// Finds a module's instances.
    Expand(ModulePath),
    /// Waits for everything in a module.
    Close(ModulePath),
    Variable(ModulePath, Name),
    /// A variable's validations, where they refer to more than the variable.
    Validation(ModulePath, Name),
    Local(ModulePath, Name),
    Output(ModulePath, Name),
    Check(ModulePath, Name),
    Provider(ProviderConfigAddr),
    /// Reads a block's stored objects. It needs only their provider, so reads do not wait in line.
    Refresh(ConfigResource),
    /// Reads the objects that `import` blocks aim at a block. It waits for the block's `Refresh` node, and for
    /// whatever those `import` blocks refer to.
    Import(ConfigResource),
    Resource(ConfigResource),
    /// Destroys a block's objects, before or after others are created. Only applying has these.
    Destroy(ConfigResource, Order),
}

impl Node {
    fn provider(instance: &ProviderConfigAddr) -> Self {
        Self::Provider(ProviderConfigAddr {
            key: Key::None,
            ..instance.clone()
        })
    }
}

type Imports = HashMap<ConfigResource, Vec<(ModulePath, Arc<Import>)>>;

pub struct Graph {
    pub dag: Dag<Node>,
    imports: Imports,
    /// For each node, the resource nodes that it needs, however indirectly. Sorted.
    ancestors: Vec<Arc<[Id]>>,
    /// For each node, the result of [`Self::dependencies`], which all its instances share.
    dependencies: Vec<OnceCell<Arc<[ConfigResource]>>>,
}

impl Graph {
    fn new(dag: Dag<Node>, imports: Imports, order: &[Id]) -> Self {
        let mut ancestors: Vec<Arc<[Id]>> = vec![Arc::default(); order.len()];
        for &id in order {
            let mut found = Vec::new();
            for &needed in dag.needs(id) {
                found.extend_from_slice(&ancestors[needed]);
                if matches!(dag.node(needed), Node::Resource(_)) {
                    found.push(needed);
                }
            }
            found.sort_unstable();
            found.dedup();
            ancestors[id] = found.into();
        }
        Self {
            dag,
            imports,
            ancestors,
            dependencies: vec![OnceCell::new(); order.len()],
        }
    }

    fn resource(&self, id: Id) -> Option<&ConfigResource> {
        match self.dag.node(id) {
            Node::Resource(block) => Some(block),
            _ => None,
        }
    }

    /// The resource blocks that `node` needs, however indirectly.
    pub fn ancestors(&self, node: &Node) -> impl Iterator<Item = &ConfigResource> + use<'_> {
        let ids = self.dag.id(node).map(|id| &*self.ancestors[id]);
        ids.into_iter()
            .flatten()
            .filter_map(|id| self.resource(*id))
    }

    /// The nodes of these provider instances.
    pub fn providers(&self, providers: impl Iterator<Item = ProviderConfigAddr>) -> Vec<Id> {
        let ids = providers.filter_map(|provider| self.dag.id(&Node::provider(&provider)));
        let mut ids: Vec<Id> = ids.collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// The `import` blocks that aim at a block, each with its module.
    pub fn imports(&self, target: &ConfigResource) -> &[(ModulePath, Arc<Import>)] {
        self.imports.get(target).map_or(&[], Vec::as_slice)
    }

    /// What the state records as a block's dependencies, in the order that the other tools write.
    pub fn dependencies(&self, block: &ConfigResource) -> Arc<[ConfigResource]> {
        let node = Node::Resource(block.clone());
        let find = || {
            let ancestors = self.ancestors(&node);
            let stored = ancestors.filter(|block| block.resource.mode != Mode::Ephemeral);
            let mut stored: Vec<_> = stored.cloned().collect();
            stored.sort_by_cached_key(ToString::to_string);
            stored.into()
        };
        let known = self
            .dag
            .id(&node)
            .map(|id| self.dependencies[id].get_or_init(find));
        known.cloned().unwrap_or_default()
    }

    /// The blocks whose objects are replaced by creating first: those that ask for it, and all that
    /// they depend on, since no order would suit both kinds.
    pub fn create_first(&self, config: &Config, state: &State) -> HashSet<ConfigResource> {
        let stored = state
            .instances
            .iter()
            .filter_map(|(address, entry)| Some((address, entry.current.as_ref()?)));
        let orphans = stored.filter(|(address, object)| {
            object.create_before_destroy && super::block(config, &address.config()).is_none()
        });
        let mut found: HashSet<_> = orphans
            .flat_map(|(_, object)| object.dependencies.iter().cloned())
            .collect();
        for (address, block) in super::blocks(config) {
            if block.lifecycle.create_before_destroy {
                found.extend(self.ancestors(&Node::Resource(address.clone())).cloned());
                found.insert(address);
            }
        }
        found
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (module, kind, name) = match self {
            Self::Expand(module) | Self::Close(module) => return module.fmt(f),
            Self::Provider(address) => return address.fmt(f),
            Self::Refresh(block) | Self::Resource(block) => return block.fmt(f),
            Self::Import(block) => return write!(f, "the import of {block}"),
            Self::Destroy(block, _) => return write!(f, "destroying {block}"),
            Self::Variable(module, name) | Self::Validation(module, name) => (module, "var", name),
            Self::Local(module, name) => (module, "local", name),
            Self::Output(module, name) => (module, "output", name),
            Self::Check(module, name) => (module, "check", name),
        };
        f.write_str(&super::qualified(module, kind, name))
    }
}
