//! The commands that read or edit the state alone, and call no provider.

mod edit;
mod history;

use super::backend::{StoreOpener, warn_of_calls_in_flight};
use super::{Approval, ProjectOptions, Root};
use crate::diagnostic::Result;
use crate::state::{self, State, surgery};

pub use edit::{Editing, Pushed, dismiss_in_flight, push, remove, rename};
pub use history::{Copies, RollbackStep, history, rollback};

/// Whether a command goes on although objects would then no longer be tracked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Force {
    No,
    Yes,
}

impl From<bool> for Force {
    fn from(is_forced: bool) -> Self {
        if is_forced { Self::Yes } else { Self::No }
    }
}

/// The selected workspace's state. It is read without the lock.
pub async fn read(root: &Root, options: &ProjectOptions) -> Result<State> {
    let store = StoreOpener::of(root, options).store().await?;
    Ok(warn_of_calls_in_flight(root, store.read().await?))
}

/// The text of the state file, or `None` if there is no state.
pub async fn pull(root: &Root, options: &ProjectOptions) -> Result<Option<String>> {
    let snapshot = StoreOpener::of(root, options).store().await?.read().await?;
    let text = state::print_snapshot(&snapshot);
    Ok((warn_of_calls_in_flight(root, snapshot) != State::default()).then_some(text))
}

/// Gives the location of the state that was unlocked.
pub async fn force_unlock(
    root: &Root,
    options: &ProjectOptions,
    id: &str,
    approval: Approval<'_>,
) -> Result<String> {
    let store = StoreOpener::of(root, options).store().await?;
    let location = store.location();
    let question = format!(
        "Unlock {location}? If that run is still alive, two could then change the same objects."
    );
    approval.obtain(&question).await?;
    store.force_unlock(id).await?;
    Ok(location)
}

/// An indented line for each object that `current` tracks and `next` does not.
pub(super) fn untracked_lines(current: &State, next: &State) -> String {
    let lines = surgery::untracked(current, next)
        .into_iter()
        .map(|object| match object {
            (address, Some(key)) => format!("  {address} (deposed {key})\n"),
            (address, None) => format!("  {address}\n"),
        });
    lines.collect()
}
