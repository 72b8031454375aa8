//! The shapes of format version 4, of our key in it, and of the journal's lines.
//!
//! `J` is a piece of JSON that is passed through: borrowed from the file when reading.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

fn is_false(flag: &bool) -> bool {
    !flag
}

#[derive(Serialize, Deserialize)]
pub struct File<J, Resources, Ours> {
    pub version: u64,
    #[serde(skip_deserializing)]
    pub terraform_version: &'static str,
    #[serde(default)]
    pub serial: u64,
    #[serde(default)]
    pub lineage: String,
    pub outputs: Option<BTreeMap<String, Output<J>>>,
    pub resources: Option<Resources>,
    pub check_results: Option<Vec<Check>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reconcile: Option<Ours>,
}

/// What can be told of a file without understanding it.
#[derive(Deserialize)]
pub struct Outline {
    pub version: Option<u64>,
    pub encrypted_data: Option<serde::de::IgnoredAny>,
    #[serde(default)]
    pub serial: u64,
    #[serde(default)]
    pub lineage: String,
    pub reconcile: Option<OursOutline>,
}

#[derive(Deserialize)]
pub struct OursOutline {
    pub version: u64,
    /// A [`Source`] in the versions that we know.
    pub journal: Option<Box<serde_json::value::RawValue>>,
}

#[derive(Serialize, Deserialize)]
pub struct Output<J> {
    pub value: J,
    #[serde(rename = "type")]
    pub ty: J,
    #[serde(default, skip_serializing_if = "is_false")]
    pub sensitive: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Resource<J> {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub module: String,
    pub mode: Mode,
    #[serde(rename = "type")]
    pub type_name: String,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provider: Option<String>,
    pub instances: Option<Vec<Object<J>>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Managed,
    Data,
}

#[derive(Serialize, Deserialize)]
pub struct Object<J> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index_key: Option<J>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deposed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provider: Option<String>,
    #[serde(default)]
    pub schema_version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attributes: Option<J>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attributes_flat: Option<BTreeMap<String, String>>,
    pub sensitive_attributes: Option<J>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub identity_schema_version: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub identity: Option<J>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub private: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dependencies: Option<J>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depends_on: Option<J>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub create_before_destroy: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    pub skip_destroy: bool,
}

#[derive(Serialize, Deserialize, PartialEq)]
pub enum Status {
    #[serde(rename = "")]
    Ready,
    #[serde(rename = "tainted")]
    Tainted,
}

#[derive(Serialize, Deserialize)]
pub struct Step<J> {
    #[serde(rename = "type")]
    pub kind: StepKind,
    pub value: J,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StepKind {
    GetAttr,
    Index,
    /// Only under our key.
    Element,
}

#[derive(Serialize, Deserialize)]
pub struct Check {
    pub object_kind: String,
    pub config_addr: String,
    pub status: String,
    pub objects: Option<Vec<CheckObject>>,
}

#[derive(Serialize, Deserialize)]
pub struct CheckObject {
    pub object_addr: String,
    pub status: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub failure_messages: Vec<String>,
}

/// Our key.
#[derive(Serialize, Deserialize)]
pub struct Ours<J> {
    pub version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub journal: Option<Source>,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Notes<J>>,
    #[serde(default = "BTreeMap::new", skip_serializing_if = "BTreeMap::is_empty")]
    pub observed: BTreeMap<String, Entry<J>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub in_flight: Vec<Intent>,
}

/// The journal that a state was written from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub id: String,
    /// False for a checkpoint, after which the journal may have grown.
    pub complete: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Notes<J> {
    pub address: String,
    /// Of the attributes that the notes are about.
    pub checksum: u32,
    pub notes: Vec<Note<J>>,
    /// Apart from `notes`, because release 0.1.0 refuses this evidence but skips a field it lacks.
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub unchecked: Vec<Note<J>>,
}

#[derive(Serialize, Deserialize)]
pub struct Note<J> {
    pub path: J,
    pub evidence: String,
    pub reason: String,
    #[serde(default, skip_serializing_if = "is_false")]
    pub inferred: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Entry<J> {
    pub provider: String,
    pub objects: Vec<Object<J>>,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note<J>>,
    /// As in [`Notes`].
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub unchecked: Vec<Note<J>>,
}

#[derive(Serialize, Deserialize)]
pub struct Intent {
    pub address: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deposed: Option<String>,
    pub action: Action,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Create,
    Update,
    Delete,
}

/// The journal's first line.
#[derive(Serialize, Deserialize)]
pub struct JournalHeader {
    pub version: u64,
    pub id: String,
    pub lineage: String,
    pub serial: u64,
}

/// Each later line is a list of these, which count together or not at all.
#[derive(Serialize, Deserialize)]
pub struct JournalChange<J> {
    pub address: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<Entry<J>>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub removed: bool,
    /// All that is in flight for the address from here on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub in_flight: Vec<Intent>,
}
