//! What a plan comes to, in numbers.

use super::page::count;
use super::text::Detail;
use crate::plan::{Action, Goal, Order, Origin, Plan, Reason};
use crate::state::{CheckStatus, Evidence};

#[derive(Default)]
pub(super) struct Summary {
    pub unchanged: usize,
    pub observed: usize,
    pub create: usize,
    pub update: usize,
    pub replace: usize,
    /// The replacements that forget the old object, and do not delete it.
    forgetting_replace: usize,
    pub blocked_replace: usize,
    pub blocked_delete: usize,
    pub delete: usize,
    pub forget: usize,
    pub read: usize,
    pub import: usize,
    pub moved: usize,
    pub assumed: usize,
    pub unchecked: usize,
    pub unverified: usize,
    notes: usize,
}

impl Summary {
    pub fn of(plan: &Plan) -> Self {
        let mut sum = Self::default();
        for change in &plan.changes {
            if change.is_settled_data() || change.reason == Some(Reason::ReadCheck) {
                continue;
            }
            *match change.action {
                _ if matches!(change.origin, Origin::Observed { .. }) => &mut sum.observed,
                Action::Unchanged => &mut sum.unchanged,
                Action::Create => &mut sum.create,
                Action::Update => &mut sum.update,
                Action::Replace(_) => &mut sum.replace,
                Action::Delete => &mut sum.delete,
                Action::Forget => &mut sum.forget,
                Action::Read => &mut sum.read,
            } += 1;
            let noted = |kind| change.notes.iter().filter(|n| n.evidence == kind).count();
            if change.action == Action::Delete {
                sum.blocked_delete += usize::from(change.is_blocked());
            } else {
                sum.blocked_replace += usize::from(change.is_blocked());
            }
            sum.forgetting_replace +=
                usize::from(change.action == Action::Replace(Order::ForgetOld));
            sum.import += usize::from(change.is_import());
            sum.moved += usize::from(change.moved_from.is_some());
            sum.assumed += noted(Evidence::Assumed);
            sum.unchecked += noted(Evidence::Unchecked);
            sum.unverified += noted(Evidence::Unverified);
            sum.notes += change.notes.len();
        }
        sum
    }

    /// The objects that are deleted, with those that a replacement deletes.
    pub fn all_deleted(&self) -> usize {
        self.delete + self.replace - self.forgetting_replace
    }

    /// The objects that are forgotten, with those that a replacement forgets.
    pub fn all_forgotten(&self) -> usize {
        self.forget + self.forgetting_replace
    }

    /// The verdict first, then whatever qualifies it. No text of the user's is in them.
    pub fn sentences(&self, plan: &Plan, detail: Detail) -> Vec<String> {
        let with_blocked = |words: &str, all, blocked| match blocked {
            0 => words.to_owned(),
            _ if blocked == all => format!("{words} (blocked)"),
            some => format!("{words} ({some} blocked)"),
        };
        let actions = list(&[
            (self.unchanged, "unchanged"),
            (self.observed, "observed"),
            (self.create, "to create"),
            (self.update, "to update"),
            (
                self.replace,
                &with_blocked("to replace", self.replace, self.blocked_replace),
            ),
            (
                self.delete,
                &with_blocked("to delete", self.delete, self.blocked_delete),
            ),
            (self.forget, "to forget"),
            (self.read, "to read"),
        ]);
        let outputs = plan
            .outputs
            .iter()
            .filter(|o| o.action != Action::Unchanged);
        let outputs = outputs.count();
        let is_drift_in_verdict = !plan.has_changes() && plan.goal != Goal::Destroy;
        let records = list(&[
            (self.import, "to import"),
            (self.moved, "to move"),
            (outputs, plural(outputs, "output changes", "outputs change")),
            (
                if is_drift_in_verdict {
                    0
                } else {
                    plan.drift.len()
                },
                "changed outside",
            ),
        ]);
        let failing = plan
            .checks
            .iter()
            .filter(|c| c.status() >= CheckStatus::Fail);
        let failing = failing.count();
        let sentences = [
            (!plan.has_changes()).then(|| match plan.goal {
                Goal::Destroy => "Nothing to destroy".into(),
                _ if !plan.drift.is_empty() => {
                    format!(
                        "No changes to apply, but {} changed outside",
                        count(plan.drift.len(), "object")
                    )
                }
                _ => "No changes".into(),
            }),
            actions,
            records,
            list(&[(failing, plural(failing, "check fails", "checks fail"))]),
            self.unconfirmed(detail),
            plan.is_partial().then(|| match plan.excludes.is_empty() {
                true => "Only the targets were planned".into(),
                false => "What is excluded was not planned, nor what is tied to it".into(),
            }),
        ];
        let sentences = sentences.into_iter().flatten();
        sentences.map(|sentence| sentence + ".").collect()
    }

    /// What applying the whole plan has done.
    pub fn applied(&self) -> String {
        let done = list(&[
            (self.import, "imported"),
            (self.moved, "moved"),
            (self.create, "created"),
            (self.update, "updated"),
            (self.replace, "replaced"),
            (self.delete, "deleted"),
            (self.forget, "forgotten"),
        ]);
        format!(
            "Applied: {}.",
            done.as_deref().unwrap_or("no object changed")
        )
    }

    fn unconfirmed(&self, detail: Detail) -> Option<String> {
        let unconfirmed = [
            (self.assumed, "assumed"),
            (self.unverified, "unverified"),
            (self.unchecked, "unchecked"),
        ];
        let unconfirmed = unconfirmed.into_iter().filter(|(number, _)| *number > 0);
        let unconfirmed =
            unconfirmed.map(|(number, kind)| format!("{} {kind}", count(number, "value")));
        let unconfirmed = unconfirmed.collect::<Vec<_>>().join(", ");
        let hint = "--explain lists every reason";
        match (unconfirmed.is_empty(), detail) {
            (true, Detail::Normal) if self.import > 0 && self.notes > 0 => Some(hint.into()),
            (true, _) => None,
            (false, Detail::Normal) => Some(format!("{unconfirmed}; {hint}")),
            (false, Detail::Explain) => Some(unconfirmed),
        }
    }
}

fn plural<'a>(number: usize, one: &'a str, many: &'a str) -> &'a str {
    if number == 1 { one } else { many }
}

/// `2 unchanged, 1 to update`. `None` if every number is zero.
fn list(counts: &[(usize, &str)]) -> Option<String> {
    let counts = counts.iter().filter(|(number, _)| *number > 0);
    let counts: Vec<_> = counts
        .map(|(number, text)| format!("{number} {text}"))
        .collect();
    (!counts.is_empty()).then(|| counts.join(", "))
}
