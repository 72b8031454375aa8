//! Applies the change to one object, and records what came of it.

use std::sync::Arc;

use super::{Applier, shifted};
use crate::address::DeposedKey;
use crate::config::When;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::diff::Verdict;
use crate::engine::lookup::skips_destroy;
use crate::engine::provisioning::Due;
use crate::engine::run::ResourceInstance;
use crate::engine::{placeholders, restore};
use crate::find::derive_key;
use crate::plan::{Action, Change, Order, Work};
use crate::provider::{Applied, ImportKey, Mutation, Object, Operations, Planned};
use crate::schema::{self, IgnoreChanges};
use crate::state::{Entry, Evidence, StoredObject};
use crate::value::{Path, Value};

/// Whether a new object has yet to go through its provisioners.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Setup {
    /// It is stored as tainted meanwhile, so that a crash does not leave it passing for finished.
    Pending,
    Done,
}

impl Applier<'_> {
    fn due(&self, change: &Change, when: When) -> Option<Due<'_>> {
        Due::of(&self.run.engine.config, self.plan, change, when)
    }

    pub(super) async fn apply_instance(&self, instance: &ResourceInstance<'_>) -> Result<Value> {
        let change = self.change_of(&instance.address);
        let value = match change.map(|change| (change, change.action)) {
            None if !self.selection.covers(self.run.graph, &instance.address)
                || self
                    .selection
                    .passes_over(self.run.graph, &instance.address)
                || instance.block.check.is_some() =>
            {
                let entry = self.plan.prior.instances.get(&instance.address).cloned();
                return instance
                    .unplanned_value(&self.run, &self.selection, entry)
                    .await;
            }
            None | Some((_, Action::Delete | Action::Forget)) => {
                return Err(shifted(&instance.address).into());
            }
            Some((change, Action::Unchanged)) => {
                self.run.checks.preconditions(instance).await?;
                change.after.clone()
            }
            Some((change, Action::Read)) => {
                let read = Box::pin(self.read(instance, change)).await;
                instance
                    .excuse_in_check(&self.run, read)?
                    .unwrap_or_else(|| instance.unknown())
            }
            Some((change, _)) => {
                self.due.borrow_mut().remove(&change.address);
                Box::pin(self.write(instance, change)).await?
            }
        };
        self.run.checks.postconditions(instance, value).await
    }

    async fn read(&self, instance: &ResourceInstance<'_>, change: &Change) -> Result<Value> {
        let (config, ops) = self.final_arguments(instance, change).await?;
        let (value, entry) = instance
            .read_data(&self.run, &change.provider, &ops, &config)
            .await?;
        self.save(change, None, entry);
        Ok(value)
    }

    async fn final_arguments(
        &self,
        instance: &ResourceInstance<'_>,
        change: &Change,
    ) -> Result<(Value, Operations)> {
        let (config, ops) = instance.prepare(&self.run, &change.provider).await?;
        if !config.is_wholly_known() {
            let error = Diagnostic::error("Some arguments are still unknown while applying");
            return Err(error.help("They depend on something that this plan left out. Plan again without --target.").into());
        }
        Ok((config, ops))
    }

    async fn write(&self, instance: &ResourceInstance<'_>, change: &Change) -> Result<Value> {
        let (config, ops) = self.final_arguments(instance, change).await?;
        // A value that was unknown while planning may have turned out to be a placeholder.
        placeholders::check_change(instance, &config, change)?;
        let config = placeholders::for_update(instance, &change.before, &config);
        let updating = change.action == Action::Update;
        let work = if updating { Work::Update } else { Work::Create };
        let job = async {
            let prior = updating.then(|| {
                let stored = self.entry(change).current.unwrap_or_default();
                prior(change, stored.private.clone())
            });
            let planned = plan_again(instance, change, &ops, prior.as_ref(), &config).await?;
            let mut applied = if planned.verdict == Verdict::Unchanged {
                // Only its sensitivity changes, or an unknown turned out to be the old value.
                let object = prior.clone().map(|prior| Object {
                    value: planned.object.value.clone(),
                    ..prior
                });
                Applied {
                    object,
                    errors: Diagnostics::default(),
                    lost: false,
                }
            } else {
                self.run.engine.progress.check_interrupt()?;
                let mutation = Mutation::write(prior.as_ref(), &planned.object, &config);
                let call = self
                    .recorder
                    .call(&change.address, None, self.hint(&ops, &config));
                ops.apply(mutation, call).await?
            };
            if let Some(object) = &mut applied.object {
                // After an error, nothing says that the planned values were written.
                let written = match applied.errors.has_errors() {
                    true => prior.as_ref().map_or(&object.value, |prior| &prior.value),
                    false => &planned.object.value,
                };
                let adopter = &self.run.engine.adopter;
                let corrected = adopter.after_apply(&ops, &config, written, &object.value);
                object.value = applied
                    .errors
                    .absorb(corrected)
                    .unwrap_or(object.value.clone());
            }
            let Some(due) = self.due(change, When::Create) else {
                return self.record_written(change, &ops, applied, Setup::Done);
            };
            let object = self.record_written(change, &ops, applied, Setup::Pending)?;
            Box::pin(
                self.provisioning
                    .after_creating(&self.run, &due, instance, &object),
            )
            .await?;
            let mut entry = self.entry(change);
            entry
                .current
                .iter_mut()
                .for_each(|it| Arc::make_mut(it).tainted = false);
            self.save(change, None, entry);
            Ok(object)
        };
        self.track(work, change, None, &ops, job).await
    }

    /// Runs `job` between its progress events, and counts its outcome.
    async fn track<T>(
        &self,
        work: Work,
        change: &Change,
        deposed: Option<&DeposedKey>,
        ops: &Operations,
        job: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let engine = self.run.engine;
        let result = engine
            .progress
            .track(work, &change.address, deposed, job)
            .await;
        engine.relay_warnings(&change.address, ops);
        engine.progress.count(work, &result);
        result
    }

    /// How to find the object again if this process is killed before the result is recorded.
    fn hint(&self, ops: &Operations, config: &Value) -> Option<String> {
        match derive_key(self.run.engine.adopter.rules(), ops, config).ok()?? {
            ImportKey::Id(id) if id.deep_marks().is_empty() => id.as_str().map(str::to_owned),
            _ => None,
        }
    }

    fn record_written(
        &self,
        change: &Change,
        ops: &Operations,
        applied: Applied,
        setup: Setup,
    ) -> Result<Value> {
        let Applied {
            object,
            errors,
            lost,
        } = applied;
        if lost {
            return Err(errors);
        }
        let mut entry = self.entry(change);
        if let Some(object) = &object {
            let mut stored = self.stored(change, &entry, ops.store(object)?, errors.has_errors());
            stored.tainted |= setup == Setup::Pending;
            if change.action == Action::Replace(Order::CreateFirst) {
                self.deposed
                    .borrow_mut()
                    .extend(entry.depose().map(|key| (change.address.clone(), key)));
            }
            if !errors.has_errors() {
                // What was written is no longer assumed, and no longer unverified.
                let kept = |path: &Path| change.before.at(path) == object.value.at(path);
                entry
                    .notes
                    .retain(|note| note.evidence != Evidence::Unverified && kept(&note.path));
            }
            (entry.provider, entry.current) = (change.provider.clone(), Some(Arc::new(stored)));
        }
        self.save(change, None, entry);
        match object {
            Some(object) => errors.or(object.value),
            None => Err(errors),
        }
    }

    /// Adds what only the engine knows. An object whose creation failed half-way is tainted.
    fn stored(
        &self,
        change: &Change,
        entry: &Entry,
        object: StoredObject,
        failed: bool,
    ) -> StoredObject {
        let block = change.address.config();
        let earlier = entry
            .current
            .as_ref()
            .filter(|_| change.action == Action::Update);
        StoredObject {
            tainted: failed && earlier.is_none(),
            dependencies: match earlier.filter(|_| failed) {
                Some(earlier) => earlier.dependencies.clone(),
                None => self.run.graph.dependencies(&block),
            },
            create_before_destroy: self.create_first.contains(&block),
            skip_destroy: skips_destroy(&self.run.engine.config, &block),
            ..object
        }
    }

    pub(super) async fn destroy(&self, change: &Change) -> Result<()> {
        let deposed = match change.action {
            Action::Replace(Order::CreateFirst) => {
                // Without a replacement in place, the old object stays.
                let key = self.deposed.borrow_mut().remove(&change.address);
                Some(key.ok_or_else(|| shifted(&change.address))?)
            }
            _ => change.deposed.clone(),
        };
        let deposed = deposed.as_ref();
        let ops = self
            .run
            .sessions
            .operations(&change.provider, &change.address)
            .await?;
        let prior = prior(change, change.destroy_private.clone());
        let job = async {
            if let Some(due) = self.due(change, When::Destroy) {
                Box::pin(self.provisioning.before_destroying(&self.run, &due, change)).await?;
            }
            let call = self.recorder.call(&change.address, deposed, None);
            let Applied {
                object,
                errors,
                lost,
            } = ops.apply(Mutation::Delete { prior: &prior }, call).await?;
            if !lost {
                let mut entry = self.entry(change);
                let earlier = entry.object(deposed).cloned().unwrap_or_default();
                entry.put(
                    deposed,
                    object
                        .map(|object| restore(&ops, &object, &earlier))
                        .transpose()?,
                );
                self.save(change, deposed, entry);
            }
            errors.or(())
        };
        self.track(Work::Delete, change, deposed, &ops, job).await
    }

    /// The instance's entry as it stands. Two calls can be in flight for one instance, so an edited
    /// entry is to be saved before anything is awaited.
    fn entry(&self, change: &Change) -> Entry {
        let entry = self.entries.borrow().get(&change.address).cloned();
        entry.unwrap_or_else(|| Entry::empty(change.provider.clone()))
    }

    fn save(&self, change: &Change, deposed: Option<&DeposedKey>, entry: Entry) {
        self.entries
            .borrow_mut()
            .insert(change.address.clone(), entry.clone());
        self.recorder.record(
            &change.address,
            deposed,
            Some(entry).filter(|entry| !entry.is_empty()),
        );
    }
}

fn prior(change: &Change, private: Vec<u8>) -> Object {
    Object {
        value: change.before.clone(),
        private,
        identity: change.before_identity.clone(),
    }
}

/// Plans with the final values, and insists that the result is what the user reviewed.
async fn plan_again(
    instance: &ResourceInstance<'_>,
    change: &Change,
    ops: &Operations,
    prior: Option<&Object>,
    config: &Value,
) -> Result<Planned> {
    let ignore = prior.map_or(&IgnoreChanges::None, |_| {
        &instance.block.lifecycle.ignore_changes
    });
    let planned = ops.plan(prior, config, ignore).await?;
    let departure = |detail: String| {
        Diagnostic::error("The change is no longer the one that was planned")
            .detail(detail)
            .help(
                "It was not made. Plan again; if this recurs, report it to the provider's authors.",
            )
    };
    if planned.verdict == Verdict::Replace {
        return Err(departure("The provider now asks for a replacement.".to_owned()).into());
    }
    let violations = schema::check_result(&change.after, &planned.object.value);
    let errors = violations.into_iter().map(|violation| {
        departure(format!("`{}` {}.", violation.path, violation.problem)).on_path(violation.path)
    });
    errors.collect::<Diagnostics>().or(planned)
}
