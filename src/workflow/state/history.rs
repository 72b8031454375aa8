//! `state history` and `rollback`

use std::path::PathBuf;

use super::untracked_lines;
use crate::diagnostic::Result;
use crate::state::{Locked, Revision, Snapshot, State, surgery};
use crate::workflow::backend::{StoreOpener, warn_of_calls_in_flight};
use crate::workflow::{Approval, ProjectOptions, Root};

/// The earlier serials that this machine keeps.
pub struct Copies {
    pub folder: PathBuf,
    pub revisions: Vec<Revision>,
    /// Its error does not fail the listing, since a state that is damaged or gone is when the copies
    /// are needed most.
    pub current: Result<State>,
}

pub async fn history(root: &Root, options: &ProjectOptions) -> Result<Copies> {
    let store = StoreOpener::of(root, options).store().await?;
    let current = store
        .read()
        .await
        .map(|it| warn_of_calls_in_flight(root, it));
    let history = store.history();
    Ok(Copies {
        folder: history.dir().to_owned(),
        revisions: history.revisions()?,
        current,
    })
}

pub enum RollbackStep<'a> {
    NothingToDo,
    /// Comes before the approval. It has a line for each object that would no longer be tracked.
    WouldForget(&'a str),
    /// The earlier state was stored under this new serial.
    Restored(u64),
}

pub async fn rollback(
    root: &Root,
    options: &ProjectOptions,
    serial: u64,
    approval: Approval<'_>,
    show: &dyn Fn(RollbackStep) -> Result<()>,
) -> Result<()> {
    let backend = StoreOpener::of(root, options);
    let store = backend.store().await?;
    let roll_back = async |locked: &Locked| {
        let snapshot = locked.read().await?;
        // Going back tells nothing of what became of these calls.
        let in_flight = snapshot.in_flight.clone();
        let current = warn_of_calls_in_flight(root, snapshot);
        let earlier = store.history().state_at(&current.lineage, serial)?;
        if earlier.has_same_content(&current) {
            return show(RollbackStep::NothingToDo);
        }
        show(RollbackStep::WouldForget(&untracked_lines(
            &current, &earlier,
        )))?;
        approval
            .obtain(&format!("Roll back to serial {serial}?"))
            .await?;
        let state = surgery::rolled_back(&current, earlier);
        let stored = locked.write_snapshot(Snapshot { state, in_flight }).await?;
        show(RollbackStep::Restored(stored.serial))
    };
    backend.locking(&store, "state rollback", roll_back).await
}
