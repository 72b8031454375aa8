//! Provisioners: which of them a change runs, what they may refer to, and running them in turn.

mod local_exec;

use std::collections::BTreeMap;

use tokio::sync::Semaphore;

use self::local_exec::LocalExec;
use super::lookup::removal_in;
use super::run::{EvalContext, ResourceInstance, Run};
use super::{Engine, block};
use crate::address::{Instance, Key, ModuleInstance};
use crate::config::{
    Config, ENVIRONMENT_PREFIX, LOCAL_EXEC, OnFailure, Provisioner, Repetition, ResourceBlock,
    Variable, When,
};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::eval::{self, Reference};
use crate::plan::{Action, Change, Order, Plan, ProvisionStep};
use crate::redact::{Matching, Secrets};
use crate::value::{Marks, Name, Type, Value};

/// The provisioners that run when an object is created, or when it is destroyed.
pub struct Due<'a> {
    /// Where they are written.
    module: ModuleInstance,
    provisioners: Vec<&'a Provisioner>,
}

impl<'a> Due<'a> {
    /// `None` if there are none. As in the other tools, a tainted or deposed object is destroyed without any, and
    /// one that is replaced by creating first is deposed by then.
    pub fn of(config: &'a Config, plan: &Plan, change: &Change, when: When) -> Option<Self> {
        let address = &change.address;
        let happens = match (when, change.action) {
            (When::Create, Action::Create | Action::Replace(_)) => true,
            (When::Destroy, Action::Delete | Action::Replace(Order::DeleteFirst)) => {
                change.deposed.is_none()
                    && !plan.prior.current(address).is_some_and(|it| it.tainted)
            }
            _ => false,
        };
        let (module, all) = match block(config, &address.config()) {
            _ if !happens => return None,
            Some(block) => (address.module.clone(), &block.provisioners),
            None => removal_in(config, address)
                .map(|(module, removed)| (module, &removed.provisioners))?,
        };
        let provisioners: Vec<_> = all.iter().filter(|it| it.when == when).collect();
        (!provisioners.is_empty()).then_some(Self {
            module,
            provisioners,
        })
    }
}

/// Fails if the plan would have to run a provisioner that is not supported.
pub fn check_supported(config: &Config, plan: &Plan) -> Result<()> {
    let mut errors = Diagnostics::default();
    for change in plan.changes.iter().filter(|it| !it.is_blocked()) {
        let due = [When::Destroy, When::Create]
            .into_iter()
            .filter_map(|when| Due::of(config, plan, change, when));
        let refusal = |provisioner: &Provisioner| {
            let error = if &*provisioner.kind != LOCAL_EXEC {
                Diagnostic::error(format!("The `{}` provisioner is not supported, and would have to run", provisioner.kind))
                    .help("Apply this change with Terraform or OpenTofu, or do the work in a `local-exec`.")
            } else if names_own_instances(block(config, &change.address.config())?, provisioner) {
                Diagnostic::error("A provisioner that names an instance of its own block is not supported, and would have to run")
                    .help("Use `self`, or move the provisioner to a `terraform_data` that refers to this block.")
            } else {
                return None;
            };
            Some(error.at(&provisioner.span).about(&change.address))
        };
        errors.extend(due.flat_map(|it| it.provisioners).filter_map(refusal));
    }
    errors.or(())
}

/// A block's instances are created side by side, so the one that is named may not exist yet.
fn names_own_instances(block: &ResourceBlock, provisioner: &Provisioner) -> bool {
    let own = Reference::Resource(block.address.clone());
    !block.repetition.is_single()
        && eval::body_references(&provisioner.body)
            .iter()
            .any(|(it, _)| *it == own)
}

/// Evaluates a block's provisioners for `validate`, with `object` in place of the real one.
pub async fn validate(
    run: &Run<'_>,
    instance: &ResourceInstance<'_>,
    object: &Value,
) -> Result<()> {
    for provisioner in instance
        .block
        .provisioners
        .iter()
        .filter(|it| &*it.kind == LOCAL_EXEC && !names_own_instances(instance.block, it))
    {
        let context = match (provisioner.when, &instance.block.repetition) {
            (When::Destroy, Repetition::ForEach(_)) => EvalContext::new(&instance.address.module)
                .with(
                    "each",
                    Value::object([("key", Value::unknown(Type::String))]),
                )
                .with("self", object.clone()),
            _ => creation_context(run, instance, object),
        };
        local_exec::check(&arguments(run, &context, provisioner).await?)
            .map_err(|it| it.or_at(&provisioner.span))?;
    }
    Ok(())
}

/// A block with one instance may refer to that by its own name too.
fn creation_context(run: &Run, instance: &ResourceInstance, object: &Value) -> EvalContext {
    if instance.address.key == Key::None && instance.block.repetition.is_single() {
        run.values.publish(
            &instance.address.module,
            instance.block,
            vec![(Key::None, object.clone())],
        );
    }
    instance.context.with("self", object.clone())
}

async fn arguments(
    run: &Run<'_>,
    context: &EvalContext,
    provisioner: &Provisioner,
) -> Result<Value> {
    run.expressions
        .evaluate(context, &|e| {
            e.provider_body(&provisioner.body, &local_exec::SCHEMA)
        })
        .await
}

/// Runs the provisioners of one apply, no more of them at once than `--parallelism` says.
pub struct Provisioning {
    permits: Semaphore,
    /// A command can come by secrets that it was not given, such as those in `TF_VAR_` variables.
    root_secrets: Vec<Value>,
}

impl Provisioning {
    /// `inputs` are the values given for the root module's variables, whether or not this apply needs them.
    pub fn new(engine: &Engine, inputs: &BTreeMap<Name, Value>) -> Self {
        let variables = engine.config.root().variables.values();
        let secret = variables.filter(|it| it.sensitive || it.ephemeral);
        let values = secret.flat_map(|variable| {
            let Variable { name, default, .. } = &**variable;
            // A command inherits this one even where a file or a saved plan overrules it.
            let inherited = std::env::var(format!("{ENVIRONMENT_PREFIX}{name}")).ok();
            [
                inputs.get(name).cloned(),
                default.clone(),
                inherited.map(Value::from),
            ]
        });
        Self {
            permits: Semaphore::new(engine.settings.parallelism.max(1)),
            root_secrets: values
                .flatten()
                .map(|it| it.marked(Marks::SENSITIVE))
                .collect(),
        }
    }

    pub async fn after_creating(
        &self,
        run: &Run<'_>,
        due: &Due<'_>,
        instance: &ResourceInstance<'_>,
        object: &Value,
    ) -> Result<()> {
        let help = "The object exists and is tainted, so the next apply replaces it and runs its provisioners again.";
        self.run_all(
            run,
            due,
            (&instance.address, object),
            &creation_context(run, instance, object),
            help,
        )
        .await
    }

    /// The block may no longer have this instance, so its key comes from its address.
    pub async fn before_destroying(
        &self,
        run: &Run<'_>,
        due: &Due<'_>,
        change: &Change,
    ) -> Result<()> {
        let context = EvalContext::new(&due.module).with("self", change.before.clone());
        let context = match &change.address.key {
            Key::None => context,
            key @ Key::Int(_) => context.with_count(key.to_value()),
            key @ Key::Str(_) => context.with("each", Value::object([("key", key.to_value())])),
        };
        let help = "The object was not destroyed. The next apply runs its provisioners again.";
        self.run_all(run, due, (&change.address, &change.before), &context, help)
            .await
    }

    /// `help` says what a failure leaves behind.
    async fn run_all(
        &self,
        run: &Run<'_>,
        due: &Due<'_>,
        (address, object): (&Instance, &Value),
        context: &EvalContext,
        help: &str,
    ) -> Result<()> {
        let secrets = Secrets::of(Matching::Eager, self.root_secrets.iter().chain([object]));
        for provisioner in &due.provisioners {
            let result = async {
                let command = LocalExec::new(
                    &arguments(run, context, provisioner).await?,
                    &run.engine.settings.working_dir,
                )?;
                match self.run_one(run, address, &command, &secrets).await {
                    Err(errors)
                        if provisioner.on_failure == OnFailure::Continue
                            && !errors.iter().any(Diagnostic::is_interrupt) =>
                    {
                        run.engine
                            .warnings
                            .add_errors(errors.or_at(&provisioner.span).or_about(address));
                        Ok(())
                    }
                    result => result,
                }
            };
            result.await.map_err(|mut errors| {
                for error in errors.iter_mut() {
                    error.help = Some(
                        error
                            .help
                            .take()
                            .map_or(help.into(), |own| format!("{own} {help}")),
                    );
                }
                errors.or_at(&provisioner.span)
            })?;
        }
        Ok(())
    }

    async fn run_one(
        &self,
        run: &Run<'_>,
        address: &Instance,
        command: &LocalExec,
        secrets: &Secrets,
    ) -> Result<()> {
        let (progress, interrupt) = (&run.engine.progress, &run.engine.settings.interrupt);
        let _permit = self.permits.acquire().await;
        progress.check_interrupt()?;
        progress.provisioning(address, ProvisionStep::Started);
        let print =
            |line: &str| progress.provisioning(address, ProvisionStep::Printed(line.into()));
        let result = interrupt
            .run_until_cancelled(command.run(secrets, &print))
            .await;
        let result = result.unwrap_or_else(|| Err(Diagnostic::interrupted().into()));
        progress.provisioning(
            address,
            if result.is_ok() {
                ProvisionStep::Completed
            } else {
                ProvisionStep::Failed
            },
        );
        result
    }
}
