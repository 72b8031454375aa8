//! Signed calls to AWS, and how a failure is told.

use std::time::SystemTime;

use aws_credential_types::Credentials;
use aws_lc_rs::digest::{SHA256, digest};
use aws_runtime::retries::classifiers::{THROTTLING_ERRORS, TRANSIENT_ERRORS};
use aws_sigv4::http_request::{
    PayloadChecksumKind, PercentEncodingMode, SignableBody, SignableRequest, SigningSettings,
    UriPathNormalizationMode, sign,
};
use aws_sigv4::sign::v4::SigningParams;
use bytes::Bytes;
use reqwest::{Client, Method, Request};
use url::{Position, Url};

use crate::net;
use crate::state::backend::transport::{Reply, Transport};

/// The error is a sentence without its full stop.
pub type AwsResult<T> = Result<T, String>;

/// STS answers these while it cannot reach the issuer of a web identity's token.
const IDENTITY_PROVIDER_ERRORS: [&str; 2] = ["InvalidIdentityToken", "IDPCommunicationError"];
pub const UNSIGNED: &str = "The request cannot be signed";

/// Why a call that stores something failed.
pub enum PutFailure {
    /// Nothing was stored.
    Refused(String),
    /// It may have been stored without our hearing of it.
    Unconfirmed(String),
}

impl PutFailure {
    pub fn of(reply: &Reply, why: String) -> Self {
        if reply.is_inconclusive() {
            Self::Unconfirmed(why)
        } else {
            Self::Refused(why)
        }
    }
}

#[derive(Clone)]
pub struct Service {
    pub name: &'static str,
    pub region: String,
    pub url: Url,
}

pub struct Call<'a> {
    pub service: &'a Service,
    pub method: Method,
    pub url: Url,
    pub headers: Vec<(&'static str, String)>,
    pub body: Bytes,
}

impl Call<'_> {
    pub async fn send(&self, transport: &Transport, credentials: &Credentials) -> AwsResult<Reply> {
        let hash = self.hash();
        let request = || self.request(&transport.client, credentials, &hash);
        transport.send(request, is_transient).await
    }

    /// For a call that is not safe to repeat.
    pub async fn send_once(
        &self,
        transport: &Transport,
        credentials: &Credentials,
    ) -> AwsResult<Reply> {
        let request = self.request(&transport.client, credentials, &self.hash())?;
        transport.send_once(request).await
    }

    fn hash(&self) -> String {
        hex::encode(digest(&SHA256, &self.body))
    }

    fn request(
        &self,
        client: &Client,
        credentials: &Credentials,
        hash: &str,
    ) -> AwsResult<Request> {
        let mut request = client.request(self.method.clone(), self.url.clone());
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        for (name, value) in self.signature(credentials, hash).ok_or(UNSIGNED)? {
            request = request.header(name, value);
        }
        request
            .body(self.body.clone())
            .build()
            .map_err(net::describe)
    }

    fn signature(&self, credentials: &Credentials, hash: &str) -> Option<Vec<(String, String)>> {
        let mut settings = SigningSettings::default();
        if self.service.name == "s3" {
            settings.percent_encoding_mode = PercentEncodingMode::Single;
            settings.payload_checksum_kind = PayloadChecksumKind::XAmzSha256;
            settings.uri_path_normalization_mode = UriPathNormalizationMode::Disabled;
        }
        let identity = credentials.clone().into();
        let parameters = SigningParams::builder()
            .identity(&identity)
            .region(&self.service.region)
            .name(self.service.name)
            .time(SystemTime::now())
            .settings(settings);
        let headers = self
            .headers
            .iter()
            .map(|(name, value)| (*name, value.as_str()));
        let body = SignableBody::Precomputed(hash.into());
        // S3 signs a key with its slashes as they are, even if they were sent escaped.
        let path = self.url.path().replace("%2F", "/");
        let url = [
            &self.url[..Position::BeforePath],
            &path,
            &self.url[Position::AfterPath..],
        ]
        .concat();
        let request = SignableRequest::new(self.method.as_str(), url, headers, body);
        let signed = sign(request.ok()?, &parameters.build().ok()?.into()).ok()?;
        let headers = signed.output().headers();
        Some(
            headers
                .map(|(name, value)| (name.into(), value.into()))
                .collect(),
        )
    }
}

pub fn is_transient(reply: &Reply) -> bool {
    match reply.status.as_u16() {
        // DynamoDB and STS throttle with this status, and S3 gives up on a slow upload with it.
        400 => {
            let code = error_code(reply);
            let mut passing = THROTTLING_ERRORS.iter().chain(TRANSIENT_ERRORS);
            passing.any(|known| *known == code) || IDENTITY_PROVIDER_ERRORS.contains(&&*code)
        }
        // Another write to the object was under way, so the condition was not judged.
        409 => error_code(reply) == "ConditionalRequestConflict",
        _ => reply.is_transient(),
    }
}

/// The text of the first XML element of this name, or of this key of a JSON object.
fn field(reply: &Reply, element: &str, key: &str) -> Option<String> {
    let text = str::from_utf8(&reply.body).ok()?;
    if let Ok(json) = serde_json::from_str::<serde_json::Value>(text) {
        return Some(json.get(key)?.as_str()?.into());
    }
    let (_, rest) = text.split_once(&format!("<{element}>"))?;
    Some(
        quick_xml::escape::unescape(rest.split_once('<')?.0)
            .ok()?
            .into(),
    )
}

pub fn error_code(reply: &Reply) -> String {
    let code = field(reply, "Code", "__type").unwrap_or_default();
    let code = code.rsplit('#').next().unwrap_or_default();
    code.chars().filter(char::is_ascii_alphanumeric).collect()
}

/// Only a denial's message is passed on. Others may repeat the request, session token and all.
pub fn refusal(service: &Service, reply: &Reply) -> String {
    let is_denial = error_code(reply).starts_with("AccessDenied");
    refusal_with(service, reply, |message| is_denial.then_some(message))
}

/// `shown` gives as much of the server's message as is safe to pass on.
pub fn refusal_with(
    service: &Service,
    reply: &Reply,
    shown: impl FnOnce(String) -> Option<String>,
) -> String {
    let code = error_code(reply);
    let mut text = format!("{} answered {} {code}", service.name, reply.status.as_u16());
    if let Some(message) = field(reply, "Message", "Message").and_then(shown) {
        text += &format!(": {}", message.escape_debug());
    }
    let region = reply.header("x-amz-bucket-region");
    if let Some(region) = region.filter(|region| *region != service.region) {
        text += &format!("; the bucket is in the region {region}");
    }
    text.trim_end().into()
}
