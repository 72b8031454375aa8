//! Finds the state that a command works on.

use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError};

use super::args::ProjectArgs;
use super::context::Context;
use crate::config::{self, BackendBlock, Inputs, Module};
use crate::diagnostic::{Diagnostic, Result};
use crate::platform::file;
use crate::report::shell_word;
use crate::state::{
    BackendSettings, DEFAULT_WORKSPACE, Intent, IntentAction, Locked, Snapshot, State, Store,
};
use crate::value::Value;

impl Context {
    pub fn workspace(&self) -> Result<String> {
        let named = |name: &String| Some(name.trim().to_owned()).filter(|name| !name.is_empty());
        if let Some(name) = self.env.get("TF_WORKSPACE").and_then(named) {
            return Ok(name);
        }
        let path = self.workspace_file()?;
        let selected = file::if_present(std::fs::read_to_string(&path)).map_err(|error| {
            Diagnostic::error(format!("Cannot read {}", path.display()))
                .detail(error)
                .help("It names the selected workspace. Remove it, and select one again.")
        })?;
        let selected = selected.as_ref().and_then(named);
        Ok(selected.unwrap_or_else(|| DEFAULT_WORKSPACE.to_owned()))
    }

    /// Where the selection is kept, as the other tools keep it.
    pub fn workspace_file(&self) -> Result<PathBuf> {
        Ok(self.install()?.data_dir.join("environment"))
    }

    pub fn inputs(&self, args: &ProjectArgs) -> Result<Inputs> {
        Inputs::collect(Path::new("."), self.env.clone(), &args.variables.0)
    }

    /// The project's store, for commands that need no more of the configuration than that.
    pub async fn store(&self, args: &ProjectArgs) -> Result<Store> {
        self.store_in(&self.workspace()?, args).await
    }

    pub async fn store_in(&self, workspace: &str, args: &ProjectArgs) -> Result<Store> {
        let root = self
            .showing_warnings(async |warnings| config::load_root(Path::new("."), warnings))
            .await?;
        self.bindings(&root, &self.inputs(args)?, args)?
            .store(workspace)
            .await
    }

    pub async fn store_of(
        &self,
        root: &Arc<Module>,
        inputs: &Inputs,
        args: &ProjectArgs,
    ) -> Result<Store> {
        self.bindings(root, inputs, args)?
            .store(&self.workspace()?)
            .await
    }

    pub async fn open_store(
        &self,
        backend: Option<&BackendBlock>,
        config: Value,
        workspace: &str,
    ) -> Result<Store> {
        let mut settings = BackendSettings {
            config,
            ..BackendSettings::default()
        };
        if let Some(backend) = backend {
            (settings.kind, settings.span) = (backend.kind.clone(), Some(backend.span.clone()));
        }
        Store::open(settings, workspace, &self.env).await
    }

    /// Has each warning about `store` shown, once.
    pub fn show_warnings_of(&self, store: Store) -> Store {
        let (console, shown) = (self.console.clone(), self.state_warnings.clone());
        store.on_warning(move |warning| {
            let mut shown = shown.lock().unwrap_or_else(PoisonError::into_inner);
            if shown.insert(warning.to_string()) {
                console.diagnostics(&[warning]);
            }
        })
    }

    /// Runs `job` under the state's lock, and releases that however the job ends.
    pub async fn locking<T>(
        &self,
        store: &Store,
        operation: &str,
        args: &ProjectArgs,
        job: impl AsyncFnOnce(&Locked) -> Result<T>,
    ) -> Result<T> {
        let locked = store
            .lock(operation, args.lock_timeout, &self.interrupt)
            .await?;
        let result = job(&locked).await;
        match (result, locked.unlock().await) {
            (Err(errors), Err(more)) => Err(errors.into_iter().chain(more).collect()),
            (result, unlocked) => unlocked.and(result),
        }
    }

    /// The state of a snapshot, after naming the calls that an earlier run left in flight.
    pub fn recovered(&self, snapshot: Snapshot) -> State {
        let warnings: Vec<Diagnostic> = snapshot.in_flight.iter().map(in_flight).collect();
        self.console.diagnostics(&warnings);
        snapshot.state
    }
}

fn in_flight(intent: &Intent) -> Diagnostic {
    let address = shell_word(&intent.address.to_string());
    let (doing, help) = match intent.action {
        IntentAction::Create => {
            let id = intent.hint.as_deref().map_or("ID".to_owned(), shell_word);
            let help = format!(
                "If it exists, adopt it before the next apply creates another:\n  reconcile import {address} {id}\nIf it does not, apply again, or run `reconcile state rm --in-flight {address}`."
            );
            ("created", help)
        }
        IntentAction::Update => (
            "updated",
            "Apply again: the plan shows what is left to do.".to_owned(),
        ),
        IntentAction::Delete => (
            "destroyed",
            "Apply again: the plan shows whether it is gone.".to_owned(),
        ),
    };
    Diagnostic::warning(format!(
        "{} was in flight when an earlier run ended",
        intent.address
    ))
    .detail(format!("It was being {doing}, and no result was recorded."))
    .help(help)
}
