//! `drift --json`. Unlike a plan's JSON it holds no secret, since it is meant to be passed on.

use serde_json::{Value as Json, json};

use super::{DriftReport, RootReport, fates, redacted};
use crate::diff::Diff;
use crate::drift::{ChangedAttribute, Fate, Finding, NextApply};
use crate::plan::Action;
use crate::redact::{Matching, Secrets};
use crate::report::discovery::discovery_document;
use crate::report::redact::{MASK, is_masked};
use crate::value::json::to_json;
use crate::value::{Marks, Value};

const FORMAT_VERSION: &str = "1.0";

pub fn drift_json(report: &DriftReport) -> String {
    let document = json!({
        "format_version": FORMAT_VERSION,
        "roots": Vec::from_iter(report.roots.iter().map(root)),
        "unmanaged": report.unmanaged.as_ref().map(discovery_document),
    });
    format!("{document}\n")
}

fn root(root: &RootReport) -> Json {
    let status = match (root.errors.has_errors(), root.drift.findings.is_empty()) {
        (true, _) => "failed",
        (false, true) => "clean",
        (false, false) => "drifted",
    };
    let set_aside = root.drift.set_aside.iter().map(|it| {
        json!({ "address": it.address.to_string(), "attribute": &*it.attribute, "reason": it.reason })
    });
    let unverified = root.unverified.iter();
    let unverified = unverified
        .map(|(address, cause)| json!({ "address": address.to_string(), "reason": cause }));
    json!({
        "path": root.name,
        "status": status,
        "objects": root.objects,
        "findings": Vec::from_iter(root.drift.findings.iter().map(finding)),
        "set_aside": Vec::from_iter(set_aside),
        "unverified": Vec::from_iter(unverified),
        "errors": Vec::from_iter(root.errors.iter().map(ToString::to_string)),
    })
}

fn finding(finding: &Finding) -> Json {
    let redacted = redacted(finding);
    let mut counterparts = Secrets::new(Matching::Balanced);
    collect_counterparts(
        &Diff::new(&redacted.before, &redacted.after),
        &mut counterparts,
    );
    let attribute = |attribute: &ChangedAttribute| {
        let side = |object: &Value| {
            object
                .get(&attribute.name)
                .map(|it| masked(&counterparts.mark_copies(it).marked(object.marks())))
        };
        json!({
            "name": &*attribute.name,
            "stored": side(&redacted.before),
            "live": side(&redacted.after),
            "undone_by_apply": (attribute.fate != Fate::NotKnown).then_some(attribute.fate != Fate::Kept),
            "needs_verify": attribute.fate == Fate::UndoneIfVerified,
        })
    };
    let action = match &finding.next_apply {
        NextApply::Planned(planned) => Some(match planned.action {
            Action::Create => "create",
            Action::Update => "update",
            Action::Replace(_) => "replace",
            Action::Delete => "delete",
            Action::Forget => "forget",
            Action::Unchanged | Action::Read => "no-op",
        }),
        NextApply::Nothing => Some("forget"),
        NextApply::NotKnown => None,
    };
    let is_undone = |action| match finding.is_gone() {
        true => action == "create",
        false => fates(finding).all(|(_, fate)| fate != Fate::Kept),
    };
    json!({
        "address": finding.change.address.to_string(),
        "type": &*finding.change.address.resource.type_name,
        "change": if finding.is_gone() { "deleted" } else { "changed" },
        "attributes": Vec::from_iter(finding.attributes.iter().map(attribute)),
        "planned_action": action,
        "undone_by_apply": action.map(is_undone),
    })
}

/// What has taken the place of a secret is one too, wherever in a list it now stands.
fn collect_counterparts(diff: &Diff, secrets: &mut Secrets) {
    match diff {
        Diff::Nested { parts, .. } => parts
            .iter()
            .for_each(|it| collect_counterparts(&it.diff, secrets)),
        Diff::Changed { before, after }
            if !(before.deep_marks() | after.deep_marks()).is_empty() =>
        {
            for side in [before, after] {
                secrets.collect(&side.clone().marked(Marks::SENSITIVE));
            }
        }
        _ => {}
    }
}

fn masked(value: &Value) -> Json {
    match (value.as_fields(), value.as_items()) {
        _ if is_masked(value) => MASK.into(),
        (Some(fields), _) => Json::Object(
            fields
                .iter()
                .map(|(name, it)| (name.to_string(), masked(it)))
                .collect(),
        ),
        (_, Some(items)) => items.iter().map(masked).collect(),
        _ => to_json(value),
    }
}
