//! The `source` of a module call, in the normal form that the peers record.

use std::fmt;
use std::path::{Path, PathBuf};

use url::Url;

use crate::address::{OPENTOFU_REGISTRY, TERRAFORM_REGISTRY};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::install::files::clean;
use crate::install::http::Shown;
use crate::install::settings::host_key;

/// Hosts whose `host/owner/repository` means a git repository, not a registry's module.
const GIT_HOSTS: [&str; 2] = ["github.com", "bitbucket.org"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A path from the calling module.
    Local(PathBuf),
    /// A package to fetch, and the module's folder in it.
    Packaged(Package, Subdir),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Package {
    Registry(RegistryModule),
    Remote(Remote),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegistryModule {
    /// `None` if the source names none.
    pub host: Option<String>,
    /// `namespace/name/system`
    pub path: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remote {
    /// The word before `::`, as in `git::`.
    pub forced: Option<String>,
    /// As written but for shorthands, because the peers compare the text.
    location: String,
    pub url: Url,
}

/// A relative path that stays inside its package. Empty for the package's root.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Subdir(pub PathBuf);

impl Source {
    pub fn parse(text: &str) -> Result<Self> {
        let path = text.replace('\\', "/");
        if path.starts_with("./") || path.starts_with("../") {
            return Ok(Self::Local(clean(Path::new(&path))));
        }
        let (package, subdir) = split_subdir(text);
        match RegistryModule::parse(&package) {
            Some(module) => Ok(Self::Packaged(
                Package::Registry(module),
                Subdir::new(subdir)?,
            )),
            None => {
                let (remote, subdir) = Remote::parse(text)?;
                Ok(Self::Packaged(Package::Remote(remote), subdir))
            }
        }
    }

    /// Each peer records a registry's module under its own public host.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (
                Self::Packaged(Package::Registry(a), a_subdir),
                Self::Packaged(Package::Registry(b), b_subdir),
            ) => a.private_host() == b.private_host() && a.path == b.path && a_subdir == b_subdir,
            _ => self == other,
        }
    }

    /// The text for the manifest. It may hold credentials, so messages show the `Package`.
    pub fn normal_form(&self) -> String {
        let (package, subdir) = match self {
            Self::Local(path) if path.starts_with("..") && path != Path::new("..") => {
                return path.display().to_string();
            }
            Self::Local(path) if path == Path::new("..") => return "../".to_owned(),
            Self::Local(path) => return format!("./{}", path.display()),
            Self::Packaged(Package::Registry(module), subdir) => {
                let host = module.host.as_deref().unwrap_or(TERRAFORM_REGISTRY);
                (format!("{host}/{}", module.path), subdir)
            }
            Self::Packaged(Package::Remote(remote), subdir) => (remote.text(), subdir),
        };
        if *subdir == Subdir::default() {
            return package;
        }
        let (start, query) = split_query(&package);
        format!("{start}//{}{query}", subdir.0.display())
    }
}

impl RegistryModule {
    fn parse(text: &str) -> Option<Self> {
        let parts: Vec<_> = text.split('/').collect();
        let (host, names) = match parts[..] {
            [_, _, _] => (None, &parts[..]),
            [host, _, _, _] if host.contains('.') => (Some(host_key(host)), &parts[1..]),
            _ => return None,
        };
        let made_of = |text: &str, extra: &str| {
            let allowed = |c: char| c.is_ascii_alphanumeric() || extra.contains(c);
            !text.is_empty() && text.chars().all(allowed)
        };
        let is_registry = |host: &str| made_of(host, ".-:") && !GIT_HOSTS.contains(&host);
        let valid =
            host.as_deref().is_none_or(is_registry) && names.iter().all(|name| made_of(name, "-_"));
        let path = names.join("/");
        valid.then_some(Self { host, path })
    }

    fn private_host(&self) -> Option<&str> {
        let is_private = |host: &&str| ![TERRAFORM_REGISTRY, OPENTOFU_REGISTRY].contains(host);
        self.host.as_deref().filter(is_private)
    }
}

impl Remote {
    pub fn parse(text: &str) -> Result<(Self, Subdir)> {
        let is_word = |word: &str| word.chars().all(|c| c.is_ascii_alphanumeric());
        let (forced, text) = match text.split_once("::") {
            Some((forced, rest)) if is_word(forced) => (Some(forced), rest),
            _ => (None, text),
        };
        let (package, subdir) = split_subdir(text);
        let (start, query) = split_query(&package);
        let Expanded { git, url, inner } = expand(start, forced.is_some())?;
        let location = format!("{url}{query}");
        let remote = Self {
            forced: forced.or(git.then_some("git")).map(str::to_owned),
            url: Url::parse(&location).map_err(|error| invalid(&error.to_string()))?,
            location,
        };
        let subdir = Subdir::new(inner)?.join(&Subdir::new(subdir)?);
        Ok((remote, subdir))
    }

    /// How to fetch it: `git`, `https`, `file`, `s3`, and so on.
    pub fn kind(&self) -> &str {
        self.forced.as_deref().unwrap_or(self.url.scheme())
    }

    pub fn text(&self) -> String {
        match &self.forced {
            Some(forced) => format!("{forced}::{}", self.location),
            None => self.location.clone(),
        }
    }
}

/// A URL with its shorthand spelt out.
struct Expanded<'a> {
    git: bool,
    url: String,
    /// A folder that the shorthand names inside the repository.
    inner: &'a str,
}

fn expand(text: &str, forced: bool) -> Result<Expanded<'_>> {
    let whole = |git, url| {
        Ok(Expanded {
            git,
            url,
            inner: "",
        })
    };
    if text.contains("://") {
        return whole(false, text.to_owned());
    }
    if text.starts_with('/') {
        return whole(false, format!("file://{text}"));
    }
    if let [host, owner, repository, ref inner @ ..] = text.splitn(4, '/').collect::<Vec<_>>()[..]
        && GIT_HOSTS.contains(&host)
    {
        let repository = repository.strip_suffix(".git").unwrap_or(repository);
        return Ok(Expanded {
            git: true,
            url: format!("https://{host}/{owner}/{repository}.git"),
            inner: inner.first().copied().unwrap_or_default(),
        });
    }
    match text.split_once(':') {
        Some((login, path)) if login.starts_with("git@") || (forced && login.contains('@')) => {
            whole(
                true,
                format!("ssh://{login}/{}", path.trim_start_matches('/')),
            )
        }
        _ => Err(invalid(
            "It is not a local path, a registry address or a URL.",
        )),
    }
}

fn invalid(reason: &str) -> Diagnostics {
    let error = Diagnostic::error("Invalid module source").detail(reason);
    let help = "A local path starts with ./ or ../, and a registry address is \
                NAMESPACE/NAME/SYSTEM.";
    error.help(help).into()
}

/// The query keeps its `?`.
fn split_query(text: &str) -> (&str, &str) {
    text.split_at(text.find('?').unwrap_or(text.len()))
}

/// Takes the `b` out of `a//b?c`.
fn split_subdir(text: &str) -> (String, &str) {
    let (start, query) = split_query(text);
    let (scheme, rest) = start.split_at(start.find("://").map_or(0, |at| at + "://".len()));
    let (package, subdir) = rest.split_once("//").unwrap_or((rest, ""));
    (format!("{scheme}{package}{query}"), subdir)
}

impl Subdir {
    fn new(text: &str) -> Result<Self> {
        let path = clean(Path::new(text.trim_start_matches('/')));
        if path.starts_with("..") {
            return Err(escapes(&format!("The folder {text:?} is outside it.")));
        }
        Ok(Self(path.strip_prefix(".").unwrap_or(&path).to_owned()))
    }

    pub fn join(&self, inner: &Self) -> Self {
        Self(self.0.components().chain(inner.0.components()).collect())
    }
}

pub fn escapes(detail: &str) -> Diagnostics {
    Diagnostic::error("The module source escapes its package")
        .detail(detail)
        .help("Name the whole package as the source, with the module's folder after `//`.")
        .into()
}

impl fmt::Display for RegistryModule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.host {
            Some(host) => write!(f, "{host}/{}", self.path),
            None => f.write_str(&self.path),
        }
    }
}

/// Without credentials.
impl fmt::Display for Package {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Registry(module) => module.fmt(f),
            Self::Remote(remote) => Shown(&remote.url).fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normal_forms_are_those_of_the_peers() {
        for (written, normal) in [
            ("./a/../b/", "./b"),
            ("..\\a", "../a"),
            ("../", "../"),
            ("a/b/c", "registry.terraform.io/a/b/c"),
            ("R.example:443/a/b/c//d/", "r.example/a/b/c//d"),
            ("/srv/m//.", "file:///srv/m"),
            ("git::/srv/m//d/?ref=v1", "git::file:///srv/m//d?ref=v1"),
            ("github.com/a/b", "git::https://github.com/a/b.git"),
            ("github.com/a/b/c", "git::https://github.com/a/b.git//c"),
            ("git@h.example:a/b.git", "git::ssh://git@h.example/a/b.git"),
            ("https://h.example/m?u=a//b", "https://h.example/m?u=a//b"),
            ("s3::https://h.example/m//d", "s3::https://h.example/m//d"),
        ] {
            let source = Source::parse(written).unwrap();
            assert_eq!(source.normal_form(), normal);
            assert!(Source::parse(normal).unwrap().is_same(&source));
        }
    }

    #[test]
    fn only_the_public_registries_stand_in_for_each_other() {
        let same = |text| {
            Source::parse(text)
                .unwrap()
                .is_same(&Source::parse("a/b/c").unwrap())
        };
        assert!(same("registry.opentofu.org/a/b/c"));
        assert!(!same("r.example/a/b/c") && !same("a/b/c//d"));
    }

    #[test]
    fn refuses_what_is_no_source_or_leaves_its_package() {
        for (written, message) in [
            ("modules/vpc", "Invalid module source"),
            ("", "Invalid module source"),
            ("git::--upload-pack=x", "Invalid module source"),
            ("a/b/c//../d", "escapes its package"),
            ("git::https://h.example/m//d/../..", "escapes its package"),
        ] {
            let error = Source::parse(written).unwrap_err().to_string();
            assert!(error.contains(message), "{written}: {error}");
        }
    }
}
