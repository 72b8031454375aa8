//! What a command tells its user while it runs.

use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::plan::Event;
use crate::provider::SlowCall;

/// Hears of a command's progress. It decides nothing, and cannot make the command fail.
pub trait Observer: Send + Sync {
    fn warnings(&self, warnings: &[Diagnostic]);

    fn notice(&self, notice: Notice);

    /// Work on an instance has started or ended.
    fn event(&self, event: Event);

    fn slow_call(&self, call: &SlowCall);

    /// `name` says what the time since the last phase was spent on.
    fn phase_ended(&self, name: &'static str);
}

/// A step that is worth a line of its own.
pub enum Notice<'a> {
    /// A provider or a module, by name.
    Downloading(&'a str),
    StateCopied {
        from: &'a str,
        to: &'a str,
    },
    ConfigurationWritten {
        file: &'a Path,
        objects: usize,
        placeholders: usize,
    },
    /// No import lacks a block, so this file was not written.
    NothingToGenerate(&'a Path),
    ImportBlocksWritten(&'a Path),
}
