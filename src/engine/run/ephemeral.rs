//! Ephemeral resources, which are open for the length of one walk.

use super::{ResourceInstance, Run};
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
        let job = async |instance: &ResourceInstance| {
            let (config, ops) = self
                .prepare(instance, &self.provider_of(instance).await?)
                .await?;
            if !config.is_wholly_known() || self.awaits_change(instance) {
                return Ok(instance.unknown().marked(Marks::EPHEMERAL));
            }
            let resource = self
                .engine
                .track(Work::Read, &instance.address, None, ops.open(&config))
                .await?;
            self.engine.relay_warnings(&instance.address, &ops);
            let value = resource.value().clone();
            let address = instance.address.clone();
            self.ephemerals
                .borrow_mut()
                .push(Open { address, resource });
            self.postconditions(instance, value).await
        };
        self.each_instance(block, job).await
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
