//! The shared cache of unpacked providers.
//!
//! A package is filed under the hash of its zip, and arrives there by a single rename. So runs
//! need no lock: whoever comes second finds the same content already in place.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::hashes::{Hasher, is_sha256, zh};
use crate::address::ProviderAddr;
use crate::diagnostic::Result;
use crate::install::Settings;
use crate::install::archive::{self, Format, Limits};
use crate::install::files::{self, cannot};
use crate::platform::packages as os;

const MAX_PROVIDER_PACKAGE: Limits = Limits {
    bytes: 8 << 30,
    entries: 10_000,
};
/// In each entry: the package, and the `h1:` that it had when it was unpacked.
const FILES: &str = "files";
const RECEIPT: &str = "h1";

pub struct Store<'a> {
    root: PathBuf,
    pub hasher: Hasher<'a>,
}

/// A package's folder, and every hash that is known to describe it.
pub struct Unpacked {
    pub folder: PathBuf,
    pub hashes: BTreeSet<String>,
}

impl<'a> Store<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        // Pipelines keep the peers' cache between runs, so ours goes inside it if there is one.
        let base = match (&settings.plugin_cache, &settings.cache_dir) {
            (None, Some(cache)) => cache.clone(),
            (Some(cache), _) => cache.join(".reconcile"),
            (None, None) => settings.data_dir.join(".reconcile"),
        };
        let cache = settings.cache_dir.as_deref();
        Self {
            root: base.join("providers-v1"),
            hasher: Hasher { cache },
        }
    }

    pub fn staging(&self) -> Result<TempDir> {
        files::staging(&self.root)
    }

    /// The package that came from the zip with this hash, unless it has changed since.
    pub fn get(&self, sha256: &str) -> Option<Unpacked> {
        let entry = Some(self.root.join(sha256)).filter(|_| is_sha256(sha256))?;
        let receipt = fs::read_to_string(entry.join(RECEIPT)).ok()?;
        let folder = entry.join(FILES);
        let h1 = self.hasher.h1(&folder).ok().filter(|h1| *h1 == receipt)?;
        let hashes = [h1, zh(sha256)].into();
        Some(Unpacked { folder, hashes })
    }

    /// A package on disk: a folder as it is, or a zip by way of the cache.
    pub fn open(&self, address: &ProviderAddr, path: &Path) -> Result<Unpacked> {
        if path.is_file() {
            return self.add(address, path, &self.hasher.sha256(path)?);
        }
        if let Some(cached) = self.behind_link(path) {
            return Ok(cached);
        }
        let (folder, hashes) = (path.to_owned(), [self.hasher.h1(path)?].into());
        Ok(Unpacked { folder, hashes })
    }

    /// A lock file from another platform has only a `zh:` for ours, which only the cache can tell.
    fn behind_link(&self, link: &Path) -> Option<Unpacked> {
        let folder = link.canonicalize().ok()?;
        let cached = self.get(folder.parent()?.file_name()?.to_str()?)?;
        (cached.folder.canonicalize().ok()? == folder).then_some(cached)
    }

    pub fn add(&self, address: &ProviderAddr, zip: &Path, sha256: &str) -> Result<Unpacked> {
        if let Some(cached) = self.get(sha256) {
            return Ok(cached);
        }
        let staging = self.staging()?;
        let staged = staging.path().join("entry");
        let folder = staged.join(FILES);
        fs::create_dir(&staged).map_err(cannot("create", &staged))?;
        let name = address.to_string();
        archive::unpack(zip, Format::Zip, &folder, MAX_PROVIDER_PACKAGE)
            .map_err(cannot("unpack", Path::new(&name)))?;
        let executable = super::executable(address, &folder)?;
        os::make_executable(&executable).map_err(cannot("write", &executable))?;
        let h1 = self.hasher.h1(&folder)?;
        files::write(&staged.join(RECEIPT), &h1)?;

        let entry = self.root.join(sha256);
        if fs::rename(&staged, &entry).is_err() && self.get(sha256).is_none() {
            // What is there is damaged. Another run may be replacing it too, and may win.
            let _ = fs::rename(&entry, staging.path().join("damaged"));
            if let Err(error) = fs::rename(&staged, &entry) {
                return self
                    .get(sha256)
                    .ok_or_else(|| cannot("write", &entry)(error));
            }
        }
        let (folder, hashes) = (entry.join(FILES), [h1, zh(sha256)].into());
        Ok(Unpacked { folder, hashes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_an_entry_of_the_first_format() {
        let formats = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/formats");
        let settings = Settings {
            cache_dir: Some(formats),
            ..Settings::default()
        };
        let sha256 = "0".repeat(64);
        let package = Store::new(&settings).get(&sha256).unwrap();
        assert!(package.hashes.contains(&zh(&sha256)));
        assert!(package.folder.join("terraform-provider-x").is_file());
    }
}
