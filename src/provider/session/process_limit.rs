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
/// may be waiting for the very session that needs the process permit.
const GRACE: Duration = Duration::from_millis(300);

const SEARCH_INTERVAL: Duration = Duration::from_millis(50);

pub(in crate::provider) struct ProcessLimit {
    free: Arc<Semaphore>,
    sessions_with_permits: Mutex<Vec<Weak<Inner>>>,
}

impl Default for ProcessLimit {
    fn default() -> Self {
        Self {
            free: Arc::new(Semaphore::new(MAX_PROCESSES)),
            sessions_with_permits: Mutex::default(),
        }
    }
}

impl ProcessLimit {
    /// Waits for a process permit, stopping idle processes to free one.
    pub(super) async fn take(&self, session: &Arc<Inner>) -> Option<OwnedSemaphorePermit> {
        let mut turn = pin!(self.free.clone().acquire_owned());
        let process_permit = loop {
            if self.free.available_permits() == 0 {
                self.stop_one_idle();
            }
            if let Ok(process_permit) = tokio::time::timeout(SEARCH_INTERVAL, &mut turn).await {
                break process_permit.ok();
            }
        };
        let session = Arc::downgrade(session);
        let mut sessions_with_permits = lock(&self.sessions_with_permits);
        sessions_with_permits.retain(|other| other.strong_count() > 0 && !other.ptr_eq(&session));
        sessions_with_permits.push(session);
        process_permit
    }

    fn stop_one_idle(&self) {
        // Held throughout, so that only one thread at a time locks several sessions.
        let sessions_with_permits = lock(&self.sessions_with_permits);
        let sessions: Vec<_> = sessions_with_permits
            .iter()
            .filter_map(Weak::upgrade)
            .collect();
        let mut usages: Vec<_> = sessions
            .iter()
            .map(|session| lock(&session.usage))
            .collect();
        for usage in usages.iter().filter(|usage| usage.has(Use::Pin)) {
            // It cannot be stopped and may outlast everything else, so it must not count.
            usage
                .host
                .iter()
                .for_each(|host| host.set_process_permit(None));
        }
        let idle = usages.iter_mut().filter(|usage| usage.is_idle());
        if let Some(usage) = idle.min_by_key(|usage| (usage.has(Use::Connection), usage.last_used))
        {
            usage.host = None;
        }
    }
}

impl Usage {
    fn is_idle(&self) -> bool {
        let spared = self.has(Use::Connection) && self.last_used.elapsed() < GRACE;
        self.host.is_some() && !self.has(Use::Call) && !self.has(Use::Pin) && !spared
    }
}
