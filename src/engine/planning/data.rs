//! Data sources: read now if possible, and otherwise while applying.

use super::Planner;
use crate::address::ProviderConfigAddr;
use crate::diagnostic::Result;
use crate::engine::run::Member;
use crate::plan::{Action, Change, Goal, Reason};
use crate::value::Value;

impl Planner<'_> {
    pub(super) async fn data(&self, member: &Member<'_>) -> Result<Value> {
        if !self.covers(&member.address) {
            return Ok(member.unknown());
        }
        let provider = self.run.provider_of(member).await?;
        let result = Box::pin(self.read_or_defer(member, &provider)).await;
        let value = self.run.excuse_in_check(member, result)?;
        Ok(value.unwrap_or_else(|| member.unknown()))
    }

    async fn read_or_defer(
        &self,
        member: &Member<'_>,
        provider: &ProviderConfigAddr,
    ) -> Result<Value> {
        let (address, schema) = (&member.address, &member.schema);
        let (config, ops) = self.run.prepare(member, provider).await?;
        let deferral = match config.is_wholly_known() {
            false => Some(Reason::ReadConfigUnknown),
            true => self
                .run
                .awaits_change(member)
                .then_some(Reason::ReadDependencyPending),
        };
        let read = match deferral {
            Some(_) => None,
            None => {
                let read = self.run.read_data(member, provider, &ops, &config).await;
                self.run.excuse_in_check(member, read)?
            }
        };
        let foreseen = || {
            schema
                .block
                .mark_sensitive(&schema.block.with_unknown_computed(&config))
        };
        let (value, entry) =
            read.map_or_else(|| (foreseen(), None), |(value, entry)| (value, Some(entry)));
        self.state.borrow_mut().set(address, entry);
        let settled = Change::unchanged(address, provider, schema.version, &value);
        let rechecked = member.block.check.as_ref().map(|_| Reason::ReadCheck);
        self.record(
            match deferral
                .or(rechecked)
                .filter(|_| self.request.goal == Goal::Converge)
            {
                None => settled,
                reason => Change {
                    action: Action::Read,
                    reason,
                    before: Value::null(value.ty()),
                    ..settled
                },
            },
        );
        self.run.postconditions(member, value).await
    }
}
