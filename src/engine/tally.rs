//! How far an apply has come.

use crate::diagnostic::{Diagnostic, Result};
use crate::plan::{Change, Plan, Work};

/// Counts a plan's creations, updates and deletions by outcome. A replacement counts twice.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub created: usize,
    pub updated: usize,
    pub deleted: usize,
    pub failed: usize,
    pub not_started: usize,
}

impl Tally {
    pub(super) fn before(plan: &Plan) -> Self {
        let calls = |change: &Change| {
            usize::from(change.action.writes()) + usize::from(change.action.deletes())
        };
        Self {
            not_started: plan.changes.iter().map(calls).sum(),
            ..Self::default()
        }
    }

    pub(super) fn count<T>(&mut self, work: Work, result: &Result<T>) {
        let counter = match (result, work) {
            (Err(errors), _) if errors.iter().all(Diagnostic::is_interrupt) => return,
            (Err(_), _) => &mut self.failed,
            (Ok(_), Work::Create) => &mut self.created,
            (Ok(_), Work::Update) => &mut self.updated,
            (Ok(_), Work::Delete) => &mut self.deleted,
            (Ok(_), Work::Refresh | Work::Import | Work::Plan | Work::Read) => return,
        };
        *counter += 1;
        self.not_started = self.not_started.saturating_sub(1);
    }
}
