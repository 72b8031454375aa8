//! TLS with as much checking as the connection's `sslmode` asks for.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verify {
    Nothing,
    Issuer,
    IssuerAndName,
}

/// `roots` and the client's certificate and key are file names.
pub fn config(
    verify: Verify,
    roots: Option<String>,
    client: Option<(String, String)>,
) -> Result<ClientConfig, String> {
    let provider = Arc::new(crypto::aws_lc_rs::default_provider());
    let mut verifier = Verifier {
        verify,
        roots: RootCertStore::empty(),
        algorithms: provider.signature_verification_algorithms,
    };
    verifier
        .roots
        .add_parsable_certificates(match roots.as_deref() {
            _ if verify == Verify::Nothing => Vec::new(),
            None | Some("system") => rustls_native_certs::load_native_certs().certs,
            Some(path) => certificates(path)?,
        });
    let builder = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(|error| error.to_string())?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier));
    let Some((certificate, key)) = client else {
        return Ok(builder.with_no_client_auth());
    };
    let key = PrivateKeyDer::from_pem_file(key).map_err(|_| "Its `sslkey` is not a PEM file.")?;
    let config = builder.with_client_auth_cert(certificates(&certificate)?, key);
    config.map_err(|error| format!("Its `sslcert` and `sslkey` cannot be used: {error}."))
}

fn certificates(path: &str) -> Result<Vec<CertificateDer<'static>>, String> {
    let read = CertificateDer::pem_file_iter(path).and_then(Iterator::collect);
    read.map_err(|_| "Its `sslrootcert` or `sslcert` is not a PEM file.".into())
}

#[derive(Debug)]
struct Verifier {
    verify: Verify,
    roots: RootCertStore,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if self.verify != Verify::Nothing {
            let (leaf, algorithms) = (ParsedCertificate::try_from(leaf)?, self.algorithms.all);
            verify_server_cert_signed_by_trust_anchor(
                &leaf,
                &self.roots,
                intermediates,
                now,
                algorithms,
            )?;
            if self.verify == Verify::IssuerAndName {
                verify_server_name(&leaf, name)?;
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, leaf, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, leaf, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_checks_what_it_promises() {
        let made = rcgen::generate_simple_self_signed(["db".to_owned()]).unwrap();
        let accepts = |verify, trusted: bool, name: &'static str| {
            let mut roots = RootCertStore::empty();
            roots.add_parsable_certificates(trusted.then(|| made.cert.der().clone()));
            let algorithms =
                crypto::aws_lc_rs::default_provider().signature_verification_algorithms;
            let (verifier, name) = (
                Verifier {
                    verify,
                    roots,
                    algorithms,
                },
                name.try_into().unwrap(),
            );
            verifier
                .verify_server_cert(made.cert.der(), &[], &name, &[], UnixTime::now())
                .is_ok()
        };
        for (verify, expected) in [
            (Verify::Nothing, [true, true, true]),
            (Verify::Issuer, [false, true, true]),
            (Verify::IssuerAndName, [false, false, true]),
        ] {
            let cases = [(false, "db"), (true, "other"), (true, "db")];
            assert_eq!(
                cases.map(|(trusted, name)| accepts(verify, trusted, name)),
                expected
            );
        }
    }
}
