//! What is known about one place in a Kubernetes object: who set it, and what its kind says of it.

use super::same_scalar;
use crate::value::{Name, Value, json};

/// The fields that hold a quantity or a map of them, each after the field that it is in. The name
/// alone would not do, since a label or a configuration key may be called `default` or `max` too.
const QUANTITY_FIELDS: [(&str, &str); 16] = [
    ("containerPolicies", "maxAllowed"),
    ("containerPolicies", "minAllowed"),
    ("emptyDir", "sizeLimit"),
    ("limits", "default"),
    ("limits", "defaultRequest"),
    ("limits", "max"),
    ("limits", "maxLimitRequestRatio"),
    ("limits", "min"),
    ("overhead", "podFixed"),
    ("resourceFieldRef", "divisor"),
    ("resources", "limits"),
    ("resources", "requests"),
    ("spec", "capacity"),
    ("spec", "hard"),
    ("spec", "overhead"),
    ("target", "averageValue"),
];

/// The entries of `managedFields`. There are none if the witness does not report them.
pub struct Managers<'a>(&'a [Value]);

impl<'a> Managers<'a> {
    pub fn of(witnesses: &'a [Option<Value>]) -> Self {
        let entries = || {
            let metadata = witnesses
                .first()?
                .as_ref()?
                .get("object")?
                .get("metadata")?;
            metadata.get("managedFields")?.as_items()
        };
        Self(entries().unwrap_or_default())
    }

    /// The tree of the fields that the manager's next apply removes unless it names them again.
    pub fn applied_by(&self, name: &str) -> Option<&'a Value> {
        let is_ours = |entry: &&Value| {
            ["manager", "operation", "subresource"].map(|key| text(entry, key))
                == [name, "Apply", ""]
        };
        self.0.iter().find(is_ours)?.get("fieldsV1")
    }

    /// The tree of the fields that some managers have set. `chosen` is given each entry's manager
    /// and subresource.
    pub fn fields(&self, chosen: impl Fn(&str, &str) -> bool) -> Option<Value> {
        let entries = self.0.iter();
        let entries = entries.filter(|e| chosen(text(e, "manager"), text(e, "subresource")));
        let trees =
            entries.filter_map(|entry| entry.get("fieldsV1").filter(|tree| !tree.is_null()));
        trees.cloned().reduce(|a, b| union(&a, &b))
    }
}

fn text<'a>(entry: &'a Value, key: &str) -> &'a str {
    entry.get(key).and_then(Value::as_str).unwrap_or_default()
}

fn union(a: &Value, b: &Value) -> Value {
    let mut fields = a.as_fields().cloned().unwrap_or_default();
    for (name, part) in b.as_fields().into_iter().flatten() {
        let merged = fields
            .get(name)
            .map_or(part.clone(), |old| union(old, part));
        fields.insert(name.clone(), merged);
    }
    Value::object(fields)
}

#[derive(Clone, Copy, Default)]
pub struct Position<'a> {
    /// Our field manager's part of `managedFields` here.
    owned: Option<&'a Value>,
    /// That of all managers together.
    anyone: Option<&'a Value>,
    /// The part of a custom resource's definition that describes this place.
    schema: Option<&'a Value>,
    custom: bool,
    unclear: bool,
    quantity: bool,
    /// The field that this place is, or is an element of, if quantities can be inside it.
    parent: Option<&'static str>,
}

impl<'a> Position<'a> {
    /// The top of an object in which only the fields in `owned` count as set.
    pub fn within(owned: Option<&'a Value>) -> Self {
        Self {
            owned,
            ..Self::default()
        }
    }

    /// The top of an object in which a field may be set although no owner is recorded for it.
    pub fn wary(
        owned: Option<&'a Value>,
        anyone: Option<&'a Value>,
        schema: Option<&'a Value>,
    ) -> Self {
        Self {
            owned,
            anyone,
            schema,
            custom: schema.is_some(),
            unclear: anyone.is_none(),
            ..Self::default()
        }
    }

    pub fn is_owned(self) -> bool {
        self.owned.is_some()
    }

    /// Whether our ownership is recorded part by part here, rather than for the whole.
    pub fn is_granular(self) -> bool {
        self.owned.is_some_and(has_parts)
    }

    /// Nothing says who set this: there are no `managedFields`, or it is inside a list or an object
    /// that is owned, and applied, only as a whole.
    pub fn is_unclear(self) -> bool {
        self.unclear
    }

    pub fn is_custom(self) -> bool {
        self.custom
    }

    pub fn is_quantity(self) -> bool {
        self.quantity
    }

    pub fn schema(self) -> Option<&'a Value> {
        self.schema
    }

    pub fn field(self, name: &str) -> Self {
        let key = format!("f:{name}");
        let described = |schema: &'a Value| {
            let named = schema.get("properties").and_then(|all| all.get(name));
            named.or(schema.get("additionalProperties"))
        };
        let mut parents = QUANTITY_FIELDS.iter().map(|(parent, _)| *parent);
        let is_quantity = |parent| QUANTITY_FIELDS.contains(&(parent, name));
        Self {
            quantity: self.quantity || self.parent.is_some_and(is_quantity),
            parent: parents.find(|parent| *parent == name),
            ..self.enter(|tree| tree.get(&key), described)
        }
    }

    /// A list's elements are filed under their key fields (`k:`) or their value (`v:`).
    pub fn element(self, live: &Value) -> Self {
        let names = |key: &str| {
            let (kind, text) = key.split_once(':')?;
            let key = json::decode_implied(text).ok()?;
            let same = |(name, part): (&Name, &Value)| {
                live.get(name).is_some_and(|l| same_scalar(part, l, false))
            };
            match kind {
                "k" => Some(key.as_fields()?.iter().all(same)),
                _ => Some(kind == "v" && key == *live),
            }
        };
        let filed = |tree: &'a Value| {
            let mut entries = tree.as_fields()?.iter();
            Some(entries.find(|(key, _)| names(key) == Some(true))?.1)
        };
        self.enter(filed, |schema| schema.get("items"))
    }

    fn enter(
        self,
        in_tree: impl Fn(&'a Value) -> Option<&'a Value>,
        in_schema: impl Fn(&'a Value) -> Option<&'a Value>,
    ) -> Self {
        let schema = self.schema.and_then(in_schema);
        Self {
            owned: self.owned.and_then(&in_tree),
            anyone: self.anyone.and_then(&in_tree),
            schema: schema.filter(|schema| schema.as_fields().is_some()),
            unclear: self.unclear || self.anyone.is_some_and(|tree| !has_parts(tree)),
            ..self
        }
    }
}

fn has_parts(tree: &Value) -> bool {
    let mut entries = tree.as_fields().into_iter().flatten();
    entries.any(|(key, _)| &**key != ".")
}
