//! Tells outside changes from the other differences between a state and the live objects.
//!
//! A plan's drift has every object whose read differs from its state. [`noise`] takes out what means the same
//! or settles by itself, and [`others`] what another managed object accounts for. Each attribute that is set
//! aside keeps its reason. Nothing here does any I/O.

mod evidence;
mod noise;
mod others;
mod parts;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::Arc;

use self::noise::NoiseFilter;
use crate::address::Instance;
use crate::adopt::{alike, counterpart};
use crate::diagnostic::Result;
use crate::diff::changed_paths;
use crate::plan::{Action, Change, Goal, Plan, Verification};
use crate::rules::Rules;
use crate::schema::Schema;
use crate::value::{Name, Path, Step, Value, is_blank};

pub use others::{Others, outdated_copies};

const RESPELT: &str = "The provider takes it for another spelling of the stored value.";

#[derive(Default)]
pub struct Drift {
    /// In order of address.
    pub findings: Vec<Finding>,
    pub set_aside: Vec<SetAside>,
}

/// An object that was changed or deleted outside.
pub struct Finding {
    /// From the stored object to the live one, with only the outside changes.
    pub change: Change,
    pub attributes: Vec<ChangedAttribute>,
    pub next_apply: NextApply,
}

/// What an apply of the present configuration would do to an object.
pub enum NextApply {
    Planned(Box<Change>),
    /// The object is gone, and so is its block.
    Nothing,
    /// The configuration could not be planned.
    NotKnown,
}

pub struct ChangedAttribute {
    pub name: Name,
    /// Whether a block can set it.
    pub is_argument: bool,
    pub fate: Fate,
}

/// What an apply would do to an outside change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Undone,
    /// A plain read does not show the change, so only `apply --verify` would undo it.
    UndoneIfVerified,
    Kept,
    NotKnown,
}

impl Fate {
    fn is_undone(self) -> bool {
        matches!(self, Self::Undone | Self::UndoneIfVerified)
    }
}

/// A difference between the state and a live object that is no outside change.
pub struct SetAside {
    pub address: Instance,
    pub attribute: Name,
    pub reason: String,
}

impl Finding {
    pub fn is_gone(&self) -> bool {
        self.change.action == Action::Delete
    }

    /// Leaves out the attributes for which `is_ignored` holds, and what follows from them. False if nothing is left.
    pub fn without(&mut self, is_ignored: impl Fn(&Path) -> bool) -> bool {
        if self.is_gone() {
            return true;
        }
        let Change { before, after, .. } = &self.change;
        let names = Vec::from_iter(self.attributes.iter().map(|it| it.name.clone()));
        // A provider may repeat the entries of a map in another, beside its own defaults.
        let is_copy_of = |name: &Name, path: &Path| {
            let keys = path.steps().iter().skip(1).cloned();
            let original = keys.fold(Path::attr(name.clone()), |path, key| path.join(key));
            let has_entries =
                |side: &Value| side.at(path).is_some_and(|it| it.as_fields().is_some());
            let is_repeated = |side: &Value| {
                let [a, b] = [path, &original].map(|it| side.at(it).filter(|it| !is_blank(it)));
                a == b
            };
            (matches!(path.steps().last(), Some(Step::Key(_)))
                || has_entries(before)
                || has_entries(after))
                && is_ignored(&original)
                && is_repeated(before)
                && is_repeated(after)
        };
        let mut left = changed_paths(before, after);
        left.retain(|path| !is_ignored(path) && !names.iter().any(|name| is_copy_of(name, path)));
        let mut unreported = Vec::new();
        self.attributes.retain(|attribute| {
            let whole = Path::attr(attribute.name.clone());
            let is_left = left.iter().any(|path| path.starts_with(&whole));
            unreported.extend(
                before
                    .at(&whole)
                    .filter(|_| !is_left)
                    .map(|it| (whole, it.clone())),
            );
            is_left
        });
        self.change.after = crate::value::overlay(after, &unreported);
        let is_stamp = |it: &ChangedAttribute| !it.is_argument && evidence::is_stamp(&it.name);
        unreported.is_empty() || !self.attributes.iter().all(is_stamp)
    }
}

/// `schemas` has that of each object in the plan's drift.
pub fn assess(
    plan: &Plan,
    others: &Others,
    schemas: &HashMap<Instance, Arc<Schema>>,
    rules: &Rules,
) -> Result<Drift> {
    let mut drift = Drift::default();
    if plan.drift.is_empty() {
        return Ok(drift);
    }
    let unverified = Verification::default();
    for change in &plan.drift {
        let next_apply = match (plan.goal, plan.change(&change.address)) {
            (Goal::Converge, Some(planned)) => NextApply::Planned(Box::new(planned.clone())),
            (Goal::Converge, None) => NextApply::Nothing,
            _ => NextApply::NotKnown,
        };
        let mut finding = Finding {
            change: change.clone(),
            attributes: Vec::new(),
            next_apply,
        };
        if let Some(schema) = schemas.get(&change.address).filter(|_| !finding.is_gone()) {
            let subject = Subject {
                change,
                schema,
                rules: &*rules.for_type(&change.address.resource.type_name)?,
                verification: plan
                    .verifications
                    .get(&change.address)
                    .unwrap_or(&unverified),
            };
            subject.sift(others, &mut finding, &mut drift.set_aside);
        }
        if finding.is_gone() || !finding.attributes.is_empty() {
            drift.findings.push(finding);
        }
    }
    Ok(drift)
}

/// An object that exists, and differs from its state.
struct Subject<'a> {
    change: &'a Change,
    schema: &'a Schema,
    rules: &'a crate::rules::TypeRules,
    verification: &'a Verification,
}

impl Subject<'_> {
    /// Gives each differing attribute to `finding` or to `set_aside`, or a part of it to each.
    fn sift(&self, others: &Others, finding: &mut Finding, set_aside: &mut Vec<SetAside>) {
        let Change {
            address,
            before,
            after,
            ..
        } = self.change;
        finding.change.after = after.map_children(|step, live| {
            let name = Name::from(step.name().unwrap_or_default());
            let Some(stored) = before.get(&name).filter(|stored| *stored != live) else {
                return live.clone();
            };
            let mut reasons = Vec::new();
            let fate = self.fate(&finding.next_apply, &name);
            let filter = NoiseFilter {
                block: &self.schema.block,
                fate,
            };
            let mut left =
                filter.without_noise(&Path::attr(name.clone()), (stored, live), &mut reasons);
            if left != *stored && self.verification.respelt.contains(&name) {
                reasons.push(RESPELT.to_owned());
                left = stored.clone();
            }
            if left != *stored {
                left = others.unaccounted(self, &name, fate, (stored, &left), &mut reasons);
            }
            reasons.dedup();
            set_aside.extend(reasons.into_iter().map(|reason| SetAside {
                address: address.clone(),
                attribute: name.clone(),
                reason,
            }));
            if left != *stored {
                let is_argument = self.is_argument(&name);
                finding.attributes.push(ChangedAttribute {
                    name,
                    is_argument,
                    fate,
                });
            }
            left.marked(live.marks())
        });
    }

    fn is_argument(&self, name: &str) -> bool {
        let attribute = self.schema.block.attributes.get(name);
        attribute.is_none_or(|it| it.is_configurable())
    }

    fn fate(&self, next_apply: &NextApply, name: &Name) -> Fate {
        let NextApply::Planned(planned) = next_apply else {
            return Fate::NotKnown;
        };
        let (stored, live) = (&self.change.before, &self.change.after);
        let is_overwritten = |path: &Path| {
            let [now, then] = [live, &planned.after].map(|side| counterpart(live, path, side));
            // An unknown in place of what only the provider sets says nothing of its value.
            !alike(&now, &then) && (then.is_wholly_known() || self.is_argument(name))
        };
        let mut changed = changed_paths(stored, live);
        changed.retain(|path| path.starts_with(&Path::attr(name.clone())));
        // The path to something that was removed does not lead into the live object.
        let changed = changed.iter().map(|path| match live.at(path) {
            Some(_) => path.clone(),
            None => Path::from_iter(
                path.steps()
                    .split_last()
                    .into_iter()
                    .flat_map(|(_, rest)| rest)
                    .cloned(),
            ),
        });
        match planned.action {
            Action::Update if !{ changed }.any(|path| is_overwritten(&path)) => Fate::Kept,
            Action::Update | Action::Replace(_) if self.verification.hidden.contains(name) => {
                Fate::UndoneIfVerified
            }
            Action::Update | Action::Replace(_) => Fate::Undone,
            _ => Fate::Kept,
        }
    }
}

/// Equal, or the same JSON document.
fn mean_the_same(a: &Value, b: &Value) -> bool {
    let document = |value: &Value| {
        let text = value
            .as_str()
            .filter(|it| it.trim_start().starts_with(['{', '[']))?;
        crate::value::json::decode_implied(text).ok()
    };
    alike(a, b) || document(a).is_some_and(|a| Some(a) == document(b))
}
