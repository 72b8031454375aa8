//! The changes that one pass over the graph has planned.

use std::cell::{Ref, RefCell};
use std::collections::{BTreeMap, HashSet};

use crate::address::{DeposedKey, Instance, Key};
use crate::plan::Change;

type Changes = BTreeMap<(Instance, Option<DeposedKey>), Change>;

#[derive(Default)]
pub struct ChangeSet {
    changes: RefCell<Changes>,
    /// Instances that a block declares, and that the targets leave out.
    left_out: RefCell<HashSet<Instance>>,
}

impl ChangeSet {
    pub fn insert(&self, change: Change) {
        let key = (change.address.clone(), change.deposed.clone());
        self.changes.borrow_mut().insert(key, change);
    }

    pub fn leave_out(&self, address: &Instance) {
        self.left_out.borrow_mut().insert(address.clone());
    }

    pub fn is_left_out(&self, address: &Instance) -> bool {
        self.left_out.borrow().contains(address)
    }

    /// The change to the instance's current object.
    pub fn get(&self, address: &Instance) -> Option<Ref<'_, Change>> {
        Ref::filter_map(self.changes.borrow(), |all| {
            all.get(&(address.clone(), None))
        })
        .ok()
    }

    pub fn contains(&self, address: &Instance) -> bool {
        self.get(address).is_some()
    }

    /// Runs `inspect` on the changes to `named`, or to every instance of its resource if it has no key.
    pub fn with_instances<T>(
        &self,
        named: &Instance,
        inspect: impl FnOnce(&mut dyn Iterator<Item = &Change>) -> T,
    ) -> T {
        let changes = self.changes.borrow();
        let onwards = changes
            .range((named.clone(), None)..)
            .map(|(_, change)| change);
        inspect(&mut onwards.take_while(|Change { address, .. }| {
            (&address.module, &address.resource) == (&named.module, &named.resource)
                && (named.key == Key::None || named.key == address.key)
        }))
    }

    /// A copy of the changes, in the order of their addresses.
    pub fn to_vec(&self) -> Vec<Change> {
        self.changes.borrow().values().cloned().collect()
    }

    /// Empties the set, and gives the changes in the order of their addresses.
    pub fn take(&self) -> Vec<Change> {
        self.changes.take().into_values().collect()
    }
}
