//! How much the user is willing to take on trust.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::gap::Gap;
use super::judge::{Finding, Outcome};
use super::values::nameable;
use crate::address::Instance;
use crate::state::Evidence;
use crate::value::{Path, Step};

#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// Unverified values to accept. A path covers all that is inside it.
    pub assume: Vec<(Instance, Path)>,
    pub assume_unverified: bool,
    /// Makes assumed values and inferred directives unverified.
    pub no_assume: bool,
}

/// A policy, and which of its assumptions have found a use.
pub struct Consent {
    assumptions: BTreeMap<Instance, Vec<(Path, Cell<bool>)>>,
    assume_unverified: bool,
    pub no_assume: bool,
}

impl Consent {
    pub fn new(policy: Policy) -> Self {
        let mut assumptions = BTreeMap::<_, Vec<_>>::new();
        for (address, path) in policy.assume {
            let paths = assumptions.entry(address).or_default();
            paths.push((path, Cell::new(false)));
        }
        Self {
            assumptions,
            assume_unverified: policy.assume_unverified,
            no_assume: policy.no_assume,
        }
    }

    pub fn apply(&self, address: &Instance, gap: &Gap, outcome: Outcome) -> Outcome {
        let assumable = matches!(outcome, Outcome::Keep(..) | Outcome::Unverified(Some(_), _));
        let named = assumable && self.claim(address, gap);
        let outcome = match outcome {
            Outcome::Keep(value, finding) if self.no_assume && is_on_trust(&finding) => {
                let reason = format!("{} Not accepted, because of --no-assume.", finding.reason);
                Outcome::Unverified(Some(value), reason)
            }
            other => other,
        };
        let reason = match named {
            true => "Accepted with --assume. The provider does not report it.",
            false => "Accepted with --assume-unverified. The provider does not report it.",
        };
        match outcome {
            Outcome::Unverified(Some(value), _) if named || self.assume_unverified => {
                Outcome::Keep(value, Finding::stated(Evidence::Assumed, reason))
            }
            other => other,
        }
    }

    /// Whether an assumption names the gap. Those that do count as used.
    fn claim(&self, address: &Instance, gap: &Gap) -> bool {
        let assumptions = self.assumptions.get(address).into_iter().flatten();
        let matching = assumptions.filter(|(path, _)| names(path, gap));
        matching.map(|(_, used)| used.set(true)).count() > 0
    }

    pub fn unused(&self) -> Vec<(Instance, Path)> {
        let all = self.assumptions.iter().flat_map(|(address, paths)| {
            let unused = paths.iter().filter(|(_, used)| !used.get());
            unused.map(|(path, _)| (address.clone(), path.clone()))
        });
        all.collect()
    }
}

fn is_on_trust(finding: &Finding) -> bool {
    finding.evidence == Evidence::Assumed
        || (finding.evidence == Evidence::Directive && finding.inferred)
}

/// A path with no indexes names an attribute in every element, as in a rule.
fn names(path: &Path, gap: &Gap) -> bool {
    let at_any_index = || {
        let (given, actual) = (path.steps().iter().map(Step::name), gap.names.iter());
        given.len() <= actual.len() && given.zip(actual).all(|(a, b)| a == Some(b))
    };
    nameable(&gap.place.path).starts_with(path) || at_any_index()
}
