//! What stops a plan from being applied, checked before anything is done.

use crate::config::Config;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::provisioning;
use crate::plan::{Action, Change, Plan};

pub fn check_applicable(config: &Config, plan: &Plan) -> Result<()> {
    let mut errors: Diagnostics = plan
        .changes
        .iter()
        .filter(|it| it.is_blocked())
        .map(blocked)
        .collect();
    errors.absorb(provisioning::check_supported(config, plan));
    errors.or(())
}

fn blocked(change: &Change) -> Diagnostic {
    let what = if change.action == Action::Delete {
        "deletion"
    } else {
        "replacement"
    };
    Diagnostic::error(format!("The {what} is blocked"))
        .about(&change.address)
        .detail("It rests only on values that could not be read from the live objects.")
        .help("Settle it in one of the ways that the plan shows.")
}
