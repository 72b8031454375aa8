//! `state mv`, `rm` and `push`

use std::io::Read;
use std::path::Path;

use super::{Force, untracked_lines};
use crate::address::{Instance, Target};
use crate::diagnostic::{Diagnostic, Result};
use crate::platform::file;
use crate::state::{self, Locked, MAX_STATE_BYTES, Snapshot, surgery};
use crate::workflow::backend::{StoreOpener, warn_of_calls_in_flight};
use crate::workflow::{ProjectOptions, Root};

pub struct Editing {
    /// Whether the result is given without being stored.
    pub dry_run: bool,
    pub project: ProjectOptions,
}

/// Gives the old and the new address of each instance.
pub async fn rename(
    root: &Root,
    editing: &Editing,
    from: &Target,
    to: &Target,
) -> Result<Vec<(Instance, Instance)>> {
    edit(root, editing, "state mv", &|it| {
        surgery::rename(it, from, to)
    })
    .await
}

/// Gives the instances that were forgotten.
pub async fn remove(root: &Root, editing: &Editing, addresses: &[Target]) -> Result<Vec<Instance>> {
    edit(root, editing, "state rm", &|it| {
        surgery::remove(it, addresses)
    })
    .await
}

/// Keeps the objects, and forgets only that a call was in flight for them.
pub async fn dismiss_in_flight(
    root: &Root,
    editing: &Editing,
    addresses: &[Target],
) -> Result<Vec<Instance>> {
    edit(root, editing, "state rm", &|it| {
        surgery::dismiss(it, addresses)
    })
    .await
}

async fn edit<T>(
    root: &Root,
    editing: &Editing,
    operation: &str,
    change: &dyn Fn(&mut Snapshot) -> Result<T>,
) -> Result<T> {
    let backend = StoreOpener::of(root, &editing.project);
    let store = backend.store().await?;
    let edited = |mut snapshot: Snapshot| {
        let done = change(&mut snapshot);
        warn_of_calls_in_flight(root, snapshot.clone());
        done.map(|done| (snapshot, done))
    };
    if editing.dry_run {
        return Ok(edited(store.read().await?)?.1);
    }
    let write = async |locked: &Locked| {
        let (snapshot, done) = edited(locked.read().await?)?;
        locked.write_snapshot(snapshot).await.map(|_| done)
    };
    backend.locking(&store, operation, write).await
}

/// Where the state to push comes from.
pub enum Pushed<'a> {
    File(&'a Path),
    Stdin(&'a mut dyn Read),
}

/// Gives the serial that the state then has.
pub async fn push(
    root: &Root,
    options: &ProjectOptions,
    pushed: Pushed<'_>,
    force: Force,
) -> Result<u64> {
    let pushed = load(root, pushed)?;
    let backend = StoreOpener::of(root, options);
    let store = backend.store().await?;
    let push = async |locked: &Locked| {
        // If the stored state cannot be read, the push says so or, when forced, replaces it.
        let before = locked
            .read()
            .await
            .map(|it| warn_of_calls_in_flight(root, it));
        let stored = locked.push(pushed, force == Force::Yes).await?;
        Ok((
            untracked_lines(&before.unwrap_or_default(), &stored),
            stored.serial,
        ))
    };
    let (lost, serial) = backend.locking(&store, "state push", push).await?;
    if !lost.is_empty() {
        let warning = Diagnostic::warning("The pushed state does not track these objects")
            .detail(lost.trim_end())
            .help("`reconcile state history` lists the state that did.");
        root.observer().warnings(&[warning]);
    }
    Ok(serial)
}

fn load(root: &Root, pushed: Pushed) -> Result<Snapshot> {
    let (name, bytes) = match pushed {
        Pushed::Stdin(stream) => ("stdin".into(), file::read_stream(stream, MAX_STATE_BYTES)),
        Pushed::File(path) => {
            let path = root.dir.resolve(path);
            (
                path.display().to_string(),
                file::read(&path, MAX_STATE_BYTES),
            )
        }
    };
    let unreadable = |error| Diagnostic::error(format!("Cannot read {name}")).detail(error);
    let bytes = bytes.map_err(unreadable)?;
    let snapshot = state::parse_file(&name, &bytes)?;
    if snapshot == Snapshot::default() {
        // Most likely what a command that failed has left.
        let error = Diagnostic::error(format!("There is no state in {name}"));
        return Err(error
            .help("To forget every object, run `reconcile state rollback 0`.")
            .into());
    }
    Ok(snapshot)
}
