//! One workspace's state in one backend, with the journal and history that go with it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use sha2::{Digest, Sha256};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::backend::{
    self, Backend, BackendSettings, Environment, LockInfo, LockOutcome, Peer, variable,
};
use super::format::{self, Stamp};
use super::history::{History, Revision};
use super::journal::Journal;
use super::recorder::Pace;
use super::{Locked, Snapshot, State};
use crate::diagnostic::{Diagnostic, Result};
use crate::platform::WorkingDir;

pub const DEFAULT_WORKSPACE: &str = "default";
const MAX_WORKSPACE_LENGTH: usize = 200;
const FIRST_LOCK_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_LOCK_PAUSE: Duration = Duration::from_secs(2);

/// Cheap to clone.
#[derive(Clone)]
pub struct Store {
    pub(super) backend: Arc<dyn Backend>,
    /// The root module's folder.
    pub(super) dir: PathBuf,
    /// The files on this machine are named by this path and a suffix.
    sidecars: PathBuf,
    /// How often an apply writes checkpoints. A local state has its journal beside it, and needs none.
    pub(super) pace: Option<Pace>,
    user: String,
    listener: Option<Arc<WarningListener>>,
}

pub type WarningListener = dyn Fn(Diagnostic) + Send + Sync;

/// A state read through its journal.
pub(super) struct Loaded {
    pub view: Snapshot,
    /// Of what the backend holds.
    pub stamp: Stamp,
    /// The ID of the journal, if it added anything.
    pub recovered: Option<String>,
    /// The highest serial of this lineage that was ever sent, as far as is known. No write uses it
    /// again: a checkpoint that seemed to fail may yet arrive, and after a state has gone back, the
    /// history's copy of that serial may be the only one.
    pub highest_used: u64,
}

impl Store {
    /// Checks the settings. Nothing is read or created yet.
    pub async fn open(
        dir: &WorkingDir,
        settings: BackendSettings,
        workspace: &str,
        env: &Environment,
    ) -> Result<Self> {
        check_workspace_name(workspace)?;
        Self::on(
            backend::open(dir, &settings, workspace, env).await?,
            dir,
            env,
        )
    }

    /// The state of whichever workspace is selected in `dir`.
    pub fn through(peer: Peer, dir: &WorkingDir, env: &Environment) -> Result<Self> {
        Self::on(Arc::new(peer), dir, env)
    }

    fn on(backend: Arc<dyn Backend>, dir: &WorkingDir, env: &Environment) -> Result<Self> {
        let (sidecars, pace) = match backend.local_path() {
            Some(path) => (path.to_owned(), None),
            None => {
                let name = hex::encode(Sha256::digest(backend.identity()));
                let data = dir.resolve(variable(env, &["TF_DATA_DIR"]).unwrap_or(".terraform"));
                let path = data.join(format!("reconcile/{name:.16}.tfstate"));
                (path, Some(Pace::from_environment(env)?))
            }
        };
        Ok(Self {
            backend,
            dir: dir.resolve(""),
            sidecars,
            pace,
            listener: None,
            user: variable(env, &["USER"]).unwrap_or("unknown").to_owned(),
        })
    }

    /// Has `listener` told of what is suspect about the state whenever it is read.
    pub fn on_warning(mut self, listener: Arc<WarningListener>) -> Self {
        self.listener = Some(listener);
        self
    }

    /// Where the state is, for messages. It holds no credentials.
    pub fn location(&self) -> String {
        self.backend.location()
    }

    pub fn is_same_place(&self, other: &Self) -> bool {
        self.backend.identity() == other.backend.identity()
    }

    /// Reads through the journal, without a lock.
    pub async fn read(&self) -> Result<Snapshot> {
        Ok(self.load().await?.view)
    }

    pub(super) async fn load(&self) -> Result<Loaded> {
        // In this order, a run that ends meanwhile is seen in one of the two.
        let path = self.journal_path();
        let journal = Journal::load(&path)?;
        let last_written = self.last_written();
        let stored = self.backend.read().await?;
        let (mut view, stamp) = format::parse_stamped(&self.name(), &stored.bytes)?;
        let recovered = match journal {
            Some(journal) if journal.replay(&mut view, &stamp, &path)? => Some(journal.id().into()),
            _ => None,
        };
        if let (Some(listener), Some(last)) = (&self.listener, &last_written)
            && view.state.serial < last.serial
        {
            listener(self.went_back(&view.state, last));
        }
        let of_lineage = last_written.filter(|last| last.is_of(&view.state.lineage));
        Ok(Loaded {
            highest_used: of_lineage.map_or(0, |last| last.serial),
            view,
            stamp,
            recovered,
        })
    }

    /// This machine's newest copy of a remote state. A local one is the user's own file, to
    /// replace or remove at will.
    fn last_written(&self) -> Option<Revision> {
        if self.backend.local_path().is_some() {
            return None;
        }
        self.history().newest()
    }

    fn went_back(&self, state: &State, last: &Revision) -> Diagnostic {
        let now = if state.lineage.is_empty() {
            "there is none now".to_owned()
        } else if last.is_of(&state.lineage) {
            format!("it now has serial {}", state.serial)
        } else {
            format!("it now has serial {} of another lineage", state.serial)
        };
        Diagnostic::warning("The state is older than the one that this machine last wrote")
            .detail(format!(
                "This machine has serial {} of {}, and {now}. Objects that were created in between \
                 are not tracked.",
                last.serial,
                self.name(),
            ))
            .help(format!(
                "Unless it was set back on purpose, restore this machine's copy:\n  \
                 reconcile state push {}",
                last.path.display()
            ))
    }

    /// Waits up to `timeout` for whoever holds the lock. `operation` is shown to those who wait.
    ///
    /// An interrupt never abandons a request, which might take a lock that nobody then releases.
    /// Once the lock is held, an interrupt makes an apply write each result without a pause.
    pub async fn lock(
        &self,
        operation: &str,
        timeout: Duration,
        interrupt: &CancellationToken,
    ) -> Result<Locked> {
        let info = LockInfo::new(operation, &self.user, self.location());
        let (start, mut pause) = (Instant::now(), FIRST_LOCK_PAUSE);
        let mut perhaps_ours = false;
        while !interrupt.is_cancelled() {
            let holder = match self.backend.lock(&info).await? {
                LockOutcome::Acquired(hold) if interrupt.is_cancelled() => {
                    hold.release().await?;
                    break;
                }
                LockOutcome::Acquired(hold) => {
                    return Ok(Locked::new(self.clone(), hold, interrupt.clone()));
                }
                LockOutcome::Refused(holder) => holder,
                LockOutcome::Unclear => {
                    perhaps_ours = true;
                    None
                }
            };
            let left = timeout.saturating_sub(start.elapsed());
            if left.is_zero() {
                if perhaps_ours && holder.is_none() {
                    return Err(info.perhaps_taken(self.refusal(None).into()));
                }
                return Err(self.refusal(holder).into());
            }
            let wait = tokio::time::sleep(pause.mul_f64(0.5 + fastrand::f64()).min(left));
            interrupt.run_until_cancelled(wait).await;
            pause = (pause * 2).min(LONGEST_LOCK_PAUSE);
        }
        Err(Diagnostic::interrupted().into())
    }

    /// Runs `job` under the lock, and releases that however the job ends.
    pub async fn with_lock<T>(
        &self,
        operation: &str,
        timeout: Duration,
        interrupt: &CancellationToken,
        job: impl AsyncFnOnce(&Locked) -> Result<T>,
    ) -> Result<T> {
        let locked = self.lock(operation, timeout, interrupt).await?;
        let result = job(&locked).await;
        match (result, locked.unlock().await) {
            (Err(errors), Err(more)) => Err(errors.into_iter().chain(more).collect()),
            (result, unlocked) => unlocked.and(result),
        }
    }

    fn refusal(&self, holder: Option<LockInfo>) -> Diagnostic {
        let mut help = String::from("Wait for that run to end, or pass `--lock-timeout 5m`.");
        let mut detail = format!("Another run is using {}.", self.name());
        if let Some(holder) = holder {
            detail += &format!("\n{holder}");
            if self.backend.local_path().is_none() {
                help += " If it has died, run `reconcile force-unlock ID` with the ID above.";
            }
        }
        Diagnostic::error("The state is locked")
            .detail(detail)
            .help(help)
    }

    /// Releases the lock that a dead run left behind, if it has this ID.
    pub async fn force_unlock(&self, id: &str) -> Result<()> {
        self.backend.force_unlock(id).await
    }

    /// Every workspace of the backend, whichever this store was opened for.
    pub async fn workspaces(&self) -> Result<BTreeSet<String>> {
        let others = self.backend.workspaces().await?.into_iter();
        let others = others.filter(|name| check_workspace_name(name).is_ok());
        Ok(others.chain([DEFAULT_WORKSPACE.to_owned()]).collect())
    }

    /// Hidden, like the lock's file, so that it outlasts an `rm terraform.tfstate*`.
    pub fn history(&self) -> History {
        let name = self.sidecars.file_name().unwrap_or_default().display();
        let dir = self.sidecars.with_file_name(format!(".{name}.history"));
        match self.backend.allows_copies() {
            true => History::new(dir),
            false => History::never_written(dir),
        }
    }

    pub(super) fn journal_path(&self) -> PathBuf {
        backend::with_suffix(&self.sidecars, ".journal")
    }

    pub(super) fn name(&self) -> String {
        format!("the state at {}", self.location())
    }
}

/// The name becomes part of a path, an object key or a URL.
fn check_workspace_name(name: &str) -> Result<()> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || "-_.~$&+=:@".contains(c);
    let only_dots = name.chars().all(|c| c == '.');
    if !only_dots && name.len() <= MAX_WORKSPACE_LENGTH && name.chars().all(allowed) {
        return Ok(());
    }
    let error = Diagnostic::error(format!("Invalid workspace name {name:?}"));
    Err(error
        .help(format!(
            "Use at most {MAX_WORKSPACE_LENGTH} letters, digits, dashes, underscores and dots."
        ))
        .into())
}
