//! Shows on the console what a command reports while it runs.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::console::Console;
use super::stopwatch::Stopwatch;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::plan::Event;
use crate::provider::SlowCall;
use crate::report::printable;
use crate::workflow::{Notice, Observer};

pub struct Reporter {
    pub console: Console,
    /// Only under `--timings`.
    pub stopwatch: Option<Stopwatch>,
    /// While this is `Some`, warnings gather here and are not shown.
    pub held: Mutex<Option<Diagnostics>>,
}

impl Reporter {
    pub fn held(&self) -> MutexGuard<'_, Option<Diagnostics>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Observer for Reporter {
    fn warnings(&self, warnings: &[Diagnostic]) {
        match &mut *self.held() {
            Some(held) => held.extend(warnings.iter().cloned()),
            None => self.console.diagnostics(warnings),
        }
    }

    fn notice(&self, notice: Notice) {
        self.console.tell(&(sentence(notice) + "\n"));
    }

    fn event(&self, event: Event) {
        if let Some(stopwatch) = &self.stopwatch {
            stopwatch.event(&event);
        }
        self.console.progress.event(event);
    }

    fn slow_call(&self, call: &SlowCall) {
        self.console.progress.slow_call(call);
    }

    fn phase_ended(&self, name: &'static str) {
        if let Some(stopwatch) = &self.stopwatch {
            stopwatch.lap(name);
        }
    }
}

fn sentence(notice: Notice) -> String {
    let name = |file: &Path| printable(&file.display().to_string()).to_string();
    match notice {
        Notice::Downloading(package) => format!("Downloading {}", printable(package)),
        Notice::StateCopied { from, to } => {
            format!("Copied the state from {from} to {to}. Remove the old one once nobody uses it.")
        }
        Notice::ConfigurationWritten {
            files,
            objects,
            placeholders,
        } => {
            let objects = match objects {
                1 => "1 object".to_owned(),
                count => format!("{count} objects"),
            };
            let placeholders = match placeholders {
                0 => String::new(),
                1 => " 1 value is a placeholder; a comment says why.".to_owned(),
                count => format!(" {count} values are placeholders; comments say why."),
            };
            let files: Vec<_> = files.iter().map(|file| name(file)).collect();
            format!("Wrote {}, for {objects}.{placeholders}", files.join(", "))
        }
        Notice::NothingToGenerate(None) => {
            "No import lacks a block, so no file was written.".into()
        }
        Notice::NothingToGenerate(Some(file)) => {
            format!(
                "No import lacks a block, so {} was not written.",
                name(file)
            )
        }
        Notice::MatchesWritten(file) => format!(
            "Wrote {}. Review it, then run: reconcile import",
            name(file)
        ),
        Notice::RootChecked { name, done, roots } => {
            format!("Done with {} ({done} of {roots}).", printable(name))
        }
        Notice::Listing { waiting, types } => {
            let first: Vec<&str> = waiting.iter().take(3).map(|name| &**name).collect();
            let more = if waiting.len() > first.len() {
                " and others"
            } else {
                ""
            };
            let done = types - waiting.len();
            format!(
                "{done} of {types} types are done. Waiting for {}{more}.",
                printable(&first.join(", "))
            )
        }
        Notice::ImportBlocksWritten(file) => format!(
            "Wrote {}. Review it, then run: reconcile import --generate-config-out=FILE",
            name(file)
        ),
    }
}
