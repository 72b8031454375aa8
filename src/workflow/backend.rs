//! Finds the state that a command works on.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Notice, ProjectOptions, Root, workspace};
use crate::config::{self, Inputs, Module, Texts};
use crate::diagnostic::{Diagnostic, Result};
use crate::report::shell_word;
use crate::state::{
    Binding, Copying, Declared, Folder, Intent, IntentAction, Locked, OnChange, Rebinding,
    Snapshot, State, Store,
};
use crate::value::Fields;

/// The backend of a root, as one command's options complete it.
#[derive(Clone, Copy)]
pub struct StoreOpener<'a> {
    root: &'a Root,
    options: &'a ProjectOptions,
}

impl<'a> StoreOpener<'a> {
    pub fn of(root: &'a Root, options: &'a ProjectOptions) -> Self {
        Self { root, options }
    }

    pub fn inputs(&self) -> Result<Inputs> {
        self.inputs_in(&Texts::default())
    }

    pub fn inputs_in(&self, texts: &Texts) -> Result<Inputs> {
        let variables = self.root.environment.variables.clone();
        Inputs::collect(&self.root.dir, variables, &self.options.variables, texts)
    }

    /// The selected workspace's store, for commands that need no more of the configuration.
    pub async fn store(&self) -> Result<Store> {
        self.store_in(&workspace::selected(self.root)?).await
    }

    pub async fn store_in(&self, workspace: &str) -> Result<Store> {
        let load = async |warnings: &mut _| config::load_root(&self.root.dir, warnings);
        let module = self.root.reporting_warnings(load).await?;
        self.store_of(&module, &self.inputs()?, workspace).await
    }

    /// For a command that has loaded the root module already.
    pub async fn store_of(
        &self,
        module: &Arc<Module>,
        inputs: &Inputs,
        workspace: &str,
    ) -> Result<Store> {
        Box::pin(self.rebinding(module, inputs)?.store(workspace)).await
    }

    /// For `init`: makes the backend and its `--backend-config` the ones that later commands use.
    pub async fn bind(
        &self,
        module: &Arc<Module>,
        inputs: &Inputs,
        on_change: OnChange,
    ) -> Result<State> {
        let root = self.root;
        let copying = Copying {
            lock_timeout: self.options.lock_timeout,
            interrupt: &root.environment.cancellation.interrupt,
            copied: &|from, to| root.observer().notice(Notice::StateCopied { from, to }),
        };
        let (rebinding, workspace) = (self.rebinding(module, inputs)?, workspace::selected(root)?);
        let snapshot = rebinding.bind(&workspace, on_change, &copying).await?;
        Ok(warn_of_calls_in_flight(root, snapshot))
    }

    /// Runs `job` under the state's lock, and releases that however the job ends.
    pub async fn locking<T>(
        &self,
        store: &Store,
        operation: &str,
        job: impl AsyncFnOnce(&Locked) -> Result<T>,
    ) -> Result<T> {
        let interrupt = &self.root.environment.cancellation.interrupt;
        (store.with_lock(operation, self.options.lock_timeout, interrupt, job)).await
    }

    fn rebinding(&self, module: &Arc<Module>, inputs: &Inputs) -> Result<Rebinding<'a>> {
        let (root, workspace) = (self.root, workspace::selected(self.root)?);
        let arguments = |body, flags| -> Result<Fields> {
            let object = config::backend_arguments(body, flags, module, inputs, &workspace)?;
            Ok(object.as_fields().cloned().unwrap_or_default())
        };
        let mut binding = Binding::default();
        if let Some(backend) = &module.backend {
            binding.kind = backend.kind.clone();
            binding.block = arguments(Some(&backend.body), &[])?;
        }
        let declared = Declared {
            binding,
            flags: arguments(None, &self.options.backend_config)?,
            span: module.backend.as_ref().map(|it| it.span.clone()),
        };
        let (observer, reported) = (
            root.environment.observer.clone(),
            root.state_warnings.clone(),
        );
        let folder = Folder {
            working_dir: &root.dir,
            data_dir: &root.install()?.data_dir,
            env: &root.environment.variables,
            on_warning: Arc::new(move |warning| {
                if reported.is_new(&warning) {
                    observer.warnings(&[warning]);
                }
            }),
        };
        Ok(Rebinding::new(folder, declared))
    }
}

/// The warnings about a state that the user has had. One command may read a state several times.
#[derive(Clone, Default)]
pub struct ReportedWarnings(Arc<Mutex<HashSet<String>>>);

impl ReportedWarnings {
    fn is_new(&self, warning: &Diagnostic) -> bool {
        let mut reported = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        reported.insert(warning.to_string())
    }
}

/// The state of a snapshot, after naming the calls that an earlier run left in flight.
pub fn warn_of_calls_in_flight(root: &Root, snapshot: Snapshot) -> State {
    let warnings: Vec<Diagnostic> = snapshot.in_flight.iter().map(in_flight).collect();
    root.observer().warnings(&warnings);
    snapshot.state
}

fn in_flight(intent: &Intent) -> Diagnostic {
    let address = shell_word(&intent.address.to_string());
    let (doing, help) = match intent.action {
        IntentAction::Create => {
            let id = intent.hint.as_deref().map_or("ID".to_owned(), shell_word);
            let help = format!(
                "If it exists, adopt it before the next apply creates another:\n  reconcile import {address} {id}\nWithout its ID, `reconcile import --match` looks for it.\nIf it does not exist, apply again, or run `reconcile state rm --in-flight {address}`."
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
