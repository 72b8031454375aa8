//! `show FILE`: open a saved plan or a state file.

use std::path::Path;

use super::Root;
use super::backend::warn_of_calls_in_flight;
use crate::diagnostic::{Diagnostic, Result};
use crate::plan::saved::{self, Saved};
use crate::platform::file;
use crate::state::{self, State};

pub enum Shown {
    Plan(Box<Saved>),
    State(Box<State>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expected {
    Plan,
    PlanOrState,
}

pub fn show_file(root: &Root, path: &Path, expected: Expected) -> Result<Shown> {
    let path = root.dir.resolve(path);
    let name = path.display().to_string();
    let bytes = file::read(&path, saved::MAX_BYTES).map_err(|error| {
        Diagnostic::error(format!("Cannot read {name}"))
            .detail(error)
            .help("Name a plan saved by `reconcile plan --out FILE`, or a state file.")
    })?;
    // An empty file would pass for an empty state, but is more likely a lost plan.
    if expected == Expected::Plan || bytes.is_empty() || saved::is_plan(&bytes) {
        return Ok(Shown::Plan(saved::decode(&name, &bytes)?.into()));
    }
    let snapshot = state::parse_file(&name, &bytes)?;
    Ok(Shown::State(warn_of_calls_in_flight(root, snapshot).into()))
}
