//! Replacing a process that has grown by a new one with the same configuration.
//!
//! Providers use mutexes to keep conflicting calls apart, and those work only within one process. The
//! change is therefore made while no call is in flight: new calls are held back, and those that have
//! begun end on the old process. Whatever goes wrong, the old process stays in use.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;

use super::{Inner, Usage, Use};
use crate::diagnostic::{Diagnostic, Result};
use crate::provider::host::Host;
use crate::provider::pool::lock;

/// For configuring the new process, which might wait for a lock that the old one holds.
const PREPARE_TIMEOUT: Duration = Duration::from_secs(60);

impl Inner {
    /// The caller must not hold [`Inner::in_flight`]. It may hold a permit for a call, because
    /// nothing here waits for a permit of either kind.
    pub(super) async fn replace_if_grown(self: &Arc<Self>) {
        let Some(old) = lock(&self.usage).replaceable().cloned() else {
            return;
        };
        let Some(drain_timeout) = lock(&old.growth).begin_attempt() else {
            return;
        };
        // Boxed, so that the future of every call need not have room for a launch.
        let replacing = Box::pin(self.replace(&old, drain_timeout));
        let halted = &self.source.pool.halted;
        if let Some(Err(errors)) = halted.run_until_cancelled(replacing).await
            && !halted.is_cancelled()
        {
            lock(&old.growth).give_up();
            tracing::warn!(
                "the process of {} has grown and stays in use, since a new one failed: {errors}",
                self.source.address
            );
        }
    }

    async fn replace(self: &Arc<Self>, old: &Arc<Host>, drain_timeout: Duration) -> Result<()> {
        // An apply call may be waiting for an object that a call which is held back would create, so
        // this wait must end.
        let Ok(_drained) = timeout(drain_timeout, self.in_flight.write()).await else {
            return Ok(());
        };
        // An ephemeral resource may have been opened during the wait. From here on, a call that opens
        // one is held back, and will go to the new process.
        let is_old = |host: &Arc<Host>| Arc::ptr_eq(host, old);
        if !lock(&self.usage).replaceable().is_some_and(is_old) {
            return Ok(());
        }
        let new = self.source.new_host().await?;
        let prepared = timeout(PREPARE_TIMEOUT, self.prepare(&new)).await;
        prepared.map_err(|_| {
            let seconds = PREPARE_TIMEOUT.as_secs();
            Diagnostic::error(format!("It was not configured within {seconds} seconds"))
        })??;
        // Meanwhile the session may have been closed, or the old process may have died.
        if let Some(host) = lock(&self.usage).host.as_mut().filter(|host| is_old(host)) {
            new.set_process_permit(old.take_process_permit());
            *host = new;
            tracing::debug!("replaced the grown process of {}", self.source.address);
        }
        Ok(())
    }
}

impl Usage {
    fn replaceable(&self) -> Option<&Arc<Host>> {
        self.host.as_ref().filter(|_| !self.has(Use::Pin))
    }
}
