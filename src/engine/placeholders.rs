//! Keeps the placeholders of generated blocks out of live objects and out of the state.

use super::run::ResourceInstance;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::eval;
use crate::generate::placeholder::{self, TOKEN};
use crate::plan::{Action, Change};
use crate::schema::IgnoreChanges;
use crate::value::{Path, Value};

/// Unless it is ignored, a placeholder would be planned, or adopted as an assumed value.
pub fn check_ignored(instance: &ResourceInstance, config: &Value) -> Result<()> {
    let ignore = &instance.block.lifecycle.ignore_changes;
    let found = placeholder::find(config).into_iter();
    let exposed = found.filter(|path| !is_ignored(ignore, config, path));
    refuse(
        exposed,
        "It is not in `ignore_changes`, so it would be taken for the real value.",
    )
}

/// The path to a secret stops short of its keys, each of which may be ignored by itself.
fn is_ignored(ignore: &IgnoreChanges, config: &Value, path: &Path) -> bool {
    let parts = config.at(path).into_iter().flat_map(Value::steps);
    let mut inside = parts
        .filter(|(_, part)| placeholder::holds_any(part))
        .peekable();
    ignore.covers(path)
        || (inside.peek().is_some()
            && inside.all(|(step, _)| is_ignored(ignore, config, &path.join(step))))
}

/// `ignore_changes` holds only for an object that exists, and only for parts that it has.
pub fn check_change(instance: &ResourceInstance, config: &Value, change: &Change) -> Result<()> {
    match change.action {
        // A blocked replacement cannot be applied, and the plan is what tells how to settle it.
        Action::Create | Action::Replace(_) if !change.is_blocked() => {
            let mut found = placeholder::find(config);
            found.extend(
                spelt_out(instance)
                    .filter(|path| config.at(path).is_some_and(|v| !placeholder::holds_any(v))),
            );
            refuse(found, "The object would be created with it.")
        }
        Action::Update => {
            let sent = placeholder::find(&for_update(instance, &change.before, config));
            refuse(
                sent,
                "The object has no value to keep there, so it would be written.",
            )
        }
        _ => Ok(()),
    }
}

/// The configuration to send with an update. Providers may read it past the plan.
pub fn for_update(instance: &ResourceInstance, prior: &Value, config: &Value) -> Value {
    let ignore = &instance.block.lifecycle.ignore_changes;
    if placeholder::holds_any(config) {
        ignore.apply(&instance.schema.block, prior, config)
    } else {
        config.clone()
    }
}

/// The ignored numbers and flags whose expression says that they are placeholders.
fn spelt_out<'a>(instance: &'a ResourceInstance) -> impl Iterator<Item = Path> + 'a {
    let paths = match &instance.block.lifecycle.ignore_changes {
        IgnoreChanges::Paths(paths) => paths.as_slice(),
        _ => &[],
    };
    let says_so = |path: &&Path| {
        eval::locate(&instance.block.body, path).is_some_and(|span| span.text().contains(TOKEN))
    };
    paths.iter().filter(says_so).cloned()
}

fn refuse(paths: impl IntoIterator<Item = Path>, consequence: &str) -> Result<()> {
    let error = |path: Path| {
        Diagnostic::error(format!("`{path}` is still a placeholder"))
            .detail(consequence)
            .help("Put the real value there.")
            .on_path(path)
    };
    paths.into_iter().map(error).collect::<Diagnostics>().or(())
}
