//! The JSON inside a saved plan. A change here needs a new version, and a field that an older
//! version lacks needs a default.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::plan::{Action, Goal, Order, Reason, Standing};
use crate::state::{CheckKind, CheckStatus};

#[derive(Serialize, Deserialize)]
pub struct File {
    pub goal: String,
    pub timestamp: String,
    pub workspace: String,
    pub configuration_digest: String,
    pub state_digest: String,
    pub providers: BTreeMap<String, String>,
    /// Each type once. Values refer to them by position.
    pub types: Vec<Box<RawValue>>,
    pub variables: BTreeMap<String, Value>,
    pub targets: Vec<String>,
    /// The text of a state file.
    pub prior: String,
    pub changes: Vec<Change>,
    pub drift: Vec<Change>,
    pub outputs: Vec<Output>,
    pub checks: Vec<Check>,
    pub skipped: Vec<String>,
    /// By address, the paths that are masked without being sensitive. Version 1 has none.
    #[serde(default)]
    pub masks: BTreeMap<String, Vec<Path>>,
    /// Versions 1 and 2 have neither of these.
    #[serde(default)]
    pub excludes: Vec<String>,
    #[serde(default)]
    pub relevant: Vec<(String, Path)>,
    pub configuration: Box<RawValue>,
}

#[derive(Serialize, Deserialize)]
pub struct Value {
    #[serde(rename = "type")]
    pub ty: usize,
    /// MessagePack, in base64.
    pub data: String,
    pub sensitive: Vec<Path>,
}

pub type Path = Vec<Step>;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Attr(String),
    Key(String),
    Index(usize),
    Element(Value),
}

#[derive(Serialize, Deserialize)]
pub struct Change {
    pub address: String,
    pub deposed: Option<String>,
    pub moved_from: Option<String>,
    pub provider: String,
    pub schema_version: u64,
    pub action: String,
    pub reason: Option<String>,
    pub origin: Origin,
    pub before: Value,
    pub after: Value,
    pub before_identity: Option<Value>,
    pub after_identity: Option<Value>,
    pub replace_paths: Vec<Path>,
    /// In base64.
    pub destroy_private: String,
    pub notes: Vec<Note>,
    pub blocked: bool,
    /// Version 1 has none of the rest. Causes without `blocked` are those of a real replacement.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub causes: Vec<UnverifiedValue>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also_replaces: Vec<Instances>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unassumable: Vec<Path>,
}

#[derive(Serialize, Deserialize)]
pub struct UnverifiedValue {
    pub owner: Instances,
    pub path: Path,
    pub assumable: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Instances {
    One(String),
    Several(String),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Stored,
    ImportedById(Value),
    ImportedByIdentity(Value),
    Repaired,
    MovedByImport(String),
    Observed { described: Value, standing: String },
}

#[derive(Serialize, Deserialize)]
pub struct Note {
    pub path: Path,
    pub evidence: String,
    pub reason: String,
    pub inferred: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Output {
    pub name: String,
    pub action: String,
    pub before: Value,
    pub after: Value,
}

#[derive(Serialize, Deserialize)]
pub struct Check {
    pub kind: String,
    pub address: String,
    /// Each instance's address, status and failure messages.
    pub objects: Vec<(String, String, Vec<String>)>,
}

/// An enum whose variants are written as words.
pub trait Word: Sized {
    fn word(self) -> String;
    fn from_word(word: &str) -> Result<Self, String>;
}

macro_rules! words {
    ($ty:ident { $($variant:ident $(($inner:path))? = $word:literal,)* }) => {
        impl Word for $ty {
            fn word(self) -> String {
                match self { $(Self::$variant $(($inner))? => $word.into(),)* }
            }

            fn from_word(word: &str) -> Result<Self, String> {
                match word {
                    $($word => Ok(Self::$variant $(($inner))?),)*
                    _ => Err(format!("{word:?} is no {}", stringify!($ty))),
                }
            }
        }
    };
}

words!(Goal {
    Converge = "converge",
    Destroy = "destroy",
    Refresh = "refresh",
});

words!(Action {
    Unchanged = "unchanged",
    Create = "create",
    Update = "update",
    Replace(Order::DeleteFirst) = "delete_then_create",
    Replace(Order::CreateFirst) = "create_then_delete",
    Replace(Order::ForgetOld) = "forget_then_create",
    Delete = "delete",
    Forget = "forget",
    Read = "read",
});

words!(Reason {
    ReplaceCannotUpdate = "cannot_update",
    ReplaceTainted = "tainted",
    ReplaceRequested = "requested",
    ReplaceTriggered = "triggered",
    DeleteNoBlock = "no_block",
    DeleteNoModule = "no_module",
    DeleteNoMoveTarget = "no_move_target",
    DeleteWrongRepetition = "wrong_repetition",
    DeleteCountIndex = "count_index",
    DeleteEachKey = "each_key",
    DeleteDisabled = "disabled",
    ReadConfigUnknown = "config_unknown",
    ReadDependencyPending = "dependency_pending",
    ReadCheck = "check",
});

words!(Standing {
    New = "new",
    Known = "known",
    Released = "released",
});

words!(CheckKind {
    Resource = "resource",
    Output = "output",
    Check = "check",
    Variable = "variable",
});

words!(CheckStatus {
    Pass = "pass",
    Unknown = "unknown",
    Fail = "fail",
    Error = "error",
});
