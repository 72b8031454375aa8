//! Which providers a configuration needs, and which `provider` block serves each reference.

mod passing;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Config, Import, Module, ModuleCall, PassedProvider, ProviderBlock, ProviderRef};
use crate::address::{Key, ModulePath, ProviderAddr, ProviderConfigAddr};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::syntax::Expr;
use crate::value::Name;

pub(super) use passing::check;

#[derive(Clone, Debug)]
pub struct ResolvedProvider {
    /// Without a key. A default configuration of the root module need not have a block.
    pub address: ProviderConfigAddr,
    /// The expression for the instance's key. If the reference has a key of its own, this is that
    /// one, with the reference's module. Otherwise it is written in the call to the given module.
    pub key: Option<(ModulePath, Expr)>,
}

impl Config {
    /// Every provider that is declared or implied, with its version constraints.
    pub fn required_providers(&self) -> BTreeMap<ProviderAddr, Vec<(String, Span)>> {
        let mut required: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (path, module) in &self.modules {
            let declared = module
                .requirements
                .values()
                .map(|it| (&it.provider, &it.version));
            let configured = module
                .providers
                .iter()
                .map(|it| (&it.provider, &it.version));
            for (provider, version) in declared.chain(configured) {
                required
                    .entry(provider.clone())
                    .or_default()
                    .extend(version.clone());
            }
            let resources = module.resources.values().map(|it| &*it.provider.local);
            let imports = module.imports.iter();
            let imports = imports.filter_map(|import| self.import_provider(path, import));
            for local in resources.chain(imports).collect::<BTreeSet<_>>() {
                required.entry(module.provider_named(local)).or_default();
            }
        }
        required
    }

    /// The providers whose host some `source` spells out.
    pub fn providers_with_host(&self) -> BTreeSet<ProviderAddr> {
        let all = self
            .modules
            .values()
            .flat_map(|it| it.requirements.values());
        let named = all.filter(|it| it.names_host);
        named.map(|it| it.provider.clone()).collect()
    }

    /// The local name of the provider that an import needs while it has no resource block.
    fn import_provider<'a>(&self, path: &ModulePath, import: &'a Import) -> Option<&'a str> {
        let target = &import.to;
        let has_block = |module: &Arc<Module>| module.resources.contains_key(&target.resource);
        match &import.provider {
            Some(reference) => Some(&reference.local),
            None if !target.module.is_empty() || self.modules.get(path).is_some_and(has_block) => {
                None
            }
            None => Some(target.resource.implied_provider()),
        }
    }

    /// Follows a reference up through `providers` arguments and inheritance.
    pub fn resolve_provider(
        &self,
        module: &ModulePath,
        reference: &ProviderRef,
    ) -> Result<ResolvedProvider> {
        let mut path = module.clone();
        let mut reference = reference;
        let mut provider = self.module_at(&path).provider_named(&reference.local);
        let mut key = reference.key.clone().map(|key| (path.clone(), key));
        let block = loop {
            let here = self.module_at(&path);
            let alias = reference.alias.as_ref();
            let caller = self.caller(&path);
            let passed = caller
                .as_ref()
                .and_then(|(_, call)| passed(call, here, &provider, alias));
            match (caller, passed, find_block(here, &provider, alias)) {
                (Some((parent, _)), Some(passed), _) => {
                    if key.is_some() {
                        return Err(needless_key(reference).into());
                    }
                    reference = &passed.in_parent;
                    provider = self.module_at(&parent).provider_named(&reference.local);
                    key = reference.key.clone().map(|key| (path.clone(), key));
                    path = parent;
                }
                (_, _, Some(block)) => break Some(block),
                _ if alias.is_some() => return Err(undeclared(reference, here, &path).into()),
                (Some((parent, _)), ..) => path = parent,
                (None, ..) => break None,
            }
        };
        match (block.is_some_and(|block| block.for_each.is_some()), &key) {
            (true, None) => return Err(missing_key(reference).into()),
            (false, Some(_)) => return Err(needless_key(reference).into()),
            _ => {}
        }
        let address = ProviderConfigAddr {
            module: path,
            provider,
            alias: reference.alias.clone(),
            key: Key::None,
        };
        Ok(ResolvedProvider { address, key })
    }

    fn module_at(&self, path: &ModulePath) -> &Module {
        self.modules.get(path).unwrap_or_else(|| self.root())
    }

    fn caller(&self, path: &ModulePath) -> Option<(ModulePath, &ModuleCall)> {
        let (parent, name) = path.split_last()?;
        let call = self.modules.get(&parent)?.calls.get(name)?;
        Some((parent, call))
    }

    /// The calls that lead to a module, from the innermost outwards.
    pub(super) fn callers(&self, path: &ModulePath) -> impl Iterator<Item = &ModuleCall> {
        let callers = std::iter::successors(self.caller(path), |(parent, _)| self.caller(parent));
        callers.map(|(_, call)| call)
    }
}

fn passed<'a>(
    call: &'a ModuleCall,
    child: &Module,
    provider: &ProviderAddr,
    alias: Option<&Name>,
) -> Option<&'a PassedProvider> {
    call.providers
        .iter()
        .find(|PassedProvider { in_child, .. }| {
            in_child.alias.as_ref() == alias && child.provider_named(&in_child.local) == *provider
        })
}

fn find_block<'a>(
    module: &'a Module,
    provider: &ProviderAddr,
    alias: Option<&Name>,
) -> Option<&'a ProviderBlock> {
    let mut blocks = module.providers.iter().map(Arc::as_ref);
    blocks.find(|block| block.alias.as_ref() == alias && block.provider == *provider)
}

fn undeclared(reference: &ProviderRef, module: &Module, path: &ModulePath) -> Diagnostic {
    let help = if path.is_root() {
        "Add a `provider` block with this alias.".into()
    } else {
        format!("Aliases are not inherited: pass it in the `providers` of {path}.")
    };
    let blocks = module
        .providers
        .iter()
        .map(|it| (&it.local, it.alias.as_slice()));
    let expected = module
        .requirements
        .iter()
        .map(|(local, it)| (local, &*it.aliases));
    let known = blocks
        .chain(expected)
        .flat_map(|(local, aliases)| aliases.iter().map(move |alias| format!("{local}.{alias}")));
    let name = reference.to_string();
    Diagnostic::error(format!("There is no provider configuration `{name}`"))
        .at(&reference.span)
        .help(help)
        .suggest(&name, known.filter(|known| *known != name))
}

fn missing_key(reference: &ProviderRef) -> Diagnostic {
    Diagnostic::error(format!("`{reference}` has `for_each`, so it needs a key"))
        .at(&reference.span)
        .help(format!(
            "Choose an instance, as in `{reference}[each.key]`."
        ))
}

fn needless_key(reference: &ProviderRef) -> Diagnostic {
    Diagnostic::error(format!(
        "`{reference}` has no `for_each` here, so it takes no key"
    ))
    .at(&reference.span)
    .help("Remove the key.")
}

/// Makes one provider of two that differ only in which public registry they name.
pub(super) fn unify_twins(modules: &mut BTreeMap<ModulePath, Arc<Module>>) {
    let named = modules.values().flat_map(|module| {
        let locals = (module.requirements.keys())
            .chain(module.providers.iter().map(|block| &block.local))
            .chain(module.resources.values().map(|block| &block.provider.local));
        locals
            .collect::<BTreeSet<_>>()
            .into_iter()
            .map(|local| module.provider_named(local))
    });
    let named: BTreeSet<ProviderAddr> = named.collect();
    let preferred = |provider: &ProviderAddr| {
        let public = ProviderAddr::public(&provider.namespace, &provider.name);
        (provider.twin().as_ref() == Some(&public) && named.contains(&public)).then_some(public)
    };
    for module in modules.values_mut() {
        if module
            .requirements
            .values()
            .all(|it| preferred(&it.provider).is_none())
        {
            continue;
        }
        let module = Arc::make_mut(module);
        let declared = module.requirements.values_mut().map(|it| &mut it.provider);
        let blocks = module.providers.iter_mut();
        for provider in declared.chain(blocks.map(|it| &mut Arc::make_mut(it).provider)) {
            *provider = preferred(provider).unwrap_or_else(|| provider.clone());
        }
    }
}
