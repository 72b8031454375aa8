//! What a block's `lifecycle` settings demand of a plan.

use super::changes::ChangeSet;
use crate::address::{Instance, Key};
use crate::config::Trigger;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::run::{ResourceInstance, Run};
use crate::engine::{Engine, block};
use crate::plan::{Change, replacement_cause};
use crate::schema::IgnoreChanges;
use crate::value::Path;

/// A misspelt `ignore_changes` would otherwise let the change through.
pub fn check_lifecycle_paths(instance: &ResourceInstance) -> Result<()> {
    let IgnoreChanges::Paths(paths) = &instance.block.lifecycle.ignore_changes else {
        return Ok(());
    };
    let schema = &instance.schema.block;
    let known = || schema.attributes.keys().chain(schema.blocks.keys());
    let names = paths.iter().filter_map(|path| path.steps().first()?.name());
    let errors = names
        .filter(|name| !known().any(|known| **known == **name))
        .map(|name| {
            let type_name = &instance.address.resource.type_name;
            Diagnostic::error(format!(
                "`ignore_changes` names `{name}`, which {type_name} does not have"
            ))
            .help("Remove it from the list.")
            .suggest(name, known())
        });
    errors.collect::<Diagnostics>().or(())
}

pub fn check_prevent_destroy(engine: &Engine, change: &Change) -> Result<()> {
    let address = &change.address;
    // A blocked change cannot be applied, and the plan is what tells how to settle it.
    let destroys = change.action.destroys() && !change.is_blocked() && change.deposed.is_none();
    if !destroys
        || !block(&engine.config, &address.config()).is_some_and(|it| it.lifecycle.prevent_destroy)
    {
        return Ok(());
    }
    let error = Diagnostic::error(format!(
        "{address} would be destroyed, but has `prevent_destroy`"
    ))
    .detail(replacement_cause(&change.replace_paths))
    .help("Undo what causes it, or remove `prevent_destroy` if the object may go.");
    Err(engine.blame(address, error.into()))
}

/// Whether one of `changes` fires the instance's `replace_triggered_by`.
pub async fn is_triggered(
    run: &Run<'_>,
    changes: &ChangeSet,
    instance: &ResourceInstance<'_>,
) -> Result<bool> {
    for trigger in &instance.block.lifecycle.replace_triggered_by {
        let key = match &trigger.key {
            None => Some(Key::None),
            Some(expr) => Key::from_value(&run.expressions.value(&instance.context, expr).await?),
        };
        let named = Instance {
            module: instance.address.module.clone(),
            resource: trigger.resource.clone(),
            key: key.ok_or_else(|| invalid_trigger(trigger, "an invalid instance key"))?,
        };
        let path = run
            .expressions
            .evaluate(&instance.context, &|e| trigger.path(e))
            .await?;
        changes.with_instances(&named, |changes| {
            check_trigger(trigger, &named, &path, changes.next())
        })?;
        if changes.alters(&named, &path) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// `first` is the change to the `named` instance, or to the first instance if it has no key.
fn check_trigger(
    trigger: &Trigger,
    named: &Instance,
    path: &Path,
    first: Option<&Change>,
) -> Result<()> {
    match (first, path.steps().first()) {
        (None, _) if named.key != Key::None => {
            Err(invalid_trigger(trigger, "an instance that does not exist").into())
        }
        (Some(change), Some(attribute)) if change.after.child(attribute).is_none() => {
            Err(invalid_trigger(trigger, "an attribute that does not exist").into())
        }
        _ => Ok(()),
    }
}

fn invalid_trigger(trigger: &Trigger, what: &str) -> Diagnostic {
    Diagnostic::error(format!("`replace_triggered_by` names {what}"))
        .help("Name a resource, or one of its instances or attributes.")
        .at(&trigger.span)
}
