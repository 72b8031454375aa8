//! One walk over the graph, and the nodes that planning, applying and validating treat alike.

mod conditions;
mod ephemeral;
mod expansion;
mod imports;
mod named;
mod pending;
mod providers;
mod resources;
mod scope;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use futures::StreamExt;

use super::Engine;
use super::dag::Dag;
use super::graph::{Graph, Node};
use crate::address::{Mode, ProviderConfigAddr};
use crate::diagnostic::{Diagnostics, Result};
use crate::eval::{Environment, Phase};
use crate::plan::Goal;
use crate::provider::Session;
use crate::value::{Name, Value};

pub use resources::ResourceInstance;
pub use scope::EvalContext;

/// Enough work is kept open to have a call ready for every provider permit that frees up.
const WORK_PER_PERMIT: usize = 4;

/// What a walk is for, as far as evaluation cares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Nothing is known, and each block stands for all its instances.
    Validate,
    Converge,
    /// Values come from objects as they are, so the configuration's own demands are only warnings.
    Inspect,
}

impl Purpose {
    pub fn of(goal: Goal) -> Self {
        match goal {
            Goal::Converge => Self::Converge,
            Goal::Destroy | Goal::Refresh => Self::Inspect,
        }
    }
}

pub struct Run<'a> {
    pub engine: &'a Engine,
    pub graph: &'a Graph,
    pub purpose: Purpose,
    environment: Environment,
    /// The values given for the root module's variables.
    inputs: &'a BTreeMap<Name, Value>,
    values: RefCell<scope::Values>,
    sessions: RefCell<HashMap<ProviderConfigAddr, Session>>,
    checks: RefCell<conditions::Results>,
    pending: RefCell<pending::Pending>,
    ephemerals: RefCell<Vec<ephemeral::Open>>,
}

impl<'a> Run<'a> {
    pub fn new(
        engine: &'a Engine,
        graph: &'a Graph,
        inputs: &'a BTreeMap<Name, Value>,
        (purpose, phase): (Purpose, Phase),
        plan_time: Option<String>,
    ) -> Self {
        let home = engine.settings.home.clone();
        Self {
            engine,
            graph,
            purpose,
            environment: Environment {
                home,
                phase,
                plan_time,
            },
            inputs,
            values: RefCell::new(scope::Values::new()),
            sessions: RefCell::default(),
            checks: RefCell::default(),
            pending: RefCell::default(),
            ephemerals: RefCell::default(),
        }
    }

    /// Ends the walk's business with providers, whether it succeeded or not.
    pub async fn close(&self) {
        self.close_ephemerals().await;
        for (address, session) in self.sessions.take() {
            self.engine
                .warn(self.blame_provider(&address, session.take_warnings()));
        }
    }

    fn width(&self) -> usize {
        self.engine
            .settings
            .parallelism
            .saturating_mul(WORK_PER_PERMIT)
    }

    /// Visits the selected nodes. `own` handles those about stored objects and data sources.
    pub async fn walk(
        &self,
        dag: &Dag<Node>,
        selected: &[bool],
        own: impl AsyncFn(&Node) -> Result<()>,
    ) -> Result<()> {
        let errors = RefCell::new(Diagnostics::default());
        let job = async |node: &Node| {
            if self.engine.check_interrupt().is_err() {
                return false;
            }
            let result = Box::pin(self.visit(node, &own)).await;
            errors.borrow_mut().absorb(result).is_some()
        };
        dag.walk(selected, self.width(), job).await;
        let mut errors = errors.into_inner();
        if let Err(interrupted) = self.engine.check_interrupt() {
            // Each job that was cut short reports the interrupt, and once is enough.
            let others = errors.into_iter().filter(|error| !error.is_interrupt());
            errors = others.chain(interrupted).collect();
        }
        // The order in which jobs end is chance, and messages should not be.
        errors.sort_by_cached_key(|error| {
            let place = error
                .span
                .as_ref()
                .map(|s| (s.source().name.clone(), s.range().start));
            (place.is_none(), place, error.subject.clone())
        });
        errors.or(())
    }

    async fn visit(&self, node: &Node, own: &impl AsyncFn(&Node) -> Result<()>) -> Result<()> {
        match node {
            Node::Close(_) => Ok(()),
            Node::Expand(module) => self.expand_module(module).await,
            Node::Variable(module, name) => self.variable(module, name).await,
            Node::Validation(module, name) => self.validate_variable(module, name).await,
            Node::Local(module, name) => self.local(module, name).await,
            Node::Output(module, name) => self.output(module, name).await,
            Node::Check(module, name) => self.check(module, name).await,
            Node::Provider(address) => self.configure_provider(address).await,
            Node::Resource(block)
                if block.resource.mode == Mode::Ephemeral && self.purpose != Purpose::Validate =>
            {
                self.open_ephemerals(block).await
            }
            _ => own(node).await,
        }
    }

    /// Runs `job` on all items at once, and gives every result in order or every error.
    pub async fn each<T, R>(
        &self,
        items: impl IntoIterator<Item = T>,
        job: impl AsyncFn(T) -> Result<R>,
    ) -> Result<Vec<R>> {
        let job = &job;
        let jobs = items.into_iter().enumerate();
        let jobs = jobs.map(|(position, item)| async move { (position, job(item).await) });
        let running = futures::stream::iter(jobs).buffer_unordered(self.width());
        let mut results: Vec<(usize, Result<R>)> = running.collect().await;
        results.sort_unstable_by_key(|(position, _)| *position);
        let mut errors = Diagnostics::default();
        let values = results
            .into_iter()
            .filter_map(|(_, result)| errors.absorb(result))
            .collect();
        errors.or(values)
    }
}
