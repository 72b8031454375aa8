//! Deciding when a provider's process has grown enough to be replaced.
//!
//! Some providers keep a little memory for every call until they exit, so thousands of resources
//! take gigabytes. Others are large for good reason, and would be as large again after a restart.
//! A process is therefore compared with its own size during its first calls.

use std::time::Duration;

const MIB: u64 = 1 << 20;

/// A process below this size is left alone.
const MIN_LIMIT: u64 = 320 * MIB;

/// The calls that show how much memory a process needs for its work. Every process answers at least
/// this many, which bounds the cost of restarts when the growth has another cause.
const BASELINE_CALLS: u64 = 500;

const CALLS_PER_MEASUREMENT: u64 = 50;

const FIRST_DRAIN_TIMEOUT: Duration = Duration::from_secs(2);
const MAX_DRAIN_TIMEOUT: Duration = Duration::from_secs(60);

pub(super) struct Growth {
    calls: u64,
    /// In bytes of resident memory.
    limit: u64,
    /// The last measurement, if it was over the limit and nothing has been done about it.
    excessive_size: Option<u64>,
    drain_timeout: Duration,
}

impl Default for Growth {
    fn default() -> Self {
        Self {
            calls: 0,
            limit: MIN_LIMIT,
            excessive_size: None,
            drain_timeout: FIRST_DRAIN_TIMEOUT,
        }
    }
}

impl Growth {
    /// Counts a call that has ended. `measure` gives the process's resident bytes.
    pub fn count_call(&mut self, measure: impl FnOnce() -> Option<u64>) {
        self.calls += 1;
        if !self.calls.is_multiple_of(CALLS_PER_MEASUREMENT) {
            return;
        }
        let Some(size) = measure() else {
            return;
        };
        if self.calls <= BASELINE_CALLS {
            self.limit = self.limit.max(size.saturating_mul(2));
        }
        self.excessive_size = (size > self.limit).then_some(size);
    }

    /// If the process is due to be replaced, says how long to wait for its calls in flight.
    ///
    /// That wait holds up all other calls, and is in vain beside a call that takes minutes. The next
    /// attempt therefore comes only after further growth by a quarter, and waits twice as long.
    pub fn begin_attempt(&mut self) -> Option<Duration> {
        let size = self.excessive_size.take()?;
        self.limit = size.saturating_add(size / 4);
        let drain_timeout = self.drain_timeout;
        self.drain_timeout = MAX_DRAIN_TIMEOUT.min(drain_timeout * 2);
        Some(drain_timeout)
    }

    /// Makes no further attempt to replace this process.
    pub fn give_up(&mut self) {
        self.limit = u64::MAX;
        self.excessive_size = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The call after which each attempt is made, and its timeout in seconds, if none succeeds.
    fn attempts(calls: u64, mebibytes_after: impl Fn(u64) -> u64) -> Vec<(u64, u64)> {
        let mut growth = Growth::default();
        let attempt = |call| {
            growth.count_call(|| Some(mebibytes_after(call) * MIB));
            Some((call, growth.begin_attempt()?.as_secs()))
        };
        (1..=calls).filter_map(attempt).collect()
    }

    #[test]
    fn attempts_become_rarer_and_wait_longer() {
        assert_eq!(
            attempts(15_000, |call| call / 10),
            [
                (3250, 2),
                (4100, 4),
                (5150, 8),
                (6450, 16),
                (8100, 32),
                (10_150, 60),
                (12_700, 60)
            ]
        );
    }

    #[test]
    fn a_process_that_needs_much_memory_is_left_alone_until_it_has_doubled() {
        assert_eq!(attempts(10_000, |_| 2000), []);
        let collects_garbage = |call| 400 + call % 400 * 2;
        assert_eq!(attempts(10_000, collects_garbage), []);
        assert_eq!(attempts(12_000, |call| 950 + call / 10), [(10_550, 2)]);
    }
}
