//! Finds the providers that a configuration or a state needs, and their schemas.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use super::Root;
use crate::address::{ProviderAddr, Resource};
use crate::builtin::{self, StoreBlock};
use crate::diagnostic::{Diagnostic, Result};
use crate::install::{self, Requirements};
use crate::provider::{Origin, Plugin, ProviderSchema};
use crate::schema::Schema;
use crate::state::State;

/// The providers that the objects in `state` need, other than those `known`.
pub fn stored_providers<'a>(
    state: &State,
    known: impl Iterator<Item = &'a ProviderAddr> + Clone,
) -> Requirements {
    let entries = state.instances.values();
    let stored: BTreeSet<_> = entries.map(|entry| &entry.provider.provider).collect();
    let mut missing = Requirements::new();
    for address in stored {
        let same = |other: &ProviderAddr| other.is_same_provider(address);
        if !known.clone().any(same) && !missing.keys().any(same) {
            missing.insert(address.clone(), Vec::new());
        }
    }
    missing
}

/// Finds the providers, each with its version.
pub fn find(
    root: &Root,
    required: Requirements,
    store: StoreBlock,
) -> Result<Vec<(ProviderAddr, String, Plugin)>> {
    let environment = &root.environment;
    let (ours, theirs): (Requirements, Requirements) =
        required.into_iter().partition(|(address, _)| {
            builtin::provides(address) || environment.in_process.contains_key(address)
        });
    let mut plugins = Vec::new();
    let mut add = |address: ProviderAddr, version, origin| {
        plugins.push((address.clone(), version, root.pool.plugin(address, origin)));
    };
    for address in ours.into_keys() {
        let origin = match environment.in_process.get(&address) {
            Some(provider) => Some(Origin::InProcess(provider.clone())),
            None => builtin::origin(
                &address,
                executable(root)?,
                &root.dir,
                &environment.variables,
                store,
            ),
        };
        if let Some(origin) = origin {
            add(address, builtin::VERSION.to_owned(), origin);
        }
    }
    for (address, package) in install::find_providers(root.install()?, &theirs)? {
        let version = package.version.to_string();
        let origin = Origin::Executable {
            path: package.executable,
            args: Vec::new(),
            version: package.version,
        };
        add(address, version, origin);
    }
    Ok(plugins)
}

fn executable(root: &Root) -> Result<&Path> {
    root.environment.executable.as_deref().map_err(|error| {
        Diagnostic::error("Cannot find our own executable, which serves the built-in providers")
            .detail(error)
            .into()
    })
}

/// The schemas of a project's providers, for reports.
#[derive(Default)]
pub struct Schemas(HashMap<ProviderAddr, Arc<ProviderSchema>>);

impl Schemas {
    pub async fn of(plugins: &BTreeMap<ProviderAddr, Plugin>) -> Result<Self> {
        let mut schemas = HashMap::new();
        for (address, plugin) in plugins {
            schemas.insert(address.clone(), plugin.schema().await?);
        }
        Ok(Self(schemas))
    }

    /// Of the providers that `state` names, as far as they are installed. A state can be shown
    /// without them, at the price of masking more.
    pub async fn of_state(root: &Root, state: &State) -> Self {
        let entries = state.instances.values().chain(state.observed.values());
        let addresses: BTreeSet<_> = entries.map(|entry| &entry.provider.provider).collect();
        let (mut schemas, store) = (HashMap::new(), StoreBlock::for_state(state));
        for address in addresses {
            let required = Requirements::from([(address.clone(), Vec::new())]);
            for (address, _, plugin) in find(root, required, store).unwrap_or_default() {
                schemas.extend(plugin.schema().await.ok().map(|schema| (address, schema)));
            }
        }
        Self(schemas)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&ProviderAddr, &ProviderSchema)> {
        self.0.iter().map(|(address, schema)| (address, &**schema))
    }

    /// Of a resource, or with `None` of the provider's own block.
    pub fn find(
        &self,
        provider: &ProviderAddr,
        resource: Option<&Resource>,
    ) -> Option<Arc<Schema>> {
        let schema = self
            .0
            .get(provider)
            .or_else(|| self.0.get(&provider.twin()?))?;
        match resource {
            Some(resource) => schema.resource(resource.mode, &resource.type_name).ok(),
            None => Some(schema.provider()),
        }
    }
}
