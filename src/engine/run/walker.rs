//! Runs the jobs of a walk side by side, and gathers their errors.
//!
//! Jobs are boxed, so that the code which schedules them is compiled once and not for each caller.

use std::cell::RefCell;

use futures::StreamExt;
use futures::future::LocalBoxFuture;

use crate::diagnostic::{Diagnostics, Result};
use crate::engine::dag::Dag;
use crate::engine::graph::Node;
use crate::engine::progress::Progress;

/// Enough work is kept open to have a call ready for every provider permit that frees up.
const WORK_PER_PERMIT: usize = 4;

pub type Job<'a, T = ()> = LocalBoxFuture<'a, Result<T>>;

pub struct Walker<'a> {
    progress: &'a Progress,
    /// How many nodes, and how many instances of each, are worked on at once.
    width: usize,
}

impl<'a> Walker<'a> {
    pub fn new(progress: &'a Progress, parallelism: usize) -> Self {
        Self {
            progress,
            width: parallelism.saturating_mul(WORK_PER_PERMIT),
        }
    }

    /// Visits each selected node once all that it needs have succeeded.
    pub async fn walk<'n>(
        &self,
        dag: &'n Dag<Node>,
        selected: &[bool],
        visit: &dyn Fn(&'n Node) -> Job<'n>,
    ) -> Result<()> {
        let errors = RefCell::new(Diagnostics::default());
        let job = async |node: &'n Node| {
            if self.progress.check_interrupt().is_err() {
                return false;
            }
            let result = visit(node).await;
            errors.borrow_mut().absorb(result).is_some()
        };
        dag.walk(selected, self.width, job).await;
        let mut errors = errors.into_inner();
        if let Err(interrupted) = self.progress.check_interrupt() {
            // Each job that was cut short reports the interrupt, and once is enough.
            let others = errors.into_iter().filter(|error| !error.is_interrupt());
            errors = others.chain(interrupted).collect();
        }
        // The order in which jobs end is chance, and messages should not be.
        errors.sort_by_cached_key(|error| {
            let place = error
                .span
                .as_ref()
                .map(|s| (s.source().name.clone(), s.range().start));
            (place.is_none(), place, error.subject.clone())
        });
        errors.or(())
    }

    /// Runs `job` on all items at once, and gives every result in order or every error.
    pub async fn each<T, R>(
        &self,
        items: impl IntoIterator<Item = T>,
        job: impl AsyncFn(T) -> Result<R>,
    ) -> Result<Vec<R>> {
        let (job, results) = (&job, &RefCell::new(Vec::new()));
        let mut jobs = items.into_iter().map(|item| -> LocalBoxFuture<()> {
            let position = results.borrow().len();
            results.borrow_mut().push(None);
            Box::pin(async move {
                let result = job(item).await;
                results.borrow_mut()[position] = Some(result);
            })
        });
        self.run_all(&mut jobs).await;
        all_or_errors(results.take())
    }

    async fn run_all(&self, jobs: &mut dyn Iterator<Item = LocalBoxFuture<'_, ()>>) {
        let mut running = futures::stream::iter(jobs).buffer_unordered(self.width);
        while running.next().await.is_some() {}
    }
}

fn all_or_errors<R>(results: Vec<Option<Result<R>>>) -> Result<Vec<R>> {
    let mut errors = Diagnostics::default();
    let mut values = Vec::with_capacity(results.len());
    for result in results.into_iter().flatten() {
        values.extend(errors.absorb(result));
    }
    errors.or(values)
}
