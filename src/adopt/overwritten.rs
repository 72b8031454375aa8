//! Corrects a Read that puts a wrong value, or its own spelling, over whatever the state has. Only
//! clauses with `overwritten = true` ask for this.

use super::implied::implied_values;
use super::probe::Presets;
use super::reply::explained;
use super::values::{alike, counterpart, with_parts};
use super::witness::Witnesses;
use crate::diagnostic::Result;
use crate::rules::{Bindings, Implication, Kind, TypeRules};
use crate::value::{Path, Value};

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
