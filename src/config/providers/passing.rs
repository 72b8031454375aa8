//! Checks that each provider reference resolves, and that a call passes what its module expects.

use super::{find_block, passed};
use crate::address::ModulePath;
use crate::config::{Config, Module, ModuleCall, PassedProvider, ProviderBlock, Repetition};
use crate::diagnostic::{Diagnostic, Diagnostics};

pub fn check(config: &Config, path: &ModulePath, module: &Module, errors: &mut Diagnostics) {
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
    let call = config.callers(path).find(|call| {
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
