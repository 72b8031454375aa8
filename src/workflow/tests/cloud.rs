//! A provider for a simulated cloud. The test chooses its types, and how each attribute is read.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};

use async_trait::async_trait;
use fastrand::Rng;

use crate::address::Mode;
use crate::adopt::tests::layout::Reads;
use crate::diagnostic::Diagnostic;
use crate::provider::{
    Answer, ApplyReply, ApplyRequest, Definition, Failure, ImportKey, Imported, Object, PlanReply,
    PlanRequest, Provider, ProviderSchema, ResourceType,
};
use crate::schema::{Attribute, Block, Schema};
use crate::state::Attributes;
use crate::value::{Path, Type, Value, json};

/// An optional string argument.
#[derive(Clone, Debug)]
pub struct Argument {
    pub name: &'static str,
    pub reads: Reads,
    /// Whether the importer writes the default, whatever the live object has.
    pub is_guessed: bool,
    pub default: Option<&'static str>,
    pub forces_replacement: bool,
}

/// Besides its arguments, every type has a required `name`, an `id` that equals the name, and a
/// computed `revision` that each write changes.
#[derive(Clone, Debug)]
pub struct Kind {
    pub name: &'static str,
    pub arguments: Vec<Argument>,
}

/// The attributes that a live object has.
pub type LiveObject = BTreeMap<&'static str, String>;

#[derive(Default)]
pub struct Account {
    /// By ID.
    pub objects: BTreeMap<String, LiveObject>,
    /// The ID of every object that was deleted.
    pub deleted: Vec<String>,
    pub writes: usize,
    /// The share of calls that fail.
    pub failure_rate: f64,
}

pub struct Cloud {
    kinds: Vec<Kind>,
    account: Mutex<Account>,
    rng: Mutex<Rng>,
}

fn text(value: Option<&str>) -> Value {
    value.map_or(Value::null(Type::String), Value::from)
}

fn field<'a>(object: &'a Value, name: &str) -> Option<&'a str> {
    object.get(name)?.as_str()
}

impl Cloud {
    pub fn new(kinds: Vec<Kind>, seed: u64) -> Self {
        Self {
            kinds,
            account: Mutex::default(),
            rng: Mutex::new(Rng::with_seed(seed)),
        }
    }

    pub fn account(&self) -> MutexGuard<'_, Account> {
        self.account.lock().unwrap()
    }

    fn arguments(&self, ty: &ResourceType) -> &[Argument] {
        let kind = self.kinds.iter().find(|kind| *kind.name == *ty.name);
        &kind.unwrap().arguments
    }

    fn argument(&self, ty: &ResourceType, name: &str) -> Option<&Argument> {
        self.arguments(ty).iter().find(|it| it.name == name)
    }

    fn maybe_fail(&self) -> Result<(), Failure> {
        if self.rng.lock().unwrap().f64() < self.account().failure_rate {
            return Err(Diagnostic::error("Rate exceeded").into());
        }
        Ok(())
    }
}

#[async_trait]
impl Provider for Cloud {
    async fn schema(&self) -> Answer<ProviderSchema> {
        let schema = |kind: &Kind| {
            let common = [
                ("id", Attribute::computed(Type::String)),
                ("name", Attribute::required(Type::String)),
                ("revision", Attribute::computed(Type::String)),
            ];
            let own = kind.arguments.iter().map(|argument| {
                let mut attribute = Attribute::optional(Type::String);
                attribute.computed = argument.default.is_some();
                (argument.name, attribute)
            });
            Schema {
                block: Block::new(common.into_iter().chain(own), []),
                ..Schema::default()
            }
        };
        let types = self.kinds.iter();
        let definition = Definition {
            types: types
                .map(|it| (Mode::Managed, it.name, schema(it)))
                .collect(),
            ..Definition::default()
        };
        Ok(ProviderSchema::define(definition)?.into())
    }

    async fn upgrade(&self, ty: &ResourceType, _: u64, stored: &Attributes) -> Answer<Value> {
        let Attributes::Json(stored) = stored else {
            return Err(Failure::Unimplemented);
        };
        Ok(json::decode(stored, &ty.ty()).unwrap().into())
    }

    async fn import(&self, ty: &ResourceType, key: &ImportKey) -> Answer<Imported> {
        self.maybe_fail()?;
        let stub = ty.schema.block.empty_value().map_children(|step, null| {
            let name = step.name().unwrap();
            match self.argument(ty, name) {
                Some(argument) if argument.is_guessed => text(argument.default),
                _ if name == "id" => key.value().clone(),
                _ => null.clone(),
            }
        });
        let imported = Imported {
            stubs: vec![stub.into()],
            ..Imported::default()
        };
        Ok(imported.into())
    }

    async fn read(&self, ty: &ResourceType, current: &Object) -> Answer<Object> {
        self.maybe_fail()?;
        let account = self.account();
        let Some(live) = account.objects.get(field(&current.value, "id").unwrap()) else {
            return Ok(Object::from(ty.absent()).into());
        };
        let value = current.value.map_children(|step, prior| {
            let name = step.name().unwrap();
            let live = text(live.get(name).map(String::as_str));
            let reads = self.argument(ty, name).map_or(Reads::Always, |it| it.reads);
            reads.value(prior, &live, 0).unwrap()
        });
        Ok(Object::from(value).into())
    }

    async fn plan(&self, ty: &ResourceType, request: PlanRequest<'_>) -> Answer<PlanReply> {
        self.maybe_fail()?;
        let prior = &request.prior.value;
        let wanted = request.proposed.map_children(|step, proposed| {
            let default = self
                .argument(ty, step.name().unwrap())
                .and_then(|it| it.default);
            match default {
                Some(default) if request.config.child(step).unwrap().is_null() => default.into(),
                _ => proposed.clone(),
            }
        });
        let planned = wanted.map_children(|step, part| match step.name() {
            Some("id") if prior.is_null() => Value::unknown(Type::String),
            Some("revision") if wanted != *prior => Value::unknown(Type::String),
            _ => part.clone(),
        });
        let forcing = self.arguments(ty).iter().filter(|it| it.forces_replacement);
        let forcing = forcing.map(|argument| argument.name).chain(["name"]);
        let reply = PlanReply {
            planned: planned.into(),
            requires_replace: forcing.map(Path::attr).collect(),
            legacy: false,
        };
        Ok(reply.into())
    }

    async fn apply(&self, ty: &ResourceType, request: ApplyRequest<'_>) -> Answer<ApplyReply> {
        self.maybe_fail()?;
        let (planned, account) = (&request.planned.value, &mut *self.account());
        account.writes += 1;
        let value = if let Some(name) = field(planned, "name") {
            if request.prior.is_null() && account.objects.contains_key(name) {
                return Err(Diagnostic::error("That name is taken").into());
            }
            let value = planned.map_children(|step, part| match step.name() {
                Some("id") => name.into(),
                Some("revision") => format!("write {}", account.writes).into(),
                _ => part.clone(),
            });
            let names = self.arguments(ty).iter().map(|argument| argument.name);
            let live = names.chain(["id", "name", "revision"]);
            let live = live.filter_map(|name| Some((name, field(&value, name)?.to_owned())));
            account.objects.insert(name.to_owned(), live.collect());
            value
        } else {
            let id = field(request.prior, "id").unwrap();
            account.objects.remove(id);
            account.deleted.push(id.to_owned());
            ty.absent()
        };
        let reply = ApplyReply {
            object: value.into(),
            legacy: false,
        };
        Ok(reply.into())
    }
}
