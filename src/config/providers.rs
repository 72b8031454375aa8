//! Which providers a configuration needs, and which `provider` block serves each reference.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{
    Config, Import, Module, ModuleCall, PassedProvider, ProviderBlock, ProviderRef, Repetition,
};
use crate::address::{Key, ModulePath, ProviderAddr, ProviderConfigAddr};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Span};
use crate::syntax::Expr;
use crate::value::Name;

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
    let help = match path.is_root() {
        true => "Add a `provider` block with this alias.".into(),
        false => format!("Aliases are not inherited: pass it in the `providers` of {path}."),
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

pub(super) fn check(config: &Config, path: &ModulePath, module: &Module, errors: &mut Diagnostics) {
    let references = (module.resources.values().map(|block| &block.provider))
        .chain(module.imports.iter().flat_map(|import| &import.provider))
        .chain(
            module
                .calls
                .values()
                .flat_map(|call| &call.providers)
                .map(|it| &it.in_parent),
        );
    for reference in references {
        errors.absorb(config.resolve_provider(path, reference));
    }
    if let Some((parent, call)) = config.caller(path) {
        check_passed(config.module_at(&parent), call, module, errors);
        check_expected(call, module, errors);
        errors.extend(check_not_repeated(config, path, module));
    }
}

fn check_passed(parent: &Module, call: &ModuleCall, child: &Module, errors: &mut Diagnostics) {
    for PassedProvider {
        in_child,
        in_parent,
    } in &call.providers
    {
        let wanted = child.provider_named(&in_child.local);
        let given = parent.provider_named(&in_parent.local);
        let own = find_block(child, &wanted, in_child.alias.as_ref());
        let error = if wanted != given {
            Diagnostic::error(format!(
                "`{in_parent}` is not the provider that `{in_child}` stands for"
            ))
            .detail(format!("The module expects {wanted}, and this is {given}."))
            .help("Give both the same `source` in `required_providers`.")
        } else if let Some(own) = own.filter(|own| is_configured(own)) {
            Diagnostic::error(format!(
                "Module `{}` configures `{in_child}` itself",
                call.name
            ))
            .help(format!("Remove this entry, or the block at {}.", own.span))
        } else {
            continue;
        };
        errors.push(error.at(&in_child.span));
    }
}

fn check_expected(call: &ModuleCall, child: &Module, errors: &mut Diagnostics) {
    for (local, requirement) in &child.requirements {
        let provider = &requirement.provider;
        for alias in &requirement.aliases {
            if passed(call, child, provider, Some(alias)).is_none()
                && find_block(child, provider, Some(alias)).is_none()
            {
                let name = format!("{local}.{alias}");
                let error = Diagnostic::error(format!(
                    "Module `{}` needs the provider `{name}`",
                    call.name
                ))
                .help(format!("Add `providers = {{ {name} = … }}` to this block."));
                errors.push(error.at(&call.span));
            }
        }
    }
}

/// A provider's address has no room for module keys, so its module must have one instance.
fn check_not_repeated(config: &Config, path: &ModulePath, module: &Module) -> Option<Diagnostic> {
    let block = module.providers.iter().find(|block| is_configured(block))?;
    let mut callers =
        std::iter::successors(config.caller(path), |(parent, _)| config.caller(parent));
    let (_, call) = callers.find(|(_, call)| {
        !matches!(call.repetition, Repetition::Single) || !call.depends_on.is_empty()
    })?;
    let summary = "A module with a `provider` block cannot have `count`, `for_each`, `enabled` or `depends_on`";
    let help = format!(
        "Move the block at {} to the root module, and pass it in `providers`.",
        block.span
    );
    Some(Diagnostic::error(summary).at(&call.span).help(help))
}

/// An empty block is the old way to declare a configuration that the caller passes in.
fn is_configured(block: &ProviderBlock) -> bool {
    let content = block.body.outline(&|_| None);
    !content.attributes.is_empty() || !content.blocks.is_empty()
}
