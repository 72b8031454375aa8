//! Finds the state that a command works on.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Notice, ProjectOptions, Root, workspace};
use crate::config::{self, InputFlag, Inputs, Module, Texts};
use crate::diagnostic::{Diagnostic, Result};
use crate::report::shell_word;
use crate::state::{
    Binding, Copying, Declared, Folder, Intent, IntentAction, Locked, OnChange, Peer, Rebinding,
    STATE_VIA, Snapshot, State, Store,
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
        match self.through_peer(workspace)? {
            Some(store) => Ok(store),
            None => Box::pin(self.rebinding(module, inputs)?.store(workspace)).await,
        }
    }

    /// The store, if the user wants it reached through Terraform or OpenTofu.
    fn through_peer(&self, workspace: &str) -> Result<Option<Store>> {
        let (dir, env) = (&self.root.dir, &self.root.environment.variables);
        let flags = self.options.variables.iter().flat_map(|flag| match flag {
            InputFlag::Var(assignment) => ["-var".into(), assignment.into()],
            InputFlag::File(path) => ["-var-file".into(), path.into()],
        });
        let Some(peer) = Peer::new(dir, env, flags.collect(), self.options.lock_timeout) else {
            return Ok(None);
        };
        let (what, help) = if !self.options.backend_config.is_empty() {
            (
                "`--backend-config`",
                "Give it to the other program's `init`.",
            )
        } else if workspace != workspace::selected(self.root)? {
            (
                "Another workspace than the selected one",
                "Select it with the other program's `workspace` command.",
            )
        } else {
            return Store::through(peer, dir, env).map(Some);
        };
        Err(
            Diagnostic::error(format!("{what} cannot be used while {STATE_VIA} is set"))
                .help(help)
                .into(),
        )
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
        let workspace = workspace::selected(root)?;
        let snapshot = match self.through_peer(&workspace)? {
            Some(store) if on_change == OnChange::Check => store.read().await?,
            Some(_) => {
                let error = Diagnostic::error(format!(
                    "The backend cannot be changed while {STATE_VIA} is set"
                ));
                return Err(error.help("Use the other program's `init`.").into());
            }
            None => {
                self.rebinding(module, inputs)?
                    .bind(&workspace, on_change, &copying)
                    .await?
            }
        };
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
        check_reachable(module, &root.environment.variables)?;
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

/// Without this, a state that is meant to be encrypted could be written in clear.
fn check_reachable(module: &Module, env: &BTreeMap<String, String>) -> Result<()> {
    let encrypted = || Diagnostic::error("State encryption is not supported");
    let error = match (&module.backend, &module.encryption) {
        (Some(cloud), _) if cloud.kind == "cloud" => {
            Diagnostic::error("The `cloud` block is not supported").at(&cloud.span)
        }
        (_, Some(span)) => encrypted().at(span),
        _ if env.get("TF_ENCRYPTION").is_some_and(|it| !it.is_empty()) => {
            encrypted().detail("TF_ENCRYPTION asks for it.")
        }
        _ => return Ok(()),
    };
    Err(error.help(Peer::advice()).into())
}

/// Fails if the state is reached through Terraform or OpenTofu. `why` says what stands in the way of `what` then.
pub fn refuse_through_peer(root: &Root, what: &str, why: &str) -> Result<()> {
    if !Peer::is_chosen(&root.environment.variables) {
        return Ok(());
    }
    let error =
        Diagnostic::error(format!("{what} is not possible while {STATE_VIA} is set")).detail(why);
    Err(error.help("Apply with Terraform or OpenTofu. `plan`, `import`, `drift`, `accept` and `discover` work this way.").into())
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
