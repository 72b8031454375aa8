//! The questions that adoption puts to a provider. Every call here is read-only, and a failure
//! costs only the answer that it was meant to bring.

use std::cell::{Cell, RefCell};

use super::batches::{Batches, Half};
use super::defaults::with_defaults;
use super::gap::Gap;
use super::identity::Ids;
use crate::address::Mode;
use crate::diagnostic::Result;
use crate::provider::{Object, Operations, SavedMarks, unmarked_attributes};
use crate::rules::{Bindings, TypeRules, WitnessSource};
use crate::value::{Name, Path, Value, is_blank, overlay};

/// An object usually takes one to three. The rest are for finding the presets that a read fails on.
const MAX_PROBES: usize = 48;

pub type Presets = Vec<(Path, Value)>;

/// Probes one object.
pub struct Prober {
    /// Apart from the caller's, so that warnings about presets and decoys do not reach the user.
    ops: Operations,
    /// Put back on what is sent, so that the provider layer keeps those values out of its logs.
    secrets: SavedMarks,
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
        Ok(Self {
            secrets: SavedMarks::of(&[config]).into_sensitive(),
            ops: ops.connection().resource(Mode::Managed, ops.type_name())?,
            respellable,
            remaining: Cell::new(MAX_PROBES),
            reads: RefCell::default(),
            witnesses: RefCell::default(),
        })
    }

    pub fn type_name(&self) -> &Name {
        self.ops.type_name()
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
            value: self.secrets.put_on(&value),
            private: base.private.clone(),
            // A provider refuses to change an identity, but makes a new one where it gets none.
            identity: base.identity.clone().filter(|_| respelled.is_empty()),
        };
        let read = self.ops.read(&prior).await.ok().flatten();
        let read = read.filter(|read| Ids::of(base).is_kept_by(Ids::of(read), &respelled));
        let read = read.map(unmarked_attributes);
        self.reads.borrow_mut().push((prior.value, read.clone()));
        read
    }

    /// The object that Read gives for each unit of presets: all in one call, unless that fails.
    pub async fn read_each(&self, base: &Object, units: &[Presets]) -> Vec<Option<Value>> {
        let mut answers = vec![None; units.len()];
        let mut batches = Batches::new((0..units.len()).collect(), Half::First);
        while let Some(batch) = batches.pop() {
            let presets: Presets = batch
                .iter()
                .flat_map(|&unit| &units[unit])
                .cloned()
                .collect();
            let Some(read) = self.read(base, &presets).await else {
                batches.split(batch);
                continue;
            };
            for unit in batch {
                answers[unit] = Some(read.value.clone());
            }
        }
        answers
    }

    pub async fn witness(&self, witness: &WitnessSource, bindings: &Bindings) -> Option<Value> {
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
        witnesses: &[WitnessSource],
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

    /// The object that the provider would create if `config` did not set the gaps' attributes.
    pub async fn plan_without(&self, config: &Value, gaps: &[&Gap]) -> Option<Value> {
        self.spend()?;
        let unset = |gap: &&Gap| (gap.part.path.clone(), Value::null(gap.part.wanted.ty()));
        let config = overlay(config, &gaps.iter().map(unset).collect::<Presets>());
        with_defaults(&self.ops, &self.secrets.put_on(&config))
            .await
            .ok()
    }
}
