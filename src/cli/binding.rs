//! Works out the backend from the block, the flags and what the folder last used, and never lets a
//! change of backend leave a state behind unnoticed.

use std::collections::BTreeSet;
use std::sync::Arc;

use clap::Args;

use super::args::ProjectArgs;
use super::context::Context;
use crate::config::{self, Inputs, Module};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::state::surgery::untracked;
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
        } else if !how.reconfigure && bindings.before != bindings.now {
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
        let store = Store::open(settings, workspace, &self.context.env).await?;
        if *binding == self.now {
            Ok(self.context.show_warnings_of(store))
        } else {
            Ok(store)
        }
    }

    async fn old_workspaces(&self) -> Result<BTreeSet<String>> {
        let old = self.open(&self.before, DEFAULT_WORKSPACE).await?;
        old.workspaces().await
    }

    /// Where the workspace's state was, if it holds anything that `new` lacks.
    async fn left_in(&self, workspace: &str, new: Option<&Store>) -> Result<Option<String>> {
        let old = self.open(&self.before, workspace).await?;
        if new.is_some_and(|new| old.is_same_place(new)) {
            return Ok(None);
        }
        let left = old.read().await?;
        if is_blank(&left) {
            return Ok(None);
        }
        let arrived = match new {
            Some(new) => follows(&new.read().await?.state, &left.state),
            None => false,
        };
        Ok((!arrived).then(|| old.location()))
    }

    /// Looks at every workspace, since the old backend is forgotten once this passes.
    async fn check_nothing_is_left_behind(&self, selected: &str) -> Result<()> {
        // Settings that are wrong are better reported as such.
        self.open(&self.now, selected).await?;
        // Credentials may be good for one state and not for listing.
        let mut workspaces = self.old_workspaces().await.unwrap_or_default();
        workspaces.extend([selected, DEFAULT_WORKSPACE].map(String::from));
        for workspace in workspaces {
            // The new backend may have no workspaces.
            let new = self.open(&self.now, &workspace).await.ok();
            let detail = match self.left_in(&workspace, new.as_ref()).await {
                Ok(None) => continue,
                Ok(Some(old)) => format!(
                    "This folder last used the state at {old}, and that state is not at {}.",
                    new.map_or("the new backend".into(), |new| new.location())
                ),
                Err(errors) => format!(
                    "The one that this folder last used may hold a state that the new one lacks. {errors}"
                ),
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
        for workspace in self.old_workspaces().await? {
            let new = self.open(&self.now, &workspace).await?;
            // This also spares one state that has two names from being locked twice.
            if self.left_in(&workspace, Some(&new)).await?.is_none() {
                continue;
            }
            let old = self.open(&self.before, &workspace).await?;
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

/// Outputs count, because other projects read them.
fn is_blank(Snapshot { state, in_flight }: &Snapshot) -> bool {
    state.instances.is_empty() && state.outputs.is_empty() && in_flight.is_empty()
}

/// Whether `state` is `earlier`, or a later serial of it.
fn follows(state: &State, earlier: &State) -> bool {
    let tracks_the_same = || untracked(earlier, state).is_empty();
    state.lineage == earlier.lineage
        && (state.serial > earlier.serial || state.serial == earlier.serial && tracks_the_same())
}

/// Replaces only a blank state, or an earlier serial of the same one.
async fn copy_into(locked: &Locked, snapshot: Snapshot, store: &Store) -> Result<()> {
    let there = locked.read().await?;
    if !is_blank(&there) && !follows(&snapshot.state, &there.state) {
        let summary = format!("There is already another state at {}", store.location());
        let help = "To use that one, run `reconcile init --reconfigure`.";
        return Err(Diagnostic::error(summary).help(help).into());
    }
    locked.push(snapshot, true).await.map(drop)
}
