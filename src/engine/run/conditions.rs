//! Validations, pre- and postconditions and `check` blocks, and the record of how they fared.

use std::collections::BTreeMap;

use super::{EvalContext, Purpose, Run};
use crate::address::{Instance, ModuleInstance, ModulePath};
use crate::config::Condition;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Severity};
use crate::engine::qualified;
use crate::state::{CheckKind, CheckResult, CheckStatus};
use crate::value::{self, Name, Type, Value};

/// By block, then by instance.
pub type Results = BTreeMap<(CheckKind, String), BTreeMap<String, (CheckStatus, Vec<String>)>>;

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

    pub fn resource(address: &Instance) -> Self {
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

impl Run<'_> {
    /// Checks the conditions and records the result. One that is not yet known passes for now.
    pub(super) async fn enforce(
        &self,
        conditions: &[Condition],
        context: &EvalContext,
        subject: impl Fn() -> Subject,
    ) -> Result<()> {
        let mut problems = Diagnostics::default();
        for condition in conditions {
            let subject = subject();
            let outcome = problems.absorb(Box::pin(self.test(condition, context)).await);
            let mut checks = self.checks.borrow_mut();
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
        self.engine.warn(problems);
        Ok(())
    }

    fn failure(&self, kind: CheckKind) -> Diagnostic {
        match (kind, self.purpose) {
            (CheckKind::Variable, _) => Diagnostic::error("Invalid value for a variable"),
            (CheckKind::Check, _) => Diagnostic::warning("A check failed"),
            (_, Purpose::Inspect) => Diagnostic::warning("A condition failed"),
            _ => Diagnostic::error("A condition failed"),
        }
    }

    async fn test(&self, condition: &Condition, context: &EvalContext) -> Result<ConditionResult> {
        let expr = &condition.condition;
        let value = self.evaluate(context, |e| e.expr(expr)).await?;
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
                    .evaluate(context, |e| e.expr(&condition.error_message))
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

    pub(super) async fn check(&self, module: &ModulePath, name: &Name) -> Result<()> {
        let checks = &self.module(module)?.checks;
        let Some(check) = checks.iter().find(|check| check.name == *name) else {
            return Ok(());
        };
        let job = async |instance: &ModuleInstance| {
            let subject = || Subject::named(CheckKind::Check, instance, "check", name);
            self.enforce(&check.asserts, &EvalContext::new(instance), subject)
                .await
        };
        self.in_each_instance(module, job).await.map(drop)
    }

    /// Reports a failure that is no reason to stop.
    pub(super) fn excuse(&self, mut errors: Diagnostics) {
        errors
            .iter_mut()
            .for_each(|error| error.severity = Severity::Warning);
        self.engine.warn(errors);
    }

    pub fn check_results(&self) -> Vec<CheckResult> {
        let results = self
            .checks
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
