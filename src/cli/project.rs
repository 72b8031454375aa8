//! Loads the project in the current folder, and brings together what the engine needs for it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::value::RawValue;

use super::args::{AdoptionArgs, ProjectArgs};
use super::context::Context;
use crate::address::{ProviderAddr, Resource};
use crate::adopt::{Adopter, Policy, Rules};
use crate::builtin;
use crate::config::{self, AdoptEntry, AdoptMode, AdoptSource, Config, Inputs};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{self, Claim, Engine, Lookup, Request, Wanted};
use crate::install::{self, Modules, Requirements};
use crate::plan::Basis;
use crate::provider::{ImportKey, Origin, Plugin, ProviderSchema};
use crate::report;
use crate::schema::Schema;
use crate::state::{Evidence, State, Store};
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
        let config = context.heeding(load).await?;
        let variables = context
            .heeding(async |warnings| inputs.values(config.root(), warnings))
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
        for (address, version, plugin) in plugins(self.context, required)? {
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

    pub fn basis(&self) -> Basis {
        Basis {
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

    /// The request that the adoption flags and the import list amount to.
    pub async fn request(&self, args: &AdoptionArgs, state: &State) -> Result<Request> {
        let mut wanted = Vec::new();
        for entry in &self.config.settings.adoptions {
            let claim = if entry.mode == AdoptMode::Observe {
                Claim::Observe
            } else {
                Claim::Listed
            };
            let module = self.config.modules.get(&entry.address.module.path());
            let declared =
                module.is_some_and(|module| module.resources.contains_key(&entry.address.resource));
            let done = claim == Claim::Listed && state.current(&entry.address).is_some();
            // An entry that will not be looked up must not fail over another project's state.
            let lookup = if declared && !done {
                self.lookup(entry).await?
            } else {
                Lookup::Derive
            };
            wanted.push(Wanted {
                address: entry.address.clone(),
                lookup,
                claim,
                span: Some(entry.span.clone()),
            });
        }
        let in_doubt = state.instances.iter().filter(|(address, entry)| {
            entry
                .notes
                .iter()
                .any(|note| note.evidence == Evidence::Unverified)
                && (args.assume_unverified
                    || args.assume.iter().any(|(assumed, _)| assumed == *address))
        });
        Ok(Request {
            inputs: self.variables.clone(),
            replace: args.replace.iter().cloned().collect(),
            wanted,
            reconsider: in_doubt.map(|(address, _)| address.clone()).collect(),
            adopt_existing: args.adopt_existing,
            ..Request::default()
        })
    }

    async fn lookup(&self, entry: &AdoptEntry) -> Result<Lookup> {
        let (backend, workspace, address) = match &entry.source {
            AdoptSource::Id(id) => return Ok(Lookup::Key(ImportKey::Id(id.as_str().into()))),
            AdoptSource::State {
                backend,
                workspace,
                address,
            } => (backend, workspace, address),
        };
        let arguments = config::backend_arguments(
            Some(&backend.body),
            &[],
            self.config.root(),
            &self.inputs,
            &self.workspace,
        )?;
        let store = self
            .context
            .open_store(Some(backend), arguments, workspace)
            .await?;
        let state = store
            .read()
            .await
            .map_err(|errors| errors.or_at(&entry.span))?
            .state;
        let object = state.current(address).ok_or_else(|| {
            Diagnostic::error(format!(
                "The state at {} has no {address}",
                store.location()
            ))
            .help("Apply the project that owns it first, or correct the entry.")
            .at(&entry.span)
        })?;
        Ok(Lookup::Copy(object.clone()))
    }

    pub async fn schemas(&self) -> Result<Schemas> {
        let mut schemas = HashMap::new();
        for (address, plugin) in &self.plugins {
            schemas.insert(address.clone(), plugin.schema().await?);
        }
        Ok(Schemas(schemas))
    }
}

/// The providers that the objects in `state` need, other than those `known`.
pub fn stored_providers<'a>(
    state: &State,
    known: impl Iterator<Item = &'a ProviderAddr> + Clone,
) -> Requirements {
    let entries = state.instances.values();
    let stored: BTreeSet<_> = entries.map(|entry| &entry.provider.provider).collect();
    let mut missing = Requirements::new();
    for address in stored {
        let same = |other: &ProviderAddr| other.is_same_provider(address);
        if !known.clone().any(same) && !missing.keys().any(same) {
            missing.insert(address.clone(), Vec::new());
        }
    }
    missing
}

/// Finds the providers, each with its version.
fn plugins(
    context: &Context,
    required: Requirements,
) -> Result<Vec<(ProviderAddr, String, Plugin)>> {
    let (ours, theirs): (Requirements, Requirements) = required
        .into_iter()
        .partition(|(address, _)| builtin::provides(address));
    let mut plugins = Vec::new();
    let mut add = |address: ProviderAddr, version, origin| {
        plugins.push((
            address.clone(),
            version,
            context.pool.plugin(address, origin),
        ));
    };
    for address in ours.into_keys() {
        let executable = std::env::current_exe().map_err(|error| {
            Diagnostic::error("Cannot find our own executable, which serves the built-in providers")
                .detail(error)
        })?;
        if let Some(origin) = builtin::origin(&address, &executable, &context.env) {
            add(address, env!("CARGO_PKG_VERSION").to_owned(), origin);
        }
    }
    for (address, package) in install::find_providers(context.install()?, &theirs)? {
        let version = package.version.to_string();
        let origin = Origin::Executable {
            path: package.executable,
            args: Vec::new(),
            version: package.version,
        };
        add(address, version, origin);
    }
    Ok(plugins)
}

/// The schemas of a project's providers, for reports.
#[derive(Default)]
pub struct Schemas(HashMap<ProviderAddr, Arc<ProviderSchema>>);

impl Schemas {
    /// Of the providers that `state` names, as far as they are installed. A state can be shown
    /// without them, at the price of masking more.
    pub async fn of_state(context: &Context, state: &State) -> Self {
        let entries = state.instances.values().chain(state.observed.values());
        let addresses: BTreeSet<_> = entries.map(|entry| &entry.provider.provider).collect();
        let mut schemas = HashMap::new();
        for address in addresses {
            let required = Requirements::from([(address.clone(), Vec::new())]);
            for (address, _, plugin) in plugins(context, required).unwrap_or_default() {
                schemas.extend(plugin.schema().await.ok().map(|schema| (address, schema)));
            }
        }
        Self(schemas)
    }

    /// Of a resource, or with `None` of the provider's own block.
    pub fn find(
        &self,
        provider: &ProviderAddr,
        resource: Option<&Resource>,
    ) -> Option<Arc<Schema>> {
        let schema = self
            .0
            .get(provider)
            .or_else(|| self.0.get(&provider.twin()?))?;
        match resource {
            Some(resource) => schema.resource(resource.mode, &resource.type_name).ok(),
            None => Some(schema.provider()),
        }
    }
}
