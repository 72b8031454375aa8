//! Gathers what `--timings` shows of our own side of a run.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::address::Instance;
use crate::plan::Event;
use crate::platform;
use crate::report::OwnTimings;

const SLOWEST_SHOWN: usize = 5;

pub struct Stopwatch {
    start: Instant,
    phases: RefCell<Vec<(&'static str, Duration)>>,
    resources: RefCell<HashMap<Instance, Duration>>,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self {
            start: Instant::now(),
            phases: RefCell::default(),
            resources: RefCell::default(),
        }
    }

    /// Names the time since the last phase ended.
    pub fn lap(&self, phase: &'static str) {
        let mut phases = self.phases.borrow_mut();
        let before: Duration = phases.iter().map(|(_, length)| *length).sum();
        phases.push((phase, self.start.elapsed().saturating_sub(before)));
    }

    pub fn event(&self, event: &Event) {
        if let Event::Finished {
            address, elapsed, ..
        } = event
        {
            *self
                .resources
                .borrow_mut()
                .entry(address.clone())
                .or_default() += *elapsed;
        }
    }

    pub fn stop(&self) -> OwnTimings {
        self.lap("report and finish");
        let mut slowest: Vec<_> = self.resources.take().into_iter().collect();
        slowest.sort_by_key(|(_, time)| std::cmp::Reverse(*time));
        slowest.truncate(SLOWEST_SHOWN);
        OwnTimings {
            cpu: platform::usage::cpu_time(),
            phases: self.phases.take(),
            slowest,
        }
    }
}
