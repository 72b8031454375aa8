//! `reconcile fmt`

use std::path::{Path, PathBuf};

use clap::{ArgAction, Args};

use crate::cli::Success;
use crate::cli::args::RecursiveArg;
use crate::cli::context::Context;
use crate::diagnostic::{Diagnostic, Result};
use crate::report;
use crate::workflow::{self, Revision, Rewriting};

const STANDARD_INPUT: &str = "<stdin>";

#[derive(Args)]
pub struct Fmt {
    /// Files and folders; `-` formats standard input
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Write nothing, and exit with 3 if a file is not formatted
    #[arg(long)]
    check: bool,
    /// Print the changes as a patch
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    recursive: RecursiveArg,
    /// With `false`, do not name the files that were not formatted
    #[arg(long, value_name = "BOOL", default_value_t = true, action = ArgAction::Set, hide_possible_values = true)]
    list: bool,
    /// With `false`, leave the files as they are
    #[arg(long, value_name = "BOOL", default_value_t = true, action = ArgAction::Set, hide_possible_values = true)]
    write: bool,
}

impl Fmt {
    pub fn run(self, context: &Context) -> Result<Success> {
        let (console, mut any_differs) = (&context.console, false);
        let mut show = |revision: Revision| {
            any_differs = true;
            if self.list && revision.name != STANDARD_INPUT {
                console.print(&format!("{}\n", report::printable(&revision.name)))?;
            }
            if self.diff {
                let Revision {
                    name,
                    before,
                    after,
                } = &revision;
                let patch = report::patch(
                    name,
                    (before, after),
                    &workflow::secrets_in(&context.root, &revision),
                );
                console.print_raw(&patch.text)?;
            }
            Ok(())
        };
        if self.paths == [Path::new("-")] {
            let before = std::io::read_to_string(std::io::stdin())
                .map_err(|error| Diagnostic::error("Cannot read standard input").detail(error))?;
            let after = workflow::format_text(STANDARD_INPUT, &before)?;
            if !self.check && !self.diff {
                console.print_raw(&after)?;
            } else if after != before {
                let name = STANDARD_INPUT.to_owned();
                show(Revision {
                    name,
                    before,
                    after,
                })?;
            }
        } else {
            let command = workflow::Format {
                paths: self.paths.clone(),
                depth: self.recursive.depth(),
                rewriting: match self.write && !self.check {
                    true => Rewriting::InPlace,
                    false => Rewriting::DryRun,
                },
            };
            workflow::format(&context.root, &command, &mut show)?;
        }
        Ok(match self.check && any_differs {
            true => Success::Unformatted,
            false => Success::Done,
        })
    }
}
