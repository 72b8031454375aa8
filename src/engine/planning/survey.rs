//! Evaluates just enough of a configuration to reach its providers and imports.

use std::cell::RefCell;

use super::{Planner, Request, known_by_block, moves, observed};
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
        let planner = Planner {
            run: Run::new(self, graph, &request.inputs, phase, Some(timestamp)),
            request,
            selection: Selection::targeted(graph, &[], roots),
            create_first: graph.create_first(&self.config, &state),
            known: known_by_block(&state, &request.wanted),
            state: RefCell::new(state),
            moved,
            released,
            live: RefCell::default(),
            wanted: RefCell::default(),
            changes: RefCell::default(),
            drift: RefCell::default(),
        };
        let work = async {
            planner.walk().await?;
            job(&planner.run, &planner.state.take()).await
        };
        let result = work.await;
        planner.run.close().await;
        self.check_interrupt().and(result)
    }
}
