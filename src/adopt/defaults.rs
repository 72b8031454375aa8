//! Learns the defaults of a type's attributes, which no schema states.
//!
//! The provider is asked to plan a new object whose configuration leaves some attributes out, and
//! what it fills in are their defaults. If it refuses, [`Batches`] leaves out fewer at a time.
//! Generating a block uses the same two steps, on a configuration that it composes itself.
//!
//! The repair calls [`learn`] only where the block sets the attribute. Where the block leaves it out, the
//! provider's plan on the imported object already shows the default, and `evidence` keeps it. `unchecked`
//! calls [`with_defaults`] to tell a default from a computed value.

use super::batches::{Batches, Half};
use super::gap::Gap;
use super::probe::Prober;
use super::values::counterpart;
use crate::diagnostic::Result;
use crate::provider::Operations;
use crate::schema::IgnoreChanges;
use crate::value::{Value, is_blank};

/// What the provider plans for a new object that leaves an attribute out.
#[derive(Clone, PartialEq)]
pub enum ProviderDefault {
    /// It could not matter, so the provider was not asked.
    NotAsked,
    None,
    Is(Value),
    /// The plan that was to show it failed.
    NotKnown,
}

/// The provider's default for each gap's attribute. It is learnt for each object, since a default
/// can depend on the other arguments and on the provider's configuration.
pub async fn learn(prober: &Prober<'_>, config: &Value, gaps: &[&Gap]) -> Vec<ProviderDefault> {
    let mut defaults = vec![ProviderDefault::NotKnown; gaps.len()];
    let configured = (0..gaps.len()).filter(|&index| config.at(&gaps[index].part.path).is_some());
    let mut batches = Batches::new(configured.collect(), Half::First);
    while let Some(batch) = batches.pop() {
        let left_out: Vec<_> = batch.iter().map(|&index| gaps[index]).collect();
        let Some(planned) = prober.plan_without(config, &left_out).await else {
            batches.split(batch);
            continue;
        };
        for index in batch {
            let default = counterpart(config, &gaps[index].part.path, &planned);
            defaults[index] = if default.is_known() && !is_blank(&default) {
                ProviderDefault::Is(default)
            } else {
                ProviderDefault::None
            };
        }
    }
    defaults
}

/// `config` with the defaults that the provider fills in for a new object, and without marks.
pub async fn with_defaults(ops: &Operations, config: &Value) -> Result<Value> {
    let planned = ops.plan(None, config, &IgnoreChanges::None).await?;
    Ok(planned.object.value.unmarked_deep())
}
