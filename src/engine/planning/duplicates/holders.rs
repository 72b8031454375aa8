//! Every object that the state holds, indexed so that two entries for one object find each other.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use crate::address::{DeposedKey, Instance, Mode, ProviderConfigAddr};
use crate::adopt::Identity;
use crate::diagnostic::Result;
use crate::engine::{Engine, stored_provider};
use crate::provider::as_stored;
use crate::state::State;
use crate::value::Value;

/// A key that more entries than this have in common does not name an object: it is a constant, or
/// a hash of some content. Those entries are compared only if all their attributes are equal,
/// because comparing every pair would take time that grows with the square of their number.
const MAX_SHARING_A_KEY: usize = 64;

/// Which of an instance's places in the state an object is in.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Slot {
    Current,
    Deposed(DeposedKey),
    Observed,
}

/// One place in the state, and the object in it.
pub struct Holder {
    pub address: Instance,
    pub slot: Slot,
    pub provider: ProviderConfigAddr,
    pub identity: Identity,
}

#[derive(Default)]
pub struct Holders {
    all: Vec<Holder>,
    by_place: HashMap<(Instance, Slot), usize>,
    by_key: HashMap<Value, Vec<usize>>,
    by_attributes: HashMap<Value, Vec<usize>>,
}

impl Holders {
    pub fn of(engine: &Engine, state: &State) -> Result<Self> {
        let managed = state.instances.iter().flat_map(|(address, entry)| {
            let slot = |deposed: Option<&DeposedKey>| {
                deposed.cloned().map_or(Slot::Current, Slot::Deposed)
            };
            entry
                .objects()
                .map(move |(deposed, stored)| (address, entry, slot(deposed), stored))
        });
        let observed = state.observed.iter();
        let observed = observed.filter_map(|(address, entry)| {
            Some((address, entry, Slot::Observed, entry.current.as_ref()?))
        });
        let mut holders = Self::default();
        for (address, entry, slot, stored) in managed.chain(observed) {
            if address.resource.mode == Mode::Managed
                && let Some(object) = as_stored(stored)
            {
                holders.add(Holder {
                    identity: engine.adopter.identity(
                        &address.resource.type_name,
                        &object,
                        &entry.notes,
                    )?,
                    provider: stored_provider(&engine.config, address, entry),
                    address: address.clone(),
                    slot,
                });
            }
        }
        let crowded = holders
            .by_key
            .values()
            .filter(|it| it.len() > MAX_SHARING_A_KEY);
        for &position in crowded.flatten() {
            let attributes = holders.all[position].identity.attributes().clone();
            holders
                .by_attributes
                .entry(attributes)
                .or_default()
                .push(position);
        }
        Ok(holders)
    }

    fn add(&mut self, holder: Holder) {
        let position = self.all.len();
        for key in holder.identity.keys() {
            self.by_key.entry(key).or_default().push(position);
        }
        self.by_place
            .insert((holder.address.clone(), holder.slot.clone()), position);
        self.all.push(holder);
    }

    pub fn at(&self, address: &Instance, slot: Slot) -> Option<&Holder> {
        Some(&self.all[*self.by_place.get(&(address.clone(), slot))?])
    }

    /// The other holders that may have the same object, in the order of the state.
    pub fn candidates<'a>(&'a self, holder: &'a Holder) -> impl Iterator<Item = &'a Holder> {
        let keys = holder.identity.keys();
        let group = |key| match self.by_key.get(key) {
            Some(group) if group.len() > MAX_SHARING_A_KEY => {
                self.by_attributes.get(holder.identity.attributes())
            }
            group => group,
        };
        let mut positions = BTreeSet::new();
        positions.extend(keys.iter().filter_map(group).flatten().copied());
        let others = positions.into_iter().map(|position| &self.all[position]);
        others.filter(move |other| !std::ptr::eq(*other, holder))
    }
}

impl Holder {
    pub fn deposed(&self) -> Option<&DeposedKey> {
        match &self.slot {
            Slot::Deposed(key) => Some(key),
            Slot::Current | Slot::Observed => None,
        }
    }

    pub fn has_type_of(&self, other: &Self) -> bool {
        self.address.resource.type_name == other.address.resource.type_name
    }
}

impl fmt::Display for Holder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.deposed() {
            Some(key) => write!(f, "{} (deposed {key})", self.address),
            None => self.address.fmt(f),
        }
    }
}
