//! Works out the `manifest` that describes a live Kubernetes object.
//!
//! The provider compares some fields only with the prior manifest, and learns from it alone that a
//! field was removed or the object renamed. So the prior manifest is the configured one, corrected
//! wherever the object says otherwise.

mod position;
mod source;
#[cfg(test)]
mod tests;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use self::position::{Managers, Position};
use super::{Comparison, Subject, UnverifiedAttribute};
use crate::diff::changed_paths;
use crate::rules::quantity;
use crate::value::{self, Data, Fields, Type, Value, convert, is_blank, with_fields};

pub use source::describe;

const DEFAULT_FIELD_MANAGER: &str = "Terraform";

/// How many fields the reason for an unverified manifest names.
const MAX_NAMED: usize = 8;

/// Labels and annotations that tools and controllers keep for themselves.
const BOOKKEEPING: [&str; 6] = [
    "deployment.kubernetes.io/",
    "deprecated.daemonset.template.generation",
    "kubectl.kubernetes.io/last-applied-configuration",
    "kubernetes.io/metadata.name",
    "pv.kubernetes.io/",
    "volume.kubernetes.io/",
];

/// Metadata that controllers add.
const CONTROLLED: [&str; 3] = ["finalizers", "generateName", "ownerReferences"];

/// What the server fills in where built-in kinds record no owner for each field: in a network
/// policy's ports, a binding's subjects, a claim template, a webhook's rules and the like.
const BUILT_IN_DEFAULTS: [(&str, &str); 17] = [
    ("apiGroup", "rbac.authorization.k8s.io"),
    ("apiVersion", "v1"),
    ("divisor", "0"),
    ("expirationSeconds", "3600"),
    ("kind", "PersistentVolumeClaim"),
    ("matchPolicy", "Equivalent"),
    ("maxSurge", "0"),
    ("maxSurge", "25%"),
    ("maxUnavailable", "1"),
    ("maxUnavailable", "25%"),
    ("partition", "0"),
    ("phase", "Pending"),
    ("protocol", "TCP"),
    ("scope", "*"),
    ("status", "True"),
    ("type", "RollingUpdate"),
    ("volumeMode", "Filesystem"),
];

/// The witnesses are the object with its `managedFields`, and the definition of its kind.
pub fn compare(subject: &Subject) -> Option<Comparison> {
    let configured = subject.config.get("manifest")?;
    let live = with_string_data(configured, subject.object.get("object")?)?;
    let name = subject.config.get("field_manager");
    let name = name.and_then(|blocks| blocks.children().next()?.get("name")?.as_str());
    let managers = Managers::of(subject.witnesses);
    let owned = managers.applied_by(name.unwrap_or(DEFAULT_FIELD_MANAGER));
    let anyone = managers.fields(|_, _| true);
    let definition = subject.witnesses.get(1).and_then(Option::as_ref);
    let schema = definition.and_then(|definition| schema_of(&live, definition));
    let corrected = |position| {
        if configured.is_known() {
            correct(configured, &live, position)
        } else {
            identity(&live)
        }
    };
    let assumed = corrected(Position::within(owned))?;
    let manifest = corrected(Position::wary(owned, anyone.as_ref(), schema))?;
    Some(Comparison {
        unverified: (manifest != assumed).then(|| unverified(&manifest, assumed)),
        values: vec![("manifest", manifest)],
        forget_private: true,
    })
}

fn unverified(manifest: &Value, assumed: Value) -> UnverifiedAttribute {
    let paths = changed_paths(&assumed, manifest);
    let mut names: Vec<_> = paths
        .iter()
        .take(MAX_NAMED)
        .map(ToString::to_string)
        .collect();
    names.extend((paths.len() > MAX_NAMED).then(|| "more".to_owned()));
    let reason = format!(
        "The live object has fields that the manifest lacks and that are not known defaults, and \
         nothing tells whether a controller set them: {}.",
        names.join(", ")
    );
    UnverifiedAttribute {
        name: "manifest",
        assumed,
        reason,
    }
}

/// The OpenAPI schema that a custom resource's definition has for the object's version.
fn schema_of<'a>(live: &Value, definition: &'a Value) -> Option<&'a Value> {
    let (_, version) = live.get("apiVersion")?.as_str()?.split_once('/')?;
    let mut versions = definition
        .get("object")?
        .get("spec")?
        .get("versions")?
        .children();
    let found = versions.find(|v| v.get("name").and_then(Value::as_str) == Some(version))?;
    found
        .get("schema")?
        .get("openAPIV3Schema")
        .filter(|schema| !schema.is_null())
}

fn is_bookkeeping(key: &str) -> bool {
    BOOKKEEPING.iter().any(|start| key.starts_with(start))
}

/// The server files a Secret's `stringData` under `data`, in base64.
fn with_string_data(configured: &Value, live: &Value) -> Option<Value> {
    let mut fields = live.as_fields()?.clone();
    let is_secret = live.get("kind").and_then(Value::as_str) == Some("Secret");
    let keys = configured.get("stringData").and_then(Value::as_fields);
    if let Some(keys) = keys.filter(|_| is_secret) {
        let decode = |key: &value::Name| {
            let bytes = BASE64.decode(live.get("data")?.get(key)?.as_str()?).ok()?;
            Some((key.clone(), Value::from(String::from_utf8(bytes).ok()?)))
        };
        let decoded = Value::object(keys.keys().filter_map(decode));
        fields.insert("stringData".into(), decoded);
    }
    Some(Value::object(fields))
}

/// The least manifest that names the object.
fn identity(live: &Value) -> Option<Value> {
    let pick = |from: &Value, names: [&'static str; 2]| {
        let field = |name| Some((name, without_nulls(from.get(name)?)?));
        names.into_iter().filter_map(field).collect::<Vec<_>>()
    };
    let metadata = Value::object(pick(live.get("metadata")?, ["name", "namespace"]));
    let mut fields = pick(live, ["apiVersion", "kind"]);
    fields.push(("metadata", metadata));
    Some(Value::object(fields))
}

/// `configured`, exactly as it is, if the live value agrees. `None` if there is no live value.
fn correct(configured: &Value, live: &Value, position: Position) -> Option<Value> {
    let absent = Value::null(Type::Dynamic);
    let corrected = match (configured.data(), live.data()) {
        (Data::Unknown(..), _) => without_nulls(live)?,
        (Data::Null(_), _) => owned_part(live, position).unwrap_or(absent),
        (Data::Object(fields) | Data::Map(fields), _) => {
            let corrected = correct_fields(fields, live, position);
            if corrected.is_empty() && !fields.is_empty() {
                return None;
            }
            with_fields(configured, corrected)
        }
        (_, Data::Null(_)) => Some(configured.clone()).filter(is_blank)?,
        _ => match (configured.as_items(), live.as_items()) {
            (Some(wanted), Some(items)) => correct_items(wanted, items, position),
            _ if same_scalar(configured, live, position.is_quantity()) => configured.clone(),
            _ => without_nulls(live)?,
        },
    };
    let same_items =
        corrected.as_items().is_some() && corrected.as_items() == configured.as_items();
    Some(if corrected == *configured || same_items {
        configured.clone()
    } else {
        corrected
    })
}

fn correct_fields(configured: &Fields, live: &Value, position: Position) -> Fields {
    let absent = Value::null(Type::Dynamic);
    let kept = configured.iter().filter_map(|(name, field)| {
        // A typed object lists the fields that it lacks as null. A map that lacks a key does not.
        let live = match live.get(name) {
            None if field.as_str() == Some("") => return None,
            found => found.unwrap_or(&absent),
        };
        let corrected = if field.is_null() {
            left_out(name, live, position.field(name)).unwrap_or(field.clone())
        } else {
            correct(field, live, position.field(name))?
        };
        Some((name.clone(), corrected))
    });
    let others = live.as_fields().into_iter().flatten();
    let others = others.filter(|(name, _)| !configured.contains_key(*name));
    let removed = others.filter_map(|(name, live)| {
        Some((name.clone(), left_out(name, live, position.field(name))?))
    });
    kept.chain(removed).collect()
}

/// As much of a field that the manifest leaves out as an earlier manifest set, or may have.
fn left_out(name: &str, live: &Value, position: Position) -> Option<Value> {
    if !position.is_unclear() {
        return owned_part(live, position);
    }
    if is_bookkeeping(name) || CONTROLLED.contains(&name) || is_default(name, live, position) {
        return None;
    }
    // Where a definition describes an object and has no such default for it, someone wrote it.
    if live.as_fields().is_none() || position.schema().is_some() {
        return without_nulls(live).filter(|live| !is_blank(live));
    }
    let inside = correct_fields(&Fields::new(), live, position);
    (!inside.is_empty()).then(|| Value::object(inside))
}

fn is_default(name: &str, live: &Value, position: Position) -> bool {
    if position.is_custom() {
        let default = position.schema().and_then(|schema| schema.get("default"));
        let default = default.filter(|default| !default.is_null());
        return default.is_some_and(|d| correct(d, live, position).as_ref() == Some(d));
    }
    let mut defaults = BUILT_IN_DEFAULTS.iter();
    defaults.any(|&(field, default)| field == name && same_scalar(&default.into(), live, false))
}

/// Elements that other managers added to a list that is merged by key are not ours to compare.
fn correct_items(configured: &[Value], live: &[Value], position: Position) -> Value {
    let is_ours = |item: &&Value| position.element(item).is_owned();
    let live: Vec<_> = if position.is_granular() && live.len() > configured.len() {
        live.iter().filter(is_ours).collect()
    } else {
        live.iter().collect()
    };
    let items = live.into_iter().enumerate().filter_map(|(index, item)| {
        let position = position.element(item);
        match configured.get(index) {
            Some(wanted) => correct(wanted, item, position),
            None => owned_part(item, position).or_else(|| without_nulls(item)),
        }
    });
    Value::tuple(items)
}

/// As much of a live value as our field manager set.
fn owned_part(live: &Value, position: Position) -> Option<Value> {
    if !position.is_owned() {
        return None;
    }
    if !position.is_granular() {
        return without_nulls(live);
    }
    let part = match live.as_items() {
        Some(items) => {
            let owned = |item| owned_part(item, position.element(item));
            Value::tuple(items.iter().filter_map(owned))
        }
        None => Value::object(correct_fields(&Fields::new(), live, position)),
    };
    Some(part).filter(|part| part.children().next().is_some())
}

/// The provider pads a live object with a null for every field of its kind.
fn without_nulls(live: &Value) -> Option<Value> {
    if let Some(items) = live.as_items() {
        return Some(Value::tuple(items.iter().filter_map(without_nulls)));
    }
    let Some(fields) = live.as_fields() else {
        return Some(live.clone()).filter(|live| !live.is_null());
    };
    let present = |(name, field): (&value::Name, _)| Some((name.clone(), without_nulls(field)?));
    let fields: Fields = fields.iter().filter_map(present).collect();
    (!fields.is_empty()).then(|| Value::object(fields))
}

/// The provider converts scalars to the type that the server's schema gives.
fn same_scalar(configured: &Value, live: &Value, is_quantity: bool) -> bool {
    let text = |value| convert(value, &Type::String).ok();
    let (configured, live) = (text(configured), text(live));
    let texts = [&configured, &live].map(|text| text.as_ref().and_then(Value::as_str));
    match texts {
        [Some(a), Some(b)] => a == b || (is_quantity && quantity::same(a, b)),
        _ => false,
    }
}
