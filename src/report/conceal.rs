//! Marks the secrets that values carry no mark for, so that text and Markdown mask them.

use std::borrow::Cow;

use crate::plan::{Masks, Origin, Plan, secret_copies};
use crate::rules::Rules;

/// The plan's own masks, the copies of secret import IDs, and the parts of its objects that `rules`
/// call secret.
pub fn masks(plan: &Plan, rules: &Rules) -> Masks {
    let mut masks = plan.masks.clone();
    for change in plan.changes.iter().chain(&plan.drift) {
        if let Some(entry) = plan.prior.instances.get(&change.address) {
            masks.add(&change.address, secret_copies(&entry.notes));
        }
        let type_name = &change.address.resource.type_name;
        if !rules.has_secrets(type_name) {
            continue;
        }
        let described = match &change.origin {
            Origin::Observed { described, .. } => Some(described),
            _ => None,
        };
        for value in [&change.before, &change.after].into_iter().chain(described) {
            let marks = rules.conceal(type_name, value).path_marks();
            masks.add(&change.address, marks.into_iter().map(|(path, _)| path));
        }
    }
    masks
}

/// The plan to show. The one that is saved or applied must stay without these marks.
pub fn concealed<'a>(plan: &'a Plan, rules: &Rules) -> Cow<'a, Plan> {
    let masks = masks(plan, rules);
    if masks.is_empty() {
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
            *value = masks.mark(&change.address, value);
        }
    }
    Cow::Owned(plan)
}
