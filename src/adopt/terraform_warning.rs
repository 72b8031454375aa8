//! Warns of an adopted object that Terraform and OpenTofu would replace. They lack the corrections of
//! [`super::overwritten`], so they plan from whatever Read reports.

use super::reply::twice;
use super::values::nameable;
use super::{Adopter, Adoption, Declaration};
use crate::diagnostic::{Diagnostic, Result};
use crate::diff::Verdict;
use crate::provider::Planned;
use crate::rules::{TypeRules, matches};
use crate::state::Note;
use crate::value::{Path, Step};

const HELP: &str = "Before you apply with those tools, write the value as their plan shows it, or \
                    add it to `ignore_changes`.";

impl Adopter {
    /// `None` only if those tools are known to keep the object, or if we would replace it too.
    pub async fn warn_if_terraform_would_replace(
        &self,
        declared: Declaration<'_>,
        adoption: &Adoption,
    ) -> Result<Option<Diagnostic>> {
        let rules = self.rules.for_type(declared.ops.type_name())?;
        let notes = adoption.notes.iter();
        let corrected = notes.filter(|note| is_corrected(&rules, note));
        let corrected: Vec<_> = corrected.map(|note| note.path.clone()).collect();
        if corrected.is_empty() || adoption.planned.verdict == Verdict::Replace {
            return Ok(None);
        }
        Ok(match plan_uncorrected(&rules, declared, adoption).await {
            Some(planned) if planned.verdict != Verdict::Replace => None,
            Some(planned) => Some(warning("would", &planned.replace_paths)),
            None => Some(warning("may", &corrected)),
        })
    }
}

fn is_corrected(rules: &TypeRules, note: &Note) -> bool {
    let Some(first) = note.path.steps().first().and_then(Step::name) else {
        return false;
    };
    let clauses = rules.clauses().filter(|it| it.kind.is_overwritten());
    let mut attributes = clauses.flat_map(|clause| &clause.attributes);
    attributes.any(|names| matches(&names[0], first))
}

/// The plan that those tools would make next. `None` if a call fails or must not be made.
async fn plan_uncorrected(
    rules: &TypeRules,
    declared: Declaration<'_>,
    adoption: &Adoption,
) -> Option<Planned> {
    if rules.forbids_probing().is_some() {
        return None;
    }
    let ops = declared.ops;
    let read = twice(async || ops.read(&adoption.object).await);
    let read = read.await.ok()??;
    let planned = ops.plan(Some(&read), declared.config, declared.ignore);
    planned.await.ok()
}

fn warning(certainty: &str, paths: &[Path]) -> Diagnostic {
    let names = paths.iter().map(|path| format!("`{}`", nameable(path)));
    let names = names.collect::<Vec<_>>().join(", ");
    Diagnostic::warning(format!(
        "Terraform and OpenTofu {certainty} replace this object"
    ))
    .detail(format!(
        "The provider reports {names} in a form that only reconcile's rules correct."
    ))
    .help(HELP)
}
