//! Terraform configuration and `reconcile.hcl`: finding the files, decoding their blocks, and every
//! check that needs no provider.

mod backend;
mod checks;
mod decode;
mod files;
mod inputs;
mod load;
mod model;
mod output;
mod overrides;
mod providers;
mod settings;
mod static_scope;
#[cfg(test)]
mod tests;
mod texts;
mod trigger;
mod variable;

use std::collections::BTreeMap;
use std::sync::Arc;

use aws_lc_rs::digest;

use crate::address::ModulePath;

pub use backend::backend_arguments;
pub use files::has_files;
pub use inputs::{ENVIRONMENT_PREFIX, InputFlag, InputSource, Inputs};
pub use load::{ModuleLocator, ModuleRequest, load, load_root};
pub use model::*;
pub use output::Output;
pub use settings::{AdoptEntry, AdoptMode, AdoptSource, Settings};
pub use texts::Texts;
pub use trigger::Trigger;
pub use variable::Variable;

#[derive(Clone, Debug)]
pub struct Config {
    /// Always holds the root module.
    pub modules: BTreeMap<ModulePath, Arc<Module>>,
    pub settings: Settings,
}

impl Config {
    pub fn root(&self) -> &Arc<Module> {
        &self.modules[&ModulePath::default()]
    }

    /// Changes with the text of any file that was loaded, but not with where the files are.
    pub fn digest(&self) -> String {
        let modules = self.modules.iter();
        let modules: Vec<_> = modules
            .map(|(path, module)| format!("{path} {}", module.digest))
            .collect();
        digest_of(modules.iter().chain([&self.settings.digest]))
    }
}

/// The module that one file makes.
#[cfg(test)]
pub(crate) fn decode_body(body: crate::syntax::Body) -> crate::diagnostic::Result<Module> {
    let file = files::ConfigFile {
        name: "main.tf".into(),
        is_override: false,
        body,
    };
    decode::module(".".as_ref(), vec![file], &mut Default::default())
}

fn digest_of<S: AsRef<str>>(parts: impl IntoIterator<Item = S>) -> String {
    let mut context = digest::Context::new(&digest::SHA256);
    for part in parts {
        let part = part.as_ref();
        context.update(&(part.len() as u64).to_le_bytes());
        context.update(part.as_bytes());
    }
    hex::encode(context.finish())
}
