//! Copies of earlier serials, kept on this machine whatever the backend.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::format;
use super::{MAX_STATE_BYTES, State};
use crate::diagnostic::{Diagnostic, Result};
use crate::platform::file;

const MAX_COPIES: usize = 30;
const MAX_BYTES: u64 = 1 << 30;
/// However large they are, the latest state and the one before it stay.
const MIN_COPIES: usize = 2;

pub struct History {
    dir: PathBuf,
    is_written: bool,
}

pub struct Revision {
    pub serial: u64,
    /// When the copy was made.
    pub saved: SystemTime,
    pub path: PathBuf,
    size: u64,
}

/// A lineage can be any text, so only its checksum is fit for a file name.
fn file_name(lineage: &str, serial: u64) -> String {
    let lineage = crc32fast::hash(lineage.as_bytes());
    format!("{serial}-{lineage:08x}.tfstate")
}

impl Revision {
    pub fn is_of(&self, lineage: &str) -> bool {
        self.path.ends_with(file_name(lineage, self.serial))
    }

    pub fn read(&self) -> Result<State> {
        let name = self.path.display().to_string();
        let bytes = file::read(&self.path, MAX_STATE_BYTES);
        let bytes = bytes
            .map_err(|error| Diagnostic::error(format!("Cannot read {name}")).detail(error))?;
        Ok(format::parse_file(&name, &bytes)?.state)
    }
}

impl History {
    pub(super) fn new(dir: PathBuf) -> Self {
        Self {
            dir,
            is_written: true,
        }
    }

    /// For a state of which no copy may be kept.
    pub(super) fn never_written(dir: PathBuf) -> Self {
        Self {
            dir,
            is_written: false,
        }
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The copies of every lineage, oldest first.
    pub fn revisions(&self) -> Result<Vec<Revision>> {
        let summary = || format!("Cannot list {}", self.dir.display());
        self.list()
            .map_err(|error| Diagnostic::error(summary()).detail(error).into())
    }

    /// The copy that was made last. History is a convenience, so a failure is only logged.
    pub(super) fn newest(&self) -> Option<Revision> {
        let revisions = self.revisions();
        let revisions = revisions.inspect_err(|error| tracing::warn!("{error}"));
        revisions.ok()?.pop()
    }

    /// The state as it was at `serial`. Serial 0 is the empty state before the first write.
    pub fn state_at(&self, lineage: &str, serial: u64) -> Result<State> {
        let is_wanted = |it: &&Revision| it.serial == serial && it.is_of(lineage);
        match self.revisions()?.iter().find(is_wanted) {
            Some(revision) => revision.read(),
            None if serial == 0 => Ok(State::default()),
            None => Err(
                Diagnostic::error(format!("There is no copy of serial {serial}"))
                    .detail(format!(
                        "The latest copies are kept in {}.",
                        self.dir.display()
                    ))
                    .help("`reconcile state history` lists them.")
                    .into(),
            ),
        }
    }

    fn list(&self) -> io::Result<Vec<Revision>> {
        let mut revisions = Vec::new();
        for entry in file::if_present(fs::read_dir(&self.dir))?
            .into_iter()
            .flatten()
        {
            let entry = entry?;
            let name = entry.file_name();
            let stem = name.to_str().and_then(|name| name.strip_suffix(".tfstate"));
            if let Some(serial) = stem.and_then(|stem| stem.split_once('-')?.0.parse().ok()) {
                let metadata = entry.metadata()?;
                revisions.push(Revision {
                    serial,
                    saved: metadata.modified()?,
                    path: entry.path(),
                    size: metadata.len(),
                });
            }
        }
        revisions.sort_by_key(|revision| (revision.saved, revision.serial));
        Ok(revisions)
    }

    /// Keeps a copy, unless it is there already.
    pub(super) fn keep(&self, lineage: &str, serial: u64, text: &[u8]) {
        let path = self.dir.join(file_name(lineage, serial));
        if !(text.is_empty() || fs::read(&path).is_ok_and(|kept| kept == text)) {
            self.save(&path, text);
        }
    }

    pub(super) fn keep_damaged(&self, text: &[u8]) {
        self.save(&self.dir.join("damaged.tfstate"), text);
    }

    /// History is a convenience, so its failure never holds up the state.
    fn save(&self, path: &Path, text: &[u8]) {
        if !self.is_written {
            return;
        }
        let saved = file::create_private_dirs(&self.dir).and_then(|()| file::replace(path, text));
        if let Err(error) = saved.and_then(|()| self.prune()) {
            tracing::warn!(
                "cannot keep a copy of the state in {}: {error}",
                self.dir.display()
            );
        }
    }

    fn prune(&self) -> io::Result<()> {
        let mut bytes = 0;
        for (newer, revision) in self.list()?.iter().rev().enumerate() {
            bytes += revision.size;
            if newer >= MAX_COPIES || (newer >= MIN_COPIES && bytes > MAX_BYTES) {
                fs::remove_file(&revision.path)?;
            }
        }
        Ok(())
    }

    pub(super) fn clear(&self) {
        let _ = fs::remove_dir_all(&self.dir);
    }
}
