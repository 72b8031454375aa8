//! Choosing a provider's version, and the source to take it from.

use std::cell::RefCell;
use std::path::PathBuf;

use semver::Version;

use super::remote::{Release, Remote};
use super::{Requirement, folders, lock};
use crate::address::ProviderAddr;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::install::http::Http;
use crate::install::settings::{Location, Method};
use crate::platform::packages::Target;

pub struct Sources<'a> {
    pub methods: &'a [Method],
    pub platform: &'a Target,
    pub http: &'a Http<'a>,
    pub warnings: &'a RefCell<Diagnostics>,
    /// The public registry to ask, unless the user chose the provider's host in a `source` or through the lock file.
    pub default_registry: Option<&'static str>,
}

/// A version that some source has.
pub struct Offer<S = Supply> {
    pub address: ProviderAddr,
    pub version: Version,
    /// The source, as messages name it.
    pub place: String,
    pub supply: S,
}

/// A package for the platform that was asked for.
pub enum Supply {
    Disk(PathBuf),
    Mirror(Release),
    Registry(Release),
}

/// A server lists a version without saying which platforms it has.
enum Listed {
    Disk(PathBuf),
    Remote(Remote),
}

impl<S> Offer<S> {
    pub fn name(&self) -> String {
        format!("{} {}", self.address, self.version)
    }
}

impl Sources<'_> {
    /// The locked version, or else the newest that is allowed, from the first source that has it
    /// for the platform.
    pub async fn choose(
        &self,
        wanted: &Requirement<'_>,
        address: &ProviderAddr,
        locked: Option<&Version>,
    ) -> Result<Offer> {
        let (mut allowed, mut seen, mut places) = (Vec::new(), Vec::new(), Vec::new());
        for method in self.methods {
            for address in method.addresses_preferring(address, self.default_registry) {
                places.push(place(&method.location, &address));
                for listed in self.list(&method.location, &address).await? {
                    seen.push(listed.version.clone());
                    if locked.is_none() && wanted.constraints.allows(&listed.version) {
                        allowed.push(listed);
                    } else if locked == Some(&listed.version)
                        && let Some(offer) = self.for_platform(listed).await?
                    {
                        return Ok(offer);
                    }
                }
            }
        }
        let newest = allowed.iter().map(|listed| &listed.version).max();
        let Some(version) = newest.or(locked).filter(|v| seen.contains(v)).cloned() else {
            places.dedup();
            let help = match locked.filter(|_| !seen.is_empty()) {
                Some(_) => format!(
                    "{} asks for this version. Run `reconcile init --upgrade` to choose one again.",
                    lock::FILE
                ),
                None => "Check `source` and `version` in `required_providers`.".into(),
            };
            return Err(wanted.unavailable(locked, &seen, &places).help(help).into());
        };
        for listed in allowed.into_iter().filter(|l| l.version == version) {
            if let Some(offer) = self.for_platform(listed).await? {
                return Ok(offer);
            }
        }
        let summary = format!("{address} {version} has no package for {}", self.platform);
        let help = "Choose a version that was built for this platform.";
        Err(Diagnostic::error(summary).help(help).into())
    }

    async fn list(
        &self,
        location: &Location,
        address: &ProviderAddr,
    ) -> Result<Vec<Offer<Listed>>> {
        let offer = |version, supply| Offer {
            address: address.clone(),
            version,
            place: place(location, address),
            supply,
        };
        let remote = match location {
            Location::Folder(root) => {
                let packages = folders::scan(root, address, self.platform)?.into_iter();
                let on_disk = packages.map(|p| offer(p.version, Listed::Disk(p.path)));
                return Ok(on_disk.collect());
            }
            Location::NetworkMirror(base) => Remote::mirror(base, address),
            Location::Direct => Remote::registry(self.http, address).await?,
            Location::Unsupported(kind) => {
                let error = Diagnostic::error(format!("`{kind}` is not supported"));
                let help = format!("Install {address} with `tofu init`, and it will be reused.");
                return Err(error.help(help).into());
            }
        };
        let listing = remote.versions(self.http).await?;
        for notice in listing.notices {
            let warning = Diagnostic::warning(format!("The registry has a notice on {address}"));
            self.warnings.borrow_mut().push(warning.detail(notice));
        }
        let versions = listing.versions.into_iter();
        let remotes = versions.map(|version| offer(version, Listed::Remote(remote.clone())));
        Ok(remotes.collect())
    }

    async fn for_platform(&self, listed: Offer<Listed>) -> Result<Option<Offer>> {
        let name = listed.name();
        let supply = match listed.supply {
            Listed::Disk(path) => Some(Supply::Disk(path)),
            Listed::Remote(remote) => {
                let release = remote
                    .release(self.http, &listed.version, self.platform, &name)
                    .await?;
                release.map(match remote {
                    Remote::Mirror(_) => Supply::Mirror,
                    Remote::Registry(_) => Supply::Registry,
                })
            }
        };
        Ok(supply.map(|supply| Offer {
            address: listed.address,
            version: listed.version,
            place: listed.place,
            supply,
        }))
    }
}

fn place(location: &Location, address: &ProviderAddr) -> String {
    match location {
        Location::Direct => address.host.to_string(),
        location => location.to_string(),
    }
}
