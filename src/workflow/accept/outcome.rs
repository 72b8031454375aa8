//! Puts together what was accepted and what is left.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::proof::Survey;
use super::{Difference, Rejected, Setting};
use crate::adopt::alike;
use crate::diagnostic::{Source, Span};
use crate::diff::pair_sequences;
use crate::drift::{Drift, Fate};
use crate::generate::edit::Obstacle;
use crate::plan::{Action, Change, Reason};
use crate::redact::{Matching, Secrets};
use crate::report::{self, AcceptReport, Line, Place};
use crate::syntax;
use crate::value::{Path, Value};
use crate::workflow::Rewriting;

/// `drift` is what had changed outside before any edit.
pub fn report(
    setting: &Setting<'_>,
    survey: &Survey,
    accepted: &[Difference],
    rejected: &Rejected,
    drift: &Drift,
) -> AcceptReport {
    let revisions = survey.draft.texts.revisions();
    let on_disk = |name: &str| {
        let (original, draft) = revisions.iter().find(|(it, _)| it.name == name)?;
        Some(if setting.command.rewriting == Rewriting::InPlace {
            draft
        } else {
            original
        })
    };
    let line = |address: &_, path: &Path, span: &Span| Line {
        address: Clone::clone(address),
        path: path.clone(),
        place: Some(span.source())
            .filter(|it| !it.name.is_empty())
            .map(|source| Place {
                file: source.name.clone(),
                line: on_disk(&source.name).map_or(span.line(), |text| line_in(text, span)),
            }),
    };
    let changes = survey
        .plan
        .changes
        .iter()
        .filter(|it| setting.is_chosen(&it.address) && it.deposed.is_none());
    let left = changes.flat_map(|change| {
        let obstacles = left_in(change, survey, rejected).into_iter();
        obstacles.map(|(path, span, obstacle)| (line(&change.address, &path, &span), obstacle))
    });
    let findings = drift
        .findings
        .iter()
        .filter(|it| setting.is_chosen(&it.change.address));
    let unplanned = findings.flat_map(|finding| {
        let kept = finding
            .attributes
            .iter()
            .filter(|it| it.is_argument && it.fate == Fate::Kept);
        kept.map(|attribute| {
            let (address, path) = (&finding.change.address, Path::attr(attribute.name.clone()));
            line(address, &path, &survey.locate(address, &path))
        })
    });
    let objects = survey
        .plan
        .changes
        .iter()
        .flat_map(|it| [&it.before, &it.after]);
    let mut secrets = Secrets::of(Matching::Balanced, objects);
    // A heredoc has each line of its value on its own, and may indent it.
    for value in survey.plan.variables.values() {
        secrets.collect_with_lines(value);
    }
    let patches = revisions
        .iter()
        .map(|(old, new)| report::patch(&old.name, (&old.text, &new.text), &secrets));
    let is_formatted =
        |source: &Arc<Source>| syntax::format(source).is_ok_and(|it| it == source.text);
    let misaligned = revisions
        .iter()
        .filter(|(old, new)| is_formatted(old) && !is_formatted(new));
    AcceptReport {
        accepted: accepted
            .iter()
            .map(|it| line(&it.address, &it.path, &it.span))
            .collect(),
        left: left.collect(),
        patches: patches.collect(),
        misaligned: misaligned.map(|(it, _)| it.name.clone()).collect(),
        unplanned: unplanned.collect(),
        state_is_behind: !drift.findings.is_empty(),
    }
}

/// Each difference that is left in one instance, with the place to look at.
fn left_in(change: &Change, survey: &Survey, rejected: &Rejected) -> Vec<(Path, Span, Obstacle)> {
    let address = &change.address;
    let here = |path: &Path, obstacle| (path.clone(), survey.locate(address, path), obstacle);
    let whole = |obstacle| vec![here(&Path::default(), obstacle)];
    match (change.action, change.reason) {
        (Action::Unchanged | Action::Read | Action::Forget, _) => return Vec::new(),
        (Action::Create, _)
            if survey
                .plan
                .matches
                .iter()
                .any(|it| it.address == *address && it.is_unresolved()) =>
        {
            return whole(Obstacle::NotMatched);
        }
        (Action::Create, _) => return whole(Obstacle::NoObject),
        (Action::Delete, _) => return whole(Obstacle::NoBlock),
        _ => {}
    }
    let mut left = Vec::new();
    if let Some(desired) = survey.desired.get(address) {
        left.extend(
            desired
                .refused
                .iter()
                .map(|(path, obstacle)| here(path, obstacle.clone())),
        );
        let wishes = survey.wishes(&survey.draft, address).into_iter();
        let tried = wishes.filter_map(|wish| rejected.get(&(address.clone(), wish.key())));
        left.extend(
            tried.map(|(it, obstacle)| (it.path.clone(), it.span.clone(), obstacle.clone())),
        );
    }
    if matches!(
        change.reason,
        Some(Reason::ReplaceTainted | Reason::ReplaceTriggered)
    ) {
        left.extend(whole(Obstacle::ReplacedAnyway));
    }
    if left.is_empty() {
        let differing = change.after.steps().filter(|(step, planned)| {
            planned.is_known()
                && change
                    .before
                    .child(step)
                    .is_none_or(|live| !alike(live, planned))
        });
        left.extend(differing.map(|(step, _)| here(&Path::from_iter([step]), Obstacle::NoEffect)));
    }
    let mut seen = BTreeSet::new();
    left.retain(|(path, ..)| seen.insert(path.clone()));
    if left.is_empty() {
        whole(Obstacle::NoEffect)
    } else {
        left
    }
}

/// The line of `text` that stands for that of `span`, which is in another version of the file.
fn line_in(text: &Source, span: &Span) -> usize {
    let [old, new] =
        [&**span.source(), text].map(|it| Vec::from_iter(it.text.lines().map(Value::from)));
    let pairs = pair_sequences(&old, &new).into_iter();
    let before = pairs.take_while(|(from, _)| *from != Some(span.line() - 1));
    before.filter(|(_, to)| to.is_some()).count() + 1
}
