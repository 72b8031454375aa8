//! An object's unverified values, and what its provider would plan if they were true.

use super::gap;
use super::probe::Presets;
use super::{Adopter, Ids};
use crate::diagnostic::Result;
use crate::diff::Verdict;
use crate::provider::{Object, Operations, Planned, SavedMarks};
use crate::schema::IgnoreChanges;
use crate::state::{Evidence, Note};
use crate::value::{Path, Value, overlay};

/// The values that the configuration wants and that nobody could read from the live object.
#[derive(Clone, Debug, Default)]
pub struct Unverified {
    /// What the state would hold if the live object were known to have them.
    pub(super) values: Presets,
    /// Where the configured value is not known until apply, so that there is nothing to put in.
    pub(super) unknown: Vec<Path>,
    /// The notes' paths for which `--assume` would have no effect.
    pub unassumable: Vec<Path>,
}

impl Unverified {
    /// Those of a stored object, from the notes that the state keeps and from its present plan.
    ///
    /// A note's path stops at a set, so the whole set is taken as unverified. A real difference in
    /// the same set is then missed, and the only effect is that a replacement is blocked.
    pub fn from_notes(notes: &[Note], prior: &Value, planned: &Value) -> Self {
        let mut unverified = Self::default();
        for Note { path, .. } in notes.iter().filter(|n| n.evidence == Evidence::Unverified) {
            let mut prefixes = (1..=path.steps().len())
                .rev()
                .map(|length| Path::from_iter(path.steps()[..length].iter().cloned()));
            let shared = prefixes
                .find_map(|start| prior.at(&start).and(planned.at(&start)).zip(Some(start)));
            match shared {
                Some((part, start)) if part.is_known() => {
                    let part = part.unknown_as_null().unmarked_deep();
                    unverified.values.push((start, part));
                }
                // The value was known when it was noted. It is unknown because of another change.
                _ => unverified.unassumable.push(path.clone()),
            }
        }
        unverified
    }
}

impl Adopter {
    /// The object as it would be stored if its unverified values were true, and the plan for that.
    ///
    /// Wherever the answer is not clear it is "no change". Callers use it to find out which
    /// replacements are real, so that is the side on which nothing is destroyed.
    pub async fn plan_if_true(
        &self,
        ops: &Operations,
        unverified: &Unverified,
        (prior, config): (&Object, &Value),
        ignore: &IgnoreChanges,
    ) -> Result<(Object, Planned)> {
        let rules = self.rules.for_type(ops.type_name())?;
        let block = &ops.schema().block;
        let state = overlay(&prior.value.unmarked_deep(), &unverified.values);
        let marks = SavedMarks::of(&[&prior.value, config]);
        let mut object = Object {
            value: marks.put_on(&state),
            ..prior.clone()
        };
        // `--assume` stores what Read makes of these values, which may include what follows from them.
        if unverified.unassumable.is_empty()
            && rules.forbids_probing().is_none()
            && let Ok(Some(read)) = self.refresh(ops, &object).await
            && Ids::of(&read).has_id_of(Ids::of(&object))
        {
            object.value = self.withhold(ops, config, &read.value)?;
        }
        // With the stored nulls in their place, the values that are not known yet change nothing.
        let settled =
            IgnoreChanges::Paths(unverified.unknown.clone()).restore(&object.value, config);
        if let Ok(mut planned) = ops.plan(Some(&object), &settled, ignore).await {
            // The provider may still plan what only an apply derives from these values, so only a
            // difference in an argument counts.
            let mut real = gap::in_plan(block, &rules, (&object.value, &settled), &planned);
            real.retain(|gap| !gap.is_null_versus_empty());
            if !real.iter().any(|gap| gap.forces_replacement) {
                (planned.verdict, planned.replace_paths) = (Verdict::Update, Vec::new());
            }
            if !real.is_empty() {
                return Ok((object, planned));
            }
        }
        for path in &unverified.unknown {
            let restored = config
                .at(path)
                .and_then(|part| object.value.replace_at(path, part.clone()));
            object.value = restored.unwrap_or(object.value);
        }
        let unchanged = Planned {
            verdict: Verdict::Unchanged,
            object: object.clone(),
            replace_paths: Vec::new(),
            legacy: false,
        };
        Ok((object, unchanged))
    }
}
