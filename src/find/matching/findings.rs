//! What the search for one instance has found.

use std::rc::Rc;

use super::Sought;
use super::fit::Fit;
use super::pool::{Candidate, Pool};
use super::search::MAX_COMPARED;
use crate::address::Instance;
use crate::diagnostic::Diagnostics;
use crate::plan::{MatchObject, replacement_cause};
use crate::value::{Name, Path, Type, Value, is_zero};

/// What a block says to tell its object from others.
#[derive(Clone)]
pub enum Clue {
    /// It gives the object's ID.
    Id,
    /// These are the reasons of the `names` clauses that it meets.
    Names(String),
    /// It refers to this known object.
    Parent(Instance),
    Nothing,
}

/// A candidate that the provider would not replace, or that it could not be asked about.
pub struct Fitting {
    pub candidate: Rc<Candidate>,
    /// `None` if the provider was not asked, or failed.
    pub fit: Option<Fit>,
    /// Its attributes, as repaired if it was compared.
    pub value: Value,
    /// The arguments that are not known yet, in which it refers to some object.
    pub open_references: Vec<Name>,
    /// An argument in which it refers to another object than the block does.
    pub other_parent: Option<Name>,
}

/// What was found for one instance.
pub struct Search {
    pub clue: Clue,
    /// The object that the block would create.
    pub created: Value,
    /// `None` if there was no way to look.
    pub pool: Option<Rc<Pool>>,
    /// Whether the pool may lack the object although it exists.
    pub is_partial: bool,
    pub fitting: Vec<Fitting>,
    /// Whether there were too many candidates to compare. `fitting` then has the first of them.
    pub is_crowded: bool,
    /// Objects that could be taken for the block's own, and are not.
    pub turned_down: Vec<MatchObject>,
    /// Those of them that only a replacement could make the block's.
    pub replaced_namesakes: Vec<MatchObject>,
    /// The instances of this project whose objects would otherwise be candidates.
    pub own_holders: Vec<Instance>,
    /// Whether an argument is not known yet.
    pub has_unknowns: bool,
    pub is_state_only: bool,
    pub errors: Diagnostics,
}

impl Clue {
    /// Whether the block names its object.
    pub fn is_name(&self) -> bool {
        matches!(self, Self::Id | Self::Names(_))
    }
}

impl Fitting {
    /// Two objects can have one name, and a provider may move an object to another parent without
    /// replacing it. So unless the block gives the ID, the references have to agree as well.
    pub(super) fn of(
        sought: &Sought,
        clue: &Clue,
        candidate: &Rc<Candidate>,
        live: &Value,
    ) -> Self {
        let mut fitting = Self {
            candidate: candidate.clone(),
            fit: None,
            value: live.clone(),
            open_references: Vec::new(),
            other_parent: None,
        };
        if matches!(clue, Clue::Id) {
            return fitting;
        }
        for (name, given) in sought.declared.config.as_fields().into_iter().flatten() {
            // A map, such as tags, says nothing of where an object belongs.
            if matches!(given.ty(), Type::Map(_)) || live.get(name).is_none_or(is_zero) {
                continue;
            }
            let mut parents = sought
                .parents
                .iter()
                .filter(|it| it.argument == *name)
                .peekable();
            if !given.is_wholly_known() {
                fitting.open_references.push(name.clone());
            } else if parents.peek().is_some() && !parents.any(|it| it.is_parent_of(live)) {
                fitting.other_parent.get_or_insert(name.clone());
            }
        }
        fitting
    }

    pub fn is_open(&self) -> bool {
        self.fit == Some(Fit::Open) || !self.open_references.is_empty()
    }

    /// Whether it has another single parent than the block. A list names what an object uses as often.
    pub fn has_other_single_parent(&self) -> bool {
        let theirs = self
            .other_parent
            .as_ref()
            .and_then(|name| self.value.get(name));
        theirs.is_some_and(|it| it.as_str().is_some())
    }

    pub fn shown(&self) -> MatchObject {
        shown(&self.candidate, None)
    }
}

impl Search {
    /// It is shown only if the block says enough for a reader to expect that object.
    pub(super) fn turn_down(&mut self, candidate: &Candidate, objection: String) {
        if !matches!(self.clue, Clue::Nothing) && self.turned_down.len() < MAX_COMPARED {
            self.turned_down.push(shown(candidate, Some(objection)));
        }
    }

    pub(super) fn turn_down_as_replaced(&mut self, candidate: &Candidate, paths: &[Path]) {
        if self.clue.is_name() {
            self.turn_down(candidate, replacement_cause(paths));
            self.replaced_namesakes
                .push(shown(candidate, Some(replacement_cause(paths))));
        }
    }
}

fn shown(candidate: &Candidate, objection: Option<String>) -> MatchObject {
    MatchObject {
        key: candidate.object.known_key().value().clone(),
        objection,
    }
}
