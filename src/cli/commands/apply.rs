//! `reconcile apply`, `reconcile destroy` and `reconcile refresh`

use std::path::PathBuf;

use clap::Args;

use super::planning::{ExtentArgs, GoalArgs, PlanningArgs};
use crate::cli::args::{AdoptionArgs, ProjectArgs};
use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::engine::Tally;
use crate::plan::{Goal, Plan};
use crate::report::{self, Detail, Message};
use crate::state::State;
use crate::workflow::{self, AdoptionOptions, PlanSource, Reviewer};

#[derive(Args)]
pub struct Apply {
    /// A plan saved by `plan --out`, to be carried out without asking
    #[arg(conflicts_with_all = [
        "destroy", "refresh_only", "target", "exclude", "refresh", "assume", "assume_unverified", "no_assume",
        "replace", "adopt_existing",
    ])]
    plan: Option<PathBuf>,
    #[command(flatten)]
    pub approval: Approval,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    planning: PlanningArgs,
    #[command(flatten)]
    adoption: AdoptionArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Args)]
pub struct Destroy {
    #[command(flatten)]
    pub approval: Approval,
    #[command(flatten)]
    planning: PlanningArgs,
    /// Read `adopt` blocks from this file as well as from reconcile.hcl (repeatable)
    #[arg(long, value_name = "FILE")]
    imports: Vec<PathBuf>,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Args)]
pub struct Refresh {
    /// Print a stream of JSON events, one to a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    extent: ExtentArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Args)]
pub struct Approval {
    /// Do not ask before making the changes
    #[arg(long)]
    auto_approve: bool,
    /// Print a stream of JSON events, one to a line
    #[arg(long)]
    pub json: bool,
}

impl Apply {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (prompt, detail) = (
            context.prompt("--auto-approve"),
            self.planning.explain.detail(),
        );
        let command = workflow::Apply {
            source: match self.plan {
                Some(file) => PlanSource::Saved(file),
                None => {
                    PlanSource::Fresh(self.goal.goal(), prompt.unless(self.approval.auto_approve))
                }
            },
            options: self.planning.options(self.adoption.options(), self.project),
        };
        run(context, &command, detail).await
    }
}

impl Destroy {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (prompt, detail) = (
            context.prompt("--auto-approve"),
            self.planning.explain.detail(),
        );
        let adoption = AdoptionOptions {
            import_lists: self.imports,
            ..AdoptionOptions::default()
        };
        let command = workflow::Apply {
            source: PlanSource::Fresh(Goal::Destroy, prompt.unless(self.approval.auto_approve)),
            options: self.planning.options(adoption, self.project),
        };
        run(context, &command, detail).await
    }
}

impl Refresh {
    pub async fn run(self, context: &Context) -> Result<()> {
        let command = workflow::Apply {
            source: PlanSource::Fresh(Goal::Refresh, workflow::Approval::Given),
            options: self.extent.options(self.project),
        };
        run(context, &command, Detail::Normal).await
    }
}

async fn run(context: &Context, command: &workflow::Apply<'_>, detail: Detail) -> Result<()> {
    workflow::apply(&context.root, command, &Printer { context, detail }).await
}

/// Prints each stage of an apply, as text or as events.
struct Printer<'a> {
    context: &'a Context,
    detail: Detail,
}

impl Reviewer for Printer<'_> {
    fn planned(&self, plan: &Plan) -> Result<()> {
        let console = &self.context.console;
        if console.streams_events {
            Message::about(plan).try_for_each(|message| console.message(message))
        } else {
            self.context.print_plan(plan, self.detail)
        }
    }

    fn unstored(&self, ids: &str) {
        self.context.console.tell(ids);
    }

    fn stopped(&self, tally: Tally) -> Result<()> {
        self.context.console.message(Message::Stopped(tally))
    }

    fn applied(&self, plan: &Plan, state: &State) -> Result<()> {
        let console = &self.context.console;
        if console.streams_events {
            console.message(Message::Applied(plan))?;
            return console.message(Message::Outputs(&state.outputs));
        }
        if plan.has_changes() {
            console.print("\n")?;
            console.message(Message::Applied(plan))?;
        }
        if !state.outputs.is_empty() {
            console.print(&format!(
                "\n{}",
                report::outputs_text(&state.outputs, console.style)
            ))?;
        }
        Ok(())
    }
}
