//! Stored objects that no instance in the configuration has claimed.

use std::sync::Arc;

use super::changes::ChangeSet;
use super::prior::PriorState;
use super::scope::Scope;
use crate::address::{DeposedKey, Instance, Key, Mode};
use crate::config::Repetition;
use crate::diagnostic::Result;
use crate::engine::lookup::skips_destroy;
use crate::engine::run::Run;
use crate::engine::{block, removal, stored_provider};
use crate::plan::{Action, Change, Goal, Reason, Work};
use crate::state::StoredObject;
use crate::value::Value;

pub struct Leftovers<'a> {
    pub run: &'a Run<'a>,
    pub scope: &'a Scope<'a>,
    pub prior: &'a PriorState,
}

impl Leftovers<'_> {
    /// Plans to delete or forget them. When the goal is to destroy, a claim does not save an object.
    pub async fn plan(&self, claimed: &ChangeSet) -> Result<Vec<Change>> {
        let (mut objects, mut stale_data) = (Vec::new(), Vec::new());
        for (address, entry) in &self.prior.state().instances {
            let (covered, claimed) = match &self.scope.to_destroy {
                Some(to_destroy) => (to_destroy.contains(address), false),
                None => (self.scope.covers(address), claimed.contains(address)),
            };
            let left = entry
                .objects()
                .filter(|(deposed, _)| covered && (deposed.is_some() || !claimed));
            for (deposed, stored) in left {
                match address.resource.mode {
                    Mode::Managed => {
                        objects.push((address.clone(), deposed.cloned(), stored.clone()))
                    }
                    _ => stale_data.push(address.clone()),
                }
            }
        }
        self.prior.edit(|state| {
            stale_data
                .iter()
                .for_each(|address| state.set(address, None))
        });
        let job = async |(address, deposed, stored): (Instance, _, _)| {
            let result = Box::pin(self.plan_one(&address, deposed, stored)).await;
            result.map_err(|errors| self.run.engine.blame(&address, errors))
        };
        Ok(self
            .run
            .walker
            .each(objects, job)
            .await?
            .into_iter()
            .flatten()
            .collect())
    }

    /// `None` if the object is gone already, or if only the state is being refreshed.
    async fn plan_one(
        &self,
        address: &Instance,
        deposed: Option<DeposedKey>,
        stored: Arc<StoredObject>,
    ) -> Result<Option<Change>> {
        let Self { run, prior, .. } = *self;
        let (engine, goal) = (run.engine, self.scope.request.goal);
        let Some(entry) = prior.entry(address) else {
            return Ok(None);
        };
        let provider = stored_provider(&engine.config, address, &entry);
        let ops = run.sessions.operations(&provider, address).await?;
        let object = match &deposed {
            None => prior.live(run, address, &provider).await?,
            Some(key) => {
                prior
                    .live_deposed(run, (address, key), &ops, &stored)
                    .await?
            }
        };
        let Some(object) = object.filter(|_| goal != Goal::Refresh) else {
            return Ok(None);
        };
        let (action, destroy_private) = if self.is_kept(address, &stored) {
            (Action::Forget, Vec::new())
        } else {
            let plan = engine.progress.track(
                Work::Plan,
                address,
                deposed.as_ref(),
                ops.plan_destroy(&object),
            );
            (Action::Delete, plan.await?)
        };
        engine.relay_warnings(address, &ops);
        let explained = deposed.is_none() && goal == Goal::Converge;
        Ok(Some(Change {
            action,
            reason: explained.then(|| self.reason_to_delete(address)),
            deposed,
            after: Value::null(object.value.ty()),
            after_identity: None,
            destroy_private,
            ..prior.unchanged(address, &provider, &ops, &object)
        }))
    }

    /// Whether the object only leaves the state. Any `destroy = false` keeps it: that of a `removed` block, that
    /// of its own block, or the one that the state remembers. Only a `removed` block can overrule the other
    /// two, and not when everything is being destroyed.
    fn is_kept(&self, address: &Instance, stored: &StoredObject) -> bool {
        let config = &self.run.engine.config;
        match removal(config, address) {
            Some(removed) if !removed.destroy => true,
            Some(_) if self.scope.request.goal == Goal::Converge => false,
            _ => stored.skip_destroy || skips_destroy(config, &address.config()),
        }
    }

    fn reason_to_delete(&self, address: &Instance) -> Reason {
        let Some(block) = block(&self.run.engine.config, &address.config()) else {
            let moved = self.prior.moved().from(address).is_some();
            return if moved {
                Reason::DeleteNoMoveTarget
            } else {
                Reason::DeleteNoBlock
            };
        };
        let modules = self.run.values.module_instances(&address.module.path());
        match (&block.repetition, &address.key) {
            _ if modules.binary_search(&address.module).is_err() => Reason::DeleteNoModule,
            (Repetition::Count(_), Key::Int(_)) => Reason::DeleteCountIndex,
            (Repetition::ForEach(_), Key::Str(_)) => Reason::DeleteEachKey,
            (Repetition::Enabled(_), Key::None) => Reason::DeleteDisabled,
            _ => Reason::DeleteWrongRepetition,
        }
    }
}
