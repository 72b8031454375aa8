//! HTTP requests with timeouts and retries. No error shows a URL or a body, which may be secret.

use std::error::Error;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use md5::{Digest, Md5};
use reqwest::header::{HeaderMap, RETRY_AFTER};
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
        let wait = |outcome: &T| is_transient(outcome).then_some(Duration::ZERO);
        self.run_paced(attempt, wait).await.0
    }

    /// `wait` gives the least pause after a transient outcome. Also says whether there was a repeat.
    async fn run_paced<T, F: Future<Output = T>>(
        self,
        attempt: impl Fn() -> F,
        wait: impl Fn(&T) -> Option<Duration>,
    ) -> (T, bool) {
        let mut pause = self.first_pause;
        for earlier in 0..self.count {
            let outcome = attempt().await;
            let Some(least) = wait(&outcome) else {
                return (outcome, earlier > 0);
            };
            drop(outcome);
            pause = pause.max(least).min(self.longest_pause);
            tokio::time::sleep(pause.mul_f64(1.0 + fastrand::f64() / 4.0)).await;
            pause *= 2;
        }
        (attempt().await, self.count > 0)
    }
}

pub struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
    /// The request was sent before, and may have taken effect then.
    pub repeated: bool,
}

impl Reply {
    /// Whether the status says that the same request may work later.
    pub fn is_transient(&self) -> bool {
        matches!(self.status.as_u16(), 408 | 429 | 500 | 502..=599)
    }

    fn retry_after(&self) -> Duration {
        let asked = self.headers.get(RETRY_AFTER);
        let seconds = asked.and_then(|value| value.to_str().ok()?.parse().ok());
        Duration::from_secs(seconds.unwrap_or(0))
    }
}

pub struct Transport {
    pub client: Client,
    pub retries: Retries,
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
        is_transient: fn(&Reply) -> bool,
    ) -> Result<Reply, String> {
        // A request that cannot be built is not worth a second try.
        request()?;
        let wait = |outcome: &Result<Reply, String>| match outcome {
            Ok(reply) => is_transient(reply).then(|| reply.retry_after()),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_pause_that_the_server_asks_for_is_kept_up_to_the_longest() {
        let retries = Retries {
            count: 1,
            ..Retries::default()
        };
        for (asked, least, most) in [(0, 0, 0), (8, 8, 10), (u64::MAX, 30, 37)] {
            let start = tokio::time::Instant::now();
            let wait = |(): &()| Some(Duration::from_secs(asked));
            assert!(retries.run_paced(|| async {}, wait).await.1);
            assert!((least..=most).contains(&start.elapsed().as_secs()));
        }
    }
}
