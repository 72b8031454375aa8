//! The entries of a `provider_installation` block.

use std::fmt;
use std::path::PathBuf;

use url::Url;

use crate::address::ProviderAddr;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::install::files::children;
use crate::install::http::Shown;
use crate::install::literal::Item;
use crate::platform::WorkingDir;

/// Those of all methods. The last three are OpenTofu's, and leaving them unheeded is safe.
const ARGUMENTS: [&str; 7] = [
    "include",
    "exclude",
    "path",
    "url",
    "repository_template",
    "download_retry_count",
    "trust_all_hashes",
];

pub struct Method {
    pub location: Location,
    /// Empty includes everything.
    include: Vec<Pattern>,
    exclude: Vec<Pattern>,
}

pub enum Location {
    Folder(PathBuf),
    NetworkMirror(Url),
    /// The registry at the provider's own host.
    Direct,
    /// A kind that only a peer knows. It is an error once a provider has to come from it.
    Unsupported(String),
}

/// An address in which any part may be `*`.
struct Pattern(ProviderAddr);

impl Method {
    pub fn folder(path: PathBuf) -> Self {
        Self::unfiltered(Location::Folder(path))
    }

    pub fn unfiltered(location: Location) -> Self {
        Self {
            location,
            include: Vec::new(),
            exclude: Vec::new(),
        }
    }

    /// What applies without the block: the mirrors, and a registry for what none of them has.
    pub fn implied(mirrors: Vec<PathBuf>) -> Result<Vec<Self>> {
        let mut methods = Vec::new();
        let mut direct = Self::unfiltered(Location::Direct);
        for mirror in mirrors.into_iter().filter(|mirror| mirror.is_dir()) {
            for (host, folder) in children(&mirror)? {
                for (namespace, folder) in children(&folder)? {
                    for (name, _) in children(&folder)? {
                        let address = ProviderAddr::new(&host, &namespace, &name);
                        direct.exclude.push(Pattern(address));
                    }
                }
            }
            methods.push(Self::folder(mirror));
        }
        methods.push(direct);
        Ok(methods)
    }

    pub fn parse(block: &Item, dir: &WorkingDir, warnings: &mut Diagnostics) -> Result<Self> {
        // The peers pass over these, but a misspelt `exclude` sends private names to a registry.
        for item in block.items()? {
            if !ARGUMENTS.contains(&&*item.key) {
                let warning = Diagnostic::warning(format!("Unknown argument `{}`", item.key));
                warnings.push(warning.at(&item.span).suggest(&item.key, ARGUMENTS));
            }
        }
        let location = match block.key.as_str() {
            "direct" => Location::Direct,
            "filesystem_mirror" => Location::Folder(dir.resolve(block.require("path")?.text()?)),
            "network_mirror" => {
                let item = block.require("url")?;
                match Url::parse(item.text()?) {
                    Ok(url) if url.scheme() == "https" => Location::NetworkMirror(url),
                    _ => return Err(item.error("A network mirror needs an https URL").into()),
                }
            }
            "oci_mirror" => Location::Unsupported(block.key.clone()),
            other => {
                let error = block.error(format!("Unknown installation method `{other}`"));
                let known = ["direct", "filesystem_mirror", "network_mirror"];
                return Err(error.suggest(other, known).into());
            }
        };
        Ok(Self {
            location,
            include: patterns(block, "include")?,
            exclude: patterns(block, "exclude")?,
        })
    }

    /// As [`Self::addresses`], but a public provider is downloaded from `registry` if that is given
    /// and allowed.
    pub fn addresses_preferring(
        &self,
        address: &ProviderAddr,
        registry: Option<&str>,
    ) -> Vec<ProviderAddr> {
        let is_direct = matches!(self.location, Location::Direct);
        let twin = address
            .twin()
            .filter(|twin| is_direct && Some(&*twin.host) == registry);
        self.addresses(twin.as_ref().unwrap_or(address))
    }

    /// The addresses under which to ask this method for a provider, best first.
    /// Excluding a provider under one public host excludes it under the other.
    pub fn addresses(&self, address: &ProviderAddr) -> Vec<ProviderAddr> {
        let mut addresses = vec![address.clone()];
        addresses.extend(address.twin());
        let any = |patterns: &[Pattern], address: &ProviderAddr| {
            patterns.iter().any(|pattern| pattern.matches(address))
        };
        if addresses.iter().any(|address| any(&self.exclude, address)) {
            return Vec::new();
        }
        addresses.retain(|address| self.include.is_empty() || any(&self.include, address));
        if matches!(self.location, Location::Direct) {
            // The two public registries are run by different people: never fall back on the other.
            addresses.truncate(1);
        }
        addresses
    }
}

fn patterns(block: &Item, key: &str) -> Result<Vec<Pattern>> {
    let Some(item) = block.get(key)? else {
        return Ok(Vec::new());
    };
    let mut patterns = Vec::new();
    for text in item.texts()? {
        match text.split('/').collect::<Vec<_>>()[..] {
            [host, namespace, name] => {
                patterns.push(Pattern(ProviderAddr::new(host, namespace, name)));
            }
            [namespace, name] => {
                let address = ProviderAddr::public(namespace, name);
                patterns.extend(address.twin().into_iter().chain([address]).map(Pattern));
            }
            _ => {
                let error = item.error(format!("Invalid provider pattern {text:?}"));
                let help = "Write \"host/namespace/name\" or \"namespace/name\", with * for any.";
                return Err(error.help(help).into());
            }
        }
    }
    Ok(patterns)
}

impl Pattern {
    fn matches(&self, address: &ProviderAddr) -> bool {
        let part = |pattern: &str, part: &str| pattern == "*" || pattern == part;
        part(&self.0.host, &address.host)
            && part(&self.0.namespace, &address.namespace)
            && part(&self.0.name, &address.name)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder(path) => path.display().fmt(f),
            Self::NetworkMirror(url) => Shown(url).fmt(f),
            Self::Direct => f.write_str("its registry"),
            Self::Unsupported(kind) => f.write_str(kind),
        }
    }
}
