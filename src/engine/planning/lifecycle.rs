//! What a block's `lifecycle` settings demand of a plan.

use super::changes::{ChangeSet, Effect};
use super::prior::PriorState;
use crate::address::{Instance, Key, ModulePath};
use crate::config::Trigger;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::Engine;
use crate::engine::run::{ResourceInstance, Run};
use crate::plan::{Change, Origin};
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

/// Whether one of `changes` fires the instance's `replace_triggered_by`. `origin` is that of its own object.
pub async fn is_triggered(
    run: &Run<'_>,
    (prior, changes): (&PriorState, &ChangeSet),
    instance: &ResourceInstance<'_>,
    origin: &Origin,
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
        match changes.effect_on(&named, &path, prior) {
            Effect::Altered => return Ok(true),
            Effect::Added if fires_on_creation(run.engine, prior, (&instance.address, origin), &named) => return Ok(true),
            Effect::Added => run.engine.warnings.add(
                Diagnostic::warning(format!("{} is new, and does not trigger a replacement", trigger.resource))
                    .detail("OpenTofu 1.12 would replace the object. Terraform and earlier versions of OpenTofu would not.")
                    .help("If it should be replaced, pass `--replace` with its address.")
                    .at(&trigger.span)
                    .about(&instance.address),
            ),
            Effect::None => {}
        }
    }
    Ok(false)
}

/// The other tools disagree on whether a trigger's first creation counts, so it does only where the root module or the
/// object's own is written for OpenTofu 1.12.
///
/// A trigger may exist and only be missing from the state, so it does not fire in two cases: the object at `address`
/// is being imported; or the state says that it depends on the trigger's block, and has no instance of that block.
/// The second case also holds when the trigger's `count` rises from 0, so that does not fire either.
fn fires_on_creation(
    engine: &Engine,
    prior: &PriorState,
    (address, origin): (&Instance, &Origin),
    trigger: &Instance,
) -> bool {
    let mut modules = [ModulePath::default(), address.module.path()]
        .into_iter()
        .filter_map(|it| engine.config.modules.get(&it));
    let block = trigger.config();
    let is_lost = prior.known_in(&block).is_empty()
        && prior
            .state()
            .current(address)
            .is_some_and(|it| it.dependencies.contains(&block));
    matches!(origin, Origin::Stored) && !is_lost && modules.any(|it| it.has_language_block)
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
