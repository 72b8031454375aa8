//! The live objects among which a block's own may be, with indexes, so that finding a few of them
//! does not take a look at each.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::Parent;
use super::names::{Expected, StatedName, value_of};
use crate::address::ProviderConfigAddr;
use crate::adopt::{Adopter, Identity, without_final_dots};
use crate::diagnostic::Result;
use crate::find::object::LiveObject;
use crate::find::references::texts;
use crate::provider::Object;
use crate::value::{Name, Value};

/// Equal for two candidates that are one object.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ObjectKey {
    type_name: Name,
    /// `None` if the object has an identifier or an identity, since two configurations may reach one account.
    provider: Option<ProviderConfigAddr>,
    fingerprint: Value,
    identity: Option<Value>,
}

pub struct Candidate {
    pub object: Rc<LiveObject>,
    pub identity: Rc<Identity>,
    pub key: ObjectKey,
}

impl Candidate {
    pub fn new(
        adopter: &Adopter,
        (type_name, provider): (&Name, &ProviderConfigAddr),
        object: Rc<LiveObject>,
        attributes: Value,
    ) -> Result<Self> {
        let reported = Object {
            identity: Some(object.listed.identity.clone()),
            ..attributes.into()
        };
        let identity = adopter.identity(type_name, &reported, &[])?;
        let fingerprint = Some(identity.fingerprint()).filter(|it| !it.is_null());
        // An identity says which account an ID is in.
        let account = Some(&object.listed.identity).filter(|_| !identity.has_identifiers());
        let key = ObjectKey {
            identity: account.map(without_final_dots),
            type_name: type_name.clone(),
            provider: (!identity.has_identifiers() && object.listed.identity.is_null())
                .then(|| provider.clone()),
            fingerprint: fingerprint.unwrap_or_else(|| object.known_key().value().clone()),
        };
        let identity = Rc::new(identity);
        Ok(Self {
            object,
            identity,
            key,
        })
    }

    pub fn attributes(&self) -> &Value {
        self.identity.attributes()
    }
}

#[derive(Default)]
pub struct Pool {
    pub candidates: Vec<Rc<Candidate>>,
    /// For each `names` clause that has been asked for, by its position.
    names: RefCell<HashMap<usize, Rc<NameIndex>>>,
    /// The candidates that have each text anywhere in them.
    by_text: OnceCell<HashMap<String, Vec<usize>>>,
}

struct NameIndex {
    /// That of each candidate.
    names: Vec<Option<Value>>,
    by_name: HashMap<Value, Vec<usize>>,
}

impl Pool {
    pub fn new(candidates: impl IntoIterator<Item = Candidate>) -> Self {
        Self {
            candidates: candidates.into_iter().map(Rc::new).collect(),
            ..Self::default()
        }
    }

    /// Those that have all of these names.
    pub fn named(&self, names: &[StatedName]) -> Vec<&Rc<Candidate>> {
        let indexes: Vec<_> = names.iter().map(|name| self.index(name)).collect();
        let tests = || names.iter().map(|name| &name.expected).zip(&indexes);
        let exact = tests().filter_map(|(expected, index)| match expected {
            Expected::Equal(name) => Some(index.by_name.get(name).map_or(&[][..], Vec::as_slice)),
            Expected::Prefix(_) => None,
        });
        let mut positions = match exact.min_by_key(|positions| positions.len()) {
            Some(positions) => positions.to_vec(),
            None => (0..self.candidates.len()).collect(),
        };
        positions.retain(|position| {
            tests().all(|(expected, index)| {
                let name = index.names[*position].as_ref();
                name.is_some_and(|name| expected.is_met_by(name))
            })
        });
        positions
            .into_iter()
            .map(|it| &self.candidates[it])
            .collect()
    }

    /// Those that refer to any of these parents as the block does.
    pub fn children_of(&self, parents: &[Parent]) -> Vec<&Rc<Candidate>> {
        let texts = parents.iter().flat_map(|it| it.identity.references());
        let positions: BTreeSet<_> = texts.flat_map(|text| self.with_text(text)).collect();
        let candidates = positions.into_iter().map(|it| &self.candidates[*it]);
        candidates
            .filter(|it| {
                parents
                    .iter()
                    .any(|parent| parent.is_parent_of(it.attributes()))
            })
            .collect()
    }

    /// Those whose `id` or ARN is `text`.
    pub fn referred_to_by<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a Rc<Candidate>> {
        let candidates = self.with_text(text).iter().map(|it| &self.candidates[*it]);
        candidates.filter(move |it| it.identity.references().any(|own| own == text))
    }

    fn with_text(&self, text: &str) -> &[usize] {
        let index = self.by_text.get_or_init(|| {
            let mut index = HashMap::<_, Vec<_>>::new();
            for (position, candidate) in self.candidates.iter().enumerate() {
                for text in BTreeSet::from_iter(texts(candidate.attributes())) {
                    index.entry(text.to_owned()).or_default().push(position);
                }
            }
            index
        });
        index.get(text).map_or(&[], Vec::as_slice)
    }

    fn index(&self, name: &StatedName) -> Rc<NameIndex> {
        let build = || {
            let candidates = self.candidates.iter();
            let names: Vec<_> = candidates
                .map(|it| value_of(name.equals, it.attributes()))
                .collect();
            let mut by_name = HashMap::<_, Vec<_>>::new();
            for (position, name) in names.iter().enumerate() {
                if let Some(name) = name {
                    by_name.entry(name.clone()).or_default().push(position);
                }
            }
            Rc::new(NameIndex { names, by_name })
        };
        let mut indexes = self.names.borrow_mut();
        indexes.entry(name.position).or_insert_with(build).clone()
    }
}
