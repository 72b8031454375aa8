//! The places where a state can be kept. A backend stores bytes and knows nothing of their meaning.

mod arguments;
mod azure;
mod gcs;
mod http;
mod local;
mod lock_info;
mod peer;
mod pg;
mod s3;
mod signing;
mod transport;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;

use super::MAX_STATE_BYTES;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Span};
use crate::platform::WorkingDir;
use crate::value::{Name, Value};
use arguments::Arguments;
pub(super) use lock_info::LockInfo;
pub use peer::{Peer, STATE_VIA};

pub type Environment = BTreeMap<String, String>;

/// The first of these environment variables that is set and is not empty.
pub(super) fn variable<'a>(env: &'a Environment, names: &[&str]) -> Option<&'a str> {
    let values = names.iter().filter_map(|name| env.get(*name));
    values.map(String::as_str).find(|value| !value.is_empty())
}

/// A `backend` block. The default is the local backend, as when there is none.
#[derive(Clone)]
pub struct BackendSettings {
    pub kind: String,
    /// An object of the block's arguments.
    pub config: Value,
    pub span: Option<Span>,
}

impl Default for BackendSettings {
    fn default() -> Self {
        Self {
            kind: "local".into(),
            config: Value::object::<Name>([]),
            span: None,
        }
    }
}

/// One workspace of a backend.
#[async_trait]
pub(super) trait Backend: Send + Sync {
    /// For messages, so without credentials.
    fn location(&self) -> String;

    /// Tells this state from any other, however the credentials change. The journal and the history
    /// are filed under it, so a later release must give the same.
    fn identity(&self) -> String {
        self.location()
    }

    fn local_path(&self) -> Option<&Path> {
        None
    }

    /// Whether the history, or a state that could not be stored, may be kept on this machine's disk.
    fn allows_copies(&self) -> bool {
        true
    }

    /// The largest state that can be stored and read back.
    fn max_bytes(&self) -> u64 {
        MAX_STATE_BYTES
    }

    async fn read(&self) -> Result<StoredBytes>;

    /// One attempt, without waiting.
    async fn lock(&self, info: &LockInfo) -> Result<LockOutcome>;

    async fn force_unlock(&self, id: &str) -> Result<()>;

    /// Those besides the default one.
    async fn workspaces(&self) -> Result<Vec<String>>;
}

/// What a backend holds.
pub(super) struct StoredBytes {
    /// Empty if there is no state.
    pub bytes: Vec<u8>,
    /// What makes a write replace these bytes and no others.
    pub condition: Condition,
}

impl StoredBytes {
    const ABSENT: Self = Self {
        bytes: Vec::new(),
        condition: Condition::Absent,
    };
}

/// What the backend must find in place for a write to take effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    /// Anything at all. This is for backends that cannot check.
    Always,
    /// No state.
    Absent,
    /// The state that the backend knows by this text, such as an ETag.
    Matches(String),
}

pub(super) enum WriteOutcome {
    Done,
    /// The condition did not hold, or the backend does not understand conditions.
    ConditionRefused,
}

pub(super) enum LockOutcome {
    Acquired(Box<dyn HeldLock>),
    /// With the holder, where the backend names one.
    Refused(Option<LockInfo>),
    /// Refused without a name, after a request whose answer was lost. That one may hold the lock.
    Unclear,
}

/// A lock that was taken, and what it allows.
#[async_trait]
pub(super) trait HeldLock: Send + Sync {
    /// False if the lock is known to be lost. It costs no request.
    fn seems_held(&self) -> bool {
        true
    }

    async fn is_held(&self) -> Result<bool> {
        Ok(self.seems_held())
    }

    /// Stores `state` in place of `previous`, if the condition of that holds.
    async fn write(&self, state: Bytes, previous: &StoredBytes) -> Result<WriteOutcome>;

    async fn delete(&self) -> Result<()>;

    /// Never removes a lock that has passed to someone else.
    async fn release(&self) -> Result<()>;
}

pub(super) async fn open(
    dir: &WorkingDir,
    settings: &BackendSettings,
    workspace: &str,
    env: &Environment,
) -> Result<Arc<dyn Backend>> {
    let arguments = Arguments::new(&settings.kind, &settings.config, dir, env);
    let opened: Result<Arc<dyn Backend>> = match settings.kind.as_str() {
        "local" => local::Local::open(arguments, workspace).map(|it| Arc::new(it) as _),
        "s3" => s3::S3::open(arguments, workspace)
            .await
            .map(|it| Arc::new(it) as _),
        "gcs" => gcs::Gcs::open(arguments, workspace).map(|it| Arc::new(it) as _),
        "azurerm" => azure::Azure::open(arguments, workspace).map(|it| Arc::new(it) as _),
        "pg" => pg::Pg::open(arguments, workspace).map(|it| Arc::new(it) as _),
        "http" => http::Http::open(arguments, workspace).map(|it| Arc::new(it) as _),
        other => Err(
            Diagnostic::error(format!("The {other:?} backend is not supported"))
                .detail("The supported backends are local, s3, gcs, azurerm, pg and http.")
                .help(Peer::advice())
                .into(),
        ),
    };
    opened.map_err(|errors: Diagnostics| match &settings.span {
        Some(span) => errors
            .into_iter()
            .map(|error| error.at(span).near_secret())
            .collect(),
        None => errors,
    })
}

/// Makes an error of the reason why `action` failed, which is a sentence without its full stop.
fn failure<'a>(
    backend: &'a dyn Backend,
    action: &'a str,
    help: &'a str,
) -> impl Fn(String) -> Diagnostics + 'a {
    move |why| {
        Diagnostic::error(format!(
            "Cannot {action} the state at {}",
            backend.location()
        ))
        .detail(format!("{}.", why.trim_end_matches('.')))
        .help(help)
        .into()
    }
}

/// Why `force-unlock` released nothing.
fn not_unlocked(holder: Option<LockInfo>) -> Diagnostics {
    match holder {
        Some(holder) => {
            Diagnostic::error("The lock has another ID").detail(format!("It is held by:\n{holder}"))
        }
        None => Diagnostic::error("The state is not locked"),
    }
    .into()
}

pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

#[cfg(test)]
mod tests;
