//! Brings the objects in state up to date.

use super::{Claim, Planner};
use crate::address::{ConfigResource, Instance, ProviderConfigAddr};
use crate::diagnostic::Result;
use crate::engine::{Engine, block, restore};
use crate::plan::{Action, Change, Work};
use crate::provider::{Object, Operations};
use crate::state::{Entry, StoredObject};
use crate::value::Value;

impl Engine {
    /// The provider to read a stored object with. The configuration's choice wins where it takes
    /// no evaluation to know it.
    pub(super) fn stored_provider(&self, address: &Instance, entry: &Entry) -> ProviderConfigAddr {
        let configured = self.plain_provider(&address.config());
        configured.unwrap_or_else(|| entry.provider.clone())
    }

    /// A block's provider, unless each of its instances chooses an instance of the provider.
    pub(super) fn plain_provider(&self, address: &ConfigResource) -> Option<ProviderConfigAddr> {
        let block = block(&self.config, address)?;
        let resolved = self
            .config
            .resolve_provider(&address.module, &block.provider)
            .ok()?;
        resolved.key.is_none().then_some(resolved.address)
    }
}

impl Planner<'_> {
    pub(super) fn entry(&self, address: &Instance) -> Option<Entry> {
        self.state.borrow().instances.get(address).cloned()
    }

    pub(super) fn edit_entry(&self, address: &Instance, edit: impl FnOnce(&mut Entry)) {
        let state = &mut self.state.borrow_mut();
        if let Some(mut entry) = state.instances.remove(address) {
            edit(&mut entry);
            state.set(address, Some(entry));
        }
    }

    fn known_in(&self, block: &ConfigResource) -> impl Iterator<Item = &Instance> {
        self.known
            .get(block)
            .into_iter()
            .flatten()
            .filter(|address| self.covers(address))
    }

    pub(super) async fn refresh_block(&self, block: &ConfigResource) -> Result<()> {
        let Some(provider) = self.run.engine.plain_provider(block) else {
            return Ok(());
        };
        let job = async |address: &Instance| {
            let live = self.live(address, &provider).await;
            live.map(drop)
                .map_err(|errors| self.run.engine.blame(address, errors))
        };
        self.run.each(self.known_in(block), job).await.map(drop)
    }

    /// Gives a block the value of its objects as they are, and plans nothing for them.
    pub(super) async fn inspect(&self, block: &ConfigResource) -> Result<()> {
        let job = async |address: &Instance| {
            let value = self.inspect_instance(address).await;
            let value = value.map_err(|errors| self.run.engine.blame(address, errors))?;
            Ok(value.map(|value| (address.clone(), value)))
        };
        let objects = self.run.each(self.known_in(block), job).await?;
        self.run
            .publish_existing(block, objects.into_iter().flatten().collect());
        Ok(())
    }

    async fn inspect_instance(&self, address: &Instance) -> Result<Option<Value>> {
        let engine = self.run.engine;
        let wanted = self.wanted.borrow_mut().remove(address);
        if let Some((wanted, _)) = wanted.filter(|(wanted, _)| wanted.claim == Claim::Observe) {
            let recorded = || Some(self.state.borrow().observed.get(address)?.provider.clone());
            let Some(provider) = engine.plain_provider(&address.config()).or_else(recorded) else {
                return Ok(None);
            };
            return self.observe(&wanted, &provider, None).await.map(Some);
        }
        let Some(entry) = self.entry(address) else {
            return Ok(None);
        };
        let provider = engine.stored_provider(address, &entry);
        let Some(object) = self.live(address, &provider).await? else {
            return Ok(None);
        };
        let ops = self.run.operations(&provider, address).await?;
        self.record(self.unchanged(address, &provider, &ops, &object));
        Ok(Some(object.value))
    }

    /// The current object at `address`, read at most once.
    pub(super) async fn live(
        &self,
        address: &Instance,
        provider: &ProviderConfigAddr,
    ) -> Result<Option<Object>> {
        if let Some(object) = self.live.borrow().get(address) {
            return Ok(object.clone());
        }
        let Some(stored) = self.state.borrow().current(address).cloned() else {
            return Ok(None);
        };
        let ops = self.run.operations(provider, address).await?;
        let read = Box::pin(self.read(address, &ops, &stored));
        let (before, after) = self
            .run
            .engine
            .track(Work::Refresh, address, None, read)
            .await?;
        self.note_drift(
            self.unchanged(address, provider, &ops, &before),
            &ops,
            after.as_ref(),
        );
        self.keep(address, provider, &ops, after.as_ref())?;
        Ok(after)
    }

    /// Records how `live` differs from the object that `stored` leaves unchanged.
    pub(super) fn note_drift(&self, stored: Change, ops: &Operations, live: Option<&Object>) {
        let notes = self
            .entry(&stored.address)
            .map(|entry| entry.notes)
            .unwrap_or_default();
        let (action, after) = match live {
            Some(live) => (
                Action::Update,
                self.run
                    .engine
                    .adopter
                    .drifted(ops, &stored.before, &live.value, &notes),
            ),
            None => (Action::Delete, Some(Value::null(stored.before.ty()))),
        };
        let address = stored.address.clone();
        self.drift.borrow_mut().extend(after.map(|after| {
            (
                address,
                Change {
                    action,
                    after,
                    ..stored
                },
            )
        }));
    }

    /// Makes `object` the one that the plan starts from.
    pub(super) fn keep(
        &self,
        address: &Instance,
        provider: &ProviderConfigAddr,
        ops: &Operations,
        object: Option<&Object>,
    ) -> Result<()> {
        let mut entry = self
            .entry(address)
            .unwrap_or_else(|| Entry::empty(provider.clone()));
        let earlier = entry.current.take().unwrap_or_default();
        entry.current = object
            .map(|object| restore(ops, object, &earlier))
            .transpose()?;
        entry.provider = provider.clone();
        entry.notes.retain(|_| object.is_some());
        self.state.borrow_mut().set(address, Some(entry));
        self.live
            .borrow_mut()
            .insert(address.clone(), object.cloned());
        Ok(())
    }

    /// A stored object as it was, in the provider's present schema, and as it is now.
    pub(super) async fn read(
        &self,
        address: &Instance,
        ops: &Operations,
        stored: &StoredObject,
    ) -> Result<(Object, Option<Object>)> {
        let source = self.moved.get(address).map(|from| &from.resource.type_name);
        let source = source.filter(|source| **source != address.resource.type_name);
        let before = match source.and_then(|source| Some((source, self.entry(address)?))) {
            Some((source, entry)) => {
                ops.move_from(&entry.provider.provider, source, stored)
                    .await?
            }
            None => ops.upgrade(stored).await?,
        };
        let after = match self.request.skip_refresh {
            true => Some(before.clone()),
            false => self.run.engine.adopter.refresh(ops, &before).await?,
        };
        self.run.engine.relay_warnings(address, ops);
        Ok((before, after))
    }

    /// The change that leaves `object` as it is. Other changes are built on it.
    pub(super) fn unchanged(
        &self,
        address: &Instance,
        provider: &ProviderConfigAddr,
        ops: &Operations,
        object: &Object,
    ) -> Change {
        Change {
            moved_from: self.moved.get(address).cloned(),
            before_identity: object.identity.clone(),
            after_identity: object.identity.clone(),
            ..Change::unchanged(address, provider, ops.schema().version, &object.value)
        }
    }
}
