//! Works out which object a resource block describes.

use crate::diagnostic::Result;
use crate::provider::{ImportKey, Operations};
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
