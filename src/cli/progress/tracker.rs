//! Keeps count of the engine's calls, and decides what there is to say about them.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::plan::{Event, Work};
use crate::report::{Call, Message};

/// Pipelines stop a job that has been silent for some minutes.
const HEARTBEAT: Duration = Duration::from_secs(10);

/// A count names this many of the calls that have been running longest.
const SLOWEST_SHOWN: usize = 5;

/// One phase of work: planning, or applying.
#[derive(Default)]
pub struct Tracker {
    pub began: Option<Instant>,
    running: BTreeMap<Call, Running>,
    /// How many calls applying is to make. `None` while planning.
    expected: Option<usize>,
    applied: usize,
    read: usize,
    planned: usize,
    beats: u32,
}

struct Running {
    since: Instant,
    beats: u32,
}

fn changes_something(work: Work) -> bool {
    matches!(work, Work::Create | Work::Update | Work::Delete)
}

/// Whether another heartbeat is due after `elapsed`, which it then counts.
fn beat(beats: &mut u32, elapsed: Duration) -> bool {
    let due = (elapsed.as_secs() / HEARTBEAT.as_secs()) as u32;
    std::mem::replace(beats, due) < due
}

impl Tracker {
    pub fn record(&mut self, event: Event, now: Instant, say: &mut dyn FnMut(Message)) {
        self.began.get_or_insert(now);
        match event {
            Event::Applying { calls } => self.expected = Some(calls),
            Event::Provisioning { address, step } => say(Message::Provisioning(&address, &step)),
            Event::Started {
                address,
                deposed,
                work,
            } => {
                let call = Call {
                    address,
                    deposed,
                    work,
                };
                if changes_something(work) {
                    say(Message::Started(&call));
                }
                self.running.insert(
                    call,
                    Running {
                        since: now,
                        beats: 0,
                    },
                );
            }
            Event::Finished {
                address,
                deposed,
                work,
                elapsed,
                succeeded,
            } => {
                let call = Call {
                    address,
                    deposed,
                    work,
                };
                self.running.remove(&call);
                match work {
                    Work::Refresh | Work::Import | Work::Read => self.read += 1,
                    Work::Plan => self.planned += 1,
                    Work::Create | Work::Update | Work::Delete => {
                        self.applied += 1;
                        let outcome = if succeeded {
                            Message::Completed
                        } else {
                            Message::Failed
                        };
                        say(outcome(&call, elapsed));
                    }
                }
            }
        }
    }

    /// Tells of each slow change. When the count is due too, gives it with the slowest reads.
    pub fn heartbeat(&mut self, now: Instant, say: &mut dyn FnMut(Message)) -> Option<String> {
        for (call, running) in &mut self.running {
            let elapsed = now - running.since;
            if changes_something(call.work) && beat(&mut running.beats, elapsed) {
                say(Message::Running(call, elapsed));
            }
        }
        let is_stuck = |call: &Call, time| !changes_something(call.work) && time >= HEARTBEAT;
        beat(&mut self.beats, now - self.began?).then(|| self.count_and_slowest(now, is_stuck))
    }

    fn count(&self, now: Instant) -> String {
        let time = crate::report::elapsed(self.began.map_or(Duration::ZERO, |began| now - began));
        match self.expected {
            Some(expected) => format!("Applying: {} of {expected} done ({time})", self.applied),
            None => format!(
                "Planning: {} read, {} planned ({time})",
                self.read, self.planned
            ),
        }
    }

    pub fn overview(&self, now: Instant) -> String {
        self.count_and_slowest(now, |_, time| time.as_secs() >= 1)
    }

    fn count_and_slowest(&self, now: Instant, is_slow: impl Fn(&Call, Duration) -> bool) -> String {
        let running = self
            .running
            .iter()
            .map(|(call, running)| (now - running.since, call));
        let mut slow: Vec<_> = running
            .filter(|(time, call)| is_slow(call, *time))
            .collect();
        if slow.len() > SLOWEST_SHOWN {
            slow.select_nth_unstable_by(SLOWEST_SHOWN, |a, b| b.cmp(a));
            slow.truncate(SLOWEST_SHOWN);
        }
        slow.sort_by(|a, b| b.cmp(a));
        let lines = slow
            .iter()
            .map(|(time, call)| Message::Running(call, *time).text());
        lines.fold(self.count(now), |text, line| text + "\n  " + &line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_get_lines_and_heartbeats_and_reads_a_count() {
        let started = |name: &str, work| Event::Started {
            address: name.parse().unwrap(),
            deposed: None,
            work,
        };
        let finished = |name: &str, work, succeeded| Event::Finished {
            address: name.parse().unwrap(),
            deposed: None,
            work,
            elapsed: Duration::from_secs(65),
            succeeded,
        };
        let script = [
            (0, Some(started("a.read", Work::Refresh))),
            (0, Some(started("a.stuck", Work::Import))),
            (1, Some(finished("a.read", Work::Refresh, true))),
            (10, None),
            (11, Some(finished("a.stuck", Work::Import, true))),
            (11, Some(Event::Applying { calls: 2 })),
            (12, Some(started("a.slow", Work::Create))),
            (13, Some(started("a.bad", Work::Delete))),
            (14, Some(finished("a.bad", Work::Delete, false))),
            (22, None),
            (23, None),
            (24, Some(finished("a.slow", Work::Create, true))),
        ];
        let (start, mut tracker, mut lines) = (Instant::now(), Tracker::default(), Vec::new());
        for (second, event) in script {
            let now = start + Duration::from_secs(second);
            let mut say = |message: Message| lines.push(message.text());
            match event {
                Some(event) => tracker.record(event, now, &mut say),
                None => {
                    let count = tracker.heartbeat(now, &mut say);
                    lines.extend(count);
                }
            }
        }
        insta::assert_snapshot!(lines.join("\n"), @r"
        Planning: 1 read, 0 planned (10s)
          a.stuck: still importing after 10s
        a.slow: creating
        a.bad: deleting
        a.bad: failed to delete after 1m05s
        a.slow: still creating after 10s
        Applying: 1 of 2 done (22s)
        a.slow: created in 1m05s
        ");
    }
}
