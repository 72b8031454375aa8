//! Settles the attributes of a `together` clause as one.

use super::case::Case;
use super::evidence::{CHECK_FAILED, Conclusion, Finding};
use crate::state::Evidence;

/// The attributes of a `together` clause only make sense together. If any of them has evidence and
/// none is refuted, all are stored, and those with no evidence of their own take the weakest that
/// the others have. Otherwise none is stored.
pub fn settle_group(members: &mut [(&Case, &mut Conclusion)], reason: &str) {
    let is_refuted = members
        .iter()
        .any(|(case, conclusion)| match &**conclusion {
            Conclusion::Real => true,
            Conclusion::Keep(value, _) => Some(value) != case.preset().as_ref(),
            _ => false,
        });
    let is_unanswered = |conclusion: &Conclusion| match conclusion {
        Conclusion::Unverified(value, reason) => value.is_none() || reason == CHECK_FAILED,
        _ => false,
    };
    let broken = is_refuted
        || members
            .iter()
            .any(|(_, conclusion)| is_unanswered(conclusion));
    let findings = members
        .iter()
        .filter_map(|(_, conclusion)| match &**conclusion {
            Conclusion::Keep(_, finding) => Some(finding),
            _ => None,
        });
    let weakest = findings.max_by_key(|finding| weakness(finding));
    let shared = weakest.filter(|_| !broken).map(|weakest| Finding {
        reason: reason.to_owned(),
        ..weakest.clone()
    });
    let unverified = |conclusion: &Conclusion| matches!(conclusion, Conclusion::Unverified(..));
    let is_unverified = members.iter().any(|(_, conclusion)| unverified(conclusion));
    for (_, conclusion) in members {
        **conclusion = match (Conclusion::clone(conclusion), &shared) {
            (
                Conclusion::DependsOnGroup(value) | Conclusion::Unverified(Some(value), _),
                Some(shared),
            ) => Conclusion::Keep(value, shared.clone()),
            (Conclusion::DependsOnGroup(_), None) if is_unverified => {
                Conclusion::Unverified(None, reason.to_owned())
            }
            (Conclusion::Keep(_, finding), None) if finding.evidence == Evidence::Assumed => {
                Conclusion::Unverified(None, finding.reason)
            }
            // Another member got no answer, which says nothing against this one.
            (Conclusion::Keep(..), None) if !is_refuted => {
                Conclusion::Unverified(None, reason.to_owned())
            }
            (Conclusion::Keep(..) | Conclusion::DependsOnGroup(_), None) => Conclusion::Real,
            (unchanged, _) => unchanged,
        };
    }
}

/// Leaves a whole group unverified. `--no-assume` has refused the evidence for one of its attributes,
/// and the evidence for the others must not take its place.
pub fn leave_group_unverified(members: &mut [(&Case, &mut Conclusion)], reason: &str) {
    for (_, conclusion) in members {
        if matches!(
            conclusion,
            Conclusion::Keep(..) | Conclusion::DependsOnGroup(_)
        ) {
            **conclusion = Conclusion::Unverified(None, reason.to_owned());
        }
    }
}

/// From the firmest evidence to the weakest. An inference is weaker than a rule of the same kind.
fn weakness(finding: &Finding) -> (u8, bool) {
    let rank = match finding.evidence {
        Evidence::Read => 0,
        Evidence::Equivalent => 1,
        Evidence::Volatile => 2,
        Evidence::Default => 3,
        Evidence::Directive => 4,
        Evidence::Assumed => 5,
        Evidence::Unchecked | Evidence::Unverified => 6,
    };
    (rank, finding.inferred)
}
