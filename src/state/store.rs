//! One workspace's state in one backend, with the journal and history that go with it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use sha2::{Digest, Sha256};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::backend::{self, Attempt, Backend, BackendSettings, Environment, LockInfo, variable};
use super::format::{self, Stamp};
use super::history::History;
use super::journal::Journal;
use super::{Locked, Snapshot};
use crate::diagnostic::{Diagnostic, Result};

pub const DEFAULT_WORKSPACE: &str = "default";
const MAX_WORKSPACE_LENGTH: usize = 200;
/// Terraform's interval, and like it changed by `TF_STATE_PERSIST_INTERVAL`.
const CHECKPOINT_SECONDS: u32 = 20;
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
    pub(super) checkpoint_interval: Option<Duration>,
    user: String,
}

/// A state read through its journal.
pub(super) struct Loaded {
    pub view: Snapshot,
    /// Of what the backend holds.
    pub stamp: Stamp,
    /// The ID of the journal, if it added anything.
    pub recovered: Option<String>,
}

impl Store {
    /// Checks the settings. Nothing is read or created yet.
    pub async fn open(
        settings: BackendSettings,
        workspace: &str,
        env: &Environment,
    ) -> Result<Self> {
        Self::open_in(Path::new(""), settings, workspace, env).await
    }

    pub(super) async fn open_in(
        dir: &Path,
        settings: BackendSettings,
        workspace: &str,
        env: &Environment,
    ) -> Result<Self> {
        check_workspace_name(workspace)?;
        let backend = backend::open(dir, &settings, workspace, env).await?;
        let (sidecars, checkpoint_interval) = match backend.local_path() {
            Some(path) => (path.to_owned(), None),
            None => {
                let name = hex::encode(Sha256::digest(backend.identity()));
                let data = dir.join(variable(env, &["TF_DATA_DIR"]).unwrap_or(".terraform"));
                let path = data.join(format!("reconcile/{name:.16}.tfstate"));
                (path, Some(checkpoint_interval(env)?))
            }
        };
        Ok(Self {
            backend,
            dir: dir.to_owned(),
            sidecars,
            checkpoint_interval,
            user: variable(env, &["USER"]).unwrap_or("unknown").to_owned(),
        })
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
        let (mut view, stamp) = format::parse_stamped(&self.name(), &self.backend.read().await?)?;
        let recovered = match journal {
            Some(journal) if journal.replay(&mut view, &stamp, &path)? => Some(journal.id().into()),
            _ => None,
        };
        Ok(Loaded {
            view,
            stamp,
            recovered,
        })
    }

    /// Waits up to `timeout` for whoever holds the lock. `operation` is shown to those who wait.
    ///
    /// An interrupt never abandons a request, which might take a lock that nobody then releases.
    pub async fn lock(
        &self,
        operation: &str,
        timeout: Duration,
        interrupt: &CancellationToken,
    ) -> Result<Locked> {
        let info = LockInfo::new(operation, &self.user, self.location());
        let (start, mut pause) = (Instant::now(), FIRST_LOCK_PAUSE);
        while !interrupt.is_cancelled() {
            let holder = match self.backend.lock(&info).await? {
                Attempt::Acquired(hold) if interrupt.is_cancelled() => {
                    hold.release().await?;
                    break;
                }
                Attempt::Acquired(hold) => return Ok(Locked::new(self.clone(), hold)),
                Attempt::Refused(holder) => holder,
            };
            let left = timeout.saturating_sub(start.elapsed());
            if left.is_zero() {
                return Err(self.refusal(holder).into());
            }
            let wait = tokio::time::sleep(pause.mul_f64(0.5 + fastrand::f64()).min(left));
            interrupt.run_until_cancelled(wait).await;
            pause = (pause * 2).min(LONGEST_LOCK_PAUSE);
        }
        Err(Diagnostic::error("Interrupted").into())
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
        History::new(self.sidecars.with_file_name(format!(".{name}.history")))
    }

    pub(super) fn journal_path(&self) -> PathBuf {
        backend::with_suffix(&self.sidecars, ".journal")
    }

    pub(super) fn name(&self) -> String {
        format!("the state at {}", self.location())
    }
}

fn checkpoint_interval(env: &Environment) -> Result<Duration> {
    const NAME: &str = "TF_STATE_PERSIST_INTERVAL";
    match variable(env, &[NAME]).map_or(Ok(CHECKPOINT_SECONDS), str::parse) {
        Ok(seconds @ 1..) => Ok(Duration::from_secs(seconds.into())),
        _ => Err(Diagnostic::error(format!("Invalid {NAME}"))
            .help("Set it to a whole number of seconds, at least 1.")
            .into()),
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
        .help("Use letters, digits, dashes, underscores and dots.")
        .into())
}
