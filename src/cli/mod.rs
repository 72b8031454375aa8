//! Arguments, environment, prompts, progress, signals and exit codes.

pub mod progress;
