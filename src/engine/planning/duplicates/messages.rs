//! What the user is told about two addresses that hold, or may hold, one object.

use super::holders::{Holder, Slot};
use crate::adopt::Sameness;
use crate::diagnostic::Diagnostic;

/// How many pairs one warning lists.
const MAX_LISTED: usize = 10;

fn summary(first: &Holder, second: &Holder, sameness: Sameness) -> Diagnostic {
    let verb = if sameness == Sameness::Same {
        "are"
    } else {
        "may be"
    };
    Diagnostic::error(format!("{first} and {second} {verb} the same object"))
}

/// Both addresses are to stay.
pub fn held_twice(other: &Holder, imported: &Holder, sameness: Sameness) -> Diagnostic {
    let mut help = format!(
        "Import it at one address only. To hand it over, remove the block of {}.",
        other.address
    );
    if sameness != Sameness::Same {
        help += " If they are two objects, say what tells them apart with a `distinguishes` rule in reconcile.hcl.";
    }
    summary(other, imported, sameness)
        .detail("Each would undo the other's changes, and destroying either destroys both.")
        .help(help)
}

/// The plan would delete `old`, which the configuration no longer has.
pub fn deleted_and_imported(old: &Holder, imported: &Holder, sameness: Sameness) -> Diagnostic {
    let (from, to) = (&old.address, &imported.address);
    let if_same = match old.slot {
        Slot::Deposed(_) => {
            format!("run `reconcile state rm` on {from}, and import its current object again")
        }
        _ if old.has_type_of(imported) && imported.slot == Slot::Current => {
            format!("replace the import by a `moved` block from {from} to {to}")
        }
        _ => format!(
            "forget {from} with a `removed` block that has `destroy = false`, or with `reconcile state rm`"
        ),
    };
    let help = if sameness == Sameness::Same {
        format!("To keep the object, {if_same}.")
    } else {
        format!(
            "If they are one object, {if_same}. If they are two, first destroy {from} with `reconcile destroy --target`."
        )
    };
    summary(old, imported, sameness)
        .detail(format!(
            "The first is to be deleted, which could destroy the object that {to} is adopting."
        ))
        .help(help)
}

/// The plan would replace or delete `destroyed`, and `other` is to stay.
pub fn destroyed_while_held(destroyed: &Holder, other: &Holder, sameness: Sameness) -> Diagnostic {
    let mut help = "If they are one object, keep one address for it, and forget the other with `reconcile state rm`.".to_owned();
    if sameness != Sameness::Same {
        help += " If they are two, name the first in `--replace` or `destroy --target`.";
    }
    summary(destroyed, other, sameness)
        .detail("The first is to be destroyed, and the second is to stay.")
        .help(help)
}

pub fn forgotten_instead(old: &Holder, other: &Holder) -> Diagnostic {
    Diagnostic::warning(format!("{old} is forgotten, not deleted")).detail(format!(
        "It is the same object as {other}, which is to stay."
    ))
}

pub fn possibly_held_twice(pairs: &[(&Holder, &Holder)]) -> Diagnostic {
    let listed = pairs.iter().take(MAX_LISTED);
    let mut lines: Vec<String> = listed.map(|(a, b)| format!("  {a} and {b}")).collect();
    if pairs.len() > MAX_LISTED {
        lines.push(format!("  and {} more", pairs.len() - MAX_LISTED));
    }
    Diagnostic::warning("Two addresses have one ID")
        .detail(format!("They are taken for different objects, although nothing proves it:\n{}", lines.join("\n")))
        .help("If a pair is one object, import it at one address only: destroying either destroys both.")
}
