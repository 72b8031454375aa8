//! Plans, applies, imports and validates, each as a walk over one graph.

mod applying;
mod console;
mod dag;
mod discovering;
mod drifting;
mod evaluating;
mod generating;
mod graph;
mod importing;
mod lookup;
mod placeholders;
mod planning;
mod progress;
mod providers;
mod provisioning;
mod run;
mod tally;
mod validating;
mod warnings;

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use tokio_util::sync::CancellationToken;

use self::graph::Graph;
use self::progress::Progress;
use self::providers::Providers;
use self::warnings::Warnings;
use crate::address::{Instance, ProviderAddr, ProviderConfigAddr, Resource};
use crate::adopt::Adopter;
use crate::config::Config;
use crate::diagnostic::{Diagnostics, Result, Span};
use crate::drift::Drift;
use crate::eval;
use crate::find::discover::Search;
use crate::generate::edit::Desired;
use crate::plan::{Event, Plan};
use crate::provider::{Object, Operations, Plugin};
use crate::state::{Locked, State, StoredObject};
use crate::syntax::{Body, Expr};
use crate::value::{Name, Value};
use lookup::{
    block, blocks, import_target, key_scope, plain_provider, provider_address, qualified, removal,
    stored_provider,
};

pub use discovering::{Discovery, Omission};
pub use evaluating::Evaluation;
pub use generating::Generated;
pub use importing::{ImportPlan, Obstacle};
pub use planning::moves::Move;
pub use planning::{Extent, ImportRequest, Lookup, Matching, Request, RequestedBy};
pub use tally::Tally;

#[derive(Clone)]
pub struct Settings {
    pub workspace: String,
    pub working_dir: PathBuf,
    pub home: Option<PathBuf>,
    /// How many provider calls may be in flight.
    pub parallelism: usize,
    /// Once cancelled, no new work starts.
    pub interrupt: CancellationToken,
}

/// One configuration with its providers, ready to be walked any number of times.
pub struct Engine {
    config: Config,
    settings: Settings,
    providers: Providers,
    adopter: Rc<Adopter>,
    progress: Progress,
    warnings: Warnings,
}

impl Engine {
    pub fn new(
        config: Config,
        plugins: BTreeMap<ProviderAddr, Plugin>,
        adopter: Adopter,
        settings: Settings,
        events: impl Fn(Event) + 'static,
    ) -> Self {
        Self {
            config,
            providers: Providers::new(plugins),
            adopter: Rc::new(adopter),
            progress: Progress::new(Box::new(events), settings.interrupt.clone()),
            warnings: Warnings::default(),
            settings,
        }
    }

    /// An engine for an edited configuration, which goes on with this one's provider processes.
    pub fn revised(&self, config: Config) -> Self {
        Self {
            config,
            settings: self.settings.clone(),
            providers: self.providers.clone(),
            adopter: self.adopter.clone(),
            progress: self.progress.for_another_engine(),
            warnings: Warnings::default(),
        }
    }

    /// The arguments of every instance, given that each object is as `plan` found it. It calls no provider,
    /// except for its functions.
    pub async fn evaluate(
        &self,
        config: Config,
        inputs: &BTreeMap<Name, Value>,
        plan: &Plan,
    ) -> Result<Evaluation> {
        evaluating::evaluate(self, config, inputs, plan).await
    }

    /// For each `chosen` instance that `plan` would change, the arguments under which it would not.
    pub async fn desired(
        &self,
        inputs: &BTreeMap<Name, Value>,
        plan: &Plan,
        chosen: &dyn Fn(&Instance) -> bool,
    ) -> Result<BTreeMap<Instance, Desired>> {
        evaluating::desired(self, inputs, plan, chosen).await
    }

    /// Checks the configuration with no state, no variable values and no configured provider.
    pub async fn validate(&self) -> Result<()> {
        validating::validate(self).await
    }

    pub async fn plan(&self, state: State, request: &Request) -> Result<Plan> {
        planning::plan(self, state, request).await
    }

    /// Fails if something in the plan stops it from being applied.
    pub fn check_applicable(&self, plan: &Plan) -> Result<()> {
        applying::check_applicable(&self.config, plan)
    }

    /// Fails if applying the plan would have to run a provisioner that is not supported.
    pub fn check_provisioners(&self, plan: &Plan) -> Result<()> {
        provisioning::check_supported(&self.config, plan)
    }

    /// The value of an expression in the root module, with the objects as `state` has them.
    pub async fn evaluate_on(
        &self,
        state: &State,
        inputs: &BTreeMap<Name, Value>,
        expr: &Expr,
    ) -> Result<Value> {
        console::evaluate(self, state, inputs, expr).await
    }

    /// Gives the state as stored. On failure too, whatever was done has been stored. `inputs` are
    /// asked only for the ephemeral variables, which a plan does not keep.
    pub async fn apply(
        &self,
        plan: &Plan,
        inputs: &BTreeMap<Name, Value>,
        locked: &Locked,
    ) -> Result<State> {
        applying::apply(self, plan, inputs, locked).await
    }

    /// Plans the pending imports, and works out which of them are safe to store. `generated` are
    /// the blocks that this very command wrote.
    pub async fn import(
        &self,
        state: State,
        request: &Request,
        generated: &HashSet<Resource>,
    ) -> Result<ImportPlan> {
        importing::import(self, state, request, generated).await
    }

    /// The blocks for the imports that have none. `None` if all have one.
    pub async fn generate(&self, state: State, request: &Request) -> Result<Option<Generated>> {
        generating::generate(self, state, request).await
    }

    /// Finds the live objects that neither the state nor any of the `excluded` ones has.
    pub async fn discover(
        &self,
        (state, excluded): (State, &[(String, State)]),
        request: &Request,
        search: &Search<'_>,
    ) -> Result<Discovery> {
        discovering::discover(self, (state, excluded), request, search).await
    }

    /// What a plan's drift comes to, without what is no outside change.
    pub async fn drift(&self, plan: &Plan) -> Result<Drift> {
        drifting::drift(self, plan).await
    }

    /// `state`, which applying `plan` has given, with each object read again that holds a copy of one
    /// that the plan has changed. `None` if there is no such object.
    pub async fn update_copies(
        &self,
        plan: &Plan,
        state: &State,
        inputs: &BTreeMap<Name, Value>,
    ) -> Result<Option<State>> {
        drifting::update_copies(self, plan, state, inputs).await
    }

    pub fn take_warnings(&self) -> Diagnostics {
        self.warnings.take()
    }

    /// How far the latest apply came. `None` if it was refused before it began.
    pub fn tally(&self) -> Option<Tally> {
        self.progress.tally()
    }

    /// Stops the providers, so that the next walk has none of their caches or short-lived tokens.
    pub fn retire_providers(&self) {
        self.providers.close_sessions();
    }

    /// The graph for `state`, whose providers get the addresses that the configuration has for them.
    fn graph(&self, state: &mut State, also: &[ProviderConfigAddr]) -> Result<Graph> {
        for entry in state
            .instances
            .values_mut()
            .chain(state.observed.values_mut())
        {
            if let Ok((provider, _)) = self.providers.plugin(&entry.provider.provider) {
                entry.provider.provider = provider.clone();
            }
        }
        let stored = state.instances.values().map(|entry| &entry.provider);
        Graph::build(&self.config, stored.chain(also))
    }

    /// Points a provider's complaints about `address` at the user's own lines.
    fn blame(&self, address: &Instance, mut diagnostics: Diagnostics) -> Diagnostics {
        if let Some(block) = block(&self.config, &address.config()) {
            diagnostics = locate(diagnostics, &block.body, &block.span);
        }
        diagnostics.or_about(address)
    }

    /// Passes on the warnings that `ops` gathered while it worked on `address`.
    fn relay_warnings(&self, address: &Instance, ops: &Operations) {
        let warnings = self.adopter.take_warnings(ops);
        if !warnings.is_empty() {
            self.warnings.add(self.blame(address, warnings));
        }
    }
}

/// Gives each diagnostic the place in `body` of the attribute that it names, or else `header`.
fn locate(mut diagnostics: Diagnostics, body: &Body, header: &Span) -> Diagnostics {
    for diagnostic in diagnostics.iter_mut().filter(|d| d.span.is_none()) {
        diagnostic.span = diagnostic
            .path
            .as_ref()
            .and_then(|path| eval::locate(body, path));
    }
    diagnostics.or_at(header)
}

/// `object` in stored form, with what only the state knew about its `earlier` self.
fn restore(
    ops: &Operations,
    object: &Object,
    earlier: &Arc<StoredObject>,
) -> Result<Arc<StoredObject>> {
    let stored = StoredObject {
        tainted: earlier.tainted,
        dependencies: earlier.dependencies.clone(),
        create_before_destroy: earlier.create_before_destroy,
        skip_destroy: earlier.skip_destroy,
        depends_on: earlier.depends_on.clone(),
        ..ops.store(object)?
    };
    Ok(if stored == **earlier {
        earlier.clone()
    } else {
        Arc::new(stored)
    })
}
