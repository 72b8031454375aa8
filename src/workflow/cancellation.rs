//! The two steps in which a run is ended early: winding down, and exiting.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{RwLock, RwLockWriteGuard};
use tokio_util::sync::CancellationToken;

use crate::diagnostic::{Diagnostic, Result};

/// How long a run may count on after [`Cancellation::prepare_exit`] was called.
pub const EXIT_DEADLINE: Duration = Duration::from_secs(2);

/// Cheap to clone.
#[derive(Clone, Default)]
pub struct Cancellation {
    /// Once it is cancelled, no new work starts, and what was done is stored.
    pub interrupt: CancellationToken,
    exiting: CancellationToken,
    /// The exit waits for the readers of this lock.
    exit: Arc<RwLock<()>>,
}

impl Cancellation {
    /// Returns once every clean-up has run. No further job starts while the result is held.
    pub async fn prepare_exit(&self) -> RwLockWriteGuard<'_, ()> {
        self.exiting.cancel();
        self.exit.write().await
    }

    /// Gives up on `job` at an interrupt, so it must be one that is safe to drop.
    pub async fn unless_interrupted<T>(&self, job: impl Future<Output = Result<T>>) -> Result<T> {
        let result = self.interrupt.run_until_cancelled(job).await;
        result.unwrap_or_else(|| Err(Diagnostic::interrupted().into()))
    }

    /// Runs `job`. If the process is to exit meanwhile, `clean_up` runs before it does.
    pub(super) async fn with_clean_up<T>(
        &self,
        job: impl Future<Output = T>,
        clean_up: impl Future<Output = ()>,
    ) -> T {
        let delay = self.exit.read().await;
        let exiting = async {
            self.exiting.cancelled().await;
            clean_up.await;
            drop(delay);
            std::future::pending().await
        };
        tokio::select! {
            result = job => result,
            never = exiting => never,
        }
    }
}
