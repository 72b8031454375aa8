//! Turns a provider's plan for one object into an action. Nothing here does any I/O.

use crate::diff::Verdict;
use crate::plan::{Action, Order, Reason};
use crate::provider::Planned;
use crate::schema::IgnoreChanges;
use crate::state::{Evidence, Note};
use crate::value::{Path, Value};

/// What bears on an existing object besides its provider's plan.
pub struct Circumstances<'a> {
    /// Why it must be replaced whatever the provider says: a taint, `--replace` or a trigger.
    pub forced: Option<Reason>,
    pub order: Order,
    pub ignore: &'a IgnoreChanges,
}

/// The action for an object that exists, and the reason if it is a replacement.
pub fn decide(
    prior: &Value,
    planned: &Planned,
    circumstances: &Circumstances,
) -> (Action, Option<Reason>) {
    let by_provider = (planned.verdict == Verdict::Replace).then_some(Reason::ReplaceCannotUpdate);
    let reason = circumstances.forced.or(by_provider);
    // A value that only becomes sensitive is an update, because the state records that.
    let [before, after] =
        [prior, &planned.object.value].map(|it| sensitive_paths(it, circumstances.ignore));
    let action = if reason.is_some() {
        Action::Replace(circumstances.order)
    } else if planned.verdict == Verdict::Unchanged && before == after {
        Action::Unchanged
    } else {
        Action::Update
    };
    (action, reason)
}

/// The outermost sensitive parts. `ignore_changes` covers an argument's sensitivity too.
fn sensitive_paths(value: &Value, ignore: &IgnoreChanges) -> Vec<Path> {
    let mut paths: Vec<Path> = value
        .path_marks()
        .into_iter()
        .map(|(path, _)| path)
        .collect();
    paths.dedup_by(|inner, outer| inner.starts_with(outer));
    paths.retain(|path| !ignore.covers(path));
    paths
}

/// The notes of an earlier adoption that still hold. A value stays unverified while the plan changes
/// it, and any other note lasts until the value is edited.
pub fn standing_notes(mut notes: Vec<Note>, prior: &Value, planned: &Value) -> Vec<Note> {
    notes.retain(|note| {
        let changes = prior.at(&note.path) != planned.at(&note.path);
        changes == (note.evidence == Evidence::Unverified)
    });
    notes
}
