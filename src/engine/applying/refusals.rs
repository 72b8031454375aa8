//! What stops a plan from being applied, checked before anything is done.

use crate::config::{Config, Provisioner};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::{block, removal};
use crate::plan::{Action, Change, Plan};

pub fn check_applicable(config: &Config, plan: &Plan) -> Result<()> {
    let mut errors = Diagnostics::default();
    for change in &plan.changes {
        if change.is_blocked() {
            errors.push(blocked(change));
        }
        errors.extend(provisioner_to_run(config, change).map(|provisioner| {
            Diagnostic::error(format!(
                "Provisioners are not supported, and `{}` would have to run",
                provisioner.kind
            ))
            .help("Apply this change with Terraform or OpenTofu, or remove the provisioner.")
            .at(&provisioner.span)
            .about(&change.address)
        }));
    }
    errors.or(())
}

fn provisioner_to_run<'a>(config: &'a Config, change: &Change) -> Option<&'a Provisioner> {
    let creates = matches!(change.action, Action::Create | Action::Replace(_));
    let destroys = change.action.destroys() && change.deposed.is_none();
    if !creates && !destroys {
        return None;
    }
    let provisioners = match block(config, &change.address.config()) {
        Some(block) => &block.provisioners,
        None => &removal(config, &change.address)?.provisioners,
    };
    provisioners
        .iter()
        .find(|p| if p.on_destroy { destroys } else { creates })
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
