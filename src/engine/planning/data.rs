//! Data sources: read now if possible, and otherwise while applying.

use super::prior::PriorState;
use crate::diagnostic::Result;
use crate::engine::run::{ResourceInstance, Run};
use crate::plan::{Action, Change, Goal, Reason};
use crate::value::Value;

pub async fn plan(
    run: &Run<'_>,
    prior: &PriorState,
    goal: Goal,
    instance: &ResourceInstance<'_>,
) -> Result<Change> {
    let (address, schema) = (&instance.address, &instance.schema);
    let provider = &run.sessions.provider_of(instance).await?;
    let (config, ops) = instance.prepare(run, provider).await?;
    let deferral = if config.is_wholly_known() {
        run.pending
            .must_wait(instance)
            .then_some(Reason::ReadDependencyPending)
    } else {
        Some(Reason::ReadConfigUnknown)
    };
    let read = match deferral {
        Some(_) => None,
        None => {
            instance.excuse_in_check(run, instance.read_data(run, provider, &ops, &config).await)?
        }
    };
    let (value, entry) = read.unzip();
    let foreseen = || {
        schema
            .block
            .mark_sensitive(&schema.block.with_unknown_computed(&config))
    };
    let value = value.unwrap_or_else(foreseen);
    prior.edit(|state| state.set(address, entry));
    let settled = Change::unchanged(address, provider, schema.version, &value);
    let rechecked = instance.block.check.as_ref().map(|_| Reason::ReadCheck);
    Ok(
        match deferral.or(rechecked).filter(|_| goal == Goal::Converge) {
            None => settled,
            reason => Change {
                action: Action::Read,
                reason,
                before: Value::null(value.ty()),
                ..settled
            },
        },
    )
}
