//! A held lock, and what the backend was last seen to hold. Nobody else's write is overwritten.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use bytes::Bytes;
use tokio::sync::{MappedMutexGuard, Mutex, MutexGuard};
use tokio_util::sync::CancellationToken;

use super::backend::{HeldLock, StoredBytes};
use super::backlog::Backlog;
use super::format::{self, Stamp, wire};
use super::journal::Journal;
use super::store::Loaded;
use super::writer::Writer;
use super::{Snapshot, State, Store, new_id, rescue};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::platform::file;

const RUN_AGAIN: &str = "Run again once no other run is active.";

pub(super) struct Session {
    pub store: Store,
    pub hold: Box<dyn HeldLock>,
    pub interrupt: CancellationToken,
    pub backlog: Backlog,
    /// Read when first needed, so that a damaged state can still be locked and replaced.
    known: Mutex<Option<Known>>,
    /// The lock was lost, or someone else wrote in spite of it.
    overtaken: AtomicBool,
    writer: Writer,
}

pub(super) struct Known {
    pub loaded: Loaded,
    /// The serial when the lock was taken. A state of any serial since then may be written back.
    first_serial: u64,
}

impl Known {
    pub fn check_descent(&self, state: &State) -> Result<()> {
        let stored = &self.loaded.view.state;
        let was_new = state.lineage.is_empty() && state.serial == 0;
        if (state.lineage == stored.lineage || was_new)
            && (self.first_serial..=stored.serial).contains(&state.serial)
        {
            return Ok(());
        }
        let detail = format!(
            "The change was made to serial {} of lineage {:?}, but the state is serial {} of {:?}.",
            state.serial, state.lineage, stored.serial, stored.lineage
        );
        let error = Diagnostic::error("The state has changed since it was read").detail(detail);
        Err(error.help("Plan again.").into())
    }
}

pub fn lineage_or_new(lineage: &str) -> String {
    match lineage {
        "" => new_id(),
        _ => lineage.into(),
    }
}

pub fn source(id: &str, complete: bool) -> wire::Source {
    let id = id.into();
    wire::Source { id, complete }
}

fn is_checkpoint_of(stamp: &Stamp, journal: Option<&wire::Source>) -> bool {
    journal.is_some_and(|journal| stamp.journal == Some(source(&journal.id, false)))
}

impl Session {
    pub fn new(store: Store, hold: Box<dyn HeldLock>, interrupt: CancellationToken) -> Self {
        Self {
            store,
            hold,
            interrupt,
            backlog: Backlog::default(),
            known: Mutex::new(None),
            overtaken: AtomicBool::new(false),
            writer: Writer::default(),
        }
    }

    pub async fn known(&self) -> Result<MappedMutexGuard<'_, Known>> {
        let mut slot = self.known.lock().await;
        let known = match slot.take() {
            Some(known) => known,
            None => {
                let loaded = self.store.load().await?;
                let first_serial = loaded.view.state.serial;
                Known {
                    loaded,
                    first_serial,
                }
            }
        };
        Ok(MutexGuard::map(slot, |slot| slot.insert(known)))
    }

    pub fn journal_path(&self) -> PathBuf {
        self.store.journal_path()
    }

    pub fn is_overtaken(&self) -> bool {
        self.overtaken.load(Ordering::Relaxed)
    }

    /// Fails if the lock is known to be lost, without asking the backend.
    pub fn check_quickly(&self) -> Result<()> {
        self.require(self.hold.seems_held())
    }

    pub async fn check(&self) -> Result<()> {
        self.require(self.hold.seems_held() && self.hold.is_held().await?)
    }

    fn require(&self, held: bool) -> Result<()> {
        if held {
            return Ok(());
        }
        self.overtaken.store(true, Ordering::Relaxed);
        let error = Diagnostic::error("The lock on the state was lost");
        let detail = format!("Another run may now be using {}.", self.store.name());
        Err(error.detail(detail).help(RUN_AGAIN).into())
    }

    /// Fails unless the lock is still ours, and the state still the one that was read.
    pub async fn confirm(&self) -> Result<()> {
        let stamp = &mut self.known().await?.loaded.stamp;
        self.previous(stamp, None).await.map(drop)
    }

    pub async fn checkpoint(&self, mut next: Snapshot, journal: &str) -> Result<()> {
        let loaded = &mut self.known().await?.loaded;
        next.state.serial = loaded.stamp.serial;
        self.put(loaded, next, Some(source(journal, false)))
            .await
            .map(drop)
    }

    /// Writes `next` if it is news, and ends the journal: the run's own, or else a recovered one.
    pub async fn finish(&self, mut next: Snapshot, journal: Option<&str>) -> Result<State> {
        let loaded = &mut self.known().await?.loaded;
        let view = &loaded.view;
        let changed = !view.state.has_same_content(&next.state) || view.in_flight != next.in_flight;
        let source = journal
            .or(loaded.recovered.as_deref())
            .map(|id| source(id, true));
        let checkpointed = is_checkpoint_of(&loaded.stamp, source.as_ref());
        let state = if changed || checkpointed || loaded.recovered.is_some() {
            if !view.state.lineage.is_empty() {
                next.state.lineage = view.state.lineage.clone();
            }
            next.state.serial = view.state.serial.saturating_add(changed.into());
            self.put(loaded, next, source).await?
        } else {
            view.state.clone()
        };
        self.backlog.mark_stored(self.backlog.latest());
        self.remove_journal()?;
        Ok(state)
    }

    pub fn remove_journal(&self) -> Result<()> {
        let path = self.journal_path();
        file::remove_if_present(&path).map_err(|error| {
            let summary = format!("Cannot remove the journal {}", path.display());
            let help = "The state holds all that is in it, so delete it.";
            Diagnostic::error(summary).detail(error).help(help).into()
        })
    }

    /// Stores `next` under its own serial, or under the first free one after that.
    pub async fn put(
        &self,
        loaded: &mut Loaded,
        mut next: Snapshot,
        journal: Option<wire::Source>,
    ) -> Result<State> {
        let is_final = journal.as_ref().is_none_or(|journal| journal.complete);
        let previous = self.previous(&mut loaded.stamp, journal.as_ref()).await;
        next.state.lineage = lineage_or_new(&next.state.lineage);
        let taken = loaded.stamp.serial.max(loaded.highest_used);
        next.state.serial = next.state.serial.max(taken.saturating_add(1));
        let text = Bytes::from(format::write::file(
            &next.state,
            &next.in_flight,
            journal.clone(),
        ));
        let written = async {
            let previous = previous?;
            if !is_checkpoint_of(&loaded.stamp, journal.as_ref()) {
                self.keep_replaced(loaded, &previous.bytes, next.state.serial);
            }
            loaded.highest_used = next.state.serial;
            let stamp = &mut loaded.stamp;
            self.writer
                .write(&self.store, &*self.hold, &text, previous, |found| {
                    self.accept(found, stamp, journal.as_ref())
                })
                .await
        };
        if let Err(mut error) = written.await {
            let is_rescued = is_final && self.store.backend.allows_copies();
            error.extend(is_rescued.then(|| rescue::keep(&self.store, &text, self.is_overtaken())));
            return Err(error);
        }
        loaded.stamp = Stamp {
            lineage: next.state.lineage.clone(),
            serial: next.state.serial,
            journal,
        };
        if is_final {
            let history = self.store.history();
            history.keep(&next.state.lineage, next.state.serial, &text);
        }
        (loaded.view, loaded.recovered) = (next, None);
        Ok(loaded.view.state.clone())
    }

    /// Results that only a journal holds are a serial of their own, which an edit may drop.
    fn keep_replaced(&self, loaded: &Loaded, stored: &[u8], next_serial: u64) {
        let (history, Loaded { view, stamp, .. }) = (self.store.history(), loaded);
        history.keep(&stamp.lineage, stamp.serial, stored);
        if loaded.recovered.is_some() && view.state.serial < next_serial {
            let text = format::print_snapshot(view);
            history.keep(&view.state.lineage, view.state.serial, text.as_bytes());
        }
    }

    /// What is about to be replaced, provided that it is still ours to replace.
    async fn previous(
        &self,
        expected: &mut Stamp,
        journal: Option<&wire::Source>,
    ) -> Result<StoredBytes> {
        self.check().await?;
        let stored = self.store.backend.read().await?;
        self.accept(&stored, expected, journal)?;
        Ok(stored)
    }

    /// Fails unless `stored` is the state that is expected, or a checkpoint of this run's journal.
    fn accept(
        &self,
        stored: &StoredBytes,
        expected: &mut Stamp,
        journal: Option<&wire::Source>,
    ) -> Result<()> {
        let found = format::stamp(&self.store.name(), &stored.bytes)?;
        // A checkpoint may have arrived although its answer did not.
        let own = is_checkpoint_of(&found, journal);
        if own || (&found.lineage, found.serial) == (&expected.lineage, expected.serial) {
            *expected = found;
            return Ok(());
        }
        self.overtaken.store(true, Ordering::Relaxed);
        let detail = format!(
            "This run read serial {} of {}, and something has written serial {} since. That was not \
             overwritten.",
            expected.serial,
            self.store.name(),
            found.serial,
        );
        Err(changed_by_another_run().detail(detail).into())
    }

    pub async fn replace_damaged(&self, mut next: Snapshot, why: Diagnostics) -> Result<State> {
        let name = self.store.name();
        let previous = self.store.backend.read().await?;
        if format::parse_stamped(&name, &previous.bytes).is_ok() {
            return Err(why);
        }
        // A journal stays, and the next read says whether it fits.
        Journal::load(&self.journal_path())?;
        self.check().await?;
        next.state.lineage = lineage_or_new(&next.state.lineage);
        let (history, text) = (self.store.history(), format::print_snapshot(&next).into());
        history.keep_damaged(&previous.bytes);
        let changed = |_: &StoredBytes| Err(changed_by_another_run().into());
        self.writer
            .write(&self.store, &*self.hold, &text, previous, changed)
            .await?;
        history.keep(&next.state.lineage, next.state.serial, &text);
        Ok(next.state)
    }
}

fn changed_by_another_run() -> Diagnostic {
    Diagnostic::error("The state was changed by another run").help(RUN_AGAIN)
}
