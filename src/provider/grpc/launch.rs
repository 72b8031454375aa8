//! Starting a provider's process, connecting to it, and ending it.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use rustls::pki_types::CertificateDer;
use tokio::io::BufReader;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::channel::Channel;
use super::client::Client;
use super::output::{self, LastWords, Relay};
use super::tls::Credentials;
use super::{CERTIFICATE_VARIABLE, COOKIE, COOKIE_VARIABLE, Protocol, SOCKET_DIR_VARIABLE};
use crate::address::ProviderAddr;
use crate::diagnostic::{Diagnostic, Result};
use crate::platform::WorkingDir;
use crate::platform::process::{self, Child};
use crate::provider::MASK;
use crate::provider::pool::lock;
use crate::redact::Secrets;

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(60);

/// How long a process gets to end by itself.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);

/// Go collects whenever the heap has grown by this percentage. At its default of 100, a provider
/// with a small heap spends much of its time collecting.
const GARBAGE_PERCENT: &str = "400";

pub struct Launch<'a> {
    pub address: &'a ProviderAddr,
    pub path: &'a Path,
    pub args: &'a [String],
    pub working_dir: &'a WorkingDir,
    pub verbose: bool,
    pub secrets: &'a Arc<Mutex<Secrets>>,
}

pub struct Process {
    child: Child,
    /// Set once connected.
    channel: OnceLock<Channel>,
    last_words: Arc<Mutex<LastWords>>,
    /// Cancelled once everything that it printed has been read.
    drained: CancellationToken,
}

impl Process {
    pub fn has_ended(&self) -> bool {
        self.child.has_ended()
    }

    pub fn resident_bytes(&self) -> Option<u64> {
        self.child.resident_bytes()
    }

    pub fn kill(&self) {
        self.child.kill();
    }

    pub async fn shut_down(&self) {
        if let Some(channel) = self.channel.get().filter(|_| !self.has_ended()) {
            let ask = async {
                channel.ask_to_exit().await;
                self.child.wait().await
            };
            drop(timeout(EXIT_TIMEOUT, ask).await);
        }
        self.child.kill();
        self.child.wait().await;
    }

    /// Ends a process that has stopped answering, and says what became of it.
    pub(super) async fn post_mortem(&self) -> String {
        let ending = match timeout(EXIT_TIMEOUT, self.child.wait()).await {
            Ok(status) => format!("Its process ended ({status})."),
            Err(_) => "Its process was still running, and has been ended.".to_owned(),
        };
        self.child.kill();
        drop(timeout(EXIT_TIMEOUT, self.drained.cancelled()).await);
        format!("{ending}\n{}", lock(&self.last_words).text())
            .trim_end()
            .to_owned()
    }
}

/// `track` hears of the process as soon as it exists, so that it can be ended at any moment.
pub async fn start(
    launch: Launch<'_>,
    track: impl FnOnce(&Arc<Process>),
) -> Result<(Client, Arc<Process>)> {
    let failed = |detail: String| {
        Diagnostic::error(format!("Could not start provider {}", launch.address))
            .detail(format!("{}: {}", launch.path.display(), lock(launch.secrets).scrub(&detail, MASK)))
            .help("Check that it is a provider built for this system, or install it again with `reconcile init`.")
    };
    let io_failed = |error: io::Error| failed(error.to_string());
    let credentials = Credentials::generate().map_err(io_failed)?;
    // Removed as soon as we are connected, so that not even a kill leaves it behind.
    let sockets = process::socket_directory().map_err(io_failed)?;
    let command = launch.command(&credentials, sockets.path());
    let (child, stdout, stderr) = Child::spawn(command).await.map_err(io_failed)?;
    let process = Arc::new(Process {
        child,
        channel: OnceLock::new(),
        last_words: Arc::default(),
        drained: CancellationToken::new(),
    });
    track(&process);

    let relay = launch.verbose.then(|| Relay {
        provider: launch.address.name.clone(),
        secrets: launch.secrets.clone(),
    });
    let (last_words, drained) = (process.last_words.clone(), process.drained.clone());
    tokio::spawn(async move {
        output::drain(stderr, last_words, relay).await;
        drained.cancel();
    });

    let connect = async {
        let mut stdout = BufReader::new(stdout);
        let line = output::next_line(&mut stdout)
            .await
            .ok_or("It printed no handshake.")?;
        tokio::spawn(async move { tokio::io::copy_buf(&mut stdout, &mut tokio::io::sink()).await });
        let handshake = Handshake::parse(&line)?;
        let connector = credentials
            .connector(handshake.certificate)
            .map_err(|error| error.to_string())?;
        let channel = Channel::connect(handshake.protocol, &handshake.socket, connector).await;
        channel.map_err(|error| format!("Connecting to it failed: {error}."))
    };
    let late = |_| {
        Err(format!(
            "It did not answer within {} seconds.",
            HANDSHAKE_TIMEOUT.as_secs()
        ))
    };
    match timeout(HANDSHAKE_TIMEOUT, connect)
        .await
        .unwrap_or_else(late)
    {
        Ok(channel) => {
            channel.discard_prints();
            let channel = process.channel.get_or_init(|| channel).clone();
            Ok((Client::new(channel, process.clone()), process))
        }
        Err(problem) => Err(failed(format!("{problem} {}", process.post_mortem().await)).into()),
    }
}

impl Launch<'_> {
    fn command(&self, credentials: &Credentials, sockets: &Path) -> Command {
        let mut command = Command::new(self.path);
        self.working_dir.enter(&mut command);
        command
            .args(self.args)
            .env(COOKIE_VARIABLE, COOKIE)
            .env("PLUGIN_PROTOCOL_VERSIONS", "5,6")
            .env(CERTIFICATE_VARIABLE, credentials.pem())
            .env(SOCKET_DIR_VARIABLE, sockets)
            .env_remove("PLUGIN_MULTIPLEX_GRPC");
        // Left alone, providers log everything, which doubles the cost of a call.
        let own_logger = format!(
            "TF_LOG_PROVIDER_{}",
            self.address.name.to_uppercase().replace('-', "_")
        );
        for (logger, level) in [("TF_LOG_SDK", "warn"), (own_logger.as_str(), "debug")] {
            if self.verbose {
                process::set_default_env(&mut command, logger, level);
            } else {
                command.env(logger, "off");
            }
        }
        process::set_default_env(&mut command, "GOGC", GARBAGE_PERCENT);
        command
    }
}

/// The first line that a provider prints.
#[derive(Debug)]
struct Handshake {
    protocol: Protocol,
    socket: PathBuf,
    certificate: CertificateDer<'static>,
}

impl Handshake {
    fn parse(line: &str) -> std::result::Result<Self, String> {
        let fields: Vec<&str> = line.split('|').collect();
        let ["1", version, network, socket, rest @ ..] = fields.as_slice() else {
            let start: String = line.chars().take(80).collect();
            return Err(format!("It printed {start:?} instead of a handshake."));
        };
        let protocol = version.parse().ok().and_then(Protocol::from_number);
        let protocol = protocol.ok_or_else(|| {
            format!("It speaks protocol {version:?}, and only 5 and 6 are supported.")
        })?;
        let ("unix", ["grpc", certificate, ..]) = (*network, rest) else {
            return Err("It does not offer gRPC on a Unix socket.".to_owned());
        };
        match BASE64_STANDARD_NO_PAD.decode(certificate) {
            Ok(der) if !der.is_empty() => Ok(Self {
                protocol,
                socket: socket.into(),
                certificate: der.into(),
            }),
            _ => Err("It offered no certificate for mutual TLS.".to_owned()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn handshakes_are_checked_field_by_field() {
        let good = Handshake::parse("1|6|unix|/tmp/s|grpc|AQI").unwrap();
        assert_eq!(
            (good.protocol, &*good.certificate),
            (Protocol::V6, &[1, 2][..])
        );
        for (line, problem) in [
            ("hello", "instead of a handshake"),
            ("1|4|unix|/tmp/s|netrpc|", "protocol \"4\""),
            ("1|5|tcp|127.0.0.1:1|grpc|AQI", "Unix socket"),
            ("1|5|unix|/tmp/s|grpc|", "no certificate"),
        ] {
            assert!(
                Handshake::parse(line).unwrap_err().contains(problem),
                "{line}"
            );
        }
    }
}
