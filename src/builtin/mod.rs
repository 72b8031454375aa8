//! The providers that need no download.

mod files;
mod terraform;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use crate::address::ProviderAddr;
use crate::diagnostic::{Diagnostic, Result};
use crate::platform::WorkingDir;
use crate::provider::{self, Answer, Origin, ResourceType, ServeSettings};
use crate::state::Attributes;
use crate::value::{Value, json};

pub use terraform::StoreBlock;

/// The hidden subcommand that must call [`serve`].
pub const SERVE_COMMAND: &str = "serve-files-provider";

/// Of these providers. A saved plan goes stale when it changes, so it is not the package's version.
pub const VERSION: &str = "0.1.0";

fn is_files(address: &ProviderAddr) -> bool {
    address.is_same_provider(&ProviderAddr::public("reconcile", "files"))
}

/// Whether this is one of ours, which there is no need to find or install.
pub fn provides(address: &ProviderAddr) -> bool {
    is_files(address) || *address == ProviderAddr::terraform()
}

/// `working_dir` and `env` are for the backends that `terraform_remote_state` reads.
pub fn origin(
    address: &ProviderAddr,
    current_exe: &Path,
    working_dir: &WorkingDir,
    env: &BTreeMap<String, String>,
    store: StoreBlock,
) -> Option<Origin> {
    if is_files(address) {
        Some(Origin::Executable {
            path: current_exe.to_owned(),
            args: vec![SERVE_COMMAND.to_owned()],
            version: VERSION.parse().ok()?,
        })
    } else {
        let terraform = || {
            Origin::InProcess(Arc::new(terraform::Terraform {
                working_dir: working_dir.clone(),
                env: env.clone(),
                store,
            }))
        };
        provides(address).then(terraform)
    }
}

/// Runs the file provider as any other provider's executable would. `stdout` gets the handshake.
pub async fn serve(env: &BTreeMap<String, String>, stdout: impl Write) -> Result<()> {
    provider::serve(
        Arc::new(files::Files),
        ServeSettings::from_environment(env)?,
        stdout,
    )
    .await
}

/// Our types have only ever had one schema version, so upgrading is just reading.
fn read_stored(ty: &ResourceType, stored: &Attributes) -> Answer<Value> {
    let invalid = || Diagnostic::error(format!("The stored {} is invalid", ty.name));
    let Attributes::Json(text) = stored else {
        return Err(invalid()
            .detail("It is in the format of Terraform 0.11.")
            .into());
    };
    Ok(json::decode(text, &ty.ty())
        .map_err(|error| invalid().detail(error))?
        .into())
}

/// `object` with those of `fields` that it has replaced.
fn with<const N: usize>(object: &Value, fields: [(&str, Value); N]) -> Value {
    object.map_children(|step, old| {
        let new = fields.iter().find(|(name, _)| step.name() == Some(name));
        new.map_or(old, |(_, new)| new).clone()
    })
}

fn text<'a>(object: &'a Value, name: &str) -> Option<&'a str> {
    object.get(name)?.as_str()
}

fn is_set(object: &Value, name: &str) -> bool {
    object.get(name).is_some_and(|field| !field.is_null())
}
