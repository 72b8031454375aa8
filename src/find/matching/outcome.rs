//! Decides what the search for one instance comes to. Nothing here does any I/O.

use super::Knowledge;
use super::findings::{Clue, Fitting, Search};
use super::fit::Fit;
use super::search::MAX_COMPARED;
use crate::address::Instance;
use crate::plan::{Match, MatchStatus};
use crate::value::Value;

pub struct Outcome {
    pub search: Search,
    pub status: MatchStatus,
    reason: String,
}

impl Outcome {
    pub fn of(address: &Instance, search: Search, knowledge: &Knowledge) -> Self {
        let (status, reason) = decide(address, &search, knowledge);
        Self {
            search,
            status,
            reason,
        }
    }

    pub fn matched(&self) -> Option<&Fitting> {
        let first = self.search.fitting.first();
        first.filter(|_| self.status == MatchStatus::Matched)
    }

    /// The object that the block would create, if nothing suggests that one exists.
    pub fn new_object(&self) -> Option<&Value> {
        let Search {
            fitting,
            turned_down,
            errors,
            created,
            ..
        } = &self.search;
        (fitting.is_empty() && turned_down.is_empty() && errors.is_empty()).then_some(created)
    }

    pub fn report(&self, address: &Instance) -> Match {
        let Search {
            fitting,
            turned_down,
            errors,
            ..
        } = &self.search;
        let objects = match self.status {
            MatchStatus::NotFound => turned_down.clone(),
            // The code may be ahead of its own object, while a lookalike already has the new value.
            MatchStatus::Matched => {
                let namesakes = self.search.replaced_namesakes.iter().cloned();
                fitting
                    .iter()
                    .map(Fitting::shown)
                    .chain(namesakes)
                    .collect()
            }
            MatchStatus::Ambiguous => fitting
                .iter()
                .take(MAX_COMPARED)
                .map(Fitting::shown)
                .collect(),
            MatchStatus::NotSearched | MatchStatus::Failed => Vec::new(),
        };
        Match {
            address: address.clone(),
            status: self.status,
            reason: self.reason.clone(),
            objects,
            errors: errors.clone(),
        }
    }
}

fn decide(address: &Instance, search: &Search, knowledge: &Knowledge) -> (MatchStatus, String) {
    use MatchStatus::{Ambiguous, Failed, NotFound, NotSearched};
    const WAITING: &str = "It refers to an object that was not matched.";
    let (status, reason) = match &search.fitting[..] {
        _ if !search.errors.is_empty() => (Failed, "The look-up failed."),
        _ if search.pool.is_none() && search.is_state_only => (
            NotSearched,
            "It exists only in a state, so there is nothing to find.",
        ),
        _ if search.pool.is_none() && search.has_unknowns => (NotSearched, WAITING),
        _ if search.pool.is_none() => (
            NotSearched,
            "Its ID does not follow from its block, and the provider cannot list the type.",
        ),
        [] if search.is_partial => (
            NotSearched,
            "Only some objects of the type can be listed, and none of those fits.",
        ),
        [] => (NotFound, "No live object fits the block."),
        all if all.iter().all(Fitting::is_open) => (NotSearched, WAITING),
        _ if search.is_crowded => (
            Ambiguous,
            "The block says too little to choose among so many objects. These are the first.",
        ),
        _ => return decide_among_fits(address, search, knowledge),
    };
    (status, reason.to_owned())
}

fn decide_among_fits(
    address: &Instance,
    search: &Search,
    knowledge: &Knowledge,
) -> (MatchStatus, String) {
    use MatchStatus::{Ambiguous, Matched};
    if let Some(doubt) = knowledge.doubt(address) {
        return (Ambiguous, doubt.to_owned());
    }
    let [only] = &search.fitting[..] else {
        return (
            Ambiguous,
            format!("{} objects fit the block.", search.fitting.len()),
        );
    };
    if let Some(argument) = &only.other_parent {
        let reason = format!("The one object that fits refers to another object in `{argument}`.");
        return (Ambiguous, reason);
    }
    match (knowledge.vouching_dependant(address), &search.clue) {
        (Some(dependant), _) if only.fit == Some(Fit::Exact) => {
            (Matched, format!("The object of {dependant} refers to it."))
        }
        (Some(dependant), _) => (
            Ambiguous,
            format!(
                "The object of {dependant} refers to one. It differs from the block, which gives no name."
            ),
        ),
        (_, Clue::Id) => (Matched, "Its ID follows from the block.".into()),
        (_, Clue::Names(reasons)) => (Matched, reasons.clone()),
        (_, Clue::Parent(parent)) if only.fit == Some(Fit::Exact) => (
            Matched,
            format!("It is the only object that refers to {parent} and fits the block."),
        ),
        (_, Clue::Parent(parent)) => (
            Ambiguous,
            format!(
                "One object refers to {parent} as the block does. It differs from the block, which gives no name."
            ),
        ),
        (_, Clue::Nothing) => (
            Ambiguous,
            "One object fits, but the block gives no name and refers to no known object.".into(),
        ),
    }
}
