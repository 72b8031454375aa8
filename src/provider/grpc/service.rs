//! Answers protocol 6 from a [`Provider`].

use std::collections::HashMap;
use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;
use tonic::{Request, Response, Status};

use super::proto::messages as pb;
use super::proto::tfplugin6::provider_server;
use super::wire::{self, decode, decode_object, encode, encode_identity};
use crate::address::Mode;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::provider::catalog::Section;
use crate::provider::interface::Seal;
use crate::provider::{
    Answer, ApplyRequest, Failure, ImportKey, Listed, PlanRequest, Provider, ProviderSchema,
    ResourceType,
};

type Outcome<T> = Result<Response<T>, Status>;

pub struct Service {
    provider: Arc<dyn Provider>,
    schema: ProviderSchema,
}

impl Service {
    pub async fn new(provider: Arc<dyn Provider>) -> Result<Self, Diagnostics> {
        match provider.schema().await {
            Ok(reply) => Ok(Self {
                provider,
                schema: reply.value,
            }),
            Err(Failure::Refused(errors)) => Err(errors),
            Err(_) => Err(Diagnostic::error("The provider has no schema").into()),
        }
    }

    fn resource(&self, name: &str) -> Result<ResourceType, Status> {
        let mode = Mode::Managed;
        let schema = self
            .schema
            .resource(mode, name)
            .map_err(|errors| Status::invalid_argument(errors.to_string()))?;
        Ok(ResourceType {
            mode,
            name: name.into(),
            schema,
        })
    }

    fn declared(&self, section: Section) -> Result<HashMap<String, Bytes>, Status> {
        let declared = self
            .schema
            .encoded(section)
            .map(|(name, encoded)| Ok((name.to_string(), encoded.bytes()?)));
        declared
            .collect::<Result<_, Diagnostics>>()
            .map_err(|errors| Status::internal(errors.to_string()))
    }
}

/// Builds the message from the answer, and puts the diagnostics of either in their field.
fn respond<T, M: Default>(
    answer: Answer<T>,
    build: impl FnOnce(T) -> Result<M, Failure>,
    field: impl FnOnce(&mut M) -> &mut Vec<pb::Diagnostic>,
) -> Outcome<M> {
    let (mut message, diagnostics) =
        match answer.and_then(|reply| Ok((build(reply.value)?, reply.diagnostics))) {
            Ok(built) => built,
            Err(Failure::Refused(errors)) => (M::default(), errors),
            Err(Failure::Unimplemented) => return Err(Status::unimplemented("not supported")),
            Err(Failure::Garbled(problem) | Failure::Crashed(problem)) => {
                return Err(Status::invalid_argument(problem));
            }
        };
    *field(&mut message) = wire::encode_diagnostics(diagnostics);
    Ok(Response::new(message))
}

/// For the calls whose reply is nothing but diagnostics.
fn empty<M: Default>((): ()) -> Result<M, Failure> {
    Ok(M::default())
}

#[async_trait]
impl provider_server::Provider for Service {
    async fn get_provider_schema(&self, _: Request<pb::Empty>) -> Outcome<pb::SchemaResponse> {
        Ok(Response::new(pb::SchemaResponse {
            provider: self.schema.encoded_provider.clone(),
            resources: self.declared(Section::Resource)?,
            lists: self.declared(Section::List)?,
            capabilities: Some(self.schema.capabilities().into()),
            ..Default::default()
        }))
    }

    async fn get_resource_identity_schemas(
        &self,
        _: Request<pb::Empty>,
    ) -> Outcome<pb::IdentitySchemasResponse> {
        let identities = self.declared(Section::Identity)?;
        Ok(Response::new(pb::IdentitySchemasResponse {
            identities,
            diagnostics: Vec::new(),
        }))
    }

    async fn validate_provider_config(
        &self,
        request: Request<pb::ValidateProviderRequest>,
    ) -> Outcome<pb::ValidateProviderResponse> {
        let schema = self.schema.provider();
        let answer = async {
            let config = decode(request.into_inner().config, &schema.block.ty())?;
            self.provider.validate_provider(&schema, &config).await
        };
        respond(
            answer.await,
            empty::<pb::ValidateProviderResponse>,
            |message| &mut message.diagnostics,
        )
    }

    async fn configure_provider(
        &self,
        request: Request<pb::ConfigureRequest>,
    ) -> Outcome<pb::DiagnosticsResponse> {
        let schema = self.schema.provider();
        let answer = async {
            let config = decode(request.into_inner().config, &schema.block.ty())?;
            self.provider.configure(&schema, &config).await
        };
        respond(answer.await, empty::<pb::DiagnosticsResponse>, |message| {
            &mut message.diagnostics
        })
    }

    async fn validate_resource_config(
        &self,
        request: Request<pb::ConfigRequest>,
    ) -> Outcome<pb::DiagnosticsResponse> {
        let request = request.into_inner();
        let ty = &self.resource(&request.type_name)?;
        let answer = async {
            self.provider
                .validate(ty, &decode(request.config, &ty.ty())?)
                .await
        };
        respond(answer.await, empty::<pb::DiagnosticsResponse>, |message| {
            &mut message.diagnostics
        })
    }

    async fn upgrade_resource_state(
        &self,
        request: Request<pb::UpgradeRequest>,
    ) -> Outcome<pb::ValueResponse> {
        let request = request.into_inner();
        let ty = &self.resource(&request.type_name)?;
        let stored = wire::decode_raw(request.raw.unwrap_or_default());
        let answer = self
            .provider
            .upgrade(ty, request.version.cast_unsigned(), &stored)
            .await;
        let build = |value| {
            Ok(pb::ValueResponse {
                value: encode(&value, &ty.ty())?,
                ..Default::default()
            })
        };
        respond(answer, build, |message| &mut message.diagnostics)
    }

    async fn read_resource(&self, request: Request<pb::ReadRequest>) -> Outcome<pb::ReadResponse> {
        let request = request.into_inner();
        let ty = &self.resource(&request.type_name)?;
        let answer = async {
            let current = decode_object(ty, request.state, request.private, request.identity)?;
            self.provider.read(ty, &current).await
        };
        respond(
            answer.await,
            |object| {
                Ok(pb::ReadResponse {
                    state: encode(&object.value, &ty.ty())?,
                    identity: encode_identity(object.identity.as_ref(), ty)?,
                    private: object.private,
                    ..Default::default()
                })
            },
            |message| &mut message.diagnostics,
        )
    }

    async fn plan_resource_change(
        &self,
        request: Request<pb::PlanRequest>,
    ) -> Outcome<pb::PlanResponse> {
        let request = request.into_inner();
        let ty = &self.resource(&request.type_name)?;
        let answer = async {
            let request = PlanRequest {
                prior: &decode_object(ty, request.prior, request.private, request.identity)?,
                proposed: &decode(request.proposed, &ty.ty())?,
                config: &decode(request.config, &ty.ty())?,
            };
            self.provider.plan(ty, request).await
        };
        respond(
            answer.await,
            |reply| {
                Ok(pb::PlanResponse {
                    planned: encode(&reply.planned.value, &ty.ty())?,
                    identity: encode_identity(reply.planned.identity.as_ref(), ty)?,
                    private: reply.planned.private,
                    requires_replace: reply
                        .requires_replace
                        .iter()
                        .map(wire::encode_path)
                        .collect(),
                    legacy: reply.legacy,
                    ..Default::default()
                })
            },
            |message| &mut message.diagnostics,
        )
    }

    async fn apply_resource_change(
        &self,
        request: Request<pb::ApplyRequest>,
    ) -> Outcome<pb::ApplyResponse> {
        let request = request.into_inner();
        let ty = &self.resource(&request.type_name)?;
        let answer = async {
            let request = ApplyRequest {
                prior: &decode(request.prior, &ty.ty())?,
                planned: &decode_object(ty, request.planned, request.private, request.identity)?,
                config: &decode(request.config, &ty.ty())?,
                _seal: Seal,
            };
            self.provider.apply(ty, request).await
        };
        respond(
            answer.await,
            |reply| {
                Ok(pb::ApplyResponse {
                    state: encode(&reply.object.value, &ty.ty())?,
                    identity: encode_identity(reply.object.identity.as_ref(), ty)?,
                    private: reply.object.private,
                    legacy: reply.legacy,
                    diagnostics: Vec::new(),
                })
            },
            |message| &mut message.diagnostics,
        )
    }

    async fn import_resource_state(
        &self,
        request: Request<pb::ImportRequest>,
    ) -> Outcome<pb::ImportResponse> {
        let request = request.into_inner();
        let ty = &self.resource(&request.type_name)?;
        let answer = async {
            let key = match wire::decode_identity(request.identity, ty)? {
                Some(identity) => ImportKey::Identity(identity),
                None => ImportKey::Id(request.id.into()),
            };
            self.provider.import(ty, &key).await
        };
        respond(
            answer.await,
            |imported| {
                let stubs = imported.stubs.into_iter().map(|stub| {
                    Ok(pb::import_response::Stub {
                        type_name: ty.name.to_string(),
                        state: encode(&stub.value, &ty.ty())?,
                        identity: encode_identity(stub.identity.as_ref(), ty)?,
                        private: stub.private,
                    })
                });
                Ok(pb::ImportResponse {
                    stubs: stubs.collect::<Result<_, Failure>>()?,
                    ..Default::default()
                })
            },
            |message| &mut message.diagnostics,
        )
    }

    type ListResourceStream = tokio_stream::Iter<std::vec::IntoIter<Result<pb::ListEvent, Status>>>;

    async fn list_resource(
        &self,
        request: Request<pb::ListRequest>,
    ) -> Outcome<Self::ListResourceStream> {
        let request = request.into_inner();
        let ty = &self.resource(&request.type_name)?;
        let answer = async {
            let query = self.schema.list(&ty.name)?;
            let config = decode(request.config, &query.block.ty())?;
            self.provider
                .list(ty, &query, &config, request.limit.try_into().unwrap_or(0))
                .await
        };
        let event = |listed: Listed| -> Result<_, Failure> {
            let object = listed.object.filter(|_| request.include_object);
            Ok(pb::ListEvent {
                identity: encode_identity(Some(&listed.identity), ty)?,
                name: listed.name,
                object: object.map_or(Ok(None), |object| encode(&object, &ty.ty()))?,
                diagnostics: Vec::new(),
            })
        };
        let build = |found: Vec<Listed>| {
            Ok((
                found
                    .into_iter()
                    .map(event)
                    .collect::<Result<Vec<_>, _>>()?,
                Vec::new(),
            ))
        };
        let (mut events, diagnostics) =
            respond(answer.await, build, |(_, diagnostics)| diagnostics)?.into_inner();
        if !diagnostics.is_empty() {
            events.push(pb::ListEvent {
                diagnostics,
                ..Default::default()
            });
        }
        Ok(Response::new(tokio_stream::iter(
            events.into_iter().map(Ok).collect::<Vec<_>>(),
        )))
    }

    async fn stop_provider(&self, _: Request<pb::Empty>) -> Outcome<pb::Empty> {
        self.provider.stop().await;
        Ok(Response::new(pb::Empty {}))
    }
}
