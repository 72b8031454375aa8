//! The flags that shape a plan, which `plan`, `apply` and `destroy` share.

use clap::{ArgAction, Args};

use crate::address::Target;
use crate::cli::args::{ExplainArg, ProjectArgs, address};
use crate::plan::Goal;
use crate::workflow::{AdoptionOptions, Denied, PlanOptions};

#[derive(Args)]
pub struct GoalArgs {
    /// Plan to destroy the objects in the state
    #[arg(long, conflicts_with_all = ["refresh_only", "replace", "adopt_existing"])]
    destroy: bool,
    /// Only bring the state up to date with the live objects
    #[arg(long, conflicts_with_all = ["refresh", "replace", "adopt_existing"])]
    refresh_only: bool,
}

impl GoalArgs {
    pub fn goal(&self) -> Goal {
        match (self.destroy, self.refresh_only) {
            (true, _) => Goal::Destroy,
            (_, true) => Goal::Refresh,
            _ => Goal::Converge,
        }
    }
}

#[derive(Args)]
pub struct ExtentArgs {
    /// Cover only this resource or module, and what it needs (repeatable)
    #[arg(long, value_name = "ADDRESS", value_parser = address::<Target>)]
    target: Vec<Target>,
    /// Leave out this resource or module, and what depends on it (repeatable)
    #[arg(long, value_name = "ADDRESS", value_parser = address::<Target>, conflicts_with = "target")]
    exclude: Vec<Target>,
}

impl ExtentArgs {
    pub fn options(self, project: ProjectArgs) -> PlanOptions {
        PlanOptions {
            project: project.options(),
            targets: self.target,
            excludes: self.exclude,
            ..PlanOptions::default()
        }
    }
}

#[derive(Args)]
pub struct PlanningArgs {
    #[command(flatten)]
    pub explain: ExplainArg,
    #[command(flatten)]
    extent: ExtentArgs,
    /// With `false`, trust the state in place of reading the live objects
    #[arg(long, value_name = "BOOL", default_value_t = true, action = ArgAction::Set, hide_possible_values = true)]
    refresh: bool,
    /// Also check each object against a fresh import and its witnesses, as `drift` does
    #[arg(long, conflicts_with = "refresh")]
    verify: bool,
    /// Fail, before anything is done, if the plan has any of these
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    deny: Vec<Denied>,
}

impl PlanningArgs {
    pub fn options(self, adoption: AdoptionOptions, project: ProjectArgs) -> PlanOptions {
        PlanOptions {
            adoption,
            skip_refresh: !self.refresh,
            verify: self.verify,
            deny: self.deny,
            ..self.extent.options(project)
        }
    }
}
