//! Edits existing blocks until they describe their live objects. `docs/accepting.md` says what is done.
//!
//! Take a queue whose block says `delay = var.delay`, and whose live delay is 30.
//!
//! 1. [`desired`] asks the provider which arguments would make the object Unchanged: `delay` should be 30.
//! 2. [`Wish::between`] cuts the difference into single changes, here one.
//! 3. [`trace`] follows `var.delay` back to `delay = 10` in a tfvars file, and proposes to write 30 there.
//!
//! A proposal is only a guess. The caller evaluates the edited configuration, and plans it, before keeping one.

mod desired;
mod rewrite;
mod trace;
mod wish;

use crate::address::Instance;
use crate::value::Name;

pub use desired::{Desired, Provenance, desired};
pub use trace::{Evaluated, Proposal, trace};
pub use wish::{Wish, WishKey};

/// Why a difference is not accepted.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    Secret,
    /// The attribute counts the changes to a write-only argument, which is what differs.
    WriteOnly,
    Unverified,
    /// The live value is known to differ, but not what it is.
    Unreadable,
    /// The expression is not one that a value can be followed back through.
    Computed,
    /// Only the whole collection could be replaced, and it has comments or references.
    WouldLoseCode,
    /// The edit would change a write-only argument or an ephemeral resource of this instance.
    SharedWithSecret(Instance),
    FromDataSource,
    /// The variable is set by a flag or by the environment.
    NotInFile(Name),
    InDownloadedModule,
    /// The module is outside the root's folder, so other roots may use it.
    InOutsideModule,
    /// The edit would change this other instance too.
    Shared(Instance),
    /// The edit would make instances come or go.
    ChangesInstances,
    /// The edit would change a provider's or the backend's settings, or which object is imported.
    ChangesTarget,
    /// With the edit, evaluating or planning gives this error.
    Invalid(String),
    /// No edit was found that removes the difference.
    NoEffect,
    /// The block has no live object.
    NoObject,
    /// Matching could not tell whether the block has a live object.
    NotMatched,
    NoBlock,
    /// The object is tainted, or a trigger replaces it.
    ReplacedAnyway,
}
