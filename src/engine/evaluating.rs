//! Evaluates a configuration with every object pinned to what a plan found it to be.
//!
//! In a plan, a difference in one object spreads to those that refer to it. Here it does not, so the arguments
//! of each instance can be compared with its own object, and with what they were before an edit.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::Engine;
use super::graph::{Graph, Node, Selection};
use super::run::{Expressions, Purpose, ResourceInstance, Run, Values};
use crate::address::{Instance, Mode, ModuleInstance, ProviderConfigAddr};
use crate::adopt::Declaration;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Result};
use crate::diff::changed_paths;
use crate::eval::{Environment, Phase};
use crate::generate::Existing;
use crate::generate::edit::{self, Desired, Evaluated, Provenance};
use crate::plan::{Action, Change, Plan, RootSecrets};
use crate::provider::Object;
use crate::syntax::Expr;
use crate::value::{Name, Path, Value};

pub struct Evaluation {
    /// Of each resource and data source, without write-only arguments.
    pub arguments: BTreeMap<Instance, Value>,
    /// The write-only arguments, and all arguments of ephemeral resources. No plan shows a change to them.
    pub withheld: BTreeMap<Instance, Vec<Value>>,
    pub providers: HashMap<ProviderConfigAddr, Value>,
    objects: Vec<Existing>,
    engine: Engine,
    environment: Environment,
    values: Rc<Values>,
}

impl Evaluated for Evaluation {
    fn config(&self) -> &Config {
        &self.engine.config
    }

    fn value(
        &self,
        module: &ModuleInstance,
        bindings: &[(Name, Value)],
        expr: &Expr,
    ) -> Option<Value> {
        let expressions = Expressions::new(
            &self.engine,
            Purpose::Evaluate,
            self.environment.clone(),
            self.values.clone(),
        );
        expressions.value_now(module, bindings, expr).ok()
    }

    fn objects(&self) -> &[Existing] {
        &self.objects
    }
}

pub async fn evaluate(
    engine: &Engine,
    config: Config,
    inputs: &BTreeMap<Name, Value>,
    plan: &Plan,
) -> Result<Evaluation> {
    let engine = Engine {
        providers: engine.providers.without_sessions(),
        ..engine.revised(config)
    };
    let (arguments, objects) = (RefCell::new(BTreeMap::new()), RefCell::new(Vec::new()));
    let withheld = RefCell::new(BTreeMap::new());
    let record = async |_: &Run, instance: &ResourceInstance, config: Value| {
        let (address, schema) = (&instance.address, &instance.schema);
        if address.resource.mode == Mode::Ephemeral {
            withheld.borrow_mut().insert(address.clone(), vec![config]);
            return Ok(());
        }
        let stored = schema.block.without_write_only(&config);
        let paths = changed_paths(&stored.unmarked_deep(), &config.unmarked_deep());
        let write_only = paths.iter().filter_map(|path| config.at(path).cloned());
        withheld
            .borrow_mut()
            .insert(address.clone(), write_only.collect());
        arguments.borrow_mut().insert(address.clone(), stored);
        objects
            .borrow_mut()
            .extend(existing(plan, address).map(|change| Existing {
                address: address.clone(),
                provider: change.provider.clone(),
                schema: schema.clone(),
                object: Object {
                    identity: change.before_identity.clone(),
                    ..change.before.clone().into()
                },
                import_key: None,
            }));
        Ok(())
    };
    let (environment, values) =
        walk_pinned(&engine, (inputs, plan), Purpose::Evaluate, record).await?;
    Ok(Evaluation {
        arguments: arguments.take(),
        withheld: withheld.take(),
        providers: engine.providers.arguments(),
        objects: objects.take(),
        engine,
        environment,
        values,
    })
}

pub async fn desired(
    engine: &Engine,
    inputs: &BTreeMap<Name, Value>,
    plan: &Plan,
    chosen: &dyn Fn(&Instance) -> bool,
) -> Result<BTreeMap<Instance, Desired>> {
    let differs = |change: &&Change| {
        matches!(change.action, Action::Update | Action::Replace(_)) && chosen(&change.address)
    };
    let (found, secrets) = (RefCell::new(BTreeMap::new()), RootSecrets::of(plan));
    let describe = async |run: &Run, instance: &ResourceInstance, config: Value| {
        let address = &instance.address;
        let Some(change) = existing(plan, address).filter(differs) else {
            return Ok(());
        };
        let ops = &run.sessions.operations(&change.provider, address).await?;
        let live = Object {
            value: change.before.clone(),
            private: plan
                .prior
                .current(address)
                .map(|it| it.private.clone())
                .unwrap_or_default(),
            identity: change.before_identity.clone(),
        };
        let declared = Declaration {
            ops,
            address,
            config: &config,
            ignore: &instance.block.lifecycle.ignore_changes,
        };
        let provenance = match plan
            .verifications
            .get(address)
            .is_some_and(|it| !it.hidden.is_empty())
        {
            true => Provenance::Verified,
            false => Provenance::Reported,
        };
        // A provider may refuse the block beside the live objects, and accept it beside the planned ones.
        match Box::pin(edit::desired(
            &engine.adopter,
            declared,
            (&live, provenance),
            (change, &secrets),
        ))
        .await
        {
            Ok(desired) => drop(found.borrow_mut().insert(address.clone(), desired)),
            Err(errors) if errors.iter().any(Diagnostic::is_interrupt) => return Err(errors),
            Err(errors) => engine.warnings.add_errors(engine.blame(address, errors)),
        }
        Ok(())
    };
    if plan.changes.iter().any(|change| differs(&change)) {
        walk_pinned(engine, (inputs, plan), Purpose::Converge, describe).await?;
    }
    Ok(found.take())
}

/// The change to a managed object that exists.
fn existing<'a>(plan: &'a Plan, address: &Instance) -> Option<&'a Change> {
    plan.change(address)
        .filter(|it| address.resource.mode == Mode::Managed && !it.before.is_null())
}

/// Gives `visit` the arguments of each resource, data source and ephemeral resource.
async fn walk_pinned(
    engine: &Engine,
    (inputs, plan): (&BTreeMap<Name, Value>, &Plan),
    purpose: Purpose,
    visit: impl AsyncFn(&Run, &ResourceInstance, Value) -> Result<()>,
) -> Result<(Environment, Rc<Values>)> {
    let graph = Graph::build(&engine.config, [])?;
    let run = Run::new(
        engine,
        &graph,
        inputs,
        (purpose, Phase::Plan),
        Some(plan.timestamp.clone()),
    );
    let pin = async |instance: &ResourceInstance| {
        let (body, schema) = (&instance.block.body, &instance.schema.block);
        // The block of an observed object may lack required arguments.
        let config = run
            .expressions
            .evaluate(&instance.context, &|e| e.provider_body(body, schema))
            .await?;
        visit(&run, instance, config).await?;
        Ok(plan
            .change(&instance.address)
            .map_or(instance.unknown(), pinned))
    };
    let job = async |node: &Node| match node {
        Node::Resource(block) => run.each_instance(block, &pin).await,
        _ => Ok(()),
    };
    let walked = run
        .walk(&graph.dag, &Selection::everything(&graph).nodes, &|node| {
            Box::pin(job(node))
        })
        .await;
    run.close().await;
    walked.map(|()| (run.expressions.environment.clone(), run.values.clone()))
}

/// The object as it is, but with the planned value wherever its own is secret or unverified. Those are never
/// accepted, so others go on seeing what the block says.
fn pinned(change: &Change) -> Value {
    if change.before.is_null() {
        return change.after.clone();
    }
    change.before.map_children(|step, live| {
        let path = Path::from_iter([step.clone()]);
        let stays =
            !live.marks().is_empty() || change.unverified_paths().any(|it| it.starts_with(&path));
        let planned = change
            .after
            .child(step)
            .filter(|it| stays && it.is_wholly_known());
        planned.unwrap_or(live).clone()
    })
}
