//! Between objects and the form in which the state keeps them.

use super::{Operations, SavedMarks, optional};
use crate::address::ProviderAddr;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::provider::{MoveSource, Object};
use crate::state::{Attributes, StoredObject};
use crate::value::{Type, Value, json};

impl Operations {
    /// Has the provider bring a stored object up to its current schema.
    pub async fn upgrade(&self, stored: &StoredObject) -> Result<Object> {
        let current = self.ty.schema.version;
        if stored.schema_version > current {
            let error =
                Diagnostic::error("The object was stored by a newer version of its provider")
                    .detail(format!(
                        "It has schema version {}, and this provider's {} has {current}.",
                        stored.schema_version, self.ty.name
                    ))
                    .help(format!("Upgrade {}.", self.connection.provider()));
            return Err(error.into());
        }
        let value = match self.upgrade_attributes(stored, &stored.attributes).await {
            Ok(value) => value,
            // A provider may drop an attribute without raising the version. Nearly all then skip it
            // by themselves, so the stored text is only parsed for one that does not.
            Err(errors) => match self.without_dropped_attributes(stored) {
                Some(pruned) => self.upgrade_attributes(stored, &pruned).await?,
                None => return Err(errors),
            },
        };
        let identity = self.upgrade_identity(stored).await?;
        let private = stored.private.clone();
        self.restored(
            Object {
                value,
                private,
                identity,
            },
            stored,
        )
    }

    async fn upgrade_attributes(
        &self,
        stored: &StoredObject,
        attributes: &Attributes,
    ) -> Result<Value> {
        let call = self
            .call("upgrade", &[])
            .hiding_stored(stored, &self.ty.schema.block);
        let answer = call.read_only(|provider| async move {
            provider
                .upgrade(&self.ty, stored.schema_version, attributes)
                .await
        });
        self.conclude(&call, answer.await)
    }

    fn without_dropped_attributes(&self, stored: &StoredObject) -> Option<Attributes> {
        let Attributes::Json(text) = &stored.attributes else {
            return None;
        };
        let mut tree = serde_json::from_str(text).ok()?;
        let pruned =
            stored.schema_version == self.ty.schema.version && prune(&mut tree, &self.ty.ty());
        pruned.then(|| Attributes::Json(tree.to_string().into()))
    }

    /// An identity that cannot be carried over is left out, and the next read supplies it again.
    /// OpenTofu does not store its version, so the one in the state may well be wrong.
    async fn upgrade_identity(&self, stored: &StoredObject) -> Result<Option<Value>> {
        let (Some((version, text)), Some(schema)) = (&stored.identity, &self.ty.schema.identity)
        else {
            return Ok(None);
        };
        if *version >= schema.version {
            let identity = json::decode(text, &schema.block.ty()).ok();
            return Ok(
                identity.filter(|identity| *version == schema.version && !identity.is_null())
            );
        }
        let upgraded = self.ask("upgrade identity", &[], |provider| async move {
            optional(provider.upgrade_identity(&self.ty, *version, text).await)
        });
        Ok(upgraded.await?.flatten())
    }

    /// Has the provider turn a stored object of another type into one of this type.
    pub async fn move_from(
        &self,
        provider: &ProviderAddr,
        type_name: &str,
        stored: &StoredObject,
    ) -> Result<Object> {
        if !self.connection.schema().capabilities().move_resource_state {
            let error = Diagnostic::error(format!("Cannot move a {type_name} to a {}", self.ty.name))
                .detail(format!("{} does not move objects between types.", self.connection.provider()))
                .help("Forget the old address with a `removed` block, and import the object at the new one.");
            return Err(error.into());
        }
        let source = MoveSource {
            provider,
            type_name,
            stored,
        };
        let call = self
            .call("move", &[])
            .hiding_stored(stored, &self.ty.schema.block);
        let answer =
            call.read_only(|provider| async move { provider.move_from(&self.ty, source).await });
        self.restored(self.conclude(&call, answer.await)?, stored)
    }

    fn restored(&self, object: Object, stored: &StoredObject) -> Result<Object> {
        let marked = SavedMarks::of_stored(stored).put_on(&self.complete(object.value.clone())?);
        Ok(self.fit_to_store(object, &[&marked]))
    }

    /// The caller adds what only it knows: taint, dependencies and `create_before_destroy`.
    pub fn store(&self, object: &Object) -> Result<StoredObject> {
        let schema = &self.ty.schema;
        let encode = |value: &Value, ty: &Type| {
            json::encode(value, ty).map_err(|error| -> Diagnostics {
                Diagnostic::error(format!("Cannot store this {}", self.ty.name))
                    .detail(&error.message)
                    .on_path(error.path)
                    .into()
            })
        };
        let value = schema
            .block
            .mark_sensitive(&schema.block.without_write_only(&object.value));
        let identity = match (&object.identity, &schema.identity) {
            (Some(identity), Some(of)) => {
                Some((of.version, encode(identity, &of.block.ty())?.into()))
            }
            _ => None,
        };
        Ok(StoredObject {
            schema_version: schema.version,
            attributes: Attributes::Json(encode(&value, &self.ty.ty())?.into()),
            sensitive: value
                .path_marks()
                .into_iter()
                .map(|(path, _)| path)
                .collect(),
            identity,
            private: object.private.clone(),
            ..StoredObject::default()
        })
    }
}

/// A stored object as far as it can be read without its provider.
pub fn as_stored(stored: &StoredObject) -> Option<Object> {
    let Attributes::Json(text) = &stored.attributes else {
        return None;
    };
    let value = SavedMarks::of_stored(stored).put_on(&json::decode_implied(text).ok()?);
    let identity = stored.identity.as_ref();
    Some(Object {
        identity: identity.and_then(|(_, text)| json::decode_implied(text).ok()),
        ..value.into()
    })
}

/// Removes the attributes that `ty` lacks, and says whether there were any.
fn prune(tree: &mut serde_json::Value, ty: &Type) -> bool {
    use serde_json::Value::{Array, Object};
    let mut pruned = false;
    match (tree, ty) {
        (Object(fields), Type::Object(types)) => fields.retain(|name, field| {
            let ty = types.get(name.as_str());
            pruned |= ty.is_none_or(|ty| prune(field, ty));
            ty.is_some()
        }),
        (Object(entries), Type::Map(ty)) => entries
            .values_mut()
            .for_each(|entry| pruned |= prune(entry, ty)),
        (Array(items), Type::List(ty) | Type::Set(ty)) => {
            items.iter_mut().for_each(|item| pruned |= prune(item, ty))
        }
        _ => {}
    }
    pruned
}
