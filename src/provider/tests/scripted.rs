//! A provider for the faults that real ones will not produce on demand. An object's name says how
//! it is to misbehave.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, SystemTime};

use async_trait::async_trait;
use tokio_util::sync::CancellationToken;

use crate::address::Mode;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::provider::*;
use crate::schema::{Attribute, Block, IdentitySchema, Schema};
use crate::state::Attributes;
use crate::value::{Path, Type, Value, json};

pub fn definition() -> Definition {
    let name = ("name", Attribute::required(Type::String));
    let optional = Attribute::optional(Type::String);
    let attributes = [
        name.clone(),
        ("id", Attribute::computed(Type::String)),
        ("note", optional.clone()),
        (
            "secret",
            Attribute {
                sensitive: true,
                ..optional.clone()
            },
        ),
        (
            "token",
            Attribute {
                write_only: true,
                ..optional
            },
        ),
    ];
    let identity = IdentitySchema {
        version: 0,
        block: Block::new([name], []),
    };
    let schema = Schema {
        deprecated: false,
        version: 1,
        block: Block::new(attributes, []),
        identity: Some(identity),
    };
    Definition {
        capabilities: Capabilities {
            schema_call_optional: true,
            ..Default::default()
        },
        types: vec![
            (Mode::Managed, "test_thing", schema.clone()),
            (Mode::Ephemeral, "test_thing", schema),
        ],
        ..Default::default()
    }
}

pub fn with(value: &Value, name: &str, field: impl Into<Value>) -> Value {
    value.replace_at(&Path::attr(name), field.into()).unwrap()
}

pub fn thing(name: &str) -> Value {
    with(&definition().types[0].2.block.empty_value(), "name", name)
}

#[derive(Default)]
pub struct Scripted {
    pub calls: Mutex<Vec<String>>,
    pub most_in_flight: AtomicUsize,
    /// What `resident_bytes` reports. Configuring stands for a new process, and sets it to zero.
    pub size: AtomicU64,
    /// The name by which later configure calls misbehave.
    pub configure_as: OnceLock<&'static str>,
    in_flight: AtomicUsize,
    crashes: AtomicUsize,
    stopped: CancellationToken,
}

impl Scripted {
    pub fn count(&self, call: &str) -> usize {
        self.calls
            .lock()
            .unwrap()
            .iter()
            .filter(|made| *made == call)
            .count()
    }

    /// Takes a while, during which another call may crash the "process" that both are in.
    async fn enter(&self, call: &str, value: &Value) -> Result<String, Failure> {
        let name = value
            .get("name")
            .and_then(Value::as_str)
            .unwrap_or_default()
            .to_owned();
        self.calls
            .lock()
            .unwrap()
            .push(format!("{call} {name}").trim().to_owned());
        let generation = self.crashes.load(SeqCst);
        self.most_in_flight
            .fetch_max(self.in_flight.fetch_add(1, SeqCst) + 1, SeqCst);
        let milliseconds = match name.as_str() {
            "crash" => 5,
            "slow" => 1000,
            _ => 10,
        };
        tokio::time::sleep(Duration::from_millis(milliseconds)).await;
        self.in_flight.fetch_sub(1, SeqCst);
        self.crashes.fetch_add(usize::from(name == "crash"), SeqCst);
        match name.as_str() {
            _ if self.crashes.load(SeqCst) != generation => {
                Err(Failure::Crashed(format!("panic: {value:?}")))
            }
            "tell" => Err(Diagnostic::error("Refused")
                .detail(format!("{value:?}"))
                .into()),
            "hang" => {
                self.stopped.cancelled().await;
                Ok(name)
            }
            _ => Ok(name),
        }
    }
}

#[async_trait]
impl Provider for Arc<Scripted> {
    async fn schema(&self) -> Answer<ProviderSchema> {
        Ok(ProviderSchema::define(definition())?.into())
    }

    async fn configure(&self, _: &Schema, config: &Value) -> Answer<()> {
        let config = self
            .configure_as
            .get()
            .map_or(config.clone(), |name| thing(name));
        self.enter("configure", &config).await?;
        self.size.store(0, SeqCst);
        Ok(().into())
    }

    async fn validate(&self, _: &ResourceType, config: &Value) -> Answer<()> {
        self.enter("validate", config).await.map(|_| ().into())
    }

    async fn upgrade(&self, ty: &ResourceType, _: u64, stored: &Attributes) -> Answer<Value> {
        let Attributes::Json(text) = stored else {
            return Err(Failure::Unimplemented);
        };
        if text.contains("dropped") {
            return Err(Diagnostic::error("Unknown attribute").into());
        }
        let value = json::decode(text, &ty.ty()).unwrap();
        self.enter("upgrade", &value).await.map(|_| value.into())
    }

    async fn read(&self, ty: &ResourceType, current: &Object) -> Answer<Object> {
        match self.enter("read", &current.value).await?.as_str() {
            "gone" => Ok(Object::from(ty.absent()).into()),
            _ => Ok(current.clone().into()),
        }
    }

    async fn plan(&self, ty: &ResourceType, request: PlanRequest<'_>) -> Answer<PlanReply> {
        let name = self.enter("plan", request.config).await?;
        let mut planned = ty.schema.block.without_write_only(request.proposed);
        if request.prior.value.is_null() {
            planned = with(&planned, "id", Value::unknown(Type::String));
        }
        if name.ends_with("invents") {
            planned = with(&planned, "note", "invented");
        }
        let requires_replace = vec![Path::attr(if name == "stray" { "nowhere" } else { "name" })];
        Ok(PlanReply {
            planned: planned.into(),
            requires_replace,
            legacy: name.starts_with("legacy"),
        }
        .into())
    }

    async fn apply(&self, ty: &ResourceType, request: ApplyRequest<'_>) -> Answer<ApplyReply> {
        let planned = &request.planned.value;
        let name = self
            .enter(
                "apply",
                if planned.is_null() {
                    request.prior
                } else {
                    planned
                },
            )
            .await?;
        let value = match name.as_str() {
            "vanishes" | "fails" => ty.absent(),
            "survives" => request.prior.clone(),
            "unknown" | "partial" | "hang" => planned.clone(),
            _ if planned.is_null() => ty.absent(),
            "strays" | "legacy strays" => with(&with(planned, "id", "1"), "note", "other"),
            _ => with(planned, "id", "1"),
        };
        let diagnostics = match name.as_str() {
            "fails" | "partial" | "hang" => Diagnostic::error("It failed").into(),
            _ => Diagnostics::default(),
        };
        Ok(Reply {
            value: ApplyReply {
                object: value.into(),
                legacy: name.starts_with("legacy"),
            },
            diagnostics,
        })
    }

    async fn import(&self, _: &ResourceType, key: &ImportKey) -> Answer<Imported> {
        let id = key
            .value()
            .get("name")
            .unwrap_or(key.value())
            .as_str()
            .unwrap();
        let stubs = match id {
            "nothing" => 0,
            "twins" => 2,
            _ if id.contains(' ') => return Err(Diagnostic::error(id).into()),
            _ => 1,
        };
        Ok(Imported {
            stubs: vec![thing(id).into(); stubs],
            other_types: Vec::new(),
        }
        .into())
    }

    async fn open(&self, _: &ResourceType, config: &Value) -> Answer<Opened> {
        let renewal = Renewal {
            private: b"first".into(),
            due: Some(SystemTime::now()),
        };
        Ok(Opened {
            value: config.clone(),
            renewal,
        }
        .into())
    }

    async fn renew(&self, _: &ResourceType, private: &[u8]) -> Answer<Renewal> {
        self.enter("renew", &thing(str::from_utf8(private).unwrap()))
            .await?;
        Ok(Renewal {
            private: b"second".into(),
            due: None,
        }
        .into())
    }

    async fn close(&self, _: &ResourceType, private: &[u8]) -> Answer<()> {
        self.enter("close", &thing(str::from_utf8(private).unwrap()))
            .await
            .map(|_| ().into())
    }

    async fn stop(&self) {
        self.stopped.cancel();
    }

    fn resident_bytes(&self) -> Option<u64> {
        Some(self.size.load(SeqCst))
    }
}
