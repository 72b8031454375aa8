//! What a command tells its user while it runs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::plan::Event;
use crate::provider::SlowCall;
use crate::value::Name;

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
        files: &'a [PathBuf],
        objects: usize,
        placeholders: usize,
    },
    /// No import lacks a block, so nothing was written. This is the file, if one was named.
    NothingToGenerate(Option<&'a Path>),
    ImportBlocksWritten(&'a Path),
    MatchesWritten(&'a Path),
    /// One of several roots is done.
    RootChecked {
        name: &'a str,
        done: usize,
        roots: usize,
    },
    /// `discover` is still waiting for some of these many types.
    Listing {
        waiting: &'a BTreeSet<Name>,
        types: usize,
    },
}
