//! Finds providers on this machine, for every command but `init`.

use std::collections::BTreeMap;
use std::path::Path;

use super::folders::{self, Local};
use super::lock::{self, Entry, Lock};
use super::store::Store;
use super::{Package, Requirement, Requirements};
use crate::address::ProviderAddr;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::install::Settings;
use crate::install::settings::{Location, Method};
use crate::platform::packages::target;

const RUN_INIT: &str = "Run `reconcile init` to install it.";

/// Uses no network and changes nothing in the project. Where there is a lock file, it decides.
pub fn find_providers(
    settings: &Settings,
    required: &Requirements,
) -> Result<BTreeMap<ProviderAddr, Package>> {
    let finder = Finder {
        settings,
        store: Store::new(settings),
        lock: Lock::read(&settings.working_dir)?,
    };
    let (mut packages, mut errors) = (BTreeMap::new(), Diagnostics::default());
    for address in required.keys() {
        let found = Requirement::new(address, required)
            .and_then(|wanted| finder.find(&wanted).map_err(|error| wanted.blame(error)));
        if let Some(package) = errors.absorb(found) {
            packages.insert(address.clone(), package);
        }
    }
    errors.or(packages)
}

/// The version of each provider in the lock file, if there is one.
pub fn locked_versions(settings: &Settings) -> Result<BTreeMap<ProviderAddr, String>> {
    let entries = Lock::read(&settings.working_dir)?
        .unwrap_or_default()
        .0
        .into_iter();
    Ok(entries
        .map(|(address, entry)| (address, entry.version.to_string()))
        .collect())
}

struct Finder<'a> {
    settings: &'a Settings,
    store: Store<'a>,
    lock: Option<Lock>,
}

impl Finder<'_> {
    fn find(&self, wanted: &Requirement) -> Result<Package> {
        if let Some(folder) = self.settings.dev_override(wanted.address) {
            return Package::overridden(wanted.address, folder);
        }
        let entry = self.locked(wanted)?;
        let mut search = Search {
            address: entry.map_or(wanted.address, |entry| &entry.address),
            places: Vec::new(),
        };
        let installed = search.through(&[Method::folder(folders::installed(self.settings))])?;
        let mirrored = search.through(&self.settings.methods)?;
        let found = match entry {
            Some(entry) => self.matching(wanted, entry, installed.iter().chain(&mirrored))?,
            None => newest(wanted, &installed)
                .or_else(|| newest(wanted, &mirrored))
                .map(|local| self.unchecked(wanted, local))
                .transpose()?,
        };
        found.ok_or_else(|| {
            let seen: Vec<_> = (installed.into_iter().chain(mirrored))
                .map(|local| local.version)
                .collect();
            let locked = entry.map(|entry| &entry.version);
            let error = wanted.unavailable(locked, &seen, &search.places);
            error.help(RUN_INIT).into()
        })
    }

    fn locked(&self, wanted: &Requirement) -> Result<Option<&Entry>> {
        let Some(lock) = &self.lock else {
            return Ok(None);
        };
        let entry = lock.entry(wanted.address).ok_or_else(|| {
            let summary = format!("Provider {} is not in {}", wanted.address, lock::FILE);
            Diagnostic::error(summary).help(RUN_INIT)
        })?;
        wanted.check_locked(&entry.version)?;
        Ok(Some(entry))
    }

    /// The first package that is the locked one.
    fn matching<'l>(
        &self,
        wanted: &Requirement,
        entry: &Entry,
        packages: impl Iterator<Item = &'l Local>,
    ) -> Result<Option<Package>> {
        let mut refused: Option<&Path> = None;
        for local in packages.filter(|local| local.version == entry.version) {
            let package = self.store.open(wanted.address, &local.path)?;
            let lock = self.lock.as_ref();
            if lock.is_some_and(|lock| lock.accepting(entry, &package.hashes).is_some()) {
                let version = entry.version.clone();
                return Package::in_folder(wanted.address, version, &package.folder).map(Some);
            }
            refused.get_or_insert(&local.path);
        }
        match refused {
            Some(path) => Err(entry.mismatch(path.display()).help(RUN_INIT).into()),
            None => Ok(None),
        }
    }

    /// With nothing to compare a hash to, a folder need not be read at all.
    fn unchecked(&self, wanted: &Requirement, local: &Local) -> Result<Package> {
        let folder = if local.path.is_dir() {
            local.path.clone()
        } else {
            self.store.open(wanted.address, &local.path)?.folder
        };
        Package::in_folder(wanted.address, local.version.clone(), &folder)
    }
}

/// Keeps a list of the places that it has looked in.
struct Search<'a> {
    address: &'a ProviderAddr,
    places: Vec<String>,
}

impl Search<'_> {
    fn through(&mut self, methods: &[Method]) -> Result<Vec<Local>> {
        let mut packages = Vec::new();
        for method in methods {
            let Location::Folder(root) = &method.location else {
                continue;
            };
            let addresses = method.addresses(self.address);
            if !addresses.is_empty() {
                self.places.push(method.location.to_string());
            }
            for address in &addresses {
                packages.extend(folders::scan(root, address, &target())?);
            }
        }
        Ok(packages)
    }
}

/// Among packages of the same version, the first.
fn newest<'l>(wanted: &Requirement, packages: &'l [Local]) -> Option<&'l Local> {
    let allowed = |local: &&Local| wanted.constraints.allows(&local.version);
    let packages = packages.iter().rev().filter(allowed);
    packages.max_by_key(|local| &local.version)
}
