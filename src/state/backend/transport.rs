//! HTTP requests with timeouts and retries. No error shows a URL or a body, which may be secret.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use md5::{Digest, Md5};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::header::HeaderMap;
use reqwest::{Client, Request, StatusCode};
use tokio::time::timeout;

use super::Condition;
use crate::net::tls::Tls;
use crate::net::{self, Proxies, Retries, describe};

pub const MAX_RETRIES: u32 = 100;
/// What is escaped in one segment of a path, or in a query. Signatures expect exactly these.
pub const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~');
/// A page of a listing has 1,000 names or more.
pub const MAX_PAGES: usize = 1000;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// How long a server may stay silent.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(60);
/// An upload gets one more second for this many bytes.
const SLOWEST_UPLOAD: usize = 100_000;
const MAX_BODY_BYTES: usize = crate::state::MAX_STATE_BYTES as usize;

pub type Headers = Vec<(&'static str, String)>;

pub struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
    /// The request was sent before, and may have taken effect then.
    pub repeated: bool,
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// Whether the status says that the same request may work later.
    pub fn is_transient(&self) -> bool {
        net::is_transient(self.status)
    }

    /// Whether the request may have taken effect although this reply reports a failure.
    pub fn is_inconclusive(&self) -> bool {
        self.repeated || self.is_transient()
    }

    /// The condition under which a write replaces only what this reply holds. A weak ETag gives
    /// none, because it never satisfies `If-Match`.
    pub fn condition(&self) -> Condition {
        match self.header("etag") {
            Some(tag) if !tag.is_empty() && !tag.starts_with("W/") => {
                Condition::Matches(tag.into())
            }
            _ => Condition::Always,
        }
    }

    /// Whether `condition` may be why a write was refused. Besides 412, a server answers 404 or 409
    /// when the object has gone or is being written, and 400 or 501 to a header that it lacks.
    pub fn refuses(&self, condition: &Condition) -> bool {
        *condition != Condition::Always
            && matches!(self.status.as_u16(), 400 | 404 | 409 | 412 | 501)
    }
}

impl Condition {
    /// The HTTP header that states it.
    pub fn header(&self) -> Option<(&'static str, String)> {
        match self {
            Self::Always => None,
            Self::Absent => Some(("if-none-match", "*".into())),
            Self::Matches(tag) => Some(("if-match", tag.clone())),
        }
    }
}

#[derive(Clone)]
pub struct Transport {
    pub client: Client,
    pub retries: Retries,
}

impl Transport {
    pub fn new(proxies: Proxies, tls: Tls, retries: Retries) -> Result<Self, String> {
        let client = net::client(
            Client::builder().connect_timeout(CONNECT_TIMEOUT),
            proxies,
            tls,
        )?;
        Ok(Self { client, retries })
    }

    /// The request must be safe to repeat. The error says why no answer came.
    pub async fn send(
        &self,
        request: impl Fn() -> Result<Request, String> + Sync,
        is_transient: fn(&Reply) -> bool,
    ) -> Result<Reply, String> {
        // A request that cannot be built is not worth a second try.
        request()?;
        let wait = |outcome: &Result<Reply, String>| match outcome {
            Ok(reply) => is_transient(reply).then(|| net::retry_after(&reply.headers)),
            Err(_) => Some(Duration::ZERO),
        };
        let attempt = || async { self.send_once(request()?).await };
        let (outcome, repeated) = self.retries.run_paced(attempt, wait).await;
        outcome.map(|reply| Reply { repeated, ..reply })
    }

    pub async fn send_once(&self, request: Request) -> Result<Reply, String> {
        let silent = |_| "The server did not answer in time".to_owned();
        let size = request
            .body()
            .and_then(|body| body.as_bytes())
            .map_or(0, <[u8]>::len);
        let allowed = SILENCE_TIMEOUT + Duration::from_secs((size / SLOWEST_UPLOAD) as u64);
        let response = timeout(allowed, self.client.execute(request)).await;
        let mut response = response.map_err(silent)?.map_err(describe)?;
        let mut body = Vec::new();
        while let Some(chunk) = timeout(SILENCE_TIMEOUT, response.chunk())
            .await
            .map_err(silent)?
            .map_err(describe)?
        {
            if body.len() + chunk.len() > MAX_BODY_BYTES {
                return Err(format!("The answer is larger than {MAX_BODY_BYTES} bytes"));
            }
            body.extend_from_slice(&chunk);
        }
        Ok(Reply {
            status: response.status(),
            headers: std::mem::take(response.headers_mut()),
            body,
            repeated: false,
        })
    }
}

pub fn content_md5(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(Md5::digest(bytes))
}

pub fn content_sha256(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(sha2::Sha256::digest(bytes))
}

pub fn escape(text: &str) -> String {
    utf8_percent_encode(text, RESERVED).to_string()
}

pub fn query<K: AsRef<str>, V: AsRef<str>>(pairs: &[(K, V)]) -> String {
    let pairs = pairs
        .iter()
        .map(|(key, value)| escape(key.as_ref()) + "=" + &escape(value.as_ref()));
    pairs.collect::<Vec<_>>().join("&")
}

pub fn endless_listing() -> String {
    format!("The listing has more than {MAX_PAGES} pages")
}
