//! What an apply has recorded and the backend does not hold yet.

use std::collections::BTreeMap;

use tokio::sync::watch;

use super::{Entry, State};
use crate::address::{Instance, Mode};

/// Changes are numbered from 1, in the order in which they are recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Position(u64);

#[derive(Default)]
pub(super) struct Backlog(watch::Sender<Contents>);

#[derive(Default)]
struct Contents {
    latest: Position,
    stored: Position,
    /// The latest result for each address, unless the backend holds it.
    results: BTreeMap<Instance, (Position, Entry)>,
    journal_failed: bool,
}

impl Backlog {
    /// Counts a change that brings no object, such as the start of a call.
    pub fn add_change(&self) {
        self.0.send_modify(|contents| contents.latest.0 += 1);
    }

    /// Counts the result of a call. `None` says that no object is left at the address.
    pub fn add_result(&self, address: &Instance, entry: Option<&Entry>) {
        self.0.send_modify(|contents| {
            contents.latest.0 += 1;
            if let Some(entry) = entry.filter(|_| address.resource.mode == Mode::Managed) {
                let result = (contents.latest, entry.clone());
                contents.results.insert(address.clone(), result);
            } else {
                contents.results.remove(address);
            }
        });
    }

    pub fn latest(&self) -> Position {
        self.0.borrow().latest
    }

    /// Notes that the backend holds every change up to `position`.
    pub fn mark_stored(&self, position: Position) {
        self.0.send_modify(|contents| {
            contents.stored = position;
            contents.results.retain(|_, (at, _)| *at > position);
        });
    }

    /// Notes that from here on the results are not in the journal either.
    pub fn mark_journal_failed(&self) {
        self.0
            .send_modify(|contents| contents.journal_failed = true);
    }

    pub fn journal_failed(&self) -> bool {
        self.0.borrow().journal_failed
    }

    pub async fn until_behind(&self) {
        self.until(|contents| contents.stored < contents.latest)
            .await;
    }

    pub async fn until_stored(&self) {
        self.until(|contents| contents.stored == contents.latest)
            .await;
    }

    async fn until(&self, condition: impl FnMut(&Contents) -> bool) {
        // Waiting fails only once the sender is gone, and `self` is the sender.
        let _ = self.0.subscribe().wait_for(condition).await;
    }

    /// The objects that were created or changed, and that the backend does not hold as they are.
    pub fn objects(&self) -> State {
        let mut state = State::default();
        for (address, (_, entry)) in &self.0.borrow().results {
            state.set(address, Some(entry.clone()));
        }
        state
    }
}
