//! Works out which object a resource block describes, and fetches it.

use crate::diagnostic::Result;
use crate::provider::{ImportKey, Object, Operations, lacks_importer};
use crate::rules::Rules;
use crate::schema::IdentitySchema;
use crate::value::Value;

/// The import ID that a rule derives from the configuration, or else the identity that the
/// configuration spells out.
pub fn derive_key(rules: &Rules, ops: &Operations, config: &Value) -> Result<Option<ImportKey>> {
    let by_rule = rules.for_type(ops.type_name())?.derive_id(config);
    let by_identity = || identity(ops.schema().identity.as_ref()?, config);
    Ok(by_rule
        .map(ImportKey::Id)
        .or_else(|| by_identity().map(ImportKey::Identity)))
}

/// An identity's attributes are named after the arguments that they repeat. One that needs none of
/// them names whatever the provider points at, which need not be what the block describes.
fn identity(schema: &IdentitySchema, config: &Value) -> Option<Value> {
    let attributes = &schema.block.attributes;
    let mut parts = Vec::new();
    for (name, attribute) in attributes {
        match config.get(name).filter(|value| !value.is_null()) {
            Some(value) if value.is_wholly_known() => parts.push((name.clone(), value.clone())),
            None if !attribute.required => {}
            _ => return None,
        }
    }
    attributes
        .values()
        .any(|attribute| attribute.required)
        .then(|| Value::object(parts))
}

/// What an import call brings.
#[derive(Clone)]
pub enum Fetched {
    /// The live object, as the provider first reports it.
    Object(Object),
    /// The type has no importer, so only a block can describe the object.
    NoImporter(ImportKey),
}

/// `None` if the object does not exist.
pub async fn fetch_by_key(
    rules: &Rules,
    ops: &Operations,
    key: &ImportKey,
) -> Result<Option<Fetched>> {
    if rules.for_type(ops.type_name())?.skips_importer() {
        return Ok(Some(Fetched::NoImporter(key.clone())));
    }
    match ops.import(key).await {
        Err(errors) if lacks_importer(&errors) => Ok(Some(Fetched::NoImporter(key.clone()))),
        imported => Ok(imported?.map(Fetched::Object)),
    }
}
