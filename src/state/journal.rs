//! The journal: what has happened since the state was last written, one JSON line per step.
//!
//! A line gives the whole new entry of an address and all that is in flight for it, so replaying it
//! over a checkpoint that already holds it does no harm.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::format::read::{self, Read};
use super::format::{Stamp, wire, write};
use super::{Entry, Intent, MAX_STATE_BYTES, Snapshot};
use crate::address::Instance;
use crate::diagnostic::{Diagnostic, Result};
use crate::platform::file;

const VERSION: u64 = 1;
/// How many addresses the message about a conflict lists.
const MAX_LISTED: usize = 50;

/// A journal as found on disk.
pub(super) struct Journal {
    header: wire::JournalHeader,
    entries: BTreeMap<Instance, Option<Entry>>,
    in_flight: BTreeMap<Instance, Vec<Intent>>,
}

impl Journal {
    pub fn load(path: &Path) -> Result<Option<Self>> {
        let unreadable = |problem: String| {
            Diagnostic::error(format!("Cannot read the journal {}", path.display()))
                .detail(problem)
                .help(
                    "It may name objects that the state lacks. If it is damaged, move it \
                     elsewhere, and adopt those objects with `reconcile import ADDRESS ID`.",
                )
        };
        let bytes = file::if_present(file::read(path, MAX_STATE_BYTES));
        let bytes = bytes.map_err(|error| unreadable(error.to_string()))?;
        Ok(Self::parse(&bytes.unwrap_or_default()).map_err(unreadable)?)
    }

    pub fn parse(bytes: &[u8]) -> Read<Option<Self>> {
        // A line without its end was cut short by a kill, and zeroes are blocks that a power cut
        // kept from the disk. Neither was durable, so no call was made on the strength of it.
        let written = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
        let lines = written.split_inclusive(|&byte| byte == b'\n');
        let lines = lines.filter(|line| line.ends_with(b"\n"));
        let mut lines = lines.map(|line| str::from_utf8(line).map_err(|_| "It is not UTF-8."));
        let Some(first) = lines.next() else {
            return Ok(None);
        };
        let mut journal = Self {
            header: read::versioned(first?, VERSION)?,
            entries: BTreeMap::new(),
            in_flight: BTreeMap::new(),
        };
        let mut reader = read::Reader::default();
        for (line, number) in lines.zip(2..) {
            let added = journal.add(line?, &mut reader);
            added.map_err(|problem| format!("On line {number}: {problem}"))?;
        }
        Ok(Some(journal))
    }

    fn add<'a>(&mut self, line: &'a str, reader: &mut read::Reader<'a>) -> Read<()> {
        for change in read::json::<Vec<wire::JournalChange<read::Raw>>>(line)? {
            let address: Instance = read::address(&change.address)?;
            if change.removed || change.entry.is_some() {
                let entry = change.entry.map(|entry| reader.entry(entry)).transpose()?;
                self.entries.insert(address.clone(), entry);
            }
            let in_flight = change.in_flight.into_iter().map(read::intent);
            let in_flight: Vec<Intent> = in_flight.collect::<Read<_>>()?;
            if let Some(other) = in_flight.iter().find(|it| it.address != address) {
                return Err(format!("A call for {} is under {address}.", other.address));
            }
            self.in_flight.insert(address, in_flight);
        }
        Ok(())
    }

    pub fn id(&self) -> &str {
        &self.header.id
    }

    /// Brings `stored` up to date, and says whether that changed it.
    pub fn replay(&self, stored: &mut Snapshot, stamp: &Stamp, path: &Path) -> Result<bool> {
        let source = stamp.journal.as_ref().filter(|it| it.id == self.header.id);
        if source.is_some_and(|source| source.complete) || self.news(stored).next().is_none() {
            return Ok(false);
        }
        let same_lineage = stamp.lineage == self.header.lineage || *stamp == Stamp::default();
        if source.is_none() && !(same_lineage && stamp.serial == self.header.serial) {
            return Err(self.conflict(stored, stamp, path).into());
        }
        for (address, entry) in &self.entries {
            stored.state.set(address, entry.clone());
        }
        let in_flight = &mut stored.in_flight;
        in_flight.retain(|intent| !self.in_flight.contains_key(&intent.address));
        in_flight.extend(self.in_flight.values().flatten().cloned());
        in_flight.sort_by(|a, b| a.address.cmp(&b.address));
        // The serial that it will be stored under, so that a plan saved earlier is seen as stale.
        stored.state.serial = stamp.serial.saturating_add(1);
        stored.state.lineage = self.header.lineage.clone();
        Ok(true)
    }

    /// The addresses of which the journal knows something that `stored` does not.
    fn news<'a>(&'a self, stored: &'a Snapshot) -> impl Iterator<Item = &'a Instance> {
        let known = by_address(&stored.in_flight);
        let differs = move |(address, open): &(&Instance, &Vec<Intent>)| {
            let entry = self.entries.get(address).map(Option::as_ref);
            entry.is_some_and(|entry| entry != stored.state.instances.get(address))
                || known.get(address).map_or(&[][..], Vec::as_slice) != open.as_slice()
        };
        self.in_flight
            .iter()
            .filter(differs)
            .map(|(address, _)| address)
    }

    fn conflict(&self, stored: &Snapshot, stamp: &Stamp, path: &Path) -> Diagnostic {
        let now = if stamp.lineage == self.header.lineage {
            format!("has serial {}", stamp.serial)
        } else {
            "is another state altogether, or is gone".into()
        };
        let mut detail = format!(
            "An interrupted run left results in {}. They belong on top of serial {}, but the stored \
             state now {now}. Neither was changed. The journal knows more about:",
            path.display(),
            self.header.serial,
        );
        let mut news = self.news(stored);
        for address in news.by_ref().take(MAX_LISTED) {
            let what = match (self.in_flight.get(address), self.entries.get(address)) {
                (Some(open), _) if !open.is_empty() => "a call was in flight",
                (_, Some(None)) => "removed",
                _ => "created or changed",
            };
            detail += &format!("\n  {address} ({what})");
        }
        if let more @ 1.. = news.count() {
            detail += &format!("\n  and {more} more");
        }
        Diagnostic::error("The state was written after an interrupted run, without its results")
            .detail(detail)
            .help(
                "Move the journal elsewhere. Then adopt each of these objects that exists and that \
                 the state lacks with `reconcile import ADDRESS ID`; the journal has their attributes.",
            )
    }
}

pub(super) fn by_address(intents: &[Intent]) -> BTreeMap<Instance, Vec<Intent>> {
    let mut grouped = BTreeMap::<_, Vec<_>>::new();
    for intent in intents {
        let group = grouped.entry(intent.address.clone()).or_default();
        group.push(intent.clone());
    }
    grouped
}

/// What a line says about one address.
pub(super) struct Change<'a> {
    pub address: &'a Instance,
    /// `None` leaves the entry as it is; `Some(None)` removes it.
    pub entry: Option<Option<&'a Entry>>,
    pub in_flight: &'a [Intent],
}

pub(super) fn line<'a>(changes: impl IntoIterator<Item = Change<'a>>) -> String {
    let changes = changes.into_iter().map(|change| wire::JournalChange {
        address: change.address.to_string(),
        entry: change.entry.flatten().map(write::entry),
        removed: matches!(change.entry, Some(None)),
        in_flight: change.in_flight.iter().map(write::intent).collect(),
    });
    write::line(&changes.collect::<Vec<_>>())
}

/// Starts a journal on top of a stored serial. An existing one is never overwritten.
pub(super) fn create(path: &Path, id: &str, lineage: &str, serial: u64) -> io::Result<File> {
    let header = wire::JournalHeader {
        version: VERSION,
        id: id.into(),
        lineage: lineage.into(),
        serial,
    };
    file::create_private_dirs(file::folder_of(path))?;
    let mut journal = file::private().append(true).create_new(true).open(path)?;
    journal.write_all(write::line(&header).as_bytes())?;
    file::sync_folder_of(path)?;
    Ok(journal)
}
