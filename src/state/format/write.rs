//! From the model to the file's shapes, one resource at a time.

use std::borrow::Cow;
use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::{CHECK_KINDS, OUR_VERSION, TERRAFORM_VERSION, VERSION, checksum, compact, wire};
use crate::address::{DeposedKey, Instance, Key, Mode};
use crate::state::{
    Attributes, CheckResult, Entry, Evidence, Intent, IntentAction, Note, State, StoredObject,
};
use crate::value::{Path, Step, Type, Value, json};

pub type Raw<'a> = Cow<'a, RawValue>;

pub fn file(state: &State, in_flight: &[Intent], journal: Option<wire::Source>) -> String {
    let outputs = state.outputs.iter();
    let file = wire::File {
        version: VERSION,
        terraform_version: TERRAFORM_VERSION,
        serial: state.serial,
        lineage: state.lineage.clone(),
        outputs: Some(
            outputs
                .map(|(name, it)| (name.to_string(), output(it)))
                .collect(),
        ),
        resources: Some(Resources(&state.instances)),
        check_results: (!state.checks.is_empty()).then(|| state.checks.iter().map(check).collect()),
        reconcile: ours(state, in_flight, journal),
    };
    // Only a map whose keys are not strings could fail, and there is none.
    serde_json::to_string_pretty(&file).expect("the wire types serialise") + "\n"
}

pub fn line(item: &impl Serialize) -> String {
    serde_json::to_string(item).expect("the wire types serialise") + "\n"
}

fn raw(item: &impl Serialize) -> Raw<'static> {
    Cow::Owned(serde_json::value::to_raw_value(item).expect("the wire types serialise"))
}

/// Text that is not JSON is kept as a string, since refusing to write would lose more.
fn verbatim(json: &str) -> Raw<'_> {
    let parsed = match compact(json) {
        Cow::Borrowed(json) => serde_json::from_str(json).map(Cow::Borrowed),
        Cow::Owned(json) => RawValue::from_string(json).map(Cow::Owned),
    };
    parsed.unwrap_or_else(|_| raw(&json))
}

struct Resources<'a>(&'a BTreeMap<Instance, Entry>);

impl Serialize for Resources<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = |(address, entry): &(&Instance, &Entry)| {
            address.resource.mode != Mode::Ephemeral && !entry.is_empty()
        };
        let instances: Vec<_> = self.0.iter().filter(stored).collect();
        let groups =
            instances.chunk_by(|(a, _), (b, _)| a.resource == b.resource && a.module == b.module);
        serializer.collect_seq(groups.filter_map(resource))
    }
}

fn resource<'a>(instances: &[(&Instance, &'a Entry)]) -> Option<wire::Resource<Raw<'a>>> {
    let (address, first) = instances.first()?;
    // Terraform knows one provider for a resource. OpenTofu's `for_each` needs one per instance.
    let keyed = instances
        .iter()
        .any(|(_, entry)| entry.provider.key != Key::None);
    let objects = instances.iter().flat_map(|(address, entry)| {
        entry.objects().map(|(deposed, stored)| wire::Object {
            index_key: match &address.key {
                Key::None => None,
                Key::Int(index) => Some(raw(index)),
                Key::Str(text) => Some(raw(text)),
            },
            provider: keyed.then(|| entry.provider.to_string()),
            ..object(deposed, stored)
        })
    });
    Some(wire::Resource {
        module: address.module.to_string(),
        mode: match address.resource.mode {
            Mode::Data => wire::Mode::Data,
            _ => wire::Mode::Managed,
        },
        type_name: address.resource.type_name.to_string(),
        name: address.resource.name.to_string(),
        provider: (!keyed).then(|| first.provider.to_string()),
        instances: Some(objects.collect()),
    })
}

fn object<'a>(deposed: Option<&DeposedKey>, stored: &'a StoredObject) -> wire::Object<Raw<'a>> {
    let (attributes, attributes_flat) = match &stored.attributes {
        Attributes::Json(json) => (Some(verbatim(json)), None),
        Attributes::Flat(flat) => (None, Some(flat.clone())),
    };
    // The format has no step for a set's element, so the whole set is sensitive.
    let outside_sets = |path: &Path| {
        let steps = path.steps().iter();
        steps
            .take_while(|step| !matches!(step, Step::Element(_)))
            .map(step)
            .collect()
    };
    let sensitive: Vec<Vec<_>> = stored.sensitive.iter().map(outside_sets).collect();
    let dependencies: Vec<_> = stored
        .dependencies
        .iter()
        .map(ToString::to_string)
        .collect();
    wire::Object {
        index_key: None,
        status: stored.tainted.then_some(wire::Status::Tainted),
        deposed: deposed.map(ToString::to_string),
        provider: None,
        schema_version: stored.schema_version,
        attributes,
        attributes_flat,
        sensitive_attributes: Some(raw(&sensitive)),
        identity_schema_version: stored.identity.as_ref().map(|(version, _)| *version),
        identity: stored.identity.as_ref().map(|(_, json)| verbatim(json)),
        private: (!stored.private.is_empty()).then(|| BASE64_STANDARD.encode(&stored.private)),
        dependencies: (!dependencies.is_empty()).then(|| raw(&dependencies)),
        depends_on: stored.depends_on.as_deref().map(verbatim),
        create_before_destroy: stored.create_before_destroy,
        skip_destroy: stored.skip_destroy,
    }
}

fn step(step: &Step) -> wire::Step<Raw<'static>> {
    let typed = |value: Value| encoded(&value, &Type::Dynamic).unwrap_or_else(|| raw(&()));
    let (kind, value) = match step {
        Step::Attr(name) => (wire::StepKind::GetAttr, raw(name)),
        Step::Key(key) => (wire::StepKind::Index, typed(Value::string(key.clone()))),
        Step::Index(index) => (wire::StepKind::Index, typed(Value::from(*index as i64))),
        Step::Element(element) => (wire::StepKind::Element, typed(element.clone())),
    };
    wire::Step { kind, value }
}

fn encoded(value: &Value, ty: &Type) -> Option<Raw<'static>> {
    let text = json::encode(&value.unknown_as_null(), ty).ok()?;
    RawValue::from_string(text).ok().map(Cow::Owned)
}

/// An output that JSON cannot hold must not cost the whole state, so it is stored as null.
fn output(value: &Value) -> wire::Output<Raw<'static>> {
    let ty = json::type_to_json(&value.ty()).to_string();
    let stored = encoded(value, &value.ty()).filter(|_| json::type_from_json(&ty).is_ok());
    let (stored, ty) = match stored {
        Some(stored) => (stored, Cow::Owned(verbatim(&ty).into_owned())),
        None => (raw(&()), raw(&"dynamic")),
    };
    wire::Output {
        value: stored,
        ty,
        sensitive: !value.deep_marks().is_empty(),
    }
}

fn check(result: &CheckResult) -> wire::Check {
    let kind = CHECK_KINDS
        .into_iter()
        .find(|(kind, _)| *kind == result.kind);
    let objects = result
        .objects
        .iter()
        .map(|(address, status, messages)| wire::CheckObject {
            object_addr: address.clone(),
            status: status.name().into(),
            failure_messages: messages.clone(),
        });
    wire::Check {
        object_kind: kind.map(|(_, name)| name.into()).unwrap_or_default(),
        config_addr: result.address.clone(),
        status: result.status().name().into(),
        objects: Some(objects.collect()),
    }
}

fn ours<'a>(
    state: &'a State,
    in_flight: &[Intent],
    journal: Option<wire::Source>,
) -> Option<wire::Ours<Raw<'a>>> {
    let noted = state
        .instances
        .iter()
        .filter(|(_, entry)| !entry.notes.is_empty());
    let notes = noted.map(|(address, entry)| wire::Notes {
        address: address.to_string(),
        checksum: checksum(entry.current.as_ref()),
        notes: notes_of(entry, |kind| kind != Evidence::Unchecked),
        unchecked: notes_of(entry, |kind| kind == Evidence::Unchecked),
    });
    let observed = state.observed.iter();
    let ours = wire::Ours {
        version: OUR_VERSION,
        journal,
        notes: notes.collect(),
        observed: observed
            .map(|(address, it)| (address.to_string(), entry(it)))
            .collect(),
        in_flight: in_flight.iter().map(intent).collect(),
    };
    let empty = ours.notes.is_empty() && ours.observed.is_empty() && ours.in_flight.is_empty();
    (!empty || ours.journal.is_some()).then_some(ours)
}

fn notes_of(entry: &Entry, is_wanted: fn(Evidence) -> bool) -> Vec<wire::Note<Raw<'static>>> {
    let wanted = entry.notes.iter().filter(|it| is_wanted(it.evidence));
    wanted.map(note).collect()
}

fn note(note: &Note) -> wire::Note<Raw<'static>> {
    wire::Note {
        path: raw(&note.path.steps().iter().map(step).collect::<Vec<_>>()),
        evidence: note.evidence.name().into(),
        reason: note.reason.clone(),
        inferred: note.inferred,
    }
}

pub fn entry(entry: &Entry) -> wire::Entry<Raw<'_>> {
    let objects = entry.objects();
    wire::Entry {
        provider: entry.provider.to_string(),
        objects: objects
            .map(|(deposed, stored)| object(deposed, stored))
            .collect(),
        notes: notes_of(entry, |kind| kind != Evidence::Unchecked),
        unchecked: notes_of(entry, |kind| kind == Evidence::Unchecked),
    }
}

pub fn intent(intent: &Intent) -> wire::Intent {
    wire::Intent {
        address: intent.address.to_string(),
        deposed: intent.deposed.as_ref().map(ToString::to_string),
        action: match intent.action {
            IntentAction::Create => wire::Action::Create,
            IntentAction::Update => wire::Action::Update,
            IntentAction::Delete => wire::Action::Delete,
        },
        hint: intent.hint.clone(),
    }
}
