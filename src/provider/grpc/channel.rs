//! The gRPC connection to one process.

use std::io;
use std::path::Path;

use http::uri::PathAndQuery;
use hyper_util::rt::TokioIo;
use prost::Message;
use tokio_rustls::TlsConnector;
use tonic::client::Grpc;
use tonic::transport::Endpoint;
use tonic::{Request, Status, Streaming};
use tonic_prost::ProstCodec;

use super::proto::messages::Empty;
use super::{MAX_MESSAGE_BYTES, Protocol, tls};
use crate::platform::process::LocalStream;

/// Large enough that a schema arrives without waiting for us to ask for more.
const WINDOW_BYTES: u32 = 16 << 20;

/// The methods that protocol 6 renamed, and their names in protocol 5.
const OLD_NAMES: [(&str, &str); 6] = [
    ("GetProviderSchema", "GetSchema"),
    ("ValidateProviderConfig", "PrepareProviderConfig"),
    ("ValidateResourceConfig", "ValidateResourceTypeConfig"),
    ("ValidateDataResourceConfig", "ValidateDataSourceConfig"),
    ("ConfigureProvider", "Configure"),
    ("StopProvider", "Stop"),
];

#[derive(Clone)]
pub struct Channel {
    pub protocol: Protocol,
    transport: tonic::transport::Channel,
}

impl Channel {
    pub async fn connect(
        protocol: Protocol,
        socket: &Path,
        connector: TlsConnector,
    ) -> io::Result<Self> {
        let host = tls::HOST.try_into().map_err(io::Error::other)?;
        let mut stream = Some(
            connector
                .connect(host, LocalStream::connect(socket).await?)
                .await?,
        );
        // There is no second connection: a provider that drops the first is as good as dead.
        let once = tower::service_fn(move |_| {
            std::future::ready(
                stream
                    .take()
                    .map(TokioIo::new)
                    .ok_or(io::Error::from(io::ErrorKind::NotConnected)),
            )
        });
        let endpoint = Endpoint::from_static("http://localhost")
            .initial_stream_window_size(WINDOW_BYTES)
            .initial_connection_window_size(WINDOW_BYTES);
        let transport = endpoint
            .connect_with_connector(once)
            .await
            .map_err(io::Error::other)?;
        Ok(Self {
            protocol,
            transport,
        })
    }

    /// The path of the provider's method that protocol 6 calls `name`.
    pub fn method(&self, name: &str) -> String {
        let renamed = OLD_NAMES
            .iter()
            .find(|(new, _)| self.protocol == Protocol::V5 && *new == name);
        format!(
            "/tfplugin{}.Provider/{}",
            self.protocol as u32,
            renamed.map_or(name, |(_, old)| old)
        )
    }

    /// A reply of one message is a stream of one on the wire, so this serves every method.
    pub async fn stream<Q: Message + 'static, R: Message + Default + 'static>(
        &self,
        path: String,
        request: Q,
    ) -> Result<Streaming<R>, Status> {
        let path =
            PathAndQuery::try_from(path).map_err(|error| Status::internal(error.to_string()))?;
        let mut grpc =
            Grpc::new(self.transport.clone()).max_decoding_message_size(MAX_MESSAGE_BYTES);
        grpc.ready()
            .await
            .map_err(|error| Status::from_error(error.into()))?;
        let response = grpc.server_streaming(Request::new(request), path, ProstCodec::default());
        Ok(response.await?.into_inner())
    }

    pub async fn unary<Q: Message + 'static, R: Message + Default + 'static>(
        &self,
        path: String,
        request: Q,
    ) -> Result<R, Status> {
        let mut replies = self.stream(path, request).await?;
        let reply = replies.message().await?;
        replies.trailers().await?;
        reply.ok_or_else(|| Status::unavailable("the reply is missing"))
    }

    /// Once connected, whatever a provider prints goes to a stream, and blocks unless that is read.
    pub fn discard_prints(&self) {
        let channel = self.clone();
        tokio::spawn(async move {
            let path = "/plugin.GRPCStdio/StreamStdio".to_owned();
            if let Ok(mut prints) = channel.stream::<_, Empty>(path, Empty {}).await {
                while let Ok(Some(_)) = prints.message().await {}
            }
        });
    }

    pub async fn ask_to_exit(&self) {
        // It usually hangs up before it answers.
        let path = "/plugin.GRPCController/Shutdown".to_owned();
        drop(self.unary::<_, Empty>(path, Empty {}).await);
    }
}
