//! Which servers' certificates are accepted, and which certificate we show them.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
};

pub type Certificates = Vec<CertificateDer<'static>>;

#[derive(Default)]
pub struct Tls {
    pub verify: Verify,
    pub roots: Roots,
    /// The client's own certificate, with its key.
    pub identity: Option<(Certificates, PrivateKeyDer<'static>)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Verify {
    Nothing,
    Issuer,
    #[default]
    IssuerAndName,
}

/// The system's certificates are those of `SSL_CERT_FILE` and `SSL_CERT_DIR` if either is set.
#[derive(Default)]
pub enum Roots {
    #[default]
    System,
    SystemAnd(Certificates),
    Only(Certificates),
}

impl Verify {
    pub fn unless(is_insecure: bool) -> Self {
        if is_insecure {
            Self::Nothing
        } else {
            Self::IssuerAndName
        }
    }
}

/// `None` unless the text holds at least one certificate, and only well-formed ones.
pub fn certificates(pem: &[u8]) -> Option<Certificates> {
    let all: Result<Certificates, _> = CertificateDer::pem_slice_iter(pem).collect();
    all.ok().filter(|all| !all.is_empty())
}

pub fn private_key(pem: &[u8]) -> Option<PrivateKeyDer<'static>> {
    PrivateKeyDer::from_pem_slice(pem).ok()
}

impl Tls {
    /// Fails only if the identity cannot be used.
    pub fn config(self) -> Result<ClientConfig, Error> {
        let provider = Arc::new(crypto::aws_lc_rs::default_provider());
        let system = || rustls_native_certs::load_native_certs().certs;
        let verifier = Verifier {
            verify: self.verify,
            roots: match self.roots {
                _ if self.verify == Verify::Nothing => Vec::new(),
                Roots::System => system(),
                Roots::SystemAnd(more) => [system(), more].concat(),
                Roots::Only(roots) => roots,
            },
            algorithms: provider.signature_verification_algorithms,
        };
        let builder = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        match self.identity {
            Some((chain, key)) => builder.with_client_auth_cert(chain, key),
            None => Ok(builder.with_no_client_auth()),
        }
    }
}

fn is_out_of_date(error: &Error) -> bool {
    use CertificateError::{Expired, ExpiredContext, NotValidYet, NotValidYetContext};
    matches!(
        error,
        Error::InvalidCertificate(
            Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. }
        )
    )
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
        let (mut roots, algorithms) = (RootCertStore::empty(), self.algorithms.all);
        roots.add_parsable_certificates(self.roots.iter().cloned());
        match verify_server_cert_signed_by_trust_anchor(
            &parsed,
            &roots,
            intermediates,
            now,
            algorithms,
        ) {
            // A self-signed certificate that is its own root calls itself an authority, and as such
            // is refused at the end of a chain. Its dates have been checked before that.
            Err(error) if self.roots.contains(leaf) && !is_out_of_date(&error) => {}
            checked => checked?,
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
    fn a_trusted_self_signed_authority_may_serve_under_its_name_until_it_expires() {
        for (last_year, trusted, name, expected) in [
            (4000, true, "store", true),
            (4000, false, "store", false),
            (4000, true, "other", false),
            (2001, true, "store", false),
        ] {
            let mut own = rcgen::CertificateParams::new(["store".to_owned()]).unwrap();
            own.is_ca = rcgen::IsCa::Ca(rcgen::BasicConstraints::Unconstrained);
            own.not_after = rcgen::date_time_ymd(last_year, 1, 1);
            let own = own
                .self_signed(&rcgen::KeyPair::generate().unwrap())
                .unwrap();
            let verifier = Verifier {
                verify: Verify::IssuerAndName,
                roots: Vec::from_iter(trusted.then(|| own.der().clone())),
                algorithms: crypto::aws_lc_rs::default_provider().signature_verification_algorithms,
            };
            let checked = verifier.verify_server_cert(
                own.der(),
                &[],
                &name.try_into().unwrap(),
                &[],
                UnixTime::now(),
            );
            assert_eq!(checked.is_ok(), expected, "{last_year} {trusted} {name}");
        }
    }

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
