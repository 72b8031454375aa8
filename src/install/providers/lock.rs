//! `.terraform.lock.hcl`

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use semver::Version;

use crate::address::{OPENTOFU_REGISTRY, ProviderAddr, TERRAFORM_REGISTRY};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::install::constraints::Constraints;
use crate::install::files;
use crate::install::literal::{self, Item};
use crate::platform::WorkingDir;

pub const FILE: &str = ".terraform.lock.hcl";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lock(pub BTreeMap<ProviderAddr, Entry>);

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The host matters: the two public registries serve different builds of one version.
    pub address: ProviderAddr,
    pub version: Version,
    pub constraints: Constraints,
    pub hashes: BTreeSet<String>,
}

impl Lock {
    /// `None` if the project has no lock file.
    pub fn read(dir: &WorkingDir) -> Result<Option<Self>> {
        let path = &dir.resolve(FILE);
        let read = || Self::from_items(&literal::read(path)?);
        path.exists().then(read).transpose().map_err(|mut errors| {
            for error in errors.iter_mut() {
                let help = format!("Restore {FILE}, or delete it and run `reconcile init`.");
                error.help = Some(help);
            }
            errors
        })
    }

    fn from_items(items: &[Item]) -> Result<Self> {
        let (mut lock, mut errors) = (Self::default(), Diagnostics::default());
        for item in items {
            if item.key != "provider" {
                errors.push(item.error(format!("Unexpected `{}` in the lock file", item.key)));
                continue;
            }
            for block in item.items()? {
                if let Some(entry) = errors.absorb(Entry::parse(block))
                    && lock.0.insert(entry.address.clone(), entry).is_some()
                {
                    errors.push(block.error(format!("{} is locked twice", block.key)));
                }
            }
        }
        errors.or(lock)
    }

    pub fn write(&self, dir: &WorkingDir) -> Result<()> {
        files::write(&dir.resolve(FILE), &self.to_string())
    }

    /// Each peer files a provider under its own public host.
    pub fn entry(&self, address: &ProviderAddr) -> Option<&Entry> {
        self.0.get(address).or_else(|| self.0.get(&address.twin()?))
    }

    /// The public registry that entries name, unless they name both or neither.
    pub fn public_registry(&self) -> Option<&'static str> {
        let mut named = [TERRAFORM_REGISTRY, OPENTOFU_REGISTRY]
            .into_iter()
            .filter(|host| self.0.keys().any(|it| &*it.host == *host));
        named.next().filter(|_| named.next().is_none())
    }

    /// A team that uses both peers may lock one version twice, once for each registry's build.
    pub fn twin(&self, entry: &Entry) -> Option<&Entry> {
        let twin = self.0.get(&entry.address.twin()?);
        twin.filter(|twin| twin.version == entry.version)
    }

    /// `entry` or its twin, whichever has one of `hashes`. An entry without hashes fixes only the
    /// version.
    pub fn accepting<'a>(
        &'a self,
        entry: &'a Entry,
        hashes: &BTreeSet<String>,
    ) -> Option<&'a Entry> {
        let lists = |entry: &&Entry| !entry.hashes.is_disjoint(hashes);
        if entry.hashes.is_empty() || lists(&entry) {
            return Some(entry);
        }
        self.twin(entry).filter(lists)
    }
}

impl Entry {
    fn parse(block: &Item) -> Result<Self> {
        let address = block.key.parse::<ProviderAddr>();
        let address = address.map_err(|error| error.at(&block.span))?;
        let version = block.require("version")?;
        let invalid = |error| version.error("Invalid version").detail(error);
        let mut entry = Self {
            address,
            version: version.text()?.parse().map_err(invalid)?,
            constraints: Constraints::default(),
            hashes: BTreeSet::new(),
        };
        for item in block.items()? {
            match item.key.as_str() {
                "version" => {}
                "constraints" => {
                    let parsed = Constraints::parse(item.text()?);
                    entry.constraints = parsed.map_err(|error| error.or_at(&item.span))?;
                }
                "hashes" if item.texts()?.into_iter().all(is_hash) => {
                    entry
                        .hashes
                        .extend(item.texts()?.into_iter().map(Into::into));
                }
                "hashes" => return Err(item.error("Invalid hash in the lock file").into()),
                // A misspelt `hashes` must not turn the check off.
                key => return Err(item.error(format!("Unexpected argument `{key}`")).into()),
            }
        }
        Ok(entry)
    }

    pub fn mismatch(&self, place: impl fmt::Display) -> Diagnostic {
        let (address, version) = (&self.address, &self.version);
        Diagnostic::error(format!("{address} {version} does not match the lock file")).detail(
            format!(
                "The package from {place} has none of the checksums in {FILE}. It has been \
                 changed, or the checksums are those of another platform or registry."
            ),
        )
    }
}

/// `scheme:value`, with nothing that would need escaping.
fn is_hash(text: &str) -> bool {
    let plain = |c: char| c.is_ascii_alphanumeric() || ":+/=-_".contains(c);
    text.contains(':') && text.chars().all(plain)
}

impl fmt::Display for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# Written by `reconcile init`, which replaces edits.")?;
        for entry in self.0.values() {
            writeln!(f, "\nprovider \"{}\" {{", entry.address)?;
            if entry.constraints.is_empty() {
                writeln!(f, "  version = \"{}\"", entry.version)?;
            } else {
                writeln!(f, "  version     = \"{}\"", entry.version)?;
                writeln!(f, "  constraints = \"{}\"", entry.constraints)?;
            }
            if !entry.hashes.is_empty() {
                writeln!(f, "  hashes = [")?;
                for hash in &entry.hashes {
                    writeln!(f, "    \"{hash}\",")?;
                }
                writeln!(f, "  ]")?;
            }
            writeln!(f, "}}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Lock> {
        Lock::from_items(&literal::parse(&crate::diagnostic::Source::new(
            "lock", text,
        ))?)
    }

    #[test]
    fn prints_what_a_peer_wrote() {
        let entries = r#"
provider "example.com:8443/acme/x" {
  version = "1.0.0-rc1"
}

provider "registry.opentofu.org/hashicorp/random" {
  version     = "3.9.0"
  constraints = "~> 3.1, < 4.0.0"
  hashes = [
    "h1:LU3WLWFagEEV0x6opZ3OBHYfUTSDXlb9DH/0tgujbPk=",
    "zh:00",
  ]
}
"#;
        let lock = parse(entries).unwrap();
        assert_eq!(lock.to_string().split_once('\n').unwrap().1, entries);
        let entry = lock.entry(&ProviderAddr::public("hashicorp", "random"));
        assert_eq!(entry.unwrap().version, Version::new(3, 9, 0));
    }

    #[test]
    fn either_entry_of_one_version_accepts_a_package() {
        for (twin, accepted) in [
            (r#"version = "1.0.0" hashes = ["h1:b"]"#, true),
            (r#"version = "1.0.1" hashes = ["h1:b"]"#, false),
            (r#"version = "1.0.0""#, false),
        ] {
            let lock = parse(&format!(
                r#"provider "registry.terraform.io/a/b" {{ version = "1.0.0" hashes = ["h1:a"] }}
                   provider "registry.opentofu.org/a/b" {{ {twin} }}"#
            ))
            .unwrap();
            let entry = lock.entry(&ProviderAddr::public("a", "b")).unwrap();
            let accepting = lock.accepting(entry, &["h1:b".into()].into());
            assert_eq!(accepting.is_some(), accepted, "{twin}");
        }
    }

    #[test]
    fn refuses_a_damaged_entry() {
        for (body, message) in [
            ("", "needs `version`"),
            (r#"version = "one""#, "Invalid version"),
            (r#"version = "1.0.0" hash = []"#, "Unexpected argument"),
            (r#"version = "1.0.0" hashes = ["h1:${x}"]"#, "Invalid hash"),
        ] {
            let error = parse(&format!("provider \"a.b/c/d\" {{ {body} }}")).unwrap_err();
            assert!(error.to_string().contains(message), "{error}");
        }
    }
}
