//! The state in memory. Objects are shared, so a copy costs little more than its addresses.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use crate::address::{ConfigResource, DeposedKey, Instance, ProviderConfigAddr};
use crate::value::{Name, Path, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// Names one state through all its serials. Empty until the state is first stored.
    pub lineage: String,
    pub serial: u64,
    pub instances: BTreeMap<Instance, Entry>,
    /// Objects that are read but not managed. Other tools do not see them.
    pub observed: BTreeMap<Instance, Entry>,
    /// The root module's outputs, marked if sensitive.
    pub outputs: BTreeMap<Name, Value>,
    pub checks: Vec<CheckResult>,
}

impl State {
    /// The object that `address` stands for now.
    pub fn current(&self, address: &Instance) -> Option<&Arc<StoredObject>> {
        self.instances.get(address)?.current.as_ref()
    }

    /// Replaces an instance's entry. One that holds no object is removed.
    pub fn set(&mut self, address: &Instance, entry: Option<Entry>) {
        match entry.filter(|entry| !entry.is_empty()) {
            Some(entry) => self.instances.insert(address.clone(), entry),
            None => self.instances.remove(address),
        };
    }

    /// A hash of the objects' addresses and attributes. One serial can stand for two contents: a
    /// state that is read through a journal has the serial of the next write, whatever that holds.
    pub fn digest(&self) -> String {
        let mut hash = Sha256::new();
        for (address, entry) in &self.instances {
            for (deposed, object) in entry.objects() {
                let deposed = deposed.map_or("", |key| &key.0);
                hash.update(format!("\n{address} {deposed} "));
                match &object.attributes {
                    Attributes::Json(json) => hash.update(&**json),
                    Attributes::Flat(flat) => hash.update(serde_json::json!(flat).to_string()),
                }
            }
        }
        hex::encode(hash.finalize())
    }

    /// Whether the two would be stored alike, lineage and serial aside.
    pub fn has_same_content(&self, other: &Self) -> bool {
        fn secrecy(state: &State) -> impl Iterator<Item = (bool, crate::value::Type)> {
            let outputs = state.outputs.values();
            outputs.map(|value| (value.deep_marks().is_empty(), value.ty()))
        }
        self.instances == other.instances
            && self.observed == other.observed
            && self.checks == other.checks
            && self.outputs == other.outputs
            && secrecy(self).eq(secrecy(other))
    }
}

/// A state as read, with the calls whose outcome nobody recorded.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub state: State,
    pub in_flight: Vec<Intent>,
}

/// Everything that is stored for one instance.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub provider: ProviderConfigAddr,
    pub current: Option<Arc<StoredObject>>,
    pub deposed: BTreeMap<DeposedKey, Arc<StoredObject>>,
    /// About `current`. Dropped on reading if something else has changed that object.
    pub notes: Vec<Note>,
}

impl Entry {
    pub fn new(provider: ProviderConfigAddr, current: impl Into<Arc<StoredObject>>) -> Self {
        Self {
            current: Some(current.into()),
            ..Self::empty(provider)
        }
    }

    pub fn empty(provider: ProviderConfigAddr) -> Self {
        Self {
            provider,
            current: None,
            deposed: BTreeMap::new(),
            notes: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.current.is_none() && self.deposed.is_empty()
    }

    /// The current object, then the deposed ones.
    pub fn objects(&self) -> impl Iterator<Item = (Option<&DeposedKey>, &Arc<StoredObject>)> {
        let current = self.current.iter().map(|object| (None, object));
        current.chain(self.deposed.iter().map(|(key, object)| (Some(key), object)))
    }

    /// The deposed object with this key, or with `None` the current one.
    pub fn object(&self, deposed: Option<&DeposedKey>) -> Option<&Arc<StoredObject>> {
        deposed.map_or(self.current.as_ref(), |key| self.deposed.get(key))
    }

    /// Puts an object in one of the entry's places, or empties that place.
    pub fn put(&mut self, deposed: Option<&DeposedKey>, object: Option<Arc<StoredObject>>) {
        match (deposed, object) {
            (Some(key), Some(object)) => drop(self.deposed.insert(key.clone(), object)),
            (Some(key), None) => drop(self.deposed.remove(key)),
            (None, object) => {
                self.notes.retain(|_| object.is_some());
                self.current = object;
            }
        }
    }

    /// Sets the current object aside, under a fresh key, to make room for its replacement.
    pub fn depose(&mut self) -> Option<DeposedKey> {
        let object = self.current.take()?;
        let keys =
            std::iter::repeat_with(|| DeposedKey(format!("{:08x}", fastrand::u32(..)).into()));
        let key = { keys }.find(|key| !self.deposed.contains_key(key))?;
        self.deposed.insert(key.clone(), object);
        self.notes.clear();
        Some(key)
    }
}

/// One object, in the form that needs no schema to read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StoredObject {
    pub schema_version: u64,
    pub attributes: Attributes,
    pub sensitive: Vec<Path>,
    /// The identity schema's version, and the identity as JSON.
    pub identity: Option<(u64, Arc<str>)>,
    pub private: Vec<u8>,
    pub tainted: bool,
    pub dependencies: Arc<[ConfigResource]>,
    pub create_before_destroy: bool,
    /// OpenTofu's `destroy = false`: the object is to be forgotten, never destroyed.
    pub skip_destroy: bool,
    /// OpenTofu's `depends_on`, as JSON. It is only carried along.
    pub depends_on: Option<Arc<str>>,
}

/// `Debug` shows nothing of them, since they hold secrets.
#[derive(Clone, PartialEq)]
pub enum Attributes {
    Json(Arc<str>),
    /// As written before Terraform 0.12. Only the provider can make sense of them.
    Flat(BTreeMap<String, String>),
}

impl Default for Attributes {
    fn default() -> Self {
        Self::Json("{}".into())
    }
}

impl fmt::Debug for Attributes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(attributes)")
    }
}

/// Why a difference at `path` was set aside, or why it could not be.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub path: Path,
    pub evidence: Evidence,
    pub reason: String,
    /// Worked out from the provider's behaviour, with no rule or flag behind it.
    pub inferred: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Evidence {
    /// The configuration is silent and the provider fills the value in.
    Default,
    /// It only steers the provider.
    Directive,
    /// Another spelling of the live value.
    Equivalent,
    /// The provider, or a witness, reported it once asked.
    Read,
    /// It changes by itself.
    Volatile,
    /// It exists remotely and cannot be read.
    Assumed,
    /// The live object may have a value here that the block lacks and nobody can see.
    Unchecked,
    /// Nothing speaks for it, so it stays a change.
    Unverified,
}

impl Evidence {
    pub const ALL: [Self; 8] = [
        Self::Default,
        Self::Directive,
        Self::Equivalent,
        Self::Read,
        Self::Volatile,
        Self::Assumed,
        Self::Unchecked,
        Self::Unverified,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Directive => "directive",
            Self::Equivalent => "equivalent",
            Self::Read => "read",
            Self::Volatile => "volatile",
            Self::Assumed => "assumed",
            Self::Unchecked => "unchecked",
            Self::Unverified => "unverified",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How the conditions of one block fared.
#[derive(Clone, Debug, PartialEq)]
pub struct CheckResult {
    pub kind: CheckKind,
    pub address: String,
    /// Each instance's address, status and failure messages.
    pub objects: Vec<(String, CheckStatus, Vec<String>)>,
}

impl CheckResult {
    /// The worst of the instances.
    pub fn status(&self) -> CheckStatus {
        let statuses = self.objects.iter().map(|(_, status, _)| *status);
        statuses.max().unwrap_or(CheckStatus::Pass)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CheckKind {
    Resource,
    Output,
    Check,
    Variable,
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CheckStatus {
    Pass,
    Unknown,
    Fail,
    Error,
}

impl CheckStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Unknown => "unknown",
            Self::Fail => "fail",
            Self::Error => "error",
        }
    }
}

/// An apply call that is about to be made. It is in flight until its result is recorded.
#[derive(Clone, Debug, PartialEq)]
pub struct Intent {
    pub address: Instance,
    pub deposed: Option<DeposedKey>,
    pub action: IntentAction,
    /// The likely import ID. Never a secret.
    pub hint: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum IntentAction {
    Create,
    Update,
    Delete,
}
