//! Tells whether two objects are the same live object.
//!
//! An equal `id` is not enough. Two accounts or regions can each have an object of that name, and
//! some providers give every object of a type the same `id`. So an ID only finds the candidates,
//! and the rest of the two objects decides. That is [`Identity`], for any two entries of the state.
//!
//! Two objects of one type that one provider configuration has just reported need less, and [`Ids`]
//! compares those.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::Adopter;
use super::values::alike;
use crate::diagnostic::Result;
use crate::provider::Object;
use crate::rules::{Bindings, Clause, Kind, TypeRules};
use crate::schema::Block;
use crate::state::{Evidence, Note};
use crate::value::{Data, Name, Path, Type, Value, is_blank, is_zero};

/// Two types are taken for two names of one type if they share this part of their attributes, as a
/// versioned type does with its predecessor. Two small unrelated types can pass the test too, so
/// without an `identifies` rule it gives no more than [`Sameness::Possible`].
const SHARED_ATTRIBUTES: f64 = 0.7;

/// The result of comparing two objects that have an ID in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sameness {
    Same,
    /// They are reached in the same way, and differ at most as two reads of one object can.
    Likely,
    /// Nothing proves that they are two, but they are of two types, or two provider configurations
    /// reach them, or their attributes disagree.
    Possible,
    Different,
}

/// What a rule says of a type whose objects exist only in the state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StateOnly {
    DistinctIds,
    /// Unrelated objects often have the same ID, such as a small random number.
    RepeatingIds,
}

/// What is known of one object that bears on which object it is.
#[derive(Clone)]
pub struct Identity {
    type_name: Name,
    rules: Rc<TypeRules>,
    value: Value,
    id: Option<Value>,
    /// The import ID that a rule derives from its attributes.
    derived_id: Option<Value>,
    /// The provider's own resource identity.
    identity: Option<Value>,
    /// The values that `identifies` clauses name, such as an ARN.
    identifiers: Vec<(Path, Value)>,
    /// Attributes whose stored value did not come from the live object.
    unread: Vec<Path>,
}

/// How the attributes of two objects compare, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Agreement {
    Full,
    /// One has an argument that the other lacks, as when only one of them was imported.
    Partial,
    Conflict,
}

impl Adopter {
    pub fn identity(&self, type_name: &Name, object: &Object, notes: &[Note]) -> Result<Identity> {
        let rules = self.rules.for_type(type_name)?;
        let value = object.value.unmarked_deep();
        let identifying = rules
            .clauses()
            .filter(|c| matches!(c.kind, Kind::Identifies));
        let identifiers = identifying.flat_map(|clause| named_parts(clause, &value));
        let unread = notes.iter().filter(|note| note.evidence != Evidence::Read);
        let has_parts = |identity: &Value| identity.children().any(|part| !part.is_null());
        Ok(Identity {
            type_name: type_name.clone(),
            id: value.get("id").filter(|id| !is_blank(id)).cloned(),
            derived_id: rules.derive_id(&value),
            identity: object.identity.clone().filter(has_parts),
            identifiers: identifiers.filter(|(_, part)| !is_blank(part)).collect(),
            unread: unread.map(|note| note.path.clone()).collect(),
            value,
            rules,
        })
    }
}

impl Identity {
    /// Only objects that have one of these in common can be the same. The identifiers are part of
    /// each key, so that a type with a constant `id` does not make every pair a candidate. They are
    /// a key by themselves too, since two types can give one object different IDs.
    pub fn keys(&self) -> BTreeSet<Value> {
        let with_id = |id| Value::tuple(self.identifier_values().chain(id).cloned());
        let alone = (!self.identifiers.is_empty()).then(|| with_id(None));
        let mut keys = BTreeSet::new();
        keys.extend(self.ids().map(|id| with_id(Some(id))).chain(alone));
        keys
    }

    /// The texts by which other objects refer to it: its `id`, and its identifiers.
    pub fn references(&self) -> impl Iterator<Item = &str> {
        let all = self.id.iter().chain(self.identifier_values());
        all.filter_map(Value::as_str)
    }

    pub fn has_identity_of(&self, other: &Self) -> bool {
        self.identity.is_some() && self.identity == other.identity
    }

    /// Whether it has an identifier, such as an ARN, that holds in every account.
    pub fn has_identifiers(&self) -> bool {
        !self.identifiers.is_empty()
    }

    /// Equal for two fresh reports of one object by one provider configuration, and for no two objects.
    /// Null if the object has nothing to be known by.
    pub fn fingerprint(&self) -> Value {
        let clauses = self.rules.clauses();
        let distinguishing = clauses.filter(|c| matches!(c.kind, Kind::Distinguishes));
        let parts = distinguishing.flat_map(|clause| named_parts(clause, &self.value));
        let parts = parts.map(|(_, part)| part).filter(|part| !is_blank(part));
        let mut known: Vec<Value> = self.identifier_values().cloned().collect();
        known.extend(self.id.clone());
        if known.is_empty() {
            known.extend(self.derived_id.clone().or(self.identity.clone()));
        }
        match known.is_empty() {
            true => Value::null(Type::Dynamic),
            false => Value::tuple(known.into_iter().chain(parts)),
        }
    }

    fn ids(&self) -> impl Iterator<Item = &Value> {
        [&self.id, &self.derived_id, &self.identity]
            .into_iter()
            .flatten()
    }

    fn identifier_values(&self) -> impl Iterator<Item = &Value> {
        self.identifiers.iter().map(|(_, value)| value)
    }

    /// An identifier names some other object if a block can set it, as with the topic of a policy. It
    /// does so too if the ID is that identifier and more, as with the secret of a secret's version.
    fn has_own_identifiers(&self, schema: &Block) -> bool {
        let is_argument = |path: &Path| {
            schema
                .attribute_at(path)
                .is_some_and(|it| it.is_configurable())
        };
        let is_part_of_id = |identifier: &Value| {
            let texts = self
                .id
                .as_ref()
                .and_then(Value::as_str)
                .zip(identifier.as_str());
            texts.is_some_and(|(id, identifier)| id != identifier && id.contains(identifier))
        };
        let mut identifiers = self.identifiers.iter();
        !self.identifiers.is_empty()
            && !identifiers.any(|(path, value)| is_argument(path) || is_part_of_id(value))
    }

    pub fn type_name(&self) -> &Name {
        &self.type_name
    }

    pub fn attributes(&self) -> &Value {
        &self.value
    }

    pub fn state_only(&self) -> Option<StateOnly> {
        self.rules.clauses().find_map(|clause| match clause.kind {
            Kind::StateOnly { ids_repeat: true } => Some(StateOnly::RepeatingIds),
            Kind::StateOnly { ids_repeat: false } => Some(StateOnly::DistinctIds),
            _ => None,
        })
    }

    /// `other` has one of our [keys](Self::keys). `schemas` are ours and its own, and `same_provider`
    /// says that equal provider configurations reach the two.
    pub fn compare(&self, other: &Self, schemas: [&Block; 2], same_provider: bool) -> Sameness {
        let identified = self.has_own_identifiers(schemas[0])
            && other.has_own_identifiers(schemas[1])
            && self.identifier_values().eq(other.identifier_values());
        let shares_an_id = self.ids().any(|id| other.ids().any(|other| other == id));
        if self.is_distinguished_from(other) || !(identified || shares_an_id) {
            return Sameness::Different;
        }
        let agreement = self.agreement(other, schemas[0]);
        if self.type_name != other.type_name {
            return match agreement {
                // A part of an object, or a setting of it, may have the identifier of the whole.
                _ if identified && !(shares_an_id && self.has_attributes_of(other)) => {
                    Sameness::Possible
                }
                _ if !self.has_attributes_of(other) => Sameness::Different,
                Agreement::Conflict if identified => Sameness::Likely,
                Agreement::Conflict => Sameness::Different,
                _ if identified => Sameness::Same,
                _ => Sameness::Possible,
            };
        }
        let equal = |a: &Option<Value>, b: &Option<Value>| a.is_some() && a == b;
        let same_id = self.id == other.id || equal(&self.derived_id, &other.derived_id);
        match agreement {
            _ if self.has_other_identity_than(other) => Sameness::Different,
            _ if !same_id || !(same_provider || identified) => Sameness::Possible,
            _ if equal(&self.identity, &other.identity) => Sameness::Same,
            Agreement::Full => Sameness::Same,
            Agreement::Partial if identified => Sameness::Same,
            Agreement::Partial => Sameness::Likely,
            Agreement::Conflict if identified => Sameness::Likely,
            Agreement::Conflict => Sameness::Possible,
        }
    }

    /// For two objects of one type that one provider configuration has just reported. Their IDs may
    /// differ although they are one object, since some are made up at creation.
    pub fn is_other_than(&self, other: &Self, schema: &Block) -> bool {
        let has_identifiers = !self.identifiers.is_empty() && !other.identifiers.is_empty();
        self.is_distinguished_from(other)
            || self.has_other_identity_than(other)
            || (has_identifiers && self.identifier_values().ne(other.identifier_values()))
            || (self.id != other.id && self.agreement(other, schema) == Agreement::Conflict)
    }

    fn is_distinguished_from(&self, other: &Self) -> bool {
        let mut clauses = self
            .rules
            .clauses()
            .filter(|c| matches!(c.kind, Kind::Distinguishes));
        clauses.any(|clause| {
            let [ours, theirs] = [self, other].map(|it| {
                Value::tuple(
                    named_parts(clause, &it.value)
                        .into_iter()
                        .map(|(_, part)| part),
                )
            });
            let named_in_both = ours.children().count() == theirs.children().count();
            named_in_both && !alike(&ours, &theirs)
        })
    }

    /// A part that is null on either side, or that can be spelt in two ways, proves nothing.
    fn has_other_identity_than(&self, other: &Self) -> bool {
        let (Some(ours), Some(theirs)) = (&self.identity, &other.identity) else {
            return false;
        };
        let mut parts = ours.as_fields().into_iter().flatten();
        parts.any(|(name, part)| {
            let differs = |other: &Value| !is_blank(other) && other != part;
            !is_blank(part) && theirs.get(name).is_some_and(differs) && !self.rules.respells(name)
        })
    }

    fn has_attributes_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|it| it.value.children().count());
        let names = self.value.as_fields().into_iter().flatten();
        let shared = names
            .filter(|(name, _)| other.value.get(name).is_some())
            .count();
        shared as f64 >= SHARED_ATTRIBUTES * (ours + theirs - shared) as f64
    }

    /// Compares the top-level attributes that the provider reads from the live object.
    fn agreement(&self, other: &Self, schema: &Block) -> Agreement {
        let compare = |(name, ours): (&Name, &Value)| {
            if &**name == "id" || self.is_unread(name) || other.is_unread(name) {
                return None;
            }
            // Some computed values are reported only once, when the object is created.
            let computed = schema
                .attributes
                .get(name)
                .is_some_and(|it| !it.is_configurable());
            let agreement = agreement(ours, other.value.get(name)?);
            (!(computed && agreement == Agreement::Partial)).then_some(agreement)
        };
        let attributes = self.value.as_fields().into_iter().flatten();
        attributes
            .filter_map(compare)
            .max()
            .unwrap_or(Agreement::Full)
    }

    fn is_unread(&self, name: &Name) -> bool {
        let path = Path::attr(name.clone());
        let mut by_rule = self.rules.clauses().filter(|clause| {
            matches!(
                clause.kind,
                Kind::Directive | Kind::Assumed { .. } | Kind::Unverified | Kind::Volatile { .. }
            )
        });
        self.unread.iter().any(|unread| unread.starts_with(&path))
            || by_rule.any(|clause| clause.covers_attribute(name))
    }
}

/// What a provider calls an object: its `id` attribute and its resource identity.
///
/// Either may be missing. Each comparison then gives the answer that is safe for its purpose, so
/// none is the negation of another.
#[derive(Clone, Copy)]
pub struct Ids<'a> {
    id: Option<&'a Value>,
    identity: Option<&'a Value>,
}

impl<'a> Ids<'a> {
    pub fn new(attributes: &'a Value, identity: Option<&'a Value>) -> Self {
        Self {
            id: attributes.get("id"),
            identity,
        }
    }

    pub fn of(object: &'a Object) -> Self {
        Self::new(&object.value, object.identity.as_ref())
    }

    pub fn has_id_of(self, other: Self) -> bool {
        self.id == other.id
    }

    /// Whether the two are shown to be different objects, by their identities if both have one.
    pub fn is_other_than(self, other: Self) -> bool {
        match (self.identity, other.identity) {
            (Some(ours), Some(theirs)) => ours != theirs,
            _ => self.id.is_some() && !self.has_id_of(other),
        }
    }

    /// Whether a read of this object may have returned the same one. The `respelled` parts of the
    /// identity were sent in another spelling, so they prove nothing.
    ///
    /// A preset can steer Read to another object, whose values say nothing about this one. That goes
    /// unnoticed if the provider leaves the `id` and the identity as they were.
    pub fn is_kept_by(self, read: Self, respelled: &[&Name]) -> bool {
        let ids = self.id.zip(read.id);
        let keeps_part = |(name, part): (&Name, &Value)| {
            let now = read.identity.and_then(|identity| identity.get(name));
            respelled.contains(&name) || now.is_none_or(|now| alike(part, now))
        };
        let parts = self.identity.and_then(Value::as_fields);
        ids.is_none_or(|(before, after)| before.is_null() || before == after)
            && parts.into_iter().flatten().all(keeps_part)
    }

    /// Whether this is shown to be the object that a list call gave with the identity `listed`. A
    /// list call may spell a DNS name with its final dot where a read does not.
    pub fn is_listed_as(self, listed: &Value) -> bool {
        self.identity.map(without_final_dots) == Some(without_final_dots(listed))
    }
}

/// A resource identity, with each DNS name in it spelt as a read does.
pub fn without_final_dots(identity: &Value) -> Value {
    identity.map_children(
        |_, part| match part.as_str().and_then(|text| text.strip_suffix('.')) {
            Some(text) => text.into(),
            None => part.clone(),
        },
    )
}

/// The parts of `object` that a clause names, where its condition holds.
fn named_parts(clause: &Clause, object: &Value) -> Vec<(Path, Value)> {
    let bindings = Bindings::new(object, object);
    let applies = &mut |_: &Path, part: &Value| {
        clause
            .applies(&bindings.at(part, part))
            .then(|| part.clone())
    };
    clause.replacements(object, applies)
}

fn agreement(a: &Value, b: &Value) -> Agreement {
    let worst = |pairs: &mut dyn Iterator<Item = (&Value, &Value)>| {
        pairs
            .map(|(a, b)| agreement(a, b))
            .max()
            .unwrap_or(Agreement::Full)
    };
    match (a.data(), b.data()) {
        _ if alike(a, b) => Agreement::Full,
        _ if is_zero(a) || is_zero(b) => Agreement::Partial,
        (Data::Object(a), Data::Object(b)) if a.keys().eq(b.keys()) => {
            worst(&mut a.values().zip(b.values()))
        }
        (Data::Tuple(a), Data::Tuple(b)) if a.len() == b.len() => {
            worst(&mut a.iter().zip(b.iter()))
        }
        _ => Agreement::Conflict,
    }
}
