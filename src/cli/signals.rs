//! The first interrupt winds the run down; the second ends it.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::RwLock;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use super::console::Console;
use crate::platform::signals::{Interrupt, Interrupts};
use crate::provider::Pool;

/// The process ends this long after the second interrupt at the latest.
pub const EXIT_DEADLINE: Duration = Duration::from_secs(2);

#[derive(Clone, Default)]
pub struct Signals {
    /// Cancelled by the first interrupt.
    pub first: CancellationToken,
    second: CancellationToken,
    /// The exit waits for the readers of this lock.
    exit: Arc<RwLock<()>>,
}

impl Signals {
    pub fn watch(console: Console, pool: Pool) -> std::io::Result<Self> {
        let signals = Self::default();
        tokio::spawn(signals.clone().react(Interrupts::listen()?, console, pool));
        Ok(signals)
    }

    /// Runs `job`. If a second interrupt comes meanwhile, `clean_up` runs before the process ends.
    pub async fn with_clean_up<T>(
        &self,
        job: impl Future<Output = T>,
        clean_up: impl Future<Output = ()>,
    ) -> T {
        let delay = self.exit.read().await;
        let exiting = async {
            self.second.cancelled().await;
            clean_up.await;
            drop(delay);
            std::future::pending().await
        };
        tokio::select! {
            result = job => result,
            never = exiting => never,
        }
    }

    async fn react(self, mut interrupts: Interrupts, console: Console, pool: Pool) {
        interrupts.next().await;
        self.first.cancel();
        pool.interrupt();
        tell(
            &console,
            "\nInterrupted: starting nothing new, and saving what was done. Interrupt again to exit at once.\n",
        );
        while interrupts.next().await == Interrupt::HangUp {}
        self.second.cancel();
        let last_steps = async {
            let _cleaned_up = self.exit.write().await;
            // The journal has every call that is in flight, and providers die with us.
            tell(
                &console,
                "Exiting. The next command will tell what was in flight.\n",
            )
            .await
        };
        // The process ends whether they are done or not.
        let _ = tokio::time::timeout(EXIT_DEADLINE, last_steps).await;
        std::process::exit(1);
    }
}

/// Writing blocks while nobody reads, so it is kept off the thread that also writes checkpoints.
fn tell(console: &Console, text: &'static str) -> JoinHandle<()> {
    let console = console.clone();
    tokio::task::spawn_blocking(move || console.tell(text))
}
