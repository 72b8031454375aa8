//! Objects arranged by module: the shape of a state, and of a plan's `planned_values`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value as Json;

use super::{Object, Streamed, TERRAFORM_VERSION, checks, mirror, write_document};
use crate::address::{DeposedKey, Instance, Key, Mode, ModuleInstance, ProviderAddr};
use crate::report::Schemas;
use crate::report::state::Stored;
use crate::state::{State, StoredObject};
use crate::value::json::{to_json, type_to_json};
use crate::value::{Name, Value};

#[derive(Serialize)]
pub(super) struct StateDocument<'a, T> {
    format_version: &'static str,
    terraform_version: &'static str,
    #[serde(bound = "", skip_serializing_if = "Values::is_empty")]
    values: Values<'a, T>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    checks: Vec<Json>,
}

#[derive(Serialize)]
#[serde(bound = "")]
pub(super) struct Values<'a, T> {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    outputs: BTreeMap<Name, Json>,
    root_module: Module<'a, T>,
}

#[derive(Serialize)]
#[serde(bound = "")]
struct Module<'a, T> {
    #[serde(skip_serializing_if = "String::is_empty")]
    address: String,
    #[serde(skip_serializing_if = "Streamed::is_empty")]
    resources: Streamed<'a, T>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    child_modules: Vec<Module<'a, T>>,
}

pub fn state_json(out: &mut dyn Write, state: &State, schemas: Schemas) -> io::Result<()> {
    let to_json = |stored: &Stored| stored_json(stored, &stored.value(schemas));
    let objects = Stored::all(state).map(|stored| (stored.address, stored));
    let mut document = StateDocument::new(Values::new(&state.outputs, objects, &to_json));
    document.checks = checks::json(&state.checks);
    write_document(out, &document)
}

impl<'a, T> StateDocument<'a, T> {
    pub fn new(values: Values<'a, T>) -> Self {
        Self {
            format_version: "1.0",
            terraform_version: TERRAFORM_VERSION,
            values,
            checks: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }
}

impl<'a, T> Values<'a, T> {
    pub fn new<'b>(
        outputs: impl IntoIterator<Item = (&'b Name, &'b Value)>,
        objects: impl Iterator<Item = (&'b Instance, T)>,
        to_json: &'a dyn Fn(&T) -> Json,
    ) -> Self {
        let mut objects: Vec<_> = objects.collect();
        objects.sort_by(|(a, _), (b, _)| {
            let order = |address: &'b Instance| {
                let is_data = address.resource.mode != Mode::Managed;
                (&address.module, is_data, &address.resource, &address.key)
            };
            order(a).cmp(&order(b))
        });
        let mut root_module = Module::new(&ModuleInstance::default(), to_json);
        for (address, object) in objects {
            root_module.insert(&address.module, 0, object);
        }
        let outputs = outputs.into_iter();
        Self {
            outputs: (outputs.map(|(name, value)| (name.clone(), output_json(value)))).collect(),
            root_module,
        }
    }

    fn is_empty(&self) -> bool {
        let root = &self.root_module;
        self.outputs.is_empty() && root.resources.is_empty() && root.child_modules.is_empty()
    }
}

impl<'a, T> Module<'a, T> {
    fn new(address: &ModuleInstance, to_json: &'a dyn Fn(&T) -> Json) -> Self {
        let items = Vec::new();
        Self {
            address: address.to_string(),
            resources: Streamed { items, to_json },
            child_modules: Vec::new(),
        }
    }

    /// Objects arrive sorted, so the child that one belongs to is the last, or is new.
    fn insert(&mut self, module: &ModuleInstance, depth: usize, object: T) {
        let Some(steps) = module.steps().get(..=depth) else {
            return self.resources.items.push(object);
        };
        let fresh = Self::new(&steps.iter().cloned().collect(), self.resources.to_json);
        let known = self
            .child_modules
            .pop_if(|last| last.address == fresh.address);
        let mut child = known.unwrap_or(fresh);
        child.insert(module, depth + 1, object);
        self.child_modules.push(child);
    }
}

pub(in crate::report) fn output_json(value: &Value) -> Json {
    let known = Some(value).filter(|value| value.is_wholly_known());
    Object::default()
        .with("sensitive", !value.deep_marks().is_empty())
        .maybe("type", known.map(|value| type_to_json(&value.ty())))
        .maybe("value", known.map(to_json))
        .into()
}

pub(in crate::report) fn key_json(key: &Key) -> Option<Json> {
    match key {
        Key::None => None,
        Key::Int(index) => Some((*index).into()),
        Key::Str(text) => Some((**text).into()),
    }
}

pub(super) fn mode_name(mode: Mode) -> &'static str {
    match mode {
        Mode::Managed => "managed",
        Mode::Data => "data",
        Mode::Ephemeral => "ephemeral",
    }
}

/// The members that name an instance.
pub(super) fn named(address: &Instance, provider: &ProviderAddr) -> Object {
    Object::default()
        .with("address", address.to_string())
        .with("mode", mode_name(address.resource.mode))
        .with("type", &*address.resource.type_name)
        .with("name", &*address.resource.name)
        .maybe("index", key_json(&address.key))
        .with("provider_name", provider.to_string())
}

pub(super) fn with_values(named: Object, schema_version: u64, value: &Value) -> Object {
    named
        .with("schema_version", schema_version)
        .with("values", mirror::known(value))
        .with("sensitive_values", mirror::sensitive(value))
}

pub(super) fn stored_json(stored: &Stored, value: &Value) -> Json {
    let object: &StoredObject = stored.object;
    let named = named(stored.address, &stored.entry.provider.provider);
    let identity = object.identity.as_ref();
    let dependencies = object.dependencies.iter().map(ToString::to_string);
    with_values(named, object.schema_version, value)
        .filled("depends_on", dependencies.collect::<Json>())
        .filled("tainted", object.tainted)
        .maybe("deposed_key", stored.deposed.map(DeposedKey::to_string))
        .maybe(
            "identity_schema_version",
            identity.map(|(version, _)| *version),
        )
        .maybe(
            "identity",
            identity.and_then(|(_, json)| json.parse::<Json>().ok()),
        )
        .filled(
            "reconcile",
            super::plan::extension(stored.notes()).filled("observed", stored.observed),
        )
        .into()
}
