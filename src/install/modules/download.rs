//! Brings a module's package onto this machine.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use semver::Version;
use serde::Deserialize;
use url::Url;

use super::git;
use super::source::{RegistryModule, Remote, Subdir};
use crate::diagnostic::{Diagnostic, Result};
use crate::install::Settings;
use crate::install::archive::{self, Format, Limits};
use crate::install::constraints::{Constraints, list_versions, parse_version};
use crate::install::files::{self, cannot};
use crate::install::http::{Http, Reply, Shown, below};
use crate::install::providers::hashes::Hasher;

const MAX_MODULE_PACKAGE: Limits = Limits {
    bytes: 1 << 30,
    entries: 100_000,
};
/// How often one server may name another as the real source.
const MAX_REFERRALS: usize = 10;
/// `None` for those that the peers unpack and we do not.
const EXTENSIONS: [(&str, Option<Format>); 8] = [
    ("zip", Some(Format::Zip)),
    ("tar", Some(Format::Tar)),
    ("tar.gz", Some(Format::TarGz)),
    ("tgz", Some(Format::TarGz)),
    ("tar.bz2", None),
    ("tbz2", None),
    ("tar.xz", None),
    ("txz", None),
];

pub struct Downloader<'a> {
    settings: &'a Settings,
    http: Http<'a>,
}

#[derive(Deserialize)]
struct Listing {
    modules: Vec<ListedModule>,
}

#[derive(Deserialize)]
struct ListedModule {
    versions: Option<Vec<ListedVersion>>,
}

#[derive(Deserialize)]
struct ListedVersion {
    version: String,
}

#[derive(Deserialize)]
struct Referral {
    location: String,
    /// Either value says that `location` is the URL of an archive, and not a module's source.
    use_registry_credentials: Option<bool>,
}

impl<'a> Downloader<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        let http = Http::new(settings);
        Self { settings, http }
    }

    /// The newest version that is allowed, and where the registry says that it is.
    pub async fn resolve(
        &self,
        module: &RegistryModule,
        constraints: &Constraints,
    ) -> Result<(Version, Remote, Subdir)> {
        let host = module.host.as_deref();
        let host = host.unwrap_or(self.settings.default_registry());
        let base = self.http.service(host, "modules.v1").await?;
        let base = below(&base, &module.path.split('/').collect::<Vec<_>>());
        let Some(reply) = self.http.get(&below(&base, &["versions"])).await? else {
            let error = Diagnostic::error(format!("{host} has no module {}", module.path));
            let help = "Check `source`. A local path starts with ./ or ../";
            return Err(error.help(help).into());
        };
        let modules = reply.json::<Listing>()?.modules;
        let listed = modules.into_iter().next().and_then(|first| first.versions);
        let versions: Vec<_> = (listed.into_iter().flatten())
            .filter_map(|listed| parse_version(&listed.version))
            .collect();
        let allowed = versions.iter().filter(|it| constraints.allows(it));
        let version = allowed.max().ok_or_else(|| {
            let there = list_versions(&versions);
            Diagnostic::error(format!("No version of {module} matches \"{constraints}\""))
                .detail(format!("Versions there: {there}."))
                .help("Change `version` in the module block.")
        })?;
        let reply = self
            .http
            .require(&below(&base, &[&version.to_string(), "download"]))
            .await?;
        let (remote, subdir) = referral(&reply)?;
        if let Ok(Referral {
            use_registry_credentials: Some(with_token),
            ..
        }) = reply.json()
        {
            self.http
                .note_package(remote.url.clone(), with_token.then_some(host));
        }
        Ok((version.clone(), remote, subdir))
    }

    /// Makes `to`, in a scratch folder. Returns the folder in it that any referrals name.
    pub async fn fetch(&self, remote: &Remote, to: &Path) -> Result<Subdir> {
        let (mut remote, mut subdir) = (remote.clone(), Subdir::default());
        for _ in 0..MAX_REFERRALS {
            match remote.kind() {
                "git" => git::clone(self.settings, &remote.url, to).await?,
                "file" | "http" | "https" => match Archive::at(&remote.url)? {
                    Some(archive) => self.unpack(&archive, to).await?,
                    None if self.http.is_package(&remote.url) => {
                        self.unpack_unnamed(&remote.url, to).await?
                    }
                    None if remote.url.scheme() == "file" => {
                        files::link(&file_path(&remote.url)?, to)?;
                    }
                    None => {
                        let mut url = remote.url.clone();
                        url.query_pairs_mut().append_pair("terraform-get", "1");
                        let (next, outer) = referral(&self.http.require(&url).await?)?;
                        (remote, subdir) = (next, outer.join(&subdir));
                        continue;
                    }
                },
                kind => return Err(unsupported(&format!("`{kind}` module sources")).into()),
            }
            return Ok(subdir);
        }
        let summary = format!(
            "{} refers to another source too many times",
            Shown(&remote.url)
        );
        Err(Diagnostic::error(summary).into())
    }

    /// For an archive whose URL does not say which kind it is.
    async fn unpack_unnamed(&self, url: &Url, to: &Path) -> Result<()> {
        let file = to.with_extension("archive");
        self.http.download(url, &file).await?;
        let is_zip = fs::File::open(&file).is_ok_and(|it| zip::ZipArchive::new(it).is_ok());
        let format = if is_zip { Format::Zip } else { Format::TarGz };
        archive::unpack(&file, format, to, MAX_MODULE_PACKAGE)
            .map_err(cannot("unpack", Shown(url).to_string().as_ref()))
    }

    async fn unpack(&self, archive: &Archive, to: &Path) -> Result<()> {
        let name = Shown(&archive.url).to_string();
        let file = if archive.url.scheme() == "file" {
            file_path(&archive.url)?
        } else {
            let file = to.with_extension("archive");
            self.http.download(&archive.url, &file).await?;
            file
        };
        if let Some(expected) = &archive.sha256
            && *expected != (Hasher { cache: None }).sha256(&file)?
        {
            let summary = format!("{name} does not have the checksum that its source gives");
            return Err(Diagnostic::error(summary).into());
        }
        archive::unpack(&file, archive.format, to, MAX_MODULE_PACKAGE)
            .map_err(cannot("unpack", name.as_ref()))
    }
}

struct Archive {
    /// Without the parameters that are meant for us.
    url: Url,
    format: Format,
    sha256: Option<String>,
}

impl Archive {
    /// `None` if neither the extension nor an `archive` parameter says that it is one.
    fn at(source: &Url) -> Result<Option<Self>> {
        let parameter = |wanted: &str| {
            let mut pairs = source.query_pairs();
            pairs.find_map(|(name, value)| (name == wanted).then_some(value))
        };
        let named = parameter("archive");
        let known = EXTENSIONS.iter().find(|(extension, _)| match &named {
            Some(named) => named == extension,
            None => source.path().ends_with(&format!(".{extension}")),
        });
        let format = match (known, named.as_deref()) {
            (Some((_, Some(format))), _) => *format,
            (Some(&(name, None)), _) | (None, Some(name)) => {
                return Err(unsupported(&format!("{name:?} archives")).into());
            }
            (None, None) if parameter("checksum").is_some() => {
                return Err(unsupported("Checksums of anything but an archive").into());
            }
            (None, None) => return Ok(None),
        };
        let sha256 = parameter("checksum").map(|checksum| -> Result<String> {
            let sha256 = checksum.strip_prefix("sha256:").map(str::to_lowercase);
            sha256.ok_or_else(|| unsupported("Checksums other than `sha256:`").into())
        });
        // The other parameters keep their exact text, which a presigned URL's signature covers.
        let ours = |pair: &&str| pair.starts_with("archive=") || pair.starts_with("checksum=");
        let pairs = source.query().unwrap_or_default().split('&');
        let query = pairs.filter(|p| !ours(p)).collect::<Vec<_>>().join("&");
        let mut url = source.clone();
        url.set_query(Some(&*query).filter(|query| !query.is_empty()));
        Ok(Some(Self {
            url,
            format,
            sha256: sha256.transpose()?,
        }))
    }
}

/// The source that a reply names: in a header, in JSON, or in a page's `meta` tag.
fn referral(reply: &Reply<Vec<u8>>) -> Result<(Remote, Subdir)> {
    let header = reply.headers.get("x-terraform-get");
    let mut location = (header.and_then(|value| Some(value.to_str().ok()?.to_owned())))
        .or_else(|| Some(reply.json::<Referral>().ok()?.location))
        .or_else(|| meta_tag(&String::from_utf8_lossy(&reply.body)))
        .ok_or_else(|| reply.invalid("It is not an archive, and names no other source."))?;
    if ["/", "./", "../"].iter().any(|s| location.starts_with(s)) {
        location = reply.resolve(&location)?.into();
    }
    let (remote, subdir) = Remote::parse(&location)?;
    if remote.url.scheme() == "file" {
        return Err(reply.invalid("A server may not name a source on this machine."));
    }
    Ok((remote, subdir))
}

fn meta_tag(page: &str) -> Option<String> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            r#"(?i)<meta\s[^>]*name\s*=\s*["']?terraform-get[^>]*>"#,
            r#"(?i)content\s*=\s*["']([^"']*)"#,
        ]
        .map(|pattern| Regex::new(pattern).expect("a valid pattern"))
    });
    let [tag, content] = &*PATTERNS;
    let content = content.captures(tag.find(page)?.as_str())?;
    Some(content.get(1)?.as_str().replace("&amp;", "&"))
}

fn file_path(url: &Url) -> Result<PathBuf> {
    let invalid = |()| Diagnostic::error(format!("{} is not a path", Shown(url))).into();
    url.to_file_path().map_err(invalid)
}

fn unsupported(what: &str) -> Diagnostic {
    Diagnostic::error(format!("{what} are not supported"))
        .help("Install this module with `tofu init` or `terraform init`, and it will be reused.")
}

/// Copies a package that another call has just fetched. Its history is left behind.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    let entries = walkdir::WalkDir::new(from).into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != ".git") {
        let entry = entry.map_err(cannot("read", from))?;
        let source = entry.path();
        let target = to.join(source.strip_prefix(from).unwrap_or(source));
        let copied = if entry.file_type().is_dir() {
            fs::create_dir(&target)
        } else if entry.path_is_symlink() {
            fs::read_link(source)
                .and_then(|link| crate::platform::packages::symlink(&link, &target))
        } else {
            fs::copy(source, &target).map(drop)
        };
        copied.map_err(cannot("copy", source))?;
    }
    Ok(())
}
