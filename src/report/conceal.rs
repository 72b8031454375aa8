//! Marks what the rules call secret, so that text and Markdown mask it.

use std::borrow::Cow;

use crate::adopt::Rules;
use crate::plan::{Origin, Plan};

/// The plan to show. The one that is saved or applied must stay without these marks.
pub fn concealed<'a>(plan: &'a Plan, rules: &Rules) -> Cow<'a, Plan> {
    let mut all = plan.changes.iter().chain(&plan.drift);
    if !all.any(|change| rules.has_secrets(&change.address.resource.type_name)) {
        return Cow::Borrowed(plan);
    }
    let mut plan = plan.clone();
    for change in plan.changes.iter_mut().chain(&mut plan.drift) {
        let described = match &mut change.origin {
            Origin::Observed { described, .. } => Some(described),
            _ => None,
        };
        for value in [&mut change.before, &mut change.after]
            .into_iter()
            .chain(described)
        {
            *value = rules.conceal(&change.address.resource.type_name, value);
        }
    }
    Cow::Owned(plan)
}
