//! Writing a state, which takes a held lock. The rules of lineage and serial are kept here.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::{MappedMutexGuard, Mutex, MutexGuard};

use super::backend::Hold;
use super::format::{self, Stamp, wire};
use super::journal::Journal;
use super::store::Loaded;
use super::{Recorder, Snapshot, State, Store};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::platform::file;

/// How many names are tried for the copy that a failed write leaves.
const MAX_RESCUE_FILES: usize = 1000;

#[must_use = "a remote lock stays until it is unlocked"]
pub struct Locked(Arc<Session>);

pub(super) struct Session {
    store: Store,
    hold: Box<dyn Hold>,
    /// Read when first needed, so that a damaged state can still be locked and replaced.
    known: Mutex<Option<Known>>,
    /// The lock was lost, or someone else wrote in spite of it.
    overtaken: AtomicBool,
}

struct Known {
    loaded: Loaded,
    /// The serial when the lock was taken. A state of any serial since then may be written back.
    first_serial: u64,
}

pub(super) fn new_id() -> String {
    uuid::Uuid::new_v4().to_string()
}

impl Locked {
    pub(super) fn new(store: Store, hold: Box<dyn Hold>) -> Self {
        Self(Arc::new(Session {
            store,
            hold,
            known: Mutex::new(None),
            overtaken: AtomicBool::new(false),
        }))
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
        // An old journal is folded in before a new one starts, and none holds observed objects.
        stored.state.observed = base.observed.clone();
        stored.state = self.0.finish(stored.clone(), None).await?;
        base.serial = stored.state.serial;
        base.lineage = lineage_or_new(&stored.state.lineage);
        Ok(Recorder::start(self.0.clone(), &stored, base))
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
        } = &known.loaded;
        let same =
            view.state.lineage == next.state.lineage && view.state.has_same_content(&next.state);
        if !force {
            super::surgery::check_push(stamp, &next.state, same)?;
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
        self.0.remove_journal()?;
        self.0.store.history().clear();
        self.0.hold.delete().await
    }

    pub async fn unlock(self) -> Result<()> {
        self.0.hold.release().await
    }
}

impl Known {
    fn check_descent(&self, state: &State) -> Result<()> {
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

fn lineage_or_new(lineage: &str) -> String {
    match lineage {
        "" => new_id(),
        _ => lineage.into(),
    }
}

fn source(id: &str, complete: bool) -> wire::Source {
    let id = id.into();
    wire::Source { id, complete }
}

fn is_checkpoint_of(stamp: &Stamp, journal: Option<&wire::Source>) -> bool {
    journal.is_some_and(|journal| stamp.journal == Some(source(&journal.id, false)))
}

impl Session {
    async fn known(&self) -> Result<MappedMutexGuard<'_, Known>> {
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

    pub fn checkpoint_interval(&self) -> Option<Duration> {
        self.store
            .checkpoint_interval
            .filter(|_| !self.is_overtaken())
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
        Err(error
            .detail(detail)
            .help("Run again once no other run is active.")
            .into())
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
        self.remove_journal()?;
        Ok(state)
    }

    fn remove_journal(&self) -> Result<()> {
        let path = self.journal_path();
        file::remove_if_present(&path).map_err(|error| {
            let summary = format!("Cannot remove the journal {}", path.display());
            let help = "The state holds all that is in it, so delete it.";
            Diagnostic::error(summary).detail(error).help(help).into()
        })
    }

    /// Stores `next` under its own serial, or under the first free one after that.
    async fn put(
        &self,
        loaded: &mut Loaded,
        mut next: Snapshot,
        journal: Option<wire::Source>,
    ) -> Result<State> {
        let is_final = journal.as_ref().is_none_or(|journal| journal.complete);
        let previous = self.previous(&mut loaded.stamp, journal.as_ref()).await;
        next.state.lineage = lineage_or_new(&next.state.lineage);
        next.state.serial = next.state.serial.max(loaded.stamp.serial.saturating_add(1));
        let text = Bytes::from(format::write::file(
            &next.state,
            &next.in_flight,
            journal.clone(),
        ));
        let written = match previous {
            Ok(previous) => {
                if !is_checkpoint_of(&loaded.stamp, journal.as_ref()) {
                    self.store.history().keep(&loaded.stamp, &previous);
                }
                self.hold.write(text.clone(), &previous).await
            }
            Err(error) => Err(error),
        };
        if let Err(mut error) = written {
            error.extend(is_final.then(|| self.rescue(&text)));
            return Err(error);
        }
        loaded.stamp = Stamp {
            lineage: next.state.lineage.clone(),
            serial: next.state.serial,
            journal,
        };
        if is_final {
            self.store.history().keep(&loaded.stamp, &text);
        }
        (loaded.view, loaded.recovered) = (next, None);
        Ok(loaded.view.state.clone())
    }

    /// What is about to be replaced, provided that it is still ours to replace.
    async fn previous(
        &self,
        expected: &mut Stamp,
        journal: Option<&wire::Source>,
    ) -> Result<Vec<u8>> {
        self.check().await?;
        let bytes = self.store.backend.read().await?;
        let found = format::stamp(&self.store.name(), &bytes)?;
        // A checkpoint may have arrived although its answer did not.
        let own = is_checkpoint_of(&found, journal);
        if own || (&found.lineage, found.serial) == (&expected.lineage, expected.serial) {
            *expected = found;
            return Ok(bytes);
        }
        self.overtaken.store(true, Ordering::Relaxed);
        let detail = format!(
            "This run read serial {} of {}, and something has written serial {} since. That was not \
             overwritten.",
            expected.serial,
            self.store.name(),
            found.serial,
        );
        Err(Diagnostic::error("The state was changed by another run")
            .detail(detail)
            .into())
    }

    async fn replace_damaged(&self, mut next: Snapshot, why: Diagnostics) -> Result<State> {
        let name = self.store.name();
        let previous = self.store.backend.read().await?;
        if format::parse_stamped(&name, &previous).is_ok() {
            return Err(why);
        }
        // A journal stays, and the next read says whether it fits.
        Journal::load(&self.journal_path())?;
        self.check().await?;
        next.state.lineage = lineage_or_new(&next.state.lineage);
        self.store.history().keep_damaged(&previous);
        self.hold
            .write(format::print_snapshot(&next).into(), &previous)
            .await?;
        Ok(next.state)
    }

    /// Keeps the text of a failed write in the first place that will take it.
    fn rescue(&self, text: &[u8]) -> Diagnostic {
        let error = Diagnostic::error("The new state could not be stored");
        let journal = self.journal_path();
        let folders = [self.store.dir.as_path(), file::folder_of(&journal)];
        let Some(copy) = folders
            .into_iter()
            .find_map(|folder| save_copy(folder, text))
        else {
            let detail = "No copy could be saved either.";
            return match journal.exists() {
                true => error.detail(detail).help(format!(
                    "Keep {}, which has the results, and run again from this folder.",
                    journal.display()
                )),
                false => error.detail(detail).help("Fix the cause and run again."),
            };
        };
        let copy = copy.display();
        let help = match self.is_overtaken() {
            true => format!(
                "Once no other run is active, compare it with `reconcile state pull`. If nobody else \
                 has written, store it with `reconcile state push {copy}`; otherwise import what is missing."
            ),
            false => format!("Fix the cause, and store it with `reconcile state push {copy}`."),
        };
        error.detail(format!("A copy is in {copy}.")).help(help)
    }
}

/// Never replaces the copy that an earlier failure left.
fn save_copy(folder: &std::path::Path, text: &[u8]) -> Option<PathBuf> {
    let numbered = (1..MAX_RESCUE_FILES).map(|number| format!("errored.{number}.tfstate"));
    let names = std::iter::once("errored.tfstate".to_owned()).chain(numbered);
    let path = names
        .map(|name| folder.join(name))
        .find(|path| !path.exists())?;
    let mut copy = file::private().create_new(true).open(&path).ok()?;
    if copy.write_all(text).and_then(|()| copy.sync_all()).is_err() {
        let _ = std::fs::remove_file(&path);
        return None;
    }
    Some(path)
}
