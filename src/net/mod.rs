//! What all clients of a server share: how an HTTP client is set up, when and how soon to try
//! again, and how a failure is told.

mod proxy;
pub mod tls;

use std::error::Error;
use std::time::Duration;

use reqwest::header::{HeaderMap, RETRY_AFTER};
use reqwest::{Client, ClientBuilder, Proxy, StatusCode};

pub use proxy::Proxies;
use tls::Tls;

/// Redirects are left to the caller, since following one can turn a write into a read, or take a
/// token to another host.
pub fn client(builder: ClientBuilder, proxies: Proxies, tls: Tls) -> Result<Client, String> {
    builder
        .no_proxy()
        .proxy(Proxy::custom(move |url| proxies.for_url(url).cloned()))
        .tls_backend_preconfigured(tls.config().map_err(|error| error.to_string())?)
        .user_agent(concat!("reconcile/", env!("CARGO_PKG_VERSION")))
        .redirect(reqwest::redirect::Policy::none())
        .build()
        .map_err(describe)
}

/// Whether the status says that the same request may work later.
pub fn is_transient(status: StatusCode) -> bool {
    matches!(status.as_u16(), 408 | 429 | 500 | 502..=599)
}

/// The pause that the server asks for, which may be none.
pub fn retry_after(headers: &HeaderMap) -> Duration {
    let asked = headers.get(RETRY_AFTER);
    let seconds = asked.and_then(|value| value.to_str().ok()?.parse().ok());
    Duration::from_secs(seconds.unwrap_or(0))
}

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
    pub async fn run_paced<T, F: Future<Output = T>>(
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

/// Without the URL, which may be secret.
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
