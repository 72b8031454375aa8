//! What other managed objects account for.
//!
//! Applying a role's policy changes the role, which was stored a moment before. Reads of the role then differ
//! from its state until the next apply. A `managed_by` clause says exactly which objects write where. Without
//! one, [`evidence`] guesses.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use super::{Fate, Subject, evidence, parts};
use crate::address::{ConfigResource, Instance, Mode};
use crate::diagnostic::Result;
use crate::find::texts;
use crate::plan::{Action, Change, Goal, Plan};
use crate::rules::{Bindings, Clause, Kind, Rules, TypeRules, matches};
use crate::value::{Name, Value};

/// The attributes by which others refer to an object.
const HANDLES: [&str; 4] = ["id", "arn", "name", "self_link"];

/// One version of a managed object: the stored one or the live one.
#[derive(Clone, Copy)]
struct Version<'a> {
    address: &'a Instance,
    value: &'a Value,
    /// It is the live version of an object that has drifted too, and the plan leaves that as it is.
    is_unwanted: bool,
    dependencies: &'a [ConfigResource],
}

/// The managed objects of a plan, by each text that they hold.
pub struct Others<'a>(HashMap<&'a str, Vec<Version<'a>>>);

impl<'a> Others<'a> {
    pub fn of(plan: &'a Plan) -> Self {
        let stored = plan
            .drift
            .iter()
            .map(|change| (change, &change.before, false));
        let drifted: BTreeSet<_> = plan.drift.iter().map(|change| &change.address).collect();
        let live = plan
            .changes
            .iter()
            .filter(|it| !it.is_import())
            .map(|change| {
                let is_unwanted =
                    drifted.contains(&change.address) && change.action == Action::Unchanged;
                (change, &change.before, is_unwanted)
            });
        Self::index(plan, stored.chain(live))
    }

    /// Each object as a plan found it, and as the plan leaves it.
    pub fn before_and_after(applied: &'a Plan) -> Self {
        let versions = |change: &'a Change| {
            [
                (change, &change.before, false),
                (change, &change.after, false),
            ]
        };
        Self::index(applied, applied.changes.iter().flat_map(versions))
    }

    fn index(plan: &'a Plan, objects: impl Iterator<Item = (&'a Change, &'a Value, bool)>) -> Self {
        let mut by_text = HashMap::<_, Vec<_>>::new();
        for (Change { address, .. }, value, is_unwanted) in objects {
            if address.resource.mode == Mode::Managed {
                let dependencies = plan
                    .prior
                    .current(address)
                    .map_or(&[][..], |it| &it.dependencies);
                for text in BTreeSet::from_iter(texts(value)) {
                    by_text.entry(text).or_default().push(Version {
                        address,
                        value,
                        is_unwanted,
                        dependencies,
                    });
                }
            }
        }
        Self(by_text)
    }

    fn referring_to(&self, change: &Change) -> Vec<Version<'a>> {
        let found = handles(&change.before)
            .filter_map(|it| self.0.get(it))
            .flatten();
        found
            .filter(|it| *it.address != change.address)
            .copied()
            .collect()
    }

    /// `live` with each part that another object accounts for as it is in `stored`.
    pub(super) fn unaccounted(
        &self,
        subject: &Subject,
        name: &Name,
        fate: Fate,
        (stored, live): (&Value, &Value),
        reasons: &mut Vec<String>,
    ) -> Value {
        let (object, referrers) = (&subject.change.after, self.referring_to(subject.change));
        let clauses = managed_by(subject.rules).filter(|it| it.covers_attribute(name));
        // A clause without a condition cannot tell who has changed a value that the block sets.
        let clauses: Vec<&Clause> = clauses
            .filter(|it| it.when.is_some() || !fate.is_undone())
            .collect();
        let attribute = subject.schema.block.attributes.get(name);
        let may_guess = clauses.is_empty()
            && attribute.is_none_or(|it| it.computed)
            && matches!(fate, Fate::Kept | Fate::NotKnown);
        let is_stamp = !subject.is_argument(name) && evidence::is_stamp(name);
        let bindings = Bindings::new(object, object);
        let by_rule = |other: &Version, part: &Value| {
            let mut bindings = bindings.at(part, part);
            bindings.other = other.value.unmarked_deep();
            let clause = clauses
                .iter()
                .find(|it| manages(it, other, object) && it.applies(&bindings))?;
            Some(format!(
                "{} accounts for it. {}",
                other.address, clause.reason
            ))
        };
        let by_guess = |other: &Version, part: &Value| {
            let (address, block) = (other.address, subject.change.address.config());
            let reason = match may_guess && other.dependencies.contains(&block) {
                true if is_stamp => {
                    "Only the provider sets it, and applying that object may have changed it."
                }
                true if !other.is_unwanted
                    && evidence::explains(other.value, name, part, (stored, live)) =>
                {
                    "That object has the same value, so it seems to have put it there."
                }
                _ => return None,
            };
            Some(format!("{address} depends on this object. {reason}"))
        };
        let found = RefCell::new(Vec::new());
        let left = parts::unaccounted(stored, live, &|part| {
            let reason = referrers
                .iter()
                .find_map(|other| by_rule(other, part).or_else(|| by_guess(other, part)));
            found.borrow_mut().extend(reason.clone());
            reason.is_some()
        });
        let found = found.into_inner();
        if found.is_empty() {
            return live.clone();
        }
        reasons.extend(found);
        left
    }
}

/// The objects that `applied` leaves in place, and that hold a copy of an object which it updates or
/// destroys. Nothing in the new state accounts for the removal of such a copy.
pub fn outdated_copies(applied: &Plan, rules: &Rules) -> Result<BTreeSet<Instance>> {
    let changed = applied
        .changes
        .iter()
        .filter(|it| it.action.destroys() || it.action == Action::Update);
    let changed = Others::index(
        applied,
        changed.map(|change| (change, &change.before, false)),
    );
    let mut outdated = BTreeSet::new();
    if changed.0.is_empty() || applied.goal == Goal::Refresh {
        return Ok(outdated);
    }
    for change in applied
        .changes
        .iter()
        .filter(|it| matches!(it.action, Action::Unchanged | Action::Update))
    {
        for other in changed.referring_to(change) {
            let rules = rules.for_type(&change.address.resource.type_name)?;
            if managed_by(&rules).any(|it| manages(it, &other, &change.before)) {
                outdated.insert(change.address.clone());
            }
        }
    }
    Ok(outdated)
}

fn managed_by(rules: &TypeRules) -> impl Iterator<Item = &Clause> {
    rules
        .clauses()
        .filter(|it| matches!(it.kind, Kind::ManagedBy(_)))
}

/// Whether `other` is of a type that the clause names, and names `object` where the clause says.
fn manages(clause: &Clause, other: &Version, object: &Value) -> bool {
    let Kind::ManagedBy(managers) = &clause.kind else {
        return false;
    };
    let named = other
        .value
        .get(&managers.through)
        .map(texts)
        .unwrap_or_default();
    managers
        .types
        .iter()
        .any(|it| matches(it, &other.address.resource.type_name))
        && handles(object).any(|it| named.contains(&it))
}

fn handles(object: &Value) -> impl Iterator<Item = &str> {
    let texts = HANDLES.iter().filter_map(|name| object.get(name)?.as_str());
    texts.filter(|text| !text.is_empty())
}
