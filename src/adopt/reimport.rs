//! Imports an object again by the ID that a `reimport` clause gives. Some importers copy values from
//! the ID without checking them, so which ID the user wrote would otherwise decide the plan.

use super::evidence::Finding;
use super::repair::notes;
use super::reply::{explained, twice};
use super::values::counterpart;
use crate::diagnostic::{Diagnostic, Result};
use crate::provider::{ImportKey, Object, Operations, SavedMarks};
use crate::redact::{Matching, Secrets};
use crate::rules::{Bindings, Clause, Kind, Reimport, TypeRules};
use crate::state::{Evidence, Note};
use crate::value::{Type, Value, convert};

/// The object to start from, and a note on each named attribute that now has the configured value.
pub async fn reimport(
    ops: &Operations,
    rules: &TypeRules,
    config: &Value,
    imported: &Object,
) -> Result<(Object, Vec<Note>)> {
    for clause in rules.clauses() {
        let Kind::Reimport(reimport) = &clause.kind else {
            continue;
        };
        let bindings = Bindings::new(config, &imported.value);
        let Some(second) = import_again(ops, clause, reimport, config, &bindings).await? else {
            continue;
        };
        let after = second.value.unmarked_deep();
        let is_settled = |(path, part): &(_, Value)| {
            let of = |side| counterpart(&after, path, side);
            *part != of(&bindings.object) && *part == of(&bindings.config)
        };
        let settled = clause.parts(&after).into_iter().filter(is_settled);
        let finding = Finding::of(clause, Evidence::Read);
        let notes = settled.map(|(path, _)| notes::note(&path, finding.clone()));
        let notes = notes.collect();
        let value = SavedMarks::of(&[&imported.value]).put_on(&second.value);
        return Ok((Object { value, ..second }, notes));
    }
    Ok((imported.clone(), Vec::new()))
}

/// `None` if the clause does not apply, or if its ID leads to no object that it accepts.
async fn import_again(
    ops: &Operations,
    clause: &Clause,
    reimport: &Reimport,
    config: &Value,
    bindings: &Bindings,
) -> Result<Option<Object>> {
    let applying = clause.parts(&bindings.object).into_iter();
    let mut applying = applying.map(|(path, live)| {
        bindings.at_path(
            &path,
            &counterpart(&bindings.object, &path, &bindings.config),
            &live,
        )
    });
    let Some(mut bindings) = applying.find(|bindings| clause.applies(bindings)) else {
        return Ok(None);
    };
    let id = bindings.evaluate(&reimport.id).ok();
    let id = id.and_then(|id| convert(&id, &Type::String).ok());
    let Some(id) = id.filter(|id| id.as_str().is_some()) else {
        return Ok(None);
    };
    let secrets = Secrets::of(Matching::Eager, [config]);
    let key = ImportKey::Id(secrets.mark_copies(&id));
    let second = twice(async || ops.import(&key).await).await;
    let second = second.map_err(|causes| {
        let error = Diagnostic::error("The object could not be imported by its other ID")
            .detail(&clause.reason)
            .help("Run the command again once the cause is mended.");
        explained(error, causes)
    })?;
    bindings.probed = second.as_ref().map(|it| it.value.unmarked_deep());
    let mut confirm = reimport.confirm.iter();
    Ok(second.filter(|_| confirm.all(|confirm| bindings.test(confirm) == Some(true))))
}
