//! From a connection string, and the `PG…` variables behind it, to a connection.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use regex::Regex;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres::{Client, Config};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::tls::{self, Verify};
use crate::state::backend::Environment;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// Keeps a firewall from dropping the idle connection that holds the lock.
const KEEPALIVE: Duration = Duration::from_secs(30);
const VARIABLES: [(&str, &str); 13] = [
    ("host", "PGHOST"),
    ("port", "PGPORT"),
    ("dbname", "PGDATABASE"),
    ("user", "PGUSER"),
    ("user", "USER"),
    ("password", "PGPASSWORD"),
    ("options", "PGOPTIONS"),
    ("application_name", "PGAPPNAME"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("sslmode", "PGSSLMODE"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
];

type Parameters = BTreeMap<String, String>;

pub struct Server {
    config: Config,
    tls: MakeRustlsConnect,
}

impl Server {
    /// The error never quotes the string, which may hold a password.
    pub fn new(text: &str, env: &Environment) -> Result<Self, String> {
        let mut parameters =
            parameters(text).ok_or("It must be a `postgres://` URL, or `name=value` pairs.")?;
        for (name, variable) in VARIABLES {
            if let Some(value) = env.get(variable).filter(|value| !value.is_empty()) {
                parameters
                    .entry(name.into())
                    .or_insert_with(|| value.clone());
            }
        }
        let on_socket = parameters
            .entry("host".into())
            .or_insert("localhost".into())
            .starts_with('/');
        let [mode, roots, certificate, key] =
            ["sslmode", "sslrootcert", "sslcert", "sslkey"].map(|name| parameters.remove(name));
        let (mode, verify) = match mode.as_deref().unwrap_or("require") {
            _ if on_socket => (SslMode::Disable, Verify::Nothing),
            "disable" => (SslMode::Disable, Verify::Nothing),
            "allow" | "prefer" => (SslMode::Prefer, Verify::Nothing),
            "require" if roots.is_none() => (SslMode::Require, Verify::Nothing),
            "require" | "verify-ca" => (SslMode::Require, Verify::Issuer),
            "verify-full" => (SslMode::Require, Verify::IssuerAndName),
            _ => return Err("Its `sslmode` is not one that PostgreSQL knows.".into()),
        };
        let quote = |value: &str| value.replace('\\', r"\\").replace('\'', r"\'");
        let pairs = parameters
            .iter()
            .map(|(name, value)| format!("{name}='{}' ", quote(value)));
        let mut config: Config = pairs
            .collect::<String>()
            .parse()
            .map_err(|_| "One of its parameters is invalid, or is not supported.")?;
        if config.get_connect_timeout().is_none() {
            config.connect_timeout(CONNECT_TIMEOUT);
        }
        config.ssl_mode(mode).keepalives_idle(KEEPALIVE);
        let tls = MakeRustlsConnect::new(tls::config(verify, roots, certificate.zip(key))?);
        Ok(Self { config, tls })
    }

    /// Without the user and the password.
    pub fn name(&self) -> String {
        let host = match self.config.get_hosts().first() {
            Some(Host::Tcp(name)) => name.clone(),
            Some(Host::Unix(path)) => path.display().to_string(),
            None => String::new(),
        };
        let port = self.config.get_ports().first().unwrap_or(&5432);
        let database = self.config.get_dbname().or(self.config.get_user());
        format!("postgres://{host}:{port}/{}", database.unwrap_or_default())
    }

    pub async fn connect(&self) -> Result<Client, tokio_postgres::Error> {
        let (client, connection) = self.config.connect(self.tls.clone()).await?;
        // When it ends, the client reports itself closed.
        tokio::spawn(connection);
        Ok(client)
    }
}

fn parameters(text: &str) -> Option<Parameters> {
    let mut parameters = if text.contains("://") && text.starts_with("postgres") {
        from_url(text)
    } else {
        from_pairs(text)
    }?;
    parameters.retain(|_, value| !value.is_empty());
    parameters
        .keys()
        .all(|name| name.chars().all(|c| c.is_ascii_lowercase() || c == '_'))
        .then_some(parameters)
}

/// Unlike other URLs, these may have a user and no host.
fn from_url(text: &str) -> Option<Parameters> {
    static URL: LazyLock<Regex> = LazyLock::new(|| {
        let login = r"(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?";
        let host = r"(?<host>\[[^\]]*\]|[^:/?@]*)(?::(?<port>[0-9]*))?";
        let rest = r"(?:/(?<dbname>[^?@]*))?(?:\?(?<query>.*))?";
        Regex::new(&format!("^postgres(?:ql)?://{login}{host}{rest}$")).expect("a valid pattern")
    });
    let found = URL.captures(text)?;
    let part = |name| found.name(name).map_or("", |part| part.as_str());
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let parts =
        ["user", "password", "port", "dbname"].map(|name| (name.into(), decoded(part(name))));
    let host = (
        "host".into(),
        decoded(part("host").trim_matches(['[', ']'])),
    );
    let query = url::form_urlencoded::parse(part("query").as_bytes()).into_owned();
    Some(parts.into_iter().chain([host]).chain(query).collect())
}

fn from_pairs(text: &str) -> Option<Parameters> {
    static PAIR: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(\w+)\s*=\s*(?:'((?:\\.|[^'\\])*)'|((?:\\.|[^\s'\\])*))\s*")
            .expect("a valid pattern")
    });
    let (mut parameters, mut rest) = (Parameters::new(), text.trim());
    while !rest.is_empty() {
        let found = PAIR.captures(rest)?;
        let mut chars = found.get(2).or(found.get(3))?.as_str().chars();
        let unescaped = std::iter::from_fn(|| {
            chars
                .next()
                .and_then(|c| if c == '\\' { chars.next() } else { Some(c) })
        });
        parameters.insert(found.get(1)?.as_str().into(), unescaped.collect());
        rest = &rest[found.get(0)?.end()..];
    }
    Some(parameters)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_are_read_and_the_environment_fills_the_gaps() {
        let env = [
            ("PGPORT", "6000"),
            ("PGPASSWORD", "ambient"),
            ("PGUSER", "me"),
        ];
        let env = env.map(|(name, value)| (name.into(), value.into())).into();
        for (text, name, password) in [
            (
                "postgres://u:p%2F@ss@db:1/app?sslmode=disable",
                "postgres://db:1/app",
                "p/@ss",
            ),
            (
                "postgresql://[::1]/app",
                "postgres://::1:6000/app",
                "ambient",
            ),
            (
                "postgres://u:p@/app?host=/run/pg",
                "postgres:///run/pg:6000/app",
                "p",
            ),
            (
                r"host = db password='it\'s \\ so'",
                "postgres://db:6000/me",
                r"it's \ so",
            ),
            ("", "postgres://localhost:6000/me", "ambient"),
        ] {
            let server = Server::new(text, &env).unwrap();
            assert_eq!(server.name(), name);
            assert_eq!(server.config.get_password(), Some(password.as_bytes()));
        }
        for text in [
            "s3cret",
            "postgres://u:s3cret/x@db/app",
            "s3cret=1",
            "sslmode=s3cret",
        ] {
            assert!(!Server::new(text, &env).err().unwrap().contains("s3cret"));
        }
    }
}
