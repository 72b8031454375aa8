//! Opens the backend that a folder is configured with, and never lets a change of backend leave a
//! state behind unnoticed.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::backend::Environment;
use super::store::WarningListener;
use super::surgery::untracked;
use super::{BackendSettings, Binding, DEFAULT_WORKSPACE, Locked, Snapshot, State, Store};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::platform::WorkingDir;
use crate::value::Fields;

/// The root module's folder, with what it takes to open its backend.
pub struct Folder<'a> {
    pub working_dir: &'a WorkingDir,
    /// Where the backend that was last used is recorded.
    pub data_dir: &'a Path,
    pub env: &'a Environment,
    pub on_warning: Arc<WarningListener>,
}

/// The backend that the configuration and the command line ask for.
pub struct Declared {
    pub binding: Binding,
    /// The `--backend-config` of this command.
    pub flags: Fields,
    /// Of the `backend` block, if there is one.
    pub span: Option<Span>,
}

/// What `init` does if the backend is not the one that the folder last used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnChange {
    /// Fails if the old backend has a state that the new one lacks.
    Check,
    /// Does not look at the old backend.
    Reconfigure,
    /// Copies every workspace's state to the new backend.
    Migrate,
}

/// What copying a state needs.
pub struct Copying<'a> {
    pub lock_timeout: Duration,
    pub interrupt: &'a CancellationToken,
    /// Is told the old and the new location of each state that was copied.
    pub copied: &'a dyn Fn(&str, &str),
}

/// The backend that the folder last used, and the one that it is to use now.
pub struct Rebinding<'a> {
    folder: Folder<'a>,
    before: Binding,
    now: Binding,
    /// The `--backend-config` of this command, unless it is to be remembered.
    command_flags: Fields,
    span: Option<Span>,
}

impl<'a> Rebinding<'a> {
    pub fn new(folder: Folder<'a>, declared: Declared) -> Self {
        Self {
            folder,
            before: Binding::default(),
            now: declared.binding,
            command_flags: declared.flags,
            span: declared.span,
        }
    }

    /// For `init`: makes the backend and its `--backend-config` the ones that later commands use.
    /// Gives the workspace's state.
    pub async fn bind(
        mut self,
        workspace: &str,
        on_change: OnChange,
        copying: &Copying<'_>,
    ) -> Result<Snapshot> {
        if on_change != OnChange::Reconfigure {
            self.recall()?;
        }
        if !self.command_flags.is_empty() {
            self.now.flags = std::mem::take(&mut self.command_flags);
        }
        let has_changed = self.before != self.now;
        match on_change {
            OnChange::Migrate => self.migrate(copying).await?,
            OnChange::Check if has_changed => self.check_nothing_is_left_behind(workspace).await?,
            OnChange::Check | OnChange::Reconfigure => {}
        }
        let snapshot = self.open(&self.now, workspace).await?.read().await?;
        if on_change == OnChange::Reconfigure || has_changed {
            self.now.save(self.folder.data_dir)?;
        }
        Ok(snapshot)
    }

    fn recall(&mut self) -> Result<()> {
        self.before = Binding::load(self.folder.data_dir, &self.now.block)?;
        if self.before.kind == self.now.kind {
            self.now.flags = self.before.flags.clone();
        }
        Ok(())
    }

    /// For every command but `init`.
    pub async fn store(mut self, workspace: &str) -> Result<Store> {
        self.recall()?;
        let store = self.open(&self.now, workspace).await?;
        if self.before != self.now {
            self.check_nothing_is_left_behind(workspace).await?;
            // Only a backend that works is worth remembering, and a read-only folder is no fault.
            if store.read().await.is_ok() {
                let _ = self.now.save(self.folder.data_dir);
            }
        }
        Ok(store)
    }

    async fn open(&self, binding: &Binding, workspace: &str) -> Result<Store> {
        let none = Fields::new();
        let flags = if binding.kind == self.now.kind {
            &self.command_flags
        } else {
            &none
        };
        let span = self.span.clone().filter(|_| *binding == self.now);
        let settings = BackendSettings {
            span,
            ..binding.settings(flags)
        };
        let store = Store::open(
            self.folder.working_dir,
            settings,
            workspace,
            self.folder.env,
        )
        .await?;
        if *binding == self.now {
            Ok(store.on_warning(self.folder.on_warning.clone()))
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

    async fn migrate(&self, copying: &Copying<'_>) -> Result<()> {
        let (timeout, interrupt) = (copying.lock_timeout, copying.interrupt);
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
                new.with_lock("init", timeout, interrupt, push).await
            };
            old.with_lock("init", timeout, interrupt, copy).await?;
            (copying.copied)(&old.location(), &new.location());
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
