//! Validations, pre- and postconditions and `check` blocks, and the record of how they fared.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::expressions::Expressions;
use super::{EvalContext, Purpose, ResourceInstance};
use crate::address::{Instance, ModuleInstance};
use crate::config::Condition;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::qualified;
use crate::engine::warnings::Warnings;
use crate::state::{CheckKind, CheckResult, CheckStatus};
use crate::value::{self, Type, Value};

/// By block, then by instance.
type Results = BTreeMap<(CheckKind, String), BTreeMap<String, (CheckStatus, Vec<String>)>>;

/// Whose conditions are being checked.
pub struct Subject {
    kind: CheckKind,
    block: String,
    instance: String,
}

impl Subject {
    pub fn named(kind: CheckKind, module: &ModuleInstance, word: &str, name: &str) -> Self {
        let block = qualified(&module.path(), word, name);
        Self {
            kind,
            block,
            instance: qualified(module, word, name),
        }
    }

    fn resource(address: &Instance) -> Self {
        let (block, instance) = (address.config().to_string(), address.to_string());
        Self {
            kind: CheckKind::Resource,
            block,
            instance,
        }
    }
}

enum ConditionResult {
    Pass,
    Unknown,
    Fail(String),
}

pub struct Checks<'a> {
    expressions: Rc<Expressions<'a>>,
    warnings: &'a Warnings,
    results: RefCell<Results>,
}

impl<'a> Checks<'a> {
    pub fn new(expressions: Rc<Expressions<'a>>, warnings: &'a Warnings) -> Self {
        Self {
            expressions,
            warnings,
            results: RefCell::default(),
        }
    }

    pub async fn preconditions(&self, instance: &ResourceInstance<'_>) -> Result<()> {
        let subject = || Subject::resource(&instance.address);
        self.enforce(
            &instance.block.lifecycle.preconditions,
            &instance.context,
            &subject,
        )
        .await
    }

    /// Hands `value` back if the postconditions hold for it.
    pub async fn postconditions(
        &self,
        instance: &ResourceInstance<'_>,
        value: Value,
    ) -> Result<Value> {
        let conditions = &instance.block.lifecycle.postconditions;
        if !conditions.is_empty() {
            let context = instance.context.with("self", value.clone());
            self.enforce(conditions, &context, &|| {
                Subject::resource(&instance.address)
            })
            .await?;
        }
        Ok(value)
    }

    /// Checks the conditions and records the result. One that is not yet known passes for now.
    pub async fn enforce(
        &self,
        conditions: &[Condition],
        context: &EvalContext,
        subject: &dyn Fn() -> Subject,
    ) -> Result<()> {
        let mut problems = Diagnostics::default();
        for condition in conditions {
            let subject = subject();
            let outcome = problems.absorb(Box::pin(self.test(condition, context)).await);
            let mut checks = self.results.borrow_mut();
            let objects = checks.entry((subject.kind, subject.block)).or_default();
            let blank = (CheckStatus::Pass, Vec::new());
            let (worst, messages) = objects.entry(subject.instance.clone()).or_insert(blank);
            let status = match outcome {
                Some(ConditionResult::Pass) => CheckStatus::Pass,
                Some(ConditionResult::Unknown) => CheckStatus::Unknown,
                Some(ConditionResult::Fail(message)) => {
                    let failure = self.failure(subject.kind).detail(&message);
                    problems.push(
                        failure
                            .at(&condition.condition.span)
                            .about(subject.instance),
                    );
                    messages.push(message);
                    CheckStatus::Fail
                }
                None => CheckStatus::Error,
            };
            *worst = status.max(*worst);
        }
        if problems.has_errors() {
            return Err(problems);
        }
        self.warnings.add(problems);
        Ok(())
    }

    fn failure(&self, kind: CheckKind) -> Diagnostic {
        match (kind, self.expressions.purpose) {
            (CheckKind::Variable, _) => Diagnostic::error("Invalid value for a variable"),
            (CheckKind::Check, _) => Diagnostic::warning("A check failed"),
            (_, Purpose::Inspect) => Diagnostic::warning("A condition failed"),
            _ => Diagnostic::error("A condition failed"),
        }
    }

    async fn test(&self, condition: &Condition, context: &EvalContext) -> Result<ConditionResult> {
        let expr = &condition.condition;
        let value = self.expressions.value(context, expr).await?;
        if !value.is_known() {
            return Ok(ConditionResult::Unknown);
        }
        match value::convert(&value, &Type::Bool)
            .ok()
            .and_then(|value| value.as_bool())
        {
            Some(true) => Ok(ConditionResult::Pass),
            Some(false) => {
                let message = self
                    .expressions
                    .value(context, &condition.error_message)
                    .await?;
                Ok(ConditionResult::Fail(printable(&message)))
            }
            None => {
                let error = Diagnostic::error("Invalid condition");
                Err(error
                    .help("Make it give true or false.")
                    .at(&expr.span)
                    .into())
            }
        }
    }

    pub fn take_results(&self) -> Vec<CheckResult> {
        let results = self
            .results
            .take()
            .into_iter()
            .map(|((kind, address), objects)| {
                let objects = objects
                    .into_iter()
                    .map(|(name, (status, why))| (name, status, why));
                CheckResult {
                    kind,
                    address,
                    objects: objects.collect(),
                }
            });
        results.collect()
    }
}

fn printable(message: &Value) -> String {
    if !message.deep_marks().is_empty() {
        return "Its message refers to secret values, so it is not shown.".to_owned();
    }
    let text = value::convert(message, &Type::String).ok();
    let text = text.as_ref().and_then(Value::as_str);
    text.map_or("Its message is not known text.", str::trim)
        .to_owned()
}
