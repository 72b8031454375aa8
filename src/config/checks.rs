//! Checks that span modules.

use std::sync::Arc;

use super::{Config, Module, ModuleCall, Removed, providers};
use crate::address::{ModulePath, Target};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::eval::{self, Reference};

pub(super) fn check(config: &Config, diagnostics: &mut Diagnostics) {
    for (path, module) in &config.modules {
        let mut found = Diagnostics::default();
        for call in module.calls.values() {
            if let Some(child) = config.modules.get(&path.child(&call.name)) {
                check_arguments(call, child, &mut found);
            }
        }
        check_deprecated_outputs(config, path, module, &mut found);
        let is_quiet = config.callers(path).any(|it| it.ignore_nested_deprecations);
        diagnostics.extend(found.into_iter().filter(|it| it.is_error() || !is_quiet));
        let still_there = |removed: &Arc<Removed>| still_declared(config, path, removed);
        diagnostics.extend(module.removed.values().iter().filter_map(still_there));
        providers::check(config, path, module, diagnostics);
        if let Some(backend) = module.backend.as_ref().filter(|_| !path.is_root()) {
            let warning = Diagnostic::warning("A child module's backend has no effect")
                .help("Only the root module says where the state is.");
            diagnostics.push(warning.at(&backend.span));
        }
    }
}

fn check_arguments(call: &ModuleCall, child: &Module, diagnostics: &mut Diagnostics) {
    let module = &call.name;
    for (name, expr) in &call.arguments {
        let diagnostic = match child.variables.get(name).map(|it| &it.deprecated) {
            Some(None) => continue,
            Some(Some(advice)) => Diagnostic::warning(format!(
                "Variable `{name}` of module `{module}` is deprecated"
            ))
            .detail(advice),
            None => Diagnostic::error(format!("Module `{module}` has no variable `{name}`"))
                .help("Remove the argument, or declare the variable in the module.")
                .suggest(name, child.variables.keys()),
        };
        diagnostics.push(diagnostic.at(&expr.span));
    }
    for (name, variable) in &child.variables {
        if variable.default.is_none() && !call.arguments.contains_key(name) {
            let error = Diagnostic::error(format!("Module `{module}` needs the argument `{name}`"))
                .detail(format!(
                    "The variable has no default, at {}.",
                    variable.span
                ))
                .help(format!("Add `{name} = …` to this block."));
            diagnostics.push(error.at(&call.span));
        }
    }
}

fn still_declared(config: &Config, path: &ModulePath, removed: &Removed) -> Option<Diagnostic> {
    let inside = |relative: ModulePath| {
        let calls = path.calls().iter().chain(relative.calls());
        config.modules.get(&calls.cloned().collect())
    };
    let declaration = match &removed.from {
        Target::Resource(instance) => {
            let module = inside(instance.module.path())?;
            &module.resources.get(&instance.resource)?.span
        }
        Target::Module(module) => {
            let relative = module.path();
            let (parent, call) = relative.split_last()?;
            &inside(parent)?.calls.get(call)?.span
        }
    };
    let error = Diagnostic::error(format!("`{}` is removed but still declared", removed.from))
        .help(format!("Delete the block at {declaration}, or this one."));
    Some(error.at(&removed.span))
}

fn check_deprecated_outputs(
    config: &Config,
    path: &ModulePath,
    module: &Module,
    diagnostics: &mut Diagnostics,
) {
    let outputs_of = |call| Some(&config.modules.get(&path.child(call))?.outputs);
    let offered = module.calls.keys().filter_map(outputs_of).flatten();
    if offered.into_iter().all(|(_, it)| it.deprecated.is_none()) {
        return;
    }
    let exprs = (module.locals.values().map(|local| &local.expr))
        .chain(module.outputs.values().map(|output| &output.expr))
        .chain(
            module
                .calls
                .values()
                .flat_map(|call| call.arguments.values()),
        );
    let bodies = module.resources.values().map(|resource| &resource.body);
    let references = exprs.flat_map(eval::references);
    for (reference, span) in references.chain(bodies.flat_map(eval::body_references)) {
        if let Reference::Module { call, accessors } = &reference
            && let Some(child) = config.modules.get(&path.child(call))
            && let Some(output) = accessors
                .iter()
                .flatten()
                .find_map(|it| child.outputs.get(it))
            && let Some(advice) = &output.deprecated
        {
            let summary = format!("Output `{}` of module `{call}` is deprecated", output.name);
            diagnostics.push(Diagnostic::warning(summary).detail(advice).at(&span));
        }
    }
}
