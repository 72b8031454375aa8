//! A root module's folder, opened for commands to work in.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::backend::ReportedWarnings;
use super::{Cancellation, Observer};
use crate::address::ProviderAddr;
use crate::config::Settings;
use crate::diagnostic::{Diagnostics, Result};
use crate::install;
use crate::platform::WorkingDir;
use crate::provider::{self, Pool, Provider};
use crate::rules::Rules;

/// What a command is given in place of the process's own surroundings.
pub struct Environment {
    /// The environment variables whose names and values are text.
    pub variables: BTreeMap<String, String>,
    /// If there are any, they replace every other source of providers.
    pub plugin_dirs: Vec<PathBuf>,
    /// Providers that run in this process, and are used in place of installed ones.
    pub in_process: BTreeMap<ProviderAddr, Arc<dyn Provider>>,
    /// Our own, which serves the built-in file provider.
    pub executable: io::Result<PathBuf>,
    /// How many provider calls may be in flight.
    pub parallelism: usize,
    /// Whether providers log.
    pub verbose: bool,
    pub cancellation: Cancellation,
    pub observer: Arc<dyn Observer>,
}

pub struct Root {
    pub(super) dir: WorkingDir,
    pub environment: Environment,
    /// Its owner shuts it down once the last command has ended.
    pub pool: Pool,
    /// Where the processes are that it shares with other roots, if several are open.
    pub(super) common_pool: Option<Pool>,
    pub(super) state_warnings: ReportedWarnings,
    install: Result<install::Settings>,
    rules: OnceCell<Result<Rc<Rules>>>,
}

impl Root {
    /// Reads the CLI configuration, and nothing of the folder yet.
    pub fn open(dir: WorkingDir, environment: Environment) -> Self {
        let (variables, observer) = (&environment.variables, environment.observer.clone());
        let install =
            install::Settings::from_environment(&dir, variables, &environment.plugin_dirs);
        let install = install.inspect(|settings| observer.warnings(&settings.warnings));
        let pool = Pool::new(provider::Settings {
            working_dir: dir.clone(),
            cache_dir: install.as_ref().ok().and_then(|it| it.cache_dir.clone()),
            parallelism: environment.parallelism,
            verbose: environment.verbose,
        });
        pool.on_slow_call(move |call| observer.slow_call(&call));
        Self {
            dir,
            environment,
            pool,
            common_pool: None,
            state_warnings: ReportedWarnings::default(),
            install,
            rules: OnceCell::new(),
        }
    }

    /// Another project, by its path from this one, in order to read its state. The variables that choose a workspace, a data
    /// folder or inputs were meant for this one, and are not passed on.
    pub(super) fn open_beside(&self, path: &Path) -> Self {
        let mut variables = self.environment.variables.clone();
        variables.retain(|name, _| {
            !matches!(name.as_str(), "TF_WORKSPACE" | "TF_DATA_DIR") && !name.starts_with("TF_VAR_")
        });
        let environment = Environment {
            variables,
            plugin_dirs: Vec::new(),
            in_process: BTreeMap::new(),
            executable: Err(io::ErrorKind::Unsupported.into()),
            cancellation: self.environment.cancellation.clone(),
            observer: self.environment.observer.clone(),
            ..self.environment
        };
        Self::open(WorkingDir::at(self.dir.resolve(path)), environment)
    }

    /// One of several roots that are worked on side by side, by its path from this one. They have this one's
    /// environment, and share providers through its pool.
    pub(super) fn open_member(&self, path: &Path, observer: Arc<dyn Observer>) -> io::Result<Self> {
        let absolute = |path: &Path| std::path::absolute(self.dir.resolve(path));
        let own = &self.environment;
        let environment = Environment {
            variables: own.variables.clone(),
            plugin_dirs: own
                .plugin_dirs
                .iter()
                .map(|it| absolute(it))
                .collect::<io::Result<_>>()?,
            in_process: own.in_process.clone(),
            executable: own
                .executable
                .as_ref()
                .cloned()
                .map_err(|error| error.kind().into()),
            cancellation: own.cancellation.clone(),
            observer,
            ..*own
        };
        Ok(Self {
            common_pool: Some(self.pool.clone()),
            ..Self::open(WorkingDir::at(absolute(path)?), environment)
        })
    }

    /// The packs and the project's own rules. They are loaded once.
    pub fn rules(&self) -> Result<Rc<Rules>> {
        match self.rules.get() {
            Some(rules) => rules.clone(),
            None => self.rules_in(&Settings::load(&self.dir, &[])?),
        }
    }

    /// As [`Self::rules`], for a command that has read `reconcile.hcl` already.
    pub(super) fn rules_in(&self, settings: &Settings) -> Result<Rc<Rules>> {
        let load = || Rules::load(settings).map(Rc::new);
        self.rules.get_or_init(load).clone()
    }

    /// A fault in the CLI configuration fails only the commands that need it.
    pub(super) fn install(&self) -> Result<&install::Settings> {
        self.install.as_ref().map_err(Clone::clone)
    }

    pub(super) fn observer(&self) -> &dyn Observer {
        &*self.environment.observer
    }

    /// Runs `job` with somewhere to put warnings, and passes them on.
    pub(super) async fn reporting_warnings<T>(
        &self,
        job: impl AsyncFnOnce(&mut Diagnostics) -> Result<T>,
    ) -> Result<T> {
        let mut warnings = Diagnostics::default();
        let result = job(&mut warnings).await;
        self.observer().warnings(&warnings);
        result
    }
}
