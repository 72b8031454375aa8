//! Writes a `manifest` for a live Kubernetes object: what its authors set, and nothing that the
//! server or a controller added.

use super::position::{Managers, Position};
use super::{is_bookkeeping, without_nulls};
use crate::value::{Fields, Name, Value};

/// The managers that act for the cluster itself.
const CONTROLLERS: [&str; 5] = [
    "kube-apiserver",
    "kube-controller-manager",
    "kube-scheduler",
    "kubelet",
    "k3s",
];

const AUTHORED_METADATA: [&str; 4] = ["name", "namespace", "labels", "annotations"];

/// A Service's addresses, which the server allocates.
const ALLOCATED: [&str; 2] = ["clusterIP", "clusterIPs"];

pub fn describe(object: &Value, witnesses: &[Option<Value>]) -> Option<(&'static str, Value)> {
    let live = object.get("object")?;
    let is_author = |manager: &str, part: &str| part.is_empty() && !CONTROLLERS.contains(&manager);
    let content = match Managers::of(witnesses).fields(is_author) {
        Some(owned) => select(live, Position::within(Some(&owned))),
        None => without_allocated(&without_nulls(live)?),
    };
    let mut fields = content.as_fields().cloned().unwrap_or_default();
    fields.remove("status");
    for name in ["apiVersion", "kind"] {
        fields.insert(name.into(), live.get(name)?.clone());
    }
    fields.insert("metadata".into(), metadata(live.get("metadata")?));
    Some(("manifest", Value::object(fields)))
}

fn metadata(live: &Value) -> Value {
    let is_authored = |key: &Name| !is_bookkeeping(key);
    let field = |name: &'static str| {
        let value = live.get(name)?;
        Some((name, without_nulls(&keeping(value, is_authored))?))
    };
    Value::object(AUTHORED_METADATA.into_iter().filter_map(field))
}

fn keeping(value: &Value, keep: impl Fn(&Name) -> bool) -> Value {
    let Some(fields) = value.as_fields() else {
        return value.clone();
    };
    Value::object(fields.clone().into_iter().filter(|(name, _)| keep(name)))
}

fn without_allocated(live: &Value) -> Value {
    let address = live.get("spec").and_then(|spec| spec.get("clusterIP"));
    let is_service = live.get("kind").and_then(Value::as_str) == Some("Service");
    let allocated = is_service && address.and_then(Value::as_str) != Some("None");
    live.map_children(|step, part| match step.name() {
        Some("spec") if allocated => keeping(part, |name| !ALLOCATED.contains(&&**name)),
        _ => part.clone(),
    })
}

/// The part of `live` that is owned. An object that is owned and empty, as `emptyDir` is, stays.
fn select(live: &Value, position: Position) -> Value {
    let owned = |part: &Value, position: Position| {
        (position.is_owned() && !part.is_null()).then(|| select(part, position))
    };
    match (live.as_items(), live.as_fields()) {
        (Some(items), _) if position.is_granular() => Value::tuple(
            items
                .iter()
                .filter_map(|item| owned(item, position.element(item))),
        ),
        (_, Some(fields)) if position.is_granular() => {
            let field =
                |(name, part): (&Name, _)| Some((name.clone(), owned(part, position.field(name))?));
            Value::object(fields.iter().filter_map(field))
        }
        _ => without_nulls(live).unwrap_or(Value::object(Fields::new())),
    }
}
