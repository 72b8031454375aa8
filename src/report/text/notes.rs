//! What a plan says about the differences that were set aside, and about those that are unverified.

use std::collections::BTreeSet;

use super::INDENT;

use crate::report::page::{Page, Tone, count};
use crate::report::redact::Redacted;
use crate::state::{Evidence, Note};

/// Whether the note is about a value that was stored although nothing confirmed it.
pub(in crate::report) fn is_taken_on_trust(note: &Note) -> bool {
    note.evidence == Evidence::Assumed || (note.evidence == Evidence::Directive && note.inferred)
}

fn is_unconfirmed(note: &Note) -> bool {
    is_taken_on_trust(note) || matches!(note.evidence, Evidence::Unchecked | Evidence::Unverified)
}

fn paths(notes: &[Note], redacted: &Redacted, wanted: impl Fn(&Note) -> bool) -> Vec<String> {
    let notes = notes.iter().filter(|note| wanted(note));
    let paths: BTreeSet<_> = notes.map(|n| redacted.path(&n.path).to_string()).collect();
    paths.into_iter().collect()
}

/// `1 assumed: password`, and the like for inferred directives. These are never left out.
pub(super) fn taken_on_trust(notes: &[Note], redacted: &Redacted) -> Vec<String> {
    let of = |kind| {
        paths(notes, redacted, |n| {
            n.evidence == kind && is_taken_on_trust(n)
        })
    };
    let (assumed, directives) = (of(Evidence::Assumed), of(Evidence::Directive));
    let lists = [
        (format!("{} assumed", assumed.len()), assumed),
        (count(directives.len(), "inferred directive"), directives),
    ];
    let lists = lists.into_iter().filter(|(_, paths)| !paths.is_empty());
    let lists = lists.map(|(title, paths)| format!("{title}: {}", paths.join(", ")));
    lists.collect()
}

/// How many differences were set aside without being taken on trust. Empty if none were.
pub(super) fn settled_summary(notes: &[Note]) -> String {
    let is_settled = |note: &&Note| !is_unconfirmed(note);
    let settled: Vec<_> = notes.iter().filter(is_settled).collect();
    match settled.len() {
        0 => String::new(),
        all if settled.iter().all(|n| n.evidence == Evidence::Default) => {
            count(all, "default") + " filled in"
        }
        all => count(all, "value") + " settled",
    }
}

/// Every note with its reason. Paths that share a reason are named together.
pub(in crate::report) fn write_reasons(page: &mut Page, notes: &[Note], redacted: &Redacted) {
    let kind = |note: &'_ Note| (note.evidence, note.inferred, note.reason.clone());
    let mut notes = notes.to_vec();
    notes.sort_by_cached_key(kind);
    for group in notes.chunk_by(|a, b| kind(a) == kind(b)) {
        let note = &group[0];
        let tone = if is_unconfirmed(note) {
            Tone::Changed
        } else {
            Tone::Info
        };
        let inferred = if note.inferred && is_taken_on_trust(note) {
            " (inferred)"
        } else {
            ""
        };
        let names = paths(group, redacted, |_| true).join(", ");
        let title = format!("{}{inferred}: {names}", note.evidence);
        page.prose(INDENT, 2, tone, &title);
        let reason = redacted.scrub(&note.reason);
        page.prose(INDENT + 2, 0, Tone::Faint, &reason);
    }
}
