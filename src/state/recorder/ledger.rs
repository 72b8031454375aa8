//! The state as an apply has left it so far, and the journal that mirrors it on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::address::{DeposedKey, Instance};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::state::backlog::Position;
use crate::state::journal::{self, Change};
use crate::state::session::Session;
use crate::state::{Entry, Intent, Snapshot, State, new_id};

pub struct Ledger {
    session: Arc<Session>,
    /// The ID of the journal, which checkpoints carry too.
    id: String,
    /// Where the session's backlog stood before this ledger added to it.
    start: Position,
    contents: Mutex<Contents>,
    /// How many lines are durable. Whoever holds it syncs for all who wait.
    synced: tokio::sync::Mutex<u64>,
}

struct Contents {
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
}

impl Ledger {
    pub fn new(session: Arc<Session>, stored: &Snapshot, base: State) -> Self {
        let (before, after) = (&stored.state.instances, &base.instances);
        let differs = |address: &&Instance| before.get(address) != after.get(address);
        let addresses = before.keys().chain(after.keys());
        let contents = Contents {
            rebased: addresses.filter(differs).cloned().collect(),
            inherited: journal::by_address(&stored.still_in_flight(&base)),
            own: BTreeMap::new(),
            state: base,
            file: None,
            lines: 0,
            unwritable: None,
        };
        Self {
            id: new_id(),
            start: session.backlog.latest(),
            session,
            contents: Mutex::new(contents),
            synced: tokio::sync::Mutex::new(0),
        }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// Whether a journal or a checkpoint with this ledger's ID may exist.
    pub fn is_used(&self) -> bool {
        self.session.backlog.latest() > self.start
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The intent is on the disk on return.
    pub async fn add_intent(&self, intent: Intent) -> Result<()> {
        {
            let (contents, address) = (&mut *self.contents(), intent.address.clone());
            contents
                .own
                .entry(address.clone())
                .or_default()
                .push(intent);
            self.session.backlog.add_change();
            self.append(contents, &address, Line::Calls)?;
        }
        self.sync().await
    }

    pub fn withdraw(&self, address: &Instance, deposed: Option<&DeposedKey>) {
        let contents = &mut *self.contents();
        contents.end_call(address, deposed);
        self.session.backlog.add_change();
        // After a failure, which the next intent reports, the journal names one call too many.
        let _ = self.append(contents, address, Line::Calls);
    }

    pub fn add_result(
        &self,
        address: &Instance,
        deposed: Option<&DeposedKey>,
        entry: Option<Entry>,
    ) {
        let contents = &mut *self.contents();
        contents.end_call(address, deposed);
        if let Some(inherited) = contents.inherited.get_mut(address) {
            let before = contents.state.instances.get(address);
            inherited.retain(|intent| !intent.is_answered(deposed, before, entry.as_ref()));
        }
        // This comes first, because a checkpoint is needed most when the journal has failed.
        self.session.backlog.add_result(address, entry.as_ref());
        contents.state.set(address, entry);
        // The call has had its effect, so a failure is for the next intent to report.
        let _ = self.append(contents, address, Line::EntryAndCalls);
    }

    /// What there is to write to the backend, and how far in the backlog that reaches.
    pub async fn snapshot(&self) -> (Snapshot, Position) {
        let taken = {
            let contents = self.contents();
            let open = contents.inherited.values().chain(contents.own.values());
            let mut in_flight: Vec<_> = open.flatten().cloned().collect();
            in_flight.sort_by(|a, b| a.address.cmp(&b.address));
            let state = contents.state.clone();
            (Snapshot { state, in_flight }, self.session.backlog.latest())
        };
        // A journal that a power cut left behind the state would undo part of it. A journal that
        // cannot be written must not keep the state from being written, though.
        let _ = self.sync().await;
        taken
    }

    /// Returns once every line so far is on the disk.
    pub async fn sync(&self) -> Result<()> {
        let wanted = self.contents().lines;
        let mut synced = self.synced.lock().await;
        if *synced >= wanted {
            return Ok(());
        }
        let (file, written) = {
            let contents = self.contents();
            contents.check_writable()?;
            (contents.file.clone(), contents.lines)
        };
        let task = tokio::task::spawn_blocking(|| file.map_or(Ok(()), |file| file.sync_data()));
        let result = task.await.unwrap_or_else(|error| Err(error.into()));
        result.map_err(|error| self.give_up(&mut self.contents(), &error))?;
        *synced = written;
        Ok(())
    }

    /// Hands a line to the operating system.
    fn append(&self, contents: &mut Contents, address: &Instance, line: Line) -> Result<()> {
        contents.check_writable()?;
        let text = contents.line(address, line);
        contents.lines += 1;
        let written = self
            .open(contents)
            .and_then(|file| (&*file).write_all(text.as_bytes()));
        written.map_err(|error| self.give_up(contents, &error))
    }

    fn open(&self, contents: &mut Contents) -> io::Result<Arc<File>> {
        if let Some(file) = &contents.file {
            return Ok(file.clone());
        }
        let (path, state) = (self.session.journal_path(), &contents.state);
        let file = journal::create(&path, &self.id, &state.lineage, state.serial)?;
        Ok(contents.file.insert(Arc::new(file)).clone())
    }

    fn give_up(&self, contents: &mut Contents, error: &io::Error) -> Diagnostics {
        self.session.backlog.mark_journal_failed();
        let path = self.session.journal_path();
        // No intent may follow to report it.
        tracing::warn!("cannot write the journal {}: {error}", path.display());
        let error = Diagnostic::error(format!("Cannot write the journal {}", path.display()))
            .detail(format!("{error}. No further change is started without it."))
            .help("Make room on that disk, or make the folder writable, and run again.");
        contents.unwritable.insert(error.into()).clone()
    }
}

/// What a line of the journal says about an address.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    Calls,
    EntryAndCalls,
}

impl Contents {
    fn check_writable(&self) -> Result<()> {
        self.unwritable.clone().map_or(Ok(()), Err)
    }

    fn end_call(&mut self, address: &Instance, deposed: Option<&DeposedKey>) {
        if let Some(own) = self.own.get_mut(address) {
            own.retain(|intent| intent.deposed.as_ref() != deposed);
            if own.is_empty() {
                self.own.remove(address);
            }
        }
    }

    /// The first line also carries the moves and refreshes that the run started from.
    fn line(&mut self, address: &Instance, line: Line) -> String {
        let rebased = std::mem::take(&mut self.rebased);
        let addresses = rebased.iter().map(|it| (it, Line::EntryAndCalls));
        let with_open = addresses.chain([(address, line)]).map(|(address, line)| {
            let open = [&self.inherited, &self.own].map(|open| open.get(address));
            let open: Vec<_> = open.into_iter().flatten().flatten().cloned().collect();
            (address, line, open)
        });
        let changes: Vec<_> = with_open.collect();
        journal::line(changes.iter().map(|(address, line, open)| Change {
            address,
            entry: (*line == Line::EntryAndCalls).then(|| self.state.instances.get(address)),
            in_flight: open,
        }))
    }
}
