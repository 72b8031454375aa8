//! The first line of an entry: the object, what is to happen to it, and why.

use unicode_width::UnicodeWidthStr;

use super::entry::{Entry, address};
use super::value::Blanks;
use super::{Detail, INDENT, notes};
use crate::plan::{Action, Change, Order, Origin, Reason, Standing};
use crate::report::page::{Page, Tone, padding};
use crate::report::redact::is_masked;
use crate::value::Value;

/// An import ID is shortened to stay in its heading, but below this it gets a line of its own.
const MIN_ID_WIDTH: usize = 22;

impl Entry<'_> {
    /// Says whether there was an `aside` and room for it.
    pub(super) fn write_heading(&self, page: &mut Page, aside: &str) -> bool {
        let change = self.change;
        let (symbol, tone) = symbol(change);
        let address = address(change);
        let gap = padding(&address, self.layout.column) + "  ";
        let mut status = status(change);
        let mut lead = vec![
            (tone, symbol),
            (Tone::Plain, " "),
            (Tone::Strong, &*address),
            (Tone::Plain, &*gap),
        ];
        let mut room = page.width().saturating_sub(2 + address.width() + gap.len());
        let margin = " ".repeat(INDENT);
        if status.len() > room {
            page.line(0, &lead[..3]);
            (lead, room) = (
                vec![(Tone::Plain, &*margin)],
                page.width().saturating_sub(INDENT),
            );
        }
        let mut below = None;
        if let Some(key) = self.redacted.import_key(change) {
            let room = room.saturating_sub(status.len() + ", importing ".len());
            let beside = self.import_key(&key, room.max(MIN_ID_WIDTH));
            if beside.width() <= room {
                status += &format!(", importing {beside}");
            } else {
                let room = page.width().saturating_sub(INDENT + "importing ".len());
                below = Some(self.import_key(&key, room.max(MIN_ID_WIDTH)));
            }
        }
        let is_unconfirmed = change.notes.iter().any(notes::is_taken_on_trust);
        lead.push((tone, &status));
        let aside_tone = if is_unconfirmed {
            Tone::Changed
        } else {
            Tone::Faint
        };
        let with_aside = [&lead[..], &[(Tone::Plain, "  "), (aside_tone, aside)]].concat();
        let has_room = !aside.is_empty() && page.fits(0, &with_aside);
        page.line(0, if has_room { &with_aside } else { &lead });
        if let Some(key) = below {
            page.line(INDENT, &[(tone, "importing "), (tone, &key)]);
        }
        has_room
    }

    fn import_key(&self, key: &Value, room: usize) -> String {
        let text = Blanks::Hidden.inline(key, usize::MAX).unwrap_or_default();
        let characters: Vec<char> = text.chars().collect();
        if characters.len() <= room || self.layout.detail == Detail::Explain || is_masked(key) {
            return text;
        }
        // IDs of one kind share their start, so the end gets most of the room.
        let (start, end) = (
            &characters[..room / 4],
            &characters[characters.len() - room..],
        );
        let kept = start.iter().chain(&['…']).chain(&end[start.len() + 1..]);
        kept.collect()
    }
}

fn symbol(change: &Change) -> (&'static str, Tone) {
    match change.action {
        Action::Unchanged => ("=", Tone::Plain),
        Action::Create => ("+", Tone::Added),
        Action::Update => ("~", Tone::Changed),
        Action::Replace(_) => ("!", Tone::Alarm),
        Action::Delete => ("-", Tone::Removed),
        Action::Forget => (".", Tone::Changed),
        Action::Read => ("<", Tone::Info),
    }
}

fn status(change: &Change) -> String {
    let action = match change.action {
        Action::Unchanged => "Unchanged",
        Action::Create => "Create",
        Action::Update => "Update",
        Action::Replace(_) if change.is_blocked() => "Replace, blocked",
        Action::Replace(Order::DeleteFirst) => "Replace",
        Action::Replace(Order::CreateFirst) => "Replace, creating first",
        Action::Replace(Order::ForgetOld) => "Replace, leaving the old object alone",
        Action::Delete if change.is_blocked() => "Delete, blocked",
        Action::Delete => "Delete",
        Action::Forget => "Forget, leaving the object alone",
        Action::Read => "Read during apply",
    };
    let origin = match change.origin {
        Origin::AdoptedAgain => Some("importing again"),
        Origin::Observed { standing, .. } => Some(match standing {
            Standing::New => "observed from now on",
            Standing::Known => "observed",
            Standing::Released => "no longer managed, only observed",
        }),
        _ => None,
    };
    let reason = change.reason.filter(|_| change.action != Action::Forget);
    let words = [Some(action), reason.and_then(because), origin];
    words.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn because(reason: Reason) -> Option<&'static str> {
    Some(match reason {
        Reason::ReplaceCannotUpdate => return None,
        Reason::ReplaceTainted => "tainted",
        Reason::ReplaceRequested => "as requested",
        Reason::ReplaceTriggered => "by replace_triggered_by",
        Reason::DeleteNoBlock => "not in the configuration",
        Reason::DeleteNoModule => "its module is gone",
        Reason::DeleteNoMoveTarget => "moved to an address with no block",
        Reason::DeleteWrongRepetition => "its block has another kind of key",
        Reason::DeleteCountIndex => "beyond count",
        Reason::DeleteEachKey => "not in for_each",
        Reason::DeleteDisabled => "not enabled",
        Reason::ReadConfigUnknown => "arguments not yet known",
        Reason::ReadDependencyPending => "after what it depends on",
        Reason::ReadCheck => "for its check",
    })
}
