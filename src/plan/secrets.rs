//! The secrets of a whole root, which can turn up in an object that has no mark for them.

use super::Plan;
use crate::redact::{Matching, Secrets};
use crate::value::Value;

pub struct RootSecrets {
    variables: Secrets,
    /// A provider marks many a short value that is in other objects by chance.
    objects: Secrets,
}

impl RootSecrets {
    pub fn of(plan: &Plan) -> Self {
        let changes = plan.changes.iter().chain(&plan.drift);
        Self {
            variables: Secrets::of(Matching::Balanced, plan.variables.values()),
            objects: Secrets::of(
                Matching::Cautious,
                changes.flat_map(|it| [&it.before, &it.after]),
            ),
        }
    }

    /// `value` with a mark on each string that holds one.
    pub fn mark_copies(&self, value: &Value) -> Value {
        self.objects.mark_copies(&self.variables.mark_copies(value))
    }
}
