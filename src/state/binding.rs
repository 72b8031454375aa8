//! The backend that a working folder last used, as we or one of the other tools recorded it.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::BackendSettings;
use super::format::{read, write};
use crate::diagnostic::{Diagnostic, Result};
use crate::platform::file;
use crate::value::{Fields, Value, json};

const VERSION: u64 = 1;
const OUR_FILE: &str = "reconcile/backend.json";
const PEERS_FILE: &str = "terraform.tfstate";

#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    pub kind: String,
    /// The arguments in the `backend` block.
    pub block: Fields,
    /// Those from `--backend-config`, which win.
    pub flags: Fields,
}

#[derive(Serialize, Deserialize)]
struct OurFile {
    version: u64,
    #[serde(rename = "type")]
    kind: String,
    block: Json,
    flags: Json,
}

#[derive(Deserialize)]
struct PeersFile {
    backend: Option<PeersBackend>,
}

#[derive(Deserialize)]
struct PeersBackend {
    #[serde(rename = "type")]
    kind: String,
    config: Json,
}

/// A folder with no `backend` block.
impl Default for Binding {
    fn default() -> Self {
        Self {
            kind: BackendSettings::default().kind,
            block: Fields::new(),
            flags: Fields::new(),
        }
    }
}

impl Binding {
    /// The later of the two records in `data_dir`. The other tools do not record where an argument
    /// came from, so those that `block` lacks are taken to have been flags.
    pub fn load(data_dir: &Path, block: &Fields) -> Result<Self> {
        let (ours, peers) = (data_dir.join(OUR_FILE), data_dir.join(PEERS_FILE));
        let (path, is_ours) = match (modified(&ours), modified(&peers)) {
            (None, None) => return Ok(Self::default()),
            (our_time, their_time) if our_time >= their_time => (ours, true),
            _ => (peers, false),
        };
        let text = fs::read_to_string(&path).map_err(|error| error.to_string());
        let binding = text.and_then(|text| {
            if is_ours {
                Self::from_ours(&text)
            } else {
                Self::from_peers(&text, block)
            }
        });
        binding.map_err(|problem| {
            Diagnostic::error(format!("Cannot read {}", path.display()))
                .detail(problem)
                .help("It records the backend that was last used. `reconcile init --reconfigure` starts afresh.")
                .into()
        })
    }

    fn from_ours(text: &str) -> read::Read<Self> {
        let stored: OurFile = read::versioned(text, VERSION)?;
        Ok(Self {
            kind: stored.kind,
            block: fields(&stored.block)?,
            flags: fields(&stored.flags)?,
        })
    }

    fn from_peers(text: &str, block: &Fields) -> read::Read<Self> {
        let stored = read::json::<PeersFile>(text)?.backend;
        let Some(PeersBackend { kind, config }) = stored.filter(|it| !it.kind.is_empty()) else {
            return Ok(Self::default());
        };
        let set = fields(&config)?
            .into_iter()
            .filter(|(_, value)| !value.is_null());
        let (block, flags) = set.partition(|(name, _)| block.contains_key(name));
        Ok(Self { kind, block, flags })
    }

    pub fn save(&self, data_dir: &Path) -> Result<()> {
        let object = |fields: &Fields| json::to_json(&Value::object(fields.clone()));
        let text = write::line(&OurFile {
            version: VERSION,
            kind: self.kind.clone(),
            block: object(&self.block),
            flags: object(&self.flags),
        });
        let path = data_dir.join(OUR_FILE);
        let written = fs::create_dir_all(file::folder_of(&path))
            .and_then(|()| file::replace(&path, text.as_bytes()));
        written.map_err(|error| {
            Diagnostic::error(format!("Cannot write {}", path.display()))
                .detail(error)
                .into()
        })
    }

    /// `more` are further arguments, which win over all of these.
    pub fn settings(&self, more: &Fields) -> BackendSettings {
        let arguments = [&self.block, &self.flags, more].into_iter().flatten();
        let arguments: Fields = arguments
            .map(|(name, value)| (name.clone(), value.clone()))
            .collect();
        BackendSettings {
            kind: self.kind.clone(),
            config: Value::object(arguments),
            span: None,
        }
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path)
        .and_then(|metadata| metadata.modified())
        .ok()
}

fn fields(object: &Json) -> read::Read<Fields> {
    let value = json::decode_implied(&object.to_string()).map_err(|error| error.message)?;
    Ok(value.as_fields().cloned().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fixture_is_written_as_it_was_read() {
        let fixture = include_str!("../../tests/fixtures/formats/backend-v1.json");
        let binding = Binding::from_ours(fixture).unwrap();
        assert_eq!(
            binding.settings(&Fields::new()).config.get("key"),
            Some(&"prod".into())
        );
        let dir = tempfile::tempdir().unwrap();
        binding.save(dir.path()).unwrap();
        assert_eq!(
            fs::read_to_string(dir.path().join(OUR_FILE)).unwrap(),
            fixture
        );
    }

    #[test]
    fn a_later_version_is_refused_by_number() {
        let problem = Binding::from_ours(r#"{"version":2}"#).unwrap_err();
        assert!(
            problem.contains("version 2; this release reads 1"),
            "{problem}"
        );
    }
}
