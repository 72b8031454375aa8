//! `providers`: which providers a project needs, their schemas, and locking them for other platforms.

use std::collections::BTreeMap;

use super::backend::StoreOpener;
use super::project::Loaded;
use super::{Notice, Project, ProjectOptions, Root, Schemas};
use crate::address::ProviderAddr;
use crate::builtin;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Result};
use crate::install::{self, PackageSource, Recorded};
use crate::platform::packages::{Target, target};

pub struct LockProviders {
    /// With none, this machine's.
    pub platforms: Vec<Target>,
    pub source: PackageSource,
    /// With none, all that the configuration needs.
    pub providers: Vec<ProviderAddr>,
    pub project: ProjectOptions,
}

/// No provider has to be installed.
pub async fn configuration(root: &Root, options: &ProjectOptions) -> Result<Config> {
    let load = async |warnings: &mut _| {
        Loaded::new(
            root,
            StoreOpener::of(root, options).inputs()?,
            &[],
            warnings,
        )
        .await
    };
    Ok(root.reporting_warnings(load).await?.config)
}

pub async fn schemas(root: &Root, options: &ProjectOptions) -> Result<Schemas> {
    Project::load(root, options, &[]).await?.schemas().await
}

pub fn locked_versions(root: &Root) -> Result<BTreeMap<ProviderAddr, String>> {
    install::locked_versions(root.install()?)
}

pub async fn lock(root: &Root, command: &LockProviders) -> Result<Vec<Recorded>> {
    let config = configuration(root, &command.project).await?;
    let (mut required, named) = (config.required_providers(), &command.providers);
    if let Some(stray) = named
        .iter()
        .find(|it| !required.keys().any(|own| own.is_same_provider(it)))
    {
        let error = Diagnostic::error(format!("The configuration does not need {stray}"));
        return Err(error
            .help("`reconcile providers` lists those that it needs.")
            .into());
    }
    required.retain(|own, _| {
        !builtin::provides(own)
            && (named.is_empty() || named.iter().any(|it| it.is_same_provider(own)))
    });
    let own = [target()];
    let platforms = if command.platforms.is_empty() {
        &own[..]
    } else {
        &command.platforms
    };
    let (settings, with_host) = (root.install()?, config.providers_with_host());
    let progress = |name: &str| root.observer().notice(Notice::Downloading(name));
    let lock = async |warnings: &mut _| {
        install::lock_platforms(
            settings,
            (&required, &with_host),
            (platforms, &command.source),
            &progress,
            warnings,
        )
        .await
    };
    root.environment
        .cancellation
        .unless_interrupted(root.reporting_warnings(lock))
        .await
}
