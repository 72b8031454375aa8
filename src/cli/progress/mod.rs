//! Shows what the engine is doing. Calls that change something each get a line; reads, of which
//! there may be a hundred thousand, are only counted.

mod tracker;

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::inert::Inert;
use crate::plan::Event;
use crate::provider::SlowCall;
use crate::report::Message;
use tracker::Tracker;

const TICK: Duration = Duration::from_millis(100);

/// Work that is over sooner than this gets no live display, which would only flicker.
const LIVE_AFTER: Duration = Duration::from_millis(500);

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

    pub fn slow_call(&self, call: &SlowCall) {
        let (provider, time) = (call.provider, crate::report::elapsed(call.waited));
        let line = format!("{provider}: still waiting for `{}` after {time}", call.name);
        match &lock(&self.0).bar {
            Some(bar) => bar.suspend(|| write_line(io::stderr(), line)),
            None => write_line(io::stderr(), line),
        }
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
