//! Corrects a Read that puts a wrong value, or its own spelling, over whatever the state has. Only
//! clauses with `overwritten = true` ask for this.

use super::implied::implied_values;
use super::probe::Presets;
use super::reply::{explained, twice};
use super::values::{alike, counterpart, nameable};
use super::witness::Witnesses;
use super::{Adopter, Adoption};
use crate::diagnostic::{Diagnostic, Result};
use crate::diff::Verdict;
use crate::provider::{Operations, SavedMarks};
use crate::rules::{Bindings, Implication, Kind, TypeRules, matches};
use crate::schema::IgnoreChanges;
use crate::state::Note;
use crate::value::{Path, Step, Value, overlay};

/// `read`, corrected where it differs from `stored`. Fails if a witness does.
pub async fn after_read(
    rules: &TypeRules,
    witnesses: &Witnesses,
    stored: &Value,
    read: &Value,
) -> Result<Value> {
    let bindings = Bindings::new(stored, read);
    let has_changed = |implication: &Implication, path: &Path, reported: &Value| {
        implication.overwritten
            && !alike(
                reported,
                &counterpart(&bindings.object, path, &bindings.config),
            )
    };
    let mut parts = stored_spellings(rules, &bindings);
    for implied in implied_values(rules, &bindings, witnesses, &has_changed).await {
        parts.extend(implied.correction());
        if let Err(causes) = &implied.value {
            return Err(explained(implied.failure(), causes.clone()));
        }
    }
    Ok(with_parts(read, &parts))
}

/// The result of an apply, with what was planned wherever Read is known to be wrong. No witness is
/// asked, so that the result is recorded at once. The next refresh checks those values.
pub fn after_apply(rules: &TypeRules, planned: &Value, result: &Value) -> Value {
    let bindings = Bindings::new(planned, result);
    let mut parts = stored_spellings(rules, &bindings);
    let implied = rules
        .clauses()
        .filter(|c| matches!(c.kind, Kind::Implied(_)));
    for clause in implied.filter(|clause| clause.kind.is_overwritten()) {
        parts.extend(
            clause.replacements(&bindings.object, &mut |path, reported| {
                let planned = counterpart(&bindings.object, path, &bindings.config);
                let differs = !planned.is_null() && !alike(&planned, reported);
                (differs && planned.is_wholly_known()).then_some(planned)
            }),
        );
    }
    with_parts(result, &parts)
}

impl Adopter {
    /// A warning if Terraform and OpenTofu would replace the object, as they make no such correction.
    pub async fn warn_of_peers(
        &self,
        ops: &Operations,
        (config, ignore): (&Value, &IgnoreChanges),
        adoption: &Adoption,
    ) -> Result<Option<Diagnostic>> {
        let rules = self.rules.for_type(ops.type_name())?;
        let is_corrected = |note: &Note| {
            let mut clauses = rules.clauses().filter(|it| it.kind.is_overwritten());
            let first = note.path.steps().first().and_then(Step::name);
            clauses.any(|it| {
                it.attributes
                    .iter()
                    .any(|names| first.is_some_and(|first| matches(&names[0], first)))
            })
        };
        if adoption.planned.action == Verdict::Replace || !adoption.notes.iter().any(is_corrected) {
            return Ok(None);
        }
        // Read must not be called again on a type that forbids probing, so the answer is not known.
        let uncorrected = match rules.forbids_probing() {
            None => twice(async || ops.read(&adoption.object).await).await?,
            Some(_) => None,
        };
        let Some(uncorrected) = uncorrected else {
            return Ok(None);
        };
        let planned = ops.plan(Some(&uncorrected), config, ignore).await;
        let replaced = planned.ok().filter(|it| it.action == Verdict::Replace);
        Ok(replaced.map(|planned| {
            let names = planned.replace_paths.iter().map(|it| format!("`{}`", nameable(it)));
            Diagnostic::warning("Terraform and OpenTofu would replace this object")
                .detail(format!(
                    "The provider reports {} in a form that only reconcile's rules correct.",
                    names.collect::<Vec<_>>().join(", ")
                ))
                .help("Before you apply with those tools, write the value as their plan shows it, or add it to `ignore_changes`.")
        }))
    }
}

fn stored_spellings(rules: &TypeRules, bindings: &Bindings) -> Presets {
    let mut parts = Presets::new();
    for clause in rules.clauses() {
        if matches!(clause.kind, Kind::Equivalent { overwritten: true }) {
            parts.extend(
                clause.replacements(&bindings.object, &mut |path, reported| {
                    let stored = counterpart(&bindings.object, path, &bindings.config);
                    let is_spelling = stored != *reported
                        && stored.is_wholly_known()
                        && stored.ty() == reported.ty()
                        && clause.applies(&bindings.at_path(path, &stored, reported));
                    is_spelling.then_some(stored)
                }),
            );
        }
    }
    parts
}

fn with_parts(marked: &Value, parts: &Presets) -> Value {
    if parts.is_empty() {
        return marked.clone();
    }
    SavedMarks::of(&[marked]).put_on(&overlay(&marked.unmarked_deep(), parts))
}
