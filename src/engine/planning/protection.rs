//! `prevent_destroy`, which may be an expression.

use std::collections::{BTreeMap, HashSet};

use crate::address::{ConfigResource, Instance, ModuleInstance};
use crate::config::{Config, Protection, ResourceBlock};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::block;
use crate::engine::dag::Id;
use crate::engine::graph::Graph;
use crate::engine::run::{EvalContext, Run};
use crate::plan::{Change, replacement_cause};
use crate::value::{self, Type};

/// The nodes that it takes to tell whether these instances are protected.
pub fn inputs(config: &Config, graph: &Graph, instances: &HashSet<Instance>) -> Vec<Id> {
    let blocks: HashSet<ConfigResource> = instances.iter().map(Instance::config).collect();
    let inputs = blocks.iter().filter_map(|address| {
        match &block(config, address)?.lifecycle.prevent_destroy {
            Protection::If(expr) => graph.referents(config, &address.module, expr).ok(),
            _ => None,
        }
    });
    inputs.flatten().collect()
}

/// `None` if that is not known yet, or if the module no longer has this instance to evaluate it in.
pub async fn is_protected(
    run: &Run<'_>,
    block: &ResourceBlock,
    module: &ModuleInstance,
) -> Result<Option<bool>> {
    let expr = match &block.lifecycle.prevent_destroy {
        Protection::Never => return Ok(Some(false)),
        Protection::Always => return Ok(Some(true)),
        Protection::If(_)
            if run
                .values
                .module_instances(&module.path())
                .binary_search(module)
                .is_err() =>
        {
            return Ok(None);
        }
        Protection::If(expr) => expr,
    };
    let given = Box::pin(run.expressions.value(&EvalContext::new(module), expr)).await?;
    match value::convert(&given, &Type::Bool) {
        Ok(flag) if !flag.is_null() && given.deep_marks().is_empty() => Ok(flag.as_bool()),
        _ => Err(Diagnostic::error("Invalid value for `prevent_destroy`")
            .help("Make it give true or false, and keep secrets out of it.")
            .at(&expr.span)
            .into()),
    }
}

/// The changes that are forbidden, each with the reason. Doubt forbids a change too.
pub async fn forbidden(run: &Run<'_>, changes: &[Change]) -> BTreeMap<Instance, Diagnostics> {
    let mut forbidden = BTreeMap::new();
    // A blocked change cannot be applied, and the plan is what tells how to settle it.
    for change in changes
        .iter()
        .filter(|it| it.action.deletes() && !it.is_blocked() && it.deposed.is_none())
    {
        let address = &change.address;
        let Some(block) = block(&run.engine.config, &address.config()) else {
            continue;
        };
        let errors = match is_protected(run, block, &address.module).await {
            Ok(Some(false)) => continue,
            Ok(Some(true)) => Diagnostic::error(format!("{address} would be destroyed, but has `prevent_destroy`"))
                .detail(replacement_cause(&change.replace_paths))
                .help("Undo what causes it, or remove `prevent_destroy` if the object may go.")
                .into(),
            Ok(None) => Diagnostic::error(format!("{address} would be destroyed, and its `prevent_destroy` is not known"))
                .detail("It refers to a value that only applying gives, or to one of a module instance that is gone.")
                .help("If the object may go, set `prevent_destroy = false`, or destroy it with `destroy --target` first.")
                .into(),
            Err(errors) => errors,
        };
        forbidden.insert(address.clone(), run.engine.blame(address, errors));
    }
    forbidden
}
