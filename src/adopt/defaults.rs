//! Learns the defaults of a type's attributes, which no schema states.
//!
//! The provider is asked to plan a new object whose configuration leaves some attributes out, and
//! what it fills in are their defaults. If it refuses, [`Batches`] leaves out fewer at a time.
//! Generating a block uses the same two steps, on a configuration that it composes itself.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use tokio::sync::Mutex;

use super::batches::{Batches, Half};
use super::gap::Gap;
use super::probe::Prober;
use super::values::counterpart;
use crate::diagnostic::Result;
use crate::provider::Operations;
use crate::schema::IgnoreChanges;
use crate::value::{Name, Value, is_blank};

/// What the provider plans for a new object that leaves an attribute out.
#[derive(Clone, PartialEq)]
pub enum ProviderDefault {
    /// It has none, or it could not matter and was not asked for.
    None,
    Is(Value),
    /// The plan that was to show it failed.
    NotKnown,
}

/// The defaults that each type's attributes turned out to have.
#[derive(Default)]
pub struct Defaults(RefCell<HashMap<Name, Rc<Mutex<TypeDefaults>>>>);

type TypeDefaults = HashMap<Vec<Name>, ProviderDefault>;

impl Defaults {
    /// The provider's default for each gap's attribute. While a plan is being made for that, other
    /// objects of the type wait for it instead of making their own.
    pub async fn learn(
        &self,
        prober: &Prober,
        config: &Value,
        gaps: &[&Gap],
    ) -> Vec<ProviderDefault> {
        if gaps.is_empty() {
            return Vec::new();
        }
        let type_name = prober.type_name().clone();
        let known = self.0.borrow_mut().entry(type_name).or_default().clone();
        let mut known = known.lock().await;
        let is_new =
            |gap: &&Gap| !known.contains_key(&gap.names) && config.at(&gap.part.path).is_some();
        let mut batches = Batches::new(gaps.iter().copied().filter(is_new).collect(), Half::First);
        while let Some(batch) = batches.pop() {
            let Some(planned) = prober.plan_without(config, &batch).await else {
                batches.split(batch);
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
}

/// `config` with the defaults that the provider fills in for a new object, and without marks.
pub async fn with_defaults(ops: &Operations, config: &Value) -> Result<Value> {
    let planned = ops.plan(None, config, &IgnoreChanges::None).await?;
    Ok(planned.object.value.unmarked_deep())
}
