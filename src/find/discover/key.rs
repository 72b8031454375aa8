//! Finds an import ID for a listed object. Providers list identities, which not every tool can
//! import by.

use crate::address::Mode;
use crate::adopt::Ids;
use crate::diagnostic::{Diagnostic, Result};
use crate::provider::{Connection, ImportKey, Listed, Operations};
use crate::rules::Rules;
use crate::value::Value;

/// The first ID that is seen to lead to the same object, or else its identity.
pub(super) async fn import_key(
    rules: &Rules,
    connection: &Connection,
    type_name: &str,
    listed: &Listed,
) -> Result<ImportKey> {
    let ops = connection.resource(Mode::Managed, type_name)?;
    for id in likely_ids(rules, &ops, listed)? {
        let key = ImportKey::Id(id);
        if let Ok(Some(object)) = ops.import(&key).await
            && Ids::of(&object).is_listed_as(&listed.identity)
        {
            return Ok(key);
        }
    }
    let key = ImportKey::Identity(listed.identity.clone());
    match ops.import(&key).await? {
        Some(_) => Ok(key),
        None => Err(Diagnostic::error("The provider does not find it").into()),
    }
}

/// None is a secret, since they are printed.
fn likely_ids(rules: &Rules, ops: &Operations, listed: &Listed) -> Result<Vec<Value>> {
    let rules = rules.for_type(ops.type_name())?;
    let identity = ops.schema().identity.iter();
    let parts: Vec<_> = identity
        .flat_map(|schema| &schema.block.attributes)
        .collect();
    let mut ids = Vec::new();
    if let Some(object) = &listed.object {
        // The optional parts of an identity are mostly where the provider looks anyway.
        let is_implied = |name: &str| {
            parts
                .iter()
                .any(|(part, attribute)| ***part == *name && !attribute.required)
        };
        let plain = object.map_children(|step, part| {
            if step.name().is_some_and(is_implied) {
                Value::null(part.ty())
            } else {
                part.clone()
            }
        });
        ids.extend(rules.derive_id(&plain));
        ids.extend(rules.derive_id(object));
        ids.extend(object.get("id").cloned());
    }
    let required = parts.iter().filter(|(_, attribute)| attribute.required);
    ids.extend(required.filter_map(|(name, _)| listed.identity.get(name).cloned()));
    let mut seen = std::collections::HashSet::new();
    ids.retain(|id| id.marks().is_empty() && id.as_str().is_some() && seen.insert(id.clone()));
    Ok(ids)
}
