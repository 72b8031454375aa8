//! Asks the provider how well one candidate fits a block.

use crate::adopt::{Adopter, Declaration, ImportedObject};
use crate::diagnostic::Result;
use crate::diff::Verdict;
use crate::provider::Object;
use crate::state::Evidence;
use crate::value::{Data, Name, Path, Value, is_zero};

/// What the provider would plan for the candidate, if its unverified values were true.
#[derive(Clone, PartialEq)]
pub enum Fit {
    /// No change, or only more tags.
    Exact,
    Update,
    /// It cannot be told until another object is known.
    Open,
    /// A replacement, because of these attributes.
    Replace(Vec<Path>),
}

/// Gives the candidate's repaired state too.
pub async fn judge(
    adopter: &Adopter,
    declared: Declaration<'_>,
    bare: Object,
) -> Result<(Fit, Value)> {
    let imported = ImportedObject {
        declared,
        bare,
        recorded: None,
    };
    let adoption = adopter.repair(&imported).await?;
    let mut notes = adoption.notes.iter();
    let (prior, planned) = if notes.any(|note| note.evidence == Evidence::Unverified) {
        let objects = (&adoption.object, declared.config);
        (adopter.plan_if_true(declared.ops, &adoption.unverified, objects, declared.ignore)).await?
    } else {
        (adoption.object.clone(), adoption.planned)
    };
    let fit = match planned.verdict {
        Verdict::Replace if planned.is_replaced_only_by_unknowns() => Fit::Open,
        Verdict::Replace => Fit::Replace(planned.replace_paths),
        Verdict::Unchanged => Fit::Exact,
        _ if only_adds_entries(declared.config, &prior.value, &planned.object.value) => Fit::Exact,
        _ => Fit::Update,
    };
    Ok((fit, adoption.object.value))
}

/// Whether all that changes is that maps get more entries, as an object made by hand gets the
/// provider's default tags. What the provider will compute anew does not count.
fn only_adds_entries(config: &Value, prior: &Value, planned: &Value) -> bool {
    let (prior, planned) = (prior.unmarked_deep(), planned.unmarked_deep());
    let is_kept = |(name, after): (&Name, &Value)| {
        let before = prior.get(name).unwrap_or(after);
        let mut entries = before.as_fields().into_iter().flatten();
        match after.data() {
            Data::Map(..) => entries.all(|(key, value)| after.get(key) == Some(value)),
            _ if !after.is_known() => config.get(name).is_none_or(Value::is_null),
            _ => before == after || (is_zero(before) && is_zero(after)),
        }
    };
    planned.as_fields().into_iter().flatten().all(is_kept)
}
