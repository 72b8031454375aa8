//! The questions that adoption puts to a provider. Every call here is read-only, and a failure
//! costs only the answer that it was meant to bring.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use tokio::sync::Mutex;

use super::case::ProviderDefault;
use super::gap::Gap;
use super::values::{alike, counterpart};
use crate::address::Mode;
use crate::diagnostic::Result;
use crate::provider::{Object, Operations};
use crate::rules::{Bindings, TypeRules, Witness};
use crate::schema::IgnoreChanges;
use crate::value::{Marks, Name, Path, PathMarks, Value, is_blank, overlay};

/// An object usually takes one to three. The rest are for finding the presets that a read fails on.
const MAX_PROBES: usize = 48;

pub type Presets = Vec<(Path, Value)>;

/// The defaults that each type's attributes turned out to have.
#[derive(Default)]
pub struct Defaults(RefCell<HashMap<Name, Rc<Mutex<TypeDefaults>>>>);

type TypeDefaults = HashMap<Vec<Name>, ProviderDefault>;

/// Probes one object.
pub struct Prober {
    /// Apart from the caller's, so that warnings about presets and decoys do not reach the user.
    ops: Operations,
    /// Put back on what is sent, so that the provider layer keeps those values out of its logs.
    secrets: PathMarks,
    /// The parts of the identity that a rule says have more than one spelling.
    respellable: Vec<Name>,
    remaining: Cell<usize>,
    /// Each prior state that was read, with the result.
    reads: RefCell<Vec<(Value, Option<Object>)>>,
    witnesses: RefCell<Vec<(Name, Value, Option<Value>)>>,
}

impl Prober {
    pub fn new(ops: &Operations, rules: &TypeRules, config: &Value) -> Result<Self> {
        let identity = ops.schema().identity.iter();
        let identity = identity.flat_map(|identity| identity.block.attributes.keys());
        let respellable = identity
            .filter(|name| rules.respells(name))
            .cloned()
            .collect();
        let marked = config.path_marks().into_iter();
        Ok(Self {
            secrets: marked.map(|(path, _)| (path, Marks::SENSITIVE)).collect(),
            ops: ops.connection().resource(Mode::Managed, ops.type_name())?,
            respellable,
            remaining: Cell::new(MAX_PROBES),
            reads: RefCell::default(),
            witnesses: RefCell::default(),
        })
    }

    fn spend(&self) -> Option<()> {
        self.remaining.set(self.remaining.get().checked_sub(1)?);
        Some(())
    }

    /// Reads with `presets` in the prior state. `None` unless the same object comes back.
    pub async fn read(&self, base: &Object, presets: &[(Path, Value)]) -> Option<Object> {
        let value = overlay(&base.value, presets);
        if let Some((_, known)) = self
            .reads
            .borrow()
            .iter()
            .find(|(prior, _)| *prior == value)
        {
            return known.clone();
        }
        self.spend()?;
        let is_respelled = |name: &&Name| {
            let live = base.value.get(name).filter(|live| !is_blank(live));
            live.is_some_and(|live| Some(live) != value.get(name))
        };
        let respelled: Vec<_> = self.respellable.iter().filter(is_respelled).collect();
        let prior = Object {
            value: value.with_path_marks(&self.secrets),
            private: base.private.clone(),
            // A provider refuses to change an identity, but makes a new one where it gets none.
            identity: base.identity.clone().filter(|_| respelled.is_empty()),
        };
        let read = self.ops.read(&prior).await.ok().flatten();
        let read = read.filter(|read| is_same_object(base, read, &respelled));
        let read = read.map(|read| Object {
            value: read.value.unmarked_deep(),
            ..read
        });
        self.reads.borrow_mut().push((prior.value, read.clone()));
        read
    }

    /// The object that Read gives for each unit of presets: all in one call, unless that fails.
    pub async fn read_each(&self, base: &Object, units: &[Presets]) -> Vec<Option<Value>> {
        let mut answers = vec![None; units.len()];
        let mut pending = Vec::from_iter((!units.is_empty()).then_some(0..units.len()));
        while let Some(range) = pending.pop() {
            match self.read(base, &units[range.clone()].concat()).await {
                Some(read) => answers[range].fill(Some(read.value)),
                None => pending.extend(halves(range)),
            }
        }
        answers
    }

    pub async fn witness(&self, witness: &Witness, bindings: &Bindings) -> Option<Value> {
        let connection = self.ops.connection();
        let source = connection.resource(Mode::Data, &witness.type_name).ok()?;
        let arguments = bindings.arguments(witness, &source.schema().block).ok()?;
        let asked = |(name, given, _): &&(Name, Value, _)| {
            *name == witness.type_name && *given == arguments
        };
        if let Some((_, _, known)) = self.witnesses.borrow().iter().find(asked) {
            return known.clone();
        }
        if !arguments.is_wholly_known() {
            return None;
        }
        self.spend()?;
        let result = source.read_data(&arguments).await.ok();
        let result = result.map(|result| result.unmarked_deep());
        let entry = (witness.type_name.clone(), arguments, result.clone());
        self.witnesses.borrow_mut().push(entry);
        result
    }

    pub async fn witnesses(
        &self,
        witnesses: &[Witness],
        bindings: &Bindings,
    ) -> Vec<Option<Value>> {
        let mut answers = Vec::new();
        for witness in witnesses {
            answers.push(self.witness(witness, bindings).await);
        }
        answers
    }

    /// Whether the type has a data source that reports the gap's attribute.
    pub fn is_in_data_source(&self, gap: &Gap) -> bool {
        let connection = self.ops.connection();
        let source = connection.resource(Mode::Data, self.ops.type_name());
        source.is_ok_and(|source| crate::rules::exists(&source.schema().block, &gap.names))
    }

    /// The provider's default for each gap's attribute, from a plan to create the object without
    /// them. Other objects of the type wait for that plan instead of making their own.
    pub async fn defaults(
        &self,
        cache: &Defaults,
        config: &Value,
        gaps: &[&Gap],
    ) -> Vec<ProviderDefault> {
        if gaps.is_empty() {
            return Vec::new();
        }
        let type_name = self.ops.type_name().clone();
        let known = cache.0.borrow_mut().entry(type_name).or_default().clone();
        let mut known = known.lock().await;
        let is_new =
            |gap: &&&Gap| !known.contains_key(&gap.names) && config.at(&gap.part.path).is_some();
        let new: Vec<&Gap> = gaps.iter().filter(is_new).copied().collect();
        let mut pending = Vec::from_iter((!new.is_empty()).then_some(0..new.len()));
        while let Some(range) = pending.pop() {
            let batch = &new[range.clone()];
            let Some(planned) = self.plan_without(config, batch).await else {
                pending.extend(halves(range));
                continue;
            };
            for gap in batch {
                let default = counterpart(config, &gap.part.path, &planned);
                let default = if default.is_known() && !is_blank(&default) {
                    ProviderDefault::Is(default)
                } else {
                    ProviderDefault::None
                };
                known.insert(gap.names.clone(), default);
            }
        }
        let default = |gap: &&Gap| {
            known
                .get(&gap.names)
                .cloned()
                .unwrap_or(ProviderDefault::NotKnown)
        };
        gaps.iter().map(default).collect()
    }

    async fn plan_without(&self, config: &Value, gaps: &[&Gap]) -> Option<Value> {
        self.spend()?;
        let unset = |gap: &&Gap| (gap.part.path.clone(), Value::null(gap.part.wanted.ty()));
        let config = overlay(config, &gaps.iter().map(unset).collect::<Presets>());
        let config = config.with_path_marks(&self.secrets);
        let planned = self.ops.plan(None, &config, &IgnoreChanges::None).await;
        Some(planned.ok()?.object.value.unmarked_deep())
    }
}

/// Nothing, for a range that cannot be split.
fn halves(range: std::ops::Range<usize>) -> Vec<std::ops::Range<usize>> {
    let middle = range.start + range.len() / 2;
    match range.len() {
        0 | 1 => Vec::new(),
        _ => vec![middle..range.end, range.start..middle],
    }
}

/// A preset can steer Read to another object, whose values say nothing about this one. That goes
/// unnoticed if the provider leaves the `id` and the identity as they were.
fn is_same_object(before: &Object, after: &Object, respelled: &[&Name]) -> bool {
    let agree = |before: Option<&Value>, after: Option<&Value>| match (before, after) {
        (Some(before), Some(after)) => before.is_null() || before == after,
        _ => true,
    };
    let parts = before.identity.as_ref().and_then(Value::as_fields);
    let mut parts = parts
        .into_iter()
        .flatten()
        .filter(|(name, _)| !respelled.contains(name));
    let now = |name: &str| {
        after
            .identity
            .as_ref()
            .and_then(|identity| identity.get(name))
    };
    agree(before.value.get("id"), after.value.get("id"))
        && parts.all(|(name, part)| now(name).is_none_or(|now| alike(part, now)))
}
