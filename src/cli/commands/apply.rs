//! `reconcile apply` and `reconcile destroy`

use std::path::{Path, PathBuf};

use clap::Args;

use super::planning::{GoalArgs, PlanningArgs};
use super::saved_plan;
use crate::cli::args::{AdoptionArgs, ProjectArgs};
use crate::cli::context::Context;
use crate::cli::plugins::Schemas;
use crate::cli::project::Project;
use crate::cli::signals::EXIT_DEADLINE;
use crate::diagnostic::Result;
use crate::engine::Engine;
use crate::plan::{Goal, Plan};
use crate::report::{self, Message};
use crate::rules::Rules;
use crate::state::{Locked, State};

#[derive(Args)]
pub struct Apply {
    /// A plan saved by `plan --out`, to be carried out without asking
    #[arg(conflicts_with_all = [
        "destroy", "refresh_only", "target", "refresh", "assume", "assume_unverified", "no_assume",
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
pub struct Approval {
    /// Do not ask before making the changes
    #[arg(long)]
    auto_approve: bool,
    /// Print a stream of JSON events, one to a line
    #[arg(long)]
    pub json: bool,
}

/// One run of either command.
struct Applying<'a> {
    context: &'a Context,
    approval: Approval,
    planning: PlanningArgs,
    adoption: AdoptionArgs,
    project: ProjectArgs,
}

enum Source<'a> {
    Fresh(Goal),
    Saved(&'a Path),
}

impl Apply {
    pub async fn run(self, context: &Context) -> Result<()> {
        let Self {
            plan,
            approval,
            goal,
            planning,
            adoption,
            project,
        } = self;
        let source = plan
            .as_deref()
            .map_or(Source::Fresh(goal.goal()), Source::Saved);
        Applying {
            context,
            approval,
            planning,
            adoption,
            project,
        }
        .run(source)
        .await
    }
}

impl Destroy {
    pub async fn run(self, context: &Context) -> Result<()> {
        let Self {
            approval,
            planning,
            imports,
            project,
        } = self;
        let adoption = AdoptionArgs {
            imports,
            ..AdoptionArgs::default()
        };
        Applying {
            context,
            approval,
            planning,
            adoption,
            project,
        }
        .run(Source::Fresh(Goal::Destroy))
        .await
    }
}

impl Applying<'_> {
    async fn run(&self, source: Source<'_>) -> Result<()> {
        let context = self.context;
        if context.console.streams_events {
            context.console.message(Message::Version)?;
        }
        let mut project = Project::load(context, &self.project, &self.adoption.imports).await?;
        project.warm_up();
        let store = project.store(&self.project).await?;
        let job = async |locked: &Locked| {
            let state = context.recovered(locked.read().await?);
            let (engine, plan) = match source {
                Source::Fresh(goal) => self.plan_and_ask(&mut project, goal, state).await?,
                Source::Saved(path) => self.reopen(&mut project, path, &state).await?,
            };
            context.lap("review");
            let stored = self.carry_out(&project, &engine, &plan, locked).await?;
            self.conclude(&plan, &stored)
        };
        context.locking(&store, "apply", &self.project, job).await
    }

    /// Applies the plan. However that ends, the ID of each object that was not stored is printed.
    async fn carry_out(
        &self,
        project: &Project<'_>,
        engine: &Engine,
        plan: &Plan,
        locked: &Locked,
    ) -> Result<State> {
        let (context, console) = (self.context, &self.context.console);
        let rules = Rules::load(&project.config.settings)?;
        let applying = async {
            let stored = engine.apply(plan, &project.variables, locked).await;
            self.tell_unstored(&locked.unstored(), &rules).await;
            stored
        };
        let before_exit = async {
            // The rest of the time is for printing.
            let unstored = locked.flush(EXIT_DEADLINE * 3 / 4).await;
            self.tell_unstored(&unstored, &rules).await;
        };
        let stored = context.signals.with_clean_up(applying, before_exit).await;
        context.lap("apply and store");
        console.diagnostics(&engine.take_warnings());
        stored.map_err(|mut errors| {
            if let Some(tally) = engine.tally() {
                errors.absorb(console.message(Message::Stopped(tally)));
            }
            errors
        })
    }

    async fn tell_unstored(&self, unstored: &State, rules: &Rules) {
        if unstored.instances.is_empty() {
            return;
        }
        let schemas = Schemas::of_state(self.context, unstored).await;
        let find = |provider: &_, resource: Option<&_>| schemas.find(provider, resource);
        let text = report::unstored_text(unstored, &find, rules);
        self.context.console.tell(&text);
    }

    async fn plan_and_ask(
        &self,
        project: &mut Project<'_>,
        goal: Goal,
        state: State,
    ) -> Result<(Engine, Plan)> {
        let (engine, plan) = self
            .planning
            .plan(self.context, project, &self.adoption, goal, state)
            .await?;
        self.review(&engine, &plan)?;
        if plan.has_changes() && !self.approval.auto_approve {
            // An answer may take longer than the providers' tokens and connections last.
            engine.retire_providers();
            let question = match goal {
                Goal::Converge => "Make these changes?",
                Goal::Destroy => "Destroy these objects? This cannot be undone.",
                Goal::Refresh => "Record these differences in the state?",
            };
            self.context.confirm(question, "--auto-approve").await?;
        }
        Ok((engine, plan))
    }

    async fn reopen(
        &self,
        project: &mut Project<'_>,
        path: &Path,
        state: &State,
    ) -> Result<(Engine, Plan)> {
        let plan = saved_plan::open(path)?.plan;
        let engine = project.engine(state, self.adoption.policy())?;
        saved_plan::check_current(&plan, &project.basis(state.digest()), state)?;
        self.context
            .console
            .diagnostics(&saved_plan::overruled_variables(&plan, project));
        self.review(&engine, &plan)?;
        Ok((engine, plan))
    }

    /// Shows the plan, and refuses it if it may not be applied.
    fn review(&self, engine: &Engine, plan: &Plan) -> Result<()> {
        let console = &self.context.console;
        if console.streams_events {
            Message::about(plan).try_for_each(|message| console.message(message))?;
        } else {
            self.context
                .print_plan(plan, self.planning.explain.detail())?;
        }
        self.planning.enforce_denials(plan)?;
        engine.check_applicable(plan)
    }

    fn conclude(&self, plan: &Plan, state: &State) -> Result<()> {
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
