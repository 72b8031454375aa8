//! `reconcile accept`

use std::path::PathBuf;

use clap::Args;

use crate::address::Target;
use crate::cli::args::{MatchArgs, ProjectArgs, address};
use crate::cli::context::Context;
use crate::diagnostic::{Diagnostic, Result};
use crate::report;
use crate::workflow::{self, AdoptionOptions, Rewriting};

#[derive(Args)]
pub struct Accept {
    /// The resources and modules whose differences to accept; without any, all
    #[arg(value_name = "ADDRESS", value_parser = address::<Target>)]
    addresses: Vec<Target>,
    /// Print the edits as a patch, and write nothing
    #[arg(long)]
    diff: bool,
    /// Only read each stored object, without a fresh import and witnesses
    #[arg(long)]
    no_verify: bool,
    /// Look up each object that is not in state
    #[arg(long)]
    adopt_existing: bool,
    /// Read `adopt` blocks from this file as well as from reconcile.hcl (repeatable)
    #[arg(long, value_name = "FILE")]
    imports: Vec<PathBuf>,
    #[command(flatten)]
    matching: MatchArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Accept {
    pub async fn run(self, context: &Context) -> Result<()> {
        let console = &context.console;
        let command = workflow::Accept {
            addresses: self.addresses,
            rewriting: if self.diff {
                Rewriting::DryRun
            } else {
                Rewriting::InPlace
            },
            verify: !self.no_verify,
            adoption: self.matching.added_to(AdoptionOptions {
                adopt_existing: self.adopt_existing,
                import_lists: self.imports,
                ..AdoptionOptions::default()
            }),
            project: self.project.options(),
        };
        let report = Box::pin(workflow::accept(&context.root, &command)).await?;
        if self.diff {
            report
                .patches
                .iter()
                .try_for_each(|patch| console.print_raw(&patch.text))?;
            if report.patches.iter().any(|patch| patch.is_masked) {
                let warning = Diagnostic::warning(
                    "The patch does not apply, because a secret in it is masked",
                );
                console.diagnostics(&[
                    warning.help("Run the command without --diff to make the edits.")
                ]);
            }
            // Standard output has the patch alone.
            console.tell(&report::accept_text(&report, false, report::Style::PLAIN));
        } else {
            console.print(&report::accept_text(&report, true, console.style))?;
        }
        match report.left.len() {
            0 => Ok(()),
            left => {
                let error = Diagnostic::error(format!(
                    "{} could not be accepted",
                    report::count(left, "difference")
                ));
                Err(error.help("See the reasons above.").into())
            }
        }
    }
}
