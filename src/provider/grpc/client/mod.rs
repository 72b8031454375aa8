//! The [`Provider`] that is a process at the other end of a channel.

mod list;

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use async_trait::async_trait;
use bytes::Bytes;
use prost::Message;
use tonic::{Code, Status};

use super::Process;
use super::channel::Channel;
use super::proto::messages as pb;
use super::wire::{self, decode, decode_object, encode, encode_identity};
use crate::address::Mode;
use crate::diagnostic::Diagnostic;
use crate::provider::catalog::{Encoded, Section};
use crate::provider::{
    Answer, ApplyReply, ApplyRequest, Failure, ImportKey, Imported, Listed, MoveSource, Object,
    Opened, PlanReply, PlanRequest, Provider, ProviderSchema, Renewal, Reply, ResourceType,
};
use crate::schema::{Function, Schema};
use crate::state::Attributes;
use crate::value::Value;

/// Providers decide from this which features they may use.
const TERRAFORM_VERSION: &str = "1.13.0";

const CAPABILITIES: Option<pb::ClientCapabilities> = Some(pb::ClientCapabilities {
    write_only_allowed: true,
});

/// A provider with a schema for modules' metadata needs a null. The others pay it no heed.
const NO_METADATA: Option<pb::DynamicValue> = Some(pb::DynamicValue {
    msgpack: Bytes::from_static(&[0xc0]),
    json: Bytes::new(),
});

pub struct Client {
    channel: Channel,
    process: Arc<Process>,
}

impl Client {
    pub(super) fn new(channel: Channel, process: Arc<Process>) -> Self {
        Self { channel, process }
    }

    async fn call<R: Message + Default + 'static>(
        &self,
        method: &str,
        request: impl Message + 'static,
    ) -> Result<R, Failure> {
        match self
            .channel
            .unary(self.channel.method(method), request)
            .await
        {
            Ok(reply) => Ok(reply),
            Err(status) => Err(self.failure(status).await),
        }
    }

    async fn failure(&self, status: Status) -> Failure {
        // A status that the provider sent has no source; one from a broken connection has.
        let broken = status.source().is_some() || status.code() == Code::Unavailable;
        match status.code() {
            Code::Unimplemented => Failure::Unimplemented,
            _ if broken || self.process.has_ended() => {
                Failure::Crashed(self.process.post_mortem().await)
            }
            // Go's gRPC gives the first code for a message that is too large, and ours the second.
            Code::ResourceExhausted | Code::OutOfRange => Failure::Garbled(format!(
                "A message to or from a provider may be at most {} MiB: {}",
                super::MAX_MESSAGE_BYTES >> 20,
                status.message()
            )),
            _ => Failure::Garbled(status.message().to_owned()),
        }
    }
}

/// Refuses the call if there are errors, and only otherwise looks at what came with them.
fn answer<T>(
    diagnostics: Vec<pb::Diagnostic>,
    value: impl FnOnce() -> Result<T, Failure>,
) -> Answer<T> {
    let diagnostics = wire::decode_diagnostics(diagnostics);
    if diagnostics.has_errors() {
        return Err(diagnostics.into());
    }
    Ok(Reply {
        value: value()?,
        diagnostics,
    })
}

/// A deferred reply carries a placeholder, which must not be taken for the truth.
fn refuse_deferral(deferred: Option<pb::Empty>) -> Result<(), Failure> {
    deferred.map_or(Ok(()), |_| {
        Err(Failure::Garbled(
            "It put the call off, which it was not allowed to do.".into(),
        ))
    })
}

fn renewal(private: Vec<u8>, due: Option<pb::Timestamp>) -> Renewal {
    let seconds = due.and_then(|due| u64::try_from(due.seconds).ok());
    let due = seconds
        .and_then(|seconds| SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(seconds)));
    Renewal { private, due }
}

fn config_request(ty: &ResourceType, config: &Value) -> Result<pb::ConfigRequest, Failure> {
    Ok(pb::ConfigRequest {
        type_name: ty.name.to_string(),
        config: encode(config, &ty.ty())?,
        capabilities: CAPABILITIES,
    })
}

fn lease_request(ty: &ResourceType, private: &[u8]) -> pb::LeaseRequest {
    pb::LeaseRequest {
        type_name: ty.name.to_string(),
        private: private.to_vec(),
    }
}

#[async_trait]
impl Provider for Client {
    fn resident_bytes(&self) -> Option<u64> {
        self.process.resident_bytes()
    }

    async fn schema(&self) -> Answer<ProviderSchema> {
        let reply: pb::SchemaResponse = self.call("GetProviderSchema", pb::Empty {}).await?;
        let identities = match self.call("GetResourceIdentitySchemas", pb::Empty {}).await {
            Ok(pb::IdentitySchemasResponse { identities, .. }) => identities,
            Err(crash @ Failure::Crashed(_)) => return Err(crash),
            Err(_) => Default::default(),
        };
        answer(reply.diagnostics, || {
            let capabilities = reply.capabilities.unwrap_or_default().into();
            let mut schema =
                ProviderSchema::new(self.channel.protocol, capabilities, reply.provider)?;
            for (section, declarations) in [
                (Section::Resource, reply.resources),
                (Section::Data, reply.data_sources),
                (Section::Ephemeral, reply.ephemeral_resources),
                (Section::List, reply.lists),
                (Section::Function, reply.functions),
                (Section::Identity, identities),
            ] {
                for (name, bytes) in declarations {
                    schema.insert(section, &name, Encoded::Held(bytes));
                }
            }
            Ok(schema)
        })
    }

    async fn validate_provider(&self, schema: &Schema, config: &Value) -> Answer<()> {
        let request = pb::ValidateProviderRequest {
            config: encode(config, &schema.block.ty())?,
        };
        let reply: pb::ValidateProviderResponse =
            self.call("ValidateProviderConfig", request).await?;
        answer(reply.diagnostics, || Ok(()))
    }

    async fn configure(&self, schema: &Schema, config: &Value) -> Answer<()> {
        let request = pb::ConfigureRequest {
            terraform_version: TERRAFORM_VERSION.to_owned(),
            config: encode(config, &schema.block.ty())?,
            capabilities: CAPABILITIES,
        };
        let reply: pb::DiagnosticsResponse = self.call("ConfigureProvider", request).await?;
        answer(reply.diagnostics, || Ok(()))
    }

    async fn validate(&self, ty: &ResourceType, config: &Value) -> Answer<()> {
        let method = match ty.mode {
            Mode::Managed => "ValidateResourceConfig",
            Mode::Data => "ValidateDataResourceConfig",
            Mode::Ephemeral => "ValidateEphemeralResourceConfig",
        };
        let reply: pb::DiagnosticsResponse = self.call(method, config_request(ty, config)?).await?;
        answer(reply.diagnostics, || Ok(()))
    }

    async fn upgrade(&self, ty: &ResourceType, version: u64, stored: &Attributes) -> Answer<Value> {
        let request = pb::UpgradeRequest {
            type_name: ty.name.to_string(),
            version: version.cast_signed(),
            raw: wire::encode_raw(stored),
        };
        let reply: pb::ValueResponse = self.call("UpgradeResourceState", request).await?;
        answer(reply.diagnostics, || decode(reply.value, &ty.ty()))
    }

    async fn upgrade_identity(
        &self,
        ty: &ResourceType,
        version: u64,
        json: &str,
    ) -> Answer<Option<Value>> {
        let request = pb::UpgradeRequest {
            type_name: ty.name.to_string(),
            version: version.cast_signed(),
            raw: wire::encode_raw_json(json),
        };
        let reply: pb::UpgradeIdentityResponse =
            self.call("UpgradeResourceIdentity", request).await?;
        answer(reply.diagnostics, || {
            wire::decode_identity(reply.identity, ty)
        })
    }

    async fn move_from(&self, ty: &ResourceType, source: MoveSource<'_>) -> Answer<Object> {
        let identity = source.stored.identity.as_ref();
        let request = pb::MoveRequest {
            source_provider: source.provider.to_string(),
            source_type_name: source.type_name.to_owned(),
            source_version: source.stored.schema_version.cast_signed(),
            source_state: wire::encode_raw(&source.stored.attributes),
            target_type_name: ty.name.to_string(),
            source_private: source.stored.private.clone(),
            source_identity: identity.and_then(|(_, json)| wire::encode_raw_json(json)),
            source_identity_version: identity.map_or(0, |(version, _)| version.cast_signed()),
        };
        let reply: pb::MoveResponse = self.call("MoveResourceState", request).await?;
        answer(reply.diagnostics, || {
            decode_object(ty, reply.state, reply.private, reply.identity)
        })
    }

    async fn read(&self, ty: &ResourceType, current: &Object) -> Answer<Object> {
        let request = pb::ReadRequest {
            type_name: ty.name.to_string(),
            state: encode(&current.value, &ty.ty())?,
            private: current.private.clone(),
            provider_meta: NO_METADATA,
            capabilities: CAPABILITIES,
            identity: encode_identity(current.identity.as_ref(), ty)?,
        };
        let reply: pb::ReadResponse = self.call("ReadResource", request).await?;
        refuse_deferral(reply.deferred)?;
        answer(reply.diagnostics, || {
            decode_object(ty, reply.state, reply.private, reply.identity)
        })
    }

    async fn plan(&self, ty: &ResourceType, request: PlanRequest<'_>) -> Answer<PlanReply> {
        let request = pb::PlanRequest {
            type_name: ty.name.to_string(),
            prior: encode(&request.prior.value, &ty.ty())?,
            proposed: encode(request.proposed, &ty.ty())?,
            config: encode(request.config, &ty.ty())?,
            private: request.prior.private.clone(),
            provider_meta: NO_METADATA,
            capabilities: CAPABILITIES,
            identity: encode_identity(request.prior.identity.as_ref(), ty)?,
        };
        let reply: pb::PlanResponse = self.call("PlanResourceChange", request).await?;
        refuse_deferral(reply.deferred)?;
        answer(reply.diagnostics, || {
            Ok(PlanReply {
                planned: decode_object(ty, reply.planned, reply.private, reply.identity)?,
                requires_replace: reply
                    .requires_replace
                    .into_iter()
                    .map(wire::decode_path)
                    .collect(),
                legacy: reply.legacy,
            })
        })
    }

    async fn apply(&self, ty: &ResourceType, request: ApplyRequest<'_>) -> Answer<ApplyReply> {
        let request = pb::ApplyRequest {
            type_name: ty.name.to_string(),
            prior: encode(request.prior, &ty.ty())?,
            planned: encode(&request.planned.value, &ty.ty())?,
            config: encode(request.config, &ty.ty())?,
            private: request.planned.private.clone(),
            provider_meta: NO_METADATA,
            identity: encode_identity(request.planned.identity.as_ref(), ty)?,
        };
        let reply: pb::ApplyResponse = self.call("ApplyResourceChange", request).await?;
        let object = Object {
            value: decode(reply.state, &ty.ty())?,
            private: reply.private,
            // A bad identity is no reason to lose the object, and the next read supplies another.
            identity: wire::decode_identity(reply.identity, ty).unwrap_or(None),
        };
        let diagnostics = wire::decode_diagnostics(reply.diagnostics);
        Ok(Reply {
            value: ApplyReply {
                object,
                legacy: reply.legacy,
            },
            diagnostics,
        })
    }

    async fn import(&self, ty: &ResourceType, key: &ImportKey) -> Answer<Imported> {
        let (id, identity) = match key {
            ImportKey::Id(id) => (id.as_str(), None),
            ImportKey::Identity(identity) => (None, Some(identity)),
        };
        let request = pb::ImportRequest {
            type_name: ty.name.to_string(),
            id: id.unwrap_or_default().to_owned(),
            capabilities: CAPABILITIES,
            identity: encode_identity(identity, ty)?,
        };
        let reply: pb::ImportResponse = self.call("ImportResourceState", request).await?;
        refuse_deferral(reply.deferred)?;
        answer(reply.diagnostics, || {
            let mut imported = Imported::default();
            for stub in reply.stubs {
                if stub.type_name == *ty.name {
                    imported.stubs.push(decode_object(
                        ty,
                        stub.state,
                        stub.private,
                        stub.identity,
                    )?);
                } else {
                    imported.other_types.push(stub.type_name);
                }
            }
            Ok(imported)
        })
    }

    async fn list(
        &self,
        ty: &ResourceType,
        query: &Schema,
        config: &Value,
        limit: usize,
    ) -> Answer<Vec<Listed>> {
        let request = pb::ListRequest {
            type_name: ty.name.to_string(),
            config: encode(config, &query.block.ty())?,
            include_object: true,
            limit: limit.try_into().unwrap_or(i64::MAX),
        };
        self.validated_list(ty, request, limit).await
    }

    async fn read_data(&self, ty: &ResourceType, config: &Value) -> Answer<Value> {
        let request = pb::ReadDataRequest {
            type_name: ty.name.to_string(),
            config: encode(config, &ty.ty())?,
            provider_meta: NO_METADATA,
            capabilities: CAPABILITIES,
        };
        let reply: pb::ValueResponse = self.call("ReadDataSource", request).await?;
        refuse_deferral(reply.deferred)?;
        answer(reply.diagnostics, || decode(reply.value, &ty.ty()))
    }

    async fn open(&self, ty: &ResourceType, config: &Value) -> Answer<Opened> {
        let reply: pb::OpenResponse = self
            .call("OpenEphemeralResource", config_request(ty, config)?)
            .await?;
        refuse_deferral(reply.deferred)?;
        answer(reply.diagnostics, || {
            Ok(Opened {
                value: decode(reply.result, &ty.ty())?,
                renewal: renewal(reply.private, reply.renew_at),
            })
        })
    }

    async fn renew(&self, ty: &ResourceType, private: &[u8]) -> Answer<Renewal> {
        let reply: pb::RenewResponse = self
            .call("RenewEphemeralResource", lease_request(ty, private))
            .await?;
        answer(reply.diagnostics, || {
            Ok(renewal(reply.private, reply.renew_at))
        })
    }

    async fn close(&self, ty: &ResourceType, private: &[u8]) -> Answer<()> {
        let reply: pb::DiagnosticsResponse = self
            .call("CloseEphemeralResource", lease_request(ty, private))
            .await?;
        answer(reply.diagnostics, || Ok(()))
    }

    async fn call_function(
        &self,
        name: &str,
        signature: &Function,
        arguments: &[Value],
    ) -> Answer<Value> {
        let given = arguments.iter().zip(signature.each_parameter());
        let arguments =
            given.filter_map(|(argument, parameter)| encode(argument, &parameter.ty).transpose());
        let request = pb::CallRequest {
            name: name.to_owned(),
            arguments: arguments.collect::<Result<_, _>>()?,
        };
        let reply: pb::CallResponse = self.call("CallFunction", request).await?;
        let Some(error) = reply.error else {
            return Ok(decode(reply.result, &signature.result)?.into());
        };
        let position = error
            .argument
            .and_then(|position| u16::try_from(position).ok());
        let detail =
            match position.and_then(|position| signature.each_parameter().nth(position.into())) {
                Some(parameter) => format!("`{}`: {}", parameter.name, error.text),
                None => error.text,
            };
        Err(Diagnostic::error(format!("The call to {name} failed"))
            .detail(detail)
            .into())
    }

    async fn stop(&self) {
        // If this fails, the calls in flight fail too, and they report it.
        drop(
            self.channel
                .unary::<_, pb::Empty>(self.channel.method("StopProvider"), pb::Empty {})
                .await,
        );
    }
}
