//! Writes the `resource` blocks that describe live objects. `docs/generating.md` says what goes in.
//!
//! `compose` turns an object and a choice for each attribute into a configuration, and `settle`
//! revises those choices until the provider accepts it and plans no change. `render` and `blocks`
//! make text of the results, with what `references` finds.

mod blocks;
mod compose;
pub mod edit;
pub mod placeholder;
mod references;
mod remedies;
mod render;
mod screen;
mod settle;
mod slot;
mod surroundings;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::slot::{Names, Sdk};
use crate::address::{Instance, Mode, ProviderConfigAddr};
use crate::adopt::{Adopter, Witnesses, implied_values, written_values};
use crate::diagnostic::{Diagnostics, Result};
use crate::provider::{ImportKey, Object, Operations};
use crate::rules::{Bindings, Kind, TypeRules};
use crate::schema::Schema;
use crate::value::{Name, Path, Value, overlay};

pub use blocks::documents;
pub use surroundings::Surroundings;

/// An object that generated blocks may describe or refer to.
#[derive(Clone)]
pub struct Existing {
    pub address: Instance,
    pub provider: ProviderConfigAddr,
    pub schema: Arc<Schema>,
    /// With its secrets marked.
    pub object: Object,
    /// What it is being imported by, unless it is in state already.
    pub import_key: Option<ImportKey>,
}

/// The arguments for one instance.
pub struct Draft {
    pub subject: Existing,
    /// The local name of its provider, if that is not the one that its type implies.
    pub provider_name: Option<Name>,
    sdk: Sdk,
    config: Value,
    placeholders: Vec<placeholder::Placeholder>,
    left_out: Vec<Names>,
    /// What the provider still objects to, and the values that could not be looked up.
    pub objections: Diagnostics,
    /// Whether the provider refuses to plan it at all. No other block refers to such a one.
    pub is_refused: bool,
}

impl Draft {
    pub fn placeholder_count(&self) -> usize {
        self.placeholders.len()
    }
}

/// A configuration for `subject` that is valid and Unchanged, or the nearest that was found.
pub async fn draft(
    adopter: &Adopter,
    ops: &Operations,
    subject: &Existing,
    surroundings: &Surroundings,
) -> Result<Draft> {
    let rules = adopter.rules().for_type(ops.type_name())?;
    // Apart from the caller's, so that warnings about discarded attempts do not reach the user.
    let ops = &ops.connection().resource(Mode::Managed, ops.type_name())?;
    let (live, mut objections) = described(ops, &rules, &subject.object.value).await;
    let settle_for = |sdk| {
        let composer = compose::Composer::new(subject, sdk, live.clone(), &rules, surroundings);
        Box::pin(settle::settle(adopter, ops, subject, composer))
    };
    let guess = Sdk::likely(&subject.schema.block);
    let mut settled = settle_for(guess).await;
    let sdk = settled.sdk.unwrap_or(guess);
    if sdk != guess {
        settled = settle_for(sdk).await;
    }
    objections.extend(settled.objections);
    Ok(Draft {
        subject: subject.clone(),
        provider_name: None,
        sdk,
        config: settled.composed.config,
        placeholders: settled.composed.placeholders,
        left_out: settled.left_out,
        is_refused: settled.is_refused,
        objections,
    })
}

/// The object without marks, and with the arguments that only rules and modules can work out. Also
/// gives an error for each of those that is missing because a witness failed.
async fn described(ops: &Operations, rules: &TypeRules, object: &Value) -> (Value, Diagnostics) {
    let bindings = Bindings::new(object, object);
    let sources = Witnesses::new(ops, &[object]);
    // A witness that fails here fails the adoption of the draft too, which reports it.
    let implied = implied_values(rules, &bindings, &sources, &|_, _, _| true).await;
    let written = written_values(rules, &bindings, &sources).await;
    let failed = written.iter().filter(|it| it.value.is_err());
    let failures = failed.map(|it| it.failure()).collect();
    // A `false` in place of null counts too, since the provider's default may be `true`.
    let found = implied.into_iter().chain(written);
    let mut parts = Vec::from_iter(found.filter_map(|it| Some((it.path, it.value.ok()?))));
    for clause in rules.clauses() {
        if let Kind::Module { module, witnesses } = &clause.kind
            && let Some(describe) = module.describe.filter(|_| clause.applies(&bindings))
        {
            let argument = describe(
                &bindings.object,
                &sources.ask_each(witnesses, &bindings).await,
            );
            parts.extend(argument.map(|(name, value)| (Path::attr(name), value)));
        }
    }
    (overlay(&bindings.object, &parts), failures)
}
