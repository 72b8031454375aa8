//! Gathers what `--timings` shows of our own side of a run.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::address::Instance;
use crate::plan::Event;
use crate::platform;
use crate::report::OwnTimings;

const SLOWEST_SHOWN: usize = 5;

pub struct Stopwatch {
    start: Instant,
    times: Mutex<Times>,
}

#[derive(Default)]
struct Times {
    phases: Vec<(&'static str, Duration)>,
    resources: HashMap<Instance, Duration>,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self {
            start: Instant::now(),
            times: Mutex::default(),
        }
    }

    fn times(&self) -> MutexGuard<'_, Times> {
        self.times.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Names the time since the last phase ended.
    pub fn lap(&self, phase: &'static str) {
        let phases = &mut self.times().phases;
        let before: Duration = phases.iter().map(|(_, length)| *length).sum();
        phases.push((phase, self.start.elapsed().saturating_sub(before)));
    }

    pub fn event(&self, event: &Event) {
        if let Event::Finished {
            address, elapsed, ..
        } = event
        {
            *self.times().resources.entry(address.clone()).or_default() += *elapsed;
        }
    }

    pub fn stop(&self) -> OwnTimings {
        self.lap("report and finish");
        let Times { phases, resources } = std::mem::take(&mut *self.times());
        let mut slowest: Vec<_> = resources.into_iter().collect();
        slowest.sort_by_key(|(_, time)| std::cmp::Reverse(*time));
        slowest.truncate(SLOWEST_SHOWN);
        OwnTimings {
            cpu: platform::usage::cpu_time(),
            phases,
            slowest,
        }
    }
}
