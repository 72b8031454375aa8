//! The places where a state can be kept. A backend stores bytes and knows nothing of their meaning.

mod arguments;
mod http;
mod local;
mod pg;
mod s3;
mod transport;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;
use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Diagnostics, Result, Span};
use crate::platform::file;
use crate::value::{Name, Value};
use arguments::Arguments;

pub type Environment = BTreeMap<String, String>;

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

    /// Tells this state from any other, however the credentials change.
    fn identity(&self) -> String {
        self.location()
    }

    fn local_path(&self) -> Option<&Path> {
        None
    }

    /// Empty if there is no state.
    async fn read(&self) -> Result<Vec<u8>>;

    /// One attempt, without waiting.
    async fn lock(&self, info: &LockInfo) -> Result<Attempt>;

    async fn force_unlock(&self, id: &str) -> Result<()>;

    /// Those besides the default one.
    async fn workspaces(&self) -> Result<Vec<String>>;
}

pub(super) enum Attempt {
    Acquired(Box<dyn Hold>),
    /// With the holder, where the backend names one.
    Refused(Option<LockInfo>),
}

/// A lock that was taken, and what it allows.
#[async_trait]
pub(super) trait Hold: Send + Sync {
    /// False if the lock is known to be lost. It costs no request.
    fn seems_held(&self) -> bool {
        true
    }

    async fn is_held(&self) -> Result<bool> {
        Ok(self.seems_held())
    }

    async fn write(&self, state: Bytes, previous: &[u8]) -> Result<()>;

    async fn delete(&self) -> Result<()>;

    /// Never removes a lock that has passed to someone else.
    async fn release(&self) -> Result<()>;
}

pub(super) async fn open(
    dir: &Path,
    settings: &BackendSettings,
    workspace: &str,
    env: &Environment,
) -> Result<Arc<dyn Backend>> {
    let arguments = Arguments::new(&settings.kind, &settings.config, env);
    let opened: Result<Arc<dyn Backend>> = match settings.kind.as_str() {
        "local" => local::Local::open(dir, arguments, workspace).map(|it| Arc::new(it) as _),
        "s3" => s3::S3::open(arguments, workspace).map(|it| Arc::new(it) as _),
        "pg" => pg::Pg::open(arguments, workspace).map(|it| Arc::new(it) as _),
        "http" => http::Http::open(arguments, workspace).map(|it| Arc::new(it) as _),
        other => Err(
            Diagnostic::error(format!("The {other:?} backend is not supported"))
                .detail("The supported backends are local, s3, pg and http.")
                .help("Copy the state to one of those with `terraform init -migrate-state`.")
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

pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Who holds a lock, in the form that Terraform and OpenTofu read and write.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub(super) struct LockInfo {
    #[serde(rename = "ID")]
    id: String,
    operation: String,
    info: String,
    who: String,
    version: String,
    created: String,
    path: String,
}

impl LockInfo {
    pub fn new(operation: &str, user: &str, path: String) -> Self {
        Self {
            id: super::locked::new_id(),
            operation: operation.into(),
            info: "reconcile".into(),
            who: format!("{user}@{}", file::host_name()),
            version: env!("CARGO_PKG_VERSION").into(),
            created: jiff::Timestamp::now().to_string(),
            path,
        }
    }

    fn parse(json: &[u8]) -> Option<Self> {
        serde_json::from_slice(json)
            .ok()
            .filter(|info: &Self| !info.id.is_empty())
    }

    /// Adds to a failure to unlock the way to do it by hand.
    fn left_behind(&self, mut errors: Diagnostics) -> Diagnostics {
        for error in errors.iter_mut() {
            error.help = Some(format!(
                "If it stays locked, run `reconcile force-unlock {}`.",
                self.id
            ));
        }
        errors
    }

    fn to_json(&self) -> String {
        super::format::write::line(self).trim_end().into()
    }
}

impl fmt::Display for LockInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "  ID:        {}\n  Operation: {}\n  Who:       {}\n  Since:     {}",
            self.id.escape_debug(),
            self.operation.escape_debug(),
            self.who.escape_debug(),
            self.created.escape_debug(),
        )
    }
}

#[cfg(test)]
mod tests;
