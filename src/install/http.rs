//! Requests to registries and mirrors: retries, limits, service discovery and tokens.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use reqwest::header::{HeaderMap, LOCATION};
use reqwest::{Client, Response, StatusCode};
use serde::de::DeserializeOwned;
use url::{Position, Url};

use super::Settings;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::net::tls::Tls;
use crate::net::{self, Proxies, Retries};

const MAX_DOCUMENT_BYTES: u64 = 64 << 20;
const MAX_DOWNLOAD_BYTES: u64 = 2 << 30;
const MAX_REDIRECTS: usize = 10;

pub struct Http<'a> {
    settings: &'a Settings,
    /// Made on first use, because it loads the system's certificates.
    client: OnceCell<Client>,
    /// The services found so far, by the host that offers them and by name.
    services: RefCell<BTreeMap<(String, &'static str), Url>>,
    /// The packages that a registry serves itself, each with the host whose token is to go with it, if any.
    packages: RefCell<BTreeMap<Url, Option<String>>>,
}

pub struct Reply<B> {
    /// After redirects. Relative URLs in the reply start from here.
    pub url: Url,
    pub headers: HeaderMap,
    pub body: B,
}

enum Failure {
    /// Worth another try, after at least this pause.
    Passing(String, Duration),
    Final(String),
    Denied(StatusCode, Box<Url>),
    NotFound,
}

/// A URL without the parts that can hold secrets: the user, the password and the query.
pub struct Shown<'a>(pub &'a Url);

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rest = &self.0[Position::BeforeHost..Position::AfterPath];
        write!(f, "{}://{rest}", self.0.scheme())
    }
}

impl<'a> Http<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            settings,
            client: OnceCell::new(),
            services: RefCell::default(),
            packages: RefCell::default(),
        }
    }

    /// Where a host offers a service, such as `providers.v1`.
    pub async fn service(&self, host: &str, service: &'static str) -> Result<Url> {
        let key = (host.to_owned(), service);
        if let Some(url) = self.services.borrow().get(&key) {
            return Ok(url.clone());
        }
        let url = self.discover(host, service).await?;
        self.services.borrow_mut().insert(key, url.clone());
        Ok(url)
    }

    async fn discover(&self, host: &str, service: &str) -> Result<Url> {
        let absent = || {
            Diagnostic::error(format!("{host} does not offer the {service} service"))
                .help("Check the host name in `source`.")
        };
        if let Some(services) = self.settings.services.get(host) {
            return Ok(services.get(service).ok_or_else(absent)?.clone());
        }
        let url = Url::parse(&format!("https://{host}/.well-known/terraform.json"));
        let url = url.map_err(|_| Diagnostic::error(format!("Invalid host name {host:?}")))?;
        let reply = self.get(&url).await?.ok_or_else(absent)?;
        let services: BTreeMap<String, serde_json::Value> = reply.json()?;
        let location = services.get(service).and_then(|url| url.as_str());
        reply.resolve(location.ok_or_else(absent)?)
    }

    pub fn note_package(&self, url: Url, token_of: Option<&str>) {
        self.packages
            .borrow_mut()
            .insert(url, token_of.map(str::to_owned));
    }

    pub fn is_package(&self, url: &Url) -> bool {
        self.packages.borrow().contains_key(url)
    }

    /// `None` if the server has no such document.
    pub async fn get(&self, url: &Url) -> Result<Option<Reply<Vec<u8>>>> {
        self.fetch(url, MAX_DOCUMENT_BYTES, || Ok(Vec::new())).await
    }

    pub async fn require(&self, url: &Url) -> Result<Reply<Vec<u8>>> {
        self.get(url).await?.ok_or_else(|| not_found(url))
    }

    pub async fn download(&self, url: &Url, to: &Path) -> Result<()> {
        let reply = self.fetch(url, MAX_DOWNLOAD_BYTES, || File::create(to));
        reply.await?.map(drop).ok_or_else(|| not_found(url))
    }

    async fn fetch<B: Write>(
        &self,
        url: &Url,
        limit: u64,
        new_body: impl Fn() -> io::Result<B>,
    ) -> Result<Option<Reply<B>>> {
        let retries = Retries {
            count: self.settings.retries.into(),
            ..Retries::default()
        };
        let attempt = || self.attempt(url, limit, &new_body);
        let wait = |outcome: &std::result::Result<_, Failure>| match outcome {
            Err(Failure::Passing(_, pause)) => Some(*pause),
            _ => None,
        };
        match retries.run_paced(attempt, wait).await.0 {
            Ok(reply) => Ok(Some(reply)),
            Err(Failure::NotFound) => Ok(None),
            Err(Failure::Passing(reason, _) | Failure::Final(reason)) => {
                Err(cannot_fetch(url).detail(reason).into())
            }
            Err(Failure::Denied(status, by)) => {
                let host = host_of(&by);
                let help = format!(
                    "Give a valid token in TF_TOKEN_*, or in a `credentials \"{host}\"` block of \
                     the CLI configuration."
                );
                let error = cannot_fetch(url).detail(format!("{host} answered {status}."));
                Err(error.help(help).into())
            }
        }
    }

    async fn attempt<B: Write>(
        &self,
        url: &Url,
        limit: u64,
        new_body: impl Fn() -> io::Result<B>,
    ) -> std::result::Result<Reply<B>, Failure> {
        let mut response = self.follow(url.clone()).await?;
        check_status(&response)?;
        let too_large = || Failure::Final(format!("It is larger than {limit} bytes."));
        if response.content_length().is_some_and(|size| size > limit) {
            return Err(too_large());
        }
        let unsaved = |error| Failure::Final(format!("It cannot be saved: {error}."));
        let (mut body, mut size) = (new_body().map_err(unsaved)?, 0);
        while let Some(chunk) = response.chunk().await? {
            size += chunk.len() as u64;
            if size > limit {
                return Err(too_large());
            }
            body.write_all(&chunk).map_err(unsaved)?;
        }
        let (url, headers) = (response.url().clone(), response.headers().clone());
        Ok(Reply { url, headers, body })
    }

    /// Redirects are followed here, so that each request carries only the token that is meant for it.
    async fn follow(&self, mut url: Url) -> std::result::Result<Response, Failure> {
        for _ in 0..=MAX_REDIRECTS {
            let mut request = self.client()?.get(url.clone());
            if let Some(token) = self.token(&url) {
                request = request.bearer_auth(token);
            }
            let response = request.send().await?;
            let location = response.headers().get(LOCATION);
            match location.and_then(|location| location.to_str().ok()) {
                Some(location) if response.status().is_redirection() => {
                    url = resolve(&url, location).map_err(Failure::Final)?;
                }
                _ => return Ok(response),
            }
        }
        Err(Failure::Final("It redirects too many times.".into()))
    }

    /// A host's token also covers the services that it names, wherever they are.
    fn token(&self, url: &Url) -> Option<&'a String> {
        let (tokens, services) = (&self.settings.tokens, self.services.borrow());
        let covers = |base: &Url| url.as_str().starts_with(below(base, &[""]).as_str());
        let offering = services.iter().filter(|(_, base)| covers(base));
        let mut hosts = std::iter::once(host_of(url)).chain(offering.map(|((host, _), _)| &**host));
        let token = match self.packages.borrow().get(url) {
            Some(host) => tokens.get(host.as_ref()?),
            None => hosts.find_map(|host| tokens.get(host)),
        };
        token.filter(|_| url.scheme() == "https")
    }

    fn client(&self) -> std::result::Result<&Client, Failure> {
        if let Some(client) = self.client.get() {
            return Ok(client);
        }
        let builder = Client::builder()
            .connect_timeout(self.settings.timeout)
            .read_timeout(self.settings.timeout);
        let client = Proxies::from_environment(&self.settings.env)
            .and_then(|proxies| net::client(builder, proxies, Tls::default()))
            .map_err(Failure::Final)?;
        Ok(self.client.get_or_init(|| client))
    }
}

impl Reply<Vec<u8>> {
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(&self.body).map_err(|error| self.invalid(error))
    }

    /// A URL that the reply gives.
    pub fn resolve(&self, location: &str) -> Result<Url> {
        resolve(&self.url, location).map_err(|reason| self.invalid(reason))
    }

    pub fn invalid(&self, reason: impl ToString) -> Diagnostics {
        let summary = format!("Invalid answer from {}", Shown(&self.url));
        Diagnostic::error(summary).detail(reason).into()
    }
}

/// `base` with more path segments, each escaped.
pub fn below(base: &Url, segments: &[&str]) -> Url {
    let mut url = base.clone();
    if let Ok(mut path) = url.path_segments_mut() {
        path.pop_if_empty().extend(segments);
    }
    url
}

fn resolve(base: &Url, location: &str) -> std::result::Result<Url, String> {
    match base.join(location) {
        Ok(url) if url.scheme() == "https" || url.scheme() == base.scheme() => Ok(url),
        Ok(url) => Err(format!("It leads to {}, which is not https.", Shown(&url))),
        Err(error) => Err(format!("It leads to an invalid URL: {error}.")),
    }
}

fn check_status(response: &Response) -> std::result::Result<(), Failure> {
    let status = response.status();
    let reason = format!("The server answered {status}.");
    Err(match status.as_u16() {
        200..300 => return Ok(()),
        404 => Failure::NotFound,
        401 | 403 => Failure::Denied(status, Box::new(response.url().clone())),
        _ if net::is_transient(status) => {
            Failure::Passing(reason, net::retry_after(response.headers()))
        }
        _ => Failure::Final(reason),
    })
}

fn host_of(url: &Url) -> &str {
    &url[Position::BeforeHost..Position::AfterPort]
}

fn cannot_fetch(url: &Url) -> Diagnostic {
    Diagnostic::error(format!("Cannot fetch {}", Shown(url)))
}

fn not_found(url: &Url) -> Diagnostics {
    let reason = "The server answered 404 Not Found.";
    cannot_fetch(url).detail(reason).into()
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        if error.is_builder() {
            Self::Final(net::describe(error))
        } else {
            Self::Passing(net::describe(error), Duration::ZERO)
        }
    }
}
