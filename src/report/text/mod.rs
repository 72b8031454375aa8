//! The plan as text.

mod choices;
mod difference;
mod entry;
mod heading;
mod notes;
mod outline;
mod strings;
mod value;

use std::collections::{BTreeMap, HashMap};

use unicode_width::UnicodeWidthStr;

use super::page::{Page, Sign, Style, Tone, count, padding};
use super::redact::Redacted;
use super::summary::Summary;
use crate::diff::Diff;
use crate::plan::{Action, Change, Origin, Plan, Reason, Standing};
use crate::state::CheckStatus;
use crate::value::{Marks, Step};
pub(super) use entry::{Entry, Layout, write_plain_difference};
use notes::is_taken_on_trust;
pub(super) use notes::write_reasons;
use outline::Outline;
pub(super) use value::{Blanks, Slot};

/// Where the lines under a heading start.
pub(super) const INDENT: usize = 4;

const SCREEN_LINES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Normal,
    /// With the reason for every difference that was set aside.
    Explain,
}

pub fn plan_text(plan: &Plan, style: Style, detail: Detail) -> String {
    let mut page = Page::new(style);
    let listed: Vec<&Change> = listed(plan, detail).collect();
    let layout = Layout::of(listed.iter().copied().chain(&plan.drift), style, detail);
    write_drift(&mut page, plan, layout);
    let (quiet, changing): (Vec<_>, Vec<_>) =
        (listed.into_iter()).partition(|change| change.action == Action::Unchanged);
    for change in quiet {
        Entry::new(change, layout).write(&mut page);
    }
    for change in changing {
        page.gap();
        Entry::new(change, layout).write(&mut page);
    }
    let sections = [
        write_remembered,
        write_outputs,
        write_checks,
        write_skipped,
        write_matches,
        write_blocked,
    ];
    for write_section in sections {
        page.gap();
        write_section(&mut page, plan, detail);
    }
    page.gap();
    write_summary(&mut page, &Summary::of(plan).sentences(plan, detail));
    page.finish()
}

/// Lines break between sentences, so that no number is parted from its words.
fn write_summary(page: &mut Page, sentences: &[String]) {
    let mut lines: Vec<String> = Vec::new();
    for sentence in sentences {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + sentence.len() <= page.width() => {
                *line = format!("{line} {sentence}");
            }
            _ => lines.push(sentence.clone()),
        }
    }
    page.prose(0, 0, Tone::Strong, &lines.join("\n"));
}

/// The changes that get an entry. The others are only counted.
pub(super) fn listed(plan: &Plan, detail: Detail) -> impl Iterator<Item = &Change> {
    plan.changes.iter().filter(move |change| {
        let explained = !change.notes.is_empty() || change.reason == Some(Reason::ReadCheck);
        let newly_observed =
            matches!(change.origin, Origin::Observed { standing, .. } if standing == Standing::New);
        change.has_effect()
            || newly_observed
            || entry::differs_from_its_block(change)
            || (detail == Detail::Explain && explained)
    })
}

impl Layout {
    /// An address too long to leave room for its status does not widen the column.
    pub fn of<'a>(changes: impl Iterator<Item = &'a Change>, style: Style, detail: Detail) -> Self {
        let widths = changes.map(|change| entry::address(change).width());
        let column = widths.filter(|width| *width <= style.width * 2 / 5).max();
        let column = column.unwrap_or(0);
        Self { column, detail }
    }
}

pub(super) fn write_drift(page: &mut Page, plan: &Plan, layout: Layout) {
    if plan.drift.is_empty() {
        return;
    }
    let planned: HashMap<_, _> = (plan.changes.iter())
        .map(|change| ((&change.address, &change.deposed), change))
        .collect();
    let title = "Since the state was written (stored -> live):";
    page.line(0, &[(Tone::Strong, title)]);
    for drift in &plan.drift {
        let planned = planned.get(&(&drift.address, &drift.deposed)).copied();
        entry::write_drift(page, drift, planned, layout.column);
    }
    page.gap();
}

/// What was taken on trust when stored objects were adopted. Instances of a block share a line.
pub(super) fn write_remembered(page: &mut Page, plan: &Plan, detail: Detail) {
    let mut groups = BTreeMap::new();
    for change in &plan.changes {
        let is_stored = matches!(change.origin, Origin::Stored) && !change.has_effect();
        if detail == Detail::Normal && is_stored && change.notes.iter().any(is_taken_on_trust) {
            let lists = notes::taken_on_trust(&change.notes, &Redacted::of(change)).join("; ");
            let group = groups.entry((change.address.config(), lists));
            group.or_insert((&change.address, 0)).1 += 1;
        }
    }
    if !groups.is_empty() {
        let title = "Taken on trust at import, and not checked since:";
        page.line(0, &[(Tone::Strong, title)]);
    }
    let named = groups
        .into_iter()
        .map(|((block, lists), group)| match group {
            (address, 1) => (address.to_string(), lists),
            (_, instances) => (format!("{block} ({})", count(instances, "instance")), lists),
        });
    let named: Vec<_> = named.collect();
    let widths = named.iter().map(|(name, _)| name.width());
    let column = widths.filter(|width| *width <= page.width() / 2).max();
    for (name, lists) in &named {
        let gap = padding(name, column.unwrap_or(0)) + "  ";
        let pieces = [
            (Tone::Plain, &**name),
            (Tone::Plain, &gap),
            (Tone::Changed, lists),
        ];
        if page.fits(2, &pieces) {
            page.line(2, &pieces);
        } else {
            page.line(2, &pieces[..1]);
            page.prose(INDENT, 2, Tone::Changed, lists);
        }
    }
}

pub(super) fn write_outputs(page: &mut Page, plan: &Plan, _: Detail) {
    let changed = plan
        .outputs
        .iter()
        .filter(|o| o.action != Action::Unchanged);
    for (position, output) in changed.enumerate() {
        if position == 0 {
            page.line(0, &[(Tone::Strong, "Outputs:")]);
        }
        let Redacted { before, after, .. } = Redacted::new(&output.before, &output.after, &[]);
        let name = value::label(&Step::Attr(output.name.clone()));
        let slot = Slot::new(INDENT, &name);
        let diff = Diff::new(&before, &after);
        match (output.action, Outline::new(&diff, &[], false)) {
            (Action::Create, _) => Blanks::Shown.write(page, slot.signed(Sign::Plus), &after),
            (Action::Delete, _) => Blanks::Shown.write(page, slot.signed(Sign::Minus), &before),
            (_, Some(outline)) => outline.write(page, INDENT, name, Blanks::Shown),
            (_, None) => {
                let sensitive = |marks: Marks| !marks.is_empty();
                let sides = [&output.before, &output.after].map(|v| sensitive(v.deep_marks()));
                let text = match sides {
                    [false, true] => "(the same value, now sensitive)",
                    [true, false] => "(the same value, no longer sensitive)",
                    _ => "(the same value, of another type)",
                };
                slot.write(page, &[(Tone::Faint, text)]);
            }
        }
    }
}

pub(super) fn write_checks(page: &mut Page, plan: &Plan, detail: Detail) {
    let objects = plan.checks.iter().flat_map(|check| &check.objects);
    let shown = objects.filter_map(|(address, status, messages)| {
        let outcome = match status {
            CheckStatus::Fail => (Tone::Alarm, "fails"),
            CheckStatus::Error => (Tone::Alarm, "cannot be evaluated"),
            CheckStatus::Unknown if detail == Detail::Explain => (Tone::Faint, value::UNKNOWN),
            _ => return None,
        };
        Some((address, outcome, messages))
    });
    for (position, (address, outcome, messages)) in shown.enumerate() {
        if position == 0 {
            page.line(0, &[(Tone::Strong, "Checks:")]);
        }
        page.line(2, &[(Tone::Plain, address), (Tone::Plain, " "), outcome]);
        for message in messages {
            page.prose(INDENT, 0, Tone::Plain, message);
        }
    }
}

pub(super) fn write_skipped(page: &mut Page, plan: &Plan, detail: Detail) {
    if detail == Detail::Explain && !plan.skipped.is_empty() {
        let title = "In the import list, but with no resource block here:";
        page.line(0, &[(Tone::Strong, title)]);
        for address in &plan.skipped {
            page.line(2, &[(Tone::Plain, &address.to_string())]);
        }
    }
}

pub(super) fn write_matches(page: &mut Page, plan: &Plan, detail: Detail) {
    super::matches::write_matches(page, &plan.matches, detail);
}

/// They stop `apply`, so a plan that is longer than a screen names them again at its end.
fn write_blocked(page: &mut Page, plan: &Plan, _: Detail) {
    let blocked: Vec<_> = plan.changes.iter().filter(|it| it.is_blocked()).collect();
    if blocked.is_empty() || page.lines() <= SCREEN_LINES {
        return;
    }
    let title = "Blocked until settled as shown above:";
    page.prose(0, 0, Tone::Strong, title);
    for change in blocked {
        page.line(2, &[(Tone::Alarm, &entry::address(change))]);
    }
}

#[cfg(test)]
mod tests;
