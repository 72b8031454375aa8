//! The changes that one pass over the graph has planned.

use std::cell::{Ref, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};

use super::prior::PriorState;
use crate::address::{DeposedKey, Instance, Key};
use crate::plan::{Action, Change};
use crate::value::Path;

type Changes = BTreeMap<(Instance, Option<DeposedKey>), Change>;

/// From the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    None,
    /// An object is created where the state had none.
    Added,
    Altered,
}

#[derive(Default)]
pub struct ChangeSet {
    changes: RefCell<Changes>,
    /// Instances that a block declares, and that the targets leave out.
    left_out: RefCell<HashSet<Instance>>,
    /// The answers of [`Self::effect_on`] for whole resources, which each dependant would ask for again.
    altered: RefCell<HashMap<Instance, HashMap<Path, Effect>>>,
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

    /// What the plan does to `path` of `named`, or with no key to that of any instance of its resource. Any update or
    /// replacement alters the empty path.
    pub fn effect_on(&self, named: &Instance, path: &Path, prior: &PriorState) -> Effect {
        let effect = |change: &Change| {
            let before = match change.action {
                Action::Update | Action::Replace(_) if !change.is_blocked() => {
                    change.before.clone()
                }
                // An object that was deleted outside is replaced by the one that is created.
                Action::Create => match prior.before_drift(&change.address) {
                    Some(stored) => stored,
                    None => return Effect::Added,
                },
                _ => return Effect::None,
            };
            match path.is_empty() || before.at(path) != change.after.at(path) {
                true => Effect::Altered,
                false => Effect::None,
            }
        };
        let look = || {
            self.with_instances(named, |changes| {
                changes.map(effect).max().unwrap_or(Effect::None)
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
