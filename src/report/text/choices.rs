//! What a plan says about a change that unverified values lead to, and the flags that settle it.

use std::collections::BTreeSet;

use super::INDENT;
use crate::plan::{Action, Blocking, BlockingKind, Change, Instances, Origin, UnverifiedValue};
use crate::report::page::{Page, Tone, padding, shell_word};
use crate::report::redact::Redacted;

/// A condition, and the flags to pass if it holds.
type Choice = (&'static str, Vec<String>);

pub(super) fn write(page: &mut Page, change: &Change, redacted: &Redacted) {
    let choices = match (&change.blocking, change.action) {
        (Some(blocking), _) => {
            write_causes(page, change, blocking);
            choices_for_destroying(change, blocking, redacted)
        }
        (None, Action::Update) => Vec::from_iter(assuming(own_assumptions(change, redacted))),
        // Either nothing changes, or the object is replaced whatever its unverified values are.
        (None, _) => Vec::new(),
    };
    write_flags(page, &choices);
}

/// No file says so yet, and until one does, the other tools would destroy the object.
pub(super) fn write_moved_block(page: &mut Page, change: &Change) {
    if let Origin::MovedByImport(from) = &change.origin {
        let text = "The import found it in the state. To record the move for every tool, add:";
        page.prose(INDENT, 0, Tone::Plain, text);
        let (from, to) = (
            format!("  from = {from}"),
            format!("  to   = {}", change.address),
        );
        for line in ["moved {", &from, &to, "}"] {
            page.line(INDENT + 2, &[(Tone::Info, line)]);
        }
    }
}

fn is_own(change: &Change, cause: &UnverifiedValue) -> bool {
    matches!(&cause.owner, Instances::One(owner) if *owner == change.address)
}

fn name(value: &UnverifiedValue) -> String {
    format!("{}.{}", value.owner, value.path)
}

fn write_causes(page: &mut Page, change: &Change, blocking: &Blocking) {
    let mut write_list = |title: &str, names: Vec<String>| {
        if !names.is_empty() {
            page.prose(
                INDENT,
                2,
                Tone::Changed,
                &format!("{title}: {}", names.join(", ")),
            );
        }
    };
    let causes = || blocking.causes.iter();
    if blocking.kind == BlockingKind::AlsoForced {
        let title = "A real difference forces this replacement, and so may what is unverified";
        return write_list(title, causes().map(name).collect());
    }
    let others = causes().filter(|cause| !is_own(change, cause));
    write_list(
        "It follows from what is unverified elsewhere",
        others.map(name).collect(),
    );
    let unassumable = causes().filter(|cause| !cause.assumable);
    let title = "Not known yet, or the provider gave no answer, so it cannot be assumed";
    write_list(title, unassumable.map(name).collect());
    let also = blocking.also_replaces.iter().map(ToString::to_string);
    write_list("It would take with it", also.collect());
}

fn choices_for_destroying(
    change: &Change,
    blocking: &Blocking,
    redacted: &Redacted,
) -> Vec<Choice> {
    let is_blocked = blocking.kind == BlockingKind::Blocked;
    let others = || {
        blocking
            .causes
            .iter()
            .filter(|cause| !is_own(change, cause))
    };
    let mut choices = Vec::new();
    if is_blocked && blocking.causes.iter().all(|cause| cause.assumable) {
        let mut values = own_assumptions(change, redacted);
        values.extend(others().map(name));
        // No flag names every instance of a block. Each of them shows its own.
        if others().all(|cause| matches!(cause.owner, Instances::One(_))) {
            choices.extend(assuming(values));
        }
    }
    if change.action == Action::Delete {
        let target = |cause: &UnverifiedValue| match &cause.owner {
            Instances::One(address) => flag("--target", &address.to_string()),
            Instances::Several(block) => flag("--target", &block.to_string()),
        };
        let targets: BTreeSet<String> = others().map(target).collect();
        choices.push((
            "To make it true first, apply with:",
            Vec::from_iter(targets),
        ));
    } else if is_blocked || change.is_import() {
        let replace = flag("--replace", &change.address.to_string());
        choices.push(("If it must be recreated:", vec![replace]));
    }
    choices
}

fn own_assumptions(change: &Change, redacted: &Redacted) -> BTreeSet<String> {
    let assumable = change
        .unverified_paths()
        .filter(|path| !change.unassumable.contains(path));
    assumable
        .map(|path| format!("{}.{}", change.address, redacted.path(path)))
        .collect()
}

fn assuming(values: BTreeSet<String>) -> Option<Choice> {
    let condition = match values.len() {
        0 => return None,
        1 => "If the live object already has this value:",
        _ => "If the live object already has these values:",
    };
    Some((
        condition,
        values.iter().map(|value| flag("--assume", value)).collect(),
    ))
}

fn flag(name: &str, argument: &str) -> String {
    format!("{name} {}", shell_word(argument))
}

fn write_flags(page: &mut Page, choices: &[Choice]) {
    let column = choices
        .iter()
        .map(|(condition, _)| condition.len() + 2)
        .max()
        .unwrap_or(0);
    let mut flags = choices.iter().flat_map(|(_, flags)| flags);
    let beside = flags.all(|flag| page.fits(INDENT + column, &[(Tone::Plain, flag)]));
    for (condition, flags) in choices {
        let mut lead = format!("{condition}{}", padding(condition, column));
        if !beside {
            page.line(INDENT, &[(Tone::Plain, condition)]);
            lead = "  ".into();
        }
        for flag in flags {
            page.line(INDENT, &[(Tone::Plain, &lead), (Tone::Info, flag)]);
            lead = " ".repeat(lead.len());
        }
    }
}
