//! One walk over the graph, and the nodes that planning, applying and validating treat alike.

mod checks;
mod ephemeral;
mod expansion;
mod expressions;
pub mod imports;
mod named;
mod pending;
mod resources;
mod sessions;
mod values;
mod walker;

use std::collections::BTreeMap;
use std::rc::Rc;

use self::checks::Checks;
use self::ephemeral::Ephemerals;
use self::named::NamedValues;
use self::pending::PendingChanges;
use self::sessions::Sessions;
use self::walker::{Job, Walker};
use super::dag::Dag;
use super::graph::{Graph, Node};
use super::{Engine, block};
use crate::address::{ConfigResource, Instance, Mode};
use crate::diagnostic::Result;
use crate::eval::{Environment, Phase};
use crate::plan::Goal;
use crate::platform::WorkingDir;
use crate::value::{Name, Value};

pub use expansion::expand;
pub use expressions::{EvalContext, Expressions};
pub use resources::ResourceInstance;
pub use values::Values;

/// What a walk is for, as far as evaluation cares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Nothing is known, and each block stands for all its instances.
    Validate,
    Converge,
    /// Values come from objects as they are, so the configuration's own demands are only warnings.
    Inspect,
    /// As `Converge`, but no provider is to be called, so ephemeral resources are not opened.
    Evaluate,
}

impl Purpose {
    pub fn of(goal: Goal) -> Self {
        match goal {
            Goal::Converge => Self::Converge,
            Goal::Destroy | Goal::Refresh => Self::Inspect,
        }
    }
}

/// The parts that make up one walk. Each owns its state, and `Run` hands each node to its part.
pub struct Run<'a> {
    pub engine: &'a Engine,
    pub graph: &'a Graph,
    pub walker: Walker<'a>,
    pub values: Rc<Values>,
    pub expressions: Rc<Expressions<'a>>,
    pub checks: Rc<Checks<'a>>,
    pub sessions: Sessions<'a>,
    pub pending: PendingChanges<'a>,
    named: NamedValues<'a>,
    ephemerals: Ephemerals,
}

impl<'a> Run<'a> {
    /// `inputs` are the values given for the root module's variables.
    pub fn new(
        engine: &'a Engine,
        graph: &'a Graph,
        inputs: &'a BTreeMap<Name, Value>,
        (purpose, phase): (Purpose, Phase),
        plan_time: Option<String>,
    ) -> Self {
        let home = engine.settings.home.clone();
        let environment = Environment {
            working_dir: WorkingDir::at(&engine.settings.working_dir),
            home,
            phase,
            plan_time,
        };
        let values = Rc::new(Values::new());
        let expressions = Rc::new(Expressions::new(
            engine,
            purpose,
            environment,
            values.clone(),
        ));
        let checks = Rc::new(Checks::new(expressions.clone(), &engine.warnings));
        Self {
            engine,
            graph,
            walker: Walker::new(&engine.progress, engine.settings.parallelism),
            sessions: Sessions::new(engine, expressions.clone()),
            pending: PendingChanges::new(&engine.config, graph),
            named: NamedValues::new(&engine.config, inputs, expressions.clone(), checks.clone()),
            ephemerals: Ephemerals::default(),
            values,
            expressions,
            checks,
        }
    }

    /// Ends the walk's business with providers, whether it succeeded or not.
    pub async fn close(&self) {
        self.ephemerals.close(self.engine).await;
        self.sessions.close();
    }

    /// Visits the selected nodes. `own` handles those about stored objects and data sources.
    pub async fn walk<'n>(
        &'n self,
        dag: &'n Dag<Node>,
        selected: &[bool],
        own: &dyn Fn(&'n Node) -> Job<'n>,
    ) -> Result<()> {
        let may_open = !matches!(
            self.expressions.purpose,
            Purpose::Validate | Purpose::Evaluate
        );
        let visit = |node: &'n Node| -> Job<'n> {
            match node {
                Node::Close(_) => Box::pin(async { Ok(()) }),
                Node::Expand(module) => Box::pin(self.named.expand_module(module)),
                Node::Variable(module, name) => Box::pin(self.named.variable(module, name)),
                Node::Validation(module, name) => {
                    Box::pin(self.named.validate_variable(module, name))
                }
                Node::Local(module, name) => Box::pin(self.named.local(module, name)),
                Node::Output(module, name) => Box::pin(self.named.output(module, name)),
                Node::Check(module, name) => Box::pin(self.named.check(module, name)),
                Node::Provider(address) => Box::pin(self.sessions.configure(address)),
                Node::Resource(block) if block.resource.mode == Mode::Ephemeral && may_open => {
                    let open = async |it: &ResourceInstance| self.ephemerals.open(self, it).await;
                    Box::pin(self.each_instance(block, open))
                }
                _ => own(node),
            }
        };
        self.walker.walk(dag, selected, &visit).await
    }

    /// Runs `job` on each instance of a block, and makes the results the block's value.
    pub async fn each_instance(
        &self,
        address: &ConfigResource,
        job: impl AsyncFn(&ResourceInstance) -> Result<Value>,
    ) -> Result<()> {
        let job = &job;
        let boxed = |instance: ResourceInstance<'a>| -> Job<Value> {
            Box::pin(async move {
                let result = job(&instance).await;
                result.map_err(|errors| self.engine.blame(&instance.address, errors))
            })
        };
        resources::evaluate_block(self, address, &boxed).await
    }

    /// Makes a block's value out of the objects that exist, which are in the order of their addresses.
    pub fn publish_existing(&self, address: &ConfigResource, objects: Vec<(Instance, Value)>) {
        if let Some(block) = block(&self.engine.config, address) {
            self.values.publish_existing(address, block, &objects);
        }
    }
}
