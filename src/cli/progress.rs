//! Shows what the engine is doing. Calls that change something each get a line; reads, of which
//! there may be a hundred thousand, are only counted.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::inert::Inert;
use crate::plan::{Event, Work};
use crate::report::{Call, Message};

const TICK: Duration = Duration::from_millis(100);

/// Work that is over sooner than this gets no live display, which would only flicker.
const LIVE_AFTER: Duration = Duration::from_millis(500);

/// Pipelines stop a job that has been silent for some minutes.
const HEARTBEAT: Duration = Duration::from_secs(10);

/// The live display names this many of the calls that have been running longest.
const SLOWEST_SHOWN: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// On stderr, which is a terminal.
    Live,
    /// On stderr, for a log.
    Lines,
    /// On stdout, as `apply --json`.
    Json,
}

/// Cheap to clone. Its clock stops when the last clone is dropped.
#[derive(Clone)]
pub struct Progress(Arc<Mutex<Display>>);

impl Progress {
    pub fn start(mode: Mode) -> Self {
        let display = Arc::new(Mutex::new(Display {
            mode,
            tracker: Tracker::default(),
            bar: None,
        }));
        // A thread, so that heartbeats go on while the engine's own is busy.
        let weak = Arc::downgrade(&display);
        std::thread::spawn(move || tick_while_alive(&weak));
        Self(display)
    }

    pub fn event(&self, event: Event) {
        let Display { mode, tracker, bar } = &mut *lock(&self.0);
        tracker.record(event, Instant::now(), &mut |message| {
            // The live display already shows what has started.
            if !matches!((*mode, message), (Mode::Live, Message::Started(_))) {
                show(*mode, bar.as_ref(), message);
            }
        });
    }

    /// Ends a phase and clears its display. To be called before anything else is printed.
    pub fn finish(&self) {
        let mut display = lock(&self.0);
        display.tracker = Tracker::default();
        if let Some(bar) = display.bar.take() {
            bar.finish_and_clear();
        }
    }
}

struct Display {
    mode: Mode,
    tracker: Tracker,
    bar: Option<ProgressBar>,
}

fn lock(display: &Mutex<Display>) -> MutexGuard<'_, Display> {
    display.lock().unwrap_or_else(PoisonError::into_inner)
}

fn tick_while_alive(display: &Weak<Mutex<Display>>) {
    while let Some(display) = display.upgrade() {
        lock(&display).tick(Instant::now());
        drop(display);
        std::thread::sleep(TICK);
    }
}

impl Display {
    fn tick(&mut self, now: Instant) {
        if self.mode == Mode::Live {
            return self.draw(now);
        }
        let mode = self.mode;
        let count = self
            .tracker
            .heartbeat(now, &mut |beat| show(mode, None, beat));
        if let Some(count) = count {
            write_line(io::stderr(), count);
        }
    }

    fn draw(&mut self, now: Instant) {
        if self
            .tracker
            .began
            .is_none_or(|began| now - began < LIVE_AFTER)
        {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {msg}");
            ProgressBar::new_spinner().with_style(style.unwrap_or(ProgressStyle::default_spinner()))
        });
        bar.set_message(self.tracker.overview(now));
        bar.tick();
    }
}

fn show(mode: Mode, bar: Option<&ProgressBar>, message: Message) {
    match (mode, bar) {
        (Mode::Json, _) => write_line(Inert(io::stdout()), message.json(jiff::Timestamp::now())),
        (_, Some(bar)) => bar.suspend(|| write_line(io::stderr(), message.text())),
        (_, None) => write_line(io::stderr(), message.text()),
    }
}

/// A reader that has gone away must not stop an apply halfway, so errors are dropped.
fn write_line(mut out: impl Write, line: String) {
    let _ = out.write_all((line + "\n").as_bytes());
}

/// One phase of work: planning, or applying.
#[derive(Default)]
struct Tracker {
    began: Option<Instant>,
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
    fn record(&mut self, event: Event, now: Instant, say: &mut dyn FnMut(Message)) {
        self.began.get_or_insert(now);
        match event {
            Event::Applying { calls } => self.expected = Some(calls),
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

    /// Tells of each slow change, and gives the count when that is due too.
    fn heartbeat(&mut self, now: Instant, say: &mut dyn FnMut(Message)) -> Option<String> {
        for (call, running) in &mut self.running {
            let elapsed = now - running.since;
            if changes_something(call.work) && beat(&mut running.beats, elapsed) {
                say(Message::Running(call, elapsed));
            }
        }
        beat(&mut self.beats, now - self.began?).then(|| self.count(now))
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

    fn overview(&self, now: Instant) -> String {
        let running = self
            .running
            .iter()
            .map(|(call, running)| (now - running.since, call));
        let mut slow: Vec<_> = running.filter(|(time, _)| time.as_secs() >= 1).collect();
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
            (1, Some(finished("a.read", Work::Refresh, true))),
            (10, None),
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
        a.slow: creating
        a.bad: deleting
        a.bad: failed to delete after 1m05s
        a.slow: still creating after 10s
        Applying: 1 of 2 done (22s)
        a.slow: created in 1m05s
        ");
    }
}
