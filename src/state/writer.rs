//! Conditional writes, which keep a request that arrives late from replacing a newer state.

use std::sync::atomic::{AtomicBool, Ordering};

use bytes::Bytes;

use super::Store;
use super::backend::{Condition, HeldLock, StoredBytes, WriteOutcome};
use crate::diagnostic::{Diagnostic, Result};

/// How often one state is sent while earlier writes of this run keep arriving ahead of it.
const MAX_SENDS: usize = 10;

#[derive(Default)]
pub(super) struct Writer {
    /// The backend refused a condition that held, and took the same write without it.
    lacks_conditions: AtomicBool,
}

impl Writer {
    /// Writes `text` in place of `previous`, and of nothing else where the backend can see to that.
    ///
    /// A refused condition has four causes, and reading the state again tells them apart. The
    /// request may have been the repeat of one that worked but whose answer was lost. The backend
    /// may not support conditions. An earlier write of this run may have arrived late. Or another
    /// run has written. `accept` is to fail for the last of these.
    pub async fn write(
        &self,
        store: &Store,
        hold: &dyn HeldLock,
        text: &Bytes,
        mut previous: StoredBytes,
        mut accept: impl FnMut(&StoredBytes) -> Result<()>,
    ) -> Result<()> {
        let error = Diagnostic::error(format!("Cannot write {}", store.name()));
        let limit = store.backend.max_bytes();
        if text.len() as u64 > limit {
            let detail = format!("It would be larger than the limit of {} MiB.", limit >> 20);
            return Err(error.detail(detail).help("Split the project.").into());
        }
        let mut unconditional = self.lacks_conditions.load(Ordering::Relaxed);
        for _ in 0..MAX_SENDS {
            if unconditional {
                previous.condition = Condition::Always;
            }
            if let WriteOutcome::Done = hold.write(text.clone(), &previous).await? {
                self.lacks_conditions
                    .store(unconditional, Ordering::Relaxed);
                return Ok(());
            }
            let found = store.backend.read().await?;
            if found.bytes == *text {
                return Ok(());
            } else if found.bytes == previous.bytes && found.condition == previous.condition {
                tracing::info!("the backend refuses conditional writes, so none is used");
                unconditional = true;
            } else {
                accept(&found)?;
            }
            previous = found;
        }
        let detail = "It changed each time that this run tried to write it.";
        Err(error
            .detail(detail)
            .help("Check the backend, and run again.")
            .into())
    }
}
