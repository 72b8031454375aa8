//! What is known about the objects under management, and where it is kept.

mod model;

pub use model::{
    Attributes, CheckKind, CheckResult, CheckStatus, Entry, Evidence, Intent, IntentAction, Note,
    Snapshot, State, StoredObject,
};
