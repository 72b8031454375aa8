//! The options that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use async_trait::async_trait;

use super::SearchOptions;
use crate::address::{Instance, Target};
use crate::adopt::Policy;
use crate::config::InputFlag;
use crate::diagnostic::Result;

/// What it takes to load the configuration and reach its state.
#[derive(Default)]
pub struct ProjectOptions {
    pub variables: Vec<InputFlag>,
    /// Each is `KEY=VALUE`, or the path of a file.
    pub backend_config: Vec<String>,
    pub lock_timeout: Duration,
}

#[derive(Default)]
pub struct AdoptionOptions {
    pub policy: Policy,
    pub replace: Vec<Instance>,
    /// Whether each object that is not in the state is looked up, and adopted if it exists.
    pub adopt_existing: bool,
    /// Given if the object of each instance that is not in the state is to be looked for.
    pub matching: Option<SearchOptions>,
    /// Files with `adopt` blocks, besides `reconcile.hcl`.
    pub import_lists: Vec<PathBuf>,
}

/// What `plan`, `apply` and `destroy` share.
#[derive(Default)]
pub struct PlanOptions {
    pub project: ProjectOptions,
    pub adoption: AdoptionOptions,
    /// With none, the plan covers everything.
    pub targets: Vec<Target>,
    /// What is left out. They cannot be combined with targets.
    pub excludes: Vec<Target>,
    /// Whether the state is trusted in place of reading the live objects.
    pub skip_refresh: bool,
    /// Whether each stored object is checked against a fresh import and its witnesses too.
    pub verify: bool,
    pub deny: Vec<Denied>,
}

/// Something that makes a command fail if its plan has it.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Denied {
    Create,
    Update,
    Replace,
    Delete,
    Unverified,
}

/// Whether the user has said yes in advance.
#[derive(Clone, Copy)]
pub enum Approval<'a> {
    Given,
    Ask(&'a dyn Confirmation),
}

impl Approval<'_> {
    pub(super) async fn obtain(self, question: &str) -> Result<()> {
        match self {
            Self::Given => Ok(()),
            Self::Ask(user) => user.confirm(question).await,
        }
    }
}

/// Asks the user a question.
#[async_trait(?Send)]
pub trait Confirmation {
    /// Fails unless the answer is yes.
    async fn confirm(&self, question: &str) -> Result<()>;
}
