//! Evaluates just enough of a configuration to reach its providers and imports.

use super::adopting::Adoptions;
use super::blocking::Premise;
use super::pass::{Pass, Shared};
use super::prior::PriorState;
use super::scope::Scope;
use super::{Request, moves};
use crate::diagnostic::Result;
use crate::engine::Engine;
use crate::engine::dag::Id;
use crate::engine::graph::Graph;
use crate::engine::run::Run;
use crate::state::State;

/// Plans what `roots` depend on, then runs `job` with those values at hand. The plan is dropped.
pub async fn survey<T>(
    engine: &Engine,
    (graph, roots): (&Graph, &[Id]),
    mut state: State,
    request: &Request,
    job: impl AsyncFnOnce(&Run, &State) -> Result<T>,
) -> Result<T> {
    let moved = moves::apply(engine, &mut state, &[])?;
    let scope = Scope::of_nodes(request, graph, roots);
    let prior = PriorState::new(state, moved, request);
    let shared = Shared::new(engine, scope, prior, Adoptions::default())?;
    let pass = Pass::new(&shared, Premise::UnverifiedAreTrue);
    let work = async {
        pass.walk().await?;
        job(&pass.run, &shared.prior.edit(std::mem::take)).await
    };
    let result = work.await;
    pass.run.close().await;
    engine.progress.check_interrupt().and(result)
}
