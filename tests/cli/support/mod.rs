//! Runs `reconcile` and its peers as a user would, cut off from the machine's settings and network.

mod lab;
mod project;
pub mod registry;
mod run;
mod running;
mod server;

pub use lab::{Service, lab, lab_provider};
pub use project::{PEERS, Project};
pub use run::Run;
pub use running::{Running, wait_until};
pub use server::{Request, Response, Server};

/// Declares the built-in provider of files, which needs no lab.
pub const FILES: &str =
    "terraform {\n  required_providers {\n    files = { source = \"reconcile/files\" }\n  }\n}\n";

/// Declares the PostgreSQL provider under the source that the lab installs it as.
pub const POSTGRES: &str = "terraform {\n  required_providers {\n    postgresql = { source = \"hashicorp/postgresql\" }\n  }\n}\n";

pub fn import_block(address: &str, id: &str) -> String {
    format!("import {{\n  to = {address}\n  id = {id:?}\n}}\n")
}
