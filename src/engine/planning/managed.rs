//! Plans one instance of a `resource` block.

use super::adopting::Importer;
use super::blocking::{AffectedBlocks, Premise};
use super::changes::ChangeSet;
use super::decide::{Circumstances, decide, standing_notes};
use super::lifecycle::is_triggered;
use super::prior::PriorState;
use super::scope::Scope;
use super::verifying::{is_doubted_replacement, verify};
use crate::address::ProviderConfigAddr;
use crate::adopt::{Declaration, Unverified};
use crate::diagnostic::Result;
use crate::diff::Verdict;
use crate::engine::placeholders;
use crate::engine::run::{ResourceInstance, Run};
use crate::plan::{Action, Change, Order, Origin, Reason, Work};
use crate::provider::{Object, Operations, Planned};
use crate::schema::IgnoreChanges;
use crate::state::{Evidence, Note};
use crate::value::Value;

/// An instance with its arguments evaluated and its provider at hand.
pub struct Subject<'a> {
    pub instance: &'a ResourceInstance<'a>,
    pub provider: ProviderConfigAddr,
    pub ops: Operations,
    pub config: Value,
}

impl Subject<'_> {
    pub fn ignore(&self) -> &IgnoreChanges {
        &self.instance.block.lifecycle.ignore_changes
    }

    pub fn declaration(&self) -> Declaration<'_> {
        Declaration {
            ops: &self.ops,
            address: &self.instance.address,
            config: &self.config,
            ignore: self.ignore(),
        }
    }
}

/// The object that an instance starts from, and the provider's plan on it. For an import, both are the result of adoption.
pub struct StartingPoint {
    pub prior: Object,
    pub planned: Planned,
    pub origin: Origin,
    pub notes: Vec<Note>,
    pub unverified: Unverified,
}

pub struct ManagedResources<'a> {
    pub run: &'a Run<'a>,
    pub scope: &'a Scope<'a>,
    pub prior: &'a PriorState,
    pub importer: Importer<'a>,
    /// Those planned so far, which `replace_triggered_by` looks at.
    pub changes: &'a ChangeSet,
    pub premise: Premise<'a>,
    pub affected: &'a AffectedBlocks,
}

impl ManagedResources<'_> {
    pub async fn plan(
        &self,
        instance: &ResourceInstance<'_>,
        provider: ProviderConfigAddr,
    ) -> Result<Change> {
        let (engine, address) = (self.run.engine, &instance.address);
        let (config, ops) = instance.arguments(self.run, &provider).await?;
        placeholders::check_ignored(instance, &config)?;
        let subject = Subject {
            instance,
            provider,
            ops,
            config,
        };
        let job = Box::pin(self.validate_and_plan(&subject));
        let change = engine.progress.track(Work::Plan, address, None, job).await;
        engine.relay_warnings(address, &subject.ops);
        let mut change = change?;
        self.premise
            .mark_if_blocked(&mut change, self.scope.graph, self.affected);
        if !self.scope.request.never_applied {
            placeholders::check_change(instance, &subject.config, &change)?;
        }
        Ok(change)
    }

    /// The arguments of a stored object are nearly always valid, so its plan does not wait to hear
    /// that. In a long chain this halves the time.
    async fn validate_and_plan(&self, subject: &Subject<'_>) -> Result<Change> {
        let is_stored = self
            .prior
            .state()
            .current(&subject.instance.address)
            .is_some();
        let validate = subject.ops.validate(&subject.config);
        let plan = async {
            match self.starting_point(subject).await? {
                Some(start) => self.plan_existing(subject, start).await,
                None => self.plan_new(subject).await,
            }
        };
        if is_stored {
            let (valid, change) = futures::join!(validate, plan);
            return valid.and(change);
        }
        validate.await?;
        plan.await
    }

    async fn plan_new(&self, subject: &Subject<'_>) -> Result<Change> {
        let Subject {
            instance,
            provider,
            ops,
            config,
        } = subject;
        let planned = ops.plan(None, config, &IgnoreChanges::None).await?;
        Ok(Change {
            action: Action::Create,
            before: Value::null(instance.schema.block.ty()),
            before_identity: None,
            ..self
                .prior
                .unchanged(&instance.address, provider, ops, &planned.object)
        })
    }

    /// `None` if there is no object, stored or adopted.
    async fn starting_point(&self, subject: &Subject<'_>) -> Result<Option<StartingPoint>> {
        let Subject {
            instance,
            ops,
            config,
            ..
        } = subject;
        let address = &instance.address;
        let stored = self.read(subject).await?;
        if let Some(adopted) = Box::pin(self.importer.adopt(subject, stored.as_ref())).await? {
            return Ok(Some(adopted));
        }
        let Some(mut prior) = stored else {
            return Ok(None);
        };
        if self.scope.request.verify && !self.is_tainted(instance) {
            prior = Box::pin(verify(self.run, self.prior, subject, prior)).await?;
            // Even a correction in place can replace a dependant, so the first pass is made without any.
            if let Some(plain) = self.prior.plain_reads.borrow().get(address) {
                self.affected.add(address.config());
                if matches!(self.premise, Premise::UnverifiedAreTrue) {
                    prior = plain.clone();
                }
            }
        }
        let planned = if self.is_tainted(instance) {
            ops.plan(None, config, &IgnoreChanges::None).await?
        } else {
            ops.plan(Some(&prior), config, subject.ignore()).await?
        };
        let notes = standing_notes(
            self.prior.notes(address),
            &prior.value,
            &planned.object.value,
        );
        let found_at = self.prior.moved().found_at(address).cloned();
        let origin = found_at.map_or(Origin::Stored, Origin::MovedByImport);
        let mut unverified = Unverified::from_notes(&notes, &prior.value, &planned.object.value);
        let doubted = notes.iter().filter(|note| is_doubted_replacement(note));
        unverified
            .unassumable
            .extend(doubted.map(|note| note.path.clone()));
        Ok(Some(StartingPoint {
            unverified,
            prior,
            planned,
            origin,
            notes,
        }))
    }

    /// A read may bring back a write-only argument under another name. Only the configuration
    /// tells, so it is taken out here.
    async fn read(&self, subject: &Subject<'_>) -> Result<Option<Object>> {
        let Subject {
            instance,
            provider,
            ops,
            config,
        } = subject;
        let Some(mut object) = self
            .prior
            .live(self.run, &instance.address, provider)
            .await?
        else {
            return Ok(None);
        };
        let value = self
            .run
            .engine
            .adopter
            .withhold(ops, config, &object.value)?;
        if value != object.value {
            object.value = value;
            self.prior
                .correct_read(self.run, &instance.address, provider, ops, &object)?;
        }
        Ok(Some(object))
    }

    fn is_tainted(&self, instance: &ResourceInstance) -> bool {
        let state = self.prior.state();
        state
            .current(&instance.address)
            .is_some_and(|it| it.tainted)
    }

    async fn plan_existing(&self, subject: &Subject<'_>, start: StartingPoint) -> Result<Change> {
        let Subject {
            instance,
            provider,
            ops,
            config,
        } = subject;
        let StartingPoint {
            mut prior,
            mut planned,
            origin,
            notes,
            unverified,
        } = start;
        let (address, ignore) = (&instance.address, subject.ignore());
        let deliberate = if self.is_tainted(instance) {
            Some(Reason::ReplaceTainted)
        } else {
            self.scope
                .request
                .replace
                .contains(address)
                .then_some(Reason::ReplaceRequested)
        };
        if deliberate.is_none()
            && notes
                .iter()
                .any(|note| note.evidence == Evidence::Unverified)
        {
            self.affected.add(address.config());
            if matches!(self.premise, Premise::UnverifiedAreTrue) {
                let adopter = &self.run.engine.adopter;
                let if_true = adopter.plan_if_true(ops, &unverified, (&prior, config), ignore);
                let actual = planned.object.value;
                (prior, planned) = Box::pin(if_true).await?;
                self.affected
                    .note_missing_results(address.config(), &prior.value, &actual);
            }
        }
        let forced = match deliberate {
            None if is_triggered(self.run, (self.prior, self.changes), instance, &origin)
                .await? =>
            {
                Some(Reason::ReplaceTriggered)
            }
            deliberate => deliberate,
        };
        let order = match instance.block.lifecycle.skip_destroy {
            true => Order::ForgetOld,
            false => Order::of(self.scope.create_first.contains(&address.config())),
        };
        let (action, reason) = decide(
            &prior.value,
            &planned,
            &Circumstances {
                forced,
                order,
                ignore,
            },
        );
        if action.destroys() && planned.verdict != Verdict::Create {
            planned = Box::pin(ops.plan_replacement(&planned, config)).await?;
        }
        let mut change = Change {
            action,
            reason,
            origin,
            after_identity: planned.object.identity,
            replace_paths: planned.replace_paths,
            notes,
            unassumable: unverified.unassumable,
            ..self.prior.unchanged(address, provider, ops, &prior)
        };
        // An unchanged object shares its value with `before`, which halves what a large plan holds.
        if action != Action::Unchanged {
            change.after = planned.object.value;
        }
        if action.destroys() {
            change.destroy_private = prior.private;
        }
        Ok(change)
    }
}
