//! Knows which live objects are spoken for, by this state or by another.

use std::collections::HashMap;
use std::fmt;

use crate::address::{Instance, Mode, ProviderConfigAddr};
use crate::adopt::{Adopter, Identity, Sameness};
use crate::diagnostic::Result;
use crate::provider::as_stored;
use crate::schema::Block;
use crate::state::State;
use crate::value::Value;

#[derive(Clone)]
pub enum Holder {
    /// An instance of this project, and the provider configuration that reaches its object.
    Own(Instance, ProviderConfigAddr),
    /// An instance in the state of this name.
    Other(Instance, String),
}

#[derive(Default)]
pub struct Holders {
    held: Vec<(Identity, Holder)>,
    /// The positions in `held` of the objects that have each of the [`Identity::keys`].
    by_key: HashMap<Value, Vec<usize>>,
}

impl Holders {
    /// The objects of this project's state, and of the `others`, each of which has a name.
    pub fn of(adopter: &Adopter, own: &State, others: &[(String, State)]) -> Result<Self> {
        let mut holders = Self::default();
        let others = others.iter().map(|(name, state)| (Some(name), state));
        for (name, state) in others.chain([(None, own)]) {
            let entries = state.instances.iter().chain(&state.observed);
            for (address, entry) in entries.filter(|(it, _)| it.resource.mode == Mode::Managed) {
                let holder = match name {
                    Some(name) => Holder::Other(address.clone(), name.clone()),
                    None => Holder::Own(address.clone(), entry.provider.clone()),
                };
                for object in entry.objects().filter_map(|(_, stored)| as_stored(stored)) {
                    let type_name = &address.resource.type_name;
                    holders.add(
                        adopter.identity(type_name, &object, &entry.notes)?,
                        holder.clone(),
                    );
                }
            }
        }
        Ok(holders)
    }

    pub fn add(&mut self, identity: Identity, holder: Holder) {
        for key in identity.keys() {
            self.by_key.entry(key).or_default().push(self.held.len());
        }
        self.held.push((identity, holder));
    }

    /// Who has the object that `provider` reports.
    ///
    /// Another project's provider configurations are not known, so there an object that is possibly the
    /// same counts too. That can withhold an object whose namesake on another server is in that state.
    pub fn holder(
        &self,
        object: &Identity,
        schema: &Block,
        provider: &ProviderConfigAddr,
    ) -> Option<&Holder> {
        let keys = object.keys();
        let positions = keys.iter().filter_map(|key| self.by_key.get(key)).flatten();
        let mut held = positions.map(|position| &self.held[*position]);
        let found = held.find(|(held, holder)| {
            let is_own_provider = matches!(holder, Holder::Own(_, it) if it == provider);
            match object.compare(held, [schema, schema], is_own_provider) {
                Sameness::Same | Sameness::Likely => true,
                Sameness::Possible => {
                    held.type_name() == object.type_name()
                        && (is_own_provider
                            || held.has_identity_of(object)
                            || matches!(holder, Holder::Other(..)))
                }
                Sameness::Different => false,
            }
        });
        found.map(|(_, holder)| holder)
    }
}

impl fmt::Display for Holder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Own(address, _) => write!(f, "{address}"),
            Self::Other(address, state) => write!(f, "{address} in {state}"),
        }
    }
}
