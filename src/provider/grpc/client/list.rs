//! Listing objects, the one call whose reply is a stream.

use tonic::Status;

use super::{Client, answer};
use crate::provider::grpc::proto::messages as pb;
use crate::provider::grpc::wire::{decode_object, encode};
use crate::provider::{Answer, Failure, Listed, ResourceType};
use crate::value::Type;

impl Client {
    pub(super) async fn validated_list(
        &self,
        ty: &ResourceType,
        request: pb::ListRequest,
        limit: usize,
    ) -> Answer<Vec<Listed>> {
        let mut diagnostics = self.validate_list(&request).await?;
        answer(diagnostics.clone(), || Ok(()))?;
        let events = match self.receive(request, limit, &mut diagnostics).await {
            Ok(events) => events,
            Err(status) => return Err(self.failure(status).await),
        };
        answer(diagnostics, || {
            events.into_iter().map(|event| listed(ty, event)).collect()
        })
    }

    /// A provider checks the arguments of a list here alone, and would list with invalid ones.
    async fn validate_list(&self, list: &pb::ListRequest) -> Result<Vec<pb::Diagnostic>, Failure> {
        let request = pb::ValidateListRequest {
            type_name: list.type_name.clone(),
            config: list.config.clone(),
            include_object: encode(&list.include_object.into(), &Type::Bool)?,
            limit: encode(&list.limit.into(), &Type::Number)?,
        };
        match self.call("ValidateListResourceConfig", request).await {
            Ok(pb::DiagnosticsResponse { diagnostics }) => Ok(diagnostics),
            Err(Failure::Unimplemented) => Ok(Vec::new()),
            Err(failure) => Err(failure),
        }
    }

    /// The events that carry an object. Any event may carry diagnostics.
    async fn receive(
        &self,
        request: pb::ListRequest,
        limit: usize,
        diagnostics: &mut Vec<pb::Diagnostic>,
    ) -> Result<Vec<pb::ListEvent>, Status> {
        let method = self.channel.method("ListResource");
        let mut stream = self
            .channel
            .stream::<_, pb::ListEvent>(method, request)
            .await?;
        let mut events = Vec::new();
        while events.len() < limit
            && let Some(mut event) = stream.message().await?
        {
            diagnostics.append(&mut event.diagnostics);
            events.extend(event.identity.is_some().then_some(event));
        }
        Ok(events)
    }
}

fn listed(ty: &ResourceType, event: pb::ListEvent) -> Result<Listed, Failure> {
    let object = decode_object(ty, event.object, Vec::new(), event.identity)?;
    let nameless = || Failure::Garbled("It listed an object with no identity.".into());
    Ok(Listed {
        identity: object.identity.ok_or_else(nameless)?,
        name: event.name,
        object: Some(object.value).filter(|value| !value.is_null()),
    })
}
