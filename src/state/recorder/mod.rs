//! Records an apply as it goes, so that a crash loses nothing.
//!
//! Each intent and result goes to the [`Ledger`], which keeps the state in memory and the journal
//! on this machine's disk. For a remote state, [`Checkpoints`] pass the news on to the backend.

mod checkpoints;
mod ledger;
mod pace;

use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::session::Session;
use super::{Entry, Intent, IntentAction, Snapshot, State};
use crate::address::{DeposedKey, Instance};
use crate::diagnostic::Result;
use checkpoints::Checkpoints;
use ledger::Ledger;
pub(super) use pace::Pace;

/// A result that no intent follows reaches the disk within this time.
const SYNC_INTERVAL: Duration = Duration::from_millis(250);

/// The owner of a run's journal. Dropping it without [`finish`](Self::finish) leaves the journal
/// for the next run to read.
pub struct Recorder {
    session: Arc<Session>,
    ledger: Arc<Ledger>,
    checkpoints: Option<Checkpoints>,
    /// Stops the background tasks when it is dropped.
    running: DropGuard,
    syncing: JoinHandle<()>,
}

/// An apply call that is yet to be made. The provider layer makes no such call without one, and
/// only a [`Recorder`] gives one out.
pub struct PendingCall<'a> {
    recorder: &'a Recorder,
    address: &'a Instance,
    deposed: Option<&'a DeposedKey>,
    hint: Option<String>,
}

impl Recorder {
    /// `base` has the lineage and serial of `stored`.
    pub(super) fn start(session: Arc<Session>, stored: &Snapshot, base: State) -> Self {
        let ledger = Arc::new(Ledger::new(session.clone(), stored, base));
        let stop = CancellationToken::new();
        let start = |pace| Checkpoints::start(session.clone(), ledger.clone(), pace, stop.clone());
        Self {
            checkpoints: session.store.pace.map(start),
            syncing: tokio::spawn(keep_syncing(ledger.clone(), stop.clone())),
            running: stop.drop_guard(),
            session,
            ledger,
        }
    }

    /// Prepares a call on one object. `hint` is its likely import ID, and must not be a secret.
    pub fn call<'a>(
        &'a self,
        address: &'a Instance,
        deposed: Option<&'a DeposedKey>,
        hint: Option<String>,
    ) -> PendingCall<'a> {
        PendingCall {
            recorder: self,
            address,
            deposed,
            hint,
        }
    }

    /// Stores an instance's whole new entry, in answer to the call on `deposed`, if any. It
    /// survives a kill on return, unless the journal has failed. Then it is still kept for the
    /// backend, and no further call can begin.
    pub fn record(&self, address: &Instance, deposed: Option<&DeposedKey>, entry: Option<Entry>) {
        self.ledger.add_result(address, deposed, entry);
    }

    /// Writes the state, with `edit`'s last changes, and removes the journal.
    pub async fn finish(self, edit: impl FnOnce(&mut State)) -> Result<State> {
        drop(self.running);
        // The task ends by itself, and has no result.
        let _ = self.syncing.await;
        if let Some(checkpoints) = self.checkpoints {
            // One that is under way must not arrive after the final write.
            checkpoints.ended().await;
        }
        let (mut snapshot, _) = self.ledger.snapshot().await;
        edit(&mut snapshot.state);
        let journal = self.ledger.is_used().then(|| self.ledger.id());
        self.session.finish(snapshot, journal).await
    }
}

impl PendingCall<'_> {
    /// Puts the call in flight, durably. After an error the call must not be made.
    pub async fn begin(&self, action: IntentAction) -> Result<()> {
        let recorder = self.recorder;
        if let Some(checkpoints) = &recorder.checkpoints {
            checkpoints.allow_call().await?;
        }
        recorder.session.check_quickly()?;
        let intent = Intent {
            address: self.address.clone(),
            deposed: self.deposed.cloned(),
            action,
            hint: self.hint.clone(),
        };
        let durable = recorder.ledger.add_intent(intent).await;
        if durable.is_err() {
            self.withdraw();
        }
        durable
    }

    /// Takes back `begin`, for a call that was not made after all.
    pub fn withdraw(&self) {
        self.recorder.ledger.withdraw(self.address, self.deposed);
    }
}

async fn keep_syncing(ledger: Arc<Ledger>, stop: CancellationToken) {
    let pause = || stop.run_until_cancelled(tokio::time::sleep(SYNC_INTERVAL));
    while pause().await.is_some() {
        // The ledger remembers a failure, and the next intent reports it.
        let _ = ledger.sync().await;
    }
}

#[cfg(test)]
mod tests;
