//! What a plan is asked to do.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use super::Matching;
use crate::address::{Instance, Resource, Target};
use crate::diagnostic::Span;
use crate::plan::Goal;
use crate::provider::ImportKey;
use crate::state::StoredObject;
use crate::value::{Name, Value};

#[derive(Clone, Default)]
pub struct Request {
    pub goal: Goal,
    pub extent: Extent,
    /// What to leave out. Out of [`Extent::Everything`], all that is tied to it is left out too.
    pub excludes: Vec<Target>,
    /// The values given for the root module's variables.
    pub inputs: BTreeMap<Name, Value>,
    /// Trust the state in place of reading the live objects.
    pub skip_refresh: bool,
    /// Check each stored object against a fresh import and its witnesses too.
    pub verify: bool,
    /// The plan is only looked at, so `prevent_destroy` and placeholders do not make it fail. It is neither
    /// saved nor printed as JSON, so it lists no relevant attributes.
    pub never_applied: bool,
    pub replace: HashSet<Instance>,
    /// Objects to adopt besides those of `import` blocks.
    pub wanted: Vec<ImportRequest>,
    /// Stored objects to take through adoption again.
    pub again: HashSet<Instance>,
    /// Stored objects with unverified values, which the user may now have settled.
    pub reconsider: HashSet<Instance>,
    /// Blocks of the root module whose `import` blocks [`Extent::Imports`] leaves out.
    pub postponed: BTreeSet<Resource>,
    /// Before planning to create an object, look whether it exists.
    pub adopt_existing: bool,
    /// Look for the object of each instance that has none.
    pub matching: Option<Rc<Matching>>,
}

#[derive(Clone, Default)]
pub enum Extent {
    #[default]
    Everything,
    /// These, and what they depend on.
    Targets(Vec<Target>),
    /// Whatever is to be adopted, and what it depends on.
    Imports,
}

/// An existing object that is to stand at an address.
#[derive(Clone)]
pub struct ImportRequest {
    pub address: Instance,
    pub lookup: Lookup,
    pub requested_by: RequestedBy,
    pub span: Option<Span>,
}

#[derive(Clone)]
pub enum Lookup {
    Key(ImportKey),
    /// Work out the ID from the resource block.
    Derive,
    /// Read the object that another project's state holds.
    Copy(Arc<StoredObject>),
}

/// Who asked for an object, which decides what is an error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RequestedBy {
    /// An `import` block. It is done once the address is in state.
    Block,
    /// The command line. An address that is in state is a mistake.
    Command,
    /// The import list, which other projects share, so the address may have no block here.
    Listed,
    /// The import list, for an object that is only read.
    Observe,
    /// `--match`. No file has it, so a later plan does not find it again.
    Match,
}
