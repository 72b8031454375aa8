//! What is known about the objects under management, and where it is kept.
//!
//! A [`Store`] reads one workspace's state through its journal. Locking it gives a [`Locked`], which
//! writes, and which gives an apply its [`Recorder`].

mod backend;
mod backlog;
mod binding;
mod format;
mod history;
mod in_flight;
mod journal;
mod locked;
mod model;
mod rebinding;
mod recorder;
mod rescue;
mod session;
mod store;
pub mod surgery;
mod writer;

pub use backend::{BackendSettings, Peer, STATE_VIA};
pub use binding::Binding;
pub use format::{parse, parse_file, print, print_snapshot};
pub use history::Revision;
pub use locked::Locked;
pub use model::{
    Attributes, CheckKind, CheckResult, CheckStatus, Entry, Evidence, Intent, IntentAction, Note,
    Snapshot, State, StoredObject,
};
pub use rebinding::{Copying, Declared, Folder, OnChange, Rebinding};
pub use recorder::{PendingCall, Recorder};
pub use store::{DEFAULT_WORKSPACE, Store};

/// The largest state or journal that is read or written, wherever it is kept.
pub const MAX_STATE_BYTES: u64 = 2 << 30;

/// For a lineage, a journal or a lock.
fn new_id() -> String {
    uuid::Uuid::new_v4().to_string()
}

#[cfg(test)]
pub(crate) mod tests;
