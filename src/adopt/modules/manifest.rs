//! Works out the `manifest` that describes a live Kubernetes object.
//!
//! The provider compares some fields only with the prior manifest, and learns from it alone that a
//! field was removed or the object renamed. So the prior manifest is the configured one, corrected
//! wherever the object says otherwise.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::{Comparison, Subject, quantity};
use crate::adopt::values::{is_blank, with_fields};
use crate::value::{self, Data, Fields, Type, Value, convert};

const DEFAULT_FIELD_MANAGER: &str = "Terraform";

/// The fields that hold a quantity, or a map or object of them.
const QUANTITY_FIELDS: [&str; 15] = [
    "averageValue",
    "capacity",
    "default",
    "defaultRequest",
    "divisor",
    "hard",
    "limits",
    "max",
    "maxAllowed",
    "maxLimitRequestRatio",
    "min",
    "minAllowed",
    "overhead",
    "requests",
    "sizeLimit",
];

pub fn compare(subject: &Subject) -> Option<Comparison> {
    let configured = subject.config.get("manifest")?;
    let live = with_string_data(configured, subject.object.get("object")?)?;
    let managers = subject.witness.and_then(managed_fields);
    let name = subject.config.get("field_manager");
    let name = name.and_then(|blocks| blocks.children().next()?.get("name")?.as_str());
    let name = name.unwrap_or(DEFAULT_FIELD_MANAGER);
    let owned = managers.and_then(|managers| applied_by(managers, name));
    let position = Position {
        owned,
        quantity: false,
    };
    let manifest = match configured.is_known() {
        true => correct(configured, &live, position)?,
        false => identity(&live)?,
    };
    Some(Comparison {
        values: vec![("manifest", manifest)],
        forget_private: true,
        caveat: match managers {
            Some(_) => "",
            None => {
                " The provider does not say who set the other fields, so one that was removed \
                 from the manifest cannot be told from a default."
            }
        },
    })
}

pub(super) fn managed_fields(witness: &Value) -> Option<&[Value]> {
    let metadata = witness.get("object")?.get("metadata")?;
    metadata.get("managedFields")?.as_items()
}

/// The tree of fields that the manager's next apply removes unless it names them again.
fn applied_by<'a>(managers: &'a [Value], name: &str) -> Option<&'a Value> {
    let is_ours = |entry: &&Value| {
        let text = |key| entry.get(key).and_then(Value::as_str);
        text("manager") == Some(name)
            && text("operation") == Some("Apply")
            && text("subresource").is_none_or(str::is_empty)
    };
    managers.iter().find(is_ours)?.get("fieldsV1")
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

#[derive(Clone, Copy)]
pub(super) struct Position<'a> {
    /// Our field manager's part of `managedFields` here.
    owned: Option<&'a Value>,
    quantity: bool,
}

impl<'a> Position<'a> {
    pub(super) fn within(owned: &'a Value) -> Self {
        Self {
            owned: Some(owned),
            quantity: false,
        }
    }

    pub(super) fn is_owned(self) -> bool {
        self.owned.is_some()
    }

    pub(super) fn field(self, name: &str) -> Self {
        Self {
            owned: self.owned.and_then(|owned| owned.get(&format!("f:{name}"))),
            quantity: self.quantity || QUANTITY_FIELDS.contains(&name),
        }
    }

    /// A list's elements are filed under their key fields (`k:`) or their value (`v:`).
    pub(super) fn element(self, live: &Value) -> Self {
        let names = |key: &str| {
            let (kind, json) = key.split_once(':')?;
            let key = value::json::decode_implied(json).ok()?;
            let same = |(name, part): (&value::Name, &Value)| {
                live.get(name).is_some_and(|l| same_scalar(part, l, false))
            };
            match kind {
                "k" => Some(key.as_fields()?.iter().all(same)),
                _ => Some(kind == "v" && key == *live),
            }
        };
        let mut entries = self.owned.and_then(Value::as_fields).into_iter().flatten();
        let owned = entries.find(|(key, _)| names(key) == Some(true));
        let owned = owned.map(|(_, owned)| owned);
        Self { owned, ..self }
    }

    fn owned_fields(self) -> impl Iterator<Item = &'a str> {
        let entries = self.owned.and_then(Value::as_fields).into_iter().flatten();
        entries.filter_map(|(key, _)| key.strip_prefix("f:"))
    }

    /// Whether ownership is recorded part by part here, rather than for the whole.
    pub(super) fn is_granular(self) -> bool {
        let mut entries = self.owned.and_then(Value::as_fields).into_iter().flatten();
        entries.any(|(key, _)| &**key != ".")
    }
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
            _ if same_scalar(configured, live, position.quantity) => configured.clone(),
            _ => without_nulls(live)?,
        },
    };
    let same_items =
        corrected.as_items().is_some() && corrected.as_items() == configured.as_items();
    Some(match corrected == *configured || same_items {
        true => configured.clone(),
        false => corrected,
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
        Some((name.clone(), correct(field, live, position.field(name))?))
    });
    let removed = position.owned_fields();
    let removed = removed.filter(|name| !configured.contains_key(*name));
    let removed = removed.filter_map(|name| {
        Some((
            name.into(),
            owned_part(live.get(name)?, position.field(name))?,
        ))
    });
    kept.chain(removed).collect()
}

/// Elements that other managers added to a list that is merged by key are not ours to compare.
fn correct_items(configured: &[Value], live: &[Value], position: Position) -> Value {
    let is_ours = |item: &&Value| position.element(item).owned.is_some();
    let live: Vec<_> = match position.is_granular() && live.len() > configured.len() {
        true => live.iter().filter(is_ours).collect(),
        false => live.iter().collect(),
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
    position.owned?;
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
pub(super) fn without_nulls(live: &Value) -> Option<Value> {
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
