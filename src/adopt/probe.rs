//! The reads and plans with which adoption probes one object. Every call here is read-only.

use std::cell::{Cell, RefCell};

use super::batches::{Batches, Half};
use super::defaults::with_defaults;
use super::gap::Gap;
use super::identity::Ids;
use super::overwritten;
use super::reply::{Reply, twice};
use super::witness::Witnesses;
use crate::address::Mode;
use crate::diagnostic::Result;
use crate::provider::{Object, Operations, SavedMarks, unmarked_attributes};
use crate::rules::TypeRules;
use crate::schema::IgnoreChanges;
use crate::value::{Name, Path, Value, is_blank, overlay};

/// An object usually takes one to five. The rest are for finding the presets that a read fails on.
const MAX_PROBES: usize = 64;

pub type Presets = Vec<(Path, Value)>;

pub struct Prober<'a> {
    /// Apart from the caller's, so that warnings about presets and decoys do not reach the user.
    ops: Operations,
    rules: &'a TypeRules,
    /// Put back on what is sent, so that the provider layer keeps those values out of its logs.
    secrets: SavedMarks,
    remaining: Cell<usize>,
    /// Each prior state that a read has answered for.
    reads: RefCell<Vec<(Value, Reply<Object>)>>,
    pub witnesses: Witnesses,
}

impl<'a> Prober<'a> {
    /// `marked` are the configuration and the object, whose secrets the calls may carry.
    pub fn new(ops: &Operations, rules: &'a TypeRules, marked: &[&Value]) -> Result<Self> {
        Ok(Self {
            ops: ops.connection().resource(Mode::Managed, ops.type_name())?,
            rules,
            secrets: SavedMarks::of(marked).into_sensitive(),
            remaining: Cell::new(MAX_PROBES),
            reads: RefCell::default(),
            witnesses: Witnesses::new(ops, marked),
        })
    }

    fn spend(&self) -> Option<()> {
        self.remaining.set(self.remaining.get().checked_sub(1)?);
        Some(())
    }

    /// Reads with `presets` in the prior state, and once more if that fails.
    pub async fn read(&self, base: &Object, presets: &[(Path, Value)]) -> Reply<Object> {
        match self.read_once(base, presets).await {
            Reply::Failed(_) => self.read_once(base, presets).await,
            reply => reply,
        }
    }

    /// The object to store with `presets`: what Read makes of them, unless it must not be called.
    pub async fn read_back(&self, base: &Object, presets: &[(Path, Value)]) -> Reply<Object> {
        if self.rules.forbids_probing().is_none() {
            return self.read(base, presets).await;
        }
        Reply::Given(Object {
            value: overlay(&base.value, presets),
            ..base.clone()
        })
    }

    async fn read_once(&self, base: &Object, presets: &[(Path, Value)]) -> Reply<Object> {
        if let Some(reason) = self.rules.forbids_probing() {
            return Reply::failed(reason);
        }
        let value = overlay(&base.value, presets);
        if let Some((_, known)) = self.reads.borrow().iter().find(|(it, _)| *it == value) {
            return known.clone();
        }
        if self.spend().is_none() {
            return Reply::failed("Too many reads were needed for this object");
        }
        match Box::pin(self.send(base, &value)).await {
            Ok(reply) => {
                self.reads.borrow_mut().push((value, reply.clone()));
                reply
            }
            Err(errors) => Reply::Failed(errors),
        }
    }

    async fn send(&self, base: &Object, value: &Value) -> Result<Reply<Object>> {
        let identity = self.ops.schema().identity.iter();
        let names = identity.flat_map(|identity| identity.block.attributes.keys());
        let is_preset = |name: &&Name| {
            let live = base.value.get(name).filter(|live| !is_blank(live));
            live.is_some_and(|live| Some(live) != value.get(name))
        };
        let mut preset: Vec<_> = names.filter(is_preset).collect();
        let prior = Object {
            value: self.secrets.put_on(value),
            private: base.private.clone(),
            // A provider refuses to change an identity, but makes a new one where it gets none.
            identity: base.identity.clone().filter(|_| preset.is_empty()),
        };
        let Some(read) = self.ops.read(&prior).await? else {
            return Ok(Reply::Gone);
        };
        preset.retain(|name| self.rules.respells(name));
        let is_kept = |by: &Object| Ids::of(by).is_kept_by(Ids::of(&read), &preset);
        if !is_kept(base) {
            // Some Reads correct the ID that the importer gave, whatever is preset.
            let plain = Object {
                value: self.secrets.put_on(&base.value),
                ..base.clone()
            };
            if !self.ops.read(&plain).await?.as_ref().is_some_and(is_kept) {
                return Ok(Reply::Another);
            }
        }
        let mut read = unmarked_attributes(read);
        if self.rules.corrects_reads() {
            read.value =
                overwritten::after_read(self.rules, &self.witnesses, value, &read.value).await?;
        }
        Ok(Reply::Given(read))
    }

    /// The object that Read gives for each unit of presets: all in one call, unless that brings none.
    pub async fn read_each(&self, base: &Object, units: &[Presets]) -> Vec<Reply<Value>> {
        let mut replies = vec![Reply::Gone; units.len()];
        let mut batches = Batches::new((0..units.len()).collect(), Half::First);
        while let Some(batch) = batches.pop() {
            let presets = batch.iter().flat_map(|&unit| &units[unit]);
            let presets: Presets = presets.cloned().collect();
            // The halves of a batch are its second try.
            let reply = match batch.len() {
                1 => self.read(base, &presets).await,
                _ => self.read_once(base, &presets).await,
            };
            let reply = reply.map(|read| read.value);
            for &unit in &batch {
                replies[unit] = reply.clone();
            }
            if reply.given().is_none() {
                batches.split(batch);
            }
        }
        replies
    }

    /// Whether the type has a data source that reports the gap's attribute.
    pub fn is_in_data_source(&self, gap: &Gap) -> bool {
        let connection = self.ops.connection();
        let source = connection.resource(Mode::Data, self.ops.type_name());
        source.is_ok_and(|source| crate::rules::exists(&source.schema().block, &gap.names))
    }

    /// The object that the provider would create if `config` did not set the gaps' attributes.
    pub async fn plan_without(&self, config: &Value, gaps: &[&Gap]) -> Option<Value> {
        let unset = |gap: &&Gap| (gap.part.path.clone(), Value::null(gap.part.wanted.ty()));
        let config = overlay(config, &gaps.iter().map(unset).collect::<Presets>());
        let config = self.secrets.put_on(&config);
        self.spend()?;
        twice(async || with_defaults(&self.ops, &config).await)
            .await
            .ok()
    }

    /// What the provider would plan for `state` under another configuration.
    pub async fn plan_under(&self, state: &Object, config: &Value) -> Option<Value> {
        self.spend()?;
        let state = Object {
            value: self.secrets.put_on(&state.value),
            ..state.clone()
        };
        let config = self.secrets.put_on(config);
        let planned = twice(async || {
            self.ops
                .plan(Some(&state), &config, &IgnoreChanges::None)
                .await
        });
        Some(planned.await.ok()?.object.value.unmarked_deep())
    }
}
