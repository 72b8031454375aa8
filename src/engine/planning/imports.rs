//! Keeps track of the objects that are to be adopted, and of the mistakes among them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::{Claim, Lookup, Planner, Wanted};
use crate::address::{ConfigResource, Instance, Mode};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::{block, blocks, import_target};
use crate::plan::{Change, Origin};

pub fn check_import_targets(config: &Config) -> Result<()> {
    let mut errors = Diagnostics::default();
    for (path, module) in &config.modules {
        for import in &module.imports {
            let target = import_target(path, import);
            if block(config, &target).is_none() {
                errors.push(undeclared(config, &target).at(&import.span));
            }
        }
    }
    errors.or(())
}

fn undeclared(config: &Config, target: &ConfigResource) -> Diagnostic {
    let error = Diagnostic::error(format!("{target} has no resource block to import into"));
    let known = blocks(config).filter(|(other, _)| {
        other.resource.name == target.resource.name
            || other.resource.type_name == target.resource.type_name
    });
    let help =
        "Write a block, or run `reconcile import --generate-config-out=FILE` to have it written.";
    let mut error = error.suggest(
        &target.to_string(),
        known.map(|(address, _)| address.to_string()),
    );
    error.help = Some(
        error
            .help
            .map_or(help.to_owned(), |guess| format!("{guess}\n{help}")),
    );
    error
}

impl Planner<'_> {
    /// Notes an object to adopt. False if there is nothing left to do for it.
    pub(super) fn want(&self, wanted: Wanted) -> Result<bool> {
        let address = wanted.address.clone();
        let stored = self.state.borrow().current(&address).is_some()
            || self.live.borrow().contains_key(&address);
        if stored && wanted.claim == Claim::Command {
            let help = "To repair its adoption use --again. To adopt another object there, first run `reconcile state rm` on it.";
            return Err(Diagnostic::error(format!("{address} is already in state"))
                .help(help)
                .into());
        }
        if stored && !self.request.again.contains(&address) {
            return Ok(false);
        }
        match self.wanted.borrow_mut().entry(address) {
            Entry::Vacant(slot) => {
                slot.insert((wanted, None));
                Ok(true)
            }
            Entry::Occupied(first) => match &first.get().0 {
                // With no ID of its own, the command line means the one that is written down.
                Wanted {
                    claim: Claim::Command,
                    lookup: Lookup::Derive,
                    ..
                } => {
                    first.into_mut().0 = wanted;
                    Ok(true)
                }
                Wanted {
                    claim: Claim::Command,
                    ..
                } if wanted.claim != Claim::Observe => Ok(false),
                first => {
                    let other = first
                        .span
                        .as_ref()
                        .map_or("the command line".to_owned(), ToString::to_string);
                    let mut error =
                        Diagnostic::error(format!("{} is imported twice", first.address));
                    error.span = wanted.span;
                    Err(error
                        .help(format!("Remove this import or the one at {other}."))
                        .into())
                }
            },
        }
    }

    /// Reads the objects ahead of their turn to be planned.
    pub(super) async fn fetch_imports(&self, block: &ConfigResource) -> Result<()> {
        let mut pending = Vec::new();
        for wanted in self.run.evaluate_imports(block).await? {
            if self.covers(&wanted.address) && self.want(wanted.clone())? {
                pending.push(wanted);
            }
        }
        let Some(provider) = self.run.engine.plain_provider(block) else {
            return Ok(());
        };
        let job = async |wanted: Wanted| {
            if matches!(wanted.lookup, Lookup::Key(_)) {
                let ops = self.run.operations(&provider, &wanted.address).await;
                let ops = ops.map_err(|errors| self.run.engine.blame(&wanted.address, errors))?;
                let object = self.run.fetch(&wanted, &ops).await?;
                self.wanted
                    .borrow_mut()
                    .insert(wanted.address.clone(), (wanted, Some(object)));
            }
            Ok(())
        };
        self.run.each(pending, job).await.map(drop)
    }

    /// An import that no instance took is an error, unless other projects share it.
    pub(super) fn unclaimed_imports(&self) -> Result<Vec<Instance>> {
        let config = &self.run.engine.config;
        let mut left: Vec<Wanted> = self
            .wanted
            .take()
            .into_values()
            .map(|(wanted, _)| wanted)
            .collect();
        left.sort_by(|a, b| a.address.cmp(&b.address));
        let (mut skipped, mut errors) = (Vec::new(), Diagnostics::default());
        for Wanted {
            address,
            claim,
            span,
            ..
        } in left.into_iter().filter(|w| self.covers(&w.address))
        {
            let error = match (claim, block(config, &address.config())) {
                (Claim::Listed | Claim::Observe, _) => {
                    skipped.push(address);
                    continue;
                }
                (_, None) => undeclared(config, &address.config()),
                (_, Some(_)) => Diagnostic::error(format!(
                    "{address} is not an instance of its block"
                ))
                .help(
                    "Check the key against the `count` or `for_each` of the block and its modules.",
                ),
            };
            errors.push(Diagnostic { span, ..error });
        }
        errors.or(skipped)
    }

    /// Two addresses for one object would fight over it, and destroying either destroys both.
    pub(super) fn warn_of_shared_objects(&self) {
        let changes = self.changes.borrow();
        if !changes.values().any(Change::is_import) {
            return;
        }
        let mut owners: HashMap<_, &Change> = HashMap::new();
        for change in changes
            .values()
            .filter(|c| c.deposed.is_none() && c.address.resource.mode == Mode::Managed)
        {
            let id = match &change.origin {
                Origin::ImportedById(id) => Some(id),
                Origin::Stored => change.before.get("id"),
                _ => None,
            };
            let identity = change
                .before_identity
                .as_ref()
                .filter(|i| i.children().any(|part| !part.is_null()));
            let names = id
                .into_iter()
                .chain(identity)
                .filter(|name| !name.is_null());
            let rivals = names.filter_map(|name| {
                owners.insert(
                    (&change.provider, &change.address.resource.type_name, name),
                    change,
                )
            });
            if let Some(rival) = rivals
                .filter(|rival| rival.is_import() || change.is_import())
                .last()
            {
                let summary = format!(
                    "{} and {} are the same object",
                    rival.address, change.address
                );
                let warning = Diagnostic::warning(summary)
                    .detail(
                        "Each would undo the other's changes, and destroying either destroys both.",
                    )
                    .help("Import it at one address only.");
                self.run.engine.warn(warning);
            }
        }
    }
}
