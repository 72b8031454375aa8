//! The changes that one pass over the graph has planned.

use std::cell::{Ref, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};

use crate::address::{DeposedKey, Instance, Key};
use crate::plan::{Action, Change};
use crate::value::Path;

type Changes = BTreeMap<(Instance, Option<DeposedKey>), Change>;

#[derive(Default)]
pub struct ChangeSet {
    changes: RefCell<Changes>,
    /// Instances that a block declares, and that the targets leave out.
    left_out: RefCell<HashSet<Instance>>,
    /// The answers of [`Self::alters`] for whole resources, which each dependant would ask for again.
    altered: RefCell<HashMap<Instance, HashMap<Path, bool>>>,
}

impl ChangeSet {
    pub fn insert(&self, change: Change) {
        let resource = Instance {
            key: Key::None,
            ..change.address.clone()
        };
        self.altered.borrow_mut().remove(&resource);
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

    /// Whether `named`, or with no key any instance of its resource, is updated or replaced in a way
    /// that changes `path`. Any update or replacement counts for the empty path.
    pub fn alters(&self, named: &Instance, path: &Path) -> bool {
        let look = || {
            self.with_instances(named, |mut changes| {
                (&mut changes).any(|change| {
                    matches!(change.action, Action::Update | Action::Replace(_))
                        && !change.is_blocked()
                        && (path.is_empty() || change.before.at(path) != change.after.at(path))
                })
            })
        };
        if named.key != Key::None {
            return look();
        }
        let mut altered = self.altered.borrow_mut();
        let by_path = altered.entry(named.clone()).or_default();
        *by_path.entry(path.clone()).or_insert_with(look)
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
