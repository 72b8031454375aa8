//! Evaluates what a module declares besides resources and providers: its calls, variables, locals,
//! outputs and `check` blocks.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::checks::{Checks, Subject};
use super::expansion::expand_in_each;
use super::expressions::Expressions;
use super::values::Values;
use super::{EvalContext, Purpose};
use crate::address::{ModuleInstance, ModulePath};
use crate::config::{Config, ModuleCall, Output, Variable};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::graph::checks_itself;
use crate::engine::lookup::{self, call_of, qualified};
use crate::state::CheckKind;
use crate::value::{Marks, Name, Value};

pub struct NamedValues<'a> {
    config: &'a Config,
    /// The values given for the root module's variables.
    inputs: &'a BTreeMap<Name, Value>,
    values: Rc<Values>,
    expressions: Rc<Expressions<'a>>,
    checks: Rc<Checks<'a>>,
}

impl<'a> NamedValues<'a> {
    pub fn new(
        config: &'a Config,
        inputs: &'a BTreeMap<Name, Value>,
        expressions: Rc<Expressions<'a>>,
        checks: Rc<Checks<'a>>,
    ) -> Self {
        Self {
            config,
            inputs,
            values: expressions.values.clone(),
            expressions,
            checks,
        }
    }

    pub async fn expand_module(&self, module: &ModulePath) -> Result<()> {
        let Some((caller, call)) = call_of(self.config, module) else {
            return Ok(());
        };
        let expansions =
            expand_in_each(&self.expressions, &caller, &call.repetition, &call.span).await?;
        self.values.set_module_instances(module, call, expansions);
        Ok(())
    }

    pub async fn variable(&self, module: &ModulePath, name: &Name) -> Result<()> {
        let Some(variable) = lookup::module(self.config, module)?.variables.get(name) else {
            return Ok(());
        };
        let job = async |instance: &ModuleInstance| {
            let value = match call_of(self.config, module) {
                Some((_, call)) => self.argument(instance, call, variable).await?,
                None => self.input(variable)?,
            };
            self.values.set_variable(instance, name, value);
            Ok(())
        };
        self.values.in_each_instance(module, job).await?;
        if checks_itself(variable) {
            self.validate_variable(module, name).await?;
        }
        if self.expressions.purpose == Purpose::Validate {
            // Blocks are checked whatever their `count`, so they must not see a value with which
            // they would have no instance, such as the null default of a feature that is off.
            let unknown = self.input(variable)?;
            for instance in self.values.module_instances(module).iter() {
                self.values.set_variable(instance, name, unknown.clone());
            }
        }
        Ok(())
    }

    fn input(&self, variable: &Variable) -> Result<Value> {
        variable.accept(match self.expressions.purpose {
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
            .expressions
            .value(&self.values.caller(instance), expr)
            .await?;
        variable.accept(Some(given)).map_err(|errors| {
            errors
                .into_iter()
                .map(|error| error.at(&expr.span))
                .collect()
        })
    }

    pub async fn validate_variable(&self, module: &ModulePath, name: &Name) -> Result<()> {
        let Some(variable) = lookup::module(self.config, module)?.variables.get(name) else {
            return Ok(());
        };
        let job = async |instance: &ModuleInstance| {
            let subject = || Subject::named(CheckKind::Variable, instance, "var", name);
            self.checks
                .enforce(&variable.validations, &EvalContext::new(instance), &subject)
                .await
        };
        self.values.in_each_instance(module, job).await.map(drop)
    }

    pub async fn local(&self, module: &ModulePath, name: &Name) -> Result<()> {
        let Some(local) = lookup::module(self.config, module)?.locals.get(name) else {
            return Ok(());
        };
        let job = async |instance: &ModuleInstance| {
            let value = self
                .expressions
                .value(&EvalContext::new(instance), &local.expr)
                .await?;
            self.values.set_local(instance, name, value);
            Ok(())
        };
        self.values.in_each_instance(module, job).await.map(drop)
    }

    pub async fn output(&self, module: &ModulePath, name: &Name) -> Result<()> {
        let Some(output) = lookup::module(self.config, module)?.outputs.get(name) else {
            return Ok(());
        };
        let job = async |instance: &ModuleInstance| {
            let context = EvalContext::new(instance);
            let subject = || Subject::named(CheckKind::Output, instance, "output", name);
            self.checks
                .enforce(&output.preconditions, &context, &subject)
                .await?;
            let value = self
                .expressions
                .evaluate(&context, &|e| output.value(e))
                .await?;
            let value = export(output, instance, value)?;
            self.values.set_output(instance, name, value);
            Ok(())
        };
        self.values.in_each_instance(module, job).await.map(drop)
    }

    pub async fn check(&self, module: &ModulePath, name: &Name) -> Result<()> {
        let checks = &lookup::module(self.config, module)?.checks;
        let Some(check) = checks.iter().find(|check| check.name == *name) else {
            return Ok(());
        };
        let job = async |instance: &ModuleInstance| {
            let subject = || Subject::named(CheckKind::Check, instance, "check", name);
            self.checks
                .enforce(&check.asserts, &EvalContext::new(instance), &subject)
                .await
        };
        self.values.in_each_instance(module, job).await.map(drop)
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
