//! Makes a plan. Nothing here writes, to providers or to the state.
//!
//! A [`pass::Pass`] walks the graph and plans each instance, on a [`prior::PriorState`] and into a
//! [`changes::ChangeSet`]. One pass is the whole plan unless there are unverified values, for which
//! [`blocking`] compares several. [`attempt`] then finishes the plan, or finds that it has to be made
//! again with [`ReplanInputs`].

mod adopting;
mod afresh;
mod attempt;
mod blocking;
mod changes;
mod data;
mod decide;
mod duplicates;
mod exclusion;
mod imports;
mod leftovers;
mod lifecycle;
mod managed;
mod matching;
pub mod moves;
mod observed;
mod outputs;
mod partial_moves;
mod pass;
mod prior;
mod protection;
mod relevance;
mod request;
mod scope;
mod survey;
mod verifying;

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};

use super::Engine;
use crate::address::{ConfigResource, Instance, ProviderConfigAddr};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::plan::{Goal, Plan};
use crate::state::State;

pub use imports::check_import_targets;
pub use lifecycle::check_lifecycle_paths;
pub use matching::Matching;
pub use protection::is_protected;
pub use request::{Extent, ImportRequest, Lookup, Request, RequestedBy};
pub use survey::survey;

/// What earlier attempts at a plan found out, and the next one starts from.
#[derive(Clone, Default)]
pub struct ReplanInputs {
    /// Objects that an import found in the state, at an address whose block is gone.
    moves: Vec<moves::Move>,
    /// Stored objects to examine for unverified values, because their notes may have been erased.
    examine: HashSet<Instance>,
    /// Whether `more_blocks` may grow. It may not if the plan is to be applied, since it would then
    /// change more than the user has targeted.
    may_widen: bool,
    /// What to plan besides the request's own targets.
    more_blocks: BTreeSet<ConfigResource>,
    /// Provider configurations to evaluate, although no target needs them.
    more_providers: BTreeSet<ProviderConfigAddr>,
}

impl ReplanInputs {
    pub fn for_import() -> Self {
        Self {
            may_widen: true,
            ..Self::default()
        }
    }

    /// Has the next attempt plan these blocks too, if it may. Returns whether any was new.
    pub fn cover(&mut self, blocks: impl IntoIterator<Item = ConfigResource>) -> bool {
        let before = self.more_blocks.len();
        if self.may_widen {
            self.more_blocks.extend(blocks);
        }
        self.more_blocks.len() > before
    }

    /// Has the next attempt evaluate these provider configurations. Returns whether any was new.
    fn evaluate(&mut self, providers: impl IntoIterator<Item = ProviderConfigAddr>) -> bool {
        let before = self.more_providers.len();
        self.more_providers.extend(providers);
        self.more_providers.len() > before
    }
}

/// A plan, with what `import` needs to know of how it was made.
pub struct Draft {
    pub plan: Plan,
    /// The instances whose import is written in a file, so that every later plan finds it too.
    pub declared_imports: HashSet<Instance>,
}

pub async fn plan(engine: &Engine, state: State, request: &Request) -> Result<Plan> {
    let mut request = Cow::Borrowed(request);
    if !request.excludes.is_empty() && matches!(request.extent, Extent::Everything) {
        let targets = exclusion::targets(engine, &state, &request)?;
        partial_moves::check_excluded(&engine.config, &state, &request.excludes, &targets)?;
        request.to_mut().extent = Extent::Targets(targets);
    } else if let Extent::Targets(targets) = &request.extent {
        partial_moves::check_targeted(&engine.config, &state, targets)?;
    }
    let Draft { plan, .. } = draft(
        engine,
        &state,
        &request,
        &ReplanInputs::default(),
        &|_, _| false,
    )
    .await?;
    if request.never_applied {
        return Ok(plan);
    }
    Box::pin(super::validating::provisioners(engine, &plan)).await?;
    plan.protected
        .values()
        .cloned()
        .flatten()
        .collect::<Diagnostics>()
        .or(plan)
}

/// Plans from `start`. `correct` may add a correction to a finished plan, and says whether it did.
pub async fn draft(
    engine: &Engine,
    state: &State,
    request: &Request,
    start: &ReplanInputs,
    correct: &dyn Fn(&Plan, &mut ReplanInputs) -> bool,
) -> Result<Draft> {
    let plan = async |request: &Request| {
        Box::pin(until_correct(
            engine,
            state,
            request,
            &mut start.clone(),
            correct,
        ))
        .await
    };
    match &request.matching {
        Some(matching) => matching::draft(engine, state, (request, matching), plan).await,
        None => plan(request).await,
    }
}

/// Plans until an attempt needs no further correction. Each is made at most once, so this ends.
async fn until_correct(
    engine: &Engine,
    state: &State,
    request: &Request,
    replan: &mut ReplanInputs,
    correct: &dyn Fn(&Plan, &mut ReplanInputs) -> bool,
) -> Result<Draft> {
    let earlier_warnings = engine.warnings.take();
    let result = loop {
        match attempt::plan(engine, state.clone(), request, replan).await {
            Ok(Some(draft)) if !correct(&draft.plan, replan) => break Ok(draft),
            // The next attempt gives its warnings again.
            Ok(_) => engine.warnings.take(),
            Err(errors) => break Err(errors),
        };
    };
    let warnings = without_repeats(engine.warnings.take());
    engine.warnings.add(
        earlier_warnings
            .into_iter()
            .chain(warnings)
            .collect::<Diagnostics>(),
    );
    let draft = result?;
    if request.goal == Goal::Converge {
        check_named_addresses(request, &draft.plan)?;
        warn_of_unused_assumptions(engine);
    }
    Ok(draft)
}

fn warn_of_unused_assumptions(engine: &Engine) {
    for (address, path) in engine.adopter.unused_assumptions() {
        let warning = Diagnostic::warning(format!("--assume {address}.{path} had no effect"))
            .detail("No unverified value was found there.")
            .help(
                "Check it against the plan. An object that is in state may need `import --again`.",
            );
        engine.warnings.add(warning);
    }
}

/// Several passes evaluate the same blocks, and so give the same warnings.
fn without_repeats(warnings: Diagnostics) -> impl Iterator<Item = Diagnostic> {
    let mut seen = HashSet::new();
    warnings.into_iter().filter(move |it| {
        let place = it
            .span
            .as_ref()
            .map(|span| (span.source().name.clone(), span.range()));
        seen.insert((
            place,
            it.subject.clone(),
            it.summary.clone(),
            it.detail.clone(),
        ))
    })
}

/// A flag that names no planned instance would otherwise do nothing, and say nothing.
fn check_named_addresses(request: &Request, plan: &Plan) -> Result<()> {
    let replace = request.replace.iter().map(|address| ("--replace", address));
    let again = request.again.iter().map(|address| ("--again", address));
    let is_planned = |address| plan.change(address).is_some_and(|it| !it.after.is_null());
    let mut unmatched = replace
        .chain(again)
        .filter(|(_, address)| !is_planned(address));
    unmatched.next().map_or(Ok(()), |(flag, address)| {
        let error = Diagnostic::error(format!("{flag} {address} matches nothing in this plan"));
        let help = "Name one instance, with its key if the block has `count` or `for_each`.";
        Err(error.help(help).into())
    })
}
