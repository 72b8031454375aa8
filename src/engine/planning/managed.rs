//! Decides what happens to one instance of a `resource` block.

use std::sync::Arc;

use super::doubts::rests_on_doubts;
use super::{Claim, Planner, Wanted};
use crate::address::ProviderConfigAddr;
use crate::diagnostic::Result;
use crate::diff::Verdict;
use crate::engine::placeholders;
use crate::engine::run::Member;
use crate::plan::{Action, Change, Order, Origin, Reason, Work};
use crate::provider::{Object, Operations, Planned};
use crate::schema::IgnoreChanges;
use crate::state::Note;
use crate::value::{Path, Value};

/// An instance with its arguments evaluated and its provider at hand.
pub(super) struct Subject<'a> {
    pub member: &'a Member<'a>,
    pub provider: ProviderConfigAddr,
    pub ops: Operations,
    pub config: Value,
}

/// The object that an instance starts from, and the provider's first plan for it.
pub(super) struct Proposal {
    pub prior: Option<Object>,
    pub planned: Planned,
    pub origin: Origin,
    pub notes: Vec<Note>,
    pub blocked: bool,
}

impl Planner<'_> {
    pub(super) async fn managed(&self, member: &Member<'_>) -> Result<Value> {
        let address = &member.address;
        if !self.covers(address) {
            return Ok(member.unknown());
        }
        super::check_lifecycle_paths(member)?;
        let provider = self.run.provider_of(member).await?;
        let wanted = self.wanted.borrow_mut().remove(address);
        match &wanted {
            Some((wanted, _)) if wanted.claim == Claim::Observe => {
                let value = Box::pin(self.observe(wanted, &provider, Some(member))).await?;
                return self.run.postconditions(member, value).await;
            }
            Some(_) => drop(self.state.borrow_mut().observed.remove(address)),
            None => self.refuse_lapsed_observation(address)?,
        }
        let (config, ops) = self.run.arguments(member, &provider).await?;
        placeholders::check_ignored(member, &config)?;
        let subject = Subject {
            member,
            provider,
            ops,
            config,
        };
        let decide = self.validate_and_decide(&subject, wanted);
        let change = self
            .run
            .engine
            .track(Work::Plan, address, None, Box::pin(decide))
            .await;
        self.run.engine.relay_warnings(address, &subject.ops);
        let change = change?;
        placeholders::check_change(member, &subject.config, &change)?;
        self.check_lifecycle(&change)?;
        self.remember_order(&change);
        let value = if change.blocked {
            in_place(&change)
        } else {
            change.after.clone()
        };
        self.record(change);
        self.run.postconditions(member, value).await
    }

    /// The arguments of a stored object are nearly always valid, so its plan does not wait to hear
    /// that. In a long chain this halves the time.
    async fn validate_and_decide(
        &self,
        subject: &Subject<'_>,
        wanted: Option<(Wanted, Option<Object>)>,
    ) -> Result<Change> {
        let is_stored = self
            .state
            .borrow()
            .current(&subject.member.address)
            .is_some();
        let validate = subject.ops.validate(&subject.config);
        let decide = async {
            self.decide(subject, self.propose(subject, wanted).await?)
                .await
        };
        if is_stored {
            let (valid, change) = futures::join!(validate, decide);
            return valid.and(change);
        }
        validate.await?;
        decide.await
    }

    async fn propose(
        &self,
        subject: &Subject<'_>,
        wanted: Option<(Wanted, Option<Object>)>,
    ) -> Result<Proposal> {
        let Subject {
            member,
            ops,
            config,
            ..
        } = subject;
        let prior = self.live(&member.address, &subject.provider).await?;
        let prior = prior
            .map(|prior| self.withhold(subject, prior))
            .transpose()?;
        if let Some(adopted) = Box::pin(self.adopt(subject, prior.as_ref(), wanted)).await? {
            return Ok(adopted);
        }
        let planned = match prior.as_ref().filter(|_| !self.is_tainted(member)) {
            Some(prior) => {
                ops.plan(Some(prior), config, &member.block.lifecycle.ignore_changes)
                    .await?
            }
            None => ops.plan(None, config, &IgnoreChanges::None).await?,
        };
        let notes = self.standing_notes(&member.address, prior.as_ref(), &planned);
        let blocked = match &prior {
            Some(prior) => Box::pin(rests_on_doubts(subject, prior, &planned, &notes)).await,
            None => false,
        };
        Ok(Proposal {
            prior,
            planned,
            origin: Origin::Stored,
            notes,
            blocked,
        })
    }

    /// A read may bring back a write-only argument under another name. Only the configuration
    /// tells, so it is taken out here, of the drift too.
    fn withhold(&self, subject: &Subject<'_>, read: Object) -> Result<Object> {
        let Subject {
            member,
            provider,
            ops,
            config,
        } = subject;
        let value = self.run.engine.adopter.withhold(ops, config, &read.value)?;
        if value == read.value {
            return Ok(read);
        }
        let object = Object { value, ..read };
        let drift = self.drift.borrow_mut().remove(&member.address);
        if let Some(drift) = drift {
            self.note_drift(drift, ops, Some(&object));
        }
        self.keep(&member.address, provider, ops, Some(&object))?;
        Ok(object)
    }

    fn is_tainted(&self, member: &Member) -> bool {
        self.state
            .borrow()
            .current(&member.address)
            .is_some_and(|stored| stored.tainted)
    }

    async fn decide(&self, subject: &Subject<'_>, proposal: Proposal) -> Result<Change> {
        let Subject {
            member,
            provider,
            ops,
            config,
        } = subject;
        let Proposal {
            prior,
            mut planned,
            origin,
            notes,
            blocked,
        } = proposal;
        let Some(prior) = prior else {
            let after = self.unchanged(&member.address, provider, ops, &planned.object);
            let before = Value::null(member.schema.block.ty());
            return Ok(Change {
                action: Action::Create,
                before,
                before_identity: None,
                ..after
            });
        };
        let reason = self.reason_to_replace(member, &planned).await?;
        if reason == Some(Reason::ReplaceRequested) {
            self.drop_doubts(&member.address);
        }
        let replace_paths = planned.replace_paths.clone();
        if reason.is_some() && planned.action != Verdict::Create {
            planned = Box::pin(ops.plan_replacement(&planned, config)).await?;
        }
        let create_first = self.create_first.contains(&member.address.config());
        let action = match (reason, planned.action) {
            (Some(_), _) => Action::Replace(Order::of(create_first)),
            (None, Verdict::Unchanged) if is_as_secret(&prior.value, &planned.object.value) => {
                Action::Unchanged
            }
            (None, _) => Action::Update,
        };
        Ok(Change {
            action,
            reason,
            origin,
            // An equal value is shared, which halves what a large plan holds.
            after: if action == Action::Unchanged {
                prior.value.clone()
            } else {
                planned.object.value
            },
            after_identity: planned.object.identity,
            replace_paths,
            destroy_private: if reason.is_some() {
                prior.private.clone()
            } else {
                Vec::new()
            },
            notes,
            blocked: blocked && reason == Some(Reason::ReplaceCannotUpdate),
            ..self.unchanged(&member.address, provider, ops, &prior)
        })
    }

    async fn reason_to_replace(
        &self,
        member: &Member<'_>,
        planned: &Planned,
    ) -> Result<Option<Reason>> {
        Ok(if self.is_tainted(member) {
            Some(Reason::ReplaceTainted)
        } else if self.request.replace.contains(&member.address) {
            Some(Reason::ReplaceRequested)
        } else if self.is_triggered(member).await? {
            Some(Reason::ReplaceTriggered)
        } else {
            (planned.action == Verdict::Replace).then_some(Reason::ReplaceCannotUpdate)
        })
    }

    /// Keeps the state's record of destroy order current, for the day the block is gone. An object
    /// that is about to change keeps its old dependencies until it has.
    fn remember_order(&self, change: &Change) {
        let block = change.address.config();
        let create_first = self.create_first.contains(&block);
        let settled = change.action == Action::Unchanged || change.is_import();
        let dependencies = settled.then(|| self.run.graph.dependencies(&block));
        self.edit_entry(&change.address, |entry| {
            let Some(stored) = &mut entry.current else {
                return;
            };
            let dependencies = dependencies.unwrap_or_else(|| stored.dependencies.clone());
            if stored.create_before_destroy != create_first || stored.dependencies != dependencies {
                let stored = Arc::make_mut(stored);
                (stored.create_before_destroy, stored.dependencies) = (create_first, dependencies);
            }
        });
    }
}

/// Whether the same parts of two equal values are sensitive. If not, the state needs an update.
fn is_as_secret(before: &Value, after: &Value) -> bool {
    let outermost = |value: &Value| {
        let mut paths: Vec<Path> = value
            .path_marks()
            .into_iter()
            .map(|(path, _)| path)
            .collect();
        paths.dedup_by(|inner, outer| inner.starts_with(outer));
        paths
    };
    outermost(before) == outermost(after)
}

/// What dependants see of a blocked replacement: the live object with its planned arguments. It
/// cannot be applied, and its unknowns would make phantoms of everything that refers to it.
fn in_place(change: &Change) -> Value {
    change
        .after
        .map_children(|step, planned| match change.before.child(step) {
            Some(live) if !planned.is_wholly_known() => live.clone(),
            _ => planned.clone(),
        })
}
