//! Module instances and the values that they name: variables, locals and outputs.

use std::collections::BTreeMap;

use super::conditions::Subject;
use super::{EvalContext, Purpose, Run};
use crate::address::{ModuleInstance, ModulePath};
use crate::config::{ModuleCall, Output, Variable};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::graph::checks_itself;
use crate::engine::qualified;
use crate::state::CheckKind;
use crate::value::{Marks, Name, Value};

impl Run<'_> {
    /// Runs `job` in each instance of `module`, and names the instance in its errors.
    pub async fn in_each_instance<R>(
        &self,
        module: &ModulePath,
        job: impl AsyncFn(&ModuleInstance) -> Result<R>,
    ) -> Result<Vec<R>> {
        let mut errors = Diagnostics::default();
        let mut results = Vec::new();
        for instance in self.module_instances(module).iter() {
            match job(instance).await {
                Ok(result) => results.push(result),
                Err(failure) if instance.is_root() => errors.extend(failure),
                Err(failure) => errors.extend(failure.or_about(instance)),
            }
        }
        errors.or(results)
    }

    pub(super) fn call_of(&self, module: &ModulePath) -> Option<(ModulePath, &ModuleCall)> {
        let (caller, name) = module.split_last()?;
        let call = self.module(&caller).ok()?.calls.get(name)?;
        Some((caller, call))
    }

    pub(super) async fn expand_module(&self, module: &ModulePath) -> Result<()> {
        let Some((caller, call)) = self.call_of(module) else {
            return Ok(());
        };
        let expansions = self.expand_in_each(&caller, &call.repetition, &call.span);
        let mut instances = Vec::new();
        for (parent, expansion) in expansions.await? {
            let values = &mut *self.values.borrow_mut();
            let keys = expansion.instances.iter().map(|(key, _)| key.clone());
            let keys = expansion.is_exact.then(|| keys.collect());
            values.of(&parent).calls.insert(call.name.clone(), keys);
            for (key, context) in expansion.instances {
                let instance = parent.child(&call.name, key);
                values.of(&instance).caller = context;
                instances.push(instance);
            }
        }
        self.values.borrow_mut().set_instances(module, instances);
        Ok(())
    }

    /// Where the arguments of the call that made `module` are evaluated.
    pub(super) fn caller(&self, module: &ModuleInstance) -> EvalContext {
        self.values.borrow_mut().of(module).caller.clone()
    }

    pub(super) async fn variable(&self, module: &ModulePath, name: &Name) -> Result<()> {
        let Some(variable) = self.module(module)?.variables.get(name) else {
            return Ok(());
        };
        let job = async |instance: &ModuleInstance| {
            let value = match self.call_of(module) {
                Some((_, call)) => self.argument(instance, call, variable).await?,
                None => self.input(variable)?,
            };
            self.values
                .borrow_mut()
                .of(instance)
                .variables
                .insert(name.clone(), value);
            Ok(())
        };
        self.in_each_instance(module, job).await?;
        if checks_itself(variable) {
            self.validate_variable(module, name).await?;
        }
        if self.purpose == Purpose::Validate {
            // Blocks are checked whatever their `count`, so they must not see a value with which
            // they would have no instance, such as the null default of a feature that is off.
            let unknown = self.input(variable)?;
            for instance in self.module_instances(module).iter() {
                let values = &mut *self.values.borrow_mut();
                let variables = &mut values.of(instance).variables;
                variables.insert(name.clone(), unknown.clone());
            }
        }
        Ok(())
    }

    fn input(&self, variable: &Variable) -> Result<Value> {
        variable.accept(match self.purpose {
            Purpose::Validate => Some(Value::unknown(variable.ty())),
            _ => self.inputs.get(&variable.name).cloned(),
        })
    }

    async fn argument(
        &self,
        instance: &ModuleInstance,
        call: &ModuleCall,
        variable: &Variable,
    ) -> Result<Value> {
        let Some(expr) = call.arguments.get(&variable.name) else {
            return variable.accept(None);
        };
        let given = self
            .evaluate(&self.caller(instance), |e| e.expr(expr))
            .await?;
        variable.accept(Some(given)).map_err(|errors| {
            errors
                .into_iter()
                .map(|error| error.at(&expr.span))
                .collect()
        })
    }

    pub(super) async fn validate_variable(&self, module: &ModulePath, name: &Name) -> Result<()> {
        let Some(variable) = self.module(module)?.variables.get(name) else {
            return Ok(());
        };
        let job = async |instance: &ModuleInstance| {
            let subject = || Subject::named(CheckKind::Variable, instance, "var", name);
            self.enforce(&variable.validations, &EvalContext::new(instance), subject)
                .await
        };
        self.in_each_instance(module, job).await.map(drop)
    }

    pub(super) async fn local(&self, module: &ModulePath, name: &Name) -> Result<()> {
        let Some(local) = self.module(module)?.locals.get(name) else {
            return Ok(());
        };
        let job = async |instance: &ModuleInstance| {
            let value = self
                .evaluate(&EvalContext::new(instance), |e| e.expr(&local.expr))
                .await?;
            self.values
                .borrow_mut()
                .of(instance)
                .locals
                .insert(name.clone(), value);
            Ok(())
        };
        self.in_each_instance(module, job).await.map(drop)
    }

    pub(super) async fn output(&self, module: &ModulePath, name: &Name) -> Result<()> {
        let Some(output) = self.module(module)?.outputs.get(name) else {
            return Ok(());
        };
        let job = async |instance: &ModuleInstance| {
            let context = EvalContext::new(instance);
            let subject = || Subject::named(CheckKind::Output, instance, "output", name);
            self.enforce(&output.preconditions, &context, subject)
                .await?;
            let value = self.evaluate(&context, |e| output.value(e)).await?;
            let value = export(output, instance, value)?;
            self.values
                .borrow_mut()
                .of(instance)
                .outputs
                .insert(name.clone(), value);
            Ok(())
        };
        self.in_each_instance(module, job).await.map(drop)
    }

    pub fn root_outputs(&self) -> BTreeMap<Name, Value> {
        let values = &mut *self.values.borrow_mut();
        values
            .of(&ModuleInstance::default())
            .outputs
            .clone()
            .into_iter()
            .collect()
    }

    pub fn root_variables(&self) -> BTreeMap<Name, Value> {
        let values = &mut *self.values.borrow_mut();
        values
            .of(&ModuleInstance::default())
            .variables
            .clone()
            .into_iter()
            .collect()
    }
}

/// Gives an output's value the marks that its block declares, which must cover those it has.
fn export(output: &Output, module: &ModuleInstance, value: Value) -> Result<Value> {
    let refuse = |what: &str, help: &str| {
        let name = qualified(module, "output", &output.name);
        let error = Diagnostic::error(format!("{name} refers to {what} values"));
        Err(error.help(help).at(&output.expr.span).into())
    };
    if module.is_root() {
        crate::eval::check_written(&value, &output.expr.span)?;
    }
    let marks = value.deep_marks();
    if marks.contains(Marks::EPHEMERAL) && module.is_root() {
        return refuse(
            "ephemeral",
            "Root outputs are stored. Leave those values out.",
        );
    }
    if marks.contains(Marks::EPHEMERAL) && !output.ephemeral {
        return refuse("ephemeral", "Add `ephemeral = true` to the output.");
    }
    if marks.contains(Marks::SENSITIVE) && module.is_root() && !output.sensitive {
        return refuse("sensitive", "Add `sensitive = true` to the output.");
    }
    let mark = |declared: bool, marks: Marks| if declared { marks } else { Marks::NONE };
    let value = if module.is_root() {
        value.unmarked_deep()
    } else {
        value
    };
    Ok(value.marked(
        mark(output.sensitive, Marks::SENSITIVE) | mark(output.ephemeral, Marks::EPHEMERAL),
    ))
}
