//! Puts findings in the form that the plan and the state keep. No note holds a value.

use crate::adopt::evidence::Finding;
use crate::adopt::gap::Gap;
use crate::adopt::values::nameable;
use crate::diff::changed_paths;
use crate::rules::{Kind, TypeRules};
use crate::schema::Block;
use crate::state::{Evidence, Note};
use crate::value::{Name, Path, Step, Value, is_blank, is_zero};

pub fn note(path: &Path, finding: Finding) -> Note {
    Note {
        path: nameable(path),
        evidence: finding.evidence,
        reason: finding.reason,
        inferred: finding.inferred,
    }
}

/// A path stops at a set, so the reason names the attribute inside it.
pub fn on_gap(gap: &Gap, mut finding: Finding) -> Note {
    if gap.is_in_set() {
        finding.reason = format!("`{}`: {}", gap.names.join("."), finding.reason);
    }
    note(&gap.part.path, finding)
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

/// The configured values that the provider neither reports nor plans. Some providers suppress the
/// difference for an argument that they cannot read, and then there is no gap to examine.
pub fn suppressed_by_provider(
    block: &Block,
    config: &Value,
    state: &Value,
    planned: &Value,
) -> Vec<Note> {
    let reason = "The provider does not report it, and plans no change for it.";
    let mut notes = Vec::new();
    config.walk(&mut |path, value| {
        let Some(attribute) = block.attribute_at(path).filter(|a| a.nested.is_none()) else {
            return nameable(path) == *path;
        };
        let is_given = !attribute.write_only && value.is_wholly_known() && !is_zero(value);
        let lacks_it = |side: &Value| side.at(path).is_some_and(is_blank);
        if is_given && lacks_it(state) && lacks_it(planned) {
            notes.push(note(path, Finding::inferred(Evidence::Assumed, reason)));
        }
        false
    });
    notes
}

pub fn tidy(mut notes: Vec<Note>) -> Vec<Note> {
    notes.sort_by(|a, b| (&a.path, a.evidence, &a.reason).cmp(&(&b.path, b.evidence, &b.reason)));
    notes.dedup();
    notes
}
