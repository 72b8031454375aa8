//! Finds the live objects that the state does not have, through every provider configuration.

use std::collections::{BTreeMap, HashSet};

use super::planning::survey;
use super::run::Run;
use super::{Engine, Request, provider_address};
use crate::address::{Key, Mode, ModulePath, ProviderConfigAddr};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::find::discover::{self, Cause, Discovered, Findings, Names, Search};
use crate::provider::{Listed, as_stored};
use crate::state::State;
use crate::value::{Name, Value};

#[derive(Default)]
pub struct Discovery {
    pub objects: Vec<Discovered>,
    pub omissions: Vec<Omission>,
    /// How many objects of each type a rule leaves out, by the rule's reason.
    pub skipped: BTreeMap<(Name, String), usize>,
    /// How many types were asked for, over all provider configurations.
    pub types: usize,
}

/// What could not be listed, or not in full.
pub struct Omission {
    /// As a `provider` argument spells it.
    pub provider: String,
    /// `None` if nothing of the provider could be.
    pub type_name: Option<Name>,
    pub cause: Cause,
    pub errors: Diagnostics,
}

pub async fn discover(
    engine: &Engine,
    mut state: State,
    request: &Request,
    search: &Search,
) -> Result<Discovery> {
    let providers = root_providers(&engine.config);
    let addresses: Vec<_> = providers.keys().cloned().collect();
    let graph = engine.graph(&mut state, &addresses)?;
    let roots = graph.providers(addresses.into_iter());
    let job = async |run: &Run, state: &State| {
        let mut collector = Collector::new(engine, state);
        for (block, local) in &providers {
            for provider in run.sessions.instances_of(block) {
                let findings = collector.search(run, &provider, search).await;
                collector.add(local, &provider, findings);
            }
        }
        if collector.discovery.types > 0 {
            let unmatched = search
                .patterns
                .iter()
                .filter(|p| !collector.matched.contains(*p));
            engine
                .warnings
                .add(unmatched.map(matches_nothing).collect::<Diagnostics>());
        }
        Ok(collector.discovery)
    };
    let mut discovery = survey(engine, (&graph, &roots), state, request, job).await?;
    discovery
        .omissions
        .extend(providers_in_modules(&engine.config));
    Ok(discovery)
}

/// The root module's provider configurations, written or implied, with their local names.
fn root_providers(config: &Config) -> BTreeMap<ProviderConfigAddr, Name> {
    let (root, module) = (config.root(), ModulePath::default());
    let blocks = root.providers.iter();
    let mut found = BTreeMap::new();
    found.extend(blocks.map(|b| (provider_address(&module, b), b.local.clone())));
    let used = root.resources.values().map(|block| &block.provider.local);
    for local in root.requirements.keys().chain(used) {
        let provider = root.provider_named(local);
        if !root
            .providers
            .iter()
            .any(|block| block.provider == provider)
        {
            let (module, alias, key) = (module.clone(), None, Key::None);
            found.insert(
                ProviderConfigAddr {
                    module,
                    provider,
                    alias,
                    key,
                },
                local.clone(),
            );
        }
    }
    found
}

fn providers_in_modules(config: &Config) -> impl Iterator<Item = Omission> {
    let modules = config.modules.iter().filter(|(path, _)| !path.is_root());
    modules.flat_map(|(path, module)| {
        module.providers.iter().map(move |block| Omission {
            provider: format!("{path}.{}", block.local),
            type_name: None,
            cause: Cause::Failed,
            errors: Diagnostic::error("An import cannot name a provider block inside a module")
                .into(),
        })
    })
}

fn matches_nothing(pattern: &String) -> Diagnostic {
    Diagnostic::warning(format!(
        "--type {pattern} matches no type that a provider can list"
    ))
}

struct Collector<'a> {
    engine: &'a Engine,
    /// The type and identity of each object that is in state or has been found.
    identities: HashSet<(Name, Value)>,
    /// The IDs of the objects in state, since not every state has identities.
    ids: HashSet<(Name, ProviderConfigAddr, Value)>,
    names: Names,
    /// The patterns that some provider has a type for.
    matched: HashSet<String>,
    discovery: Discovery,
}

impl<'a> Collector<'a> {
    fn new(engine: &'a Engine, state: &State) -> Self {
        let (mut identities, mut ids) = (HashSet::new(), HashSet::new());
        let entries = || state.instances.iter().chain(&state.observed);
        for (address, entry) in entries().filter(|(a, _)| a.resource.mode == Mode::Managed) {
            let type_name = || address.resource.type_name.clone();
            for object in entry.objects().filter_map(|(_, stored)| as_stored(stored)) {
                let id = object.value.get("id").filter(|id| !id.is_null()).cloned();
                ids.extend(id.map(|id| (type_name(), entry.provider.clone(), id)));
                identities.extend(object.identity.map(|identity| (type_name(), identity)));
            }
        }
        let root = engine.config.root();
        let imported = root.imports.iter().map(|import| &import.to.resource);
        let stored = entries().map(|(address, _)| &address.resource);
        Self {
            engine,
            identities,
            ids,
            names: Names::new(root.resources.keys().chain(imported).chain(stored).cloned()),
            matched: HashSet::new(),
            discovery: Discovery::default(),
        }
    }

    async fn search(
        &mut self,
        run: &Run<'_>,
        provider: &ProviderConfigAddr,
        search: &Search,
    ) -> Result<Findings> {
        let schema = self
            .engine
            .providers
            .plugin(&provider.provider)?
            .1
            .schema()
            .await?;
        self.matched.extend(search.matched(&schema).cloned());
        if search.types(&schema).next().is_none() {
            return if search.patterns.is_empty() {
                Err(Diagnostic::error("This provider cannot list objects").into())
            } else {
                Ok(Findings::default())
            };
        }
        let is_new = |type_name: &Name, listed: &Listed| {
            let id = listed.object.as_ref().and_then(|object| object.get("id"));
            let is_stored = |id: &Value| {
                self.ids
                    .contains(&(type_name.clone(), provider.clone(), id.clone()))
            };
            !self
                .identities
                .contains(&(type_name.clone(), listed.identity.clone()))
                && !id.is_some_and(is_stored)
        };
        let connection = run.sessions.connection(provider).await?;
        Ok(discover::discover(self.engine.adopter.rules(), &connection, search, is_new).await)
    }

    fn add(&mut self, local: &Name, provider: &ProviderConfigAddr, findings: Result<Findings>) {
        let alias: String = provider
            .alias
            .iter()
            .map(|alias| format!(".{alias}"))
            .collect();
        let spelt = format!("{local}{alias}{}", provider.key);
        let omission = |type_name, (cause, errors)| Omission {
            provider: spelt.clone(),
            type_name,
            cause,
            errors,
        };
        let findings = match findings {
            Ok(findings) => findings,
            Err(errors) => {
                return self
                    .discovery
                    .omissions
                    .push(omission(None, (Cause::Failed, errors)));
            }
        };
        let failures = findings.failures.into_iter();
        self.discovery
            .omissions
            .extend(failures.map(|(name, failure)| omission(Some(name), failure)));
        for (kind, count) in findings.skipped {
            *self.discovery.skipped.entry(kind).or_default() += count;
        }
        self.discovery.types += findings.types;
        for found in findings.found {
            self.identities
                .insert((found.type_name.clone(), found.listed.identity.clone()));
            let address = self.names.choose(&found);
            let provider = (spelt != address.implied_provider()).then(|| spelt.clone());
            self.discovery.objects.push(Discovered {
                address,
                provider,
                found,
            });
        }
    }
}
