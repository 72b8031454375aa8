//! Works out the backend from the block, the flags and what the folder last used, and never lets a
//! change of backend leave a state behind unnoticed.

use std::sync::Arc;

use clap::Args;

use super::args::ProjectArgs;
use super::context::Context;
use crate::config::{self, Inputs, Module};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::state::{BackendSettings, Binding, DEFAULT_WORKSPACE, Locked, Snapshot, State, Store};
use crate::value::Fields;

#[derive(Args)]
pub struct RebindArgs {
    /// Use the backend as it is configured now, whatever was used before
    #[arg(long, conflicts_with = "migrate_state")]
    reconfigure: bool,
    /// Copy every workspace's state from the backend that was used before
    #[arg(long)]
    migrate_state: bool,
}

/// What the folder last used, and what it is to use now.
pub struct Bindings<'a> {
    context: &'a Context,
    before: Binding,
    now: Binding,
    /// The `--backend-config` of this command, unless it is to be remembered.
    passing: Fields,
    span: Option<Span>,
}

impl Context {
    pub fn bindings(
        &self,
        root: &Arc<Module>,
        inputs: &Inputs,
        args: &ProjectArgs,
    ) -> Result<Bindings<'_>> {
        Bindings::declared(self, root, inputs, args)?.recall()
    }

    /// For `init`: makes the backend and its `--backend-config` the ones that later commands use.
    pub async fn bind(
        &self,
        root: &Arc<Module>,
        inputs: &Inputs,
        args: &ProjectArgs,
        how: &RebindArgs,
    ) -> Result<State> {
        let mut bindings = Bindings::declared(self, root, inputs, args)?;
        if !how.reconfigure {
            bindings = bindings.recall()?;
        }
        if !bindings.passing.is_empty() {
            bindings.now.flags = std::mem::take(&mut bindings.passing);
        }
        let workspace = self.workspace()?;
        if how.migrate_state {
            bindings.migrate(args).await?;
        } else if !how.reconfigure {
            bindings.check_nothing_is_left_behind(&workspace).await?;
        }
        let store = bindings.open(&bindings.now, &workspace).await?;
        let snapshot = store.read().await?;
        if how.reconfigure || bindings.before != bindings.now {
            bindings.now.save(&self.install()?.data_dir)?;
        }
        Ok(self.recovered(snapshot))
    }
}

impl<'a> Bindings<'a> {
    fn declared(
        context: &'a Context,
        root: &Arc<Module>,
        inputs: &Inputs,
        args: &ProjectArgs,
    ) -> Result<Self> {
        let (backend, workspace) = (root.backend.as_ref(), context.workspace()?);
        let arguments = |body, flags| -> Result<Fields> {
            let object = config::backend_arguments(body, flags, root, inputs, &workspace)?;
            Ok(object.as_fields().cloned().unwrap_or_default())
        };
        let mut now = Binding::default();
        if let Some(backend) = backend {
            (now.kind, now.block) = (backend.kind.clone(), arguments(Some(&backend.body), &[])?);
        }
        Ok(Self {
            context,
            before: Binding::default(),
            now,
            passing: arguments(None, &args.backend_config)?,
            span: backend.map(|backend| backend.span.clone()),
        })
    }

    fn recall(mut self) -> Result<Self> {
        self.before = Binding::load(&self.context.install()?.data_dir, &self.now.block)?;
        if self.before.kind == self.now.kind {
            self.now.flags = self.before.flags.clone();
        }
        Ok(self)
    }

    pub async fn store(&self, workspace: &str) -> Result<Store> {
        let store = self.open(&self.now, workspace).await?;
        if self.before != self.now {
            self.check_nothing_is_left_behind(workspace).await?;
            // Only a backend that works is worth remembering, and a read-only folder is no fault.
            if store.read().await.is_ok() {
                let _ = self.now.save(&self.context.install()?.data_dir);
            }
        }
        Ok(store)
    }

    async fn open(&self, binding: &Binding, workspace: &str) -> Result<Store> {
        let none = Fields::new();
        let passing = if binding.kind == self.now.kind {
            &self.passing
        } else {
            &none
        };
        let span = self.span.clone().filter(|_| *binding == self.now);
        let settings = BackendSettings {
            span,
            ..binding.settings(passing)
        };
        Store::open(settings, workspace, &self.context.env).await
    }

    /// The old store and what it holds, unless it is empty or is the new one too.
    async fn left_in(&self, workspace: &str, new: &Store) -> Result<Option<(Store, Snapshot)>> {
        let old = self.open(&self.before, workspace).await?;
        if old.is_same_place(new) {
            return Ok(None);
        }
        let snapshot = old.read().await?;
        let is_empty = snapshot.state.instances.is_empty() && snapshot.in_flight.is_empty();
        Ok((!is_empty).then_some((old, snapshot)))
    }

    async fn check_nothing_is_left_behind(&self, selected: &str) -> Result<()> {
        for workspace in std::collections::BTreeSet::from([selected, DEFAULT_WORKSPACE]) {
            let new = self.open(&self.now, workspace).await?;
            let detail = match self.left_in(workspace, &new).await {
                Ok(None) => continue,
                Ok(Some((old, Snapshot { state, .. }))) => {
                    let there = new.read().await?.state;
                    if there.lineage == state.lineage && there.serial >= state.serial {
                        continue;
                    }
                    let (old, new) = (old.location(), new.location());
                    format!(
                        "This folder last used the state at {old}, and that state is not at {new}."
                    )
                }
                Err(errors) => {
                    format!("The one that this folder last used may hold a state. {errors}")
                }
            };
            let mut error = Diagnostic::error("The backend has changed").detail(detail).help(
                "To copy the state over, run `reconcile init --migrate-state`. To leave it where it is, \
                 run `reconcile init --reconfigure`. Give either any `--backend-config` that applies.",
            );
            error.span = self.span.clone();
            return Err(error.near_secret().into());
        }
        Ok(())
    }

    async fn migrate(&self, args: &ProjectArgs) -> Result<()> {
        let context = self.context;
        for workspace in self
            .open(&self.before, DEFAULT_WORKSPACE)
            .await?
            .workspaces()
            .await?
        {
            let new = self.open(&self.now, &workspace).await?;
            let Some((old, _)) = self.left_in(&workspace, &new).await? else {
                continue;
            };
            let copy = async |from: &Locked| {
                let snapshot = from.read().await?;
                let push = async |to: &Locked| copy_into(to, snapshot, &new).await;
                context.locking(&new, "init", args, push).await
            };
            let (from, to) = (old.location(), new.location());
            context.locking(&old, "init", args, copy).await?;
            context.console.tell(&format!(
                "Copied the state from {from} to {to}. Remove the old one once nobody uses it.\n"
            ));
        }
        Ok(())
    }
}

/// Replaces a state of another lineage only if that tracks nothing.
async fn copy_into(locked: &Locked, snapshot: Snapshot, store: &Store) -> Result<()> {
    let there = locked.read().await?.state;
    let is_older = there.lineage == snapshot.state.lineage && there.serial <= snapshot.state.serial;
    if !there.instances.is_empty() && !is_older {
        let error = Diagnostic::error(format!(
            "There is already another state at {}",
            store.location()
        ));
        return Err(error
            .help("To use that one, run `reconcile init --reconfigure`.")
            .into());
    }
    locked
        .push(snapshot, there.instances.is_empty())
        .await
        .map(drop)
}
