//! Making a plan, for `plan` itself and for the commands that go on to apply one.

use std::path::PathBuf;

use super::backend::{refuse_through_peer, warn_of_calls_in_flight};
use super::matching::check_resolved;
use super::{Denied, PlanOptions, Project, Root, saved_plan};
use crate::address::TargetMap;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::{Engine, Extent, Request};
use crate::plan::{Action, Change, Goal, Omitted, Order, Plan};
use crate::report;
use crate::state::{Locked, Peer, State};

pub struct MakePlan {
    pub goal: Goal,
    pub options: PlanOptions,
    pub locking: Locking,
    /// Where the plan is saved.
    pub out: Option<PathBuf>,
}

#[derive(Clone, Copy)]
pub enum Locking {
    Lock,
    /// The state is read without its lock.
    Skip,
}

/// `show` gets the plan before it is checked against `--deny`, and before it is saved.
pub async fn plan(
    root: &Root,
    command: &MakePlan,
    show: impl AsyncFnOnce(&Plan, &Project) -> Result<()>,
) -> Result<Plan> {
    if command.out.is_some() {
        refuse_through_peer(
            root,
            "Saving a plan",
            "The file would hold a copy of the state, and could not be applied.",
        )?;
    }
    let options = &command.options;
    let mut project = Project::load(root, &options.project, &options.adoption.import_lists).await?;
    let (backend, store) = (project.backend, project.open_store().await?);
    let mut make = async |snapshot| {
        let state = warn_of_calls_in_flight(root, snapshot);
        let digest = command.out.as_ref().map(|_| state.digest());
        let (engine, mut plan) =
            make_plan(root, &mut project, options, command.goal, state).await?;
        // Only now does the project have the providers that the state alone needs.
        plan.basis = digest.map(|it| project.basis(it)).unwrap_or_default();
        Ok((engine.check_provisioners(&plan), plan))
    };
    let (provisioners, mut plan) = match command.locking {
        Locking::Lock => {
            let job = async |locked: &Locked| make(locked.read().await?).await;
            backend.locking(&store, "plan", job).await?
        }
        Locking::Skip => make(store.read().await?).await?,
    };
    show(&plan, &project).await?;
    check_resolved(&plan.matches)?;
    enforce_denials(&options.deny, &plan)?;
    // A state that is reached through another program is applied by that program.
    if !Peer::is_chosen(&root.environment.variables) {
        provisioners?;
    }
    if let Some(path) = &command.out {
        plan.masks = report::masks(&plan, &*root.rules()?);
        let configuration = project.configuration_json().await?;
        saved_plan::save(&root.dir.resolve(path), &plan, &configuration)?;
    }
    Ok(plan)
}

/// The engine is given too, since its providers are running and can apply the plan.
pub(super) async fn make_plan(
    root: &Root,
    project: &mut Project<'_>,
    options: &PlanOptions,
    goal: Goal,
    state: State,
) -> Result<(Engine, Plan)> {
    if options.verify && goal != Goal::Converge {
        let error = Diagnostic::error("--verify needs a plan of the configuration");
        return Err(error
            .help("Leave it out when destroying or only refreshing.")
            .into());
    }
    let engine = project.engine(&state, options.adoption.policy.clone())?;
    let request = Request {
        goal,
        extent: if options.targets.is_empty() {
            Extent::Everything
        } else {
            Extent::Targets(options.targets.clone())
        },
        excludes: options.excludes.clone(),
        skip_refresh: options.skip_refresh,
        verify: options.verify,
        ..project.request(&options.adoption, &state).await?
    };
    let plan = planning_phase(root, &engine, engine.plan(state, &request)).await?;
    check_verified(root, &plan)?;
    let targets = TargetMap::of(&options.targets);
    let unmatched = targets.unmatched(plan.changes.iter().map(|it| &it.address));
    let warnings = unmatched
        .into_iter()
        .filter(|_| goal != Goal::Refresh)
        .map(|target| {
            Diagnostic::warning(format!("--target {target} matches nothing"))
                .help("Check the address against `reconcile state list`.")
        });
    root.observer().warnings(&warnings.collect::<Diagnostics>());
    Ok((engine, plan))
}

/// Fails if a check that `--verify` asks for has failed, and warns of the objects that cannot have one.
pub(super) fn check_verified(root: &Root, plan: &Plan) -> Result<()> {
    let (mut errors, mut not_imported) = (Diagnostics::default(), Vec::new());
    for (address, verification) in &plan.verifications {
        match &verification.omitted {
            Some(Omitted::Failed(causes)) => errors.extend(causes.clone()),
            Some(Omitted::NotImported(_)) => not_imported.push(address.to_string()),
            None => {}
        }
    }
    if !not_imported.is_empty() {
        let objects = report::count(not_imported.len(), "object");
        let warning = Diagnostic::warning(format!("{objects} could be read, but not verified"))
            .detail(format!(
                "A fresh import does not lead to {}.",
                not_imported.join(", ")
            ))
            .help("A rule's `id` in reconcile.hcl can say how a type is imported.");
        root.observer().warnings(&[warning]);
    }
    errors.or(())
}

/// Runs one of the engine's plans, and passes on the warnings whether or not it succeeds.
pub(super) async fn planning_phase<T>(
    root: &Root,
    engine: &Engine,
    planning: impl Future<Output = Result<T>>,
) -> Result<T> {
    let observer = root.observer();
    observer.phase_ended("lock and read the state");
    let result = Box::pin(planning).await;
    observer.phase_ended("read and plan");
    observer.warnings(&engine.take_warnings());
    result
}

pub(super) fn enforce_denials(deny: &[Denied], plan: &Plan) -> Result<()> {
    let denied = plan.changes.iter().filter_map(|change| {
        let what = deny.iter().find_map(|denied| denied.finds(change))?;
        let error = Diagnostic::error(format!("{} {what}, which --deny forbids", change.address));
        Some(error.help("Nothing was changed. Correct the configuration, or allow it."))
    });
    denied.collect::<Diagnostics>().or(())
}

impl Denied {
    /// What the change does that is denied. A replacement deletes an object too.
    fn finds(self, change: &Change) -> Option<&'static str> {
        match (self, change.action) {
            (Self::Create, Action::Create) => Some("would be created"),
            (Self::Update, Action::Update) => Some("would be updated"),
            (Self::Delete, Action::Replace(Order::ForgetOld)) => None,
            (Self::Replace | Self::Delete, Action::Replace(_)) => Some("would be replaced"),
            (Self::Delete, Action::Delete) => Some("would be destroyed"),
            (Self::Unverified, _) if change.has_unverified() => Some("has unverified values"),
            _ => None,
        }
    }
}
