//! TLS with as much checking as the connection's `sslmode` asks for.

use rustls::ClientConfig;

pub use crate::net::tls::Verify;
use crate::net::tls::{self, Roots, Tls};
use crate::platform::WorkingDir;

/// `roots` and the client's certificate and key are file names.
pub fn config(
    dir: &WorkingDir,
    verify: Verify,
    roots: Option<String>,
    client: Option<(String, String)>,
) -> Result<ClientConfig, String> {
    let read = |path: &str| std::fs::read(dir.resolve(path)).unwrap_or_default();
    let certificates = |path: &str| {
        tls::certificates(&read(path)).ok_or("Its `sslrootcert` or `sslcert` is not a PEM file.")
    };
    let roots = match roots.as_deref() {
        Some(path) if path != "system" && verify != Verify::Nothing => {
            Roots::Only(certificates(path)?)
        }
        _ => Roots::System,
    };
    let identity = match client {
        Some((certificate, key)) => {
            let key = tls::private_key(&read(&key)).ok_or("Its `sslkey` is not a PEM file.")?;
            Some((certificates(&certificate)?, key))
        }
        None => None,
    };
    let config = Tls {
        verify,
        roots,
        identity,
    }
    .config();
    config.map_err(|error| format!("Its `sslcert` and `sslkey` cannot be used: {error}."))
}
