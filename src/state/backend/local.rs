//! A state in a file, locked as Terraform and OpenTofu lock it.
//!
//! Their lock is on the file itself, so it must be rewritten in place. To survive a kill half way,
//! the new text first goes to a `.pending` file, and the state starts with [`UNFINISHED`] until all
//! the rest of it is written. Other tools then refuse it, where they would take an empty or mixed
//! file at its word, and we read the pending one.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;

use super::{
    Arguments, Backend, Condition, HeldLock, LockInfo, LockOutcome, StoredBytes, WriteOutcome,
    with_suffix,
};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::platform::file;
use crate::state::{DEFAULT_WORKSPACE, MAX_STATE_BYTES};

const FILE_NAME: &str = "terraform.tfstate";
const UNFINISHED: &[u8] = b"UNFINISHED WRITE: run reconcile\n";
/// The start of a state holds its serial, so it changes with every write.
const HEAD_BYTES: usize = 256;
const MAX_ATTEMPTS: usize = 100;
const PAUSE: Duration = Duration::from_millis(10);

#[derive(Clone)]
pub(super) struct Local {
    path: PathBuf,
    workspace_dir: PathBuf,
}

impl Local {
    pub fn open(mut arguments: Arguments, workspace: &str) -> Result<Self> {
        let dir = arguments.working_dir;
        let path = arguments.string("path", &[]);
        let workspace_dir = arguments.string("workspace_dir", &[]);
        arguments.finish()?;
        let workspace_dir = dir.resolve(workspace_dir.as_deref().unwrap_or("terraform.tfstate.d"));
        let path = match workspace {
            DEFAULT_WORKSPACE => dir.resolve(path.as_deref().unwrap_or(FILE_NAME)),
            _ => workspace_dir.join(workspace).join(FILE_NAME),
        };
        Ok(Self {
            path,
            workspace_dir,
        })
    }

    fn pending(&self) -> PathBuf {
        with_suffix(&self.path, ".pending")
    }

    fn info_path(&self) -> PathBuf {
        let name = self.path.file_name().unwrap_or_default().display();
        self.path.with_file_name(format!(".{name}.lock.info"))
    }

    fn failure(&self, action: &str, error: io::Error) -> Diagnostics {
        let summary = format!("Cannot {action} the state at {}", self.path.display());
        let help = match error.kind() {
            io::ErrorKind::FileTooLarge => "Check that this file is a state.",
            _ => "Check the permissions of the file and its folder, and the space on that disk.",
        };
        Diagnostic::error(summary).detail(error).help(help).into()
    }

    /// `None` if a writer got in the way.
    fn read_once(&self) -> io::Result<Option<Vec<u8>>> {
        let Some(bytes) = file::if_present(file::read(&self.path, MAX_STATE_BYTES))? else {
            return Ok(Some(Vec::new()));
        };
        if bytes.starts_with(UNFINISHED) {
            return file::if_present(fs::read(self.pending()));
        }
        let mut head = Vec::new();
        if let Some(again) = file::if_present(File::open(&self.path))? {
            again.take(HEAD_BYTES as u64).read_to_end(&mut head)?;
        }
        Ok(bytes.iter().take(HEAD_BYTES).eq(&head).then_some(bytes))
    }

    async fn read_consistent(&self) -> io::Result<Vec<u8>> {
        for _ in 0..MAX_ATTEMPTS {
            match self.read_once()? {
                Some(bytes) => return Ok(bytes),
                None => tokio::time::sleep(PAUSE).await,
            }
        }
        // It is left to the parser to call an unfinished file damaged, so that a push can replace it.
        file::read(&self.path, MAX_STATE_BYTES)
    }

    fn acquire(&self) -> io::Result<Option<LocalHold>> {
        for _ in 0..MAX_ATTEMPTS {
            fs::create_dir_all(file::folder_of(&self.path))?;
            let file = file::private().read(true).create(true).open(&self.path)?;
            if !file::try_lock(&file)? {
                return Ok(None);
            }
            // The last holder removes a file that stayed empty, perhaps after we opened it.
            if file::is_at(&file, &self.path)? {
                let hold = LocalHold {
                    local: self.clone(),
                    file,
                    released: AtomicBool::new(false),
                };
                return hold.repair().map(|()| Some(hold));
            }
        }
        Ok(None)
    }
}

#[async_trait]
impl Backend for Local {
    fn location(&self) -> String {
        self.path.display().to_string()
    }

    fn local_path(&self) -> Option<&Path> {
        Some(&self.path)
    }

    async fn read(&self) -> Result<StoredBytes> {
        let bytes = self.read_consistent().await;
        Ok(StoredBytes {
            bytes: bytes.map_err(|error| self.failure("read", error))?,
            // A write to a file cannot arrive late.
            condition: Condition::Always,
        })
    }

    async fn lock(&self, info: &LockInfo) -> Result<LockOutcome> {
        let Some(hold) = self
            .acquire()
            .map_err(|error| self.failure("lock", error))?
        else {
            let holder = fs::read(self.info_path()).ok();
            return Ok(LockOutcome::Refused(
                holder.and_then(|json| LockInfo::parse(&json)),
            ));
        };
        // It only informs, and a full disk must not keep anyone from reading under the lock.
        let opened = file::private()
            .create(true)
            .truncate(true)
            .open(self.info_path());
        let _ = opened.and_then(|mut file| file.write_all(info.to_json().as_bytes()));
        Ok(LockOutcome::Acquired(Box::new(hold)))
    }

    async fn force_unlock(&self, _: &str) -> Result<()> {
        let error = match self
            .acquire()
            .map_err(|error| self.failure("lock", error))?
        {
            Some(_) => Diagnostic::error("The state is not locked"),
            None => Diagnostic::error("The state is locked by a process that is still running")
                .help("Stop that process."),
        };
        Err(error
            .detail("The lock on a local state ends with the process that took it.")
            .into())
    }

    async fn workspaces(&self) -> Result<Vec<String>> {
        let entries = file::if_present(fs::read_dir(&self.workspace_dir));
        let entries = entries.map_err(|error| self.failure("list the workspaces of", error))?;
        let folders = entries
            .into_iter()
            .flatten()
            .flatten()
            .filter(|it| it.path().is_dir());
        Ok(folders
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect())
    }
}

struct LocalHold {
    local: Local,
    file: File,
    released: AtomicBool,
}

impl LocalHold {
    fn is_unfinished(&self) -> io::Result<bool> {
        let (mut file, mut head) = (&self.file, Vec::new());
        file.rewind()?;
        file.take(UNFINISHED.len() as u64).read_to_end(&mut head)?;
        Ok(head == UNFINISHED)
    }

    /// Completes a rewrite that was cut short.
    fn repair(&self) -> io::Result<()> {
        match file::if_present(fs::read(self.local.pending()))? {
            Some(text) if self.is_unfinished()? => self.rewrite(&text),
            Some(_) => fs::remove_file(self.local.pending()),
            None => Ok(()),
        }
    }

    fn write_at(&self, offset: usize, bytes: &[u8]) -> io::Result<()> {
        let mut file = &self.file;
        file.seek(SeekFrom::Start(offset as u64))?;
        file.write_all(bytes)
    }

    /// The pending file must hold `text`.
    fn rewrite(&self, text: &[u8]) -> io::Result<()> {
        let (head, rest) = text.split_at(UNFINISHED.len().min(text.len()));
        self.write_at(0, UNFINISHED)?;
        self.file.sync_data()?;
        self.write_at(head.len(), rest)?;
        self.file.set_len(text.len() as u64)?;
        self.file.sync_data()?;
        self.write_at(0, head)?;
        self.file.sync_data()?;
        fs::remove_file(self.local.pending())
    }

    fn let_go(&self) {
        if self.released.swap(true, Ordering::Relaxed) {
            return;
        }
        if self.seems_held() {
            let _ = fs::remove_file(self.local.info_path());
            // A link says where the state belongs, even while there is none.
            let named = fs::symlink_metadata(&self.local.path);
            if named.is_ok_and(|named| named.is_file() && named.len() == 0) {
                let _ = fs::remove_file(&self.local.path);
            }
        }
        let _ = file::unlock(&self.file);
    }
}

#[async_trait]
impl HeldLock for LocalHold {
    fn seems_held(&self) -> bool {
        file::is_at(&self.file, &self.local.path).unwrap_or(false)
    }

    async fn write(&self, state: Bytes, previous: &StoredBytes) -> Result<WriteOutcome> {
        if !previous.bytes.is_empty() {
            // Terraform's users look for this copy. Without room for it, the state matters more.
            let _ = file::replace(&with_suffix(&self.local.path, ".backup"), &previous.bytes);
        }
        let written =
            file::replace(&self.local.pending(), &state).and_then(|()| self.rewrite(&state));
        written.map_err(|error| self.local.failure("write", error))?;
        Ok(WriteOutcome::Done)
    }

    async fn delete(&self) -> Result<()> {
        let folder = file::folder_of(&self.local.path);
        if folder.parent() != Some(&self.local.workspace_dir) {
            return Err(Diagnostic::error("The default workspace cannot be deleted").into());
        }
        fs::remove_dir_all(folder).map_err(|error| self.local.failure("delete", error))
    }

    async fn release(&self) -> Result<()> {
        self.let_go();
        Ok(())
    }
}

impl Drop for LocalHold {
    fn drop(&mut self) {
        self.let_go();
    }
}
