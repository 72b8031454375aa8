//! Authorises requests to Google Cloud and Azure with `reqsign`.
//!
//! That crate does no I/O and no cryptography itself. Here it is given the backend's own HTTP client, folder and
//! environment variables, and the cryptography that TLS already uses.

use std::fmt;
use std::process::{Output, Stdio};

use aws_lc_rs::signature::{RSA_PKCS1_SHA256, RsaKeyPair};
use aws_lc_rs::{digest, hmac, rand};
use bytes::Bytes;
use reqsign_core::crypto::CryptoProvider;
use reqsign_core::{
    CommandExecute, CommandOutput, Context, Error, FileRead, HttpSend, Signer, SigningCredential,
    StaticEnv,
};
use reqwest::{Method, Request, Url};
use rustls::pki_types::PrivateKeyDer;

use super::transport::{Headers, Reply, Transport};
use super::{Arguments, Environment};
use crate::net::tls::{self, Tls};
use crate::net::{self, Proxies, Retries};
use crate::platform::WorkingDir;

type Outcome<T> = reqsign_core::Result<T>;

/// What a source of credentials may use.
#[derive(Clone)]
pub struct Surroundings {
    transport: Transport,
    dir: WorkingDir,
    env: Environment,
}

impl Surroundings {
    /// `metadata_host` gives a machine its own identity, so no proxy could reach it for us.
    pub fn new(arguments: &Arguments, metadata_host: &str) -> Result<Self, String> {
        let proxies = Proxies::from_environment(arguments.env)?.except(metadata_host);
        Ok(Self {
            transport: Transport::new(proxies, Tls::default(), Retries::default())?,
            dir: arguments.working_dir.clone(),
            env: arguments.env.clone(),
        })
    }

    pub fn context(&self) -> Context {
        let env = StaticEnv {
            home_dir: self.env.get("HOME").map(Into::into),
            envs: self.env.clone().into_iter().collect(),
        };
        Context::new()
            .with_env(env)
            .with_crypto(Crypto)
            .with_http_send(self.clone())
            .with_file_read(self.clone())
            .with_command_execute(self.clone())
    }

    /// The request must be safe to repeat. Any status is an answer.
    pub async fn send(&self, request: http::Request<Bytes>) -> Result<Reply, String> {
        let build = || Request::try_from(request.clone()).map_err(net::describe);
        self.transport.send(build, Reply::is_transient).await
    }

    /// As [`Self::send`], with the credentials of `signer`, which renews them when they are about to expire.
    pub async fn send_signed<K: SigningCredential>(
        &self,
        signer: &Signer<K>,
        request: http::Request<Bytes>,
    ) -> Result<Reply, String> {
        let (mut parts, body) = request.into_parts();
        signer.sign(&mut parts, None).await.map_err(unauthorised)?;
        self.send(http::Request::from_parts(parts, body)).await
    }

    pub async fn run(&self, program: &str, arguments: &[&str]) -> Result<Output, String> {
        let mut command = tokio::process::Command::new(program);
        self.dir.enter(command.as_std_mut());
        let output = command
            .args(arguments)
            .envs(&self.env)
            .stdin(Stdio::null())
            .kill_on_drop(true)
            .output();
        output
            .await
            .map_err(|error| format!("Cannot run `{program}`: {error}"))
    }
}

/// Leaves out the error's causes, which can quote a file of credentials.
pub fn unauthorised(error: Error) -> String {
    format!("No usable credentials: {error}")
}

pub fn request<'a>(
    method: Method,
    url: &Url,
    headers: impl IntoIterator<Item = (&'a str, String)>,
    body: Bytes,
) -> Result<http::Request<Bytes>, String> {
    let mut request = http::Request::builder().uri(url.as_str());
    // Both clouds insist on the length of an upload, even an empty one.
    if matches!(method, Method::PUT | Method::POST) {
        request = request.header("content-length", body.len());
    }
    for (name, value) in headers {
        request = request.header(name, value);
    }
    request
        .method(method)
        .body(body)
        .map_err(|error| format!("The request cannot be built: {error}"))
}

/// A request with no body.
pub fn bare_request(
    method: Method,
    url: &Url,
    headers: Headers,
) -> Result<http::Request<Bytes>, String> {
    request(method, url, headers, Bytes::new())
}

impl HttpSend for Surroundings {
    async fn http_send(&self, request: http::Request<Bytes>) -> Outcome<http::Response<Bytes>> {
        let host = request.uri().host().unwrap_or_default().to_owned();
        let reply = self.send(request).await;
        let reply =
            reply.map_err(|why| Error::unexpected(format!("{host} cannot be reached: {why}")))?;
        let mut response = http::Response::new(reply.body.into());
        (*response.status_mut(), *response.headers_mut()) = (reply.status, reply.headers);
        Ok(response)
    }
}

impl FileRead for Surroundings {
    async fn file_read(&self, path: &str) -> Outcome<Vec<u8>> {
        std::fs::read(self.dir.resolve(path))
            .map_err(|error| Error::config_invalid(format!("cannot read {path}: {error}")))
    }
}

impl CommandExecute for Surroundings {
    async fn command_execute<'a>(
        &'a self,
        program: &'a str,
        arguments: &'a [&'a str],
    ) -> Outcome<CommandOutput> {
        let Output {
            status,
            stdout,
            stderr,
        } = self
            .run(program, arguments)
            .await
            .map_err(Error::unexpected)?;
        Ok(CommandOutput {
            status: status.code().unwrap_or(-1),
            stdout,
            stderr,
        })
    }
}

/// Leaves out the environment, which holds secrets.
impl fmt::Debug for Surroundings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Surroundings").finish_non_exhaustive()
    }
}

#[derive(Debug)]
struct Crypto;

fn sized<const N: usize>(hash: impl AsRef<[u8]>) -> Outcome<[u8; N]> {
    hash.as_ref()
        .try_into()
        .map_err(|_| Error::unexpected("a hash has the wrong length"))
}

impl CryptoProvider for Crypto {
    fn sha1(&self, input: &[u8]) -> Outcome<[u8; 20]> {
        sized(digest::digest(&digest::SHA1_FOR_LEGACY_USE_ONLY, input))
    }

    fn sha256(&self, input: &[u8]) -> Outcome<[u8; 32]> {
        sized(digest::digest(&digest::SHA256, input))
    }

    fn hmac_sha1(&self, key: &[u8], input: &[u8]) -> Outcome<[u8; 20]> {
        sized(hmac::sign(
            &hmac::Key::new(hmac::HMAC_SHA1_FOR_LEGACY_USE_ONLY, key),
            input,
        ))
    }

    fn hmac_sha256(&self, key: &[u8], input: &[u8]) -> Outcome<[u8; 32]> {
        sized(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, key), input))
    }

    fn rsa_pkcs1v15_sha256_sign(&self, pem: &[u8], message: &[u8]) -> Outcome<Vec<u8>> {
        let unusable =
            || Error::credential_invalid("the private key is not an RSA key in PEM form");
        let key = match tls::private_key(pem).ok_or_else(unusable)? {
            PrivateKeyDer::Pkcs1(key) => RsaKeyPair::from_der(key.secret_pkcs1_der()),
            key => RsaKeyPair::from_pkcs8(key.secret_der()),
        };
        let key = key.map_err(|_| unusable())?;
        let mut signature = vec![0; key.public_modulus_len()];
        let signed = key.sign(
            &RSA_PKCS1_SHA256,
            &rand::SystemRandom::new(),
            message,
            &mut signature,
        );
        signed.map(|()| signature).map_err(|_| unusable())
    }
}
