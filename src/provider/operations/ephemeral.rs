//! Ephemeral resources, which live from an open call to a close call in one process.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use super::Operations;
use crate::diagnostic::{Diagnostics, Result};
use crate::provider::{Provider, Renewal};
use crate::value::{Marks, Value};

/// Keeps a provider whose renewals are always overdue from being called in a tight loop.
const MIN_RENEWAL_INTERVAL: Duration = Duration::from_millis(250);

/// An open ephemeral resource. It renews itself until it is closed or dropped.
pub struct Ephemeral {
    value: Value,
    closing: oneshot::Sender<()>,
    keeper: JoinHandle<Diagnostics>,
}

impl Ephemeral {
    /// Marked as ephemeral.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// Also reports a renewal that failed in the meantime.
    pub async fn close(self) -> Result<()> {
        drop(self.closing);
        self.keeper.await.unwrap_or_default().or(())
    }
}

impl Operations {
    pub async fn open(&self, config: &Value) -> Result<Ephemeral> {
        let pin = self.connection.pin();
        let without_marks = &config.unmarked_deep();
        let (provider, opened) = self
            .ask("open", &[config], |provider| async move {
                let reply = provider.open(&self.ty, without_marks).await?;
                Ok(reply.map(|opened| (provider, opened)))
            })
            .await?;
        let value = self
            .marked_like(&opened.value, &[config])
            .marked(Marks::EPHEMERAL);
        let (closing, closed) = oneshot::channel();
        let (operations, secrets) = (self.clone(), [config.clone(), value.clone()]);
        let keeper = tokio::spawn(async move {
            let _pin = pin;
            operations
                .keep_open(provider, opened.renewal, secrets, closed)
                .await
        });
        let value = self.complete(value)?;
        Ok(Ephemeral {
            value,
            closing,
            keeper,
        })
    }

    /// These calls go straight to the process that opened the resource. They wait for no permit,
    /// since a lease can run out meanwhile, and they are made even after an interrupt.
    async fn keep_open(
        &self,
        provider: Arc<dyn Provider>,
        mut renewal: Renewal,
        [config, value]: [Value; 2],
        mut closed: oneshot::Receiver<()>,
    ) -> Diagnostics {
        let mut errors = Diagnostics::default();
        loop {
            let wait = renewal
                .due
                .take()
                .map(|due| due.duration_since(SystemTime::now()).unwrap_or_default());
            tokio::select! {
                _ = &mut closed => break,
                () = tokio::time::sleep(wait.unwrap_or_default().max(MIN_RENEWAL_INTERVAL)), if wait.is_some() => {}
            }
            let call = self.call("renew", &[&config, &value]);
            let answer = provider.renew(&self.ty, &renewal.private).await;
            renewal = errors
                .absorb(self.conclude(&call, answer))
                .unwrap_or(renewal);
        }
        let call = self.call("close", &[&config, &value]);
        errors.absorb(self.conclude(&call, provider.close(&self.ty, &renewal.private).await));
        errors
    }
}
