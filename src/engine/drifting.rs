//! Gives `drift` the schemas that it needs, and keeps our own applies from looking like drift.

use std::collections::{BTreeMap, HashMap};

use super::{Engine, Extent, Request};
use crate::address::Target;
use crate::diagnostic::Result;
use crate::drift::{self, Drift, Others};
use crate::plan::{Goal, Plan};
use crate::state::State;
use crate::value::{Name, Value};

pub async fn drift(engine: &Engine, plan: &Plan) -> Result<Drift> {
    assess(engine, plan, &Others::of(plan)).await
}

async fn assess(engine: &Engine, plan: &Plan, others: &Others<'_>) -> Result<Drift> {
    let mut schemas = HashMap::new();
    for change in &plan.drift {
        let (_, plugin) = engine.providers.plugin(&change.provider.provider)?;
        let resource = &change.address.resource;
        let schema = plugin
            .schema()
            .await?
            .resource(resource.mode, &resource.type_name)?;
        schemas.insert(change.address.clone(), schema);
    }
    drift::assess(plan, others, &schemas, engine.adopter.rules())
}

/// An object is left as it was stored if it has any change that `applied` does not account for, since
/// `drift` is to report that.
pub async fn update_copies(
    engine: &Engine,
    applied: &Plan,
    state: &State,
    inputs: &BTreeMap<Name, Value>,
) -> Result<Option<State>> {
    let outdated = drift::outdated_copies(applied, engine.adopter.rules())?;
    if outdated.is_empty() {
        return Ok(None);
    }
    let request = Request {
        goal: Goal::Refresh,
        extent: Extent::Targets(outdated.iter().cloned().map(Target::Resource).collect()),
        inputs: inputs
            .clone()
            .into_iter()
            .chain(applied.variables.clone())
            .collect(),
        ..Request::default()
    };
    let refreshed = engine.plan(state.clone(), &request).await;
    // The plan that was applied has given these already.
    engine.warnings.take();
    let (refreshed, mut updated) = (refreshed?, state.clone());
    let findings = assess(engine, &refreshed, &Others::before_and_after(applied))
        .await?
        .findings;
    for address in refreshed.drift.iter().map(|it| &it.address) {
        if outdated.contains(address) && !findings.iter().any(|it| it.change.address == *address) {
            updated.set(address, refreshed.prior.instances.get(address).cloned());
        }
    }
    Ok((updated != *state).then_some(updated))
}
