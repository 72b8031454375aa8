//! The parts of the clauses that say how live objects are listed, found and told apart.

use super::{RuleExpr, WitnessSource};
use crate::diagnostic::Diagnostic;
use crate::value::Name;

/// Import IDs, from a data source or from a parent's attributes.
#[derive(Clone)]
pub struct IdSource {
    /// One ID, or a list of them.
    pub ids: RuleExpr,
    pub witness: Option<WitnessSource>,
    /// For the errors of the witness and of the importer.
    pub absent: Absence,
}

pub enum Finding {
    /// The object that the block describes.
    One(IdSource),
    /// Objects among which it is, if it exists.
    Several(IdSource),
}

/// What tells an object from the others of its type.
pub struct Naming {
    /// The name of `object`, which is first the block and then each candidate.
    pub equals: RuleExpr,
    /// What the block says that the name starts with. It is compared in place of the block's name.
    pub prefix: Option<RuleExpr>,
}

/// What an error says if there is only no such object.
#[derive(Clone, Default)]
pub struct Absence(pub(super) Option<String>);

impl Absence {
    pub fn explains(&self, errors: &[Diagnostic]) -> bool {
        let says_so =
            |error: &Diagnostic| self.0.iter().any(|text| error.to_string().contains(text));
        errors.iter().filter(|it| it.is_error()).all(says_so)
    }
}

impl Finding {
    pub fn source(&self) -> &IdSource {
        match self {
            Self::One(source) | Self::Several(source) => source,
        }
    }
}

/// How discovery lists a type.
#[derive(Clone)]
pub struct Listing {
    /// The type for each of whose objects a call is made.
    pub parent: Option<Name>,
    /// An object of the call's arguments. `object` is the parent.
    pub arguments: Option<RuleExpr>,
    /// Only if the type is asked for by name.
    pub on_request: bool,
    /// For the errors of the list call.
    pub absent: Absence,
    /// It misses some objects, such as those that nothing uses.
    pub partial: bool,
    /// What stands in for a list call, if the provider has none for the type.
    pub source: Option<IdSource>,
}

/// How discovery names an object's block.
pub struct Calling {
    pub name: Option<RuleExpr>,
    /// The ID of the object whose name goes first.
    pub after: Option<RuleExpr>,
    /// The ID of another object that gets this name too, unless it has one.
    pub also: Option<RuleExpr>,
}
