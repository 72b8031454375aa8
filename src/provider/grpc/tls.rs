//! Mutual TLS in which each side knows the other's one certificate beforehand.
//!
//! Providers' certificates are their own authorities, which ordinary verification refuses. So the
//! bytes are compared instead, and the handshake's signature proves that the peer has the key.

use std::io;
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, CryptoProvider};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::{CertificateError, DigitallySignedStruct, DistinguishedName, Error, SignatureScheme};
use tokio_rustls::{TlsAcceptor, TlsConnector};

pub const HOST: &str = "localhost";

/// A new self-signed certificate and its key, which never leaves memory.
pub struct Credentials(rcgen::CertifiedKey<rcgen::KeyPair>);

impl Credentials {
    pub fn generate() -> io::Result<Self> {
        rcgen::generate_simple_self_signed([HOST.to_owned()])
            .map(Self)
            .map_err(io::Error::other)
    }

    pub fn pem(&self) -> String {
        self.0.cert.pem()
    }

    pub fn der(&self) -> &CertificateDer<'static> {
        self.0.cert.der()
    }

    fn key(&self) -> PrivateKeyDer<'static> {
        PrivateKeyDer::Pkcs8(self.0.signing_key.serialize_der().into())
    }

    pub fn connector(&self, server: CertificateDer<'static>) -> Result<TlsConnector, Error> {
        let pinned = Pinned::new(server);
        let mut config = rustls::ClientConfig::builder_with_provider(pinned.crypto.clone())
            .with_safe_default_protocol_versions()?
            .dangerous()
            .with_custom_certificate_verifier(pinned)
            .with_client_auth_cert(vec![self.der().clone()], self.key())?;
        config.alpn_protocols = vec![b"h2".to_vec()];
        Ok(Arc::new(config).into())
    }

    pub fn acceptor(&self, client: CertificateDer<'static>) -> Result<TlsAcceptor, Error> {
        let pinned = Pinned::new(client);
        let mut config = rustls::ServerConfig::builder_with_provider(pinned.crypto.clone())
            .with_safe_default_protocol_versions()?
            .with_client_cert_verifier(pinned)
            .with_single_cert(vec![self.der().clone()], self.key())?;
        config.alpn_protocols = vec![b"h2".to_vec()];
        Ok(Arc::new(config).into())
    }
}

#[derive(Debug)]
struct Pinned {
    certificate: CertificateDer<'static>,
    crypto: Arc<CryptoProvider>,
}

impl Pinned {
    fn new(certificate: CertificateDer<'static>) -> Arc<Self> {
        Arc::new(Self {
            certificate,
            crypto: Arc::new(crypto::aws_lc_rs::default_provider()),
        })
    }

    fn check(&self, presented: &CertificateDer) -> Result<(), Error> {
        if *presented == self.certificate {
            Ok(())
        } else {
            Err(CertificateError::UnknownIssuer.into())
        }
    }
}

/// The two verifier traits ask for the same three methods.
macro_rules! signature_checks {
    () => {
        fn verify_tls12_signature(
            &self,
            message: &[u8],
            certificate: &CertificateDer,
            signed: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            let algorithms = &self.crypto.signature_verification_algorithms;
            crypto::verify_tls12_signature(message, certificate, signed, algorithms)
        }

        fn verify_tls13_signature(
            &self,
            message: &[u8],
            certificate: &CertificateDer,
            signed: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            let algorithms = &self.crypto.signature_verification_algorithms;
            crypto::verify_tls13_signature(message, certificate, signed, algorithms)
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            let algorithms = &self.crypto.signature_verification_algorithms;
            algorithms.supported_schemes()
        }
    };
}

impl ServerCertVerifier for Pinned {
    fn verify_server_cert(
        &self,
        presented: &CertificateDer,
        _chain: &[CertificateDer],
        _name: &ServerName,
        _ocsp: &[u8],
        _now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        self.check(presented)
            .map(|()| ServerCertVerified::assertion())
    }

    signature_checks!();
}

impl ClientCertVerifier for Pinned {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        presented: &CertificateDer,
        _chain: &[CertificateDer],
        _now: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        self.check(presented)
            .map(|()| ClientCertVerified::assertion())
    }

    signature_checks!();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn only_the_two_that_exchanged_certificates_can_talk() {
        let [client, server, stranger] = [(); 3].map(|()| Credentials::generate().unwrap());
        for (caller, callee, expected) in [
            (&client, &server, true),
            (&stranger, &server, false),
            (&client, &stranger, false),
        ] {
            let (near, far) = tokio::io::duplex(1 << 16);
            let connecting = caller
                .connector(server.der().clone())
                .unwrap()
                .connect(HOST.try_into().unwrap(), near);
            let accepting = callee.acceptor(client.der().clone()).unwrap().accept(far);
            let (connected, accepted) = tokio::join!(connecting, accepting);
            assert_eq!(connected.is_ok() && accepted.is_ok(), expected);
        }
    }
}
