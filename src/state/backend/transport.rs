//! HTTP requests with timeouts and retries. No error shows a URL or a body, which may be secret.

use std::error::Error;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use md5::{Digest, Md5};
use reqwest::header::HeaderMap;
use reqwest::{Client, ClientBuilder, Request, StatusCode};
use tokio::time::timeout;

pub const MAX_RETRIES: u32 = 100;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// How long a server may stay silent.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(60);
/// An upload gets one more second for this many bytes.
const SLOWEST_UPLOAD: usize = 100_000;
const MAX_BODY_BYTES: usize = crate::state::MAX_STATE_BYTES as usize;

#[derive(Clone, Copy)]
pub struct Retries {
    pub count: u32,
    pub first_pause: Duration,
    pub longest_pause: Duration,
}

impl Default for Retries {
    fn default() -> Self {
        Self {
            count: 4,
            first_pause: Duration::from_millis(250),
            longest_pause: Duration::from_secs(30),
        }
    }
}

impl Retries {
    /// Repeats `attempt` for as long as its outcome is transient, and gives the last one.
    pub async fn run<T, F: Future<Output = T>>(
        self,
        attempt: impl Fn() -> F,
        is_transient: impl Fn(&T) -> bool,
    ) -> T {
        let mut pause = self.first_pause;
        for _ in 0..self.count {
            let outcome = attempt().await;
            if !is_transient(&outcome) {
                return outcome;
            }
            drop(outcome);
            pause = pause.min(self.longest_pause);
            tokio::time::sleep(pause.mul_f64(1.0 + fastrand::f64() / 4.0)).await;
            pause *= 2;
        }
        attempt().await
    }
}

pub struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

pub struct Transport {
    pub client: Client,
    retries: Retries,
}

impl Transport {
    /// Redirects are left to the caller, since following one can turn a write into a read.
    pub fn new(builder: ClientBuilder, retries: Retries) -> Result<Self, String> {
        let builder = builder
            .user_agent(concat!("reconcile/", env!("CARGO_PKG_VERSION")))
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT);
        let client = builder.build().map_err(describe)?;
        Ok(Self { client, retries })
    }

    /// The request must be safe to repeat. The error says why no answer came.
    pub async fn send(
        &self,
        request: impl Fn() -> Result<Request, String> + Sync,
    ) -> Result<Reply, String> {
        request()?;
        let is_transient = |outcome: &Result<Reply, String>| match outcome {
            Ok(reply) => matches!(reply.status.as_u16(), 408 | 429 | 500 | 502..=599),
            Err(_) => true,
        };
        self.retries
            .run(|| async { self.attempt(request()?).await }, is_transient)
            .await
    }

    async fn attempt(&self, request: Request) -> Result<Reply, String> {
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
        })
    }
}

pub fn describe(error: reqwest::Error) -> String {
    with_causes(&error.without_url())
}

pub fn with_causes(error: &(dyn Error + 'static)) -> String {
    let causes = std::iter::successors(Some(error), |&error| error.source());
    causes
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(": ")
}

pub fn content_md5(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(Md5::digest(bytes))
}
