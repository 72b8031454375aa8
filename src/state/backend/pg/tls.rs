//! TLS with as much checking as the connection's `sslmode` asks for.

use std::path::Path;
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};

use crate::platform::WorkingDir;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verify {
    Nothing,
    Issuer,
    IssuerAndName,
}

/// `roots` and the client's certificate and key are file names.
pub fn config(
    dir: &WorkingDir,
    verify: Verify,
    roots: Option<String>,
    client: Option<(String, String)>,
) -> Result<ClientConfig, String> {
    let provider = Arc::new(crypto::aws_lc_rs::default_provider());
    let roots = match roots.as_deref() {
        _ if verify == Verify::Nothing => Vec::new(),
        None | Some("system") => rustls_native_certs::load_native_certs().certs,
        Some(path) => certificates(&dir.resolve(path))?,
    };
    let verifier = Verifier {
        verify,
        roots,
        algorithms: provider.signature_verification_algorithms,
    };
    let builder = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(|error| error.to_string())?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier));
    let Some((certificate, key)) = client else {
        return Ok(builder.with_no_client_auth());
    };
    let key = PrivateKeyDer::from_pem_file(dir.resolve(key))
        .map_err(|_| "Its `sslkey` is not a PEM file.")?;
    let config = builder.with_client_auth_cert(certificates(&dir.resolve(certificate))?, key);
    config.map_err(|error| format!("Its `sslcert` and `sslkey` cannot be used: {error}."))
}

fn certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>, String> {
    let read = CertificateDer::pem_file_iter(path).and_then(Iterator::collect);
    read.map_err(|_| "Its `sslrootcert` or `sslcert` is not a PEM file.".into())
}

#[derive(Debug)]
struct Verifier {
    verify: Verify,
    roots: Vec<CertificateDer<'static>>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Verifier {
    /// OpenSSL makes version 1 certificates by default, whose keys rustls cannot read. Where any
    /// certificate will do, a signature by its key proves nothing anyway.
    fn unless_unreadable(
        &self,
        leaf: &CertificateDer,
        checked: Result<HandshakeSignatureValid, Error>,
    ) -> Result<HandshakeSignatureValid, Error> {
        if self.verify == Verify::Nothing && ParsedCertificate::try_from(leaf).is_err() {
            Ok(HandshakeSignatureValid::assertion())
        } else {
            checked
        }
    }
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
        if self.verify == Verify::Nothing {
            return Ok(ServerCertVerified::assertion());
        }
        let parsed = ParsedCertificate::try_from(leaf)?;
        // A self-signed certificate that is its own root calls itself an authority, and as such
        // would be refused at the end of a chain.
        if !self.roots.contains(leaf) {
            let (mut roots, algorithms) = (RootCertStore::empty(), self.algorithms.all);
            roots.add_parsable_certificates(self.roots.iter().cloned());
            verify_server_cert_signed_by_trust_anchor(
                &parsed,
                &roots,
                intermediates,
                now,
                algorithms,
            )?;
        }
        if self.verify == Verify::IssuerAndName {
            verify_server_name(&parsed, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let checked = crypto::verify_tls12_signature(message, leaf, signature, &self.algorithms);
        self.unless_unreadable(leaf, checked)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let checked = crypto::verify_tls13_signature(message, leaf, signature, &self.algorithms);
        self.unless_unreadable(leaf, checked)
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
        let named = |name: &str| rcgen::CertificateParams::new([name.to_owned()]).unwrap();
        let [own_key, key] = [(); 2].map(|()| rcgen::KeyPair::generate().unwrap());
        let mut authority = named("authority");
        authority.is_ca = rcgen::IsCa::Ca(rcgen::BasicConstraints::Unconstrained);
        let root = authority.self_signed(&own_key).unwrap();
        let issuer = rcgen::Issuer::new(authority, own_key);
        let leaf = named("db").signed_by(&key, &issuer).unwrap();
        let accepts = |verify, trusted: bool, name: &'static str| {
            let roots = Vec::from_iter(trusted.then(|| root.der().clone()));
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
                .verify_server_cert(leaf.der(), &[], &name, &[], UnixTime::now())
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
