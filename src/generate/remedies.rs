//! Reads a provider's errors for the attributes that they are about, and proposes remedies.
//!
//! Schemas do not say which arguments exclude or need each other. Errors do, in free text, so a
//! remedy is only a guess and the provider has the last word.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::compose::{Choice, Level, Seen};
use super::slot::Names;
use crate::diagnostic::Diagnostic;
use crate::value::{Name, Step};

type Slots = BTreeMap<Names, Seen>;

/// The deepest slot on the way to `names`.
pub fn slot_at<'a>(slots: &'a Slots, names: &[Name]) -> Option<(&'a Names, &'a Seen)> {
    let mut depths = (1..=names.len()).rev();
    depths.find_map(|depth| slots.get_key_value(&names[..depth]))
}

/// The optional blocks on the way to `names`, the innermost first.
pub fn optional_blocks_around<'a>(
    slots: &'a Slots,
    names: &'a [Name],
) -> impl Iterator<Item = (&'a Names, &'a Seen)> {
    let depths = (1..=names.len()).rev();
    let around = depths.filter_map(|depth| slots.get_key_value(&names[..depth]));
    around.filter(|(_, seen)| !seen.plain && !seen.traits.required)
}

/// The slot at the error's path, and those around it that the text names.
pub fn involved<'a>(slots: &'a Slots, error: &Diagnostic) -> Vec<&'a Names> {
    let steps = error.path.iter().flat_map(|path| path.steps());
    let at: Names = steps.filter_map(Step::name).map(Name::from).collect();
    let at = slot_at(slots, &at).map(|(names, _)| names);
    let texts = [&error.summary, &error.detail].into_iter();
    let words = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let words: HashSet<&str> = words.collect();
    let is_named = |names: &&Names| {
        names.split_last().is_some_and(|(last, parent)| {
            words.contains(&**last)
                && at.is_none_or(|at| at.starts_with(parent) || names.starts_with(at))
        })
    };
    let all = slots
        .keys()
        .filter(|names| Some(*names) == at || is_named(names));
    let all: Vec<&Names> = all.collect();
    // An error names the blocks on the way to an attribute without being about them.
    let is_on_the_way = |names: &Names| {
        let mut others = all.iter();
        others.any(|other| other.len() > names.len() && other.starts_with(names))
    };
    let innermost = all.iter().filter(|names| !is_on_the_way(names));
    innermost.copied().collect()
}

/// Changes that may answer `errors`, those that lose least first.
pub fn remedies(
    slots: &Slots,
    errors: &[Diagnostic],
    is_needed: impl Fn(&Names) -> bool,
) -> Vec<(Names, Choice)> {
    let mut counts = BTreeMap::<&Names, usize>::new();
    for names in errors.iter().flat_map(|error| involved(slots, error)) {
        *counts.entry(names).or_default() += 1;
    }
    let suspects = counts
        .keys()
        .filter_map(|names| slots.get_key_value(*names));
    let mut suspects: Vec<(&Names, &Seen)> = suspects.collect();
    // Of two that conflict, one is mostly derived from the other and named after it.
    let is_derived = |names: &Names| {
        let name = names.join(".");
        counts
            .keys()
            .any(|other| name.starts_with(&format!("{}_", other.join("."))))
    };
    suspects.sort_by_key(|(names, seen)| {
        let length = names.last().map(|name| name.len());
        let blamed = counts.get(names).copied();
        (
            !is_derived(names),
            Reverse(blamed),
            !seen.traits.computed,
            Reverse(length),
        )
    });
    let set = |(names, seen): &(&Names, &Seen), level| {
        (
            Names::clone(names),
            Choice {
                level,
                ..seen.choice
            },
        )
    };

    let mut remedies = Vec::new();
    // A refused value may be in a block that stands for a feature which is off.
    for (names, _) in &suspects {
        let optional = optional_blocks_around(slots, names).filter(|(names, _)| !is_needed(names));
        let written = optional.filter(|(_, seen)| seen.choice.level > Level::Sparse);
        remedies.extend(written.map(|block| set(&block, Level::Sparse)));
    }
    let mut absent: Vec<_> = suspects.iter().filter(|(_, seen)| !seen.written).collect();
    absent.sort_by_key(|(names, seen)| (seen.traits.write_only, *names));
    // Where only some objects of a set lack it, it counts as written.
    let reported = suspects.iter().filter(|(_, seen)| seen.reported);
    let understated = reported.filter(|(_, seen)| seen.choice.level < Level::Stated);
    remedies.extend(understated.map(|suspect| set(suspect, Level::Stated)));
    for (names, seen) in suspects.iter().filter(|(_, seen)| seen.concealed) {
        let respell = |spelling| {
            (
                Names::clone(names),
                Choice {
                    spelling,
                    ..seen.choice
                },
            )
        };
        remedies.extend(seen.choice.spelling.others().map(respell));
    }
    let spare = |(names, seen): &&(&Names, &Seen)| {
        seen.written && !seen.traits.required && !is_needed(names)
    };
    remedies.extend(
        suspects
            .iter()
            .filter(spare)
            .map(|s| set(s, Level::Omitted)),
    );
    for suspect in absent.into_iter().filter(|(_, seen)| seen.plain) {
        let (names, invented) = set(suspect, Level::Invented);
        let respell = |spelling| {
            (
                names.clone(),
                Choice {
                    spelling,
                    ..invented
                },
            )
        };
        remedies.push((names.clone(), invented));
        remedies.extend(invented.spelling.others().map(respell));
    }
    remedies.extend(suspects.iter().map(|suspect| set(suspect, Level::Exact)));
    remedies
}
