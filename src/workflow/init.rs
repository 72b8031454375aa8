//! `init`: fetch the modules, open the backend, and install the providers that both need.

use super::backend::StoreOpener;
use super::plugins::stored_providers;
use super::{Notice, ProjectOptions, Root, workspace};
use crate::builtin;
use crate::config;
use crate::diagnostic::Result;
use crate::install::{self, Installation, LockMode, Modules};
use crate::state::{OnChange, State};

pub struct Init {
    /// An upgrade chooses the modules' versions again too.
    pub lock_mode: LockMode,
    /// With `None`, the backend is not opened.
    pub backend: Option<OnChange>,
    pub project: ProjectOptions,
}

pub async fn init(root: &Root, command: &Init) -> Result<Installation> {
    // Downloads are staged and renamed into place, so dropping one leaves nothing behind.
    let cancellation = &root.environment.cancellation;
    cancellation
        .unless_interrupted(install(root, command))
        .await
}

async fn install(root: &Root, command: &Init) -> Result<Installation> {
    let progress = |name: &str| root.observer().notice(Notice::Downloading(name));
    let backend = StoreOpener::of(root, &command.project);
    let (inputs, settings, mode) = (backend.inputs()?, root.install()?, command.lock_mode);

    // Each module is fetched as the loader comes to it.
    let modules = Modules::fetching(settings, mode == LockMode::Upgrade, &progress);
    let workspace = workspace::selected(root)?;
    let load = async |warnings: &mut _| {
        config::load(&root.dir, &inputs, &workspace, &[], &modules, warnings).await
    };
    let config = root.reporting_warnings(load).await?;
    modules.finish()?;

    // Reading the state shows that the backend works, and which providers its objects need.
    let state = match command.backend {
        Some(on_change) => backend.bind(config.root(), &inputs, on_change).await?,
        None => State::default(),
    };
    let mut required = config.required_providers();
    required.extend(stored_providers(&state, required.keys()));
    required.retain(|address, _| !builtin::provides(address));
    let with_host = config.providers_with_host();
    let install = async |warnings: &mut _| {
        install::install_providers(settings, &required, &with_host, mode, &progress, warnings).await
    };
    root.reporting_warnings(install).await
}
