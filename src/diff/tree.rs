//! The difference between two values, as a tree.

use std::collections::BTreeSet;

use super::align::{self, Pair};
use crate::value::{Data, Path, Step, Value};

/// Marks are no difference, and an unknown always is one. Values keep their own marks, but do not
/// inherit those of the containers around them.
#[derive(Clone, Debug)]
pub enum Diff {
    Same {
        before: Value,
        after: Value,
    },
    Added(Value),
    Removed(Value),
    /// Values with no parts to compare: primitives, nulls, unknowns, or containers of two kinds.
    Changed {
        before: Value,
        after: Value,
    },
    /// Containers of one kind. `parts` covers every child of both, the unchanged ones too.
    Nested {
        before: Value,
        after: Value,
        parts: Vec<Part>,
    },
}

/// A child of a container. In a list or a set, each side may reach it by a different step.
#[derive(Clone, Debug)]
pub struct Part {
    /// The step on the `after` side; on the `before` side if the child was removed.
    pub step: Step,
    /// The step on the `before` side, unless the child was added.
    pub before_step: Option<Step>,
    pub diff: Diff,
}

impl Diff {
    pub fn new(before: &Value, after: &Value) -> Self {
        let same = before == after && after.is_wholly_known();
        let parts = if same { None } else { parts(before, after) };
        let (before, after) = (before.clone(), after.clone());
        match parts {
            None if same => Self::Same { before, after },
            // A list and a tuple, or a map and an object, can hold the same children.
            Some(parts) if parts.iter().any(|part| !part.diff.is_same()) => Self::Nested {
                before,
                after,
                parts,
            },
            _ => Self::Changed { before, after },
        }
    }

    /// The difference between values that may be absent. `None` if both are.
    pub fn between(before: Option<&Value>, after: Option<&Value>) -> Option<Self> {
        match (before, after) {
            (Some(before), Some(after)) => Some(Self::new(before, after)),
            (Some(before), None) => Some(Self::Removed(before.clone())),
            (None, after) => after.cloned().map(Self::Added),
        }
    }

    pub fn is_same(&self) -> bool {
        matches!(self, Self::Same { .. })
    }

    pub fn before(&self) -> Option<&Value> {
        match self {
            Self::Added(_) => None,
            Self::Removed(before)
            | Self::Same { before, .. }
            | Self::Changed { before, .. }
            | Self::Nested { before, .. } => Some(before),
        }
    }

    pub fn after(&self) -> Option<&Value> {
        match self {
            Self::Removed(_) => None,
            Self::Added(after)
            | Self::Same { after, .. }
            | Self::Changed { after, .. }
            | Self::Nested { after, .. } => Some(after),
        }
    }
}

/// The deepest paths at which the values differ. They lead into `after`, except that the last step
/// to something removed is its step in `before`.
pub fn changed_paths(before: &Value, after: &Value) -> Vec<Path> {
    fn collect(diff: &Diff, path: Path, found: &mut Vec<Path>) {
        let Diff::Nested { parts, .. } = diff else {
            return found.push(path);
        };
        for part in parts.iter().filter(|part| !part.diff.is_same()) {
            collect(&part.diff, path.join(part.step.clone()), found);
        }
    }
    let mut found = Vec::new();
    let diff = Diff::new(before, after);
    if !diff.is_same() {
        collect(&diff, Path::default(), &mut found);
    }
    found
}

fn parts(before: &Value, after: &Value) -> Option<Vec<Part>> {
    match (before.data(), after.data()) {
        (Data::List(old) | Data::Tuple(old), Data::List(new) | Data::Tuple(new)) => {
            let step = |index, _: &Value| Step::Index(index);
            Some(elements(old, new, align::sequences(old, new), step))
        }
        (Data::Set(old), Data::Set(new)) => {
            let step = |_, element: &Value| Step::Element(element.clone());
            Some(elements(old, new, align::sets(old, new), step))
        }
        (Data::Map(old) | Data::Object(old), Data::Map(new) | Data::Object(new)) => {
            let names: BTreeSet<_> = old.keys().chain(new.keys()).collect();
            let entries = names.into_iter().filter_map(|name| {
                let step = match after.data() {
                    Data::Map(_) => Step::Key(name.clone()),
                    _ => Step::Attr(name.clone()),
                };
                Some(Part {
                    before_step: old.contains_key(name).then(|| step.clone()),
                    step,
                    diff: Diff::between(old.get(name), new.get(name))?,
                })
            });
            Some(entries.collect())
        }
        _ => None,
    }
}

fn elements(
    old: &[Value],
    new: &[Value],
    pairs: Vec<Pair>,
    step: impl Fn(usize, &Value) -> Step,
) -> Vec<Part> {
    let part = |(from, to): Pair| {
        let before_step = from.map(|index| step(index, &old[index]));
        let after_step = to.map(|index| step(index, &new[index]));
        Some(Part {
            step: after_step.or_else(|| before_step.clone())?,
            before_step,
            diff: Diff::between(from.map(|index| &old[index]), to.map(|index| &new[index]))?,
        })
    };
    pairs.into_iter().filter_map(part).collect()
}

#[cfg(test)]
mod tests;
