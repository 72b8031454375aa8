//! Finding objects that exist already.

use super::Operations;
use crate::diagnostic::{Diagnostic, Result};
use crate::provider::{Failure, ImportKey, Imported, Listed, Object};
use crate::value::{self, Type, Value};

/// What the SDKs say when an importer finds nothing. A provider's own "not found" is not here: it
/// may be about a credential, an endpoint or a parent, and to take it for absence could create a
/// second object.
const ABSENCE_PHRASES: [&str; 2] = [
    "Cannot import non-existent remote object",
    "The provider returned a resource missing an identifier during ImportResourceState",
];

/// What the SDKs say of a type that has no importer.
const NO_IMPORTER_PHRASES: [&str; 2] =
    ["doesn't support import", "Resource Import Not Implemented"];

/// Whether an import failed only because the type has no importer.
pub fn lacks_importer(errors: &[Diagnostic]) -> bool {
    let says_so = |error: &Diagnostic| {
        let mut phrases = NO_IMPORTER_PHRASES.iter();
        phrases.any(|phrase| error.summary.ends_with(phrase))
    };
    errors.iter().filter(|it| it.is_error()).all(says_so)
}

impl Operations {
    /// Imports and reads. `None` if the object does not exist; a failed look-up is an error.
    pub async fn import(&self, key: &ImportKey) -> Result<Option<Object>> {
        match self.import_stub(key).await? {
            Some(stub) => self.read(&stub).await,
            None => Ok(None),
        }
    }

    /// What the importer alone gives. Most return a stub even for an object that does not exist.
    pub async fn import_stub(&self, key: &ImportKey) -> Result<Option<Object>> {
        let without_marks = &self.checked_key(key)?;
        let call = self.call("import", &[key.value()]).hiding_import_key(key);
        let answer = call
            .read_only(|provider| async move { provider.import(&self.ty, without_marks).await })
            .await;
        if matches!(&answer, Err(Failure::Refused(errors)) if says_absent(errors)) {
            return Ok(None);
        }
        let Imported {
            mut stubs,
            other_types,
        } = self.conclude(&call, answer)?;
        stubs.retain(|stub| !stub.value.is_null());
        if stubs.len() > 1 || (stubs.is_empty() && !other_types.is_empty()) {
            let error = Diagnostic::error("The import does not name exactly one object")
                .detail(format!(
                    "The provider returned {} objects of type {}, and {} of other types.",
                    stubs.len(),
                    self.ty.name,
                    other_types.len()
                ))
                .help("Check the form of the ID in the provider's documentation.");
            return Err(error.into());
        }
        if !other_types.is_empty() {
            self.warn([Diagnostic::warning("Related objects were not imported")
                .detail(format!(
                    "The provider also returned: {}.",
                    other_types.join(", ")
                ))
                .help("Give each its own resource and import block.")]);
        }
        Ok(stubs.pop().map(|stub| self.fit_to_store(stub, &[])))
    }

    fn checked_key(&self, key: &ImportKey) -> Result<ImportKey> {
        let given = key.value().unmarked_deep();
        if given.is_null() || !given.is_wholly_known() {
            let error = Diagnostic::error("The import's ID or identity is null or not yet known");
            return Err(error
                .help("Use values that are known while planning.")
                .into());
        }
        match key {
            ImportKey::Identity(_) => self.checked_identity(&given).map(ImportKey::Identity),
            ImportKey::Id(_) => match value::convert(&given, &Type::String) {
                Ok(id) if id.as_str() != Some("") => Ok(ImportKey::Id(id)),
                _ => Err(
                    Diagnostic::error("The import ID must be a string that is not empty").into(),
                ),
            },
        }
    }

    /// Fills in the attributes that an import may leave out.
    fn checked_identity(&self, given: &Value) -> Result<Value> {
        let invalid = |detail: String| Diagnostic::error("Invalid import identity").detail(detail);
        let Some(identity) = &self.ty.schema.identity else {
            let error = invalid(format!("{} has no identity.", self.ty.name));
            return Err(error.help("Import it by `id` instead.").into());
        };
        let attributes = &identity.block.attributes;
        let fields = given
            .as_fields()
            .ok_or_else(|| invalid("It must be an object.".into()))?;
        if let Some(name) = fields.keys().find(|name| !attributes.contains_key(*name)) {
            return Err(invalid(format!("It has no attribute {name:?}."))
                .suggest(name, attributes.keys())
                .into());
        }
        let filled = attributes.iter().map(|(name, attribute)| {
            let field = match fields.get(name).filter(|field| !field.is_null()) {
                Some(field) => value::convert(field, &attribute.ty)
                    .map_err(|error| invalid(format!("`{name}`: {}.", error.message)))?,
                None if attribute.required => {
                    return Err(invalid(format!("`{name}` is required.")).into());
                }
                None => Value::null(attribute.ty.clone()),
            };
            Ok((name.clone(), field))
        });
        Ok(Value::object(filled.collect::<Result<Vec<_>>>()?))
    }

    /// Up to `limit` objects of this type. `config` follows the type's list schema.
    pub async fn list(&self, config: &Value, limit: usize) -> Result<Vec<Listed>> {
        let query = &self.connection.schema().list(&self.ty.name)?;
        let without_marks = &config.unmarked_deep();
        let mut found = self
            .ask(
                "list",
                &[&query.block.mark_sensitive(config)],
                |provider| async move { provider.list(&self.ty, query, without_marks, limit).await },
            )
            .await?;
        for listed in &mut found {
            listed.object = listed
                .object
                .take()
                .map(|value| self.fit_to_store(value.into(), &[]).value);
        }
        Ok(found)
    }
}

fn says_absent(diagnostics: &[Diagnostic]) -> bool {
    let absent = |error: &Diagnostic| {
        ABSENCE_PHRASES
            .iter()
            .any(|phrase| error.summary.starts_with(phrase))
    };
    diagnostics.iter().filter(|d| d.is_error()).all(absent)
}
