//! `.terraform/modules/modules.json`, which says what is installed where.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Result};
use crate::install::files::{self, cannot};

const FILE: &str = "modules.json";

/// By key.
#[derive(Default)]
pub struct Manifest(pub BTreeMap<String, Record>);

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Record {
    /// The names of the calls that lead to the module, joined by dots.
    pub key: String,
    pub source: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    pub dir: PathBuf,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Document {
    modules: Option<Vec<Record>>,
}

impl Manifest {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        let bytes = fs::read(&path).map_err(cannot("read", &path))?;
        let document: Document = serde_json::from_slice(&bytes).map_err(|error| {
            Diagnostic::error(format!("{} is damaged", path.display()))
                .detail(error)
                .help("Run `reconcile init` to install the modules again.")
        })?;
        let records = document.modules.into_iter().flatten();
        Ok(Self(records.map(|r| (r.key.clone(), r)).collect()))
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let path = folder.join(FILE);
        let root = Record {
            key: String::new(),
            source: String::new(),
            version: None,
            dir: ".".into(),
        };
        let calls = self.0.values().filter(|record| !record.key.is_empty());
        let modules = Some([root].into_iter().chain(calls.cloned()).collect());
        let text = serde_json::to_string(&Document { modules }).map_err(cannot("write", &path))?;
        files::write(&path, &text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fixture_is_written_as_it_was_read() {
        let (fixtures, folder) = (
            Path::new("tests/fixtures/formats"),
            tempfile::tempdir().unwrap(),
        );
        Manifest::read(fixtures)
            .unwrap()
            .write(folder.path())
            .unwrap();
        let text = |folder: &Path| fs::read_to_string(folder.join(FILE)).unwrap();
        assert_eq!(text(folder.path()), text(fixtures));
    }
}
