//! `drift`: read the objects of each root, and report what was changed outside. It takes no lock.

mod members;
mod unmanaged;

use std::cell::Cell;
use std::path::PathBuf;

use futures::{StreamExt, stream};

use self::members::Member;
use super::backend::warn_of_calls_in_flight;
use super::planning::planning_phase;
use super::{AdoptionOptions, Depth, Discover, Notice, Project, ProjectOptions, Root};
use crate::address::{Mode, Target};
use crate::adopt::Policy;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::drift::Finding;
use crate::engine::{Engine, Extent, Request};
use crate::plan::{Goal, Omitted, Plan, RootSecrets};
use crate::report::{self, DriftReport, RootReport};
use crate::state::State;
use crate::value::Path;

pub use members::labelled;

/// Each open root holds its configuration and its state, and may have processes of its own.
const ROOTS_AT_ONCE: usize = 6;

pub struct CheckDrift {
    pub folders: Vec<PathBuf>,
    pub depth: Depth,
    /// Whether each object is checked against a fresh import and its witnesses too.
    pub verify: bool,
    /// Whether a change to what `ignore_changes` names is left out.
    pub skip_ignored: bool,
    /// Given if the live objects that no root has are to be reported too.
    pub unmanaged: Option<Discover>,
    /// Files with `adopt` blocks, besides `reconcile.hcl`.
    pub import_lists: Vec<PathBuf>,
    /// They hold for each root.
    pub project: ProjectOptions,
}

/// `base` is where the folders' paths start from. A root that fails has its errors in the report.
pub async fn drift(base: &Root, command: &CheckDrift) -> Result<DriftReport> {
    let members = members::find(base, &command.folders, command.depth)?;
    let done = Cell::new(0);
    let check_one = async |member: &Member| {
        let mut report = RootReport {
            name: member.name.clone(),
            ..RootReport::default()
        };
        let mut state = None;
        let job = async |root: &Root| Box::pin(check(root, command, &mut report, &mut state)).await;
        let result = member.with_root(base, job).await;
        report.errors.absorb(result);
        done.set(done.get() + 1);
        if members.len() > 1 {
            let (name, done, roots) = (&*member.name, done.get(), members.len());
            base.observer()
                .notice(Notice::RootChecked { name, done, roots });
        }
        (report, state.filter(|_| command.unmanaged.is_some()))
    };
    let checks = stream::iter(members.iter().enumerate())
        .map(async |(position, it)| (position, check_one(it).await));
    let mut checked: Vec<_> = checks.buffer_unordered(ROOTS_AT_ONCE).collect().await;
    checked.sort_by_key(|(position, _)| *position);
    let (mut roots, states): (Vec<_>, Vec<_>) = checked.into_iter().map(|(_, it)| it).unzip();
    let unmanaged = match &command.unmanaged {
        Some(search) => unmanaged::find(base, search, (&members, states), &mut roots).await?,
        None => None,
    };
    Ok(DriftReport { roots, unmanaged })
}

/// Fills in `report` and `stored` as far as it gets.
async fn check(
    root: &Root,
    command: &CheckDrift,
    report: &mut RootReport,
    stored: &mut Option<State>,
) -> Result<()> {
    let mut project = Project::load(root, &command.project, &command.import_lists).await?;
    let state = stored.insert(warn_of_calls_in_flight(
        root,
        project.open_store().await?.read().await?,
    ));
    let engine = project.engine(state, Policy::default())?;
    let request = Request {
        verify: command.verify,
        never_applied: true,
        ..project.request(&AdoptionOptions::default(), state).await?
    };
    let plan = match planning_phase(root, &engine, engine.plan(state.clone(), &request)).await {
        Ok(plan) => plan,
        // Drift can make a plan fail, as when `for_each` rests on an object that is gone. The reads still show it.
        Err(errors) => {
            report.errors = errors;
            match Box::pin(read_the_rest(&engine, state, request, &mut report.errors)).await {
                Some(plan) => plan,
                None => return Ok(()),
            }
        }
    };
    let is_managed =
        |address: &&_| state.current(address).is_some() && address.resource.mode == Mode::Managed;
    report.objects = state.instances.keys().filter(is_managed).count();
    report.drift = engine
        .drift(&report::concealed(&plan, &*root.rules()?))
        .await?;
    if !report.drift.findings.is_empty() {
        let secrets = RootSecrets::of(&plan);
        for Finding { change, .. } in &mut report.drift.findings {
            change.before = secrets.mark_copies(&change.before);
            change.after = secrets.mark_copies(&change.after);
        }
    }
    if state.lineage.is_empty()
        && plan
            .changes
            .iter()
            .any(|it| it.address.resource.mode == Mode::Managed)
    {
        report.errors.push(Diagnostic::error("There is no state to compare the live objects with").help(
            "Check the workspace and the backend's settings. If this root was never applied, leave it out.",
        ));
    }
    if command.skip_ignored {
        report
            .drift
            .findings
            .retain_mut(|finding| without_ignored(&project, finding));
    }
    for (address, verification) in plan.verifications {
        match verification.omitted {
            Some(Omitted::NotImported(cause)) => report.unverified.push((address, cause)),
            Some(Omitted::Failed(errors)) => report.errors.extend(errors),
            None => {}
        }
    }
    Ok(())
}

/// Only reads the objects, and leaves out each object or data source that fails, which adds to `errors`. `None` if
/// something else fails, such as a provider's configuration.
async fn read_the_rest(
    engine: &Engine,
    state: &State,
    mut request: Request,
    errors: &mut Diagnostics,
) -> Option<Plan> {
    request.goal = Goal::Refresh;
    loop {
        let failures = match engine.plan(state.clone(), &request).await {
            Ok(plan) => return Some(plan),
            Err(failures) => failures,
        };
        let left_out = request.excludes.len();
        for failure in failures {
            let subject = failure
                .subject
                .as_ref()
                .and_then(|it| it.parse().ok())
                .map(Target::Resource);
            request
                .excludes
                .extend(subject.filter(|it| !request.excludes.contains(it)));
            if !errors.iter().any(|known| {
                (&known.subject, &known.summary) == (&failure.subject, &failure.summary)
            }) {
                errors.push(failure);
            }
        }
        if request.excludes.len() == left_out {
            return None;
        }
        request.extent = Extent::Targets(
            state
                .instances
                .keys()
                .cloned()
                .map(Target::Resource)
                .collect(),
        );
    }
}

/// False if nothing is left.
fn without_ignored(project: &Project, finding: &mut Finding) -> bool {
    let address = finding.change.address.config();
    let module = project.config.modules.get(&address.module);
    let block = module.and_then(|module| module.resources.get(&address.resource));
    finding.without(|path: &Path| block.is_some_and(|it| it.lifecycle.ignore_changes.covers(path)))
}
