//! Evaluates just enough of a configuration to reach its providers and imports.

use super::{Planner, Request, moves, observed};
use crate::diagnostic::Result;
use crate::engine::Engine;
use crate::engine::dag::Id;
use crate::engine::graph::{Graph, Selection};
use crate::engine::run::{Purpose, Run};
use crate::eval::Phase;
use crate::state::State;

impl Engine {
    /// Plans what `roots` depend on, then runs `job` with those values at hand. The plan is dropped.
    pub(in crate::engine) async fn survey<T>(
        &self,
        (graph, roots): (&Graph, &[Id]),
        mut state: State,
        request: &Request,
        job: impl AsyncFnOnce(&Run, &State) -> Result<T>,
    ) -> Result<T> {
        let timestamp = format!("{:.0}", jiff::Timestamp::now());
        let moved = moves::apply(self, &mut state)?;
        let released = observed::release(&mut state, &request.wanted);
        let phase = (Purpose::Converge, Phase::Plan);
        let run = Run::new(self, graph, &request.inputs, phase, Some(timestamp));
        let selection = Selection::targeted(graph, &[], roots);
        let planner = Planner::new(run, request, selection, state, moved, released);
        let work = async {
            planner.walk().await?;
            job(&planner.run, &planner.state.take()).await
        };
        let result = work.await;
        planner.run.close().await;
        self.check_interrupt().and(result)
    }
}
