//! Provider packages: which version, from where, and whether it is the one that was locked.

mod fetch;
mod find;
mod folders;
pub(super) mod hashes;
mod lock;
mod offers;
mod platforms;
mod remote;
mod signature;
mod store;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use semver::Version;

use super::constraints::{Constraints, list_versions};
use super::files::children;
use crate::address::ProviderAddr;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Span};

pub use fetch::{Installation, Installed, LockMode, Provenance, install_providers};
pub use find::{find_providers, locked_versions};
pub use platforms::{PackageSource, Recorded, lock_platforms};

/// Each provider with its version constraints, and where they are written.
pub type Requirements = BTreeMap<ProviderAddr, Vec<(String, Span)>>;

#[derive(Clone, Debug)]
pub struct Package {
    /// As it was required, whichever public host it was found under.
    pub address: ProviderAddr,
    /// 0.0.0 for a development override.
    pub version: Version,
    pub executable: PathBuf,
}

impl Package {
    fn in_folder(address: &ProviderAddr, version: Version, folder: &Path) -> Result<Self> {
        let executable = executable(address, folder)?;
        Ok(Self {
            address: address.clone(),
            version,
            executable: std::path::absolute(&executable).unwrap_or(executable),
        })
    }

    fn overridden(address: &ProviderAddr, folder: &Path) -> Result<Self> {
        Self::in_folder(address, Version::new(0, 0, 0), folder)
    }
}

fn executable(address: &ProviderAddr, folder: &Path) -> Result<PathBuf> {
    let prefix = format!("terraform-provider-{}", address.name);
    let found = children(folder)?.into_iter().find(|(name, path)| {
        let rest = name.strip_prefix(&prefix);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['_', '.'])) && path.is_file()
    });
    found.map(|(_, path)| path).ok_or_else(|| {
        Diagnostic::error(format!("The package of {address} has no executable"))
            .detail(format!("{} holds no {prefix}.", folder.display()))
            .into()
    })
}

/// All that the configuration asks of one provider.
struct Requirement<'a> {
    address: &'a ProviderAddr,
    constraints: Constraints,
    span: Option<&'a Span>,
}

impl<'a> Requirement<'a> {
    /// Both public hosts name one provider with one lock entry, so their constraints add up.
    fn new(address: &'a ProviderAddr, all: &'a Requirements) -> Result<Self> {
        let addresses = [Some(address.clone()), address.twin()];
        let written = addresses.iter().flatten().filter_map(|a| all.get(a));
        let written: Vec<_> = written.flatten().collect();
        let (mut constraints, mut errors) = (Constraints::default(), Diagnostics::default());
        for (text, span) in &written {
            let parsed = Constraints::parse(text).map_err(|error| error.or_at(span));
            constraints.add(errors.absorb(parsed).unwrap_or_default());
        }
        let telling = written.iter().find(|(text, _)| !text.is_empty());
        errors.or(Self {
            address,
            constraints,
            span: telling.or(written.first()).map(|(_, span)| span),
        })
    }

    fn blame(&self, errors: Diagnostics) -> Diagnostics {
        match self.span {
            Some(span) => errors.or_at(span),
            None => errors,
        }
    }

    fn check_locked(&self, locked: &Version) -> Result<()> {
        // A provider that only the state still needs has no constraint to name a pre-release.
        if self.constraints.is_empty() || self.constraints.allows(locked) {
            return Ok(());
        }
        let (address, constraints) = (self.address, &self.constraints);
        Err(Diagnostic::error(format!(
            "{address} is locked at {locked}, which does not match \"{constraints}\""
        ))
        .help("Run `reconcile init --upgrade` to choose a version again.")
        .into())
    }

    fn unavailable(
        &self,
        locked: Option<&Version>,
        seen: &[Version],
        places: &[String],
    ) -> Diagnostic {
        let wanted = match locked {
            Some(version) => format!(" {version}"),
            None if self.constraints.is_empty() => String::new(),
            None => format!(" matching \"{}\"", self.constraints),
        };
        let mut detail = match places {
            [] => "The CLI configuration allows no source for it.".to_owned(),
            _ => format!("Looked in {}.", places.join(", ")),
        };
        if !seen.is_empty() {
            detail.push_str(&format!(" Versions there: {}.", list_versions(seen)));
        }
        Diagnostic::error(format!("Cannot find provider {}{wanted}", self.address)).detail(detail)
    }
}
