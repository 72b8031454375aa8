//! The calls to AWS STS: assuming a role, and asking whose credentials these are.
//!
//! `aws-sdk-sts` builds and signs the requests and reads the answers. Sending, retrying and the
//! wording of errors are the same as for the backend's other calls.

mod connector;
mod role;

use std::error::Error;
use std::time::{Duration, UNIX_EPOCH};

use aws_credential_types::Credentials;
use aws_sdk_sts::Client;
use aws_sdk_sts::error::SdkError;
use aws_sdk_sts::types::{self, PolicyDescriptorType, Tag};

use super::aws::{AwsResult, Service, UNSIGNED};
use crate::state::backend::transport::Transport;
use connector::Failure;
use role::Session;
pub use role::{Role, WebIdentity};

const UNREADABLE: &str = "The answer of sts cannot be read";

pub struct Sts<'a> {
    pub service: &'a Service,
    pub transport: &'a Transport,
}

impl Sts<'_> {
    pub async fn assume(&self, role: &Role, caller: &Credentials) -> AwsResult<Credentials> {
        let session = &role.session;
        let mut request = (self.client(Some(caller)).assume_role())
            .set_role_arn(session.role_arn.clone())
            .role_session_name(&session.name)
            .set_policy(session.policy.clone())
            .set_policy_arns(policy_arns(session))
            .set_duration_seconds(session.duration_seconds)
            .set_external_id(role.external_id.clone())
            .set_source_identity(role.source_identity.clone());
        for (key, value) in &role.tags {
            let tag = Tag::builder().key(key).value(value).build();
            request = request.tags(tag.map_err(|error| error.to_string())?);
        }
        for key in &role.transitive_tag_keys {
            request = request.transitive_tag_keys(key);
        }
        let answer = self.call("AssumeRole", || request.clone().send());
        issued(answer.await?.credentials)
    }

    pub async fn assume_web_identity(&self, identity: &WebIdentity) -> AwsResult<Credentials> {
        let session = &identity.session;
        let request = (self.client(None).assume_role_with_web_identity())
            .set_role_arn(session.role_arn.clone())
            .role_session_name(&session.name)
            .set_policy(session.policy.clone())
            .set_policy_arns(policy_arns(session))
            .set_duration_seconds(session.duration_seconds)
            .web_identity_token(identity.token()?);
        let answer = self.call("AssumeRoleWithWebIdentity", || request.clone().send());
        issued(answer.await?.credentials)
    }

    pub async fn account(&self, caller: &Credentials) -> AwsResult<String> {
        let request = self.client(Some(caller)).get_caller_identity();
        let answer = self.call("GetCallerIdentity", || request.clone().send());
        Ok(answer.await?.account.ok_or(UNREADABLE)?)
    }

    fn client(&self, caller: Option<&Credentials>) -> Client {
        connector::client(self.service, self.transport, caller)
    }

    /// Repeats `attempt` after a transient failure. Each attempt is signed anew.
    async fn call<T, E, F>(&self, action: &str, attempt: impl Fn() -> F) -> AwsResult<T>
    where
        E: Error + 'static,
        F: Future<Output = Result<T, SdkError<E>>>,
    {
        let wait = |outcome: &F::Output| Failure::behind(outcome.as_ref().err()?)?.retry_after();
        // The SDK's futures are large, and would enlarge that of every call to the backend.
        let attempt = || Box::pin(attempt());
        let (outcome, _) = self.transport.retries.run_paced(attempt, wait).await;
        outcome.map_err(|error| match Failure::behind(&error) {
            Some(refusal @ Failure::Refused { .. }) => format!("{action} failed: {refusal}"),
            Some(failure) => failure.to_string(),
            None if error.raw_response().is_some() => UNREADABLE.into(),
            None => UNSIGNED.into(),
        })
    }
}

/// `None` for an empty list, which the SDK would send as a parameter without a value.
fn policy_arns(session: &Session) -> Option<Vec<PolicyDescriptorType>> {
    let describe = |arn| PolicyDescriptorType::builder().arn(arn).build();
    let arns = &session.policy_arns;
    (!arns.is_empty()).then(|| arns.iter().map(describe).collect())
}

fn issued(credentials: Option<types::Credentials>) -> AwsResult<Credentials> {
    // The SDK reads a missing key as an empty one.
    let issued = credentials
        .filter(|it| !it.access_key_id.is_empty() && !it.secret_access_key.is_empty())
        .ok_or(UNREADABLE)?;
    let expiry = UNIX_EPOCH + Duration::from_secs(issued.expiration.secs().max(0).unsigned_abs());
    Ok(Credentials::new(
        issued.access_key_id,
        issued.secret_access_key,
        Some(issued.session_token),
        Some(expiry),
        "sts",
    ))
}
