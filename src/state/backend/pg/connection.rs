//! From a connection string, and the `PG…` variables behind it, to a connection.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use regex::Regex;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres::{Client, Config};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::password_file;
use super::tls::{self, Verify};
use crate::net::with_causes;
use crate::platform::WorkingDir;
use crate::state::backend::{Environment, variable};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// Keeps a firewall from dropping the idle connection that holds the lock.
const KEEPALIVE_SECONDS: &str = "30";
const VARIABLES: [(&str, &str); 17] = [
    ("hostaddr", "PGHOSTADDR"),
    ("service", "PGSERVICE"),
    ("passfile", "PGPASSFILE"),
    ("sslcrl", "PGSSLCRL"),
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

/// To pass over one of these would reach another server, or check it less than was asked.
const UNSUPPORTED: [&str; 4] = ["service", "sslcrl", "sslinline", "sslpassword"];
/// What the client reads. As in the other tools, any other parameter is a setting of the session.
const OF_CLIENT: [&str; 18] = [
    "application_name",
    "channel_binding",
    "connect_timeout",
    "dbname",
    "host",
    "hostaddr",
    "keepalives",
    "keepalives_idle",
    "keepalives_interval",
    "keepalives_retries",
    "load_balance_hosts",
    "options",
    "password",
    "port",
    "sslnegotiation",
    "target_session_attrs",
    "tcp_user_timeout",
    "user",
];

type Parameters = BTreeMap<String, String>;

pub struct Server {
    config: Config,
    tls: MakeRustlsConnect,
}

impl Server {
    /// The error never quotes the string, which may hold a password.
    pub fn new(text: &str, dir: &WorkingDir, env: &Environment) -> Result<Self, String> {
        let mut parameters =
            parameters(text).ok_or("It must be a `postgres://` URL, or `name=value` pairs.")?;
        complete(&mut parameters, dir, env)?;
        let (mode, tls) = take_tls(&mut parameters, dir)?;
        let mut config = config(parameters)?;
        config.ssl_mode(mode);
        Ok(Self { config, tls })
    }

    /// Without the user and the password.
    pub fn name(&self) -> String {
        let host = match self.config.get_hosts().first() {
            _ if let Some(address) = self.config.get_hostaddrs().first() => address.to_string(),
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

/// Fills the gaps from the environment, the defaults and the password file, in that order.
fn complete(
    parameters: &mut Parameters,
    dir: &WorkingDir,
    env: &Environment,
) -> Result<(), String> {
    let ambient = VARIABLES.into_iter();
    let ambient = ambient.filter_map(|(name, source)| Some((name, variable(env, &[source])?)));
    let defaults = [
        ("host", "localhost"),
        ("port", "5432"),
        ("keepalives_idle", KEEPALIVE_SECONDS),
    ];
    for (name, value) in ambient.chain(defaults) {
        parameters
            .entry(name.into())
            .or_insert_with(|| value.into());
    }
    if let Some(name) = UNSUPPORTED.iter().find(|it| parameters.contains_key(**it)) {
        return Err(format!(
            "`{name}` is not supported, here or as a `PG…` variable."
        ));
    }
    let in_home = || Some(dir.resolve(variable(env, &["HOME"])?).join(".pgpass"));
    let file = parameters.remove("passfile").map(|file| dir.resolve(file));
    if let Some(file) = file.or_else(in_home)
        && !parameters.contains_key("password")
    {
        let get = |name: &str| parameters.get(name).map(String::as_str);
        let host = get("host")
            .filter(|it| !it.starts_with('/'))
            .or(Some("localhost"));
        let wanted = [
            host,
            get("port"),
            get("dbname").or(get("user")),
            get("user"),
        ];
        let found = password_file::find(&file, wanted.map(Option::unwrap_or_default))?;
        parameters.extend(found.map(|password| ("password".into(), password)));
    }
    Ok(())
}

fn take_tls(
    parameters: &mut Parameters,
    dir: &WorkingDir,
) -> Result<(SslMode, MakeRustlsConnect), String> {
    let on_socket = parameters.get("host").is_some_and(|it| it.starts_with('/'));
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
    // Anyone can get a public authority's certificate for a name of their own.
    let verify = match (verify, roots.as_deref()) {
        (Verify::Issuer, Some("system")) => Verify::IssuerAndName,
        _ => verify,
    };
    if certificate.is_some() != key.is_some() {
        return Err("Its `sslcert` and `sslkey` go together.".into());
    }
    let config = tls::config(dir, verify, roots, certificate.zip(key))?;
    Ok((mode, MakeRustlsConnect::new(config)))
}

fn config(parameters: Parameters) -> Result<Config, String> {
    let is_of_client = |(name, _): &(String, String)| OF_CLIENT.contains(&name.as_str());
    let (mut own, settings): (Parameters, Parameters) =
        parameters.into_iter().partition(is_of_client);
    let escape = |value: &str, special: char| {
        let value = value.replace('\\', r"\\");
        value.replace(special, &format!(r"\{special}"))
    };
    for (name, value) in settings {
        *own.entry("options".into()).or_default() += &format!(" -c {name}={}", escape(&value, ' '));
    }
    let pairs = own
        .iter()
        .map(|(name, value)| format!("{name}='{}' ", escape(value, '\'')));
    let config = pairs.collect::<String>().parse();
    let mut config: Config = config.map_err(|error| format!("{}.", with_causes(&error)))?;
    if config.get_connect_timeout().is_none() {
        config.connect_timeout(CONNECT_TIMEOUT);
    }
    Ok(config)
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
            let server = Server::new(text, &WorkingDir::OF_PROCESS, &env).unwrap();
            assert_eq!(server.name(), name);
            assert_eq!(server.config.get_password(), Some(password.as_bytes()));
        }
        for text in [
            "s3cret",
            "postgres://u:s3cret/x@db/app",
            "s3cret=1",
            "sslmode=s3cret",
            "port=s3cret",
            "service=s3cret",
            "sslcert=s3cret",
        ] {
            assert!(
                !Server::new(text, &WorkingDir::OF_PROCESS, &env)
                    .err()
                    .unwrap()
                    .contains("s3cret")
            );
        }
    }

    #[test]
    fn other_parameters_are_settings_of_the_session() {
        let server = Server::new(
            "options=-x search_path='a, b'",
            &WorkingDir::OF_PROCESS,
            &Environment::new(),
        )
        .unwrap();
        assert_eq!(
            server.config.get_options(),
            Some(r"-x -c search_path=a,\ b")
        );
    }
}
