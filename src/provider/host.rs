//! One running copy of a provider.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use tokio::runtime::Handle;
use tokio::sync::OwnedSemaphorePermit;

use super::Provider;
use super::growth::Growth;
use super::grpc::Process;
use super::pool::lock;

/// Dropping it ends its process.
pub(super) struct Host {
    pub provider: Arc<dyn Provider>,
    process: Option<Arc<Process>>,
    /// Its place under the limit on processes, which is free again once the process has ended.
    process_permit: Mutex<Option<OwnedSemaphorePermit>>,
    crashed: AtomicBool,
    /// Some providers only work once they have been asked for their schema.
    pub gave_schema: AtomicBool,
    pub growth: Mutex<Growth>,
}

impl Host {
    pub fn new(provider: Arc<dyn Provider>, process: Option<Arc<Process>>) -> Self {
        Self {
            provider,
            process,
            process_permit: Mutex::default(),
            crashed: false.into(),
            gave_schema: false.into(),
            growth: Mutex::default(),
        }
    }

    pub fn set_process_permit(&self, process_permit: Option<OwnedSemaphorePermit>) {
        *lock(&self.process_permit) = process_permit;
    }

    pub fn take_process_permit(&self) -> Option<OwnedSemaphorePermit> {
        lock(&self.process_permit).take()
    }

    pub fn count_call(&self) {
        lock(&self.growth).count_call(|| self.provider.resident_bytes());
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
        let process_permit = self.take_process_permit();
        match Handle::try_current() {
            Ok(runtime) => drop(runtime.spawn(async move {
                process.shut_down().await;
                drop(process_permit);
            })),
            Err(_) => process.kill(),
        }
    }
}
