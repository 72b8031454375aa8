//! The limit on how many processes one provider has at a time.

use std::pin::pin;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Inner, Usage, Use};
use crate::provider::pool::lock;

/// Twenty aliases of a large provider would otherwise take gigabytes.
const MAX_PROCESSES: usize = 8;

/// How long a process with a connection but no call is spared. Its holder may be about to call, or
/// may be waiting for the very session that needs the seat.
const GRACE: Duration = Duration::from_millis(300);

const SEARCH_INTERVAL: Duration = Duration::from_millis(50);

pub(in crate::provider) struct Seats {
    free: Arc<Semaphore>,
    occupants: Mutex<Vec<Weak<Inner>>>,
}

impl Default for Seats {
    fn default() -> Self {
        Self {
            free: Arc::new(Semaphore::new(MAX_PROCESSES)),
            occupants: Mutex::default(),
        }
    }
}

impl Seats {
    /// Waits for a seat, stopping idle processes to free one.
    pub(super) async fn take(&self, session: &Arc<Inner>) -> Option<OwnedSemaphorePermit> {
        let mut turn = pin!(self.free.clone().acquire_owned());
        let seat = loop {
            if self.free.available_permits() == 0 {
                self.vacate_one();
            }
            if let Ok(seat) = tokio::time::timeout(SEARCH_INTERVAL, &mut turn).await {
                break seat.ok();
            }
        };
        let session = Arc::downgrade(session);
        let mut occupants = lock(&self.occupants);
        occupants.retain(|other| other.strong_count() > 0 && !other.ptr_eq(&session));
        occupants.push(session);
        seat
    }

    fn vacate_one(&self) {
        // Held throughout, so that only one thread at a time locks several sessions.
        let occupants = lock(&self.occupants);
        let sessions: Vec<_> = occupants.iter().filter_map(Weak::upgrade).collect();
        let mut usages: Vec<_> = sessions
            .iter()
            .map(|session| lock(&session.usage))
            .collect();
        for usage in usages.iter().filter(|usage| usage.has(Use::Pin)) {
            // It cannot be stopped and may outlast everything else, so it must not count.
            usage.host.iter().for_each(|host| host.set_seat(None));
        }
        let idle = usages.iter_mut().filter(|usage| usage.is_idle());
        if let Some(usage) = idle.min_by_key(|usage| (usage.has(Use::Connection), usage.last_used))
        {
            usage.host = None;
        }
    }
}

impl Usage {
    fn has(&self, kind: Use) -> bool {
        self.claims[kind as usize] > 0
    }

    fn is_idle(&self) -> bool {
        let spared = self.has(Use::Connection) && self.last_used.elapsed() < GRACE;
        self.host.is_some() && !self.has(Use::Call) && !self.has(Use::Pin) && !spared
    }
}
