//! `reconcile plan`

use std::path::PathBuf;

use clap::{ArgAction, ArgGroup, Args};

use super::planning::{GoalArgs, PlanningArgs};
use crate::cli::Success;
use crate::cli::args::{AdoptionArgs, MatchArgs, ProjectArgs};
use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::workflow::{self, Locking, MakePlan, Project};
use crate::{plan, report};

#[derive(Args)]
#[command(group = ArgGroup::new("not_converging").args(["destroy", "refresh_only"]).multiple(true).conflicts_with("matching"))]
pub struct Plan {
    /// Print the plan in the format of `terraform show -json`; secrets are not masked
    #[arg(long, conflicts_with = "markdown")]
    json: bool,
    /// Print the plan as a pull request comment
    #[arg(long)]
    markdown: bool,
    /// Save the plan, for `apply FILE` and `show FILE`
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Exit with 2 if there are changes
    #[arg(long)]
    detailed_exitcode: bool,
    /// With `false`, read the state without taking its lock
    #[arg(long, value_name = "BOOL", default_value_t = true, action = ArgAction::Set, hide_possible_values = true)]
    lock: bool,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    planning: PlanningArgs,
    #[command(flatten)]
    adoption: AdoptionArgs,
    #[command(flatten)]
    matching: MatchArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Plan {
    pub async fn run(self, context: &Context) -> Result<Success> {
        let (console, detail) = (&context.console, self.planning.explain.detail());
        let show = async |plan: &plan::Plan, project: &Project| {
            if self.json {
                let configuration = project.configuration_json().await?;
                console.write(|out| report::plan_json(out, plan, &configuration))
            } else if self.markdown {
                context.print_markdown(plan, detail)
            } else {
                context.print_plan(plan, detail)
            }
        };
        let command = MakePlan {
            goal: self.goal.goal(),
            options: self.planning.options(
                self.matching.added_to(self.adoption.options()),
                self.project,
            ),
            locking: if self.lock {
                Locking::Lock
            } else {
                Locking::Skip
            },
            out: self.out,
        };
        let plan = workflow::plan(&context.root, &command, show).await?;
        Ok(if self.detailed_exitcode && plan.has_changes() {
            Success::Changes
        } else {
            Success::Done
        })
    }
}
