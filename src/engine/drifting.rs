//! Gives `drift` the schemas that it needs, and keeps our own applies from looking like drift.

use std::collections::{BTreeMap, HashMap};

use super::{Engine, Extent, Request};
use crate::address::Target;
use crate::diagnostic::Result;
use crate::drift::{self, Drift};
use crate::plan::{Goal, Plan};
use crate::state::State;
use crate::value::{Name, Value};

pub async fn drift(engine: &Engine, plan: &Plan) -> Result<Drift> {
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
    drift::assess(plan, &schemas, engine.adopter.rules())
}

/// An object is left as it was stored if anything else has changed in it, since `drift` is to report that.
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
        extent: Extent::Targets(outdated.keys().cloned().map(Target::Resource).collect()),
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
    for finding in drift(engine, &refreshed).await?.findings {
        let address = &finding.change.address;
        if let Some(copies) = outdated.get(address)
            && !finding.is_gone()
            && finding
                .attributes
                .iter()
                .all(|it| copies.contains(&it.name) || !it.is_argument)
        {
            updated.set(address, refreshed.prior.instances.get(address).cloned());
        }
    }
    Ok((updated != *state).then_some(updated))
}
