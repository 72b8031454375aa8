//! Ephemeral resources, which are open for the length of one walk.

use super::{Member, Run};
use crate::address::{ConfigResource, Instance};
use crate::diagnostic::Result;
use crate::plan::Work;
use crate::provider::Ephemeral;
use crate::value::Marks;

pub struct Open {
    address: Instance,
    resource: Ephemeral,
}

impl Run<'_> {
    pub(super) async fn open_ephemerals(&self, block: &ConfigResource) -> Result<()> {
        let job = async |member: &Member| {
            let (config, ops) = self
                .prepare(member, &self.provider_of(member).await?)
                .await?;
            if !config.is_wholly_known() || self.awaits_change(member) {
                return Ok(member.unknown().marked(Marks::EPHEMERAL));
            }
            let resource = self
                .engine
                .track(Work::Read, &member.address, None, ops.open(&config))
                .await?;
            self.engine.relay_warnings(&member.address, &ops);
            let value = resource.value().clone();
            let address = member.address.clone();
            self.ephemerals
                .borrow_mut()
                .push(Open { address, resource });
            self.postconditions(member, value).await
        };
        self.each_member(block, job).await
    }

    /// Closes them in reverse, since a later one may rely on an earlier. The work that needed them
    /// is done by now, so a failure is only a warning.
    pub(super) async fn close_ephemerals(&self) {
        for open in self.ephemerals.take().into_iter().rev() {
            if let Err(errors) = open.resource.close().await {
                self.excuse(self.engine.blame(&open.address, errors));
            }
        }
    }
}
