//! Running as a provider's process: the socket, the handshake, and the end.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use futures::StreamExt;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio_util::sync::CancellationToken;
use tonic::body::Body;
use tonic::transport::server::{Connected, Server};
use tonic::{Request, Response, Status};
use tower::Service as _;

use super::proto::messages::Empty;
use super::proto::plugin::grpc_controller_server::{
    GrpcController, GrpcControllerServer, SERVICE_NAME as CONTROLLER,
};
use super::proto::tfplugin6::provider_server::ProviderServer;
use super::service::Service;
use super::tls::Credentials;
use super::{
    CERTIFICATE_VARIABLE, COOKIE, COOKIE_VARIABLE, MAX_MESSAGE_BYTES, SOCKET_DIR_VARIABLE,
};
use crate::diagnostic::{Diagnostic, Result};
use crate::platform::process::{self, LocalConnections, LocalListener, LocalStream};
use crate::provider::Provider;

/// So that one caller who never finishes a TLS handshake does not keep out the next.
const MAX_PENDING_HANDSHAKES: usize = 16;

/// What the program that launched us put in the environment.
pub struct ServeSettings {
    client: CertificateDer<'static>,
    socket_dir: Option<PathBuf>,
}

impl ServeSettings {
    pub fn from_environment(env: &BTreeMap<String, String>) -> Result<Self> {
        if env
            .get(COOKIE_VARIABLE)
            .is_none_or(|cookie| cookie != COOKIE)
        {
            let error =
                Diagnostic::error("This command serves a provider, and is not for running by hand");
            return Err(error
                .help("Use the provider in a configuration, and it is started for you.")
                .into());
        }
        let pem = env.get(CERTIFICATE_VARIABLE).map_or("", String::as_str);
        let client = CertificateDer::from_pem_slice(pem.as_bytes()).map_err(|_| {
            Diagnostic::error("This provider only serves over mutual TLS")
                .detail(format!("{CERTIFICATE_VARIABLE} holds no certificate."))
        })?;
        Ok(Self {
            client,
            socket_dir: env.get(SOCKET_DIR_VARIABLE).map(PathBuf::from),
        })
    }
}

/// Writes the handshake to `announce`, and serves the provider's managed resources over protocol 6
/// until told to shut down.
pub async fn serve(
    provider: Arc<dyn Provider>,
    settings: ServeSettings,
    announce: impl Write,
) -> Result<()> {
    let service = Service::new(provider).await?;
    let served = listen(service, settings, announce).await;
    served.map_err(|error| {
        Diagnostic::error("Could not serve the provider")
            .detail(error)
            .into()
    })
}

async fn listen(
    service: Service,
    settings: ServeSettings,
    mut announce: impl Write,
) -> io::Result<()> {
    let credentials = Credentials::generate()?;
    let acceptor = credentials
        .acceptor(settings.client)
        .map_err(io::Error::other)?;
    let dir = match settings.socket_dir {
        Some(parent) => tempfile::tempdir_in(parent)?,
        None => process::socket_directory()?,
    };
    let socket = dir.path().join("s");
    let connections = LocalConnections::new(LocalListener::bind(&socket)?)
        .map(|stream| async { acceptor.accept(stream?).await.map(Secured) })
        .buffer_unordered(MAX_PENDING_HANDSHAKES)
        .filter(|accepted| std::future::ready(accepted.is_ok()));

    let certificate = BASE64_STANDARD_NO_PAD.encode(credentials.der());
    writeln!(announce, "1|6|unix|{}|grpc|{certificate}", socket.display())?;
    announce.flush()?;

    let done = CancellationToken::new();
    let provider = ProviderServer::new(service).max_decoding_message_size(MAX_MESSAGE_BYTES);
    let controller = GrpcControllerServer::new(Controller(done.clone()));
    // tonic's router would choose between the two, but it brings a whole web framework into the build.
    let services = tower::service_fn(move |request: http::Request<Body>| {
        match request.uri().path().split('/').nth(1) {
            Some(CONTROLLER) => controller.clone().call(request),
            _ => provider.clone().call(request),
        }
    });
    let serving = Server::builder().serve_with_incoming(services, connections);
    done.run_until_cancelled(serving)
        .await
        .unwrap_or(Ok(()))
        .map_err(io::Error::other)
}

struct Controller(CancellationToken);

#[async_trait::async_trait]
impl GrpcController for Controller {
    async fn shutdown(&self, _: Request<Empty>) -> std::result::Result<Response<Empty>, Status> {
        self.0.cancel();
        Ok(Response::new(Empty {}))
    }
}

/// Only here to give a TLS stream the trait that tonic asks of a connection.
struct Secured(tokio_rustls::server::TlsStream<LocalStream>);

impl Connected for Secured {
    type ConnectInfo = ();

    fn connect_info(&self) {}
}

impl AsyncRead for Secured {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_read(context, buffer)
    }
}

impl AsyncWrite for Secured {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.0).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_shutdown(context)
    }
}
