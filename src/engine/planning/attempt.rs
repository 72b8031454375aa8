//! One attempt at a plan: its passes over the graph, and the steps that need all of its changes.

use std::sync::Arc;

use super::adopting::Adoptions;
use super::blocking::{self, IfTrue, Premise};
use super::duplicates::{Duplicates, Resolution};
use super::leftovers::Leftovers;
use super::pass::{Pass, Shared};
use super::prior::PriorState;
use super::scope::Scope;
use super::{
    Draft, Extent, ReplanInputs, Request, check_import_targets, moves, observed, outputs,
    protection, relevance,
};
use crate::address::Mode;
use crate::diagnostic::Result;
use crate::engine::Engine;
use crate::engine::lookup::skips_destroy;
use crate::plan::{Action, Change, Goal, Origin, Plan, Reason};
use crate::state::{Evidence, State};
use crate::value::Marks;

/// `None` if it added to `replan`, so that the plan has to be made again.
pub async fn plan(
    engine: &Engine,
    mut state: State,
    request: &Request,
    replan: &mut ReplanInputs,
) -> Result<Option<Draft>> {
    let graph = engine.graph(&mut state, &[])?;
    let moved = moves::change_addresses(engine, &mut state, &replan.moves)?;
    // As in OpenTofu, a pending move adds nothing to what a targeted destroy takes with it, so there
    // the dependencies follow the move only once the objects have been chosen.
    let is_destroying = request.goal == Goal::Destroy;
    if !is_destroying {
        moved.redirect_dependencies(&mut state);
    }
    if request.goal == Goal::Converge {
        check_import_targets(&engine.config)?;
    }
    let prior = PriorState::new(state, moved, request);
    let scope = Scope::new(engine, request, &graph, &prior.state(), replan);
    if is_destroying {
        prior.edit(|state| prior.moved().redirect_dependencies(state));
    }
    let adoptions = Adoptions::examining(replan.examine.clone());
    let shared = &Shared::new(engine, scope, prior, adoptions)?;

    let first = Pass::new(shared, Premise::UnverifiedAreTrue);
    let walked = first.walk().await;
    if shared.affected.is_empty() {
        return close_pass(shared, &first, walked, None, replan).await;
    }
    first.run.close().await;
    // Its errors may come from its premise. Those that do not are met again in the next pass.
    let if_true = &IfTrue {
        changes: first.changes,
        complete: walked.is_ok(),
    };
    let actual = Pass::new(shared, Premise::Actual { if_true });
    let walked = actual.walk().await;
    close_pass(shared, &actual, walked, Some(if_true), replan).await
}

/// Makes a plan of the pass that was `walked` last, and closes its run.
async fn close_pass(
    shared: &Shared<'_>,
    pass: &Pass<'_>,
    walked: Result<()>,
    if_true: Option<&IfTrue>,
    replan: &mut ReplanInputs,
) -> Result<Option<Draft>> {
    let plan = match walked {
        Ok(()) => assemble_plan(shared, pass, if_true, replan).await,
        Err(errors) => Err(errors),
    };
    pass.run.close().await;
    let Some(mut plan) = plan? else {
        return Ok(None);
    };
    if plan.changes.iter().any(Change::is_blocked) {
        name_consequences(shared, pass, &mut plan).await?;
    }
    let declared_imports = shared.imports.declared_imports();
    Ok(Some(Draft {
        plan,
        declared_imports,
    }))
}

async fn assemble_plan(
    shared: &Shared<'_>,
    pass: &Pass<'_>,
    if_true: Option<&IfTrue>,
    replan: &mut ReplanInputs,
) -> Result<Option<Plan>> {
    let Shared {
        engine,
        scope,
        prior,
        imports,
        affected,
        ..
    } = shared;
    let (run, goal) = (&pass.run, scope.request.goal);
    let mut skipped = Vec::new();
    if goal == Goal::Converge {
        skipped = imports.unclaimed(&engine.config, scope, &pass.changes)?;
        observed::forget_undeclared(prior, scope, &pass.changes);
    }
    for mut change in (Leftovers { run, scope, prior })
        .plan(&pass.changes)
        .await?
    {
        if let Some(if_true) = if_true {
            Premise::Actual { if_true }.mark_if_blocked(&mut change, scope.graph, affected);
        }
        pass.changes.insert(change);
    }
    // Only a plan with unverified values can need another pass, which reads the change set again.
    let mut changes = if if_true.is_some() {
        pass.changes.to_vec()
    } else {
        pass.changes.take()
    };

    let duplicates = Duplicates {
        run,
        scope,
        prior,
        walked: &pass.changes,
    };
    if duplicates.resolve(&mut changes, replan).await? == Resolution::PlanAgain {
        return Ok(None);
    }
    let mut suspects = blocking::stored_causes_of_imports(&engine.config, scope.graph, &changes);
    suspects.retain(|address| !replan.examine.contains(address));
    if !suspects.is_empty() {
        replan.examine.extend(suspects);
        return Ok(None);
    }

    if let Some(if_true) = if_true {
        let verifications = prior.verifications.borrow();
        blocking::name_causes(
            &engine.config,
            scope.graph,
            &mut changes,
            &if_true.changes,
            &verifications,
        );
    }
    match goal {
        Goal::Converge => changes
            .iter()
            .for_each(|change| update_entry(shared, change)),
        Goal::Refresh => changes.retain(|it| it.moved_from.is_some() || it.is_settled_data()),
        Goal::Destroy => {}
    }
    if goal == Goal::Converge && matches!(scope.request.extent, Extent::Imports) {
        outputs::evaluate_unselected(run, &scope.selection).await;
        engine.progress.check_interrupt()?;
    }
    let state = prior.state().clone();
    let mut variables = run.values.root_variables();
    variables.retain(|_, value| !value.deep_marks().contains(Marks::EPHEMERAL));
    let planned_outputs = outputs::planned(run, &scope.selection);
    let protected = protection::forbidden(run, &changes).await;
    let outputs = outputs::changes(goal, scope.targets.is_some(), &state, planned_outputs);
    let plan = Plan {
        goal,
        protected,
        relevant: match scope.request.never_applied {
            true => Vec::new(),
            false => relevance::attributes(run, &changes, &outputs),
        },
        excludes: scope.request.excludes.clone(),
        timestamp: shared.timestamp.clone(),
        variables,
        outputs,
        targets: scope.targets.clone().unwrap_or_default(),
        checks: run.checks.take_results(),
        prior: state,
        changes,
        drift: prior.take_drift(),
        verifications: prior.verifications.take(),
        skipped,
        ..Plan::default()
    };
    Ok(Some(plan.with_secret_imports_noted()))
}

/// Keeps the state's record of destroy order current, for the day the block is gone. An object that
/// is about to change keeps its old dependencies until it has.
fn update_entry(
    Shared {
        engine,
        scope,
        prior,
        ..
    }: &Shared,
    change: &Change,
) {
    let is_declared = !change.after.is_null() && !matches!(change.origin, Origin::Observed { .. });
    if change.address.resource.mode != Mode::Managed || !is_declared {
        return;
    }
    let block = change.address.config();
    let create_first = scope.create_first.contains(&block);
    let settled = change.action == Action::Unchanged || change.is_import();
    let dependencies = settled.then(|| scope.graph.dependencies(&block));
    prior.edit_entry(&change.address, |entry| {
        // `--replace` drops the notes on unverified values, so that a later `apply` needs no flag.
        if change.reason == Some(Reason::ReplaceRequested) {
            entry
                .notes
                .retain(|note| note.evidence != Evidence::Unverified);
        }
        let Some(stored) = &mut entry.current else {
            return;
        };
        let skip_destroy = skips_destroy(&engine.config, &block);
        if stored.skip_destroy != skip_destroy {
            Arc::make_mut(stored).skip_destroy = skip_destroy;
        }
        let dependencies = dependencies.unwrap_or_else(|| stored.dependencies.clone());
        if stored.create_before_destroy != create_first || stored.dependencies != dependencies {
            let stored = Arc::make_mut(stored);
            (stored.create_before_destroy, stored.dependencies) = (create_first, dependencies);
        }
    });
}

/// Plans once more with nothing blocked. That plan is never applied, so its warnings are dropped,
/// and an error only shortens the lists.
async fn name_consequences(shared: &Shared<'_>, actual: &Pass<'_>, plan: &mut Plan) -> Result<()> {
    let (engine, actual) = (shared.engine, &actual.changes);
    let warnings = engine.warnings.take();
    let unblocked = Pass::new(shared, Premise::NothingIsBlocked { actual });
    unblocked.walk().await.ok();
    unblocked.run.close().await;
    engine.warnings.reset_to(warnings);
    let (graph, unblocked) = (shared.scope.graph, unblocked.changes.take());
    blocking::name_consequences(&engine.config, graph, &mut plan.changes, actual, &unblocked);
    engine.progress.check_interrupt()
}
