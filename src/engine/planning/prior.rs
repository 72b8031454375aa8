//! The state that a plan starts from: the stored objects, moved and read again, and those that are
//! being adopted.

use std::cell::{Ref, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::moves::Moved;
use super::{Request, RequestedBy};
use crate::address::{ConfigResource, DeposedKey, Instance, ProviderConfigAddr};
use crate::diagnostic::Result;
use crate::engine::restore;
use crate::engine::run::Run;
use crate::plan::{Action, Change, Origin, Verification, Work};
use crate::provider::{Object, Operations};
use crate::state::{Entry, Note, State, StoredObject};
use crate::value::Value;

/// All passes of a plan share it, so each object is read once.
pub struct PriorState {
    state: RefCell<State>,
    /// The addresses that each block has in the state or observes, in order.
    known: HashMap<ConfigResource, Vec<Instance>>,
    moved: Moved,
    /// Managed objects that the import list now says to observe.
    released: HashSet<Instance>,
    skip_refresh: bool,
    /// What has been read so far. `None` if the object is gone.
    live: RefCell<HashMap<Instance, Option<Object>>>,
    drift: RefCell<BTreeMap<Instance, Change>>,
    pub verifications: RefCell<BTreeMap<Instance, Verification>>,
    /// The objects that verifying has corrected, as a plain read reported them.
    pub plain_reads: RefCell<HashMap<Instance, Object>>,
}

impl PriorState {
    /// `state` has had the moves in `moved` applied.
    pub fn new(mut state: State, moved: Moved, request: &Request) -> Self {
        let observed = request
            .wanted
            .iter()
            .filter(|it| it.requested_by == RequestedBy::Observe);
        let observed = observed.map(|wanted| &wanted.address);
        let released = observed
            .clone()
            .filter(|address| release(&mut state, address));
        let released = released.cloned().collect();
        let mut known: HashMap<_, Vec<_>> = HashMap::new();
        for address in state.instances.keys().chain(observed) {
            known
                .entry(address.config())
                .or_default()
                .push(address.clone());
        }
        known.values_mut().for_each(|addresses| addresses.sort());
        Self {
            state: RefCell::new(state),
            known,
            moved,
            released,
            skip_refresh: request.skip_refresh,
            live: RefCell::default(),
            drift: RefCell::default(),
            verifications: RefCell::default(),
            plain_reads: RefCell::default(),
        }
    }

    pub fn state(&self) -> Ref<'_, State> {
        self.state.borrow()
    }

    pub fn edit<T>(&self, edit: impl FnOnce(&mut State) -> T) -> T {
        edit(&mut self.state.borrow_mut())
    }

    pub fn entry(&self, address: &Instance) -> Option<Entry> {
        self.state().instances.get(address).cloned()
    }

    pub fn edit_entry(&self, address: &Instance, edit: impl FnOnce(&mut Entry)) {
        self.edit(|state| {
            if let Some(mut entry) = state.instances.remove(address) {
                edit(&mut entry);
                state.set(address, Some(entry));
            }
        });
    }

    pub fn notes(&self, address: &Instance) -> Vec<Note> {
        self.entry(address).map_or(Vec::new(), |entry| entry.notes)
    }

    /// Whether the instance has an object, or had one until a read showed that it is gone.
    pub fn has_had(&self, address: &Instance) -> bool {
        self.state().current(address).is_some() || self.is_read(address)
    }

    pub fn is_read(&self, address: &Instance) -> bool {
        self.live.borrow().contains_key(address)
    }

    pub fn known_in(&self, block: &ConfigResource) -> &[Instance] {
        self.known.get(block).map_or(&[], Vec::as_slice)
    }

    pub fn moved(&self) -> &Moved {
        &self.moved
    }

    pub fn is_released(&self, address: &Instance) -> bool {
        self.released.contains(address)
    }

    /// What changed outside, in the order of the addresses.
    pub fn take_drift(&self) -> Vec<Change> {
        self.drift.take().into_values().collect()
    }

    /// The object as the state had it, if a read has shown it to differ.
    pub fn before_drift(&self, address: &Instance) -> Option<Value> {
        Some(self.drift.borrow().get(address)?.before.clone())
    }

    /// The current object at `address`, read at most once.
    pub async fn live(
        &self,
        run: &Run<'_>,
        address: &Instance,
        provider: &ProviderConfigAddr,
    ) -> Result<Option<Object>> {
        if let Some(object) = self.live.borrow().get(address) {
            return Ok(object.clone());
        }
        let Some(stored) = self.state().current(address).cloned() else {
            return Ok(None);
        };
        let ops = run.sessions.operations(provider, address).await?;
        let (before, after) = self.read(run, address, None, &ops, &stored).await?;
        let unchanged = self.unchanged(address, provider, &ops, &before);
        self.note_drift(run, unchanged, &ops, after.as_ref());
        self.set_current(address, provider, &ops, after.as_ref())?;
        Ok(after)
    }

    pub async fn live_deposed(
        &self,
        run: &Run<'_>,
        (address, key): (&Instance, &DeposedKey),
        ops: &Operations,
        stored: &Arc<StoredObject>,
    ) -> Result<Option<Object>> {
        let (_, object) = self.read(run, address, Some(key), ops, stored).await?;
        let stored = object
            .as_ref()
            .map(|object| restore(ops, object, stored))
            .transpose()?;
        self.edit_entry(address, |entry| entry.put(Some(key), stored));
        Ok(object)
    }

    /// A stored object as it was, in the provider's present schema, and as it is now.
    pub async fn read(
        &self,
        run: &Run<'_>,
        address: &Instance,
        deposed: Option<&DeposedKey>,
        ops: &Operations,
        stored: &StoredObject,
    ) -> Result<(Object, Option<Object>)> {
        let job = async {
            let source = self
                .moved
                .from(address)
                .map(|from| &from.resource.type_name);
            let source = source.filter(|source| **source != address.resource.type_name);
            let before = match source.and_then(|source| Some((source, self.entry(address)?))) {
                Some((source, entry)) => {
                    ops.move_from(&entry.provider.provider, source, stored)
                        .await?
                }
                None => ops.upgrade(stored).await?,
            };
            let after = if self.skip_refresh {
                Some(before.clone())
            } else {
                run.engine.adopter.refresh(ops, &before).await?
            };
            run.engine.relay_warnings(address, ops);
            Ok((before, after))
        };
        run.engine
            .progress
            .track(Work::Refresh, address, deposed, Box::pin(job))
            .await
    }

    /// Makes `object` the one that the plan starts from.
    pub fn set_current(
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
        self.edit(|state| state.set(address, Some(entry)));
        self.live
            .borrow_mut()
            .insert(address.clone(), object.cloned());
        Ok(())
    }

    /// Records an outside change that the read of `address` did not show, as one from what that read gave.
    pub fn begin_drift(&self, unchanged: Change) {
        let mut drift = self.drift.borrow_mut();
        drift.entry(unchanged.address.clone()).or_insert(unchanged);
    }

    /// Takes `object` for what was read at `address`, in the drift too.
    pub fn correct_read(
        &self,
        run: &Run,
        address: &Instance,
        provider: &ProviderConfigAddr,
        ops: &Operations,
        object: &Object,
    ) -> Result<()> {
        let drift = self.drift.borrow_mut().remove(address);
        if let Some(drift) = drift {
            self.note_drift(run, drift, ops, Some(object));
        }
        self.set_current(address, provider, ops, Some(object))
    }

    /// Records how `live` differs from the object that `stored` leaves unchanged.
    fn note_drift(&self, run: &Run, stored: Change, ops: &Operations, live: Option<&Object>) {
        let (action, after) = match live {
            Some(live) => {
                let notes = self.notes(&stored.address);
                (
                    Action::Update,
                    run.engine
                        .adopter
                        .drifted(ops, &stored.before, &live.value, &notes),
                )
            }
            None => (Action::Delete, Some(Value::null(stored.before.ty()))),
        };
        if let Some(after) = after {
            let drift = Change {
                action,
                after,
                origin: Origin::Stored,
                ..stored
            };
            self.drift.borrow_mut().insert(drift.address.clone(), drift);
        }
    }

    /// The change that leaves `object` as it is. Other changes are built on it.
    pub fn unchanged(
        &self,
        address: &Instance,
        provider: &ProviderConfigAddr,
        ops: &Operations,
        object: &Object,
    ) -> Change {
        Change {
            moved_from: self.moved.from(address).cloned(),
            before_identity: object.identity.clone(),
            after_identity: object.identity.clone(),
            ..Change::unchanged(address, provider, ops.schema().version, &object.value)
        }
    }
}

/// Takes an object that is to be observed out of the managed ones. False if it was not among them.
fn release(state: &mut State, address: &Instance) -> bool {
    let Some(mut entry) = state.instances.get(address).cloned() else {
        return false;
    };
    let Some(object) = entry.current.take() else {
        return false;
    };
    let observed = Entry::new(entry.provider.clone(), object);
    state.observed.insert(address.clone(), observed);
    state.set(address, Some(entry));
    true
}
