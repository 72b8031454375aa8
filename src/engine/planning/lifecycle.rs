//! What a block's `lifecycle` settings demand of a plan.

use super::Planner;
use crate::address::{Instance, Key};
use crate::config::Trigger;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::block;
use crate::engine::run::Member;
use crate::plan::{Action, Change};
use crate::schema::IgnoreChanges;
use crate::value::Path;

/// A misspelt `ignore_changes` would otherwise let the change through.
pub fn check_lifecycle_paths(member: &Member) -> Result<()> {
    let IgnoreChanges::Paths(paths) = &member.block.lifecycle.ignore_changes else {
        return Ok(());
    };
    let schema = &member.schema.block;
    let known = || schema.attributes.keys().chain(schema.blocks.keys());
    let names = paths.iter().filter_map(|path| path.steps().first()?.name());
    let errors = names
        .filter(|name| !known().any(|known| **known == **name))
        .map(|name| {
            let type_name = &member.address.resource.type_name;
            Diagnostic::error(format!(
                "`ignore_changes` names `{name}`, which {type_name} does not have"
            ))
            .help("Remove it from the list.")
            .suggest(name, known())
        });
    errors.collect::<Diagnostics>().or(())
}

/// A sentence that names what forces a replacement, if anything does.
pub fn replacement_cause(paths: &[Path]) -> String {
    let paths: Vec<String> = paths.iter().map(|path| format!("`{path}`")).collect();
    match paths.as_slice() {
        [] => String::new(),
        paths => format!(
            "It differs in {}, which only a replacement can change.",
            paths.join(", ")
        ),
    }
}

impl Planner<'_> {
    pub(super) fn check_lifecycle(&self, change: &Change) -> Result<()> {
        let address = &change.address;
        let block = block(&self.run.engine.config, &address.config());
        let guarded = block.is_some_and(|block| block.lifecycle.prevent_destroy);
        // A blocked replacement cannot be applied, and the plan is what tells how to settle it.
        if guarded && change.action.destroys() && !change.blocked && change.deposed.is_none() {
            return Err(Diagnostic::error(format!(
                "{address} would be destroyed, but has `prevent_destroy`"
            ))
            .detail(replacement_cause(&change.replace_paths))
            .help("Undo what causes it, or remove `prevent_destroy` if the object may go.")
            .into());
        }
        Ok(())
    }

    pub(super) async fn is_triggered(&self, member: &Member<'_>) -> Result<bool> {
        for trigger in &member.block.lifecycle.replace_triggered_by {
            let key = match &trigger.key {
                None => Some(Key::None),
                Some(expr) => {
                    Key::from_value(&self.run.evaluate(&member.site, |e| e.expr(expr)).await?)
                }
            };
            let key = key.ok_or_else(|| invalid_trigger(trigger, "an invalid instance key"))?;
            let (module, resource) = (member.address.module.clone(), trigger.resource.clone());
            let path = self.run.evaluate(&member.site, |e| trigger.path(e)).await?;
            if self.fires(
                trigger,
                &path,
                Instance {
                    module,
                    resource,
                    key,
                },
            )? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// With no key, `named` stands for every instance.
    fn fires(&self, trigger: &Trigger, path: &Path, named: Instance) -> Result<bool> {
        let changes = self.changes.borrow();
        let onwards = changes
            .range((named.clone(), None)..)
            .map(|(_, change)| change);
        let is_named = |Change { address, .. }: &&Change| {
            (&address.module, &address.resource) == (&named.module, &named.resource)
                && (named.key == Key::None || named.key == address.key)
        };
        let mut changes = onwards.take_while(is_named).peekable();
        match (changes.peek(), path.steps().first()) {
            (None, _) if named.key != Key::None => {
                return Err(invalid_trigger(trigger, "an instance that does not exist").into());
            }
            (Some(change), Some(attribute)) if change.after.child(attribute).is_none() => {
                return Err(invalid_trigger(trigger, "an attribute that does not exist").into());
            }
            _ => {}
        }
        Ok(changes.any(|change| {
            matches!(change.action, Action::Update | Action::Replace(_))
                && !change.blocked
                && (path.is_empty() || change.before.at(path) != change.after.at(path))
        }))
    }
}

fn invalid_trigger(trigger: &Trigger, what: &str) -> Diagnostic {
    Diagnostic::error(format!("`replace_triggered_by` names {what}"))
        .help("Name a resource, or one of its instances or attributes.")
        .at(&trigger.span)
}
