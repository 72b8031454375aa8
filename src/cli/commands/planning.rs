//! What `plan`, `apply` and `destroy` share: the flags that shape a plan, and making one.

use clap::{ArgAction, Args, ValueEnum};

use crate::address::{Target, TargetMap};
use crate::cli::args::{AdoptionArgs, ExplainArg, address};
use crate::cli::context::Context;
use crate::cli::project::Project;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::{Engine, Extent, Request};
use crate::plan::{Action, Change, Goal, Plan};
use crate::state::State;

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
pub struct PlanningArgs {
    #[command(flatten)]
    pub explain: ExplainArg,
    /// Cover only this resource or module, and what it needs (repeatable)
    #[arg(long, value_name = "ADDRESS", value_parser = address::<Target>)]
    target: Vec<Target>,
    /// With `false`, trust the state in place of reading the live objects
    #[arg(long, value_name = "BOOL", default_value_t = true, action = ArgAction::Set, hide_possible_values = true)]
    refresh: bool,
    /// Fail, before anything is done, if the plan has any of these
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    deny: Vec<Denied>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Denied {
    Create,
    Update,
    Replace,
    Delete,
    Unverified,
}

impl Denied {
    /// What the change does that is denied. A replacement deletes an object too.
    fn finds(self, change: &Change) -> Option<&'static str> {
        match (self, change.action) {
            (Self::Create, Action::Create) => Some("would be created"),
            (Self::Update, Action::Update) => Some("would be updated"),
            (Self::Replace | Self::Delete, Action::Replace(_)) => Some("would be replaced"),
            (Self::Delete, Action::Delete) => Some("would be destroyed"),
            (Self::Unverified, _) if change.has_unverified() => Some("has unverified values"),
            _ => None,
        }
    }
}

impl PlanningArgs {
    pub async fn plan(
        &self,
        context: &Context,
        project: &mut Project<'_>,
        adoption: &AdoptionArgs,
        goal: Goal,
        state: State,
    ) -> Result<(Engine, Plan)> {
        let engine = project.engine(&state, adoption.policy())?;
        let request = Request {
            goal,
            extent: if self.target.is_empty() {
                Extent::Everything
            } else {
                Extent::Targets(self.target.clone())
            },
            skip_refresh: !self.refresh,
            ..project.request(adoption, &state).await?
        };
        let plan = timed(context, &engine, engine.plan(state, &request)).await?;
        let targets = TargetMap::of(&self.target);
        let unmatched = targets
            .unmatched(plan.changes.iter().map(|it| &it.address))
            .into_iter();
        let warnings = unmatched.filter(|_| goal != Goal::Refresh).map(|target| {
            Diagnostic::warning(format!("--target {target} matches nothing"))
                .help("Check the address against `reconcile state list`.")
        });
        context
            .console
            .diagnostics(&warnings.collect::<Diagnostics>());
        Ok((engine, plan))
    }

    pub fn enforce_denials(&self, plan: &Plan) -> Result<()> {
        let denied = plan.changes.iter().filter_map(|change| {
            let what = self.deny.iter().find_map(|denied| denied.finds(change))?;
            let error =
                Diagnostic::error(format!("{} {what}, which --deny forbids", change.address));
            Some(error.help("Nothing was changed. Correct the configuration, or allow it."))
        });
        denied.collect::<Diagnostics>().or(())
    }
}

/// Runs one of the engine's plans, and shows the warnings whether or not it succeeds.
pub async fn timed<T>(
    context: &Context,
    engine: &Engine,
    planning: impl Future<Output = Result<T>>,
) -> Result<T> {
    context.lap("lock and read the state");
    let result = Box::pin(planning).await;
    context.lap("read and plan");
    context.console.diagnostics(&engine.take_warnings());
    result
}
