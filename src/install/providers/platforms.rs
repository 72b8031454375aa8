//! What `providers lock` does: record the checksums of other platforms' packages, and install nothing.

use std::collections::BTreeSet;
use std::path::PathBuf;

use url::Url;

use super::fetch::{Installer, LockMode, Provenance};
use super::{Requirement, Requirements};
use crate::address::ProviderAddr;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::install::settings::{Location, Method};
use crate::install::{Progress, Settings};
use crate::platform::packages::Target;

/// Where the packages come from. As in the other tools, the CLI configuration has no say.
pub enum PackageSource {
    Registry,
    Folder(PathBuf),
    NetworkMirror(Url),
}

pub struct Recorded {
    /// The provider and its version.
    pub name: String,
    pub platform: Target,
    pub provenance: Provenance,
}

/// Leaves the lock file as it was unless every package is found. Versions that are locked stay.
pub async fn lock_platforms(
    settings: &Settings,
    (required, with_host): (&Requirements, &BTreeSet<ProviderAddr>),
    (platforms, source): (&[Target], &PackageSource),
    progress: Progress<'_>,
    warnings: &mut Diagnostics,
) -> Result<Vec<Recorded>> {
    let installer = Installer::new(settings, with_host, LockMode::Extend, progress)?;
    let methods = [Method::unfiltered(match source {
        PackageSource::Registry => Location::Direct,
        PackageSource::Folder(path) => Location::Folder(settings.working_dir.resolve(path)),
        PackageSource::NetworkMirror(url) => Location::NetworkMirror(url.clone()),
    })];
    let (mut lock, mut recorded) = (installer.lock.clone(), Vec::new());
    for address in required.keys() {
        let wanted = Requirement::new(address, required)?;
        for platform in platforms {
            let locked = lock.entry(address).cloned();
            let obtain = async {
                locked
                    .iter()
                    .try_for_each(|it| wanted.check_locked(&it.version))?;
                let address = &locked
                    .as_ref()
                    .map_or(installer.address_to_lock(address), |it| it.address.clone());
                let sources = installer.sources(address, &methods, platform);
                let offer = sources
                    .choose(&wanted, address, locked.as_ref().map(|it| &it.version))
                    .await?;
                Ok((offer.name(), installer.accept(offer, None).await?))
            };
            let (name, obtained) = obtain.await.map_err(|errors| wanted.blame(errors))?;
            let address = locked.map_or(obtained.entry.address.clone(), |it| it.address);
            let entry = lock.0.entry(address).or_insert(obtained.entry.clone());
            entry.hashes.extend(obtained.entry.hashes);
            entry.constraints = wanted.constraints.clone();
            recorded.push(Recorded {
                name,
                platform: platform.clone(),
                provenance: obtained.provenance,
            });
        }
        if let Some(twin) = lock.entry(address).and_then(|it| lock.twin(it)) {
            let warning = Diagnostic::warning(format!(
                "The lock file's entry for {} was left as it is",
                twin.address
            ))
            .detail("The provider is locked for both registries, and each has its own builds.")
            .help("Run `providers lock` with the tool that uses that registry too.");
            warnings.push(warning);
        }
    }
    warnings.extend(installer.warnings.take());
    if lock != installer.lock {
        lock.write(&settings.working_dir)?;
    }
    Ok(recorded)
}
