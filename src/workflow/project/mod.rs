//! Loads the configuration of a root, and brings together what the engine needs for it.

mod request;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::value::RawValue;

use super::backend::StoreOpener;
use super::plugins::{self, Schemas, stored_providers};
use super::{ProjectOptions, Root, workspace};
use crate::address::ProviderAddr;
use crate::adopt::{Adopter, Policy};
use crate::builtin::StoreBlock;
use crate::config::{self, Config, Inputs, Texts};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::{self, Engine};
use crate::install::{Modules, Requirements};
use crate::plan::Basis;
use crate::provider::Plugin;
use crate::report;
use crate::state::{State, Store};
use crate::value::{Name, Value};

pub struct Project<'a> {
    root: &'a Root,
    pub(super) backend: StoreOpener<'a>,
    pub(super) config: Config,
    inputs: Inputs,
    /// The values given for the root module's variables.
    pub(super) variables: BTreeMap<Name, Value>,
    workspace: String,
    plugins: BTreeMap<ProviderAddr, Plugin>,
    /// The version of each of the plugins.
    versions: BTreeMap<ProviderAddr, String>,
}

/// A configuration with the values of its variables.
pub(super) struct Loaded {
    pub config: Config,
    pub inputs: Inputs,
    pub variables: BTreeMap<Name, Value>,
}

impl Loaded {
    pub async fn new(
        root: &Root,
        inputs: Inputs,
        import_lists: &[PathBuf],
        warnings: &mut Diagnostics,
    ) -> Result<Self> {
        let (modules, workspace) = (
            Modules::offline(root.install()?),
            workspace::selected(root)?,
        );
        let config = config::load(
            &root.dir,
            &inputs,
            &workspace,
            import_lists,
            &modules,
            warnings,
        )
        .await?;
        Ok(Self {
            variables: inputs.values(config.root(), warnings)?,
            config,
            inputs,
        })
    }
}

impl<'a> Project<'a> {
    pub(super) async fn load(
        root: &'a Root,
        options: &'a ProjectOptions,
        import_lists: &[PathBuf],
    ) -> Result<Self> {
        Self::load_from(root, options, import_lists, &Texts::default()).await
    }

    pub(super) async fn load_from(
        root: &'a Root,
        options: &'a ProjectOptions,
        import_lists: &[PathBuf],
        texts: &Texts,
    ) -> Result<Self> {
        let (backend, workspace) = (StoreOpener::of(root, options), workspace::selected(root)?);
        let load = async |warnings: &mut _| {
            Loaded::new(root, backend.inputs_in(texts)?, import_lists, warnings).await
        };
        let Loaded {
            config,
            inputs,
            variables,
        } = root.reporting_warnings(load).await?;
        let required = config.required_providers();
        let (plugins, versions) = Default::default();
        let mut project = Self {
            root,
            backend,
            config,
            inputs,
            variables,
            workspace,
            plugins,
            versions,
        };
        project.add_plugins(required)?;
        root.observer().phase_ended("load the configuration");
        Ok(project)
    }

    fn add_plugins(&mut self, required: Requirements) -> Result<()> {
        for (address, version, plugin) in
            plugins::find(self.root, required, StoreBlock::for_config(&self.config))?
        {
            let plugin = match &self.root.common_pool {
                Some(pool) if !self.may_use_folder(&address)? => plugin.shared_through(pool),
                _ => plugin,
            };
            self.versions.insert(address.clone(), version);
            self.plugins.insert(address, plugin);
        }
        Ok(())
    }

    /// Whether what the provider reads or plans for this configuration can depend on its working folder.
    fn may_use_folder(&self, provider: &ProviderAddr) -> Result<bool> {
        let rules = self.root.rules_in(&self.config.settings)?;
        let mut uses_folder = rules
            .for_type(&format!("{}_", provider.name))?
            .may_use_folder();
        for module in self.config.modules.values() {
            for block in module.resources.values() {
                if module.provider_named(&block.provider.local) == *provider {
                    uses_folder |= rules.for_type(&block.address.type_name)?.may_use_folder();
                }
            }
        }
        Ok(uses_folder)
    }

    /// The providers start meanwhile, since they are slow to come up.
    pub(super) async fn open_store(&self) -> Result<Store> {
        self.plugins.values().for_each(Plugin::warm_up);
        (self
            .backend
            .store_of(self.config.root(), &self.inputs, &self.workspace))
        .await
    }

    pub(super) fn basis(&self, state_digest: String) -> Basis {
        Basis {
            state: state_digest,
            workspace: self.workspace.clone(),
            configuration: self.config.digest(),
            providers: self.versions.clone(),
        }
    }

    pub(super) async fn schemas(&self) -> Result<Schemas> {
        Schemas::of(&self.plugins).await
    }

    /// The `configuration` part of a plan's JSON form.
    pub async fn configuration_json(&self) -> Result<Box<RawValue>> {
        let schemas = self.schemas().await?;
        Ok(report::configuration_json(
            &self.config,
            &|provider, resource| schemas.find(provider, resource),
        ))
    }

    /// An engine for this configuration, with the providers of the objects in `state` as well.
    pub(super) fn engine(&mut self, state: &State, policy: Policy) -> Result<Engine> {
        let missing = stored_providers(state, self.plugins.keys());
        if !missing.is_empty() {
            self.add_plugins(missing)?;
        }
        let (root, environment) = (self.root, &self.root.environment);
        let working_dir = root
            .dir
            .absolute()
            .map_err(|error| Diagnostic::error("Cannot tell the current folder").detail(error))?;
        let settings = engine::Settings {
            workspace: self.workspace.clone(),
            working_dir,
            home: root.install()?.home.clone(),
            parallelism: environment.parallelism,
            interrupt: environment.cancellation.interrupt.clone(),
        };
        let adopter = Adopter::new(root.rules_in(&self.config.settings)?, policy);
        let observer = environment.observer.clone();
        Ok(Engine::new(
            self.config.clone(),
            self.plugins.clone(),
            adopter,
            settings,
            move |event| observer.event(event),
        ))
    }
}
