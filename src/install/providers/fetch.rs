//! What `init` does for providers: choose, download, verify, link and lock.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::PathBuf;

use futures::{StreamExt, stream};

use super::hashes::zh;
use super::lock::{self, Entry, Lock};
use super::offers::{Offer, Sources, Supply};
use super::remote::Release;
use super::signature::Signer;
use super::store::{Store, Unpacked};
use super::{Package, Requirement, Requirements, folders};
use crate::address::ProviderAddr;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::install::http::{Http, Shown};
use crate::install::settings::Method;
use crate::install::{Progress, Settings, files};
use crate::platform::packages::{Target, target};

const CONCURRENT_DOWNLOADS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockMode {
    /// Keep the locked versions, and lock what is new.
    Extend,
    /// Choose every version again.
    Upgrade,
    /// Install exactly what is locked, and leave the file alone.
    ReadOnly,
}

pub struct Installation {
    pub providers: Vec<Installed>,
    pub lock_changed: bool,
}

pub struct Installed {
    pub package: Package,
    pub provenance: Provenance,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Provenance {
    Overridden,
    /// Already on this machine, with a checksum that the lock file has.
    Reused,
    /// From a mirror, which has no signatures.
    Mirror(String),
    Signed {
        key_id: String,
    },
    /// From a registry that lists no key for it.
    Unsigned,
}

/// Leaves the lock file as it was unless every provider is installed. `with_host` has the providers
/// whose `source` names a host.
pub async fn install_providers(
    settings: &Settings,
    required: &Requirements,
    with_host: &BTreeSet<ProviderAddr>,
    mode: LockMode,
    progress: Progress<'_>,
    warnings: &mut Diagnostics,
) -> Result<Installation> {
    let installer = Installer::new(settings, with_host, mode, progress)?;
    let install = async |address| {
        let wanted = Requirement::new(address, required)?;
        let result = installer.install(&wanted).await;
        result.map_err(|errors| wanted.blame(errors))
    };
    let results = stream::iter(required.keys()).map(install);
    let results: Vec<_> = results.buffered(CONCURRENT_DOWNLOADS).collect().await;
    warnings.extend(installer.warnings.take());

    let (mut providers, mut lock) = (Vec::new(), Lock::default());
    let mut errors = Diagnostics::default();
    for (installed, entry) in results.into_iter().filter_map(|r| errors.absorb(r)) {
        providers.push(installed);
        if let Some(entry) = entry {
            if let Some(twin) = installer.lock.twin(&entry) {
                lock.0.entry(twin.address.clone()).or_insert(twin.clone());
            }
            lock.0.insert(entry.address.clone(), entry);
        }
    }
    errors.or(())?;
    let lock_changed = mode != LockMode::ReadOnly && lock != installer.lock;
    if lock_changed {
        lock.write(&settings.working_dir)?;
    }
    Ok(Installation {
        providers,
        lock_changed,
    })
}

pub(super) struct Installer<'a> {
    settings: &'a Settings,
    with_host: &'a BTreeSet<ProviderAddr>,
    mode: LockMode,
    progress: Progress<'a>,
    http: Http<'a>,
    store: Store<'a>,
    pub lock: Lock,
    pub warnings: RefCell<Diagnostics>,
}

/// A verified package, and the lock entry that describes it.
pub(super) struct Obtained {
    folder: PathBuf,
    pub entry: Entry,
    pub provenance: Provenance,
}

impl<'a> Installer<'a> {
    pub fn new(
        settings: &'a Settings,
        with_host: &'a BTreeSet<ProviderAddr>,
        mode: LockMode,
        progress: Progress<'a>,
    ) -> Result<Self> {
        Ok(Self {
            settings,
            with_host,
            mode,
            progress,
            http: Http::new(settings),
            store: Store::new(settings),
            lock: Lock::read(&settings.working_dir)?.unwrap_or_default(),
            warnings: RefCell::default(),
        })
    }

    /// A provider that is new to the lock file goes under the same public registry as the others there.
    pub fn address_to_lock(&self, address: &ProviderAddr) -> ProviderAddr {
        let is_like_others = |twin: &ProviderAddr| Some(&*twin.host) == self.lock.public_registry();
        let twin = address
            .twin()
            .filter(|twin| is_like_others(twin) && !self.with_host.contains(address));
        let locked = self.lock.entry(address).map(|entry| entry.address.clone());
        locked.or(twin).unwrap_or(address.clone())
    }

    pub fn sources<'s>(
        &'s self,
        address: &ProviderAddr,
        methods: &'s [Method],
        platform: &'s Target,
    ) -> Sources<'s> {
        let host_is_chosen = self.lock.entry(address).is_some() || self.with_host.contains(address);
        let registry = self
            .lock
            .public_registry()
            .unwrap_or(self.settings.default_registry());
        Sources {
            methods,
            platform,
            http: &self.http,
            warnings: &self.warnings,
            default_registry: (!host_is_chosen).then_some(registry),
        }
    }

    async fn install(&self, wanted: &Requirement<'_>) -> Result<(Installed, Option<Entry>)> {
        let previous = self.lock.entry(wanted.address);
        if let Some(folder) = self.settings.dev_override(wanted.address) {
            let installed = Installed {
                package: Package::overridden(wanted.address, folder)?,
                provenance: Provenance::Overridden,
            };
            return Ok((installed, previous.cloned()));
        }
        let Obtained {
            folder,
            mut entry,
            provenance,
        } = self.obtain(wanted, previous).await?;
        let package = Package::in_folder(wanted.address, entry.version.clone(), &folder)?;
        let installed = folders::installed(self.settings);
        let link = folders::unpacked(&installed, &entry.address, &entry.version);
        files::link(&folder, &link)?;
        entry.constraints = wanted.constraints.clone();
        let installed = Installed {
            package,
            provenance,
        };
        Ok((installed, Some(entry)))
    }

    async fn obtain(&self, wanted: &Requirement<'_>, previous: Option<&Entry>) -> Result<Obtained> {
        let address = &self.address_to_lock(wanted.address);
        let platform = target();
        let sources = self.sources(address, &self.settings.methods, &platform);
        let (offer, locked) = match (previous, self.mode) {
            (None, LockMode::ReadOnly) => {
                let summary = format!("Provider {address} is not in {}", lock::FILE);
                let help = "Run `reconcile init` without `--lockfile=readonly` to add it.";
                return Err(Diagnostic::error(summary).help(help).into());
            }
            (Some(entry), LockMode::Extend | LockMode::ReadOnly) => {
                wanted.check_locked(&entry.version)?;
                if let Some(reused) = self.reuse(entry) {
                    return Ok(reused);
                }
                let offer = sources
                    .choose(wanted, address, Some(&entry.version))
                    .await?;
                (offer, previous)
            }
            _ => {
                let offer = sources.choose(wanted, address, None).await?;
                let locked = previous.filter(|entry| entry.version == offer.version);
                if let Some(reused) = locked.and_then(|entry| self.reuse(entry)) {
                    return Ok(reused);
                }
                (offer, locked)
            }
        };
        self.accept(offer, locked).await
    }

    /// The locked package, if the project or the peers' cache has it intact.
    fn reuse(&self, entry: &Entry) -> Option<Obtained> {
        let installed = folders::installed(self.settings);
        let mut packages = ([&installed].into_iter().chain(&self.settings.plugin_cache))
            .map(|root| folders::unpacked(root, &entry.address, &entry.version))
            .filter_map(|folder| self.store.open(&entry.address, &folder).ok());
        let package = packages.find(|package| !package.hashes.is_disjoint(&entry.hashes))?;
        Some(Obtained::new(package, entry.clone(), Provenance::Reused))
    }

    pub async fn accept(&self, offer: Offer, locked: Option<&Entry>) -> Result<Obtained> {
        let unlocked = Entry {
            address: offer.address.clone(),
            version: offer.version.clone(),
            constraints: Default::default(),
            hashes: BTreeSet::new(),
        };
        let (entry, name) = (locked.unwrap_or(&unlocked), offer.name());
        let mut provenance = Provenance::Mirror(offer.place.clone());
        let mut all_platforms = BTreeSet::new();
        let package = match offer.supply {
            Supply::Disk(path) => self.store.open(&offer.address, &path)?,
            Supply::Mirror(release) => self.download(&offer.address, &release, &name).await?,
            Supply::Registry(release) => {
                provenance = self.vouch(&offer.address, &release, entry, &name)?;
                let package = self.download(&offer.address, &release, &name).await?;
                // What nobody signed may start a lock entry, but never add to one.
                if release.signer.is_some() || entry.hashes.is_empty() {
                    all_platforms = release.all_platforms;
                }
                package
            }
        };
        let Some(mut entry) = self.lock.accepting(entry, &package.hashes).cloned() else {
            let help = format!(
                "If you trust this package, remove the provider from {} and run `reconcile init`.",
                lock::FILE
            );
            return Err(entry.mismatch(&offer.place).help(help).into());
        };
        entry.hashes.extend(all_platforms);
        Ok(Obtained::new(package, entry, provenance))
    }

    /// Decides whether a registry's package has enough to show for itself.
    fn vouch(
        &self,
        address: &ProviderAddr,
        release: &Release,
        entry: &Entry,
        name: &str,
    ) -> Result<Provenance> {
        let warn = |warning| self.warnings.borrow_mut().push(warning);
        if let Some(Signer { key_id, expired }) = &release.signer {
            if *expired {
                let summary = format!("{name} was signed after its key {key_id} had expired");
                warn(Diagnostic::warning(summary));
            }
            let key_id = key_id.clone();
            return Ok(Provenance::Signed { key_id });
        }
        if entry.hashes.is_empty() {
            let summary = format!("{name} is not signed");
            let detail = "The registry lists no key for it.";
            if !self.settings.allows_unsigned(&address.host) {
                let help = format!(
                    "If you trust it, record its checksum in {}, or install it from a mirror.",
                    lock::FILE
                );
                return Err(Diagnostic::error(summary).detail(detail).help(help).into());
            }
            warn(Diagnostic::warning(summary).detail(detail));
        }
        Ok(Provenance::Unsigned)
    }

    async fn download(
        &self,
        address: &ProviderAddr,
        release: &Release,
        name: &str,
    ) -> Result<Unpacked> {
        let mut zips = release.hashes.iter().filter_map(|h| h.strip_prefix("zh:"));
        if let Some(cached) = zips.find_map(|sha256| self.store.get(sha256)) {
            return Ok(cached);
        }
        (self.progress)(name);
        let staging = self.store.staging()?;
        let zip = staging.path().join("package.zip");
        self.http.download(&release.url, &zip).await?;
        let sha256 = self.store.hasher.sha256(&zip)?;
        let tampered = || {
            let url = Shown(&release.url);
            Diagnostic::error(format!("{name} does not have its published checksum"))
                .detail(format!(
                    "The file at {url} is damaged or has been tampered with."
                ))
                .help("Nothing was installed. Try again, then tell whoever runs the server.")
        };
        // Only an `h1:` is reason to open a zip that nothing has vouched for yet.
        let by_files = release.hashes.iter().any(|hash| hash.starts_with("h1:"));
        let vouched = release.hashes.is_empty() || release.hashes.contains(&zh(&sha256));
        if !vouched && !by_files {
            return Err(tampered().into());
        }
        let package = self.store.add(address, &zip, &sha256)?;
        if !vouched && release.hashes.is_disjoint(&package.hashes) {
            return Err(tampered().into());
        }
        Ok(package)
    }
}

impl Obtained {
    /// The peers check an installed package by its `h1:` alone, so that is always recorded.
    fn new(package: Unpacked, mut entry: Entry, provenance: Provenance) -> Self {
        let hashes = package.hashes.into_iter();
        (entry.hashes).extend(hashes.filter(|hash| hash.starts_with("h1:")));
        Self {
            folder: package.folder,
            entry,
            provenance,
        }
    }
}
