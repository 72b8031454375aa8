//! What the notes of an object's adoption mean for its later plans.

use super::Planner;
use super::managed::Subject;
use crate::address::Instance;
use crate::diff::Verdict;
use crate::provider::{Object, Planned};
use crate::state::{Evidence, Note};
use crate::value::{Path, Value};

fn is_doubt(note: &Note) -> bool {
    note.evidence == Evidence::Unverified
}

impl Planner<'_> {
    /// An assumption lasts until the value is edited, and a doubt until it no longer matters.
    pub(super) fn standing_notes(
        &self,
        address: &Instance,
        prior: Option<&Object>,
        planned: &Planned,
    ) -> Vec<Note> {
        let mut notes = self.entry(address).map_or(Vec::new(), |entry| entry.notes);
        notes.retain(|note| {
            let before = prior.and_then(|prior| prior.value.at(&note.path));
            (before != planned.object.value.at(&note.path)) == is_doubt(note)
        });
        notes
    }

    /// `--replace` settles them for good, so that `import` and a later `apply` need it only once.
    pub(super) fn drop_doubts(&self, address: &Instance) {
        self.edit_entry(address, |entry| entry.notes.retain(|note| !is_doubt(note)));
    }
}

/// Whether a stored object is to be replaced, and would stay if its unverified values were true.
/// That happens once the real difference that it was imported with has been corrected.
pub(super) async fn rests_on_doubts(
    subject: &Subject<'_>,
    prior: &Object,
    planned: &Planned,
    notes: &[Note],
) -> bool {
    if planned.action != Verdict::Replace || !notes.iter().any(is_doubt) {
        return false;
    }
    let mut supposed = prior.clone();
    for note in notes.iter().filter(|note| is_doubt(note)) {
        if let Some(value) = suppose(&supposed.value, &planned.object.value, &note.path) {
            supposed.value = value;
        }
    }
    let ignore = &subject.member.block.lifecycle.ignore_changes;
    let again = subject.ops.plan(Some(&supposed), &subject.config, ignore);
    !again.await.is_ok_and(|it| it.action == Verdict::Replace)
}

/// `before` with the part that `after` has at `path`, or at as much of it as both have. A part that
/// is unknown comes from another change, so it is no longer a matter of doubt.
fn suppose(before: &Value, after: &Value, path: &Path) -> Option<Value> {
    (1..=path.steps().len()).rev().find_map(|length| {
        let start: Path = path.steps()[..length].iter().cloned().collect();
        match after.at(&start)? {
            part if part.is_known() => before.replace_at(&start, part.unknown_as_null()),
            _ => Some(before.clone()),
        }
    })
}
