//! `reconcile import`

use std::path::PathBuf;

use clap::Args;

use crate::address::Instance;
use crate::cli::args::{AdoptionArgs, ExplainArg, MatchArgs, ProjectArgs, address};
use crate::cli::console::Console;
use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::engine::{self, Move};
use crate::plan::Match;
use crate::report;
use crate::workflow::{self, ImportResult, ImportScope};

#[derive(Args)]
pub struct Import {
    /// The instance to adopt; without it, every pending import
    #[arg(value_parser = address::<Instance>, conflicts_with_all = ["again", "adopt_existing", "matching"])]
    address: Option<Instance>,
    /// The object's ID; without it, that of its import block, or one derived from its resource block
    #[arg(allow_hyphen_values = true)]
    id: Option<String>,
    /// Repair objects that are already in state, by adopting them again
    #[arg(long, value_name = "ADDRESS", num_args = 1.., value_parser = address::<Instance>, conflicts_with_all = ["adopt_existing", "matching"])]
    again: Vec<Instance>,
    /// Write a resource block for each import that has none, to this new file; `.` gives a file for each service
    #[arg(long, value_name = "FILE", conflicts_with_all = ["again", "matching"])]
    generate_config_out: Option<PathBuf>,
    /// Store nothing unless every object is Unchanged
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    explain: ExplainArg,
    #[command(flatten)]
    adoption: AdoptionArgs,
    #[command(flatten)]
    matching: MatchArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Import {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (console, detail) = (&context.console, self.explain.detail());
        let command = workflow::ImportOptions {
            scope: match self.address {
                Some(address) => ImportScope::One {
                    address,
                    id: self.id,
                },
                None if self.again.is_empty() => ImportScope::AllPending,
                None => ImportScope::Again(self.again),
            },
            generate_config_out: self.generate_config_out,
            strict: self.strict,
            adoption: self.matching.added_to(self.adoption.options()),
            project: self.project.options(),
        };
        let show = |result: ImportResult| match result {
            ImportResult::NothingPending => {
                console.print("Nothing to import: no import is pending.\n")
            }
            // The plan would be empty, and would say that there is nothing to change.
            ImportResult::Refused(import) | ImportResult::Stored(import)
                if import.instances.is_empty() =>
            {
                console.print(&report::matches_text(
                    &import.plan.matches,
                    console.style,
                    detail,
                ))
            }
            ImportResult::Refused(import) => context.print_plan(&import.plan, detail),
            ImportResult::Stored(import) => {
                context.print_plan(&import.plan, detail)?;
                print_stored(console, import)
            }
        };
        workflow::import(&context.root, &command, &show).await
    }
}

fn print_stored(console: &Console, import: &engine::ImportPlan) -> Result<()> {
    let adopted = import
        .instances
        .iter()
        .filter(|(_, obstacle)| obstacle.is_none());
    let adopted: Vec<&Instance> = adopted.map(|(address, _)| address).collect();
    let left = match adopted
        .iter()
        .filter(|it| import.plan.would_change(it))
        .count()
    {
        0 => String::new(),
        differing => format!(" The next apply would change {differing} of them, as shown."),
    };
    let objects = report::count(adopted.len(), "object");
    let text = format!("Adopted {objects}; nothing remote was changed.{left}");
    console.print(&format!("\n{}", report::prose(&text, console.style)))?;
    if !import.moves.is_empty() {
        let text = "These pending moves were stored too, since other tools would now skip them:";
        let line = |Move { from, to }: &Move| format!("  {from} to {to}\n");
        let lines: String = import.moves.iter().map(line).collect();
        console.print(&format!("{}{lines}", report::prose(text, console.style)))?;
    }
    if adopted.len() < import.instances.len()
        || import.plan.matches.iter().any(Match::is_unresolved)
    {
        // An error for each of the others follows.
        console.tell("\n");
    }
    Ok(())
}
