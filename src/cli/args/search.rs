//! The flags of the commands that look for live objects.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::values;
use crate::workflow::{AdoptionOptions, SearchOptions};

#[derive(Args)]
pub struct SearchArgs {
    /// Leave out the objects of this state file or project folder (repeatable)
    #[arg(long, value_name = "FILE|DIR")]
    exclude_state: Vec<PathBuf>,
    /// Give up on a look-up after this long
    #[arg(long, value_name = "DURATION", default_value = "5m", value_parser = values::duration)]
    timeout: Duration,
}

impl SearchArgs {
    pub fn options(self) -> SearchOptions {
        SearchOptions {
            exclude_state: self.exclude_state,
            timeout: self.timeout,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Matching options")]
#[command(group = clap::ArgGroup::new("search").args(["exclude_state", "timeout"]).multiple(true).requires("matching"))]
pub struct MatchArgs {
    /// Find the live object of each instance that is not in state, and adopt it
    #[arg(long = "match", conflicts_with = "adopt_existing")]
    matching: bool,
    #[command(flatten)]
    search: SearchArgs,
}

impl MatchArgs {
    pub fn added_to(self, options: AdoptionOptions) -> AdoptionOptions {
        AdoptionOptions {
            matching: self.matching.then(|| self.search.options()),
            ..options
        }
    }
}
