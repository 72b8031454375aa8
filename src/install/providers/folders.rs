//! Folders of provider packages: mirrors, the peers' cache and `.terraform/providers`.

use std::path::{Path, PathBuf};

use semver::Version;

use crate::address::ProviderAddr;
use crate::diagnostic::Result;
use crate::install::Settings;
use crate::install::constraints::parse_version;
use crate::install::files::children;
use crate::platform::packages::{Target, target};

/// A package for one platform: a folder, or else a zip file.
pub struct Local {
    pub version: Version,
    pub path: PathBuf,
}

/// Where `init` leaves a project's providers.
pub fn installed(settings: &Settings) -> PathBuf {
    settings.data_dir.join("providers")
}

/// Where the unpacked layout has a package.
pub fn unpacked(root: &Path, address: &ProviderAddr, version: &Version) -> PathBuf {
    root.join(format!("{address}/{version}/{}", target()))
}

/// The packages of one provider in either layout, the unpacked ones first.
pub fn scan(root: &Path, address: &ProviderAddr, platform: &Target) -> Result<Vec<Local>> {
    let prefix = format!("terraform-provider-{}_", address.name);
    let suffix = format!("_{platform}.zip");
    let package = |(name, path): (String, PathBuf)| {
        let lower_case = name.to_lowercase();
        let packed = lower_case.strip_prefix(&prefix);
        let (version, path) = match packed.and_then(|name| name.strip_suffix(&suffix)) {
            Some(version) => (version, Some(path).filter(|path| path.is_file())),
            None => (
                &*name,
                Some(path.join(platform.to_string())).filter(|path| path.is_dir()),
            ),
        };
        let (version, path) = (parse_version(version)?, path?);
        Some(Local { version, path })
    };
    let mut entries = children(root)?;
    // A mirror made by hand may spell a name as its publisher does, such as `DataDog`.
    for part in [&address.host, &address.namespace, &address.name] {
        entries.retain(|(name, _)| name.eq_ignore_ascii_case(part));
        let inner = entries.iter().map(|(_, folder)| children(folder));
        entries = inner.collect::<Result<Vec<_>>>()?.concat();
    }
    let mut packages: Vec<_> = entries.into_iter().filter_map(package).collect();
    packages.sort_by_key(|package| package.path.is_file());
    Ok(packages)
}
