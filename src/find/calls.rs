//! Limits how long a search waits for a provider.

use std::time::Duration;

use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use crate::diagnostic::{Diagnostic, Result};

pub struct Calls {
    /// How long one call may take.
    timeout: Duration,
    /// More calls at once would spend their time waiting for a turn with the provider.
    turns: Semaphore,
    interrupt: CancellationToken,
}

impl Calls {
    pub fn new(timeout: Duration, parallelism: usize, interrupt: CancellationToken) -> Self {
        Self {
            timeout,
            turns: Semaphore::new(parallelism),
            interrupt,
        }
    }

    /// Makes a read-only call. It is given up when it takes too long, or when the user interrupts.
    pub(super) async fn make<T>(&self, call: impl Future<Output = Result<T>>) -> Result<T> {
        let in_time = async {
            let _turn = self.turns.acquire().await;
            tokio::time::timeout(self.timeout, Box::pin(call)).await
        };
        match self.interrupt.run_until_cancelled(in_time).await {
            Some(Ok(answer)) => answer,
            Some(Err(_)) => {
                let error = Diagnostic::error(format!("No answer came within {:?}", self.timeout));
                Err(error.help("Allow more time with --timeout.").into())
            }
            None => Err(Diagnostic::interrupted().into()),
        }
    }
}
