//! One running copy of a provider.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use tokio::runtime::Handle;
use tokio::sync::OwnedSemaphorePermit;

use super::Provider;
use super::grpc::Process;
use super::pool::lock;

/// Dropping it ends its process.
pub(super) struct Host {
    pub provider: Arc<dyn Provider>,
    process: Option<Arc<Process>>,
    /// Its place under the limit on processes, which is free again once the process has ended.
    seat: Mutex<Option<OwnedSemaphorePermit>>,
    crashed: AtomicBool,
    /// Some providers only work once they have been asked for their schema.
    pub gave_schema: AtomicBool,
}

impl Host {
    pub fn new(provider: Arc<dyn Provider>, process: Option<Arc<Process>>) -> Self {
        Self {
            provider,
            process,
            seat: Mutex::default(),
            crashed: false.into(),
            gave_schema: false.into(),
        }
    }

    pub fn set_seat(&self, seat: Option<OwnedSemaphorePermit>) {
        *lock(&self.seat) = seat;
    }

    pub fn is_alive(&self) -> bool {
        !self.crashed.load(Ordering::Relaxed)
            && !self
                .process
                .as_ref()
                .is_some_and(|process| process.has_ended())
    }

    pub fn note_crash(&self) {
        self.crashed.store(true, Ordering::Relaxed);
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let Some(process) = self.process.take() else {
            return;
        };
        let seat = lock(&self.seat).take();
        match Handle::try_current() {
            Ok(runtime) => drop(runtime.spawn(async move {
                process.shut_down().await;
                drop(seat);
            })),
            Err(_) => process.kill(),
        }
    }
}
