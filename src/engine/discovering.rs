//! Finds the live objects that the state does not have, through every provider configuration.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::planning::survey;
use super::run::Run;
use super::{Engine, Request, provider_address};
use crate::address::{Instance, Key, Mode, ModuleInstance, ModulePath, ProviderConfigAddr};
use crate::adopt::Identity;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::find::discover::{self, Discovered, Findings, Names, Search};
use crate::find::{Cause, Gap, Holder, Holders};
use crate::rules::matches;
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
    /// The types that were meant, and that there is no way to list.
    pub unlistable: BTreeSet<Name>,
    /// Whether the user interrupted, so that this is only what was found until then.
    pub is_interrupted: bool,
}

impl Discovery {
    /// Adds the result of another search.
    pub fn absorb(&mut self, other: Self) {
        self.objects.extend(other.objects);
        self.omissions.extend(other.omissions);
        self.skipped.extend(other.skipped);
        self.types += other.types;
        self.unlistable.extend(other.unlistable);
        self.is_interrupted |= other.is_interrupted;
    }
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

/// `excluded` are the states whose objects are left out as well, each with a name.
pub async fn discover(
    engine: &Engine,
    (mut state, excluded): (State, &[(String, State)]),
    request: &Request,
    search: &Search<'_>,
) -> Result<Discovery> {
    let providers = root_providers(&engine.config);
    let addresses: Vec<_> = providers.keys().cloned().collect();
    let graph = engine.graph(&mut state, &addresses)?;
    let roots = graph.providers(addresses.into_iter());
    // It is kept outside the job, whose result an interrupt would take the place of.
    let result = RefCell::new(None);
    let job = async |run: &Run, state: &State| {
        let mut collector = Collector::new(engine, state, excluded)?;
        for (block, local) in &providers {
            for provider in run.sessions.instances_of(block) {
                let findings = collector.search(run, &provider, search).await;
                collector.add(local, &provider, findings)?;
            }
        }
        if collector.discovery.types > 0 {
            let is_unmatched =
                |it: &&String| !collector.listed.iter().any(|name| matches(it, name));
            let unmatched = search.patterns.iter().filter(is_unmatched);
            engine
                .warnings
                .add(unmatched.map(matches_nothing).collect::<Diagnostics>());
        }
        result.replace(Some(collector.discovery));
        Ok(())
    };
    let surveyed = survey(engine, (&graph, &roots), state, request, job).await;
    let Some(mut discovery) = result.take() else {
        return surveyed.map(|()| Discovery::default());
    };
    discovery.is_interrupted = surveyed.is_err();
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
    /// Of the objects that are in a state, and of those that have been found.
    holders: Holders,
    /// The type and global name of each that has been found, which two provider configurations may both list.
    global_names: HashSet<(Name, Value)>,
    names: Names,
    /// The types that some provider was asked for.
    listed: BTreeSet<Name>,
    discovery: Discovery,
}

impl<'a> Collector<'a> {
    fn new(engine: &'a Engine, state: &State, excluded: &[(String, State)]) -> Result<Self> {
        let root = engine.config.root();
        let imported = root.imports.iter().map(|import| &import.to.resource);
        let stored = state.instances.keys().chain(state.observed.keys());
        let stored = stored.map(|address| &address.resource);
        Ok(Self {
            engine,
            holders: Holders::of(&engine.adopter, state, excluded)?,
            global_names: HashSet::new(),
            names: Names::new(root.resources.keys().chain(imported).chain(stored).cloned()),
            listed: BTreeSet::new(),
            discovery: Discovery::default(),
        })
    }

    async fn search(
        &mut self,
        run: &Run<'_>,
        provider: &ProviderConfigAddr,
        search: &Search<'_>,
    ) -> Result<Findings> {
        let (adopter, (_, plugin)) = (
            &self.engine.adopter,
            self.engine.providers.plugin(&provider.provider)?,
        );
        let schema = plugin.schema().await?;
        let (types, unlistable) = search.types(adopter.rules(), &schema);
        if types.is_empty() && search.patterns.is_empty() {
            return Err(Diagnostic::error("This provider cannot list objects").into());
        }
        self.discovery.unlistable.extend(unlistable);
        if types.is_empty() {
            return Ok(Findings::default());
        }
        self.listed.extend(types.iter().cloned());
        self.engine.progress.check_interrupt()?;
        let connection = run.sessions.connection(provider).await?;
        if search
            .searched
            .borrow()
            .iter()
            .any(|it| it.is_shared_with(&connection))
        {
            return Ok(Findings::default());
        }
        search.searched.borrow_mut().push(connection.clone());
        self.discovery.types += types.len();
        let is_new = |object: &Identity| {
            let schema = schema.resource(Mode::Managed, object.type_name());
            schema.is_ok_and(|it| self.holders.holder(object, &it.block, provider).is_none())
        };
        discover::discover(adopter, &connection, (search, &types), &is_new).await
    }

    fn add(
        &mut self,
        local: &Name,
        provider: &ProviderConfigAddr,
        findings: Result<Findings>,
    ) -> Result<()> {
        let alias: String = provider
            .alias
            .iter()
            .map(|alias| format!(".{alias}"))
            .collect();
        let spelt = format!("{local}{alias}{}", provider.key);
        let omission = |type_name, Gap { cause, errors }| Omission {
            provider: spelt.clone(),
            type_name,
            cause,
            errors,
        };
        let mut findings = match findings {
            Ok(findings) => findings,
            Err(errors) => {
                let mut gap = None;
                Gap::add(&mut gap, Cause::Failed, errors);
                self.discovery
                    .omissions
                    .extend(gap.map(|gap| omission(None, gap)));
                return Ok(());
            }
        };
        let failures = findings.failures.into_iter();
        self.discovery
            .omissions
            .extend(failures.map(|(name, failure)| omission(Some(name), failure)));
        for (kind, count) in findings.skipped {
            *self.discovery.skipped.entry(kind).or_default() += count;
        }
        // Two clusters give their objects the same identities. Where there is an identifier, it has decided.
        findings.found.retain(|it| {
            let name = it
                .object
                .global_name()
                .filter(|_| !it.identity.has_identifiers());
            name.is_none_or(|name| {
                self.global_names
                    .insert((it.identity.type_name().clone(), name))
            })
        });
        let addresses = self
            .names
            .choose(self.engine.adopter.rules(), &findings.found)?;
        for (address, found) in addresses.into_iter().zip(findings.found) {
            let instance = Instance {
                module: ModuleInstance::default(),
                resource: address.clone(),
                key: Key::None,
            };
            self.holders.add(
                found.identity.clone(),
                Holder::Own(instance, provider.clone()),
            );
            let provider = (spelt != address.implied_provider()).then(|| spelt.clone());
            self.discovery.objects.push(Discovered {
                address,
                provider,
                found,
            });
        }
        Ok(())
    }
}
