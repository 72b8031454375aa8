//! Which parts of a difference are shown, and what is said beside each.

use super::value::is_blank;
use crate::diff::Diff;
use crate::report::redact::is_masked;
use crate::value::{Path, Step, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Remark {
    Unverified,
    /// Something inside is unverified, and the rest may be a real change.
    PartlyUnverified,
    ForcesReplacement,
}

/// A difference that is worth showing.
pub(super) struct Outline<'a> {
    pub diff: &'a Diff,
    pub remarks: Vec<Remark>,
    /// It becomes unknown and loses no value that matters, so its name says enough.
    pub is_routine: bool,
    /// Empty for a difference that is shown whole.
    pub children: Vec<(&'a Step, Outline<'a>)>,
}

type Remarks<'a> = Vec<(&'a [Step], Remark)>;

impl<'a> Outline<'a> {
    /// A new object starts from nothing, so when `replacing`, blank against null is no news.
    pub fn new(diff: &'a Diff, remarks: &[(Path, Remark)], replacing: bool) -> Option<Self> {
        let remarks = remarks.iter().map(|(path, remark)| (path.steps(), *remark));
        Self::build(diff, remarks.collect(), replacing)
    }

    fn build(diff: &'a Diff, mut remarks: Remarks, replacing: bool) -> Option<Self> {
        let masked = diff.before().into_iter().chain(diff.after()).any(is_masked);
        let was_blank = diff.before().is_none_or(is_blank);
        let is_unreported = was_blank && remarks.contains(&(&[], Remark::Unverified));
        let mut children = Vec::new();
        match diff {
            Diff::Same { .. } => return None,
            Diff::Changed { before, after }
                if replacing && remarks.is_empty() && is_noise(before, after) =>
            {
                return None;
            }
            Diff::Nested { parts, .. } if !masked && !is_unreported => {
                remarks.sort_unstable();
                let mut passed_on = vec![false; remarks.len()];
                for part in parts.iter().filter(|part| !part.diff.is_same()) {
                    let steps = [Some(&part.step), part.before_step.as_ref()];
                    let mut below = Remarks::new();
                    for index in steps.into_iter().flatten().flat_map(|s| under(&remarks, s)) {
                        passed_on[index] = true;
                        below.push((&remarks[index].0[1..], remarks[index].1));
                    }
                    let child = Self::build(&part.diff, below, replacing);
                    children.extend(child.map(|child| (&part.step, child)));
                }
                let mut passed_on = passed_on.into_iter();
                remarks.retain(|_| passed_on.next() == Some(false));
                if children.is_empty() && remarks.is_empty() {
                    return None;
                }
            }
            _ => {}
        }
        // A note's path stops at a set, whose other changes may well be real.
        let is_nested = matches!(diff, Diff::Nested { .. }) && !is_unreported;
        let here = remarks.into_iter().map(|remark| match remark {
            (rest, Remark::Unverified) if is_nested || !rest.is_empty() => Remark::PartlyUnverified,
            (_, remark) => remark,
        });
        let mut remarks: Vec<_> = here.collect();
        remarks.sort_unstable();
        remarks.dedup();
        let is_unknown = diff.after().is_some_and(|after| !after.is_known());
        Some(Self {
            diff,
            is_routine: is_unknown && remarks.is_empty() && (replacing || was_blank),
            remarks,
            children,
        })
    }

    pub fn remark(&self) -> String {
        let words = self.remarks.iter().map(|remark| match remark {
            Remark::Unverified => "unverified",
            Remark::PartlyUnverified => "has unverified parts",
            Remark::ForcesReplacement => "forces replacement",
        });
        words.collect::<Vec<_>>().join(", ")
    }

    pub fn has_remarks(&self) -> bool {
        !self.remarks.is_empty() || self.children.iter().any(|(_, child)| child.has_remarks())
    }
}

/// The positions of the sorted remarks whose paths start with `step`.
fn under(remarks: &Remarks, step: &Step) -> std::ops::Range<usize> {
    let start = remarks.partition_point(|(steps, _)| steps.first() < Some(step));
    start..remarks.partition_point(|(steps, _)| steps.first() <= Some(step))
}

/// The older provider SDK stores an unset attribute as its type's zero.
fn is_noise(before: &Value, after: &Value) -> bool {
    let is_zero = before.as_bool() == Some(false) || before.as_i64() == Some(0);
    (is_blank(&before.unmarked()) && is_blank(&after.unmarked())) || (is_zero && after.is_null())
}
