//! The command line, and the groups of flags that several commands share.

mod dashes;
mod environment;
mod search;
#[cfg(test)]
mod tests;
mod tips;
mod values;
mod variables;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgAction, Args, CommandFactory, Parser};

use super::commands::Command;
use crate::address::Instance;
use crate::adopt::Policy;
use crate::report::Detail;
use crate::value::Path;
use crate::workflow::{AdoptionOptions, Depth, ProjectOptions};

pub use search::{MatchArgs, SearchArgs};
pub use values::address;
pub use variables::Variables;

/// Adopts existing infrastructure into Terraform configuration, with no phantom changes and
/// nothing hidden
#[derive(Parser)]
#[command(
    name = "reconcile",
    version,
    max_term_width = 100,
    args_override_self = true,
    after_help = "Example:\n  reconcile plan     # preview what the import blocks would adopt\n  reconcile import   # adopt it, changing nothing remote"
)]
pub struct Cli {
    #[command(flatten)]
    pub global: Global,
    #[command(subcommand)]
    pub command: Command,
}

impl Cli {
    pub fn from_process() -> Result<Self, clap::Error> {
        Self::read(std::env::args_os().collect(), |name| {
            std::env::var(name).ok()
        })
    }

    fn read(
        mut words: Vec<OsString>,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, clap::Error> {
        let command = Self::command();
        let variables = environment::insert_flags(&command, &mut words, variable)?;
        let words = dashes::normalise(&command, words);
        Self::try_parse_from(&words).map_err(|error| tips::improve(error, &words, &variables))
    }
}

#[derive(Args)]
#[command(next_help_heading = "General options", next_display_order = 900)]
pub struct Global {
    /// Run as if started in this folder
    #[arg(short = 'C', long, global = true, value_name = "DIR")]
    pub chdir: Option<PathBuf>,
    /// Look for providers only in this folder (repeatable)
    #[arg(long, global = true, value_name = "DIR")]
    pub plugin_dir: Vec<PathBuf>,
    /// How many provider calls may be in flight
    #[arg(long, global = true, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub parallelism: u16,
    /// With `false`, never ask, even on a terminal (also TF_INPUT)
    #[arg(long, global = true, value_name = "BOOL", default_value_t = true, action = ArgAction::Set, hide_possible_values = true)]
    pub input: bool,
    /// Print no colour, even on a terminal
    #[arg(long, global = true)]
    pub no_color: bool,
    /// End by showing where the time went
    #[arg(long, global = true)]
    pub timings: bool,
    /// Log to stderr, providers included; twice for every call (also RECONCILE_LOG)
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub verbose: u8,
}

/// What it takes to load the configuration and reach its state.
#[derive(Args)]
#[command(next_help_heading = "Project options")]
pub struct ProjectArgs {
    #[command(flatten)]
    pub variables: Variables,
    /// Set a backend argument, or read several from a file (repeatable)
    #[arg(long, value_name = "KEY=VALUE|FILE")]
    pub backend_config: Vec<String>,
    /// How long to wait for the state's lock, such as 30s or 5m
    #[arg(long, value_name = "DURATION", default_value = "0s", value_parser = values::duration)]
    pub lock_timeout: Duration,
}

impl ProjectArgs {
    pub fn options(&self) -> ProjectOptions {
        ProjectOptions {
            variables: self.variables.0.clone(),
            backend_config: self.backend_config.clone(),
            lock_timeout: self.lock_timeout,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Adoption options")]
pub struct AdoptionArgs {
    /// Accept that the live object has this unverified value (repeatable)
    #[arg(long, value_name = "ADDRESS.ATTRIBUTE", value_parser = values::assumption)]
    pub assume: Vec<(Instance, Path)>,
    /// Accept every unverified value
    #[arg(long, conflicts_with = "no_assume")]
    pub assume_unverified: bool,
    /// Treat assumed values and inferred directives as unverified
    #[arg(long)]
    pub no_assume: bool,
    /// Plan to replace this instance, which also settles a blocked replacement (repeatable)
    #[arg(long, value_name = "ADDRESS", value_parser = address::<Instance>)]
    pub replace: Vec<Instance>,
    /// Look up each object that is not in state, and adopt it if it exists
    #[arg(long)]
    pub adopt_existing: bool,
    /// Read `adopt` blocks from this file as well as from reconcile.hcl (repeatable)
    #[arg(long, value_name = "FILE")]
    pub imports: Vec<PathBuf>,
}

impl AdoptionArgs {
    pub fn options(self) -> AdoptionOptions {
        AdoptionOptions {
            policy: Policy {
                assume: self.assume,
                assume_unverified: self.assume_unverified,
                no_assume: self.no_assume,
            },
            replace: self.replace,
            adopt_existing: self.adopt_existing,
            matching: None,
            import_lists: self.imports,
        }
    }
}

#[derive(Args)]
pub struct ExplainArg {
    /// Give the reason for every difference that was set aside
    #[arg(long)]
    explain: bool,
}

impl ExplainArg {
    pub fn detail(&self) -> Detail {
        if self.explain {
            Detail::Explain
        } else {
            Detail::Normal
        }
    }
}

#[derive(Args)]
pub struct RecursiveArg {
    /// Look in subfolders too, apart from hidden ones
    #[arg(long)]
    recursive: bool,
}

impl RecursiveArg {
    pub fn depth(&self) -> Depth {
        match self.recursive {
            true => Depth::Recursive,
            false => Depth::Top,
        }
    }
}
