//! A state behind a REST endpoint, such as GitLab's.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderName, HeaderValue, LOCATION};
use reqwest::{Method, Url};

use super::transport::{self, MAX_RETRIES, Reply, Transport};
use super::{
    Arguments, Backend, Condition, HeldLock, LockInfo, LockOutcome, StoredBytes, WriteOutcome,
};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::net::tls::{self, Roots, Tls, Verify};
use crate::net::{self, Proxies, Retries};
use crate::state::DEFAULT_WORKSPACE;

const MAX_REDIRECTS: usize = 10;
const MAX_PAUSE_SECONDS: u32 = 3600;

#[derive(Clone)]
pub(super) struct Http(Arc<Server>);

struct Server {
    transport: Transport,
    update: Endpoint,
    lock: Option<Endpoint>,
    unlock: Option<Endpoint>,
    login: Option<(String, Option<String>)>,
    headers: HeaderMap,
}

#[derive(Clone)]
struct Endpoint {
    method: Method,
    url: Url,
}

impl Http {
    pub fn open(mut arguments: Arguments, workspace: &str) -> Result<Self> {
        let it = &mut arguments;
        let address = it.required("address", &["TF_HTTP_ADDRESS"]);
        let update = method(it, "update_method", "TF_HTTP_UPDATE_METHOD", "POST");
        let update = endpoint(it, "address", Some(address), update);
        let address = it.string("lock_address", &["TF_HTTP_LOCK_ADDRESS"]);
        let lock = method(it, "lock_method", "TF_HTTP_LOCK_METHOD", "LOCK");
        let lock = endpoint(it, "lock_address", address, lock);
        let address = it.string("unlock_address", &["TF_HTTP_UNLOCK_ADDRESS"]);
        let unlock = method(it, "unlock_method", "TF_HTTP_UNLOCK_METHOD", "UNLOCK");
        let unlock = endpoint(it, "unlock_address", address, unlock);
        let username = it.string("username", &["TF_HTTP_USERNAME"]);
        let password = it.string("password", &["TF_HTTP_PASSWORD"]);
        let (headers, retries, tls) = (headers(it), retries(it), certificates(it));
        let proxies = Proxies::from_environment(it.env);
        if username.is_some() && headers.contains_key(AUTHORIZATION) {
            it.invalid(
                "headers",
                "`Authorization` cannot be combined with `username`.",
            );
        }
        arguments.finish()?;
        if workspace != DEFAULT_WORKSPACE {
            return Err(Diagnostic::error("The http backend has no workspaces")
                .help("Select the default workspace, and give each state its own `address`.")
                .into());
        }
        let unusable = |why| Diagnostic::error("Cannot set up the http backend").detail(why);
        Ok(Self(Arc::new(Server {
            transport: proxies
                .and_then(|it| Transport::new(it, tls, retries))
                .map_err(unusable)?,
            update: update.ok_or_else(|| unusable("It has no address.".into()))?,
            lock,
            unlock,
            login: username.map(|username| (username, password)),
            headers,
        })))
    }

    /// Any status is an answer; the caller judges it.
    async fn send(&self, action: &str, endpoint: &Endpoint, body: Bytes) -> Result<Reply> {
        self.send_if(action, endpoint, body, &Condition::Always)
            .await
    }

    async fn send_if(
        &self,
        action: &str,
        endpoint: &Endpoint,
        body: Bytes,
        condition: &Condition,
    ) -> Result<Reply> {
        let (server, mut url) = (&self.0, endpoint.url.clone());
        let checksum = (!body.is_empty()).then(|| transport::content_md5(&body));
        for _ in 0..MAX_REDIRECTS {
            let request = || {
                let mut request = server
                    .transport
                    .client
                    .request(endpoint.method.clone(), url.clone());
                if url.origin() == endpoint.url.origin() {
                    request = request.headers(server.headers.clone());
                    if let Some((username, password)) = &server.login {
                        request = request.basic_auth(username, password.as_ref());
                    }
                }
                if let Some((name, value)) = condition.header() {
                    request = request.header(name, value);
                }
                if let Some(checksum) = &checksum {
                    request = request.header("content-type", "application/json");
                    request = request.header("content-md5", checksum).body(body.clone());
                }
                request.build().map_err(net::describe)
            };
            let reply = server.transport.send(request, Reply::is_transient).await;
            let reply = reply.map_err(|why| self.failure(action, why))?;
            match redirection(&reply, &endpoint.method, &url) {
                Some(next) => url = next,
                None => return Ok(reply),
            }
        }
        Err(self.failure(action, "The server redirects without end".into()))
    }

    fn failure(&self, action: &str, why: String) -> Diagnostics {
        super::failure(
            self,
            action,
            "Check the server, and the backend's addresses and credentials.",
        )(why)
    }

    fn refusal(&self, action: &str, reply: &Reply) -> Diagnostics {
        self.failure(action, format!("The server answered {}", reply.status))
    }

    /// The server's answer if it refuses.
    async fn try_lock(&self, info: &LockInfo) -> Result<Option<Reply>> {
        let Some(endpoint) = &self.0.lock else {
            return Ok(None);
        };
        let reply = self.send("lock", endpoint, info.to_json().into()).await;
        let reply = reply.map_err(|errors| info.perhaps_taken(errors))?;
        match reply.status.as_u16() {
            200 => Ok(None),
            409 | 423 => Ok(Some(reply)),
            _ if reply.is_inconclusive() => Err(info.perhaps_taken(self.refusal("lock", &reply))),
            _ => Err(self.refusal("lock", &reply)),
        }
    }

    async fn unlock(&self, info: &LockInfo) -> Result<()> {
        let Some(endpoint) = &self.0.unlock else {
            return Ok(());
        };
        match self.send("unlock", endpoint, info.to_json().into()).await? {
            reply if reply.status.is_success() => Ok(()),
            reply => Err(self.refusal("unlock", &reply)),
        }
    }
}

/// Only a redirect that keeps the method, and never one from HTTPS to plain HTTP.
fn redirection(reply: &Reply, method: &Method, from: &Url) -> Option<Url> {
    match reply.status.as_u16() {
        307 | 308 => {}
        301..=303 if method == Method::GET => {}
        _ => return None,
    }
    let next = from
        .join(reply.headers.get(LOCATION)?.to_str().ok()?)
        .ok()?;
    (next.scheme() == "https" || next.scheme() == from.scheme()).then_some(next)
}

fn method(arguments: &mut Arguments, name: &'static str, variable: &str, default: &str) -> Method {
    let given = arguments.string(name, &[variable]);
    given
        .as_deref()
        .unwrap_or(default)
        .parse()
        .unwrap_or_else(|_| {
            arguments.invalid(name, "It must be the name of an HTTP method.");
            Method::default()
        })
}

fn endpoint(
    arguments: &mut Arguments,
    name: &str,
    address: Option<String>,
    method: Method,
) -> Option<Endpoint> {
    let url = arguments.url(name, &address.filter(|address| !address.is_empty())?)?;
    Some(Endpoint { method, url })
}

fn headers(arguments: &mut Arguments) -> HeaderMap {
    let mut headers = HeaderMap::new();
    for (name, value) in arguments.string_map("headers") {
        match (HeaderName::try_from(&name), HeaderValue::try_from(value)) {
            (Ok(name), Ok(mut value)) if name != "content-type" && name != "content-md5" => {
                value.set_sensitive(true);
                headers.insert(name, value);
            }
            _ => arguments.invalid("headers", &format!("{name:?} cannot be sent as given.")),
        }
    }
    headers
}

fn retries(arguments: &mut Arguments) -> Retries {
    let mut pause = |name, variable| {
        let seconds = arguments.number(name, &[variable], MAX_PAUSE_SECONDS);
        seconds.map(|seconds| Duration::from_secs(seconds.into()))
    };
    let first = pause("retry_wait_min", "TF_HTTP_RETRY_WAIT_MIN");
    let longest = pause("retry_wait_max", "TF_HTTP_RETRY_WAIT_MAX");
    let count = arguments.number("retry_max", &["TF_HTTP_RETRY_MAX"], MAX_RETRIES);
    let default = Retries::default();
    Retries {
        count: count.unwrap_or(default.count),
        first_pause: first.unwrap_or(default.first_pause),
        longest_pause: longest.unwrap_or(default.longest_pause),
    }
}

fn certificates(arguments: &mut Arguments) -> Tls {
    let verify = Verify::unless(arguments.flag("skip_cert_verification", &[]));
    let (mut roots, name) = (Roots::System, "client_ca_certificate_pem");
    if let Some(pem) = arguments.string(name, &["TF_HTTP_CLIENT_CA_CERTIFICATE_PEM"]) {
        match tls::certificates(pem.as_bytes()) {
            Some(given) => roots = Roots::Only(given),
            None => arguments.invalid(name, "It must hold certificates in PEM form."),
        }
    }
    let name = "client_certificate_pem";
    let certificate = arguments.string(name, &["TF_HTTP_CLIENT_CERTIFICATE_PEM"]);
    let key = arguments.string(
        "client_private_key_pem",
        &["TF_HTTP_CLIENT_PRIVATE_KEY_PEM"],
    );
    let pem = Vec::from_iter(certificate.into_iter().chain(key)).join("\n");
    let identity = tls::certificates(pem.as_bytes()).zip(tls::private_key(pem.as_bytes()));
    if identity.is_none() && !pem.is_empty() {
        arguments.invalid(name, "It and `client_private_key_pem` must both be PEM.");
    }
    Tls {
        verify,
        roots,
        identity,
    }
}

#[async_trait]
impl Backend for Http {
    fn location(&self) -> String {
        let url = &self.0.update.url;
        url.origin().ascii_serialization() + url.path()
    }

    fn identity(&self) -> String {
        format!(
            "{}?{}",
            self.location(),
            self.0.update.url.query().unwrap_or_default()
        )
    }

    async fn read(&self) -> Result<StoredBytes> {
        let endpoint = Endpoint {
            method: Method::GET,
            url: self.0.update.url.clone(),
        };
        let reply = self.send("read", &endpoint, Bytes::new()).await?;
        let (condition, bytes) = match reply.status.as_u16() {
            200 => (reply.condition(), reply.body),
            204 => (reply.condition(), Vec::new()),
            404 => (Condition::Absent, Vec::new()),
            _ => return Err(self.refusal("read", &reply)),
        };
        Ok(StoredBytes { bytes, condition })
    }

    async fn lock(&self, info: &LockInfo) -> Result<LockOutcome> {
        if let Some(refusal) = self.try_lock(info).await? {
            match LockInfo::parse(&refusal.body) {
                // An earlier request took it, and its answer was lost.
                Some(holder) if holder.id == info.id && refusal.repeated => {}
                // The holder that the server does not name may be that earlier request.
                None if refusal.repeated => return Ok(LockOutcome::Unclear),
                // Otherwise our own ID is only the request, sent back.
                holder => return Ok(LockOutcome::Refused(holder.filter(|it| it.id != info.id))),
            }
        }
        Ok(LockOutcome::Acquired(Box::new(HttpHold {
            http: self.clone(),
            info: info.clone(),
            lost: AtomicBool::new(false),
        })))
    }

    async fn force_unlock(&self, id: &str) -> Result<()> {
        if self.0.unlock.is_none() {
            return Err(Diagnostic::error("The http backend has no `unlock_address`").into());
        }
        self.unlock(&LockInfo::with_id(id.into())).await
    }

    async fn workspaces(&self) -> Result<Vec<String>> {
        Ok(Vec::new())
    }
}

struct HttpHold {
    http: Http,
    info: LockInfo,
    lost: AtomicBool,
}

#[async_trait]
impl HeldLock for HttpHold {
    fn seems_held(&self) -> bool {
        !self.lost.load(Ordering::Relaxed)
    }

    /// The protocol has no query, but a server that refuses a lock names its holder.
    async fn is_held(&self) -> Result<bool> {
        if let Ok(Some(refusal)) = self.http.try_lock(&self.info).await
            && LockInfo::parse(&refusal.body).is_some_and(|holder| holder.id != self.info.id)
        {
            self.lost.store(true, Ordering::Relaxed);
        }
        Ok(self.seems_held())
    }

    async fn write(&self, state: Bytes, previous: &StoredBytes) -> Result<WriteOutcome> {
        let mut endpoint = self.http.0.update.clone();
        if self.http.0.lock.is_some() {
            endpoint
                .url
                .query_pairs_mut()
                .append_pair("ID", &self.info.id);
        }
        let condition = &previous.condition;
        let reply = self
            .http
            .send_if("write", &endpoint, state, condition)
            .await?;
        match reply.status.as_u16() {
            200 | 201 | 204 => Ok(WriteOutcome::Done),
            _ if reply.refuses(condition) => Ok(WriteOutcome::ConditionRefused),
            _ => Err(self.http.refusal("write", &reply)),
        }
    }

    async fn delete(&self) -> Result<()> {
        Err(Diagnostic::error("The http backend has no workspaces").into())
    }

    async fn release(&self) -> Result<()> {
        if !self.seems_held() {
            return Ok(());
        }
        self.http
            .unlock(&self.info)
            .await
            .map_err(|errors| self.info.left_behind(errors))
    }
}
