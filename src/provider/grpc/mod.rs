//! Providers in processes of their own: the launch, and protocols 5 and 6 from both ends.

mod channel;
mod client;
mod launch;
mod output;
pub(super) mod schema;
mod server;
mod service;
mod tls;
mod wire;

#[allow(clippy::all, reason = "generated code")]
pub(super) mod proto {
    include!("../../../proto/generated/proto.rs");
}

pub(super) use launch::{Launch, Process, start};
pub use server::{ServeSettings, serve};

/// A provider that does not find this in its environment takes it that a person ran it.
const COOKIE_VARIABLE: &str = "TF_PLUGIN_MAGIC_COOKIE";
const COOKIE: &str = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
const CERTIFICATE_VARIABLE: &str = "PLUGIN_CLIENT_CERT";
const SOCKET_DIR_VARIABLE: &str = "PLUGIN_UNIX_SOCKET_DIR";

/// As much as providers' own servers allow.
const MAX_MESSAGE_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Protocol {
    V5 = 5,
    V6 = 6,
}

impl Protocol {
    pub fn from_number(number: u32) -> Option<Self> {
        [Self::V5, Self::V6]
            .into_iter()
            .find(|protocol| *protocol as u32 == number)
    }
}
