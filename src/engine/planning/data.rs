//! Data sources: read now if possible, and otherwise while applying.

use super::prior::PriorState;
use crate::diagnostic::Result;
use crate::engine::run::{Member, Run};
use crate::plan::{Action, Change, Goal, Reason};
use crate::value::Value;

pub async fn plan(
    run: &Run<'_>,
    prior: &PriorState,
    goal: Goal,
    member: &Member<'_>,
) -> Result<Change> {
    let (address, schema) = (&member.address, &member.schema);
    let provider = &run.provider_of(member).await?;
    let (config, ops) = run.prepare(member, provider).await?;
    let deferral = if config.is_wholly_known() {
        run.awaits_change(member)
            .then_some(Reason::ReadDependencyPending)
    } else {
        Some(Reason::ReadConfigUnknown)
    };
    let read = match deferral {
        Some(_) => None,
        None => {
            run.excuse_in_check(member, run.read_data(member, provider, &ops, &config).await)?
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
    let rechecked = member.block.check.as_ref().map(|_| Reason::ReadCheck);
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
