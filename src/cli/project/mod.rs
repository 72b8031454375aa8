//! Loads the project in the current folder, and brings together what the engine needs for it.

mod request;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::value::RawValue;

use super::args::ProjectArgs;
use super::context::Context;
use super::plugins::{self, Schemas, stored_providers};
use crate::address::ProviderAddr;
use crate::adopt::{Adopter, Policy};
use crate::config::{self, Config, Inputs};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{self, Engine};
use crate::install::{Modules, Requirements};
use crate::plan::Basis;
use crate::provider::Plugin;
use crate::report;
use crate::rules::Rules;
use crate::state::{State, Store};
use crate::value::{Name, Value};

pub struct Project<'a> {
    context: &'a Context,
    pub config: Config,
    inputs: Inputs,
    /// The values given for the root module's variables.
    pub variables: BTreeMap<Name, Value>,
    workspace: String,
    plugins: BTreeMap<ProviderAddr, Plugin>,
    /// The version of each of the plugins.
    versions: BTreeMap<ProviderAddr, String>,
}

impl<'a> Project<'a> {
    pub async fn load(
        context: &'a Context,
        args: &ProjectArgs,
        import_lists: &[PathBuf],
    ) -> Result<Self> {
        let (inputs, workspace) = (context.inputs(args)?, context.workspace()?);
        let modules = Modules::offline(context.install()?);
        let load = async |warnings: &mut _| {
            config::load(
                Path::new("."),
                &inputs,
                &workspace,
                import_lists,
                &modules,
                warnings,
            )
            .await
        };
        let config = context.showing_warnings(load).await?;
        let variables = context
            .showing_warnings(async |warnings| inputs.values(config.root(), warnings))
            .await?;
        let required = config.required_providers();
        let (plugins, versions) = Default::default();
        let mut project = Self {
            context,
            config,
            inputs,
            variables,
            workspace,
            plugins,
            versions,
        };
        project.add_plugins(required)?;
        context.lap("load the configuration");
        Ok(project)
    }

    fn add_plugins(&mut self, required: Requirements) -> Result<()> {
        for (address, version, plugin) in plugins::find(self.context, required)? {
            self.versions.insert(address.clone(), version);
            self.plugins.insert(address, plugin);
        }
        Ok(())
    }

    /// Starts the providers while the state is fetched, since they are slow to come up.
    pub fn warm_up(&self) {
        self.plugins.values().for_each(Plugin::warm_up);
    }

    pub async fn store(&self, args: &ProjectArgs) -> Result<Store> {
        self.context
            .store_of(self.config.root(), &self.inputs, args)
            .await
    }

    pub fn basis(&self, state_digest: String) -> Basis {
        Basis {
            state: state_digest,
            workspace: self.workspace.clone(),
            configuration: self.config.digest(),
            providers: self.versions.clone(),
        }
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
    pub fn engine(&mut self, state: &State, policy: Policy) -> Result<Engine> {
        let missing = stored_providers(state, self.plugins.keys());
        if !missing.is_empty() {
            self.add_plugins(missing)?;
        }
        let working_dir = std::env::current_dir()
            .map_err(|error| Diagnostic::error("Cannot tell the current folder").detail(error))?;
        let settings = engine::Settings {
            workspace: self.workspace.clone(),
            working_dir,
            home: self.context.install()?.home.clone(),
            parallelism: self.context.global.parallelism.into(),
            interrupt: self.context.interrupt.clone(),
        };
        let adopter = Adopter::new(Rules::load(&self.config.settings)?, policy);
        let progress = self.context.console.progress.clone();
        let stopwatch = self.context.stopwatch.clone();
        let events = move |event| {
            stopwatch
                .iter()
                .for_each(|stopwatch| stopwatch.event(&event));
            progress.event(event);
        };
        Ok(Engine::new(
            self.config.clone(),
            self.plugins.clone(),
            adopter,
            settings,
            events,
        ))
    }

    pub async fn schemas(&self) -> Result<Schemas> {
        Schemas::of(&self.plugins).await
    }
}
