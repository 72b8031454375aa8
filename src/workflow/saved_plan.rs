//! Plan files: saving and opening one, and whether it still holds.

use std::path::Path;

use serde_json::value::RawValue;

use super::Project;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::plan::{Basis, Plan, saved};
use crate::platform;
use crate::state::State;

pub fn save(path: &Path, plan: &Plan, configuration: &RawValue) -> Result<()> {
    platform::file::replace(path, &saved::encode(plan, configuration)?).map_err(|error| {
        let summary = format!("Cannot save the plan to {}", path.display());
        Diagnostic::error(summary)
            .detail(error)
            .help("Check the folder, and the space on its disk.")
            .into()
    })
}

pub fn open(path: &Path) -> Result<saved::Saved> {
    let name = path.display().to_string();
    let bytes = platform::file::read(path, saved::MAX_BYTES).map_err(|error| {
        Diagnostic::error(format!("Cannot read the plan {name}"))
            .detail(error)
            .help("Save one with `reconcile plan --out FILE`.")
    })?;
    saved::decode(&name, &bytes)
}

/// A saved plan holds only for the state, configuration and providers that it was made from.
pub fn check_current(plan: &Plan, now: &Basis, state: &State) -> Result<()> {
    let (then, prior) = (&plan.basis, &plan.prior);
    let version = |basis: &Basis, provider| {
        basis
            .providers
            .get(provider)
            .map_or("absent".to_owned(), Clone::clone)
    };
    let mut providers = then.providers.keys().chain(now.providers.keys());
    let cause = if then.workspace != now.workspace {
        format!(
            "It was made in the workspace `{}`, and this is `{}`.",
            then.workspace, now.workspace
        )
    } else if prior.lineage != state.lineage && !prior.lineage.is_empty() {
        "It was made from a different state.".to_owned()
    } else if (&prior.lineage, prior.serial) != (&state.lineage, state.serial) {
        format!(
            "The state has moved on from serial {} to {}.",
            prior.serial, state.serial
        )
    } else if then.state != now.state {
        "The state has the same serial, but other objects.".to_owned()
    } else if then.configuration != now.configuration {
        "The configuration has changed since.".to_owned()
    } else if let Some(provider) = providers.find(|p| version(then, p) != version(now, p)) {
        format!(
            "The provider {provider} was {} and is now {}.",
            version(then, provider),
            version(now, provider)
        )
    } else {
        return Ok(());
    };
    Err(Diagnostic::error("The saved plan is stale")
        .detail(cause)
        .help("Plan again, and review the new plan.")
        .into())
}

/// The plan's own values are used, so another value would be ignored without a word.
pub fn overruled_variables(plan: &Plan, project: &Project) -> Diagnostics {
    let differs = project.variables.iter().filter(|(name, value)| {
        let accepted = project
            .config
            .root()
            .variables
            .get(*name)
            .map(|v| v.accept(Some((*value).clone())));
        plan.variables
            .get(*name)
            .zip(accepted)
            .is_some_and(|(planned, now)| now.ok().as_ref() != Some(planned))
    });
    let warnings = differs.map(|(name, _)| {
        Diagnostic::warning(format!(
            "Variable `{name}` keeps the value that the plan was made with"
        ))
        .help("To use the value given now, plan again.")
    });
    warnings.collect()
}
