//! Finds and fetches providers and modules, in the folders and formats that the peers use.

mod archive;
mod constraints;
mod files;
mod http;
mod literal;
mod modules;
mod providers;
mod settings;

pub use modules::Modules;
pub use providers::{
    Installation, Installed, LockMode, PackageSource, Provenance, Recorded, Requirements,
    find_providers, install_providers, lock_platforms, locked_versions,
};
pub use settings::Settings;

/// Told the name of each package as its download starts.
pub type Progress<'a> = &'a dyn Fn(&str);
