//! `apply` and `destroy`: plan or reopen a plan, have it reviewed, carry it out and store the state.

use std::path::{Path, PathBuf};

use super::backend::{refuse_through_peer, warn_of_calls_in_flight};
use super::planning::{enforce_denials, make_plan};
use super::{Approval, EXIT_DEADLINE, PlanOptions, Project, Root, Schemas, saved_plan};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{Engine, Tally};
use crate::plan::{Goal, Plan};
use crate::report;
use crate::state::{Locked, State};

pub struct Apply<'a> {
    pub source: PlanSource<'a>,
    pub options: PlanOptions,
}

pub enum PlanSource<'a> {
    Fresh(Goal, Approval<'a>),
    /// The file that `plan --out` wrote. Passing it on is the approval.
    Saved(PathBuf),
}

/// Is shown each stage of an apply. The state is locked throughout.
pub trait Reviewer {
    /// If this fails, nothing is changed.
    fn planned(&self, plan: &Plan) -> Result<()>;

    /// `ids` is a text with the ID of each object that exists and could not be stored.
    fn unstored(&self, ids: &str);

    /// The apply has failed or was interrupted, after coming this far.
    fn stopped(&self, tally: Tally) -> Result<()>;

    fn applied(&self, plan: &Plan, stored: &State) -> Result<()>;
}

pub async fn apply(root: &Root, command: &Apply<'_>, reviewer: &dyn Reviewer) -> Result<()> {
    refuse_through_peer(
        root,
        "Applying",
        "No lock can be held on the state that way.",
    )?;
    let options = &command.options;
    let project = Project::load(root, &options.project, &options.adoption.import_lists).await?;
    let (backend, store) = (project.backend, project.open_store().await?);
    let mut applying = Applying {
        root,
        project,
        options,
        reviewer,
    };
    let job = async |locked: &Locked| {
        let state = warn_of_calls_in_flight(root, locked.read().await?);
        let (engine, plan) = match &command.source {
            PlanSource::Fresh(goal, approval) => {
                applying.plan_and_ask(*goal, *approval, state).await?
            }
            PlanSource::Saved(path) => applying.reopen(path, &state)?,
        };
        root.observer().phase_ended("review");
        let stored = applying.carry_out(&engine, &plan, locked).await?;
        applying
            .update_copies(&engine, &plan, &stored, locked)
            .await;
        reviewer.applied(&plan, &stored)
    };
    backend.locking(&store, "apply", job).await
}

struct Applying<'a> {
    root: &'a Root,
    project: Project<'a>,
    options: &'a PlanOptions,
    reviewer: &'a dyn Reviewer,
}

impl Applying<'_> {
    async fn plan_and_ask(
        &mut self,
        goal: Goal,
        approval: Approval<'_>,
        state: State,
    ) -> Result<(Engine, Plan)> {
        let (engine, plan) =
            make_plan(self.root, &mut self.project, self.options, goal, state).await?;
        self.review(&engine, &plan)?;
        if let Approval::Ask(user) = approval
            && plan.has_changes()
        {
            // An answer may take longer than the providers' tokens and connections last.
            engine.retire_providers();
            let question = match goal {
                Goal::Converge => "Make these changes?",
                Goal::Destroy => "Destroy these objects? This cannot be undone.",
                Goal::Refresh => "Record these differences in the state?",
            };
            user.confirm(question).await?;
        }
        Ok((engine, plan))
    }

    fn reopen(&mut self, path: &Path, state: &State) -> Result<(Engine, Plan)> {
        let (root, project) = (self.root, &mut self.project);
        let plan = saved_plan::open(&root.dir.resolve(path))?.plan;
        let engine = project.engine(state, self.options.adoption.policy.clone())?;
        saved_plan::check_current(&plan, &project.basis(state.digest()), state)?;
        root.observer()
            .warnings(&saved_plan::overruled_variables(&plan, project));
        self.review(&engine, &plan)?;
        Ok((engine, plan))
    }

    /// Shows the plan, and refuses it if it may not be applied.
    fn review(&self, engine: &Engine, plan: &Plan) -> Result<()> {
        self.reviewer.planned(plan)?;
        enforce_denials(&self.options.deny, plan)?;
        engine.check_applicable(plan)
    }

    /// Without this, `drift` would take what the apply has removed for an outside change. The apply has
    /// succeeded whatever happens here.
    async fn update_copies(&self, engine: &Engine, plan: &Plan, stored: &State, locked: &Locked) {
        let update = async {
            match Box::pin(engine.update_copies(plan, stored, &self.project.variables)).await? {
                Some(state) => locked.write(state).await.map(drop),
                None => Ok(()),
            }
        };
        if let Err(causes) = update.await {
            let warning = Diagnostic::warning("Some objects could not be read again after the apply")
                .detail(causes)
                .help("`reconcile drift` may report what this apply did, until `reconcile apply --refresh-only` is run.");
            self.root.observer().warnings(&[warning]);
        }
    }

    /// However the apply ends, the reviewer gets the ID of each object that was not stored.
    async fn carry_out(&self, engine: &Engine, plan: &Plan, locked: &Locked) -> Result<State> {
        let (root, rules) = (self.root, self.root.rules()?);
        let report_unstored = async |unstored: State| {
            if !unstored.instances.is_empty() {
                let schemas = Schemas::of_state(root, &unstored).await;
                let find = |provider: &_, resource: Option<&_>| schemas.find(provider, resource);
                self.reviewer
                    .unstored(&report::unstored_text(&unstored, &find, &rules));
            }
        };
        let applying = async {
            let stored = engine.apply(plan, &self.project.variables, locked).await;
            report_unstored(locked.unstored()).await;
            stored
        };
        // The rest of the time is for printing.
        let before_exit =
            async { report_unstored(locked.flush(EXIT_DEADLINE * 3 / 4).await).await };
        let cancellation = &root.environment.cancellation;
        let stored = cancellation.with_clean_up(applying, before_exit).await;
        root.observer().phase_ended("apply and store");
        root.observer().warnings(&engine.take_warnings());
        stored.map_err(|mut errors| {
            if let Some(tally) = engine.tally() {
                errors.absorb(self.reviewer.stopped(tally));
            }
            errors
        })
    }
}
