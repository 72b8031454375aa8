//! The plan document.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

use super::values::{self, StateDocument, Values};
use super::{Object, Streamed, TERRAFORM_VERSION, checks, mirror, write_document};
use crate::address::Instance;
use crate::plan::{
    Action, Change, Match, Order, Origin, OutputChange, Plan, Reason, UnverifiedValue,
};
use crate::report::matches::match_json;
use crate::report::redact::{MASK, Redacted};
use crate::report::state::Stored;
use crate::state::Note;
use crate::value::json::to_json;
use crate::value::{Name, Path, Value};

#[derive(Serialize)]
struct Document<'a> {
    format_version: &'static str,
    terraform_version: &'static str,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    variables: BTreeMap<&'a Name, Json>,
    planned_values: Values<'a, &'a Change>,
    #[serde(skip_serializing_if = "Streamed::is_empty")]
    resource_drift: Streamed<'a, &'a Change>,
    #[serde(skip_serializing_if = "Streamed::is_empty")]
    resource_changes: Streamed<'a, &'a Change>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    output_changes: BTreeMap<&'a Name, Json>,
    #[serde(skip_serializing_if = "StateDocument::is_empty")]
    prior_state: StateDocument<'a, Prior<'a>>,
    configuration: &'a RawValue,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    relevant_attributes: Vec<Json>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    checks: Vec<Json>,
    timestamp: &'a str,
    applyable: bool,
    complete: bool,
    errored: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reconcile: Option<Json>,
}

/// A stored object, with its typed value if planning has seen it.
type Prior<'a> = (Stored<'a>, Option<&'a Value>);

/// `configuration` is what `configuration_json` made when the plan was.
pub fn plan_json(out: &mut dyn Write, plan: &Plan, configuration: &RawValue) -> io::Result<()> {
    let changes = plan.changes.iter().filter(|c| !c.is_settled_data());
    let remaining = changes.clone().filter(|change| {
        !matches!(change.action, Action::Delete | Action::Forget) && change.deposed.is_none()
    });
    let outputs = plan.outputs.iter().filter(|o| o.action != Action::Delete);
    let variables = plan.variables.iter();
    let streamed = |items| Streamed {
        items,
        to_json: &|change: &&Change| change_json(change),
    };
    let document = Document {
        format_version: "1.2",
        terraform_version: TERRAFORM_VERSION,
        variables: (variables.map(|(name, v)| (name, json!({"value": to_json(v)})))).collect(),
        planned_values: Values::new(
            outputs.map(|output| (&output.name, &output.after)),
            remaining.map(|change| (&change.address, change)),
            &|change| planned_json(change),
        ),
        resource_drift: streamed(plan.drift.iter().collect()),
        resource_changes: streamed(changes.collect()),
        output_changes: plan.outputs.iter().map(output_change_json).collect(),
        prior_state: prior_state(plan),
        configuration,
        relevant_attributes: plan.relevant.iter().map(relevant_json).collect(),
        checks: checks::json(&plan.checks),
        timestamp: &plan.timestamp,
        applyable: plan.has_changes()
            && !plan.changes.iter().any(Change::is_blocked)
            && !plan.matches.iter().any(Match::is_unresolved),
        complete: !plan.is_partial(),
        errored: false,
        reconcile: (!plan.matches.is_empty())
            .then(|| json!({ "matches": plan.matches.iter().map(match_json).collect::<Vec<_>>() })),
    };
    write_document(out, &document)
}

fn prior_state(plan: &Plan) -> StateDocument<'_, Prior<'_>> {
    let typed = plan.changes.iter().filter_map(|change| {
        let value = if change.is_settled_data() {
            &change.after
        } else {
            &change.before
        };
        (!value.is_null()).then_some(((&change.address, change.deposed.as_ref()), value))
    });
    let typed: HashMap<_, _> = typed.collect();
    let objects = Stored::all(&plan.prior).map(|stored| {
        let value = typed.get(&(stored.address, stored.deposed)).copied();
        (stored.address, (stored, value))
    });
    StateDocument::new(Values::new(&plan.prior.outputs, objects, &prior_json))
}

fn prior_json((stored, value): &Prior) -> Json {
    let value = value.map_or_else(|| stored.value(&|_, _| None), Value::clone);
    values::stored_json(stored, &value)
}

fn planned_json(change: &Change) -> Json {
    let named = values::named(&change.address, &change.provider.provider);
    values::with_values(named, change.schema_version, &change.after)
        .filled("identity", change.after_identity.as_ref().map(to_json))
        .into()
}

fn change_json(change: &Change) -> Json {
    let Change { before, after, .. } = change;
    let after_unknown = if after.is_wholly_known() {
        json!({})
    } else {
        mirror::unknown(after)
    };
    let details = Object::default()
        .with("actions", actions(change.action))
        .with("before", mirror::known(before))
        .with("after", mirror::known(after))
        .with("after_unknown", after_unknown)
        .with("before_sensitive", mirror::sensitive(before))
        .with("after_sensitive", mirror::sensitive(after))
        .filled(
            "replace_paths",
            Json::from_iter(change.replace_paths.iter().map(mirror::path)),
        )
        .maybe("importing", importing(change))
        .filled(
            "before_identity",
            change.before_identity.as_ref().map(to_json),
        )
        .filled(
            "after_identity",
            change.after_identity.as_ref().map(to_json),
        );
    let blocking = change.blocking.iter();
    let also_replaces = blocking.clone().flat_map(|it| &it.also_replaces);
    let extension = extension(&change.notes)
        .filled("blocked", change.is_blocked())
        .filled(
            "unverified_causes",
            blocking
                .flat_map(|it| &it.causes)
                .map(cause_json)
                .collect::<Json>(),
        )
        .filled(
            "also_replaces",
            also_replaces.map(ToString::to_string).collect::<Json>(),
        )
        .filled(
            "moved_by_import",
            matches!(change.origin, Origin::MovedByImport(_)),
        )
        .filled("observed", matches!(change.origin, Origin::Observed { .. }));
    values::named(&change.address, &change.provider.provider)
        .maybe(
            "previous_address",
            change.moved_from.as_ref().map(ToString::to_string),
        )
        .filled("module_address", change.address.module.to_string())
        .maybe("deposed", change.deposed.as_ref().map(ToString::to_string))
        .with("change", details)
        .maybe("action_reason", change.reason.map(reason_name))
        .filled("reconcile", extension)
        .into()
}

fn cause_json(cause: &UnverifiedValue) -> Object {
    Object::default()
        .with("address", cause.owner.to_string())
        .with("path", mirror::path(&cause.path))
}

/// The format cannot flag an import ID as sensitive, so one that may be is masked.
fn importing(change: &Change) -> Option<Object> {
    fn masked(value: &Value) -> Value {
        if value.marks().is_empty() {
            value.map_children(|_, child| masked(child))
        } else {
            MASK.into()
        }
    }
    let name = match change.origin {
        Origin::ImportedById(_) => "id",
        Origin::ImportedByIdentity(_) => "identity",
        _ => return None,
    };
    let key = Redacted::of(change).import_key(change)?;
    Some(Object::default().with(name, to_json(&masked(&key))))
}

/// What we add to an entry, under the key `reconcile`.
pub(super) fn extension(notes: &[Note]) -> Object {
    let notes = notes.iter().map(|note| {
        Object::default()
            .with("path", mirror::path(&note.path))
            .with("evidence", note.evidence.name())
            .with("reason", &*note.reason)
            .filled("inferred", note.inferred)
    });
    Object::default().filled("notes", notes.collect::<Json>())
}

fn output_change_json(output: &OutputChange) -> (&Name, Json) {
    let OutputChange { before, after, .. } = output;
    let after_unknown = if after.is_wholly_known() {
        json!(false)
    } else {
        mirror::unknown(after)
    };
    let sensitive = !(before.deep_marks() | after.deep_marks()).is_empty();
    let change = Object::default()
        .with("actions", actions(output.action))
        .with("before", mirror::known(before))
        .maybe("after", after.is_known().then(|| mirror::known(after)))
        .with("after_unknown", after_unknown)
        .with("before_sensitive", sensitive)
        .with("after_sensitive", sensitive);
    (&output.name, change.into())
}

fn relevant_json((address, path): &(Instance, Path)) -> Json {
    json!({"resource": address.to_string(), "attribute": mirror::path(path)})
}

fn actions(action: Action) -> &'static [&'static str] {
    match action {
        Action::Unchanged => &["no-op"],
        Action::Create => &["create"],
        Action::Update => &["update"],
        Action::Replace(Order::DeleteFirst) => &["delete", "create"],
        Action::Replace(Order::CreateFirst) => &["create", "delete"],
        Action::Replace(Order::ForgetOld) => &["forget", "create"],
        Action::Delete => &["delete"],
        Action::Forget => &["forget"],
        Action::Read => &["read"],
    }
}

fn reason_name(reason: Reason) -> &'static str {
    match reason {
        Reason::ReplaceCannotUpdate => "replace_because_cannot_update",
        Reason::ReplaceTainted => "replace_because_tainted",
        Reason::ReplaceRequested => "replace_by_request",
        Reason::ReplaceTriggered => "replace_by_triggers",
        Reason::DeleteNoBlock => "delete_because_no_resource_config",
        Reason::DeleteNoModule => "delete_because_no_module",
        Reason::DeleteNoMoveTarget => "delete_because_no_move_target",
        Reason::DeleteWrongRepetition => "delete_because_wrong_repetition",
        Reason::DeleteCountIndex => "delete_because_count_index",
        Reason::DeleteEachKey => "delete_because_each_key",
        Reason::DeleteDisabled => "delete_because_enabled_false",
        Reason::ReadConfigUnknown => "read_because_config_unknown",
        Reason::ReadDependencyPending => "read_because_dependency_pending",
        Reason::ReadCheck => "read_because_check_nested",
    }
}
