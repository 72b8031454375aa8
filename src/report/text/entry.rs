//! One object's entry in a plan: a heading, and what changes beneath it.

use super::outline::{Outline, Remark};
use super::value::{Blanks, Slot, is_blank, label, write_unknown};
use super::{Detail, INDENT, choices, notes};
use crate::diff::Diff;
use crate::plan::{Action, Change, Origin};
use crate::report::page::{Page, Tone, padding};
use crate::report::redact::{Redacted, is_masked};
use crate::state::Evidence;
use crate::value::{Path, Value};

/// What tells a person which object is about to go.
const IDENTIFYING: [&str; 2] = ["id", "name"];

#[derive(Clone, Copy)]
pub(in crate::report) struct Layout {
    /// The width that addresses are padded to.
    pub column: usize,
    pub detail: Detail,
}

pub(in crate::report) struct Entry<'a> {
    pub(super) change: &'a Change,
    pub(super) redacted: Redacted,
    pub(super) layout: Layout,
}

impl<'a> Entry<'a> {
    pub fn new(change: &'a Change, layout: Layout) -> Self {
        let redacted = match &change.origin {
            Origin::Observed { described, .. } => {
                Redacted::new(&change.before, described, &[&change.after])
            }
            _ => Redacted::of(change),
        };
        Self {
            change,
            redacted,
            layout,
        }
    }

    pub fn write(&self, page: &mut Page) {
        let Self {
            change, redacted, ..
        } = self;
        let explain = self.layout.detail == Detail::Explain;
        let mut trusted = notes::taken_on_trust(&change.notes, redacted);
        let aside = match &trusted[..] {
            _ if explain || change.action != Action::Unchanged => String::new(),
            [] => notes::settled_summary(&change.notes),
            lists => lists.join("; "),
        };
        if self.write_heading(page, &aside) || explain {
            trusted.clear();
        }
        if let Some(from) = &change.moved_from {
            page.line(INDENT, &[(Tone::Info, &format!("moved from {from}"))]);
        }
        choices::write_moved_block(page, change);
        self.write_values(page);
        for list in trusted {
            page.prose(INDENT, 2, Tone::Changed, &list);
        }
        if explain {
            notes::write_reasons(page, &change.notes, redacted);
        }
        choices::write(page, change, redacted);
    }

    fn write_values(&self, page: &mut Page) {
        let Redacted { before, after, .. } = &self.redacted;
        match self.change.action {
            Action::Create | Action::Read => write_new(page, after),
            Action::Delete | Action::Forget if self.layout.detail == Detail::Explain => {
                Blanks::Hidden.write_children(page, Slot::new(INDENT, ""), before);
            }
            Action::Delete | Action::Forget => write_identifying(page, before),
            // An object that is tainted is planned afresh, and may have no `before` to compare.
            Action::Replace(_) if before.is_null() => write_new(page, after),
            Action::Update | Action::Replace(_) => self.write_difference(page),
            Action::Unchanged if differs_from_its_block(self.change) => {
                let text = "Its block says otherwise, which is never applied (live -> block):";
                page.prose(INDENT, 0, Tone::Faint, text);
                write_plain_difference(page, before, after);
            }
            Action::Unchanged => {}
        }
    }

    fn write_difference(&self, page: &mut Page) {
        let Self {
            change, redacted, ..
        } = self;
        let replacing = matches!(change.action, Action::Replace(_));
        let forcing = change.replace_paths.iter();
        let mut remarks: Vec<_> = forcing
            .map(|p| (p.clone(), Remark::ForcesReplacement))
            .collect();
        let unverified = change
            .notes
            .iter()
            .filter(|n| n.evidence == Evidence::Unverified);
        remarks.extend(unverified.map(|note| (note.path.clone(), Remark::Unverified)));

        let diff = Diff::new(&redacted.before, &redacted.after);
        match Outline::new(&diff, &remarks, replacing) {
            Some(outline) if is_masked(&redacted.after) => {
                outline.write(page, INDENT, String::new(), Blanks::Hidden);
            }
            Some(outline) => outline.write_children(page, INDENT, Blanks::Hidden),
            None if !replacing => self.write_sensitivity(page),
            None => {}
        }
        self.write_unseen_causes(page);
    }

    /// A write-only argument can force a replacement although neither side shows a value.
    fn write_unseen_causes(&self, page: &mut Page) {
        let Change { before, after, .. } = self.change;
        for path in &self.change.replace_paths {
            let top: Path = path.steps().iter().take(1).cloned().collect();
            if before.at(&top) == after.at(&top) {
                let name = self.redacted.path(path).to_string();
                let remark = (Tone::Alarm, "   forces replacement");
                page.line(INDENT, &[(Tone::Plain, &name), remark]);
            }
        }
    }

    fn write_sensitivity(&self, page: &mut Page) {
        let Change { before, after, .. } = self.change;
        let sides = [(after, before, "becomes"), (before, after, "is no longer")];
        for (marked, other, verb) in sides {
            for (path, _) in marked.path_marks() {
                if other.at(&path).is_some_and(|part| part.marks().is_empty()) {
                    let path = self.redacted.path(&path);
                    let text = format!("{path} {verb} sensitive; its value stays the same");
                    page.prose(INDENT, 2, Tone::Plain, &text);
                }
            }
        }
    }
}

/// What happened to an object outside. `planned` is its change, whose secrets are this one's too.
pub(super) fn write_drift(
    page: &mut Page,
    drift: &Change,
    planned: Option<&Change>,
    column: usize,
) {
    let related = planned.map_or(Vec::new(), |change| vec![&change.before, &change.after]);
    let redacted = Redacted::new(&drift.before, &drift.after, &related);
    let is_gone = drift.action == Action::Delete;
    let address = address(drift);
    let gap = padding(&address, column) + "  ";
    let status = if is_gone {
        "Deleted outside"
    } else {
        "Changed outside"
    };
    let heading = [
        (Tone::Info, "* "),
        (Tone::Strong, &address),
        (Tone::Plain, &gap),
    ];
    page.line(0, &[&heading[..], &[(Tone::Info, status)]].concat());
    if !is_gone {
        write_plain_difference(page, &redacted.before, &redacted.after);
    }
}

pub(in crate::report) fn write_plain_difference(page: &mut Page, before: &Value, after: &Value) {
    let diff = Diff::new(before, after);
    if let Some(outline) = Outline::new(&diff, &[], false) {
        outline.write_children(page, INDENT, Blanks::Hidden);
    }
}

fn write_new(page: &mut Page, object: &Value) {
    let mut unknown = Vec::new();
    for (step, value) in object.steps().filter(|(_, value)| !is_blank(value)) {
        if value.is_known() {
            let value = value.clone().marked(object.marks());
            Blanks::Configured.write(page, Slot::new(INDENT, &label(&step)), &value);
        } else {
            unknown.push(label(&step));
        }
    }
    write_unknown(page, INDENT, &unknown);
}

fn write_identifying(page: &mut Page, object: &Value) {
    for name in IDENTIFYING {
        if let Some(value) = object.get(name).filter(|value| !is_blank(value)) {
            let value = value.clone().marked(object.marks());
            Blanks::Hidden.write(page, Slot::new(INDENT, name), &value);
        }
    }
}

pub(super) fn differs_from_its_block(change: &Change) -> bool {
    matches!(&change.origin, Origin::Observed { described, .. } if *described != change.before)
}

pub(super) fn address(change: &Change) -> String {
    crate::report::object_name(&change.address, change.deposed.as_ref())
}
