//! `reconcile plan`

use std::path::PathBuf;

use clap::{ArgAction, Args};

use super::planning::{GoalArgs, PlanningArgs};
use super::saved_plan;
use crate::cli::Success;
use crate::cli::args::{AdoptionArgs, ProjectArgs};
use crate::cli::context::Context;
use crate::cli::project::Project;
use crate::diagnostic::Result;
use crate::report;

#[derive(Args)]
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
    project: ProjectArgs,
}

impl Plan {
    pub async fn run(self, context: &Context) -> Result<Success> {
        let mut project = Project::load(context, &self.project, &self.adoption.imports).await?;
        project.warm_up();
        let store = project.store(&self.project).await?;
        let mut make = async |snapshot| {
            let state = context.recovered(snapshot);
            let digest = self.out.as_ref().map(|_| state.digest());
            let (_, mut plan) = self
                .planning
                .plan(
                    context,
                    &mut project,
                    &self.adoption,
                    self.goal.goal(),
                    state,
                )
                .await?;
            // Only now does the project have the providers that the state alone needs.
            plan.basis = digest.map(|it| project.basis(it)).unwrap_or_default();
            Ok(plan)
        };
        let mut plan = if self.lock {
            context
                .locking(&store, "plan", &self.project, async |locked| {
                    make(locked.read().await?).await
                })
                .await?
        } else {
            make(store.read().await?).await?
        };

        let (console, detail) = (&context.console, self.planning.explain.detail());
        if self.json {
            let configuration = project.configuration_json().await?;
            console.write(|out| report::plan_json(out, &plan, &configuration))?;
        } else if self.markdown {
            context.print_markdown(&plan, detail)?;
        } else {
            context.print_plan(&plan, detail)?;
        }
        self.planning.enforce_denials(&plan)?;
        if let Some(path) = &self.out {
            plan.masks = report::masks(&plan, &context.rules()?);
            saved_plan::save(path, &plan, &project.configuration_json().await?)?;
        }
        Ok(if self.detailed_exitcode && plan.has_changes() {
            Success::Changes
        } else {
            Success::Done
        })
    }
}
