//! A root module in a temporary folder, and the commands that a user would run in it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;

use super::cloud::Cloud;
use crate::address::{Instance, ProviderAddr};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::Tally;
use crate::plan::{Event, Goal, Plan};
use crate::platform::WorkingDir;
use crate::provider::SlowCall;
use crate::state::State;
use crate::workflow::{
    self, AdoptionOptions, Apply, Approval, Cancellation, Environment, ImportOptions, ImportResult,
    ImportScope, Notice, Observer, PlanOptions, PlanSource, Reviewer, Root,
};

const STATE: &str = "terraform.tfstate";

pub struct Project {
    folder: TempDir,
    pub cloud: Arc<Cloud>,
}

/// How an `import` command is told which objects to adopt.
pub enum Adopt<'a> {
    /// `import`
    Blocks,
    /// `import --adopt-existing`
    Existing,
    /// `import ADDRESS ID`
    One(&'a Instance, &'a str),
}

/// A user who reads nothing.
pub struct Silent;

impl Observer for Silent {
    fn warnings(&self, _: &[Diagnostic]) {}
    fn notice(&self, _: Notice) {}
    fn event(&self, _: Event) {}
    fn slow_call(&self, _: &SlowCall) {}
    fn phase_ended(&self, _: &'static str) {}
}

impl Reviewer for Silent {
    fn planned(&self, _: &Plan) -> Result<()> {
        Ok(())
    }

    fn unstored(&self, ids: &str) {
        panic!("the state was not stored: {ids}");
    }

    fn stopped(&self, _: Tally) -> Result<()> {
        Ok(())
    }

    fn applied(&self, _: &Plan, _: &State) -> Result<()> {
        Ok(())
    }
}

/// Opens `folder` with no environment variables.
pub fn open(folder: &Path) -> Root {
    let environment = Environment {
        variables: BTreeMap::new(),
        plugin_dirs: Vec::new(),
        in_process: BTreeMap::new(),
        executable: std::env::current_exe(),
        parallelism: 4,
        verbose: false,
        cancellation: Cancellation::default(),
        observer: Arc::new(Silent),
    };
    Root::open(WorkingDir::at(folder), environment)
}

pub fn write(folder: &Path, name: &str, text: &str) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

impl Project {
    pub fn new(cloud: Cloud) -> Self {
        Self {
            folder: TempDir::new().unwrap(),
            cloud: Arc::new(cloud),
        }
    }

    pub fn write(&self, name: &str, text: &str) {
        write(self.folder.path(), name, text);
    }

    /// Does to the state what Terraform and OpenTofu do when they write it.
    pub fn erase_our_key(&self) {
        if let Ok(text) = fs::read_to_string(self.folder.path().join(STATE)) {
            let mut state: serde_json::Value = serde_json::from_str(&text).unwrap();
            state.as_object_mut().unwrap().remove("reconcile");
            self.write(STATE, &state.to_string());
        }
    }

    /// Gives the plan that `import` shows, and whether every object in it was stored.
    pub async fn import(&self, adopt: Adopt<'_>) -> Result<(Plan, bool)> {
        let mut command = ImportOptions::default();
        match adopt {
            Adopt::Blocks => {}
            Adopt::Existing => command.adoption.adopt_existing = true,
            Adopt::One(address, id) => {
                let (address, id) = (address.clone(), Some(id.into()));
                command.scope = ImportScope::One { address, id };
            }
        }
        let shown = RefCell::new(None);
        let show = |result: ImportResult| {
            shown.replace(Some(match result {
                ImportResult::NothingPending => Plan::default(),
                ImportResult::Refused(import) | ImportResult::Stored(import) => import.plan.clone(),
            }));
            Ok(())
        };
        let result = workflow::import(&self.root(), &command, &show).await;
        match shown.take() {
            Some(plan) => Ok((plan, result.is_ok())),
            None => Err(result.unwrap_err()),
        }
    }

    /// `apply --auto-approve`
    pub async fn apply(&self, adopt_existing: bool) -> Result<()> {
        let adoption = AdoptionOptions {
            adopt_existing,
            ..AdoptionOptions::default()
        };
        let command = Apply {
            source: PlanSource::Fresh(Goal::Converge, Approval::Given),
            options: PlanOptions {
                adoption,
                ..PlanOptions::default()
            },
        };
        workflow::apply(&self.root(), &command, &Silent).await
    }

    pub fn root(&self) -> Root {
        let mut root = open(self.folder.path());
        let address = ProviderAddr::public("hashicorp", "cloud");
        root.environment
            .in_process
            .insert(address, self.cloud.clone());
        root
    }
}
