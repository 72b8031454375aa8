//! Puts findings in the form that the plan and the state keep. No note holds a value.

use crate::adopt::evidence::Finding;
use crate::adopt::gap::Gap;
use crate::adopt::values::nameable;
use crate::diff::changed_paths;
use crate::rules::{Kind, TypeRules};
use crate::schema::Block;
use crate::state::{Evidence, Note};
use crate::value::{Name, Path, Step, Value, is_blank};

pub fn note(path: &Path, finding: Finding) -> Note {
    Note {
        path: nameable(path),
        evidence: finding.evidence,
        reason: finding.reason,
        inferred: finding.inferred,
    }
}

pub fn on_gap(gap: &Gap, finding: Finding) -> Note {
    named(&gap.part.path, &gap.names, finding)
}

/// A path stops at a set, so the reason names the attribute inside it.
pub fn named(path: &Path, names: &[Name], mut finding: Finding) -> Note {
    if nameable(path) != *path {
        finding.reason = format!("{}{}", label_in_set(names), finding.reason);
    }
    note(path, finding)
}

/// Whether a note is about this attribute, or about a block around it.
pub fn is_about(note: &Note, path: &Path, names: &[Name]) -> bool {
    let is_labelled = |length| note.reason.starts_with(&label_in_set(&names[..length]));
    let is_about_part_of_set = note.reason.starts_with('`') && nameable(path) != *path;
    path.starts_with(&note.path) && (!is_about_part_of_set || (1..=names.len()).any(is_labelled))
}

fn label_in_set(names: &[Name]) -> String {
    format!("`{}`: ", names.join("."))
}

/// The computed values that changed by themselves between the first read and the last. Without a
/// rule, that is inferred only if no preset can have been the cause. A value that someone
/// changed between the two reads passes for volatile too.
pub fn volatile(
    block: &Block,
    rules: &TypeRules,
    first: &Value,
    last: &Value,
    notes: &[Note],
) -> Vec<Note> {
    let inert = |note: &Note| matches!(note.evidence, Evidence::Default | Evidence::Directive);
    let undisturbed = notes.iter().all(inert);
    let finding = |path: &Path| {
        let named = path.steps().iter().filter_map(Step::name);
        let names: Vec<Name> = named.map(Name::from).collect();
        let mut clauses = rules.clauses();
        let stated = clauses
            .find(|c| matches!(c.kind, Kind::Volatile { .. }) && c.depth_in(&names).is_some());
        if let Some(clause) = stated {
            return Some(Finding::stated(Evidence::Volatile, &clause.reason));
        }
        let filled = |side: &Value| side.at(path).is_some_and(|part| !is_blank(part));
        let computed = !block.attribute_at(path)?.is_configurable();
        let reason = "Nobody configures it, and it changed between two reads.";
        (undisturbed && computed && filled(first) && filled(last))
            .then(|| Finding::inferred(Evidence::Volatile, reason))
    };
    let changed = changed_paths(first, last).into_iter();
    let changed = changed.filter(|path| nameable(path) == *path);
    let notes = changed.filter_map(|path| Some(note(&path, finding(&path)?)));
    notes.collect()
}

pub fn tidy(mut notes: Vec<Note>) -> Vec<Note> {
    notes.sort_by(|a, b| (&a.path, a.evidence, &a.reason).cmp(&(&b.path, b.evidence, &b.reason)));
    notes.dedup();
    notes
}
