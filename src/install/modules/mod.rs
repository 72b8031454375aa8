//! Modules: where each call's source is on disk, fetching it first if that is allowed.

mod download;
mod git;
mod manifest;
mod source;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use async_trait::async_trait;

use super::constraints::{Constraints, parse_version};
use super::files::{self, cannot, children, clean, is_within};
use super::{Progress, Settings};
use crate::address::ModulePath;
use crate::config::{ModuleLocator, ModuleRequest};
use crate::diagnostic::{Diagnostic, Result};
use crate::platform::WorkingDir;
use download::Downloader;
use manifest::{Manifest, Record};
use source::{Package, Remote, Source, Subdir, escapes};

/// The paths that it gives and records are relative to `working_dir`.
pub struct Modules<'a> {
    working_dir: WorkingDir,
    /// `.terraform/modules`
    folder: PathBuf,
    /// Its error matters only once a call needs a package.
    installed: Result<Manifest>,
    /// The root of the package that each module located so far is in, if it is in one.
    packages: RefCell<BTreeMap<ModulePath, PathBuf>>,
    fetcher: Option<Fetcher<'a>>,
}

struct Fetcher<'a> {
    downloader: Downloader<'a>,
    progress: Progress<'a>,
    upgrade: bool,
    manifest: RefCell<Manifest>,
    /// What this run has fetched, by source, so that many calls to it cost one download.
    fetched: RefCell<BTreeMap<String, (PathBuf, Subdir)>>,
}

/// A call to a module in a package.
struct Call<'a> {
    key: String,
    source: &'a Source,
    package: &'a Package,
    subdir: &'a Subdir,
    constraints: Constraints,
    /// Where the package belongs.
    root: PathBuf,
}

impl<'a> Modules<'a> {
    /// Finds local modules, and those that `init` or a peer has installed.
    pub fn offline(settings: &Settings) -> Self {
        let folder = settings.relative_data_dir().join("modules");
        Self {
            working_dir: settings.working_dir.clone(),
            installed: Manifest::read(&settings.working_dir.resolve(&folder)),
            folder,
            packages: RefCell::default(),
            fetcher: None,
        }
    }

    /// Also fetches what is missing or, with `upgrade`, everything. End with [`Self::finish`].
    pub fn fetching(settings: &'a Settings, upgrade: bool, progress: Progress<'a>) -> Self {
        let mut modules = Self::offline(settings);
        let installed = modules.installed.unwrap_or_default();
        modules.fetcher = Some(Fetcher {
            downloader: Downloader::new(settings),
            progress,
            upgrade,
            manifest: RefCell::new(Manifest(installed.0.clone())),
            fetched: RefCell::default(),
        });
        modules.installed = Ok(installed);
        modules
    }

    /// Completes the manifest. The peers need local modules listed in it too.
    pub fn finish(self) -> Result<()> {
        match self.fetcher.map(|fetcher| fetcher.manifest.into_inner()) {
            Some(manifest) if !manifest.0.is_empty() => {
                manifest.write(&self.working_dir.resolve(self.folder))
            }
            _ => Ok(()),
        }
    }

    async fn find(&self, request: &ModuleRequest) -> Result<PathBuf> {
        let source = Source::parse(&request.source)?;
        let from_registry = matches!(source, Source::Packaged(Package::Registry(_), _));
        if request.version.is_some() && !from_registry {
            let error = Diagnostic::error("Only a module from a registry can have a `version`");
            let help = "Remove it. A git source takes a tag or a commit as `?ref=`.";
            return Err(error.help(help).into());
        }
        let key = key(&request.path)?;
        let (package, subdir) = match &source {
            Source::Packaged(package, subdir) => (package, subdir),
            Source::Local(path) => {
                let dir = self.local(request, path)?;
                if let Some(fetcher) = &self.fetcher {
                    fetcher.record(&key, &source, None, &dir);
                }
                return Ok(dir);
            }
        };
        let version = request.version.as_deref().unwrap_or_default();
        let call = Call {
            root: clean(&self.folder.join(&key)),
            constraints: Constraints::parse_for_module(version)?,
            key,
            source: &source,
            package,
            subdir,
        };
        let dir = match &self.fetcher {
            None => self.reuse(&call)?,
            Some(fetcher) => match self.reuse(&call) {
                Ok(dir) if !fetcher.upgrade => dir,
                _ => {
                    fetcher
                        .install(&call, &self.working_dir, &self.folder)
                        .await?
                }
            },
        };
        (self.packages.borrow_mut()).insert(request.path.clone(), call.root);
        Ok(dir)
    }

    fn local(&self, request: &ModuleRequest, path: &Path) -> Result<PathBuf> {
        let dir = clean(&request.parent_dir.join(path));
        if !self.working_dir.resolve(&dir).is_dir() {
            let summary = format!("The module folder {} does not exist", dir.display());
            let help = "A local source is relative to the module that calls it.";
            return Err(Diagnostic::error(summary).help(help).into());
        }
        let mut packages = self.packages.borrow_mut();
        let caller = request.path.split_last();
        if let Some(root) = caller.and_then(|(caller, _)| packages.get(&caller).cloned()) {
            if !self.is_within(&dir, &root) {
                let (dir, root) = (dir.display(), root.display());
                return Err(escapes(&format!("{dir} leads outside {root}.")));
            }
            packages.insert(request.path.clone(), root);
        }
        // This becomes `path.module`, which ends up in attributes, so it must be the peers' path.
        files::resolve_links(&self.working_dir, &dir).map_err(cannot("read", &dir))
    }

    fn is_within(&self, path: &Path, folder: &Path) -> bool {
        is_within(
            &self.working_dir.resolve(path),
            &self.working_dir.resolve(folder),
        )
    }

    /// The installed module, if it is still what the call asks for.
    fn reuse(&self, call: &Call) -> Result<PathBuf> {
        let installed = self.installed.as_ref().map_err(Clone::clone)?;
        let allowed = |record: &Record| {
            let version = record.version.as_deref().and_then(parse_version);
            call.constraints.is_empty() || version.is_some_and(|v| call.constraints.allows(&v))
        };
        let problem = match installed.0.get(&call.key) {
            None => "is not installed",
            Some(record) if !self.is_within(&record.dir, &call.root) => "is not installed",
            Some(record)
                if !Source::parse(&record.source).is_ok_and(|s| s.is_same(call.source)) =>
            {
                "was installed from another source"
            }
            Some(record) if !allowed(record) => "is installed in a version that no longer matches",
            Some(record) => return Ok(clean(&record.dir)),
        };
        let error = Diagnostic::error(format!("Module `{}` {problem}", call.key));
        Err(error.help("Run `reconcile init`.").into())
    }
}

#[async_trait(?Send)]
impl ModuleLocator for Modules<'_> {
    async fn locate(&self, request: &ModuleRequest) -> Result<PathBuf> {
        self.find(request).await.map_err(|mut errors| {
            // A URL can hold a password or a signature, and the error will quote its line.
            let may_be_secret = request.source.contains(['@', '?']);
            for error in errors.iter_mut() {
                error.near_secret = may_be_secret;
            }
            errors
        })
    }
}

impl Fetcher<'_> {
    async fn install(
        &self,
        call: &Call<'_>,
        working_dir: &WorkingDir,
        folder: &Path,
    ) -> Result<PathBuf> {
        let (folder, root) = (
            &working_dir.resolve(folder),
            working_dir.resolve(&call.root),
        );
        let (version, remote, outer) = match call.package {
            Package::Remote(remote) => (None, remote.clone(), Subdir::default()),
            Package::Registry(module) => {
                let (version, remote, outer) =
                    self.downloader.resolve(module, &call.constraints).await?;
                (Some(version.to_string()), remote, outer)
            }
        };
        let staging = files::staging(folder)?;
        let staged = staging.path().join("package");
        let name = match &version {
            Some(version) => format!("{} {version}", call.package),
            None => call.package.to_string(),
        };
        let referred = self.fetch(&remote, &staged, &name).await?;
        let inner = find_subdir(&staged, &referred.join(&outer).join(call.subdir))?;

        // Off the record while it is replaced, so that a crash cannot leave it under the old name.
        if self.manifest.borrow_mut().0.remove(&call.key).is_some() {
            self.manifest.borrow().write(folder)?;
        }
        files::remove(&root)?;
        fs::rename(&staged, &root).map_err(cannot("create", &root))?;
        let dir = clean(&call.root.join(inner));
        self.record(&call.key, call.source, version, &dir);
        self.manifest.borrow().write(folder)?;
        if !root.is_symlink() {
            (self.fetched.borrow_mut()).insert(remote.text(), (root, referred));
        }
        Ok(dir)
    }

    async fn fetch(&self, remote: &Remote, to: &Path, name: &str) -> Result<Subdir> {
        if let Some((earlier, referred)) = self.fetched.borrow().get(&remote.text()) {
            download::copy(earlier, to)?;
            return Ok(referred.clone());
        }
        (self.progress)(name);
        self.downloader.fetch(remote, to).await
    }

    fn record(&self, key: &str, source: &Source, version: Option<String>, dir: &Path) {
        let record = Record {
            key: key.to_owned(),
            source: source.normal_form(),
            version,
            dir: dir.to_owned(),
        };
        self.manifest.borrow_mut().0.insert(key.to_owned(), record);
    }
}

/// The key names a folder that gets replaced, so it must be nothing but a name.
fn key(path: &ModulePath) -> Result<String> {
    let mut calls = path.calls().iter();
    match calls.find(|name| !crate::syntax::is_identifier(name)) {
        Some(name) => Err(Diagnostic::error(format!("Invalid module name {name:?}")).into()),
        None => Ok(path.calls().join(".")),
    }
}

/// The module's folder within a package. A `*` stands for the only folder at its level.
fn find_subdir(root: &Path, subdir: &Subdir) -> Result<PathBuf> {
    let shown = subdir.0.display();
    let missing = || Diagnostic::error(format!("The package has no folder {shown}"));
    let mut inner = PathBuf::new();
    for part in &subdir.0 {
        if part != "*" {
            inner.push(part);
            continue;
        }
        let mut folders = children(&root.join(&inner))?;
        folders.retain(|(name, path)| path.is_dir() && name != ".git");
        let [(name, _)] = &folders[..] else {
            return Err(missing().detail("`*` must match exactly one.").into());
        };
        inner.push(name);
    }
    let dir = root.join(&inner);
    if !dir.is_dir() {
        return Err(missing()
            .help("Check what follows `//` in the source.")
            .into());
    }
    if !is_within(&dir, root) {
        return Err(escapes(&format!(
            "{shown} is a link that leads outside it."
        )));
    }
    Ok(inner)
}
