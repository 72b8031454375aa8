//! What `--match` made of each instance that is not in the state.

use crate::address::Instance;
use crate::diagnostic::Diagnostics;
use crate::value::Value;

#[derive(Clone, Debug)]
pub struct Match {
    pub address: Instance,
    pub status: MatchStatus,
    /// What the match rests on, or why there is none, in whole sentences.
    pub reason: String,
    /// The object that was matched or those that it may be, and then any that were turned down.
    pub objects: Vec<MatchObject>,
    /// Those of a look-up that failed.
    pub errors: Diagnostics,
}

/// In the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MatchStatus {
    Matched,
    NotFound,
    /// There is no way to look, or not until another instance is matched.
    NotSearched,
    Failed,
    Ambiguous,
}

#[derive(Clone, Debug)]
pub struct MatchObject {
    /// An import ID, which is marked if it may be a secret, or an identity object.
    pub key: Value,
    /// Why it was turned down, if it was.
    pub objection: Option<String>,
}

impl Match {
    /// Whether its object may well exist although it was not adopted, so that a create could make a twin.
    pub fn is_unresolved(&self) -> bool {
        matches!(self.status, MatchStatus::Ambiguous | MatchStatus::Failed)
    }

    /// The import key of the object that was matched.
    pub fn key(&self) -> Option<&Value> {
        let object = self
            .objects
            .first()
            .filter(|_| self.status == MatchStatus::Matched);
        object.map(|it| &it.key)
    }
}
