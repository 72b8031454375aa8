//! A live object that a search has come across, and the way to import it.

use std::rc::Rc;

use tokio::sync::OnceCell;

use super::Calls;
use crate::adopt::Ids;
use crate::diagnostic::{Diagnostic, Result};
use crate::provider::{ImportKey, Listed, Object, Operations};
use crate::rules::Rules;
use crate::value::{Type, Value};

pub struct LiveObject {
    /// Its identity is null if the type has none.
    pub listed: Listed,
    pub skipped: Option<Skipped>,
    /// The object that it was listed under.
    pub parent: Option<Rc<LiveObject>>,
    imported: OnceCell<Result<(ImportKey, Object)>>,
}

/// A rule leaves the object out of discovery.
pub struct Skipped {
    pub reason: String,
    /// Whether the types that are listed under it are listed all the same.
    pub keep_parts: bool,
}

impl LiveObject {
    pub fn from_list(listed: Listed) -> Self {
        Self {
            listed,
            skipped: None,
            parent: None,
            imported: OnceCell::new(),
        }
    }

    pub fn from_import(key: ImportKey, object: Object) -> Self {
        let name = (object.value.get("name").into_iter().chain([key.value()]))
            .find_map(|name| name.as_str().filter(|_| name.marks().is_empty()));
        let listed = Listed {
            identity: (object.identity.clone()).unwrap_or(Value::null(Type::Dynamic)),
            name: name.unwrap_or_default().to_owned(),
            object: Some(object.value.clone()),
        };
        Self {
            imported: OnceCell::new_with(Some(Ok((key, object)))),
            ..Self::from_list(listed)
        }
    }

    /// The object as far as it was listed, or else only its identity.
    pub fn attributes(&self) -> &Value {
        self.listed.object.as_ref().unwrap_or(&self.listed.identity)
    }

    pub fn as_listed(&self) -> Object {
        Object {
            identity: Some(self.listed.identity.clone()),
            ..self.attributes().clone().into()
        }
    }

    /// What it is known by whichever provider configuration lists it: its identity, or else its key
    /// under that of its parent.
    pub fn global_name(&self) -> Option<Value> {
        if !self.listed.identity.is_null() {
            return Some(self.listed.identity.clone());
        }
        let parent = self.parent.as_ref()?.global_name()?;
        Some(Value::tuple([parent, self.known_key().value().clone()]))
    }

    /// The key that has imported it, or else its identity. No call is made.
    pub fn known_key(&self) -> ImportKey {
        match self.imported.get() {
            Some(Ok((key, _))) => key.clone(),
            _ => ImportKey::Identity(self.listed.identity.clone()),
        }
    }

    /// Imports it, at most once.
    pub async fn import(
        &self,
        rules: &Rules,
        ops: &Operations,
        calls: &Calls,
    ) -> Result<(ImportKey, Object)> {
        let import = || calls.make(import_listed(rules, ops, &self.listed));
        self.imported.get_or_init(import).await.clone()
    }
}

/// Providers list identities, which not every tool can import by. So the key is the first ID that is
/// seen to lead to the same object, and only otherwise the identity.
async fn import_listed(
    rules: &Rules,
    ops: &Operations,
    listed: &Listed,
) -> Result<(ImportKey, Object)> {
    for id in likely_ids(rules, ops, listed)? {
        let key = ImportKey::Id(id);
        if let Ok(Some(object)) = ops.import(&key).await
            && Ids::of(&object).is_listed_as(&listed.identity)
        {
            return Ok((key, object));
        }
    }
    let key = ImportKey::Identity(listed.identity.clone());
    match ops.import(&key).await? {
        Some(object) => Ok((key, object)),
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
