//! Writing a state, which takes a held lock. The rules of lineage and serial are kept here.

use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::backend::HeldLock;
use super::format::Stamp;
use super::session::{Session, lineage_or_new, source};
use super::store::Loaded;
use super::{Recorder, Snapshot, State, Store};
use crate::diagnostic::{Diagnostic, Result};

#[must_use = "a remote lock stays until it is unlocked"]
pub struct Locked(Arc<Session>);

impl Locked {
    pub(super) fn new(store: Store, hold: Box<dyn HeldLock>, interrupt: CancellationToken) -> Self {
        Self(Arc::new(Session::new(store, hold, interrupt)))
    }

    pub async fn read(&self) -> Result<Snapshot> {
        Ok(self.0.known().await?.loaded.view.clone())
    }

    /// Stores a changed copy of what `read` gave, and returns it with its new lineage and serial.
    /// Nothing is written if nothing changed. Calls stay in flight unless the change settles them.
    pub async fn write(&self, state: State) -> Result<State> {
        let in_flight = self.0.known().await?.loaded.view.still_in_flight(&state);
        self.write_snapshot(Snapshot { state, in_flight }).await
    }

    /// Like `write`, and the caller says what is in flight.
    pub async fn write_snapshot(&self, next: Snapshot) -> Result<State> {
        self.0.known().await?.check_descent(&next.state)?;
        self.0.finish(next, None).await
    }

    /// Starts to record changes on top of `base`, a copy of what `read` gave that may be refreshed.
    pub async fn record(&self, mut base: State) -> Result<Recorder> {
        let mut stored = self.read().await?;
        self.0.known().await?.check_descent(&base)?;
        // The plan may have waited for its approval long enough for someone to force the lock.
        self.0.confirm().await?;
        // An old journal is folded in before a new one starts, and none holds observed objects.
        stored.state.observed = base.observed.clone();
        stored.state = self.0.finish(stored.clone(), None).await?;
        base.serial = stored.state.serial;
        base.lineage = lineage_or_new(&stored.state.lineage);
        Ok(Recorder::start(self.0.clone(), &stored, base))
    }

    /// The objects that a [`Recorder`] was given and that the backend does not hold.
    pub fn unstored(&self) -> State {
        self.0.backlog.objects()
    }

    /// For a process that is about to exit in the middle of an apply. Waits up to `patience` for a
    /// checkpoint, and gives the objects that are still kept nowhere as lasting as the state.
    pub async fn flush(&self, patience: Duration) -> State {
        let backlog = &self.0.backlog;
        if self.0.store.pace.is_some() {
            // Whatever was not stored in time is in the result.
            let _ = tokio::time::timeout(patience, backlog.until_stored()).await;
        } else if !backlog.journal_failed() {
            return State::default();
        }
        backlog.objects()
    }

    /// Replaces the state with one from elsewhere. Unless forced, it must be a later serial of the
    /// same lineage. When forced, even a damaged state is replaced.
    pub async fn push(&self, mut next: Snapshot, force: bool) -> Result<State> {
        let session = &self.0;
        let mut known = match session.known().await {
            Ok(known) => known,
            Err(error) if force => return session.replace_damaged(next, error).await,
            Err(error) => return Err(error),
        };
        let Loaded {
            view,
            stamp,
            recovered,
            ..
        } = &known.loaded;
        let same =
            view.state.lineage == next.state.lineage && view.state.has_same_content(&next.state);
        if !force {
            check_push(stamp, &next.state, same)?;
        }
        if same && recovered.is_none() && !stamp.lineage.is_empty() {
            return Ok(view.state.clone());
        }
        for intent in view.still_in_flight(&next.state) {
            if !next.in_flight.contains(&intent) {
                next.in_flight.push(intent);
            }
        }
        next.state.serial = next.state.serial.max(view.state.serial.saturating_add(1));
        let source = recovered.as_deref().map(|id| source(id, true));
        let state = session.put(&mut known.loaded, next, source).await?;
        session.remove_journal()?;
        Ok(state)
    }

    /// Removes the workspace: its state, journal and history.
    pub async fn delete(&self) -> Result<()> {
        self.0.check().await?;
        self.0.hold.delete().await?;
        self.0.store.history().clear();
        self.0.remove_journal()
    }

    pub async fn unlock(self) -> Result<()> {
        self.0.hold.release().await
    }
}

/// Terraform's rules for `state push`. `same` says that the content is what is there already.
fn check_push(stored: &Stamp, pushed: &State, same: bool) -> Result<()> {
    let (theirs, ours) = (stored.serial, pushed.serial);
    let why = if stored.lineage.is_empty() {
        return Ok(());
    } else if stored.lineage != pushed.lineage {
        format!(
            "Its lineage is {:?}, and the stored state's is {:?}.",
            pushed.lineage, stored.lineage
        )
    } else if ours < theirs {
        format!("It has serial {ours}, and the stored state has the later serial {theirs}.")
    } else if ours == theirs && !same {
        format!("It differs from the stored state, yet both have serial {ours}.")
    } else {
        return Ok(());
    };
    let error = Diagnostic::error("The pushed state does not follow from the stored one");
    Err(error
        .detail(why)
        .help("To replace the stored state anyway, pass `--force`.")
        .into())
}
