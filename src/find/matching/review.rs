//! Compares the outcomes of all instances, and keeps what that shows for the next search.
//!
//! Knowledge is only ever added, so the searches come to an end. Nothing here does any I/O.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::findings::{Clue, Fitting};
use super::fit::Fit;
use super::pool::{Candidate, ObjectKey};
use super::{Known, Outcome};
use crate::address::Instance;
use crate::find::references::texts;
use crate::plan::MatchStatus;
use crate::value::{Name, Value};

type Outcomes = BTreeMap<Instance, Outcome>;

#[derive(Default)]
pub struct Knowledge {
    /// The objects that some block names. They are no candidates for a block that gives no name.
    named: HashSet<ObjectKey>,
    /// The instances that must not be matched, and why.
    doubts: HashMap<Instance, String>,
    /// The object that an instance's dependants refer to, and those dependants.
    chosen: HashMap<Instance, (ObjectKey, Vec<Instance>)>,
}

/// An argument of one instance that has the ID of another, which is not matched yet.
pub struct Reference {
    pub from: Instance,
    pub argument: Name,
    pub to: Instance,
}

impl Knowledge {
    pub(super) fn allows(&self, address: &Instance, clue: &Clue, candidate: &Candidate) -> bool {
        let chosen = self.chosen.get(address).map(|(key, _)| key);
        // What a rule skips comes with its parent, like a default route table, so it takes a name to mean it.
        let needs_name = candidate.object.skipped.is_some() || self.named.contains(&candidate.key);
        chosen.is_none_or(|key| *key == candidate.key) && (clue.is_name() || !needs_name)
    }

    pub(super) fn doubt(&self, address: &Instance) -> Option<&str> {
        self.doubts.get(address).map(String::as_str)
    }

    pub(super) fn vouching_dependant(&self, address: &Instance) -> Option<&Instance> {
        self.chosen.get(address)?.1.first()
    }

    /// Notes the objects that blocks name. Returns whether that takes a candidate from another block.
    pub fn reserve_named(&mut self, outcomes: &Outcomes) -> bool {
        let searches = || outcomes.values().map(|it| &it.search);
        let before = self.named.len();
        let named = searches()
            .filter(|it| it.clue.is_name())
            .flat_map(|it| &it.fitting);
        self.named.extend(named.map(|it| it.candidate.key.clone()));
        let mut others = searches().filter(|it| !it.clue.is_name());
        self.named.len() > before
            && others.any(|search| {
                let mut fitting = search.fitting.iter();
                search.is_crowded || fitting.any(|it| self.named.contains(&it.candidate.key))
            })
    }

    /// Takes back each match whose object fits another instance as well. Returns whether there was one.
    pub fn doubt_shared(&mut self, outcomes: &Outcomes, known: &Known) -> bool {
        let mut wanted = HashMap::<_, Vec<_>>::new();
        for (address, outcome) in outcomes {
            let fitting = outcome.search.fitting.iter();
            for fitting in fitting.filter(|it| !it.belongs_elsewhere(known)) {
                wanted
                    .entry(&fitting.candidate.key)
                    .or_default()
                    .push((address, outcome, fitting));
            }
        }
        let before = self.doubts.len();
        for (address, outcome) in outcomes {
            let Some(matched) = outcome.matched() else {
                continue;
            };
            let is_rival = |other: &Outcome, theirs: &Fitting| match (
                &outcome.search.clue,
                &other.search.clue,
            ) {
                _ if other.status == MatchStatus::Matched => true,
                _ if self.chosen.contains_key(address) => false,
                (_, Clue::Id | Clue::Names(_)) | (Clue::Parent(_), Clue::Parent(_)) => true,
                (ours, _) => !ours.is_name() && theirs.fit == Some(Fit::Exact),
            };
            let mut others = wanted.get(&matched.candidate.key).into_iter().flatten();
            if let Some((rival, ..)) =
                others.find(|(it, other, theirs)| *it != address && is_rival(other, theirs))
            {
                self.doubts
                    .insert(address.clone(), format!("The object fits {rival} too."));
            }
        }
        self.doubts.len() > before
    }

    /// Takes back each match that was left only because an address which has no block holds another
    /// candidate. That is how a renamed block looks. Returns whether there was one.
    pub fn doubt_renamed(
        &mut self,
        outcomes: &Outcomes,
        is_declared: &dyn Fn(&Instance) -> bool,
    ) -> bool {
        let before = self.doubts.len();
        for (address, outcome) in outcomes.iter().filter(|(_, it)| it.matched().is_some()) {
            if let Some(old) = outcome
                .search
                .own_holders
                .iter()
                .find(|it| !is_declared(it))
            {
                let reason = format!(
                    "Its object may be the one stored as {old}, which has no block. In that case, add a `moved` block. Another object fits too."
                );
                self.doubts.insert(address.clone(), reason);
            }
        }
        self.doubts.len() > before
    }

    /// The instances that their dependants could settle, each with the names of the attributes by
    /// which others would refer to it.
    ///
    /// A block that gives a name is not among them. If two objects have that name, then their parts are
    /// named alike too, and which of them has a part says only how far each apply came.
    pub fn undecided(&self, outcomes: &Outcomes) -> BTreeMap<Instance, Vec<Name>> {
        let attributes = |(address, outcome): (&Instance, &Outcome)| {
            let is_settled = self.chosen.contains_key(address) || self.doubts.contains_key(address);
            let is_settled = is_settled || outcome.search.clue.is_name();
            let first = outcome.search.fitting.first();
            let sample = &first
                .filter(|_| outcome.status == MatchStatus::Ambiguous && !is_settled)?
                .candidate;
            let refers = |value: &Value| {
                sample
                    .identity
                    .references()
                    .any(|it| value.as_str() == Some(it))
            };
            let fields = sample.attributes().as_fields()?.iter();
            let names = fields
                .filter(|(_, value)| refers(value))
                .map(|(name, _)| name.clone());
            Some((address.clone(), names.collect()))
        };
        outcomes.iter().filter_map(attributes).collect()
    }

    /// Chooses the candidate that an instance's dependants refer to, if there is only one way for them
    /// to fit. Returns whether any was chosen.
    ///
    /// That one candidate has a dependant which another lacks is not enough. Staging gets a new subnet
    /// before production does, so it would have more of what the code describes. Every dependant that
    /// was found must therefore lead to the same candidate, and to no other.
    pub fn choose_by_dependants(
        &mut self,
        outcomes: &Outcomes,
        known: &Known,
        references: &[Reference],
    ) -> bool {
        let mut leads = BTreeMap::<_, Vec<_>>::new();
        for Reference { from, argument, to } in references {
            let (Some(dependant), Some(target)) = (outcomes.get(from), outcomes.get(to)) else {
                continue;
            };
            if let Some(keys) = referred_to(dependant, argument, target, known) {
                leads.entry(to).or_default().push((from.clone(), keys));
            }
        }
        let before = self.chosen.len();
        for (address, leads) in leads {
            let (dependants, keys): (Vec<_>, Vec<_>) = leads.into_iter().unzip();
            if let Some(first) = keys.first().filter(|first| first.len() == 1)
                && keys.iter().all(|keys| keys == first)
                && let Some(key) = first.iter().next()
            {
                self.chosen
                    .insert(address.clone(), (key.clone(), dependants));
            }
        }
        self.chosen.len() > before
    }

    /// Takes back each choice for which no dependant was matched in the end. Returns whether there was one.
    pub fn doubt_unsupported(&mut self, outcomes: &Outcomes) -> bool {
        let is_matched = |it: &Instance| outcomes.get(it).is_some_and(|it| it.matched().is_some());
        let before = self.doubts.len();
        for (address, (_, dependants)) in &self.chosen {
            if is_matched(address) && !dependants.iter().any(is_matched) {
                let reason =
                    "Only its dependants point to this object, and none of them was matched.";
                self.doubts.insert(address.clone(), reason.to_owned());
            }
        }
        self.doubts.len() > before
    }
}

/// The candidates of `target` that the objects which fit `dependant` refer to in `argument`. `None` if
/// the dependant is no evidence, because nothing fits it or because it says too little of its own.
fn referred_to(
    dependant: &Outcome,
    argument: &Name,
    target: &Outcome,
    known: &Known,
) -> Option<HashSet<ObjectKey>> {
    let (search, pool) = (&dependant.search, target.search.pool.as_ref()?);
    if matches!(search.clue, Clue::Nothing) || search.is_crowded || search.fitting.is_empty() {
        return None;
    }
    let fits_target = |key: &ObjectKey| {
        let mut fitting = target.search.fitting.iter();
        target.search.is_crowded || fitting.any(|it| it.candidate.key == *key)
    };
    let parts = search
        .fitting
        .iter()
        .filter_map(|it| it.value.get(argument));
    let texts = parts.flat_map(texts).filter(|text| !known.has(text));
    let keys = texts
        .flat_map(|text| pool.referred_to_by(text))
        .map(|it| it.key.clone());
    Some(keys.filter(fits_target).collect())
}

impl Fitting {
    /// Whether it refers to a known object where the block refers to another, or to one that is not known.
    fn belongs_elsewhere(&self, known: &Known) -> bool {
        let arguments = self.open_references.iter().chain(&self.other_parent);
        let mut texts = arguments.filter_map(|name| self.value.get(name)?.as_str());
        texts.any(|text| known.has(text))
    }
}
