//! Sends the requests of the AWS SDK through the backend's own HTTP client, so that they use its
//! proxies, certificates and timeouts.

use std::error::Error;
use std::fmt;
use std::time::Duration;

use aws_credential_types::Credentials;
use aws_sdk_sts::config::http::{HttpRequest, HttpResponse};
use aws_sdk_sts::config::interceptors::BeforeTransmitInterceptorContextMut;
use aws_sdk_sts::config::retry::RetryConfig;
use aws_sdk_sts::config::timeout::TimeoutConfig;
use aws_sdk_sts::config::{
    BehaviorVersion, ConfigBag, IdentityCache, Intercept, Region, RuntimeComponents,
    SharedCredentialsProvider, StalledStreamProtectionConfig,
};
use aws_sdk_sts::error::{BoxError, ConnectorError};
use aws_sdk_sts::{Client, Config};
use aws_smithy_runtime_api::client::http::{
    HttpConnector, HttpConnectorFuture, SharedHttpConnector, http_client_fn,
};
use reqwest::header::USER_AGENT;

use crate::net;
use crate::redact::{Matching, Secrets};
use crate::state::backend::s3::aws::{self, Service};
use crate::state::backend::transport::Transport;
use crate::value::{Marks, Value};

/// A client that makes one attempt at each call. Without a `caller`, its requests are not signed.
pub fn client(service: &Service, transport: &Transport, caller: Option<&Credentials>) -> Client {
    let connector = Connector {
        service: service.clone(),
        transport: transport.clone(),
    };
    let shared = SharedHttpConnector::new(connector.clone());
    let mut config = Config::builder()
        .behavior_version(BehaviorVersion::latest())
        .region(Region::new(service.region.clone()))
        .endpoint_url(service.url.origin().ascii_serialization())
        .interceptor(connector)
        .http_client(http_client_fn(move |_, _| shared.clone()))
        // The backend has its own retries, timeouts and cache of credentials.
        .retry_config(RetryConfig::disabled())
        .timeout_config(TimeoutConfig::disabled())
        .stalled_stream_protection(StalledStreamProtectionConfig::disabled())
        .identity_cache(IdentityCache::no_cache());
    config.set_credentials_provider(caller.cloned().map(SharedCredentialsProvider::new));
    Client::from_conf(config.build())
}

/// Why an attempt failed. The texts hold no secret, which is not true of the SDK's own errors:
/// those can quote the request or the answer.
#[derive(Debug)]
pub enum Failure {
    /// The request could not be built.
    Unsent(String),
    Unanswered(String),
    Refused {
        why: String,
        /// The least pause before another attempt, if one may succeed.
        retry_after: Option<Duration>,
    },
}

impl Failure {
    /// Finds the failure among the causes of an error of the SDK.
    pub fn behind<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a Self> {
        std::iter::successors(Some(error), |&error| error.source())
            .find_map(|cause| cause.downcast_ref())
    }

    pub fn retry_after(&self) -> Option<Duration> {
        match self {
            Self::Unsent(_) => None,
            Self::Unanswered(_) => Some(Duration::ZERO),
            Self::Refused { retry_after, .. } => *retry_after,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Unsent(why) | Self::Unanswered(why) | Self::Refused { why, .. }) = self;
        f.write_str(why)
    }
}

impl Error for Failure {}

#[derive(Clone)]
struct Connector {
    service: Service,
    transport: Transport,
}

impl Connector {
    /// Only a successful answer is handed to the SDK.
    async fn send(&self, signed: HttpRequest) -> Result<HttpResponse, Failure> {
        // STS takes every call as a POST.
        let mut request = self.transport.client.post(signed.uri());
        for (name, value) in signed.headers() {
            // The backend's client names this program, and the signature does not cover the name.
            if name != USER_AGENT {
                request = request.header(name, value);
            }
        }
        let body = signed.body().bytes().unwrap_or_default().to_vec();
        let request = request.body(body).build();
        let request = request.map_err(|error| Failure::Unsent(net::describe(error)))?;
        let reply = self.transport.send_once(request).await;
        let reply = reply.map_err(Failure::Unanswered)?;
        if reply.status.is_success() {
            Ok(HttpResponse::new(reply.status.into(), reply.body.into()))
        } else {
            Err(Failure::Refused {
                why: aws::refusal_with(&self.service, &reply, |message| {
                    // A complaint about the signature repeats the whole request.
                    let is_safe = !aws::error_code(&reply).contains("Signature");
                    is_safe.then(|| without_secrets(&message, &signed))
                }),
                retry_after: aws::is_transient(&reply).then(|| net::retry_after(&reply.headers)),
            })
        }
    }
}

/// The message of STS, which says what is wrong with a role or a token, without what `request` must keep
/// secret.
fn without_secrets(message: &str, request: &HttpRequest) -> String {
    let parameters = url::form_urlencoded::parse(request.body().bytes().unwrap_or_default());
    let parameters =
        parameters.filter(|(name, _)| matches!(&**name, "WebIdentityToken" | "ExternalId"));
    let headers = ["x-amz-security-token", "authorization"].map(|name| request.headers().get(name));
    let secrets = parameters.map(|(_, value)| Value::from(&*value));
    let secrets = Value::tuple(secrets.chain(headers.into_iter().flatten().map(Value::from)));
    let secrets = Secrets::of(Matching::Eager, [&secrets.marked(Marks::SENSITIVE)]);
    secrets.scrub(message, "(sensitive)")
}

impl HttpConnector for Connector {
    fn call(&self, request: HttpRequest) -> HttpConnectorFuture {
        let connector = self.clone();
        HttpConnectorFuture::new(async move {
            let answer = connector.send(request).await;
            answer.map_err(|failure| ConnectorError::other(failure.into(), None))
        })
    }
}

impl Intercept for Connector {
    fn name(&self) -> &'static str {
        "ExactEndpoint"
    }

    /// Uses the endpoint as it was given. The SDK would add a slash to its path and drop its query.
    fn modify_before_signing(
        &self,
        context: &mut BeforeTransmitInterceptorContextMut<'_>,
        _: &RuntimeComponents,
        _: &mut ConfigBag,
    ) -> Result<(), BoxError> {
        Ok(context.request_mut().set_uri(self.service.url.as_str())?)
    }
}

/// Leaves out the endpoint and the proxies, which may hold passwords.
impl fmt::Debug for Connector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Connector").finish_non_exhaustive()
    }
}
