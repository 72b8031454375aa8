//! From addresses to the blocks of a configuration, and back.

use std::sync::Arc;

use crate::address::{
    ConfigResource, Instance, Key, ModuleInstance, ModulePath, ProviderConfigAddr,
};
use crate::config::{Config, Import, Module, ModuleCall, ProviderBlock, Removed, ResourceBlock};
use crate::diagnostic::{Diagnostic, Result};
use crate::state::Entry;

/// The provider to read a stored object with. The configuration's choice wins where it takes
/// no evaluation to know it.
pub fn stored_provider(config: &Config, address: &Instance, entry: &Entry) -> ProviderConfigAddr {
    let configured = plain_provider(config, &address.config());
    configured.unwrap_or_else(|| entry.provider.clone())
}

/// A block's provider, unless each of its instances chooses an instance of the provider.
pub fn plain_provider(config: &Config, address: &ConfigResource) -> Option<ProviderConfigAddr> {
    let block = block(config, address)?;
    let resolved = config
        .resolve_provider(&address.module, &block.provider)
        .ok()?;
    resolved.key.is_none().then_some(resolved.address)
}

pub fn module<'a>(config: &'a Config, path: &ModulePath) -> Result<&'a Module> {
    let module = config.modules.get(path).map(|module| &**module);
    module.ok_or_else(|| Diagnostic::error(format!("{path} is not declared")).into())
}

/// The module that calls `module`, and its call.
pub fn call_of<'a>(
    config: &'a Config,
    module: &ModulePath,
) -> Option<(ModulePath, &'a ModuleCall)> {
    let (caller, name) = module.split_last()?;
    let call = config.modules.get(&caller)?.calls.get(name)?;
    Some((caller, call))
}

pub fn block<'a>(config: &'a Config, address: &ConfigResource) -> Option<&'a Arc<ResourceBlock>> {
    config
        .modules
        .get(&address.module)?
        .resources
        .get(&address.resource)
}

/// Whether the block exists and has `destroy = false`.
pub fn skips_destroy(config: &Config, address: &ConfigResource) -> bool {
    block(config, address).is_some_and(|it| it.lifecycle.skip_destroy)
}

pub fn blocks(config: &Config) -> impl Iterator<Item = (ConfigResource, &Arc<ResourceBlock>)> {
    config.modules.iter().flat_map(|(path, module)| {
        module.resources.iter().map(|(resource, block)| {
            let (module, resource) = (path.clone(), resource.clone());
            (ConfigResource { module, resource }, block)
        })
    })
}

/// The `removed` block that covers `address`.
pub fn removal<'a>(config: &'a Config, address: &Instance) -> Option<&'a Removed> {
    removal_in(config, address).map(|(_, removed)| removed)
}

/// The same, with the module instance that holds the block.
pub fn removal_in<'a>(
    config: &'a Config,
    address: &Instance,
) -> Option<(ModuleInstance, &'a Removed)> {
    let steps = address.module.steps();
    (0..=steps.len()).find_map(|depth| {
        let (outer, inner) = steps.split_at(depth);
        let module = config
            .modules
            .get(&outer.iter().map(|(call, _)| call.clone()).collect())?;
        let relative = Instance {
            module: inner.iter().cloned().collect(),
            ..address.clone()
        };
        let removed = module.removed.first_selecting(&relative)?;
        Some((outer.iter().cloned().collect(), &**removed))
    })
}

pub fn provider_address(module: &ModulePath, block: &ProviderBlock) -> ProviderConfigAddr {
    ProviderConfigAddr {
        module: module.clone(),
        provider: block.provider.clone(),
        alias: block.alias.clone(),
        key: Key::None,
    }
}

/// The block that an `import` block in `module` aims at.
pub fn import_target(module: &ModulePath, import: &Import) -> ConfigResource {
    let calls = import.to.module.iter().map(|(call, _)| call);
    ConfigResource {
        module: module.calls().iter().chain(calls).cloned().collect(),
        resource: import.to.resource.clone(),
    }
}

/// The module in which the key of a block's provider instance is written: the block's own, or the
/// one that calls `module`.
pub fn key_scope(block: &ResourceBlock, module: &ModulePath) -> ModulePath {
    match module.split_last() {
        Some((caller, _)) if block.provider.key.is_none() => caller,
        _ => module.clone(),
    }
}

/// Such as `module.a.var.name`.
pub fn qualified(module: &impl ToString, kind: &str, name: &str) -> String {
    match module.to_string() {
        root if root.is_empty() => format!("{kind}.{name}"),
        module => format!("{module}.{kind}.{name}"),
    }
}
