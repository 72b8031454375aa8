//! The difference between two strings that are too long to read side by side.

use similar::{Algorithm, ChangeTag};

use super::value::{Slot, pretty_json};
use crate::report::page::{Page, Sign, Tone, count};

const CONTEXT_LINES: usize = 2;

/// Of a long stretch that two strings share, this many characters are shown.
const CONTEXT_CHARACTERS: usize = 40;

/// Writes a line diff if the strings are JSON or have several lines, and says whether it did.
pub(super) fn write_line_diff(page: &mut Page, slot: Slot, before: &str, after: &str) -> bool {
    match (pretty_json(before), pretty_json(after)) {
        (Some(before), Some(after)) if before == after => {
            let text = "(the same JSON, written differently)";
            slot.write(page, &[(Tone::Changed, text)]);
        }
        (Some(before), Some(after)) => write_hunks(page, slot, "JSON", &before, &after),
        _ if [before, after].iter().any(|s| s.trim_end().contains('\n')) => {
            write_hunks(page, slot, "EOT", before, after);
        }
        _ => return false,
    }
    true
}

fn write_hunks(page: &mut Page, slot: Slot, marker: &str, before: &str, after: &str) {
    let old: Vec<&str> = before.split_terminator('\n').collect();
    let new: Vec<&str> = after.split_terminator('\n').collect();
    let indent = slot.indent + 4;
    let skip = |page: &mut Page, lines: usize| {
        if lines > 0 {
            let text = format!("({})", count(lines, "unchanged line"));
            page.line(indent, &[(Tone::Faint, &text)]);
        }
    };
    slot.write(page, &[(Tone::Plain, "<<"), (Tone::Plain, marker)]);
    let ops = similar::capture_diff_slices(Algorithm::Myers, &old, &new);
    let mut next = 0;
    for op in similar::group_diff_ops(ops, CONTEXT_LINES).iter().flatten() {
        if op.tag() == similar::DiffTag::Equal {
            skip(page, op.old_range().start.saturating_sub(next));
        }
        next = next.max(op.old_range().end);
        for change in op.iter_changes(&old, &new) {
            let sign = match change.tag() {
                ChangeTag::Equal => Sign::None,
                ChangeTag::Delete => Sign::Minus,
                ChangeTag::Insert => Sign::Plus,
            };
            let line = change.value();
            let trailing = line.len() - line.trim_end_matches(' ').len();
            let spaces = match trailing {
                1.. if sign != Sign::None => format!("({})", count(trailing, "trailing space")),
                _ => String::new(),
            };
            page.signed(indent, sign, &[(sign.tone(), line), (Tone::Faint, &spaces)]);
        }
    }
    skip(page, old.len().saturating_sub(next));
    match (before.ends_with('\n'), after.ends_with('\n')) {
        (true, false) => page.signed(indent, Sign::Minus, &[(Tone::Faint, "(final newline)")]),
        (false, true) => page.signed(indent, Sign::Plus, &[(Tone::Faint, "(final newline)")]),
        _ => {}
    }
    slot.close(page, marker);
}

/// The two strings with most of a long common start and end left out.
pub(super) fn around_difference(before: &str, after: &str) -> [String; 2] {
    let (old, new): (Vec<char>, Vec<char>) = (before.chars().collect(), after.chars().collect());
    let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    let end = ends.take_while(|(a, b)| a == b).count();
    let [start, end] = [start, end].map(|shared| {
        if shared > 3 * CONTEXT_CHARACTERS {
            shared - CONTEXT_CHARACTERS
        } else {
            0
        }
    });
    [old, new].map(|text| {
        let kept = text[start..text.len() - end].iter().copied();
        let dots = |cut: usize| (cut > 0).then_some('…');
        dots(start)
            .into_iter()
            .chain(kept)
            .chain(dots(end))
            .collect()
    })
}
