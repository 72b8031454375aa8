//! A plan and its notes, as plain data.

mod blocking;
mod event;
mod masks;
mod matches;
pub mod saved;
mod secret_imports;
mod secrets;
mod verification;

use std::collections::BTreeMap;

use crate::address::{DeposedKey, Instance, Mode, ProviderAddr, ProviderConfigAddr, Target};
use crate::diagnostic::Diagnostics;
use crate::state::{CheckResult, Evidence, Note, State};
use crate::value::{Name, Path, Value};

pub use blocking::{Blocking, BlockingKind, Instances, UnverifiedValue};
pub use event::{Event, ProvisionStep, Work};
pub use masks::Masks;
pub use matches::{Match, MatchObject, MatchStatus};
pub use secret_imports::{is_secret_copy, secret_copies};
pub use secrets::RootSecrets;
pub use verification::{Omitted, Verification};

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub goal: Goal,
    /// When planning began, in RFC 3339.
    pub timestamp: String,
    pub basis: Basis,
    /// The root module's variables, defaults included, apart from the ephemeral ones.
    pub variables: BTreeMap<Name, Value>,
    /// What the plan covers, if it [is partial](Self::is_partial).
    pub targets: Vec<Target>,
    /// What `--exclude` named. `targets` then has every block that is left.
    pub excludes: Vec<Target>,
    /// The state that applying starts from: moved, refreshed, with imports and data sources in it.
    pub prior: State,
    /// Sorted by address. A data source that was read while planning is here as Unchanged.
    pub changes: Vec<Change>,
    /// What changed outside, as Update or Delete from the stored object to the live one.
    pub drift: Vec<Change>,
    /// The root module's outputs, unchanged ones too.
    pub outputs: Vec<OutputChange>,
    pub checks: Vec<CheckResult>,
    /// Entries of the import list that this project has no resource block for.
    pub skipped: Vec<Instance>,
    /// Under `--match`, one for each instance that was looked for, by address. They are not saved.
    pub matches: Vec<Match>,
    /// Under `--verify`, one for each stored object that was planned. They are not saved.
    pub verifications: BTreeMap<Instance, Verification>,
    /// Why `prevent_destroy` forbids the changes to these instances. Such a plan is never saved.
    pub protected: BTreeMap<Instance, Diagnostics>,
    /// The attributes that the changes refer to, however indirectly. Sorted.
    pub relevant: Vec<(Instance, Path)>,
    /// What a saved plan masks wherever it is shown, beyond the marks on its values.
    pub masks: Masks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// Make the objects match the configuration.
    #[default]
    Converge,
    Destroy,
    /// Only bring the state up to date.
    Refresh,
}

/// What a plan was made from. It holds only while all of this stands, and while the state has the
/// lineage and serial of [`Plan::prior`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Basis {
    pub workspace: String,
    /// A hash of the configuration.
    pub configuration: String,
    /// The [`State::digest`] of the state as it was read.
    pub state: String,
    /// The version of each provider.
    pub providers: BTreeMap<ProviderAddr, String>,
}

/// What is to happen to one object. Values carry their sensitive marks, the schema's included.
#[derive(Clone, Debug)]
pub struct Change {
    pub address: Instance,
    pub deposed: Option<DeposedKey>,
    /// Where the state had it, if it moved.
    pub moved_from: Option<Instance>,
    pub provider: ProviderConfigAddr,
    pub schema_version: u64,
    pub action: Action,
    pub reason: Option<Reason>,
    pub origin: Origin,
    /// Null if there is no object yet. For an import, the state after normalising.
    pub before: Value,
    /// Null if there will be no object. May hold unknowns.
    pub after: Value,
    pub before_identity: Option<Value>,
    pub after_identity: Option<Value>,
    /// The attributes that force a replacement.
    pub replace_paths: Vec<Path>,
    /// The provider's private data for a destroy call.
    pub destroy_private: Vec<u8>,
    /// Why differences were set aside or are unverified. For a stored object, what the state
    /// remembers of its adoption that still holds.
    pub notes: Vec<Note>,
    /// The paths of the unverified notes for which `--assume` would have no effect.
    pub unassumable: Vec<Path>,
    /// Present if unverified values have a part in replacing or deleting the object.
    pub blocking: Option<Box<Blocking>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Unchanged,
    Create,
    Update,
    Replace(Order),
    Delete,
    /// Stop tracking the object and leave it alone.
    Forget,
    /// Read a data source while applying.
    Read,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Order {
    DeleteFirst,
    CreateFirst,
    /// The old object is left alone, and is no longer tracked once the new one exists.
    ForgetOld,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    ReplaceCannotUpdate,
    ReplaceTainted,
    ReplaceRequested,
    ReplaceTriggered,
    DeleteNoBlock,
    DeleteNoModule,
    DeleteNoMoveTarget,
    DeleteWrongRepetition,
    DeleteCountIndex,
    DeleteEachKey,
    DeleteDisabled,
    ReadConfigUnknown,
    ReadDependencyPending,
    /// A check's own data source, which is read again after applying.
    ReadCheck,
}

/// Where the object in [`Change::before`] comes from.
#[derive(Clone, Debug)]
pub enum Origin {
    /// The state, or nowhere if it is to be created.
    Stored,
    /// It is being adopted, by this ID: a string that is marked if it may be a secret.
    ImportedById(Value),
    /// It is being adopted, by this identity object.
    ImportedByIdentity(Value),
    /// The state, with its adoption done again.
    AdoptedAgain,
    /// The state, where an import found it and so moves it here. This is the address, whose block is
    /// gone, that it has once any `moved` blocks are applied.
    MovedByImport(Instance),
    /// Someone else owns it. The action is always Unchanged.
    Observed {
        /// The live object with the block's arguments laid over it, to show how the two differ.
        described: Value,
        standing: Standing,
    },
}

/// What this project knew of an observed object before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    New,
    Known,
    /// It was managed here, and is being released.
    Released,
}

#[derive(Clone, Debug)]
pub struct OutputChange {
    pub name: Name,
    /// Unchanged, Create, Update or Delete.
    pub action: Action,
    pub before: Value,
    pub after: Value,
}

/// A sentence that names what forces a replacement, if anything does.
pub fn replacement_cause(paths: &[Path]) -> String {
    let paths: Vec<String> = paths.iter().map(|path| format!("`{path}`")).collect();
    match paths.as_slice() {
        [] => String::new(),
        paths => format!(
            "It differs in {}, which only a replacement can change.",
            paths.join(", ")
        ),
    }
}

impl Action {
    /// Whether it creates or updates an object.
    pub fn writes(self) -> bool {
        matches!(self, Self::Create | Self::Update | Self::Replace(_))
    }

    /// Whether the object is deleted or replaced, even if the old one is then only forgotten.
    pub fn destroys(self) -> bool {
        matches!(self, Self::Delete | Self::Replace(_))
    }

    /// Whether a provider is asked to delete an object.
    pub fn deletes(self) -> bool {
        self.destroys() && self != Self::Replace(Order::ForgetOld)
    }
}

impl Order {
    pub fn of(create_before_destroy: bool) -> Self {
        if create_before_destroy {
            Self::CreateFirst
        } else {
            Self::DeleteFirst
        }
    }
}

impl Change {
    pub fn unchanged(
        address: &Instance,
        provider: &ProviderConfigAddr,
        schema_version: u64,
        value: &Value,
    ) -> Self {
        Self {
            address: address.clone(),
            deposed: None,
            moved_from: None,
            provider: provider.clone(),
            schema_version,
            action: Action::Unchanged,
            reason: None,
            origin: Origin::Stored,
            before: value.clone(),
            after: value.clone(),
            before_identity: None,
            after_identity: None,
            replace_paths: Vec::new(),
            destroy_private: Vec::new(),
            notes: Vec::new(),
            unassumable: Vec::new(),
            blocking: None,
        }
    }

    /// Whether it would destroy an object only because of unverified values.
    pub fn is_blocked(&self) -> bool {
        self.blocking
            .as_ref()
            .is_some_and(|it| it.kind == BlockingKind::Blocked)
    }

    pub fn unverified_paths(&self) -> impl Iterator<Item = &Path> {
        let notes = self
            .notes
            .iter()
            .filter(|note| note.evidence == Evidence::Unverified);
        notes.map(|note| &note.path)
    }

    pub fn has_unverified(&self) -> bool {
        self.unverified_paths().next().is_some()
    }

    /// Whether it is a replacement that was decided before any value was compared.
    pub fn is_deliberate(&self) -> bool {
        matches!(
            self.reason,
            Some(Reason::ReplaceTainted | Reason::ReplaceRequested)
        )
    }

    pub fn is_import(&self) -> bool {
        matches!(
            self.origin,
            Origin::ImportedById(_) | Origin::ImportedByIdentity(_)
        )
    }

    /// Whether it is only the value of a data source that planning has read.
    pub fn is_settled_data(&self) -> bool {
        self.address.resource.mode == Mode::Data && self.action == Action::Unchanged
    }

    /// Whether applying would do anything, if only to the state.
    pub fn has_effect(&self) -> bool {
        let recorded = match self.origin {
            Origin::Stored => true,
            Origin::Observed { standing, .. } => standing != Standing::Released,
            _ => false,
        };
        let routine = self.action == Action::Unchanged || self.reason == Some(Reason::ReadCheck);
        !routine || self.moved_from.is_some() || !recorded
    }
}

impl Plan {
    pub fn is_partial(&self) -> bool {
        !(self.targets.is_empty() && self.excludes.is_empty())
    }

    /// Fails if `prevent_destroy` forbids the change.
    pub fn check_unprotected(&self, change: &Change) -> Result<(), Diagnostics> {
        self.protected
            .get(&change.address)
            .cloned()
            .map_or(Ok(()), Err)
    }

    /// The change to the instance's current object.
    pub fn change(&self, address: &Instance) -> Option<&Change> {
        let found = self
            .changes
            .binary_search_by(|it| (&it.address, it.deposed.as_ref()).cmp(&(address, None)));
        found.ok().map(|position| &self.changes[position])
    }

    /// Whether an apply would change the object at `address`.
    pub fn would_change(&self, address: &Instance) -> bool {
        self.change(address)
            .is_some_and(|it| it.action != Action::Unchanged)
    }

    /// What `--detailed-exitcode` reports.
    pub fn has_changes(&self) -> bool {
        self.changes.iter().any(Change::has_effect)
            || self.outputs.iter().any(|o| o.action != Action::Unchanged)
            || (self.goal == Goal::Refresh && !self.drift.is_empty())
    }
}
