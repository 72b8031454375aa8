//! Stored objects that no instance in the configuration has claimed.

use std::collections::HashSet;
use std::sync::Arc;

use super::Planner;
use crate::address::{ConfigResource, DeposedKey, Instance, Key, Mode, Target};
use crate::config::Repetition;
use crate::diagnostic::Result;
use crate::engine::graph::{Graph, Node};
use crate::engine::{block, removal, restore};
use crate::plan::{Action, Change, Goal, Reason, Work};
use crate::provider::{Object, Operations};
use crate::state::{State, StoredObject};
use crate::value::Value;

/// What destroying the targets takes with it: them, and everything that depends on them.
pub fn doomed(graph: &Graph, state: &State, targets: Option<&[Target]>) -> HashSet<Instance> {
    let Some(targets) = targets else {
        return state.instances.keys().cloned().collect();
    };
    let is_target = |address: &Instance| targets.iter().any(|target| target.contains(address));
    let addresses = state.instances.keys().filter(|address| is_target(address));
    let blocks: HashSet<ConfigResource> = addresses.map(Instance::config).collect();
    let doomed = state.instances.iter().filter(|(address, entry)| {
        let stored = entry
            .objects()
            .flat_map(|(_, object)| object.dependencies.iter());
        let mut needs = stored.chain(graph.ancestors(&Node::Resource(address.config())));
        is_target(address) || needs.any(|block| blocks.contains(block))
    });
    doomed.map(|(address, _)| address.clone()).collect()
}

impl Planner<'_> {
    /// When destroying, the leftovers are the `doomed`, claimed or not.
    pub(super) async fn leftovers(&self, doomed: Option<&HashSet<Instance>>) -> Result<()> {
        let mut objects = Vec::new();
        let mut stale_data = Vec::new();
        for (address, entry) in &self.state.borrow().instances {
            let (covered, claimed) = match doomed {
                Some(doomed) => (doomed.contains(address), false),
                None => (self.covers(address), self.is_planned(address)),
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
        stale_data
            .iter()
            .for_each(|address| self.state.borrow_mut().set(address, None));
        let job = async |(address, deposed, stored): (Instance, _, _)| {
            let result = Box::pin(self.leftover(&address, deposed, stored)).await;
            result.map_err(|errors| self.run.engine.blame(&address, errors))
        };
        self.run.each(objects, job).await.map(drop)
    }

    async fn leftover(
        &self,
        address: &Instance,
        deposed: Option<DeposedKey>,
        stored: Arc<StoredObject>,
    ) -> Result<()> {
        let engine = self.run.engine;
        let Some(entry) = self.entry(address) else {
            return Ok(());
        };
        let provider = engine.stored_provider(address, &entry);
        let ops = self.run.operations(&provider, address).await?;
        let object = match &deposed {
            None => self.live(address, &provider).await?,
            Some(key) => self.live_deposed(address, key, &ops, &stored).await?,
        };
        let Some(object) = object.filter(|_| self.request.goal != Goal::Refresh) else {
            return Ok(());
        };
        let kept = removal(&engine.config, address).is_some_and(|removed| !removed.destroy);
        let (action, destroy_private) = if kept || stored.skip_destroy {
            (Action::Forget, Vec::new())
        } else {
            let plan = engine.track(
                Work::Plan,
                address,
                deposed.as_ref(),
                ops.plan_destroy(&object),
            );
            (Action::Delete, plan.await?)
        };
        engine.relay_warnings(address, &ops);
        let explained = deposed.is_none() && self.request.goal == Goal::Converge;
        let change = Change {
            action,
            reason: explained.then(|| self.reason_to_delete(address)),
            deposed,
            after: Value::null(object.value.ty()),
            after_identity: None,
            destroy_private,
            ..self.unchanged(address, &provider, &ops, &object)
        };
        self.check_lifecycle(&change)?;
        self.record(change);
        Ok(())
    }

    async fn live_deposed(
        &self,
        address: &Instance,
        key: &DeposedKey,
        ops: &Operations,
        stored: &Arc<StoredObject>,
    ) -> Result<Option<Object>> {
        let read = self.read(address, ops, stored);
        let (_, object) = self
            .run
            .engine
            .track(Work::Refresh, address, Some(key), read)
            .await?;
        let stored = object
            .as_ref()
            .map(|object| restore(ops, object, stored))
            .transpose()?;
        self.edit_entry(address, |entry| entry.put(Some(key), stored));
        Ok(object)
    }

    fn reason_to_delete(&self, address: &Instance) -> Reason {
        let Some(block) = block(&self.run.engine.config, &address.config()) else {
            let moved = self.moved.contains_key(address);
            return if moved {
                Reason::DeleteNoMoveTarget
            } else {
                Reason::DeleteNoBlock
            };
        };
        let modules = self.run.module_instances(&address.module.path());
        match (&block.repetition, &address.key) {
            _ if modules.binary_search(&address.module).is_err() => Reason::DeleteNoModule,
            (Repetition::Count(_), Key::Int(_)) => Reason::DeleteCountIndex,
            (Repetition::ForEach(_), Key::Str(_)) => Reason::DeleteEachKey,
            (Repetition::Enabled(_), Key::None) => Reason::DeleteDisabled,
            _ => Reason::DeleteWrongRepetition,
        }
    }
}
