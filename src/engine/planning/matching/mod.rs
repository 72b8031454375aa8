//! `--match`: finds the objects of the instances that are not in the state, and plans their imports.
//!
//! [`walk`] looks for each in graph order, and is repeated until `find::matching` learns nothing more.
//! The matches then become the imports of an ordinary plan, which has the last word.

mod trace;
mod walk;

use std::time::Duration;

use self::walk::Walks;
use super::adopting::Adoptions;
use super::pass::Shared;
use super::prior::PriorState;
use super::scope::Scope;
use super::{Draft, Extent, ImportRequest, Lookup, ReplanInputs, Request, RequestedBy, moves};
use crate::diagnostic::Result;
use crate::engine::Engine;
use crate::find::matching::{Knowledge, Matcher};
use crate::find::{Calls, Holders};
use crate::plan::{Change, Match, MatchStatus, Plan, replacement_cause};
use crate::provider::ImportKey;
use crate::state::State;

pub struct Matching {
    /// The states whose objects are no candidates, each with a name for the user.
    pub excluded: Vec<(String, State)>,
    /// For each look-up.
    pub timeout: Duration,
}

/// Plans with the matches as imports. `plan` makes the plan for a request.
pub async fn draft(
    engine: &Engine,
    state: &State,
    (request, matching): (&Request, &Matching),
    plan: impl AsyncFn(&Request) -> Result<Draft>,
) -> Result<Draft> {
    // The plan gives its own warnings, and those about other people's objects are of no use.
    let warnings = engine.warnings.take();
    let matches = Box::pin(find(engine, state.clone(), request, matching)).await;
    engine.warnings.reset_to(warnings.clone());
    let mut matches = matches?;
    loop {
        let mut with_matches = request.clone();
        with_matches
            .wanted
            .extend(matches.iter().filter_map(import));
        let mut draft = plan(&with_matches).await?;
        if !take_back_replaced(&mut matches, &draft.plan) {
            let is_targeted = matches!(request.extent, Extent::Targets(_));
            matches.retain(|it| {
                draft.plan.change(&it.address).is_some() || !(is_targeted || it.key().is_some())
            });
            draft.plan.matches = matches;
            return Ok(draft);
        }
        engine.warnings.reset_to(warnings.clone());
    }
}

/// Every instance is looked for, whatever the targets are, since any may be the better fit for an object.
async fn find(
    engine: &Engine,
    mut state: State,
    request: &Request,
    matching: &Matching,
) -> Result<Vec<Match>> {
    let request = &Request {
        extent: Extent::Everything,
        ..request.clone()
    };
    let graph = engine.graph(&mut state, &[])?;
    let moved = moves::apply(engine, &mut state, &[])?;
    let holders = Holders::of(&engine.adopter, &state, &matching.excluded)?;
    let scope = Scope::new(engine, request, &graph, &state, &ReplanInputs::default());
    let prior = PriorState::new(state, moved, request);
    let shared = Shared::new(engine, scope, prior, Adoptions::default())?;
    let settings = &engine.settings;
    let calls = Calls::new(
        matching.timeout,
        settings.parallelism,
        settings.interrupt.clone(),
    );
    let walks = Walks::new(&shared, Matcher::new(&engine.adopter, calls, holders));
    let mut knowledge = Knowledge::default();
    loop {
        let found = walks.walk(&knowledge).await?;
        let (outcomes, known) = (&found.outcomes, &found.known);
        if found.met_new_imports
            || knowledge.reserve_named(outcomes)
            || knowledge.doubt_renamed(outcomes, &|address| found.values.contains_key(address))
            || knowledge.doubt_shared(outcomes, known)
        {
            continue;
        }
        let references = trace::references(&shared, &found, knowledge.undecided(outcomes)).await?;
        if !knowledge.choose_by_dependants(outcomes, known, &references)
            && !knowledge.doubt_unsupported(outcomes)
        {
            return Ok(outcomes
                .iter()
                .map(|(address, it)| it.report(address))
                .collect());
        }
    }
}

fn import(found: &Match) -> Option<ImportRequest> {
    let key = found.key()?.clone();
    Some(ImportRequest {
        address: found.address.clone(),
        lookup: Lookup::Key(match key.as_str() {
            Some(_) => ImportKey::Id(key),
            None => ImportKey::Identity(key),
        }),
        requested_by: RequestedBy::Match,
        span: None,
    })
}

/// The search sees its parents as they are, and the plan as they will be, so the plan can still find a
/// reason to replace an object. A match must never lead to that. Returns whether one did.
fn take_back_replaced(matches: &mut [Match], plan: &Plan) -> bool {
    let is_replaced =
        |it: &&Change| it.action.destroys() && !it.is_blocked() && !it.is_deliberate();
    let mut any = false;
    for found in matches.iter_mut().filter(|it| it.key().is_some()) {
        if let Some(change) = plan.change(&found.address).filter(is_replaced) {
            let cause = replacement_cause(&change.replace_paths);
            let reason = format!("One object fits, but the plan would replace it. {cause}");
            (found.status, found.reason) = (MatchStatus::Ambiguous, reason.trim_end().to_owned());
            any = true;
        }
    }
    any
}
