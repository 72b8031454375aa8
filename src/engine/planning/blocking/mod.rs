//! The one place that decides whether a replacement or deletion is blocked.
//!
//! It is blocked if it would go away were every unverified value true. To find that out, a plan
//! with unverified values is made up to three times, on the same objects, and each [`Premise`] says
//! what one pass takes for granted. Because whole plans are compared, blocking follows references,
//! unknown values, `count` and `replace_triggered_by` without knowing of any of them.
//!
//! For example, `name.input` cannot be read, and `file.path` is `name.output`:
//!
//! | Pass | `name` | `file` | `copy`, which refers to `file.id` |
//! |---|---|---|---|
//! | Unverified values are true | Unchanged | Unchanged | Unchanged |
//! | Actual | Update, so `output` is unknown | Replace, and so blocked | Unchanged |
//! | Nothing is blocked | Update | Replace | Replace |
//!
//! The plan is the second row. The third only tells what else the replacement would take with it.

mod causes;
mod trace;

use std::cell::RefCell;
use std::collections::HashSet;

use super::changes::ChangeSet;
use crate::address::ConfigResource;
use crate::engine::graph::{Graph, Node};
use crate::plan::{Action, Blocking, BlockingKind, Change, Reason};
use crate::value::Value;

pub use causes::{name_causes, name_consequences, stored_causes_of_imports};

/// What a pass over the graph takes for granted.
#[derive(Clone, Copy)]
pub enum Premise<'a> {
    /// If there turn out to be no unverified values, this first pass is the plan.
    UnverifiedAreTrue,
    /// Every difference is a change, and a blocked replacement leaves its object in place.
    Actual { if_true: &'a IfTrue },
    /// Every change goes ahead, as it would in Terraform.
    NothingIsBlocked { actual: &'a ChangeSet },
}

/// The result of the first pass.
pub struct IfTrue {
    pub changes: ChangeSet,
    /// False if errors kept it from planning some instances.
    pub complete: bool,
}

/// The blocks in which some instance has an unverified value.
#[derive(Default)]
pub struct AffectedBlocks {
    all: RefCell<HashSet<ConfigResource>>,
    /// Those in which the provider also fails to report a result that it derives from such a value.
    /// The first pass has a null there, so what it plans for their dependants may be wrong.
    lacking_results: RefCell<HashSet<ConfigResource>>,
}

impl AffectedBlocks {
    pub fn add(&self, block: ConfigResource) {
        self.all.borrow_mut().insert(block);
    }

    /// Compares an object as it would be if its unverified values were true with its actual plan.
    pub fn note_missing_results(&self, block: ConfigResource, if_true: &Value, planned: &Value) {
        let mut recomputed = planned.steps().filter(|(_, part)| !part.is_known());
        if recomputed.any(|(step, _)| if_true.child(&step).is_some_and(Value::is_null)) {
            self.lacking_results.borrow_mut().insert(block);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.borrow().is_empty()
    }

    /// Whether `block` depends on one of them.
    pub fn is_downstream(&self, graph: &Graph, block: &ConfigResource) -> bool {
        depends_on_any(graph, block, &self.all.borrow())
    }
}

fn depends_on_any(graph: &Graph, block: &ConfigResource, others: &HashSet<ConfigResource>) -> bool {
    graph
        .ancestors(&Node::Resource(block.clone()))
        .any(|it| others.contains(it))
}

/// Whether two passes replace an object for a reason that they share.
fn have_a_cause_in_common(first: &Change, second: &Change) -> bool {
    let mut forcing = first.replace_paths.iter();
    first.reason == Some(Reason::ReplaceTriggered)
        || forcing.any(|path| first.after.at(path) == second.after.at(path))
}

impl<'a> Premise<'a> {
    /// The pass before this one. Its changes hold wherever no unverified value can reach.
    pub fn earlier(self) -> Option<&'a ChangeSet> {
        match self {
            Self::UnverifiedAreTrue => None,
            Self::Actual { if_true } => Some(&if_true.changes),
            Self::NothingIsBlocked { actual } => Some(actual),
        }
    }

    pub fn mark_if_blocked(self, change: &mut Change, graph: &Graph, affected: &AffectedBlocks) {
        let Self::Actual { if_true } = self else {
            return;
        };
        if !change.action.destroys() || change.is_deliberate() || change.deposed.is_some() {
            return;
        }
        let block = change.address.config();
        let is_reliable = !depends_on_any(graph, &block, &affected.lacking_results.borrow());
        let happens_anyway = match if_true.changes.get(&change.address) {
            Some(earlier) if !earlier.action.destroys() => false,
            Some(earlier) => is_reliable || have_a_cause_in_common(&earlier, change),
            // The configuration did not declare the instance then either.
            None if change.action == Action::Delete && if_true.complete && is_reliable => true,
            // Nothing shows that it is real, so it is blocked if an unverified value can reach it.
            None => !change.has_unverified() && !affected.is_downstream(graph, &block),
        };
        if !happens_anyway {
            change.blocking = Some(Box::new(Blocking::new(BlockingKind::Blocked)));
        }
    }
}

/// For a blocked replacement, this is the live object with its planned arguments. The replacement
/// cannot be applied, and its unknown values would show as changes in all that refers to it.
pub fn value_for_dependants(change: &Change) -> Value {
    if !change.is_blocked() {
        return change.after.clone();
    }
    change
        .after
        .map_children(|step, planned| match change.before.child(step) {
            Some(live) if !planned.is_wholly_known() => live.clone(),
            _ => planned.clone(),
        })
}
