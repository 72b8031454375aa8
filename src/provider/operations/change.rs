//! Planning and applying a change to one object.

use super::Operations;
use super::marks::unmarked;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::diff::Verdict;
use crate::provider::interface::Seal;
use crate::provider::{
    Applied, ApplyReply, ApplyRequest, Failure, Mutation, Object, PlanReply, PlanRequest, Planned,
};
use crate::schema::{IgnoreChanges, Violation, check_applied, check_plan, propose};
use crate::state::{IntentAction, PendingCall};
use crate::value::Value;

/// How many broken rules are reported for one reply. One bug can break thousands.
const MAX_VIOLATIONS: usize = 10;

impl Operations {
    /// One call to the provider. For a replacement the object is still the in-place proposal:
    /// [`Self::plan_replacement`] plans the new one.
    pub async fn plan(
        &self,
        prior: Option<&Object>,
        config: &Value,
        ignore: &IgnoreChanges,
    ) -> Result<Planned> {
        let Some(prior) = prior else {
            return self.plan_creation(Vec::new(), config).await;
        };
        let block = &self.ty.schema.block;
        let edited = ignore.apply(block, &prior.value, config);
        let mut reply = self.checked_plan(prior, &edited).await?;
        let before = prior.value.unmarked_deep();
        if reply.legacy {
            // The older SDK may plan a change even to what the configuration left as it was.
            reply.planned.value = ignore.restore(&before, &reply.planned.value);
        }
        let after = self.marked_like(&reply.planned.value, &[config, &edited]);
        let replace_paths = Verdict::forcing_paths(block, &before, &after, reply.requires_replace)
            .map_err(|path| {
                self.provider_bug("made an invalid plan").detail(format!(
                    "It says that `{path}` forces replacement, but there is no such attribute."
                ))
            })?;
        Ok(Planned {
            verdict: Verdict::of(Some(&before), &after, &replace_paths),
            object: Object {
                value: after,
                ..reply.planned
            },
            replace_paths,
            legacy: reply.legacy,
        })
    }

    /// Plans the object that takes the place of the one that `first` was planned for.
    pub async fn plan_replacement(&self, first: &Planned, config: &Value) -> Result<Planned> {
        let created = self
            .plan_creation(first.object.private.clone(), config)
            .await?;
        Ok(Planned {
            verdict: Verdict::Replace,
            object: created.object,
            replace_paths: first.replace_paths.clone(),
            legacy: created.legacy,
        })
    }

    async fn plan_creation(&self, private: Vec<u8>, config: &Value) -> Result<Planned> {
        let nothing = Object {
            private,
            ..self.ty.absent().into()
        };
        let PlanReply {
            planned, legacy, ..
        } = self.checked_plan(&nothing, config).await?;
        let value = self.marked_like(&planned.value, &[config]);
        Ok(Planned {
            verdict: Verdict::Create,
            object: Object { value, ..planned },
            replace_paths: Vec::new(),
            legacy,
        })
    }

    async fn checked_plan(&self, prior: &Object, config: &Value) -> Result<PlanReply> {
        self.refuse_ephemeral(config)?;
        let block = &self.ty.schema.block;
        let (before, without_marks) = (unmarked(prior), config.unmarked_deep());
        let proposed = propose(block, &before.value, &without_marks);
        let request = PlanRequest {
            prior: &before,
            proposed: &proposed,
            config: &without_marks,
        };
        let reply = self
            .ask("plan", &[&prior.value, config], |provider| async move {
                provider.plan(&self.ty, request).await
            })
            .await?;
        let planned = &reply.planned.value;
        if planned.is_null() || !planned.is_known() {
            return Err(self.provider_bug("planned no object").into());
        }
        if reply.legacy {
            return Ok(reply);
        }
        let violations = check_plan(block, &before.value, &without_marks, planned);
        self.broken_rules("made an invalid plan", violations, config)
            .or(reply)
    }

    /// The private data to destroy the object with. Providers that did not opt in are not asked.
    pub async fn plan_destroy(&self, prior: &Object) -> Result<Vec<u8>> {
        if !self.connection.schema().capabilities().plan_destroy {
            return Ok(prior.private.clone());
        }
        let (before, absent) = (unmarked(prior), self.ty.absent());
        let request = PlanRequest {
            prior: &before,
            proposed: &absent,
            config: &absent,
        };
        let reply = self
            .ask("plan", &[&prior.value], |provider| async move {
                provider.plan(&self.ty, request).await
            })
            .await?;
        if !reply.planned.value.is_null() {
            return Err(self
                .provider_bug("planned to keep an object that is to be destroyed")
                .into());
        }
        Ok(reply.planned.private)
    }

    /// Makes the call at most once, and only after `pending` has put it in the journal. It is for
    /// the caller to record the outcome there. An error means that the call was not made.
    pub async fn apply(&self, mutation: Mutation<'_>, pending: PendingCall<'_>) -> Result<Applied> {
        let absent = self.ty.absent();
        let deleted = |prior: &Object| Object {
            value: absent.clone(),
            ..prior.clone()
        };
        let (action, prior, planned, config) = match mutation {
            Mutation::Create { planned, config } => (IntentAction::Create, None, planned, config),
            Mutation::Update {
                prior,
                planned,
                config,
            } => (IntentAction::Update, Some(prior), planned, config),
            Mutation::Delete { prior } => {
                (IntentAction::Delete, Some(prior), &deleted(prior), &absent)
            }
        };
        let (before, after) = (prior.map_or(&absent, |prior| &prior.value), &planned.value);
        let request = ApplyRequest {
            prior: &before.unmarked_deep(),
            planned: &unmarked(planned),
            config: &config.unmarked_deep(),
            _seal: Seal,
        };
        let call = self.call("apply", &[before, after, config]);
        let answer = call.journalled(pending, action, |provider| async move {
            provider.apply(&self.ty, request).await
        });
        let answer = answer.await?;
        let lost = matches!(answer, Err(Failure::Crashed(_) | Failure::Garbled(_)));
        let reply = match call.report(answer) {
            Ok(reply) => reply,
            Err(errors) => {
                return Ok(Applied {
                    object: prior.cloned(),
                    errors,
                    lost,
                });
            }
        };
        let (errors, warnings): (Vec<_>, Vec<_>) = reply
            .diagnostics
            .into_iter()
            .partition(Diagnostic::is_error);
        self.warn(warnings);
        let errors = if errors.is_empty() {
            self.faults_of(after, &reply.value)
        } else {
            errors.into_iter().collect()
        };
        let result = reply.value.object;
        let object = if result.value.as_fields().is_some() {
            // A failed call can leave old values in place, and with them their secrets.
            let old = if errors.is_empty() { &absent } else { before };
            Some(self.fit_to_store(result, &[after, config, old]))
        } else {
            // A null beside an error says nothing about the object, so it stays tracked.
            prior.filter(|_| !errors.is_empty()).cloned()
        };
        Ok(Applied {
            object,
            errors,
            lost: false,
        })
    }

    fn faults_of(&self, planned: &Value, reply: &ApplyReply) -> Diagnostics {
        let result = &reply.object.value;
        match (planned.is_null(), result.is_null()) {
            (true, true) => Diagnostics::default(),
            (true, false) => self
                .provider_bug("returned an object after destroying it")
                .into(),
            (false, true) => self
                .provider_bug("returned no object after applying a change")
                .into(),
            _ if !result.is_wholly_known() => self
                .provider_bug("left values unknown after applying a change")
                .into(),
            _ if reply.legacy => Diagnostics::default(),
            _ => self.broken_rules(
                "returned an inconsistent result",
                check_applied(&self.ty.schema.block, planned, result),
                planned,
            ),
        }
    }

    /// The keys of a marked map are secrets too, so a path stops at the first mark in `marked`.
    fn broken_rules(&self, what: &str, violations: Vec<Violation>, marked: &Value) -> Diagnostics {
        let report = |violation: Violation| {
            let path = violation.visible_path(marked);
            let place = if path.is_empty() {
                "The object".to_owned()
            } else {
                format!("`{path}`")
            };
            self.provider_bug(what)
                .detail(format!("{place} {}.", violation.problem))
                .on_path(path)
        };
        violations
            .into_iter()
            .take(MAX_VIOLATIONS)
            .map(report)
            .collect()
    }
}
