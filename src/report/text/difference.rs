//! Writes the difference between two values.

use super::outline::{Outline, Remark};
use super::strings::{around_difference, write_line_diff};
use super::value::{Blanks, Slot, UNKNOWN, brackets, is_blank, label, write_unknown};
use crate::diff::Diff;
use crate::report::page::{Page, Sign, Tone};
use crate::report::redact::is_masked;
use crate::value::{Data, Marks, Step, Value};

/// How many unchanged attributes are shown to tell which element of a set has changed.
const IDENTIFYING_ATTRIBUTES: usize = 4;

impl Outline<'_> {
    /// Writes each changed child on lines of its own.
    pub fn write_children(&self, page: &mut Page, indent: usize, blanks: Blanks) {
        let mut unknown = Vec::new();
        for (step, child) in &self.children {
            if child.is_routine && step.name().is_some() {
                unknown.push(label(step));
                continue;
            }
            let name = match (step, child.diff) {
                (Step::Index(index), Diff::Nested { .. }) => format!("[{index}]"),
                _ => label(step),
            };
            child.write(page, indent, name, blanks);
        }
        write_unknown(page, indent, &unknown);
    }

    pub fn write(&self, page: &mut Page, indent: usize, name: String, blanks: Blanks) {
        if let Some((suffix, child)) = self.only_child().filter(|_| !name.is_empty()) {
            return child.write(page, indent, name + &suffix, blanks);
        }
        let remark = self.remark();
        let slot = Slot {
            remark: &remark,
            ..Slot::new(indent, &name)
        };
        let (before, after) = match self.diff {
            Diff::Added(value) => return blanks.write(page, slot.signed(Sign::Plus), value),
            Diff::Removed(value) => return blanks.write(page, slot.signed(Sign::Minus), value),
            Diff::Same { before, after }
            | Diff::Changed { before, after }
            | Diff::Nested { before, after, .. } => (before, after),
        };
        let marks = before.marks() | after.marks();
        let (before, after) = (before.clone().marked(marks), after.clone().marked(marks));
        if self.children.is_empty() {
            self.write_whole(page, slot, &before, &after, blanks);
        } else if !(self.is_flat_list() && write_inline(page, slot, &before, &after, blanks)) {
            self.write_nested(page, slot, &after, blanks);
        }
    }

    /// A lone change reads best under its whole path: `rule[0].port = 80 -> 443`.
    fn only_child(&self) -> Option<(String, &Self)> {
        let ([(step, child)], []) = (&self.children[..], &self.remarks[..]) else {
            return None;
        };
        let suffix = match step {
            Step::Element(_) => return None,
            Step::Index(_) if self.is_flat_list() => return None,
            Step::Index(index) => format!("[{index}]"),
            Step::Attr(name) if label(step) == **name => format!(".{name}"),
            Step::Attr(name) | Step::Key(name) => format!("[{}]", crate::address::Quoted(name)),
        };
        Some((suffix, child))
    }

    /// A list or set of primitives, about none of which there is more to say.
    fn is_flat_list(&self) -> bool {
        let is_flat = |side: Option<&Value>| {
            let items = side.and_then(Value::as_items);
            items.is_some_and(|items| items.iter().all(|item| item.children().next().is_none()))
        };
        let is_plain = |(_, child): &(_, Self)| {
            let sides = child.diff.before().into_iter().chain(child.diff.after());
            !child.has_remarks() && { sides }.all(|side| side.marks() == Marks::NONE)
        };
        is_flat(self.diff.before())
            && is_flat(self.diff.after())
            && self.children.iter().all(is_plain)
    }

    fn write_nested(&self, page: &mut Page, slot: Slot, after: &Value, blanks: Blanks) {
        let Diff::Nested { parts, .. } = self.diff else {
            return;
        };
        let (open, close) = brackets(after);
        let indent = slot.indent + 4;
        slot.write(page, &[(Tone::Plain, open)]);
        let mut unchanged = parts.iter().filter(|part| part.diff.is_same()).count();
        if slot.label.is_empty() {
            write_identifying(page, indent, self.diff);
        }
        self.write_children(page, indent, blanks);
        if matches!(after.data(), Data::Object(_)) {
            unchanged = 0;
        }
        if unchanged > 0 {
            page.line(
                indent,
                &[(Tone::Faint, &format!("({unchanged} unchanged)"))],
            );
        }
        slot.close(page, close);
    }

    fn write_whole(&self, page: &mut Page, slot: Slot, old: &Value, new: &Value, blanks: Blanks) {
        let has_lines = |value: &Value| {
            let text = value.as_str().filter(|_| !is_masked(value));
            text.is_some_and(|text| text.trim_end().contains('\n'))
        };
        if is_blank(old) && self.remarks.contains(&Remark::Unverified) {
            return write_unreported(page, slot, new, blanks);
        }
        if old.is_null() && !is_blank(new) {
            return blanks.write(page, slot.signed(Sign::Plus), new);
        }
        if new.is_null() && !is_blank(old) {
            return blanks.write(page, slot.signed(Sign::Minus), old);
        }
        if !has_lines(old) && !has_lines(new) && write_inline(page, slot, old, new, blanks) {
            return;
        }
        if !new.is_known() && old.children().next().is_some() {
            let (open, close) = brackets(old);
            let old = format!("{open}…{close}");
            let arrow = (Tone::Plain, " -> ");
            return slot.write(
                page,
                &[(Tone::Removed, &old), arrow, (Tone::Added, UNKNOWN)],
            );
        }
        let (mut old, mut new) = (old.clone(), new.clone());
        if let (Some(before), Some(after), false) = (old.as_str(), new.as_str(), is_masked(&old)) {
            if write_line_diff(page, slot, before, after) {
                return;
            }
            [old, new] = around_difference(before, after).map(Value::from);
        }
        write_stacked(
            page,
            slot,
            &[(Sign::Minus, &old), (Sign::Plus, &new)],
            blanks,
        );
    }
}

/// Writes `before -> after` if it fits on the line, and says whether it did.
fn write_inline(page: &mut Page, slot: Slot, old: &Value, new: &Value, blanks: Blanks) -> bool {
    let [Some(old), Some(new)] = [old, new].map(|side| blanks.inline(side, page.width())) else {
        return false;
    };
    let arrow = (Tone::Plain, " -> ");
    let pieces = [(Tone::Removed, &*old), arrow, (Tone::Added, &*new)];
    let fits = slot.fits(page, &pieces);
    if fits {
        slot.write(page, &pieces);
    }
    fits
}

fn write_unreported(page: &mut Page, slot: Slot, after: &Value, blanks: Blanks) {
    let inline = blanks.inline(after, page.width());
    let pieces = [
        (Tone::Faint, "(not reported)"),
        (Tone::Plain, " ->"),
        (Tone::Plain, " "),
        (Tone::Added, inline.as_deref().unwrap_or_default()),
    ];
    if inline.is_some() && slot.fits(page, &pieces) {
        return slot.write(page, &pieces);
    }
    Slot { remark: "", ..slot }.write(page, &pieces[..2]);
    let below = Slot {
        remark: slot.remark,
        ..Slot::new(slot.indent + 4, "").signed(Sign::Plus)
    };
    blanks.write(page, below, after);
}

/// One side above the other, so that the eye finds where they differ.
fn write_stacked(page: &mut Page, slot: Slot, sides: &[(Sign, &Value)], blanks: Blanks) {
    let heading = if slot.label.is_empty() { "" } else { ":" };
    let indent = slot.indent + if slot.label.is_empty() { 0 } else { 4 };
    if !slot.label.is_empty() || !slot.remark.is_empty() {
        let pieces = [(Tone::Plain, slot.label), (Tone::Plain, heading)];
        Slot { label: "", ..slot }.write(page, &pieces);
    }
    for (sign, value) in sides {
        blanks.write(page, Slot::new(indent, "").signed(*sign), value);
    }
}

/// An element of a set has no name, so a few of its unchanged attributes stand for one.
fn write_identifying(page: &mut Page, indent: usize, diff: &Diff) {
    let Diff::Nested { parts, .. } = diff else {
        return;
    };
    let same = parts.iter().filter_map(|part| match &part.diff {
        Diff::Same { before, after } if (before.deep_marks() | after.deep_marks()).is_empty() => {
            let telling = !is_blank(after) && after.as_bool().is_none();
            let text = Blanks::Hidden
                .inline(after, page.width())
                .filter(|_| telling)?;
            Some((label(&part.step), text))
        }
        _ => None,
    });
    let mut same: Vec<_> = same.filter(|(_, text)| text.len() < page.width()).collect();
    same.sort_by_key(|(name, _)| !["name", "id", "key"].iter().any(|end| name.ends_with(end)));
    for (name, text) in same.iter().take(IDENTIFYING_ATTRIBUTES) {
        Slot::new(indent, name).write(page, &[(Tone::Faint, text)]);
    }
}
