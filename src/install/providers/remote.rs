//! The two protocols that serve providers: a registry's, and a network mirror's.

use std::collections::{BTreeMap, BTreeSet};

use semver::Version;
use serde::Deserialize;
use serde::de::IgnoredAny;
use url::Url;

use super::hashes::{is_sha256, zh};
use super::signature::{self, Signer};
use crate::address::ProviderAddr;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::install::constraints::parse_version;
use crate::install::http::{Http, below};
use crate::platform::packages::Target;

/// One provider at one server.
#[derive(Clone)]
pub enum Remote {
    Registry(Url),
    Mirror(Url),
}

#[derive(Default)]
pub struct Listing {
    pub versions: Vec<Version>,
    /// What a registry wants users to know, such as that the provider has moved.
    pub notices: Vec<String>,
}

/// A zip to download, and what the server says about it.
pub struct Release {
    pub url: Url,
    /// The package must have one of these, if there are any.
    pub hashes: BTreeSet<String>,
    /// A registry's hashes for every platform, with which the lock file serves colleagues too.
    pub all_platforms: BTreeSet<String>,
    /// Who signed them.
    pub signer: Option<Signer>,
}

#[derive(Deserialize)]
struct RegistryVersions {
    versions: Option<Vec<RegistryVersion>>,
    warnings: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct RegistryVersion {
    version: String,
    protocols: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct RegistryPackage {
    filename: String,
    download_url: String,
    shasum: String,
    shasums_url: String,
    #[serde(default)]
    shasums_signature_url: String,
    signing_keys: Option<SigningKeys>,
}

#[derive(Deserialize)]
struct SigningKeys {
    gpg_public_keys: Option<Vec<SigningKey>>,
}

#[derive(Deserialize)]
struct SigningKey {
    ascii_armor: String,
}

#[derive(Deserialize)]
struct MirrorVersions {
    versions: Option<BTreeMap<String, IgnoredAny>>,
}

#[derive(Deserialize)]
struct MirrorVersion {
    archives: BTreeMap<String, MirrorArchive>,
}

#[derive(Deserialize)]
struct MirrorArchive {
    url: String,
    hashes: Option<BTreeSet<String>>,
}

impl Remote {
    pub async fn registry(http: &Http<'_>, address: &ProviderAddr) -> Result<Self> {
        let base = http.service(&address.host, "providers.v1").await?;
        let url = below(&base, &[&address.namespace, &address.name]);
        Ok(Self::Registry(url))
    }

    pub fn mirror(base: &Url, address: &ProviderAddr) -> Self {
        let path = [&*address.host, &address.namespace, &address.name];
        Self::Mirror(below(base, &path))
    }

    /// Empty if the server does not know the provider.
    pub async fn versions(&self, http: &Http<'_>) -> Result<Listing> {
        let url = match self {
            Self::Registry(base) => below(base, &["versions"]),
            Self::Mirror(base) => below(base, &["index.json"]),
        };
        let Some(reply) = http.get(&url).await? else {
            return Ok(Listing::default());
        };
        let (names, notices): (Vec<String>, _) = match self {
            Self::Mirror(_) => {
                let listed = reply.json::<MirrorVersions>()?.versions;
                (listed.unwrap_or_default().into_keys().collect(), None)
            }
            Self::Registry(_) => {
                let RegistryVersions { versions, warnings } = reply.json()?;
                let usable = versions
                    .into_iter()
                    .flatten()
                    .filter(RegistryVersion::is_usable);
                (usable.map(|listed| listed.version).collect(), warnings)
            }
        };
        Ok(Listing {
            versions: names.iter().filter_map(|n| parse_version(n)).collect(),
            notices: notices.unwrap_or_default(),
        })
    }

    /// `None` if there is no package for the platform. `name` is what messages call the release.
    pub async fn release(
        &self,
        http: &Http<'_>,
        version: &Version,
        platform: &Target,
        name: &str,
    ) -> Result<Option<Release>> {
        match self {
            Self::Registry(base) => registry_release(http, base, version, platform, name).await,
            Self::Mirror(base) => mirror_release(http, base, version, platform).await,
        }
    }
}

impl RegistryVersion {
    fn is_usable(&self) -> bool {
        let spoken = |protocol: &String| matches!(protocol.split('.').next(), Some("5" | "6"));
        let protocols = self.protocols.as_deref().unwrap_or_default();
        protocols.is_empty() || protocols.iter().any(spoken)
    }
}

async fn mirror_release(
    http: &Http<'_>,
    base: &Url,
    version: &Version,
    platform: &Target,
) -> Result<Option<Release>> {
    let url = below(base, &[&format!("{version}.json")]);
    let reply = http.require(&url).await?;
    let mut archives = reply.json::<MirrorVersion>()?.archives;
    let Some(archive) = archives.remove(&platform.to_string()) else {
        return Ok(None);
    };
    Ok(Some(Release {
        url: reply.resolve(&archive.url)?,
        hashes: archive.hashes.unwrap_or_default(),
        all_platforms: BTreeSet::new(),
        signer: None,
    }))
}

async fn registry_release(
    http: &Http<'_>,
    base: &Url,
    version: &Version,
    platform: &Target,
    name: &str,
) -> Result<Option<Release>> {
    let url = below(
        base,
        &[
            &version.to_string(),
            "download",
            &platform.os,
            &platform.arch,
        ],
    );
    let Some(reply) = http.get(&url).await? else {
        return Ok(None);
    };
    let package: RegistryPackage = reply.json()?;
    let untrusted = |reason: &str| -> Diagnostics {
        let error = Diagnostic::error(format!("Cannot verify {name}")).detail(reason);
        let help = "Nothing was installed. Tell the provider's publisher.";
        error.help(help).into()
    };

    let sums = http.require(&reply.resolve(&package.shasums_url)?).await?;
    let listed = checksums(&sums.body);
    let shasum = package.shasum.to_lowercase();
    if listed.get(&package.filename) != Some(&shasum) {
        return Err(untrusted(
            "The release's list of checksums disagrees with the registry.",
        ));
    }
    let keys = package.signing_keys.and_then(|keys| keys.gpg_public_keys);
    let keys: Vec<&str> = keys.iter().flatten().map(|key| &*key.ascii_armor).collect();
    let mut signer = None;
    if !keys.is_empty() {
        let url = reply.resolve(&package.shasums_signature_url)?;
        let signature = http.require(&url).await?;
        signer = Some(signature::verify(&sums.body, &signature.body, &keys).map_err(untrusted)?);
    }
    Ok(Some(Release {
        url: reply.resolve(&package.download_url)?,
        hashes: [zh(&shasum)].into(),
        all_platforms: listed.values().map(|sum| zh(sum)).collect(),
        signer,
    }))
}

/// The output of `sha256sum`, by file name.
fn checksums(document: &[u8]) -> BTreeMap<String, String> {
    let entry = |line: &str| {
        let (sum, file) = line.split_once(' ')?;
        let file = file.trim().trim_start_matches('*');
        is_sha256(sum).then(|| (file.to_owned(), sum.to_lowercase()))
    };
    let document = String::from_utf8_lossy(document);
    document.lines().filter_map(entry).collect()
}
