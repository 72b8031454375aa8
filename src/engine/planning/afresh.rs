//! Imports a stored object afresh, which tells its applied values from an importer's guesses.

use super::Lookup;
use super::imports::PendingImport;
use super::managed::Subject;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::Engine;
use crate::engine::run::imports::fetch_import;
use crate::find::{Fetched, derive_key, fetch_by_key};
use crate::provider::{ImportKey, Object};
use crate::state::{Evidence, Note};
use crate::value::{Path, Value};

/// `None` if the type has no importer. Any other failure is an error, because a stored object in
/// the import's place makes a pending edit look like a guess that a rule may replace.
pub async fn import_afresh(
    engine: &Engine,
    subject: &Subject<'_>,
    requested: Option<PendingImport>,
    stored: &Object,
) -> Result<Option<Object>> {
    let fetched = match requested {
        Some(PendingImport {
            fetched: Some(fetched),
            ..
        }) => fetched,
        Some(PendingImport { wanted, .. }) if matches!(wanted.lookup, Lookup::Key(_)) => {
            fetch_import(engine, &wanted, &subject.ops).await?
        }
        _ => by_own_keys(engine, subject, stored).await?,
    };
    Ok(match fetched {
        Fetched::Object(object) => Some(object),
        Fetched::NoImporter(_) => None,
    })
}

/// Tries the object's identity, the ID that a rule derives, and its `id`.
async fn by_own_keys(engine: &Engine, subject: &Subject<'_>, stored: &Object) -> Result<Fetched> {
    let (address, ops) = (&subject.instance.address, &subject.ops);
    let id = stored.value.get("id").filter(|id| id.as_str().is_some());
    let keys = [
        stored.identity.clone().map(ImportKey::Identity),
        derive_key(engine.adopter.rules(), ops, &stored.value)?,
        id.cloned().map(ImportKey::Id),
    ];
    let mut causes = Diagnostics::default();
    for key in keys.into_iter().flatten() {
        match fetch_by_key(engine.adopter.rules(), ops, &key).await {
            Ok(Some(fetched)) => return Ok(fetched),
            Err(errors) if causes.is_empty() => causes = errors,
            _ => {}
        }
    }
    let error = Diagnostic::error(format!("{address} could not be imported afresh"))
        .detail("Without that, a pending edit cannot be told from an importer's guess.")
        .help(
            "Nothing was changed. If its import ID is not its `id`, add an `import` block with it.",
        );
    Err(std::iter::once(error).chain(causes).collect())
}

fn unverified_paths(notes: &[Note]) -> impl Iterator<Item = &Path> {
    let unverified = notes
        .iter()
        .filter(|it| it.evidence == Evidence::Unverified);
    unverified.map(|note| &note.path)
}

/// Resets each unverified attribute that import reports as null, since its stored value was never
/// applied to the live object.
pub fn without_unverified(notes: &[Note], stored: &Object, bare: &Object) -> Object {
    let value = unverified_paths(notes).fold(stored.value.clone(), |value, path| {
        let unread = bare.value.at(path).filter(|part| part.is_null());
        let reset = unread.and_then(|null| value.replace_at(path, null.clone()));
        reset.unwrap_or(value)
    });
    Object {
        value,
        ..stored.clone()
    }
}

/// What stands in for an import that failed. It has only the attributes that are noted as
/// unverified, so every other stored value counts as applied, and an edit to it stays a change.
pub fn only_unverified(notes: &[Note], stored: &Object) -> Object {
    let value = stored.value.map_children(|step, part| {
        match unverified_paths(notes).any(|path| path.steps().first() == Some(step)) {
            true => part.clone(),
            false => Value::null(part.ty()),
        }
    });
    Object {
        value,
        ..stored.clone()
    }
}
