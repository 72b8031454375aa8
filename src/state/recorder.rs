//! Records an apply or an import as it goes, so that a crash loses nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use super::journal::{self, Change};
use super::session::Session;
use super::{Entry, Intent, Snapshot, State, new_id};
use crate::address::{DeposedKey, Instance};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};

/// A result that no intent follows reaches the disk within this time.
const SYNC_INTERVAL: Duration = Duration::from_millis(250);

/// Dropping it without [`finish`](Self::finish) leaves the journal for the next run to read.
pub struct Recorder {
    shared: Arc<Shared>,
    stop: CancellationToken,
    upkeep: Mutex<Option<JoinHandle<()>>>,
}

struct Shared {
    session: Arc<Session>,
    id: String,
    ledger: Mutex<Ledger>,
    /// How many lines are durable. Whoever holds it syncs for all who wait.
    synced: tokio::sync::Mutex<u64>,
}

struct Ledger {
    state: State,
    /// Calls of earlier runs that are still in flight.
    inherited: BTreeMap<Instance, Vec<Intent>>,
    own: BTreeMap<Instance, Vec<Intent>>,
    /// Where the starting state differs from the stored one, until the journal says so.
    rebased: BTreeSet<Instance>,
    /// Created by the first line, so that a run that does nothing leaves nothing.
    file: Option<Arc<File>>,
    lines: u64,
    /// After a failed append the journal may end in half a line, so nothing more is added.
    unwritable: Option<Diagnostics>,
    lock_lost: Option<Diagnostics>,
}

impl Recorder {
    /// `base` has the lineage and serial of `stored`.
    pub(super) fn start(session: Arc<Session>, stored: &Snapshot, base: State) -> Self {
        let (before, after) = (&stored.state.instances, &base.instances);
        let differs = |address: &&Instance| before.get(address) != after.get(address);
        let ledger = Ledger {
            rebased: before
                .keys()
                .chain(after.keys())
                .filter(differs)
                .cloned()
                .collect(),
            inherited: journal::by_address(&stored.still_in_flight(&base)),
            own: BTreeMap::new(),
            state: base,
            file: None,
            lines: 0,
            unwritable: None,
            lock_lost: None,
        };
        let shared = Arc::new(Shared {
            session,
            id: new_id(),
            ledger: Mutex::new(ledger),
            synced: tokio::sync::Mutex::new(0),
        });
        let stop = CancellationToken::new();
        let upkeep = tokio::spawn(shared.clone().upkeep(stop.clone()));
        Self {
            shared,
            stop,
            upkeep: Mutex::new(Some(upkeep)),
        }
    }

    /// Durable on return. After an error the call must not be made.
    pub async fn intend(&self, intent: Intent) -> Result<()> {
        let (address, deposed) = (intent.address.clone(), intent.deposed.clone());
        let appended = {
            let mut ledger = self.shared.ledger();
            if let Some(lost) = &ledger.lock_lost {
                return Err(lost.clone());
            }
            self.shared.session.check_quickly()?;
            ledger.own.entry(address.clone()).or_default().push(intent);
            self.shared.append(&mut ledger, &address, false)
        };
        let durable = match appended {
            Ok(line) => self.shared.sync(line).await,
            Err(error) => Err(error),
        };
        if durable.is_err() {
            self.shared.ledger().answer(&address, deposed.as_ref());
        }
        durable
    }

    /// Stores an instance's whole new entry, in answer to the intent for `deposed`, if any. It
    /// survives a kill on return, and is kept for `finish` even if that fails.
    pub async fn record(
        &self,
        address: &Instance,
        deposed: Option<&DeposedKey>,
        entry: Option<Entry>,
    ) -> Result<()> {
        let ledger = &mut *self.shared.ledger();
        ledger.answer(address, deposed);
        if let Some(inherited) = ledger.inherited.get_mut(address) {
            let before = ledger.state.instances.get(address);
            inherited.retain(|intent| !intent.is_answered(deposed, before, entry.as_ref()));
        }
        ledger.state.set(address, entry);
        self.shared.append(ledger, address, true).map(drop)
    }

    /// Writes the state, with `edit`'s last changes, and removes the journal.
    pub async fn finish(&self, edit: impl FnOnce(&mut State)) -> Result<State> {
        self.stop.cancel();
        // A checkpoint that is under way must not arrive after the final write.
        let upkeep = lock(&self.upkeep).take();
        if let Some(upkeep) = upkeep {
            let _ = upkeep.await;
        }
        let (mut snapshot, lines) = self.shared.snapshot();
        // The journal is what remains if the write fails, but a broken one must not stop the write.
        let _ = self.shared.sync(lines).await;
        edit(&mut snapshot.state);
        let journal = (lines > 0).then_some(self.shared.id.as_str());
        self.shared.session.finish(snapshot, journal).await
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.stop.cancel();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        lock(&self.ledger)
    }

    fn snapshot(&self) -> (Snapshot, u64) {
        let ledger = self.ledger();
        let open = ledger.inherited.values().chain(ledger.own.values());
        let mut in_flight: Vec<_> = open.flatten().cloned().collect();
        in_flight.sort_by(|a, b| a.address.cmp(&b.address));
        let state = ledger.state.clone();
        (Snapshot { state, in_flight }, ledger.lines)
    }

    /// Hands a line to the operating system, and gives its number.
    fn append(&self, ledger: &mut Ledger, address: &Instance, with_entry: bool) -> Result<u64> {
        if let Some(error) = &ledger.unwritable {
            return Err(error.clone());
        }
        let line = ledger.line(address, with_entry);
        ledger.lines += 1;
        match self
            .open(ledger)
            .and_then(|file| (&*file).write_all(line.as_bytes()))
        {
            Ok(()) => Ok(ledger.lines),
            Err(error) => Err(self.give_up(ledger, &error)),
        }
    }

    fn open(&self, ledger: &mut Ledger) -> io::Result<Arc<File>> {
        if let Some(file) = &ledger.file {
            return Ok(file.clone());
        }
        let (path, state) = (self.session.journal_path(), &ledger.state);
        let file = journal::create(&path, &self.id, &state.lineage, state.serial)?;
        Ok(ledger.file.insert(Arc::new(file)).clone())
    }

    fn give_up(&self, ledger: &mut Ledger, error: &io::Error) -> Diagnostics {
        let path = self.session.journal_path();
        let error = Diagnostic::error(format!("Cannot write the journal {}", path.display()))
            .detail(format!("{error}. No further change is started without it."))
            .help("Make room on that disk, or make the folder writable, and run again.");
        ledger.unwritable.insert(error.into()).clone()
    }

    /// Returns once the first `lines` lines are on the disk.
    async fn sync(&self, lines: u64) -> Result<()> {
        let mut synced = self.synced.lock().await;
        if *synced >= lines {
            return Ok(());
        }
        let (file, written) = match &*self.ledger() {
            Ledger {
                unwritable: Some(error),
                ..
            } => return Err(error.clone()),
            ledger => (ledger.file.clone(), ledger.lines),
        };
        let task = tokio::task::spawn_blocking(|| file.map_or(Ok(()), |file| file.sync_data()));
        let result = task.await.unwrap_or_else(|error| Err(error.into()));
        result.map_err(|error| self.give_up(&mut self.ledger(), &error))?;
        *synced = written;
        Ok(())
    }

    async fn upkeep(self: Arc<Self>, stop: CancellationToken) {
        let waited = async |time| {
            stop.run_until_cancelled(tokio::time::sleep(time))
                .await
                .is_some()
        };
        let syncing = async {
            while waited(SYNC_INTERVAL).await {
                let lines = self.ledger().lines;
                // A failure is remembered, and the next intent reports it.
                let _ = self.sync(lines).await;
            }
        };
        let checkpointing = async {
            let mut stored = 0;
            while let Some(interval) = self.session.checkpoint_interval()
                && waited(interval).await
            {
                if let Err(error) = self.checkpoint(&mut stored).await {
                    let reason = error.first().map(ToString::to_string).unwrap_or_default();
                    tracing::warn!("a checkpoint of the state failed: {reason}");
                    self.ledger().lock_lost = self.session.is_overtaken().then_some(error);
                }
            }
        };
        tokio::join!(syncing, checkpointing);
    }

    async fn checkpoint(&self, stored: &mut u64) -> Result<()> {
        if self.ledger().lines == *stored {
            return self.session.check().await;
        }
        let (snapshot, lines) = self.snapshot();
        // A journal that a power cut left behind the checkpoint would undo part of it.
        let _ = self.sync(lines).await;
        self.session.checkpoint(snapshot, &self.id).await?;
        *stored = lines;
        Ok(())
    }
}

impl Ledger {
    fn answer(&mut self, address: &Instance, deposed: Option<&DeposedKey>) {
        if let Some(own) = self.own.get_mut(address) {
            own.retain(|intent| intent.deposed.as_ref() != deposed);
            if own.is_empty() {
                self.own.remove(address);
            }
        }
    }

    /// The first line also carries the moves and refreshes that the run started from.
    fn line(&mut self, address: &Instance, with_entry: bool) -> String {
        let rebased = std::mem::take(&mut self.rebased);
        let addresses = rebased
            .iter()
            .map(|it| (it, true))
            .chain([(address, with_entry)]);
        let with_open = addresses.map(|(address, with_entry)| {
            let open = [&self.inherited, &self.own].map(|open| open.get(address));
            let open: Vec<_> = open.into_iter().flatten().flatten().cloned().collect();
            (address, with_entry, open)
        });
        let changes: Vec<_> = with_open.collect();
        journal::line(changes.iter().map(|(address, with_entry, open)| Change {
            address,
            entry: with_entry.then(|| self.state.instances.get(address)),
            in_flight: open,
        }))
    }
}
