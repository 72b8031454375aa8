//! The errors for the objects that `import` does not store.

use crate::address::Resource;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::engine::{ImportPlan, Obstacle};
use crate::plan::Match;

/// The error that `--strict` calls for, if any.
pub fn strictness_error(import: &ImportPlan) -> Option<Diagnostic> {
    if import.plan.matches.iter().any(Match::is_unresolved) {
        let error = Diagnostic::error("Nothing was imported, because of --strict")
            .detail("A match was ambiguous, or a look-up failed.");
        return Some(error.help("Settle those as shown above."));
    }
    let addresses = import.instances.keys();
    let (all, differing) = (
        addresses.len(),
        addresses.filter(|it| import.plan.would_change(it)).count(),
    );
    (differing > 0).then(|| {
        Diagnostic::error("Nothing was imported, because of --strict")
            .detail(format!(
                "Not every object is Unchanged: {differing} of {all} would change."
            ))
            .help("Correct the configuration, or settle unverified values as shown above.")
    })
}

/// One for each object that has an obstacle.
pub fn errors(import: &ImportPlan) -> Diagnostics {
    let instances = import.instances.iter();
    let errors = instances
        .filter_map(|(address, obstacle)| Some(explain(obstacle.as_ref()?).about(address)));
    errors.collect()
}

pub fn refused_block(resource: &Resource) -> Diagnostic {
    Diagnostic::error(format!(
        "{resource} was not imported, because the provider refuses its generated block"
    ))
    .help("Its `To be corrected` comment says why. Correct it, and run `reconcile import` again.")
}

fn explain(obstacle: &Obstacle) -> Diagnostic {
    const WITH_FLAGS: &str = "Run `reconcile import` again with one of the flags shown above.";
    const CORRECT_OR_REPLACE: &str = "Correct the block and run `reconcile import` again.";
    match obstacle {
        Obstacle::Blocked => Diagnostic::error("Not imported, because the replacement is blocked")
            .detail(
                "Stored as it is, any tool would destroy the object on the next apply. So would \
                 Terraform or OpenTofu if they carried out its import.",
            )
            .help(WITH_FLAGS),
        Obstacle::StillBlocked => Diagnostic::error("Repaired, but the replacement is blocked")
            .detail("The object stays in the state. Terraform and OpenTofu would destroy it on their next apply.")
            .help(WITH_FLAGS),
        Obstacle::AlsoForced => Diagnostic::error("Not imported, because an unverified value may force its replacement")
            .detail(
                "A real difference forces it too. If it were stored, and that difference were then \
                 corrected, the object could be destroyed over the unverified value alone.",
            )
            .help("Correct the real difference and run `reconcile import` again, or pass --replace to have it recreated."),
        Obstacle::Endangers(other) => Diagnostic::error(format!("Not imported, because its unverified values may destroy {other}"))
            .detail("If it were stored, Terraform and OpenTofu would take the difference for a real one.")
            .help(WITH_FLAGS),
        Obstacle::DependsOn(other) => Diagnostic::error(format!("Not imported, because it depends on {other}"))
            .detail("That is left pending, and an apply that created it anew could replace this object.")
            .help("Settle that import first."),
        Obstacle::PreventDestroy => Diagnostic::error("Not imported, because it would be destroyed, but has `prevent_destroy`")
            .detail("It differs from its block in what only a replacement can change.")
            .help(CORRECT_OR_REPLACE),
        Obstacle::Generated => Diagnostic::error("Not imported, because its generated block would replace it")
            .detail("The block has `prevent_destroy`, so that no tool can destroy the object meanwhile.")
            .help(CORRECT_OR_REPLACE),
    }
}
