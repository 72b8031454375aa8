//! How much the user is willing to take on trust.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::evidence::{Conclusion, Finding};
use super::values::{nameable, names_along};
use crate::address::Instance;
use crate::state::Evidence;
use crate::value::{Name, Path, Step};

#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// Unverified values to accept. A path covers all that is inside it.
    pub assume: Vec<(Instance, Path)>,
    pub assume_unverified: bool,
    /// Makes assumed values and inferred directives unverified.
    pub no_assume: bool,
}

/// A policy, and which of its assumptions have found a use.
pub struct Assumptions {
    named: BTreeMap<Instance, Vec<(Path, Cell<bool>)>>,
    assume_unverified: bool,
    pub no_assume: bool,
}

impl Assumptions {
    pub fn new(policy: Policy) -> Self {
        let mut named = BTreeMap::<_, Vec<_>>::new();
        for (address, path) in policy.assume {
            let paths = named.entry(address).or_default();
            paths.push((path, Cell::new(false)));
        }
        Self {
            named,
            assume_unverified: policy.assume_unverified,
            no_assume: policy.no_assume,
        }
    }

    /// The conclusion for the part at `path`, to which `names` lead, once the user has had a say.
    pub fn apply(
        &self,
        address: &Instance,
        path: &Path,
        names: &[Name],
        conclusion: Conclusion,
    ) -> Conclusion {
        let assumable = matches!(
            conclusion,
            Conclusion::Keep(..) | Conclusion::Unverified(Some(_), _)
        );
        let flag = assumable.then(|| self.flag_for(address, path, names));
        let (value, reason, refusal) = match conclusion {
            Conclusion::Keep(value, finding) if self.no_assume && is_taken_on_trust(&finding) => (
                value,
                finding.reason,
                " Not accepted, because of --no-assume.",
            ),
            Conclusion::Unverified(Some(value), reason) => (value, reason, ""),
            other => return other,
        };
        match flag.flatten() {
            Some(flag) => Conclusion::Keep(value, accepted(flag, &reason)),
            None => Conclusion::Unverified(Some(value), reason + refusal),
        }
    }

    /// The finding for a value that could not be checked, if the user accepts it all the same.
    pub fn accept(&self, address: &Instance, path: &Path, reason: &str) -> Option<Finding> {
        let flag = self.flag_for(address, path, &names_along(path))?;
        Some(accepted(flag, reason))
    }

    fn flag_for(&self, address: &Instance, path: &Path, names: &[Name]) -> Option<&'static str> {
        if self.use_assumption(address, path, names) {
            return Some("--assume");
        }
        self.assume_unverified.then_some("--assume-unverified")
    }

    /// Whether an assumption covers the part. Those that do count as used.
    fn use_assumption(&self, address: &Instance, path: &Path, names: &[Name]) -> bool {
        let assumptions = self.named.get(address).into_iter().flatten();
        let matching = assumptions.filter(|(assumed, _)| covers(assumed, path, names));
        matching.map(|(_, used)| used.set(true)).count() > 0
    }

    pub fn assumes_for(&self, address: &Instance) -> bool {
        self.assume_unverified || self.named.contains_key(address)
    }

    pub fn unused(&self) -> Vec<(Instance, Path)> {
        let all = self.named.iter().flat_map(|(address, paths)| {
            let unused = paths.iter().filter(|(_, used)| !used.get());
            unused.map(|(path, _)| (address.clone(), path.clone()))
        });
        all.collect()
    }
}

fn accepted(flag: &str, reason: &str) -> Finding {
    Finding::stated(
        Evidence::Assumed,
        &format!("Accepted with {flag}. {reason}"),
    )
}

/// The next step after an error about a value that could not be checked.
pub fn how_to_assume(address: &Instance, path: &Path) -> String {
    let attribute = format!("{address}.{}", nameable(path));
    let quoted = shlex::try_quote(&attribute).unwrap_or(attribute.as_str().into());
    format!("To adopt it without that check, add --assume {quoted}")
}

fn is_taken_on_trust(finding: &Finding) -> bool {
    finding.evidence == Evidence::Assumed
        || (finding.evidence == Evidence::Directive && finding.inferred)
}

/// A path with no indexes names an attribute in every element, as in a rule.
fn covers(assumed: &Path, path: &Path, names: &[Name]) -> bool {
    let at_any_index = || {
        let given = assumed.steps().iter().map(Step::name);
        given.len() <= names.len() && given.zip(names).all(|(a, b)| a == Some(b))
    };
    nameable(path).starts_with(assumed) || at_any_index()
}
