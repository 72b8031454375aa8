//! A provider for an account whose objects have IDs that the server made up, and that can be listed.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use async_trait::async_trait;

use crate::address::Mode;
use crate::diagnostic::Diagnostic;
use crate::provider::{
    Answer, ApplyReply, ApplyRequest, Definition, Failure, ImportKey, Imported, Listed, Object,
    PlanReply, PlanRequest, Provider, ProviderSchema, ResourceType,
};
use crate::schema::{Attribute, Block, IdentitySchema, Schema};
use crate::state::Attributes;
use crate::value::{Path, Type, Value, json};

pub const TYPES: [&str; 3] = ["cloud_net", "cloud_part", "cloud_key"];

/// Only a replacement changes `parent` and `range`. An update changes `link` and `note`.
pub const ARGUMENTS: [&str; 4] = ["parent", "range", "link", "note"];

/// Its arguments and its tags, which are the entries whose names start with a capital.
pub type Settings = BTreeMap<&'static str, String>;

#[derive(Default)]
pub struct Account {
    /// By type and ID.
    objects: Mutex<BTreeMap<(String, String), Value>>,
    /// A type whose list call fails, and one whose list call never ends.
    pub failing: Option<&'static str>,
    pub hanging: Option<&'static str>,
    calls: AtomicUsize,
}

impl Account {
    pub fn add(&self, type_name: &str, id: &str, settings: &Settings) {
        let text = |name| {
            settings
                .get(name)
                .map_or(Value::null(Type::String), |it| it.as_str().into())
        };
        let tags = settings
            .iter()
            .filter(|(name, _)| !ARGUMENTS.contains(name));
        let tags: Vec<_> = tags
            .map(|(name, value)| (*name, Value::from(value.as_str())))
            .collect();
        let tags = match tags.is_empty() {
            true => Value::null(Type::map(Type::String)),
            false => Value::map(Type::String, tags),
        };
        let arguments = ARGUMENTS.into_iter().map(|name| (name, text(name)));
        let object = Value::object(arguments.chain([("id", id.into()), ("tags", tags)]));
        self.objects
            .lock()
            .unwrap()
            .insert((type_name.into(), id.into()), object);
    }

    pub fn calls(&self) -> usize {
        self.calls.load(Ordering::Relaxed)
    }

    fn count(&self) {
        self.calls.fetch_add(1, Ordering::Relaxed);
    }

    fn object(&self, ty: &ResourceType, id: &Value) -> Object {
        let key = (ty.name.to_string(), id.as_str().unwrap().to_owned());
        match self.objects.lock().unwrap().get(&key) {
            Some(object) => Object {
                identity: Some(identity(object)),
                ..object.clone().into()
            },
            None => ty.absent().into(),
        }
    }
}

fn identity(object: &Value) -> Value {
    Value::object([("id", object.get("id").unwrap().clone())])
}

#[async_trait]
impl Provider for Account {
    async fn schema(&self) -> Answer<ProviderSchema> {
        let arguments = ARGUMENTS.map(|name| (name, Attribute::optional(Type::String)));
        let others = [
            ("id", Attribute::computed(Type::String)),
            ("tags", Attribute::optional(Type::map(Type::String))),
        ];
        let schema = Schema {
            deprecated: false,
            version: 0,
            block: Block::new(arguments.into_iter().chain(others), []),
            identity: Some(IdentitySchema {
                version: 0,
                block: Block::new([("id", Attribute::required(Type::String))], []),
            }),
        };
        let definition = Definition {
            types: TYPES
                .map(|name| (Mode::Managed, name, schema.clone()))
                .into(),
            lists: TYPES.map(|name| (name, Schema::default())).into(),
            ..Definition::default()
        };
        Ok(ProviderSchema::define(definition)?.into())
    }

    async fn list(
        &self,
        ty: &ResourceType,
        _: &Schema,
        _: &Value,
        _: usize,
    ) -> Answer<Vec<Listed>> {
        self.count();
        if self.hanging == Some(&ty.name) {
            std::future::pending::<()>().await;
        }
        if self.failing == Some(&ty.name) {
            return Err(Diagnostic::error("Access denied").into());
        }
        let objects = self.objects.lock().unwrap();
        let own = objects.iter().filter(|((name, _), _)| **name == *ty.name);
        let listed = own.map(|((_, id), object)| Listed {
            identity: identity(object),
            name: id.clone(),
            object: Some(object.clone()),
        });
        Ok(listed.collect::<Vec<_>>().into())
    }

    async fn import(&self, ty: &ResourceType, key: &ImportKey) -> Answer<Imported> {
        self.count();
        let imported = Imported {
            stubs: vec![self.object(ty, key.value().get("id").unwrap_or(key.value()))],
            ..Imported::default()
        };
        Ok(imported.into())
    }

    async fn read(&self, ty: &ResourceType, current: &Object) -> Answer<Object> {
        self.count();
        Ok(self.object(ty, current.value.get("id").unwrap()).into())
    }

    async fn upgrade(&self, ty: &ResourceType, _: u64, stored: &Attributes) -> Answer<Value> {
        let Attributes::Json(stored) = stored else {
            return Err(Failure::Unimplemented);
        };
        Ok(json::decode(stored, &ty.ty()).unwrap().into())
    }

    async fn plan(&self, _: &ResourceType, request: PlanRequest<'_>) -> Answer<PlanReply> {
        self.count();
        let planned = request
            .proposed
            .map_children(|step, part| match step.name() {
                Some("id") if request.prior.value.is_null() => Value::unknown(Type::String),
                _ => part.clone(),
            });
        let reply = PlanReply {
            planned: Object {
                identity: request.prior.identity.clone(),
                ..planned.into()
            },
            requires_replace: ["parent", "range"].map(Path::attr).into(),
            legacy: false,
        };
        Ok(reply.into())
    }

    async fn apply(&self, _: &ResourceType, _: ApplyRequest<'_>) -> Answer<ApplyReply> {
        panic!("matching made an apply call")
    }
}
